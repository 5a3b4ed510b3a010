"""Checks of room geometry: one-way portals, illegal slopes and untextured faces."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.problem import Fix, LevelContext, Problem
from editor.edits.level.portals import OPPOSITE, one_way_wall_portals, openings_of, repair_portals
from editor.edits.level.sectors import ease_slopes, reshape
from editor.edits.level.textures import mesh_of, paint_faces
from engine.model.art import Mesh, Tile
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.room import Paint, Portal, Room
from engine.terrain.paints import paint_of
from engine.terrain.slopes import illegal_slopes
from formats.phrases import counted


def check_portals(subject: LevelContext) -> Iterator[Problem]:
    """Report portals that have no matching portal back."""
    level = subject.level
    for room in level.rooms:
        for portal in room.portals:
            other = level.layout_containing(room.id).get(portal.room)
            if other is None or not _leads_back(level, room, portal, other):
                ending = (
                    f"to {other.name} has no way back"
                    if other
                    else "leads to no room of its flip state"
                )
                yield Problem(
                    f"The {portal.side} portal from {room.name} {ending}.",
                    subject.at_cells(room.id, portal.cells),
                    Fix("Repair its portals", partial(repair_portals, room_id=room.id)),
                )


def _leads_back(level: Level, room: Room, portal: Portal, other: Room) -> bool:
    """Return whether `other` has the opposite portal, or the portal is one-way by design."""
    has_way_back = any(
        each.room == level.base_room_id(room.id) and each.side is OPPOSITE[portal.side]
        for each in other.portals
    )
    harmless = set() if has_way_back else one_way_wall_portals(level, room, set(openings_of(room)))
    return has_way_back or all((portal.side, c, portal.room) in harmless for c in portal.cells)


def check_slopes(subject: LevelContext) -> Iterator[Problem]:
    """Report illegal slopes: slides that the hero can never leave."""
    for room in subject.level.rooms:
        if cells := illegal_slopes(room):
            ease = partial(reshape, room=room.id, change=partial(ease_slopes, cells=cells))
            yield Problem(
                f"{room.name} has an illegal slope, on which the hero would slide for ever.",
                subject.at_cells(room.id, cells),
                Fix("Make it walkable", ease),
            )


def check_faces(subject: LevelContext) -> Iterator[Problem]:
    """Report faces without a texture."""
    tiles = subject.project.tiles
    for room in subject.level.rooms:
        mesh = mesh_of(subject.level, room.id)
        if bare := _untextured_faces(mesh, tiles):
            known = [
                name for name in (*mesh.tiles, *(t.id for t in tiles if t.image)) if name in tiles
            ]
            paints = [replace(paint, tile=known[0]) for paint in bare] if known else []
            yield Problem(
                f"{room.name} has {counted(len(bare), 'untextured face')}.",
                subject.at_cells(room.id, (paint.cell for paint in bare)),
                Fix("Texture them", partial(paint_faces, room_id=room.id, paints=paints))
                if paints
                else None,
            )


@identity_cache(keep=2048)
def _untextured_faces(mesh: Mesh, tiles: Table[Tile]) -> list[Paint]:
    return [paint_of(mesh, face) for face, name in enumerate(mesh.tiles) if name not in tiles]
