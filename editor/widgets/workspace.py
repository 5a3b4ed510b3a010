"""The base class of the Level, Animate and Play workspaces."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from editor.document.document import Document
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.fields import Field


class Workspace(QWidget):
    """One mode of the main window, with its own views, outliner, actions and inspector fields."""

    title: str
    icon: str
    purpose: str
    manual_page: str
    outliner: QWidget
    shows_panels = False
    """Whether the bottom panels (Problems, History) are shown. The user can toggle it."""
    ignored_changes: tuple[str, ...] = ()
    """The fields of the project and of the selection that neither its views nor its fields show."""

    refresh_requested = Signal()
    """Emitted when state outside the document has changed its actions, fields or hint."""
    show_requested = Signal()
    """Emitted to ask the window to show this workspace."""
    hover_changed = Signal(str)
    """Emitted with a description of what is under the cursor, for the status bar."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document

    def action_specs(self) -> Iterable[ActionSpec]:
        return ()

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        """Add actions to the workspace's own buttons. It is called once their QActions exist."""

    def fields(self) -> Iterable[Field]:
        return ()

    def hint(self) -> str:
        """Return the status bar's text: what the current tool does, and its keys."""
        return ""

    def refresh(self) -> None:
        """Update the views from the document. Only the visible workspace is refreshed."""

    def set_content(self, content: QWidget) -> None:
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
