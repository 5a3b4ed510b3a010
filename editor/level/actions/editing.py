"""The Edit menu: copy, paste, rotate, mirror and delete the selected objects, sectors or room."""

from collections.abc import Iterator
from functools import partial

from editor.edits.level import clipboard, rooms, things
from editor.edits.level.clipboard import CopiedArea
from editor.edits.level.triggers import remove_trigger
from editor.edits.paths import new_id
from editor.level.actions.rooms import ARROWS, COMPASS
from editor.level.removal_notice import describe_unpasted
from editor.level.toolbox import Toolbox
from editor.widgets.actions import ActionSpec
from engine.model.angles import QUARTER_TURN
from engine.model.heights import SECTOR
from engine.model.room import Room, bounding_rectangle, cells_in
from formats.phrases import counted


class EditActions:
    """The Edit menu's actions for a room level."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document = toolbox, toolbox.document

    def action_specs(self) -> Iterator[ActionSpec]:
        toolbox = self._toolbox
        action = partial(ActionSpec, menu="Edit", disabled_reason=toolbox.room_disabled_reason)
        hint = "Copy the selected sectors, or else the whole room, with the objects there."
        yield action("copy", "Copy", self._copy, keys=("Ctrl+C",), hint=hint, starts_group=True)
        yield action(
            "paste",
            "Paste",
            self._paste,
            keys=("Ctrl+V",),
            hint="Paste sectors at the selection's south-west corner, or a room east of the rest.",
            disabled_reason=self._paste_disabled_reason,
        )
        yield action(
            "duplicate",
            "Duplicate Items",
            self._duplicate,
            keys=("Ctrl+D",),
            hint="Copy the selected items in place, ready to be moved.",
            disabled_reason=self._items_disabled_reason,
            is_shown=lambda: self._document.stage is None,
        )
        yield action(
            "delete",
            "Delete",
            self._delete,
            keys=("Del",),
            hint="Delete the selected items, or else the selected trigger.",
            disabled_reason=self._delete_disabled_reason,
            is_shown=lambda: self._document.stage is None,
        )
        yield action(
            "select-all",
            "Select the Room's Sectors",
            self._select_all,
            keys=("Ctrl+A",),
            hint="Select every sector of the current room.",
        )
        yield action(
            "select-things",
            "Select Items on Sectors",
            self._select_things,
            keys=("Ctrl+I",),
            hint="Select the objects on the selected sectors.",
            disabled_reason=toolbox.sectors_disabled_reason,
        )
        yield action(
            "select-nothing",
            "Select Nothing",
            self._select_nothing,
            keys=("Esc",),
            hint="Clear the selection and the route.",
        )
        hint = "Rotate the selected items or sectors, or else the whole room, by 90 degrees."
        for name, key, quarters in (("Left", "Ctrl+F1", 3), ("Right", "Ctrl+F2", 1)):
            turn = partial(self._rotate_or_mirror, quarters)
            yield action(
                f"turn-{name}",
                f"Rotate {name}",
                turn,
                keys=(key,),
                hint=hint,
                starts_group=quarters == 3,
            )
        hint = "Mirror the selected sectors, or else the whole room."
        yield action(
            "mirror-x",
            "Mirror East and West",
            partial(self._rotate_or_mirror, 0, True),
            keys=("Ctrl+F3",),
            hint=hint,
        )
        yield action(
            "mirror-z",
            "Mirror North and South",
            partial(self._rotate_or_mirror, 2, True),
            keys=("Ctrl+F4",),
            hint=hint,
        )
        action = partial(
            ActionSpec, menu="Level/Items", disabled_reason=self._items_disabled_reason
        )
        for key, step in ARROWS.items():
            yield action(
                f"nudge-{key}",
                f"Move {COMPASS[key]}",
                partial(self._move_things, *step),
                keys=(f"Ctrl+{key}",),
                hint="Move the selected items by one sector.",
            )
        for key, sign in (("Left", -1), ("Right", 1)):
            rotate = partial(self._rotate_things, sign * QUARTER_TURN // 2)
            yield action(
                f"swing-{key}",
                f"Rotate {key} 45 Degrees",
                rotate,
                keys=(f"Shift+{key}",),
                hint="Rotate the selected items in place.",
            )

    def _delete(self) -> None:
        selection = self._document.selection
        if selection.things:
            self._toolbox.apply("Delete", partial(things.remove_things, names=selection.things))
        else:
            self._toolbox.apply(
                "Delete trigger", partial(remove_trigger, trigger=selection.trigger)
            )

    def _items_disabled_reason(self) -> str:
        has_items = self._document.selection.things
        return self._toolbox.room_disabled_reason() or ("" if has_items else "Select items first.")

    def _delete_disabled_reason(self) -> str:
        is_selected = self._document.selection.trigger or not self._items_disabled_reason()
        return "" if is_selected else "Select items or a trigger first."

    def _paste_disabled_reason(self) -> str:
        copied_area = self._toolbox.options.clipboard
        if self._document.level is None:
            return self._toolbox.room_disabled_reason()
        if copied_area is None:
            return "Copy sectors or a room first."
        return self._toolbox.sectors_disabled_reason() if copied_area.cells else ""

    def _copy(self) -> None:
        level, room, selection = self._document.level, self._document.room, self._document.selection
        assert level is not None and room is not None
        positions = (things.things_of(level)[name].thing.position for name in selection.things)
        cells = selection.cells or set(
            filter(room.is_inner, (room.cell_at(x, z) for x, _, z in positions))
        )
        copied_area = (
            clipboard.copy_sectors(level, room.id, cells)
            if cells
            else clipboard.copy_room(level, room.id)
        )
        self._toolbox.set_options(clipboard=copied_area)
        description = counted(len(cells), "sector") if cells else room.name
        self._document.status_message.emit(f"Copied {description}.")

    def _paste(self) -> None:
        document, copied_area = self._document, self._toolbox.options.clipboard
        assert copied_area is not None
        if copied_area.cells and (room := document.room):
            self._paste_sectors(room, copied_area)
        else:
            name = new_id("room")
            self._toolbox.apply(
                "Paste room", partial(clipboard.paste_room, copied=copied_area, identifier=name)
            )
            document.select_only(room=name)

    def _paste_sectors(self, room: Room, copied_area: CopiedArea) -> None:
        document, before = self._document, self._document.project
        x, z, _, _ = bounding_rectangle(document.selection.cells)
        copied_area = copied_area.moved((room.x + x, room.z + z))
        self._toolbox.apply(
            "Paste sectors", partial(clipboard.paste_sectors, room_id=room.id, copied=copied_area)
        )
        if document.project is not before:
            cells = (room.cell_of(copied_area.room, cell) for cell in copied_area.cells)
            document.select_only(cells=frozenset(filter(room.is_inner, cells)))
            if left_out := describe_unpasted(document.project, room, copied_area):
                document.status_message.emit(left_out)

    def _duplicate(self) -> None:
        assert self._document.level is not None
        level, copies = clipboard.duplicate_things(
            self._document.level, self._document.selection.things
        )
        self._toolbox.apply("Duplicate", lambda _: level)
        self._document.select_only(things=frozenset(copies))

    def _select_all(self) -> None:
        assert self._document.room is not None
        self._document.select_only(
            cells=frozenset(cells_in(rooms.inner_rectangle(self._document.room)))
        )

    def _select_things(self) -> None:
        level, room = self._document.level, self._document.room
        assert level is not None and room is not None
        inside, cells = clipboard.contents_of(level, room.id), self._document.selection.cells
        self._document.select_only(
            things=frozenset(t.id for t in inside if things.stands_on(t, room, cells))
        )

    def _select_nothing(self) -> None:
        self._document.select_only()
        self._toolbox.set_options(probe=None)

    def _rotate_or_mirror(self, quarters: int, mirror: bool = False) -> None:
        """Rotate or mirror the selected objects, or else the selected sectors, or else the room."""
        selection = self._document.selection
        label = "Mirror" if mirror else "Rotate"
        if selection.things and not mirror:
            self._rotate_things(quarters * QUARTER_TURN)
        elif selection.cells:
            turn = partial(
                clipboard.rotate_sectors,
                room_id=selection.room,
                cells=selection.cells,
                quarters=quarters,
                mirror=mirror,
            )
            before = self._document.project
            self._toolbox.apply(f"{label} sectors", turn)
            if self._document.project is not before and (room := self._document.room):
                self._document.select_only(
                    cells=clipboard.rotated_cells(room, selection.cells, quarters, mirror)
                )
        else:
            self._toolbox.apply(
                f"{label} room",
                partial(rooms.move_room, room_id=selection.room, quarters=quarters, mirror=mirror),
            )

    def _rotate_things(self, by: int) -> None:
        turn = partial(things.rotated, by=by)
        self._toolbox.apply(
            "Rotate",
            partial(things.change_things, names=self._document.selection.things, change=turn),
        )

    def _move_things(self, x: int, z: int) -> None:
        if room := self._document.room:
            move = partial(things.move_things, names=self._document.selection.things, into=room)
            self._toolbox.apply("Move", partial(move, along_x=x * SECTOR, along_z=z * SECTOR))
