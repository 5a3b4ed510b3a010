"""The inspector's fields for the selected sectors."""

from collections.abc import Iterator
from functools import partial

from editor.descriptions import describe_trigger
from editor.edits.level.sectors import (
    Area,
    area_for_flag,
    area_of,
    open_area,
    representative_cell,
    set_flag,
    set_height,
    set_slope,
    set_wall,
)
from editor.level.properties.corners import corner_fields, diagonal_wall_field, portal_fields
from editor.level.toolbox import Toolbox
from editor.widgets.fields import Button, Field, Heading, Number, ReadOnlyField, Toggle
from engine.model.level import Level
from engine.model.navigation import NO_BOX, NO_ZONE
from engine.model.room import CLIMB_FLAGS, MAX_CLICKS, Cell, Flag, Room, Side
from engine.nav.zones import zone_kinds_under
from formats.source import Feature

_STEEPEST = 32


def fields(toolbox: Toolbox, level: Level, room: Room) -> Iterator[Field]:
    document = toolbox.document
    cells = document.selection.cells
    cell = representative_cell(room, cells)

    def flag(
        label: str, which: Flag, hint: str, when_set: bool = True, needs: Feature | None = None
    ) -> Toggle:
        def change(is_on: bool) -> None:
            toolbox.reshape_selection(
                f"Set {label.lower()}", set_flag, flag=which, is_on=is_on == when_set
            )

        value = bool(room.flags[cell] & which) == when_set
        others = _flag_values(room, area_for_flag(room, cells, which), which, when_set)
        disabled_reason = _height_disabled_reason(room, cell, Side.WALL if needs else Side.FLOOR)
        disabled_reason = (needs and document.cannot_store(needs)) or disabled_reason
        return Toggle(
            label,
            value=value,
            others=others,
            set=change,
            disabled_reason=disabled_reason,
            hint=hint,
        )

    yield Heading(
        f"{room.name}, "
        + (f"sector {cell[0]}, {cell[1]}" if len(cells) == 1 else f"{len(cells)} sectors")
    )
    for side in (Side.FLOOR, Side.CEILING):
        yield from _height_fields(toolbox, room, cell, side)
    yield Toggle(
        "Wall",
        value=room.is_wall(cell),
        others=_flag_values(room, area_of(room, cells, *Side), Flag.WALL),
        set=lambda on: toolbox.reshape_selection("Set wall", set_wall, is_wall=on),
    )
    yield diagonal_wall_field(toolbox, room, cell)
    yield flag("Lava", Flag.LAVA, "Kills the hero. Tomb Editor calls this flag Death.")
    for trigger in level.triggers if len(cells) == 1 and not document.is_dragging else ():
        if (
            trigger.room == room.id
            and cell in trigger.cells
            and trigger.id != document.selection.trigger
        ):
            yield Button(
                describe_trigger(document.project, level, trigger),
                partial(document.select, trigger=trigger.id),
            )
    for marker in room.markers if len(cells) == 1 and not document.is_dragging else ():
        if room.cell_at(marker.position[0], marker.position[2]) in cells:
            yield ReadOnlyField("Not simulated", marker.name)
    if not document.is_dragging:
        yield from portal_fields(toolbox, level, room, cell)

    yield Heading("Climbing")
    hint = "The hero can swing along the ceiling over this sector."
    yield flag("Monkey swing", Flag.MONKEY, hint, needs=Feature.MONKEY_SWINGS)
    for ladder, direction in zip(CLIMB_FLAGS, ("north", "east", "south", "west"), strict=True):
        hint = f"The hero can climb the wall to the {direction} of this sector."
        yield flag(f"Ladder {direction}", ladder, hint, needs=Feature.LADDERS)
    for side in (Side.FLOOR, Side.CEILING):
        yield from corner_fields(toolbox, room, cell, side)

    yield Heading("Pathfinding")
    yield flag(
        "Walkable",
        Flag.UNWALKABLE,
        "A sector that is not walkable has no box, so enemies avoid it.",
        when_set=False,
    )
    yield flag("Blockable", Flag.BLOCKABLE, "A closed door here blocks enemies.")
    sector_map = toolbox.sector_map()
    box = sector_map.box_at(room, cell) if sector_map else NO_BOX
    yield ReadOnlyField("Box", "none" if box == NO_BOX else str(box))
    for kind in zone_kinds_under(document.project.rules):
        zone = (
            sector_map.navigation.zones_of(kind, sector_map.layers.flipped)[box]
            if sector_map and box != NO_BOX
            else NO_ZONE
        )
        yield ReadOnlyField(f"{kind.capitalize()} zone", "none" if zone == NO_ZONE else str(zone))


def _flag_values(room: Room, area: Area, flag: Flag, when_set: bool = True) -> set[bool]:
    """Return the distinct states of a flag in an area, inverted if `when_set` is False."""
    return set(((room.flags[area] & flag != 0) == when_set).tolist())


def _height_disabled_reason(room: Room, cell: Cell, side: Side) -> str:
    if room.is_wall(cell):
        return "This sector is a wall."
    return "This sector is a portal." if cell in room.portal_rooms[side] else ""


def _height_fields(toolbox: Toolbox, room: Room, cell: Cell, side: Side) -> Iterator[Field]:
    heights, slopes = getattr(room, side), getattr(room, f"{side}_slope")
    area = open_area(room, toolbox.document.selection.cells, side)
    if area.any():  # A portal among them must not lock the others.
        cell = min(it for it in toolbox.document.selection.cells if room.has_cell(it) and area[it])
    disabled_reason = _height_disabled_reason(room, cell, side)

    def tilt(axis: int, rise: int) -> None:
        toolbox.reshape_selection(f"Slope {side}", set_slope, side=side, axis=axis, rise=rise)

    yield Number(
        side.capitalize(),
        value=int(heights[cell]),
        others=set(heights[area].tolist()),
        set=lambda to: toolbox.reshape_selection(f"Move {side}", set_height, side=side, height=to),
        disabled_reason=disabled_reason,
        low=-MAX_CLICKS,
        high=MAX_CLICKS,
        unit="clicks",
    )
    for axis, direction in enumerate(("east", "north")):
        yield Number(
            f"{side.capitalize()} rise {direction}",
            value=int(slopes[cell][axis]),
            others=set(slopes[area, axis].tolist()),
            set=partial(tilt, axis),
            disabled_reason=disabled_reason,
            low=-_STEEPEST,
            high=_STEEPEST,
            unit="clicks",
            hint="The slope across one sector. The hero slides on a floor steeper than 2 clicks.",
        )
