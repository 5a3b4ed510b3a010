"""The shelf with its acts, which are on its buttons and in its context menu too."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from editor.animate.bars import Bar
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
    def __init__(self, desk: AnimateContext, workspace: QWidget) -> None:
        """Files may be dropped on it, and on `workspace`."""
        super().__init__(desk)
        self._librarian = LibraryActions(desk.document, self)
        self._importer = Importer(desk, self, self._librarian)
        self._importer.take_drops_on(self)
        self._importer.take_drops_on(workspace)

    def place_acts(self, registry: ActionRegistry) -> None:
        bar, menu = Bar(), QMenu(self, toolTipsVisible=True)
        for name, glyph in _BUTTONS.items():
            bar.add(registry[name], glyph)
        self.column.insertWidget(1, bar)
        for act in self.acts():
            if act.starts_group:
                menu.addSeparator()
            menu.addAction(registry[act.id])
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(
            lambda at: menu.popup(self.tree.mapToGlobal(at))
        )

    def acts(self) -> Iterator[ActionSpec]:
        document, librarian = self._document, self._librarian

        def why_no_object() -> str:
            return "" if document.object else "This file has no objects."

        def why_no_animation() -> str:
            obj = document.object
            if obj and obj.bones and document.frame is None:
                return f"{obj.name} has no pose to start from: paste an animation into it."
            if obj and obj.billboards:
                return f"{obj.name} is a flat picture, which has no animations."
            return why_no_object()

        why_no_sprites = partial(document.cannot_store, Feature.SPRITES)
        act = partial(ActionSpec, menu="Animate/Objects and Art", disabled_reason=why_no_object)
        hint = "One of sprites, with no art yet."
        yield act(
            "new-object",
            "New Object…",
            librarian.new_object,
            hint=hint,
            disabled_reason=why_no_sprites,
        )
        yield act(
            "new-animation",
            "New Animation…",
            librarian.new_animation,
            hint="It starts as a copy of the current frame.",
            disabled_reason=why_no_animation,
        )
        yield act(
            "object-properties",
            "Object Properties",
            lambda: self.show_object(not self.shows_object),
            keys=("Alt+Return",),
            hint="Show the object's own fields in the inspector.",
            is_on=lambda: self.shows_object,
        )
        yield act(
            "duplicate-row",
            "Duplicate Object or Animation…",
            librarian.duplicate,
            keys=("Ctrl+D",),
            hint="The two share their art.",
            starts_group=True,
        )
        yield act(
            "rename-row",
            "Rename Object or Animation…",
            librarian.rename,
            keys=("F2",),
            hint="What names it follows.",
        )
        yield act(
            "copy-row",
            "Copy Object or Animation",
            librarian.copy,
            keys=("Ctrl+Shift+C",),
            hint="With its art and sounds.",
        )
        yield act(
            "paste-row",
            "Paste Object or Animation…",
            librarian.paste,
            keys=("Ctrl+Shift+V",),
            hint="From this editor or another.",
            disabled_reason=str,
        )
        yield act(
            "delete-row",
            "Delete Object or Animation",
            librarian.delete,
            keys=("Ctrl+Shift+Del",),
            hint="Its art stays.",
            disabled_reason=librarian.why_no_deleting,
        )
        yield act(
            "import-art",
            "Import Art…",
            self._importer.choose_art,
            keys=("Ctrl+Shift+I",),
            hint="Numbered images, a sprite sheet, Aseprite's JSON or a GIF. Or drop them here.",
            disabled_reason=why_no_sprites,
            starts_group=True,
        )
        hint = "WAV or Ogg. Or drop them here."
        yield act(
            "import-sound",
            "Import Sounds…",
            self._importer.choose_sounds,
            hint=hint,
            disabled_reason=str,
        )
