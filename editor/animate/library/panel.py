"""The library panel: the tree with its actions, toolbar and context menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from editor.animate.bars import PaneToolBar
from editor.animate.context import AnimateContext
from editor.animate.library.actions import LibraryActions
from editor.animate.library.importing import Importer
from editor.animate.library.tree import LibraryTree
from editor.widgets.actions import ActionRegistry, ActionSpec
from formats.source import Feature

_BUTTONS = {
    "new-object": "account-plus-outline",
    "new-animation": "movie-plus-outline",
    "duplicate-row": "content-duplicate",
    "import-art": "image-plus-outline",
    "import-sound": "music-note-plus",
    "object-properties": "card-account-details-outline",
    "delete-row": "trash-can-outline",
}


class Library(LibraryTree):
    """The Animate workspace's outliner. Files dropped on it or on `workspace` are imported."""

    def __init__(self, context: AnimateContext, workspace: QWidget) -> None:
        super().__init__(context)
        self._commands = LibraryActions(context.document, self)
        self._importer = Importer(context, self, self._commands)
        self._importer.accept_drops_on(self)
        self._importer.accept_drops_on(workspace)

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        bar, menu = PaneToolBar(), QMenu(self, toolTipsVisible=True)
        for name, glyph in _BUTTONS.items():
            bar.add(registry[name], glyph)
        self.column.insertWidget(1, bar)
        for spec in self.action_specs():
            if spec.starts_group:
                menu.addSeparator()
            menu.addAction(registry[spec.id])
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(
            lambda at: menu.popup(self.tree.mapToGlobal(at))
        )

    def action_specs(self) -> Iterator[ActionSpec]:
        document, commands = self._document, self._commands

        def object_reason() -> str:
            return "" if document.object else "This file has no objects."

        def animation_reason() -> str:
            obj = document.object
            if obj and obj.bones and document.frame is None:
                return f"{obj.name} has no pose to start from: paste an animation into it."
            if obj and obj.billboards:
                return f"{obj.name} is a sprite sequence, which has no animations."
            return object_reason()

        sprites_reason = partial(document.cannot_store, Feature.SPRITES)
        spec = partial(ActionSpec, menu="Animate/Objects and Art", disabled_reason=object_reason)
        hint = "Create an empty sprite object."
        yield spec(
            "new-object",
            "New Object…",
            commands.new_object,
            hint=hint,
            disabled_reason=sprites_reason,
        )
        yield spec(
            "new-animation",
            "New Animation…",
            commands.new_animation,
            hint="Create an animation from a copy of the current frame.",
            disabled_reason=animation_reason,
        )
        yield spec(
            "object-properties",
            "Object Properties",
            lambda: self.show_object(not self.shows_object),
            keys=("Alt+Return",),
            hint="Show the object's own fields in the inspector.",
            is_checked=lambda: self.shows_object,
        )
        yield spec(
            "duplicate-row",
            "Duplicate Object or Animation…",
            commands.duplicate,
            keys=("Ctrl+D",),
            hint="Make a copy that shares the original's art.",
            starts_group=True,
        )
        yield spec(
            "rename-row",
            "Rename Object or Animation…",
            commands.rename,
            keys=("F2",),
            hint="Rename it, and update all references to it.",
        )
        yield spec(
            "copy-row",
            "Copy Object or Animation",
            commands.copy,
            keys=("Ctrl+Shift+C",),
            hint="Copy it with its art and sounds.",
        )
        yield spec(
            "paste-row",
            "Paste Object or Animation…",
            commands.paste,
            keys=("Ctrl+Shift+V",),
            hint="Paste what was copied in this window or another.",
            disabled_reason=str,
        )
        yield spec(
            "delete-row",
            "Delete Object or Animation",
            commands.delete,
            keys=("Ctrl+Shift+Del",),
            hint="Delete it. Its art files are kept.",
            disabled_reason=commands.delete_disabled_reason,
        )
        yield spec(
            "import-art",
            "Import Art…",
            self._importer.choose_art,
            keys=("Ctrl+Shift+I",),
            hint="Import numbered images, a sprite sheet, Aseprite JSON or a GIF, or drop them.",
            disabled_reason=sprites_reason,
            starts_group=True,
        )
        hint = "Import WAV or Ogg files, or drop them here."
        yield spec(
            "import-sound",
            "Import Sounds…",
            self._importer.choose_sounds,
            hint=hint,
            disabled_reason=str,
        )
