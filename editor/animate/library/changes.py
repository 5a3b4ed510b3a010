"""Applying an edit that says what it made and going there, or saying why it was refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QWidget

from editor.edits.library import Made, rename_animation, rename_object
from editor.edits.paths import Refused
from editor.shell.dialogs import complain
from editor.shell.document import Document
from engine.model.base import Id
from engine.model.project import Project
from formats.errors import FormatError, Unstorable
from formats.progress import Cancelled


@contextmanager
def complaining(parent: QWidget, deed: str) -> Iterator[None]:
    try:
        yield
    except (FormatError, Refused, Unstorable) as error:
        complain(parent, f"It cannot be {deed}.\n\n{error}")
    except Cancelled:
        pass


def make(document: Document, label: str, edit: Callable[[Project], Made]) -> None:
    try:
        made = edit(document.project)
    except Refused as refusal:
        document.noted.emit(str(refusal))
        document.changed.emit()  # A field that was typed in gets its value back.
    else:
        show(document, label, made)


def show(document: Document, label: str, made: Made) -> None:
    before = document.selection
    document.apply(label, lambda _: made.project)
    document.select(object=made.object, animation=made.animation or before.animation)


def rename(document: Document, kind: Id, animation: Id, name: str) -> None:
    """The animation, or without one the object."""
    conventions, name = document.conventions, name.strip()
    if animation:
        label = "Rename animation"
        make(document, label, lambda it: rename_animation(it, conventions, kind, animation, name))
    else:
        make(document, "Rename object", lambda it: rename_object(it, conventions, kind, name))
