"""Builds connected, textured and lit rooms from sector maps drawn in text."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, permutations, product
from typing import NamedTuple
from zlib import crc32

import numpy as np
from msgspec.structs import replace

from engine.model.angles import HALF_TURN, QUARTER_TURN
from engine.model.base import WHITE, Colour, Frozen, Id, Point, frozen
from engine.model.heights import (
    CLICK,
    CORNER_PLACES,
    SECTOR,
    Corner,
    Diagonal,
    ceiling_planes,
    floor_planes,
)
from engine.model.lights import Light, LightKind
from engine.model.room import NEIGHBOURS, Cell, Finish, Flag, Paint, Prop, Room, Surface
from engine.terrain.faces import room_mesh
from engine.terrain.lighting import levels_and_colours, rgb_at
from engine.terrain.paints import SURFACES, face_corners, face_places
from engine.terrain.room_sectors import sectors_of
from samples.workshop.sector_maps import link_floors, link_walls
from samples.workshop.texture_drawing import SLICED

NORTH, EAST, SOUTH, WEST = 0, QUARTER_TURN, -HALF_TURN, -QUARTER_TURN

SKY = "sky"
"""A ceiling of this tile gives light, as a brazier does."""

_SECTOR_CLICKS = SECTOR // CLICK
_SLICES = {1: "quarter", 2: "half"}


class SectorSpec(NamedTuple):
    """The sector that a map symbol stands for. Heights are in clicks over the room's base."""

    floor: int = 0
    ceiling: int | None = None
    """None means the room's `roof`."""
    slope: tuple[int, int] = (0, 0)
    paving: Id = ""
    turns: int = 0
    overhead: Id = ""
    facing: tuple[Id, ...] = ()
    """The wall tiles that face its neighbours, each a sector high, from the base up."""
    riser: Id = ""
    is_wall: bool = False
    flags: int = 0
    corner: Corner | None = None
    """The half that is wall, or that is a diagonal step if there is a `step`."""
    step: int | None = None
    """The height of that half."""
    is_rough: bool = False
    """Whether its corners rise at random, where it meets only walls and other rough sectors."""


def wall(*facing: Id) -> SectorSpec:
    return SectorSpec(facing=facing, is_wall=True)


class Lamp(NamedTuple):
    x: float
    z: float
    height: int
    strength: int
    reach: int
    colour: Colour = WHITE
    kind: LightKind = LightKind.POINT
    inner_reach: int | None = None
    yaw: int = 0
    pitch: int = 0


class PropSpec(NamedTuple):
    scenery: Id
    x: float
    z: float
    yaw: int = 0


def grid(scenery: Id, xs: Sequence[float], zs: Sequence[float]) -> tuple[PropSpec, ...]:
    return tuple(PropSpec(scenery, x, z) for x in xs for z in zs)


class RoomSpec(Frozen, frozen=True):
    """A room's description: its text map, legend, textures, lights and static meshes."""

    name: str
    origin: tuple[int, int, int]
    """X, Y and Z of the map's south-west corner: X and Z in sectors, Y in clicks."""
    plan: str
    """North is up, and the border is drawn. A digit is a floor of that height, and `.` is 0."""
    legend: Mapping[str, SectorSpec]
    roof: tuple[int, ...]
    """The ceiling's height at each joint between columns, from west to east."""
    finish: Finish
    courses: tuple[Id, ...] = ()
    """The tiles of its walls, from the base up. Above them comes the finish."""
    ridge: tuple[int, ...] = ()
    """Added to the roof at each joint between rows, from south to north."""
    riser: Id = "ledge"
    sag: int = 0
    """How many clicks the roof's corners hang down at most, at random."""
    ambient: int = 400
    ambient_colour: Colour = WHITE
    lamps: tuple[Lamp, ...] = ()
    ornaments: tuple[PropSpec, ...] = ()
    water: bool = False
    quicksand: bool = False
    flipped: "RoomSpec | None" = None

    @property
    def id(self) -> Id:
        return self.name.lower().replace(" ", "-")

    @cached_property
    def symbols(self) -> dict[Cell, str]:
        rows = [row.split() for row in reversed(self.plan.strip().splitlines())]
        return {(x, z): row[x] for x in range(len(rows[0])) for z, row in enumerate(rows)}

    @cached_property
    def sectors(self) -> dict[Cell, SectorSpec]:
        legend = {
            ".": SectorSpec(),
            "#": SectorSpec(is_wall=True),
            **{str(n): SectorSpec(n) for n in range(10)},
            **self.legend,
        }
        return {cell: legend[symbol] for cell, symbol in self.symbols.items()}

    def cells(self, symbols: str) -> tuple[Cell, ...]:
        return tuple(cell for cell, symbol in self.symbols.items() if symbol in symbols)

    def at(self, x: float, z: float, height: int | None = None) -> Point:
        """Return a level position. Whole numbers give the middle of a sector, on its floor."""
        west, base, south = self.origin
        east, north = round((west + x + 0.5) * SECTOR), round((south + z + 0.5) * SECTOR)
        if height is not None:
            return east, (base + height) * CLICK, north
        return east, sectors_of(self.bare_room)[round(x)][round(z)].floor_at(east, north), north

    @cached_property
    def bare_room(self) -> Room:
        """Return the room with its sectors and lights, but no portals, painted faces or props."""
        width, depth = (last + 1 for last in max(self.symbols))
        west, base, south = self.origin
        cuts = [[self.sectors[x, z] for z in range(depth)] for x in range(width)]
        across, along = _spans(self.roof, width), _spans(self.ridge or (0,), depth)
        roof = np.add.outer(across.min(axis=1), along.min(axis=1))
        pitch = np.stack(np.meshgrid(np.diff(across), np.diff(along), indexing="ij"), axis=2)
        for cell, sector in self.sectors.items():
            if sector.ceiling is not None:
                roof[cell], pitch[cell] = sector.ceiling, 0
        room = Room(
            self.id,
            self.name,
            west,
            south,
            floor_planes(
                [[base + sector.floor for sector in column] for column in cuts],
                [[sector.slope for sector in column] for column in cuts],
            ),
            ceiling_planes(base + roof, pitch),
            frozen(
                [
                    [Flag.WALL * sector.is_wall | sector.flags for sector in column]
                    for column in cuts
                ]
            ),
            water=self.water,
            quicksand=self.quicksand,
            alternate=self.flipped.id if self.flipped else "",
            ambient=self.ambient,
            ambient_colour=self.ambient_colour,
            lights=tuple(_light(self, lamp) for lamp in _lamps(self)),
            finish=self.finish,
        )
        return _with_diagonals(self, _with_rough_corners(self, room))


def _with_rough_corners(spec: RoomSpec, room: Room) -> Room:
    """Return the room with its rough floors raised, more so at the walls, and its roof lowered."""
    width, depth = room.size
    rises, sags = np.random.RandomState(crc32(spec.id.encode())).rand(2, width + 1, depth + 1)
    floor, ceiling = room.floor_corners.copy(), room.ceiling_corners.copy()
    for (x, z), sector in spec.sectors.items():
        for corner, (i, k) in enumerate((CORNER_PLACES + np.array((x, z))).tolist()):
            cells = product((i - 1, i), (k - 1, k))
            around = [spec.sectors.get(cell, SectorSpec(is_wall=True)) for cell in cells]
            if sector.is_rough and all(it.is_rough or it.is_wall for it in around):
                bank = any(it.is_wall for it in around)
                floor[x, z, corner] += (round(rises[i, k]) + bank) * CLICK
            if sector.ceiling is None and not sector.is_wall:
                ceiling[x, z, corner] -= int(sags[i, k] * (spec.sag + 1)) * CLICK
    return replace(room, floor_corners=frozen(floor), ceiling_corners=frozen(ceiling))


def _with_diagonals(spec: RoomSpec, room: Room) -> Room:
    """Return the room with its diagonal walls and steps."""
    floor, flags = room.floor_corners.copy(), room.flags.copy()
    ceiling = room.ceiling_corners.copy()
    steps, folds = room.floor_diagonal.copy(), room.ceiling_diagonal.copy()
    for cell, sector in spec.sectors.items():
        if sector.corner is None:
            continue
        steps[cell] = Diagonal.step(sector.corner.opposite)
        if sector.step is None:
            flags[cell] |= Flag.HALF_WALL
            ceiling[cell], folds[cell] = ceiling[cell].max(), steps[cell]
        else:
            raised = [each for each in Corner if each is not sector.corner.opposite]
            floor[cell][raised] = (spec.origin[1] + sector.step) * CLICK
    return replace(
        room,
        floor_corners=frozen(floor),
        ceiling_corners=frozen(ceiling),
        flags=frozen(flags),
        floor_diagonal=frozen(steps),
        ceiling_diagonal=frozen(folds),
    )


def _light(spec: RoomSpec, lamp: Lamp) -> Light:
    x, z, height, strength, reach, colour, kind, inner_reach, yaw, pitch = lamp
    return Light(spec.at(x, z, height), strength, reach, "", kind, colour, inner_reach, yaw, pitch)


def _lamps(spec: RoomSpec) -> Iterator[Lamp]:
    yield from spec.lamps
    for (x, z), sector in spec.sectors.items():
        if sector.overhead == SKY and sector.ceiling:
            yield Lamp(x, z, sector.ceiling, 12000, 700)
    for each in spec.ornaments:
        if each.scenery == "brazier":
            floor = spec.sectors[round(each.x), round(each.z)].floor
            yield Lamp(each.x, each.z, floor + 3, 5600, 850)


def _spans(joints: Sequence[int], cells: int) -> np.ndarray:
    """Return the heights at both ends of each sector. The last joint's height repeats."""
    return np.array(list(pairwise(np.pad(joints, (1, cells - len(joints)), mode="edge"))))


def build_rooms(specs: Sequence[RoomSpec]) -> list[Room]:
    """Build the rooms, with portals wherever they meet side by side or one over the other."""
    shells = [spec.bare_room for spec in specs]
    layout = {
        room.id: link_walls(room, *_overlapping_in_height(room, shells))[0] for room in shells
    }
    for upper, lower in permutations(shells, 2):
        if upper.heights[0] == lower.heights[1]:
            layout[upper.id], layout[lower.id] = link_floors(layout[upper.id], layout[lower.id])
    return [
        _with_textures_and_props(each, _with_portals(each, layout[spec.id]), layout)
        for spec in specs
        for each in filter(None, (spec, spec.flipped))
    ]


def _with_portals(spec: RoomSpec, linked: Room) -> Room:
    """Return a room with its portals. A flip room has those of its twin."""
    return linked if spec.id == linked.id else replace(spec.bare_room, portals=linked.portals)


def _overlapping_in_height(room: Room, rooms: Sequence[Room]) -> Iterator[Room]:
    low, high = room.heights
    return (it for it in rooms if it is not room and it.heights[0] < high and low < it.heights[1])


def _with_textures_and_props(spec: RoomSpec, room: Room, layout: Mapping[Id, Room]) -> Room:
    mesh = room_mesh(room, layout)
    faces = zip(face_places(mesh).tolist(), face_corners(mesh)[..., 1].tolist(), strict=True)
    paints = (_paint(spec, place, heights) for place, heights in faces)
    return replace(
        room,
        paints=tuple(
            new for new, old in zip(paints, mesh.tiles, strict=True) if new.tile not in ("", old)
        ),
        props=tuple(_prop(spec, ornament) for ornament in spec.ornaments),
    )


def _prop(spec: RoomSpec, ornament: PropSpec) -> Prop:
    x, y, z = spec.at(ornament.x, ornament.z)
    levels, colours = levels_and_colours(rgb_at(spec.bare_room, (x, y + SECTOR // 2, z)))
    red, green, blue = colours[0].tolist() if colours.size else WHITE
    return Prop(ornament.scenery, (x, y, z), ornament.yaw, int(levels[0]), "", (red, green, blue))


def _paint(spec: RoomSpec, place: list[int], heights: list[int]) -> Paint:
    x, z, side, bottom, top = place
    surface, sector = SURFACES[side], spec.sectors[x, z]
    if surface is Surface.FLOOR:
        return Paint((x, z), surface, sector.paving, sector.turns)
    if surface is Surface.CEILING:
        return Paint((x, z), surface, sector.overhead, sector.turns if sector.overhead else 0)
    if surface is Surface.DIAGONAL:
        other = sector._replace(floor=sector.step or 0, is_wall=sector.step is None)
    else:
        other = spec.sectors[x + NEIGHBOURS[side][0], z + NEIGHBOURS[side][1]]
        other = other if other.step is None else other._replace(floor=max(other.step, other.floor))
    tile = _wall_tile(spec, other, heights)
    return Paint((x, z), surface, tile, height=(bottom + top) // 2)


def _wall_tile(spec: RoomSpec, other: SectorSpec, heights: list[int]) -> Id:
    """Return a wall face's tile. `heights` are its corners', clockwise from the top left."""
    base, plain = spec.origin[1], spec.finish.wall
    top, top_right, bottom_right, bottom = (height // CLICK - base for height in heights)
    if spec.sag:  # Natural rock has no joints.
        top, bottom = max(top, top_right), min(bottom, bottom_right)
    elif top != top_right or bottom != bottom_right:
        # Joints would run askew on a face that is no rectangle.
        return "plaster" if plain == "sandstone" else plain
    if not other.is_wall and top == other.floor:
        plain = other.riser or spec.riser
    elif top - bottom >= _SECTOR_CLICKS - 1 or spec.sag:
        courses = other.facing or (spec.courses if other.is_wall or top > other.floor else ())
        if 0 <= (course := bottom // _SECTOR_CLICKS) < len(courses):
            return courses[course]
    part = _SLICES.get(top - bottom)
    return f"{plain}-{part}" if part and plain in SLICED else plain
