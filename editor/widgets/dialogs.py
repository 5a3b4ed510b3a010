"""Message boxes, banners and warning lists. Text is plain, since names may look like markup."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QToolBar,
    QWidget,
)

from editor.edits.paths import Refused
from editor.widgets.theme import bad, faint, good, icon, styled
from formats.errors import FormatError, Unstorable
from formats.progress import Cancelled

Answer = QMessageBox.StandardButton

_MAX_LINES = 10


def show_error(parent: QWidget, text: str, details: str = "") -> None:
    box = _message_box(parent, QMessageBox.Icon.Warning, text, Answer.Ok)
    box.setDetailedText(details)
    exec_and_delete(box)


@contextmanager
def showing_errors(parent: QWidget, verb: str) -> Iterator[None]:
    """Show a refusal or a file error as "It cannot be <verb>", and ignore a cancellation."""
    try:
        yield
    except (FormatError, Refused, Unstorable) as error:
        show_error(parent, f"It cannot be {verb}.\n\n{error}")
    except Cancelled:
        pass


def show_message(parent: QWidget, text: str) -> None:
    exec_and_delete(_message_box(parent, QMessageBox.Icon.Information, text, Answer.Ok))


def ask(parent: QWidget, text: str, answers: Answer) -> Answer:
    return Answer(exec_and_delete(_message_box(parent, QMessageBox.Icon.Question, text, answers)))


def choose(parent: QWidget, text: str, *options: str, cancel: str = "Cancel") -> str:
    """Ask a question, and return the chosen option or "" for cancel. The first is the default."""
    box = _message_box(parent, QMessageBox.Icon.Question, text, Answer.NoButton)
    buttons = [box.addButton(each, QMessageBox.ButtonRole.AcceptRole) for each in options]
    box.addButton(cancel, QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    exec_and_delete(box)
    pressed = (
        it for it, button in zip(options, buttons, strict=True) if button is box.clickedButton()
    )
    return next(pressed, "")


def button_box(answers: QDialogButtonBox.StandardButton) -> QDialogButtonBox:
    """Return a dialog's button box without Qt's stock icons.

    The style sheet would see to that only for a box with a parent, which would take the focus.
    """
    box = QDialogButtonBox(answers)
    for button in box.buttons():
        button.setIcon(QIcon())
    return box


def note_label(text: str = "") -> QLabel:
    return styled(QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText), "note")


def first_lines(lines: Sequence[object]) -> str:
    """Join the first ten lines, and add a count of the rest."""
    rest = len(lines) - _MAX_LINES
    return "\n".join([*map(str, lines[:_MAX_LINES]), *[f"and {rest:,} more"] * (rest > 0)])


def plain_tooltip(text: str) -> str:
    """Return tooltip text that Qt will not interpret as rich text."""
    as_markup = f"<p style='white-space: pre-wrap'>{escape(text)}</p>"
    return as_markup if Qt.mightBeRichText(text) else text


def exec_and_delete(dialog: QDialog) -> int:
    """Run a modal dialog, delete it and return its result code."""
    result = dialog.exec()
    dialog.deleteLater()
    return result


def _message_box(
    parent: QWidget, icon: QMessageBox.Icon, text: str, answers: Answer
) -> QMessageBox:
    box = QMessageBox(icon, "Sectorsmith", text, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


class Banner(QToolBar):
    """A non-modal message bar with buttons, across the top of the window."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent, movable=False)
        self.setObjectName("banner")
        self.message = QLabel(textFormat=Qt.TextFormat.PlainText, indent=4)
        self.message.setMinimumWidth(1)
        self.message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(self.message)
        self.toggleViewAction().setVisible(False)
        self.hide()

    def add_button(self, title: str, run: Callable[[], object]) -> QPushButton:
        """Add and return a button that never takes the keyboard focus."""
        button = QPushButton(title)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: run())
        self.addWidget(button)
        return button


class WarningList(QListWidget):
    """Lists what an import or export would lose, and the error that prevents it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        # Not `setSpacing`: Qt wraps the words as if it took no width, and cuts off the last line.
        self.setStyleSheet("::item { padding: 3px 0 }")
        self.setIconSize(QSize(18, 18))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_warnings(self, warnings: Sequence[str], error: str, when_empty: str) -> None:
        """Show the blocking error and the warnings, or `when_empty` if there are none."""
        self.clear()
        if error:
            self.addItem(QListWidgetItem(icon("cancel", bad), error))
        for warning in warnings:
            self.addItem(QListWidgetItem(icon("information-outline", faint), warning))
        if not self.count():
            self.addItem(QListWidgetItem(icon("check", good), when_empty))

    def texts(self) -> list[str]:
        return [self.item(row).text() for row in range(self.count())]
