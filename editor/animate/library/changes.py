"""Applies library edits, and selects the object or animation that they made."""

from collections.abc import Callable

from editor.document.document import Document
from editor.edits.objects.library import LibraryResult, rename_animation, rename_object
from editor.edits.paths import Refused
from engine.model.base import Id
from engine.model.project import Project


def run_library_edit(
    document: Document, label: str, edit: Callable[[Project], LibraryResult]
) -> None:
    """Run an edit and select what it made, or report why it was refused."""
    try:
        made = edit(document.project)
    except Refused as refusal:
        document.status_message.emit(str(refusal))
        document.refresh_views()  # Restores the text of a field that was typed in.
    else:
        apply_and_select(document, label, made)


def apply_and_select(document: Document, label: str, made: LibraryResult) -> None:
    """Apply an edit's result as an undo step, and select what it made."""
    before = document.selection
    document.apply(label, lambda _: made.project)
    document.select(object=made.object, animation=made.animation or before.animation)


def rename(document: Document, object_id: Id, animation: Id, name: str) -> None:
    """Rename an animation, or the object if `animation` is empty."""
    conventions, name = document.conventions, name.strip()
    if animation:
        label = "Rename animation"
        run_library_edit(
            document,
            label,
            lambda it: rename_animation(it, conventions, object_id, animation, name),
        )
    else:
        run_library_edit(
            document, "Rename object", lambda it: rename_object(it, conventions, object_id, name)
        )
