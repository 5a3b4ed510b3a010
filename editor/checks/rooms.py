"""Checks of room geometry: one-way portals, illegal slopes and untextured faces."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation
from editor.edits.level.portals import OPPOSITE, one_way_wall_portals, openings_of, repair_portals
from editor.edits.level.sectors import ease_slopes, reshape
from editor.edits.level.textures import faces_of, paint_faces
from engine.model.art import Tile
from engine.model.base import Table
from engine.model.incremental import PerRoom
from engine.model.level import Level
from engine.model.room import Portal, Room
from engine.terrain.slopes import illegal_slopes
from formats.phrases import counted


def check_rooms(subject: LevelContext) -> Iterator[Problem | None]:
    """Report the problems of portals, then of slopes, then of faces."""
    of_room = yield from _room_problems.steps(subject.level, subject.project.tiles)
    for of_one_kind in zip(*filter(any, of_room.values()), strict=True):
        yield from chain.from_iterable(of_one_kind)


@PerRoom
def _room_problems(room: Room, level: Level, tiles: Table[Tile]) -> tuple[list[Problem], ...]:
    kinds = (
        _check_portals(room, level),
        _check_slopes(room, level),
        _check_faces(room, level, tiles),
    )
    return tuple(map(list, kinds))


def _check_portals(room: Room, level: Level) -> Iterator[Problem]:
    """Report portals that have no matching portal back."""
    layout = level.layout_containing(room.id)
    for portal in room.portals:
        other = layout.get(portal.room)
        if other is None or not _leads_back(level, room, portal, other):
            ending = (
                f"to {other.name} has no way back"
                if other
                else "leads to no room of its flip state"
            )
            yield Problem(
                f"The {portal.side} portal from {room.name} {ending}.",
                ProblemLocation(level.id, room.id, frozenset(portal.cells)),
                Fix("Repair its portals", partial(repair_portals, room_id=room.id)),
            )


def _leads_back(level: Level, room: Room, portal: Portal, other: Room) -> bool:
    """Return whether `other` has the opposite portal, or the portal is one-way by design."""
    home, side = level.base_room_id(room.id), OPPOSITE[portal.side]
    if any(each.room == home and each.side is side for each in other.portals):
        return True
    harmless = one_way_wall_portals(level, room, set(openings_of(room)))
    return all((portal.side, cell, portal.room) in harmless for cell in portal.cells)


def _check_slopes(room: Room, level: Level) -> Iterator[Problem]:
    """Report illegal slopes: slides that the hero can never leave."""
    if cells := illegal_slopes(room):
        ease = partial(reshape, room=room.id, change=partial(ease_slopes, cells=cells))
        yield Problem(
            f"{room.name} has an illegal slope, on which the hero would slide for ever.",
            ProblemLocation(level.id, room.id, frozenset(cells)),
            Fix("Make it walkable", ease),
        )


def _check_faces(room: Room, level: Level, tiles: Table[Tile]) -> Iterator[Problem]:
    """Report faces without a texture."""
    faces = faces_of(level, room.id)
    mesh = faces.visible
    if not (unknown := {name for name in set(mesh.tiles) if name not in tiles}):
        return
    bare = [faces.paint_of(face) for face, name in enumerate(faces.mesh.tiles) if name in unknown]
    offered = chain(mesh.tiles, (tile.id for tile in tiles if tile.image))
    known = next(filter(tiles.__contains__, offered), None)
    paints = [replace(paint, tile=known) for paint in bare] if known else []
    yield Problem(
        f"{room.name} has {counted(len(bare), 'untextured face')}.",
        ProblemLocation(level.id, room.id, frozenset(paint.cell for paint in bare)),
        Fix("Texture them", partial(paint_faces, room_id=room.id, paints=paints))
        if paints
        else None,
    )
