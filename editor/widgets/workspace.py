"""What the window needs from each of Level, Animate and Play."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from editor.document.document import Document
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.fields import Field


class Workspace(QWidget):
    title: str
    icon: str
    purpose: str
    manual_page: str
    outliner: QWidget
    shows_lists = False
    """Whether problems and history are under it, until the user says otherwise."""
    ignored_changes: tuple[str, ...] = ()
    """The fields of the project and of the selection that neither its views nor its fields show."""

    stale = Signal()
    """Something that is not in the document has changed its acts, its fields or its hint."""
    wanted = Signal()
    """It asks to be shown."""
    pointed = Signal(str)
    """What is under the cursor, for the status bar."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document

    def acts(self) -> Iterable[ActionSpec]:
        return ()

    def place_acts(self, registry: ActionRegistry) -> None:
        """Its acts have been made into actions, which it may put on buttons of its own."""

    def fields(self) -> Iterable[Field]:
        return ()

    def hint(self) -> str:
        """What the current tool does, and its keys."""
        return ""

    def refresh(self) -> None:
        """Catch up with the document. Only the workspace that is shown is asked to."""

    def fill_with(self, content: QWidget) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)


def split(name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Put widgets side by side or stacked, each with its share of the space.

    The user's pane sizes are saved under `name`, so it must not change.
    """
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    splitter.setObjectName(name)
    for position, (widget, share) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(position, share)
    splitter.setSizes([share * 1000 for _, share in parts])
    return splitter
