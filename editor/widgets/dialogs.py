"""Messages and the parts of dialogs. Text is plain, since names in it may look like markup."""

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

_MOST_LINES = 10


def complain(parent: QWidget, text: str, details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, text, Answer.Ok)
    box.setDetailedText(details)
    run_once(box)


@contextmanager
def complaining(parent: QWidget, deed: str) -> Iterator[None]:
    try:
        yield
    except (FormatError, Refused, Unstorable) as error:
        complain(parent, f"It cannot be {deed}.\n\n{error}")
    except Cancelled:
        pass


def tell(parent: QWidget, text: str) -> None:
    run_once(_box(parent, QMessageBox.Icon.Information, text, Answer.Ok))


def ask(parent: QWidget, text: str, answers: Answer) -> Answer:
    return Answer(run_once(_box(parent, QMessageBox.Icon.Question, text, answers)))


def choose(parent: QWidget, text: str, *options: str, cancel: str = "Cancel") -> str:
    """Gives the option whose button was pressed, or nothing. The first is the default."""
    box = _box(parent, QMessageBox.Icon.Question, text, Answer.NoButton)
    buttons = [box.addButton(each, QMessageBox.ButtonRole.AcceptRole) for each in options]
    box.addButton(cancel, QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    run_once(box)
    pressed = (
        it for it, button in zip(options, buttons, strict=True) if button is box.clickedButton()
    )
    return next(pressed, "")


def button_box(answers: QDialogButtonBox.StandardButton) -> QDialogButtonBox:
    """Without Qt's stock icons.

    The style sheet would see to that only for a box with a parent, which would take the focus.
    """
    box = QDialogButtonBox(answers)
    for button in box.buttons():
        button.setIcon(QIcon())
    return box


def note_label(text: str = "") -> QLabel:
    return styled(QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText), "note")


def first_lines(lines: Sequence[object]) -> str:
    rest = len(lines) - _MOST_LINES
    return "\n".join([*map(str, lines[:_MOST_LINES]), *[f"and {rest:,} more"] * (rest > 0)])


def plain_tip(text: str) -> str:
    """A tooltip cannot be told that it is plain text: Qt guesses."""
    as_markup = f"<p style='white-space: pre-wrap'>{escape(text)}</p>"
    return as_markup if Qt.mightBeRichText(text) else text


def run_once(dialog: QDialog) -> int:
    """Qt would otherwise keep it for as long as its parent."""
    result = dialog.exec()
    dialog.deleteLater()
    return result


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: Answer) -> QMessageBox:
    box = QMessageBox(icon, "Sectorsmith", text, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
