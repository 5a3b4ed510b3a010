"""The inspector's fields for the corners, diagonals and portals of the selected sectors."""

from collections.abc import Iterator
from functools import partial

from editor.edits.level.corners import movable_corners, set_corner, set_diagonal, set_diagonal_wall
from editor.edits.level.portal_settings import portals_at, set_opacity, set_open_half
from editor.edits.level.sectors import area_of, open_area
from editor.level.toolbox import Toolbox
from editor.widgets.fields import Choice, Field, Heading, Number
from engine.model.heights import CLICK, Corner, Diagonal
from engine.model.level import Level
from engine.model.room import MAX_CLICKS, Cell, Flag, Opacity, Portal, Room, Side
from formats.source import Feature

_HALVES = {corner: corner.words.capitalize() for corner in Corner}
_DIAGONALS = {
    Diagonal.NONE: "None",
    Diagonal.FOLD_NW_SE: "Fold NW-SE",
    Diagonal.FOLD_SW_NE: "Fold SW-NE",
} | {it: f"Step, {it.name[-2:]} flat" for it in Diagonal if it.flat_half is not None}
_OPACITIES = {Opacity.NONE: "Open", Opacity.PASSABLE: "Textured", Opacity.SOLID: "Solid"}


def diagonal_wall_field(toolbox: Toolbox, room: Room, cell: Cell) -> Choice:
    def solid_half(flags: int, diagonal: int) -> Corner | None:
        flat = Diagonal(diagonal).flat_half
        return flat.opposite if flags & Flag.HALF_WALL and flat is not None else None

    area = area_of(room, toolbox.document.selection.cells, *Side)
    kinds = set(zip(room.flags[area].tolist(), room.floor_diagonal[area].tolist(), strict=True))
    return Choice(
        "Diagonal wall",
        value=solid_half(room.flags.item(cell), room.floor_diagonal.item(cell)),
        others={solid_half(*kind) for kind in kinds},
        options={None: "None", **_HALVES},
        set=lambda to: toolbox.reshape_selection("Set diagonal wall", set_diagonal_wall, solid=to),
        hint="The half of the sector that is solid.",
        disabled_reason=toolbox.document.cannot_store(Feature.DIAGONALS)
        or ("" if area.any() else "This sector is a portal, or on the room's border."),
    )


def corner_fields(toolbox: Toolbox, room: Room, cell: Cell, side: Side) -> Iterator[Field]:
    """Yield the height of each corner of a floor or a ceiling, and its diagonal."""
    cannot_store = toolbox.document.cannot_store(Feature.DIAGONALS)
    area = open_area(room, toolbox.document.selection.cells, side)
    movable = movable_corners(room, cell, side)

    def move(corner: Corner, clicks: float) -> None:
        values = {"side": side, "corner": corner, "height": round(clicks * CLICK)}
        toolbox.reshape_selection(f"Move {side} corner", set_corner, **values)

    yield Heading(f"{side.capitalize()} corners")
    for corner in Corner:
        heights = room.corners(side)[..., int(corner)] / CLICK
        yield Number(
            f"{side.capitalize()} {corner.words}",
            value=heights.item(cell),
            others=set(heights[area].tolist()),
            set=partial(move, corner),
            disabled_reason=cannot_store
            or ("" if corner in movable else "This corner is in a wall or a portal."),
            low=-MAX_CLICKS,
            high=MAX_CLICKS,
            decimals=3,
            trims_zeros=True,
            unit="clicks",
        )
    yield Choice(
        f"{side.capitalize()} diagonal",
        value=Diagonal(room.diagonals(side)[cell]),
        others=set(room.diagonals(side)[area].tolist()),
        options=_DIAGONALS,
        set=lambda to: toolbox.reshape_selection(
            f"Set {side} diagonal", set_diagonal, side=side, diagonal=to
        ),
        disabled_reason=cannot_store
        or ("" if len(movable) == len(Corner) else "This sector has a wall or a portal."),
        hint="In a diagonal step, one half is flat at the height of its own corner.",
    )


def portal_fields(toolbox: Toolbox, level: Level, room: Room, cell: Cell) -> Iterator[Field]:
    """Yield the opacity of each portal at the selection, and which halves are open."""
    document = toolbox.document
    cells = document.selection.cells

    def change_opacity(portal: Portal, opacity: Opacity) -> None:
        edit = partial(set_opacity, room_id=room.id, portal=portal, opacity=opacity)
        toolbox.apply("Set portal opacity", edit)

    def change_half(side: Side, half: Corner | None) -> None:
        edit = partial(set_open_half, room_id=room.id, cells=cells, side=side, half=half)
        toolbox.apply("Set open half", edit)

    for portal in portals_at(room, [cell]):
        beyond = level.rooms.get(portal.room)
        yield Heading(
            f"{portal.side.capitalize()} portal to {beyond.name if beyond else 'nothing'}"
        )
        yield Choice(
            "Opacity",
            value=portal.opacity,
            options=_OPACITIES,
            set=partial(change_opacity, portal),
            disabled_reason=document.cannot_store(Feature.PORTAL_OPACITY),
            hint="A textured portal has faces that can be passed. A solid one has hard ones.",
        )
        if portal.side is not Side.WALL:
            halves = {it: room.open_halves.get((portal.side, it)) for it in portal.cells}
            yield Choice(
                "Open part",
                value=halves[cell],
                others={halves[it] for it in cells & halves.keys()},
                options={None: "Whole sector", **_HALVES},
                set=partial(change_half, portal.side),
                hint="The half that is open. In a Tomb Editor project, also move the corner of the "
                "closed half: one that is level with the portal opens again.",
                disabled_reason=document.cannot_store(Feature.DIAGONALS),
            )
