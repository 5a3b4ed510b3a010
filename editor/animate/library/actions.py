"""Creates, renames and deletes objects and animations, and copies them by the clipboard."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from editor.animate.library import actions
from editor.animate.library.changes import apply_and_select, rename, run_library_edit
from editor.animate.library.naming import NameAndSlot, ask_name, suggested_names
from editor.animate.library.tree import LibraryTree
from editor.document.document import Document
from editor.edits.objects import library, pasting, script_calls
from editor.edits.objects.library import LibraryResult
from editor.edits.objects.pasting import clipboard_data_of
from editor.edits.paths import Refused, in_object
from editor.widgets.dialogs import choose, showing_errors
from editor.widgets.jobs import run_job
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind as Store
from engine.model.references import references_in
from formats.format import ClipboardData
from formats.phrases import counted, first_few
from formats.registry import native_format

_LEAVE_CALLS = "Paste Without Them"


class LibraryActions:
    """The library's commands. Each acts on the row that is selected in the tree."""

    def __init__(self, document: Document, library_tree: LibraryTree) -> None:
        self._document, self._tree = document, library_tree

    def new_object(self) -> None:
        self._add_object("New object", library.blank_object(self._document.project), "Unnamed")

    def new_animation(self) -> None:
        document, obj = self._document, self._object
        if named := self._ask_animation("New animation", obj, "new animation"):
            still = library.one_frame_animation(
                obj, document.animation, document.selection.frame, named.name
            )
            self._add_animation("New animation", still, named.name)

    def duplicate(self) -> None:
        obj, animation = self._object, self._animation
        if animation is None:
            self._add_object("Duplicate object", obj, obj.name)
        elif named := self._ask_animation("Duplicate animation", obj, animation.name):
            self._add_animation("Duplicate animation", animation, named.name)

    def rename(self) -> None:
        document, obj, animation = self._document, self._object, self._animation
        conventions = document.conventions

        def check(name: str, _: str) -> object:
            if animation:
                return conventions.renamed_animation(obj, animation, name)
            return conventions.renamed_object(document.project, obj, name)

        old, suggestions = (
            (animation.name, suggested_names(conventions, obj)) if animation else (obj.name, ())
        )
        if named := ask_name(self._tree, f"Rename {old}", old, check, suggestions):
            rename(document, obj.id, animation.id if animation else "", named.name)
            self._tree.show_object(animation is None)

    def delete_disabled_reason(self) -> str:
        obj, animation = self._document.object, self._animation
        if obj is None:
            return "This file has no objects."
        return (
            self._document.conventions.delete_disabled_reason(obj, animation) if animation else ""
        )

    def delete(self) -> None:
        document, obj, animation = self._document, self._object, self._animation
        if animation:
            connections = len(library.connections_to(obj, animation.id))
            if self._confirm_delete(
                animation.name, [counted(connections, "transition") + " to it"] * bool(connections)
            ):
                edit = in_object(obj.id, lambda it: library.delete_animation(it, animation.id))
                document.apply("Delete animation", edit)
            return
        project = document.project
        places = (*project.levels, *project.stages)
        placed = sum(len(library.instances_of(place, obj.id)) for place in places)
        users = [
            f"its use by {it.name}"
            for it in project.objects.without(obj.id)
            if (Store.OBJECTS, obj.id) in references_in(it)
        ]
        if self._confirm_delete(
            obj.name, [counted(placed, "placed instance")] * bool(placed) + users
        ):
            document.apply("Delete object", lambda it: library.delete_object(it, obj.id))

    def copy(self) -> None:
        obj, animation = self._object, self._animation
        with showing_errors(self._tree, "copied"):
            chosen = animation.id if animation else ""
            actions.copy_to_clipboard(self._tree, self._document, obj, chosen)
            self._document.status_message.emit(
                f"Copied {(animation or obj).name}, with its art and sounds."
            )

    def paste(self) -> None:
        with showing_errors(self._tree, "pasted"):
            data = actions.read_clipboard(self._tree)
            if data is None:
                self._document.status_message.emit("The clipboard holds no object or animation.")
            elif data.animation:
                self._paste_animation(data)
            else:
                self._paste_object(data)

    def ask_object(self, title: str, template: Object, stem: str) -> NameAndSlot | None:
        """Ask for the name and slot of a new object like `template`."""
        project, conventions = self._document.project, self._document.conventions

        def check(name: str, slot: str) -> object:
            return conventions.new_object(project, template, name, slot)

        return ask_name(self._tree, title, stem, check, slots=conventions.slots(project, template))

    @property
    def _object(self) -> Object:
        assert self._document.object is not None
        return self._document.object

    @property
    def _animation(self) -> Animation | None:
        return None if self._tree.shows_object else self._document.animation

    def _ask_animation(self, title: str, obj: Object, stem: str) -> NameAndSlot | None:
        conventions, blank = self._document.conventions, library.blank_animation(obj, "")

        def check(name: str, _: str) -> object:
            return conventions.new_animation(obj, blank, name)

        return ask_name(self._tree, title, stem, check, suggested_names(conventions, obj))

    def _add_object(self, label: str, obj: Object, stem: str) -> None:
        document = self._document
        with showing_errors(self._tree, "added"):
            if named := self.ask_object(label, obj, stem):
                run_library_edit(
                    document,
                    label,
                    lambda it: library.add_object(it, document.conventions, obj, *named),
                )
                self._reveal_new_row(is_object=True)

    def _add_animation(self, label: str, animation: Animation, name: str) -> None:
        conventions, object_id = self._document.conventions, self._object.id
        run_library_edit(
            self._document,
            label,
            lambda it: library.add_animation(it, conventions, object_id, animation, name),
        )
        self._reveal_new_row(is_object=False)

    def _paste_object(self, data: ClipboardData) -> None:
        conventions, obj = self._document.conventions, data.project.objects[data.object]
        if (own := self._document.project.objects.get(obj.id)) == obj:
            self._add_object("Paste object", own, obj.name)
            return
        conventions.renamed_animations(conventions.convert_object(obj))  # To refuse before asking.
        if named := self.ask_object("Paste object", obj, obj.name):
            self._paste(
                "Paste object", lambda it: pasting.paste_object(it, conventions, data, *named)
            )

    def _paste_animation(self, data: ClipboardData) -> None:
        conventions, owner = self._document.conventions, self._document.object
        source = data.project.objects[data.object]
        animation = source.animations[data.animation]
        if owner is None:
            raise Refused("There is no object to paste it into.")
        if reason := pasting.paste_disabled_reason(source, animation, owner):
            raise Refused(reason)
        named = self._ask_animation(f"Paste into {owner.name}", owner, animation.name)
        if named and owner.id == source.id and owner.animations.get(animation.id) == animation:
            self._add_animation("Paste animation", owner.animations[animation.id], named.name)
        elif named:
            self._paste(
                "Paste animation",
                lambda it: pasting.paste_animation(it, conventions, data, owner.id, named.name),
            )

    def _paste(self, label: str, edit: Callable[[Project], LibraryResult]) -> None:
        project = self._document.project
        made = run_job(self._tree, "Pasting", lambda _: edit(project))
        warnings = [f"These cannot be pasted: {first_few(made.losses, 12)}."] if made.losses else []
        answers = ["Paste the Rest"]
        if calls := script_calls.new_calls(project, made.project):
            warnings.append(
                f"It has @cmd lines that call {first_few(calls, 12)}. OpenBOR does not start if "
                "one of these is neither built in nor in the model's own animationscript."
            )
            answers = [_LEAVE_CALLS, "Keep Those Lines"]
        if warnings:
            if not (answer := choose(self._tree, "\n\n".join(warnings), *answers)):
                return
            if answer == _LEAVE_CALLS:
                made = made._replace(project=script_calls.without_new_calls(project, made.project))
        apply_and_select(self._document, label, made)
        self._reveal_new_row(is_object=not made.animation)

    def _reveal_new_row(self, is_object: bool) -> None:
        """Clear the search, which could hide the new row, and show that row."""
        self._tree.search.clear()
        self._document.select(frame=0, box=None, transition=None)
        self._tree.show_object(is_object)

    def _confirm_delete(self, name: str, also_removed: list[str]) -> bool:
        """Return whether to delete, asking first if other things would be removed too."""
        question = f"Deleting {name} also removes {first_few(also_removed, 12)}."
        return not also_removed or bool(choose(self._tree, question, "Delete"))


def copy_to_clipboard(parent: QWidget, document: Document, obj: Object, animation: Id) -> None:
    project, mime_data = document.project, QMimeData()
    content = run_job(
        parent,
        "Copying",
        lambda _: native_format().to_clipboard(clipboard_data_of(project, obj.id, animation)),
    )
    mime_data.setData(native_format().clipboard_type, content)
    QApplication.clipboard().setMimeData(mime_data)


def read_clipboard(parent: QWidget) -> ClipboardData | None:
    mime_data = QApplication.clipboard().mimeData()
    if mime_data is None or not mime_data.hasFormat(native_format().clipboard_type):
        return None
    content = bytes(mime_data.data(native_format().clipboard_type).data())
    return run_job(parent, "Pasting", lambda _: native_format().from_clipboard(content))
