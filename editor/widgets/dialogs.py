"""Message boxes, banners and warning lists. Text is plain, since names may look like markup."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape

from PySide6.QtGui import QIcon, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QMessageBox, QWidget

from editor.edits.paths import Refused
from editor.widgets.theme import styled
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
