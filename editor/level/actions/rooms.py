"""Menu actions for whole rooms and levels: add, split, crop, move and delete."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from editor.edits.level import clipboard, levels, rooms
from editor.edits.paths import new_id
from editor.level.toolbox import Toolbox
from editor.widgets.actions import ActionSpec
from engine.model.level import Level
from engine.model.room import NEIGHBOURS, Side, bounding_rectangle, cells_in
from formats.source import Feature

ARROWS = dict(zip(("Up", "Right", "Down", "Left"), NEIGHBOURS, strict=True))
COMPASS = dict(zip(ARROWS, ("North", "East", "South", "West"), strict=True))


def room_actions(toolbox: Toolbox) -> Iterator[ActionSpec]:
    document = toolbox.document

    def apply(label: str, change: Callable[..., Level], **arguments: Any) -> None:
        toolbox.apply(label, partial(change, room_id=document.selection.room, **arguments))

    def add_room(label: str, change: Callable[..., Level], **arguments: Any) -> None:
        apply(label, change, identifier=(name := new_id("room")), **arguments)
        if document.level and name in document.level.rooms:
            document.select_only(room=name)

    def stack(side: Side) -> None:
        assert document.room is not None
        cells = document.selection.cells or cells_in(rooms.inner_rectangle(document.room))
        add_room("Stack room", rooms.stack_room, side=side, cells=cells)

    def split() -> None:
        add_room("Split room", rooms.split_room, part=bounding_rectangle(document.selection.cells))

    def crop() -> None:
        inner = bounding_rectangle(document.selection.cells)
        document.select_only()
        apply("Crop room", rooms.resize_room, inner=inner)

    def flip_room_disabled_reason() -> str:
        has_one = document.level and document.selection.room in document.level.flip_partners
        return "This room already has a flip room." if has_one else toolbox.room_disabled_reason()

    action = partial(ActionSpec, menu="Level/Room", disabled_reason=toolbox.room_disabled_reason)
    yield action(
        "room-above",
        "New Room Above",
        partial(stack, Side.CEILING),
        keys=("Ctrl+Shift+U",),
        hint="Stack a room on the selected sectors, or on all, and open a portal to it.",
    )
    yield action(
        "room-below",
        "New Room Below",
        partial(stack, Side.FLOOR),
        keys=("Ctrl+Shift+D",),
        hint="Dig a room under the selected sectors, or under all, and open a portal to it.",
    )
    yield action(
        "room-alternate",
        "Make Flip Room",
        partial(add_room, "Make flip room", rooms.add_flip_room),
        hint="Make a copy that takes this room's place while the map is flipped.",
        disabled_reason=flip_room_disabled_reason,
    )
    yield action(
        "room-split",
        "Split Off Selection",
        split,
        keys=("Ctrl+Alt+Shift+S",),
        hint="Make the selected side of the room a room of its own.",
        disabled_reason=toolbox.sectors_disabled_reason,
    )
    yield action(
        "room-crop",
        "Crop to Selection",
        crop,
        keys=("Ctrl+Alt+Shift+O",),
        hint="Shrink the room to the selected sectors.",
        disabled_reason=toolbox.sectors_disabled_reason,
    )
    duplicate = partial(add_room, "Duplicate room", clipboard.duplicate_room)
    yield action(
        "room-duplicate",
        "Duplicate Room",
        duplicate,
        keys=("Ctrl+Alt+Shift+U",),
        hint="Put a copy of the room and its objects east of all other rooms.",
    )
    delete = partial(apply, "Delete room", rooms.delete_room)
    yield action(
        "room-delete",
        "Delete Room",
        delete,
        keys=("Ctrl+Alt+Shift+D",),
        hint="Delete the current room and its objects.",
    )
    move = partial(apply, "Move room", rooms.move_room)
    for key, step in ARROWS.items():
        title, is_first = f"Move Room {COMPASS[key]}", key == "Up"
        yield action(
            f"room-{key}",
            title,
            partial(move, by=step),
            keys=(f"Alt+{key}",),
            hint="Move the room one sector. Portals close where the rooms no longer meet.",
            starts_group=is_first,
        )
    yield action(
        "room-rise",
        "Move Room Up",
        partial(move, up=1),
        keys=("Alt+PgUp",),
        hint="Move the room one click.",
    )
    yield action(
        "room-sink",
        "Move Room Down",
        partial(move, up=-1),
        keys=("Alt+PgDown",),
        hint="Move the room one click.",
    )


def level_actions(toolbox: Toolbox) -> Iterator[ActionSpec]:
    document = toolbox.document

    def add() -> None:
        name = new_id("stage" if document.stage else "level")
        document.apply(
            "Add level", partial(levels.add_level, identifier=name, like=document.selection.level)
        )
        document.select_only(level=name)

    def delete() -> None:
        document.apply(
            "Delete level", partial(levels.delete_level, identifier=document.selection.level)
        )

    def move(places: int) -> None:
        stage = document.selection.level
        document.apply("Move stage", partial(levels.move_stage, identifier=stage, places=places))

    def move_level(places: int) -> None:
        level = document.selection.level
        document.apply("Move level", partial(levels.move_level, identifier=level, places=places))

    def delete_disabled_reason() -> str:
        is_last = len(document.project.levels) + len(document.project.stages) < 2
        too_few = "A project keeps at least one level." if is_last else ""
        return document.cannot_store(Feature.LEVELS) or too_few

    yield ActionSpec(
        "level-add",
        "Add Level",
        add,
        "Level",
        hint="Add a level with one room, or an empty stage if a stage is open.",
        disabled_reason=partial(document.cannot_store, Feature.LEVELS),
        starts_group=True,
    )
    yield ActionSpec(
        "level-delete",
        "Delete Level",
        delete,
        "Level",
        hint="Delete this level and its recordings.",
        disabled_reason=delete_disabled_reason,
    )
    for when, places in (("Earlier", -1), ("Later", 1)):
        yield ActionSpec(
            f"stage-{when.lower()}",
            f"Play This Stage {when}",
            partial(move, places),
            "Level",
            hint="An exported module plays the stages in the order of the outliner.",
            disabled_reason=partial(document.cannot_store, Feature.LEVELS),
            is_shown=lambda: document.stage is not None,
        )
        yield ActionSpec(
            f"level-{when.lower()}",
            f"Play This Level {when}",
            partial(move_level, places),
            "Level",
            hint="Play goes on from one level to the next in the order of the outliner.",
            disabled_reason=partial(document.cannot_store, Feature.LEVELS),
            is_shown=lambda: document.level is not None,
        )
