"""The inspector's fields for the current room, its level and the project's name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from editor.document.document import Document
from editor.edits.level.rooms import MAX_ROOM_SIZE, change_room, move_room, resize_room
from editor.edits.paths import setting
from editor.level.toolbox import Toolbox
from editor.widgets.fields import Button, ColourField, Field, Heading, Number, Text, Toggle
from engine.model.base import NEUTRAL_LIGHT
from engine.model.level import Level
from engine.model.room import MAX_CLICKS, Room
from formats.source import Feature


def game_title_fields(document: Document) -> Iterator[Field]:
    def retitle(title: str) -> None:
        document.apply("Rename game", setting(name=title.strip() or document.project.name))

    if not document.cannot_store(Feature.LEVELS):
        hint = "Used for the names of exports, and on a module's title screen."
        yield Text("Game", value=document.project.name, set=retitle, hint=hint)


def percent_field(
    label: str, value: int, set: Callable[[int], object], others: Iterable[int] = ()
) -> Number:
    """Return a field for a light level, where 100% shows textures at their own brightness."""
    percent, *rest = (round(100 * light / NEUTRAL_LIGHT) for light in (value, *others))
    return Number(
        label,
        value=percent,
        others=rest,
        set=lambda to: set(to * NEUTRAL_LIGHT // 100),
        low=0,
        high=200,
        unit="%",
    )


def fields(toolbox: Toolbox, level: Level, room: Room) -> Iterator[Field]:
    def change(label: str, **values: Any) -> None:
        toolbox.apply(label, partial(change_room, room_id=room.id, **values))

    def resize(width: int, depth: int) -> None:
        toolbox.apply(
            "Resize room", partial(resize_room, room_id=room.id, inner=(1, 1, width, depth))
        )

    width, depth = room.size[0] - 2, room.size[1] - 2
    yield Heading("Level")
    yield Text(
        "Level name",
        value=level.name,
        set=lambda name: toolbox.apply("Rename level", setting(name=name.strip() or level.name)),
        disabled_reason=toolbox.document.cannot_store(Feature.LEVELS),
    )
    yield from game_title_fields(toolbox.document)
    yield Heading("Flip room" if room.id in level.alternates else "Room")
    yield Text(
        "Name",
        value=room.name,
        set=lambda name: change("Rename room", title=name.strip() or room.name),
    )
    yield Number(
        "Width",
        value=width,
        set=lambda to: resize(to, depth),
        low=1,
        high=max(MAX_ROOM_SIZE, width),
        unit="sectors",
    )
    yield Number(
        "Depth",
        value=depth,
        set=lambda to: resize(width, to),
        low=1,
        high=max(MAX_ROOM_SIZE, depth),
        unit="sectors",
    )
    yield Number(
        "Lowest floor",
        value=room.heights[0],
        set=lambda to: toolbox.apply(
            "Move room", partial(move_room, room_id=room.id, up=to - room.heights[0])
        ),
        low=-MAX_CLICKS,
        high=MAX_CLICKS,
        unit="clicks",
    )
    yield Toggle("Water", value=room.water, set=lambda on: change("Set water", water=on))
    yield Toggle(
        "Quicksand",
        value=room.quicksand,
        set=lambda on: change("Set quicksand", quicksand=on),
        disabled_reason=toolbox.document.cannot_store(Feature.QUICKSAND),
    )
    yield percent_field(
        "Ambient light", room.ambient, lambda to: change("Change ambient light", ambient=to)
    )
    yield ColourField(
        "Ambient colour",
        value=room.ambient_colour,
        set=lambda to: change("Change ambient colour", ambient_colour=to),
        disabled_reason=toolbox.document.cannot_store(Feature.COLOURED_LIGHT),
    )
    if room.id in level.flip_partners:
        yield _flip_group_field(toolbox, level.rooms[level.base_room_id(room.id)])
        is_flipped = room.id in level.alternates
        yield Button(
            f"Show the {'normal' if is_flipped else 'flip'} room",
            partial(toolbox.set_layers, flipped=not is_flipped),
        )


def _flip_group_field(toolbox: Toolbox, room: Room) -> Number:
    def change(group: int) -> None:
        edit = partial(change_room, room_id=room.id, flip_group=None if group < 0 else group)
        toolbox.apply("Set flip group", edit)

    return Number(
        "Flip group",
        value=-1 if room.flip_group is None else room.flip_group,
        set=change,
        low=-1,
        high=255,
        at_lowest="Any",
        disabled_reason=toolbox.document.cannot_store(Feature.FLIP_GROUPS),
        hint="Only a flip map action with this number swaps the room.",
    )
