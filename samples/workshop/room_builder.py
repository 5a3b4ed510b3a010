"""Builds connected, textured and lit rooms from sector maps drawn in text."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.model.base import Frozen, Id, Point, frozen
from engine.model.heights import CLICK, SECTOR, ceiling_planes, floor_planes
from engine.model.lights import Light
from engine.model.room import NEIGHBOURS, Cell, Finish, Flag, Paint, Prop, Room, Surface
from engine.terrain.faces import room_mesh
from engine.terrain.lighting import light_at
from engine.terrain.paints import SURFACES, face_corners, face_places
from engine.terrain.room_sectors import sectors_of
from samples.workshop.sector_maps import link_floors, link_walls
from samples.workshop.texture_drawing import SLICED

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


class Lamp(NamedTuple):
    x: float
    z: float
    height: int
    strength: int
    reach: int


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
    ambient: int = 400
    lamps: tuple[Lamp, ...] = ()
    ornaments: tuple[PropSpec, ...] = ()
    water: bool = False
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
        return Room(
            self.id,
            self.name,
            west,
            south,
            floor_planes(
                [[base + sector.floor for sector in column] for column in cuts],
                [[sector.slope for sector in column] for column in cuts],
            ),
            ceiling_planes(base + roof, pitch),
            frozen([[Flag.WALL * sector.is_wall for sector in column] for column in cuts]),
            water=self.water,
            alternate=self.flipped.id if self.flipped else "",
            ambient=self.ambient,
            lights=tuple(Light(self.at(*lamp[:3]), *lamp[3:]) for lamp in _lamps(self)),
            finish=self.finish,
        )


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
        if upper.heights[0] == lower.heights[1] and (upper.x, upper.z) == (lower.x, lower.z):
            layout[upper.id], layout[lower.id] = link_floors(layout[upper.id], layout[lower.id])
    return [
        _with_textures_and_props(
            each, replace(each.bare_room, portals=layout[spec.id].portals), layout
        )
        for spec in specs
        for each in filter(None, (spec, spec.flipped))
    ]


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
    light = light_at(spec.bare_room, (x, y + SECTOR // 2, z))
    return Prop(ornament.scenery, (x, y, z), ornament.yaw, int(light[0]))


def _paint(spec: RoomSpec, place: list[int], heights: list[int]) -> Paint:
    x, z, side, bottom, top = place
    surface, sector = SURFACES[side], spec.sectors[x, z]
    if surface is Surface.FLOOR:
        return Paint((x, z), surface, sector.paving, sector.turns)
    if surface is Surface.CEILING:
        return Paint((x, z), surface, sector.overhead)
    east, north = NEIGHBOURS[side]
    tile = _wall_tile(spec, spec.sectors[x + east, z + north], heights)
    return Paint((x, z), surface, tile, height=(bottom + top) // 2)


def _wall_tile(spec: RoomSpec, other: SectorSpec, heights: list[int]) -> Id:
    """Return a wall face's tile. `heights` are its corners', clockwise from the top left."""
    base, plain = spec.origin[1], spec.finish.wall
    top, top_right, bottom_right, bottom = (height // CLICK - base for height in heights)
    if top != top_right or bottom != bottom_right:
        # Joints would run askew on a face that is no rectangle.
        return "plaster" if plain == "sandstone" else plain
    if not other.is_wall and top == other.floor:
        plain = other.riser or spec.riser
    elif top - bottom >= _SECTOR_CLICKS - 1:
        courses = other.facing or (spec.courses if other.is_wall or top > other.floor else ())
        if 0 <= (course := bottom // _SECTOR_CLICKS) < len(courses):
            return courses[course]
    part = _SLICES.get(top - bottom)
    return f"{plain}-{part}" if part and plain in SLICED else plain
