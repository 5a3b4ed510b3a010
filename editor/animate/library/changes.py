"""Applying an edit that says what it made and going there, or saying why it was refused."""

from collections.abc import Callable

from editor.document.document import Document
from editor.edits.objects.library import Made, rename_animation, rename_object
from editor.edits.paths import Refused
from engine.model.base import Id
from engine.model.project import Project


def make(document: Document, label: str, edit: Callable[[Project], Made]) -> None:
    try:
        made = edit(document.project)
    except Refused as refusal:
        document.noted.emit(str(refusal))
        document.refresh_views()  # A field that was typed in gets its value back.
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
