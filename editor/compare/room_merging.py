"""Merging rooms sector by sector, and levels with their items and triggers."""

from itertools import chain
from typing import Any

import numpy as np
from msgspec.structs import replace

from editor.compare.places import Place
from editor.compare.rooms import (
    cells_of,
    keeps_its_cells,
    paints_of,
    splits_of,
    stranded_items,
)
from editor.compare.three_way import ThreeWayMerger, Versions
from editor.edits.level.portals import OPPOSITE, joined_portals, portal_sectors
from editor.edits.level.sectors import Area
from engine.model.base import Id, Ints, frozen
from engine.model.level import Level
from engine.model.room import GRIDS, Flag, Portal, Room, Side
from engine.model.trigger import Trigger
from engine.nav.fingerprint import ground_fingerprint
from engine.terrain.lighting import relight
from formats.phrases import first_few

_SIDES = (Side.FLOOR, Side.CEILING)
_SPATIAL_FIELDS = (
    "x",
    "z",
    *GRIDS,
    "portals",
    "paints",
    "splits",
    "drawn_boxes",
    "lights",
    "props",
    "decals",
    "markers",
)
_MAX_CELLS_NAMED = 4


def merge_levels(merger: ThreeWayMerger, levels: Versions[Level], place: Place) -> Level:
    _report_left_behind(merger, levels, place)
    base, ours, theirs = (set(it.meant_soft_locks) for it in levels)
    meant = tuple(sorted((ours & theirs) | ((ours | theirs) - base)))
    merged = merger.fields(levels, place, navigation=None, meant_soft_locks=meant)
    _report_one_way_portals(merger, levels, merged, place)
    if stranded := list(stranded_items(merged, (levels.ours, levels.theirs))):
        merged = replace(merged, items=merged.items.put(*stranded))
    agreed = levels.at("navigation").agreed()
    # Imported boxes are kept only for the very ground that they came with.
    fits = agreed and any(
        side.navigation is agreed[0] and ground_fingerprint(side) == ground_fingerprint(merged)
        for side in levels
    )
    return replace(merged, navigation=agreed[0]) if fits else merged


def merge_rooms(merger: ThreeWayMerger, rooms: Versions[Room], place: Place) -> Room:
    if not all(keeps_its_cells(rooms.base, side) for side in rooms):
        shape = place.at("the shape of the room, which one side moved or resized,")
        return merger.fields(
            rooms, place, **merger.together(rooms, shape, *_SPATIAL_FIELDS, "mesh")
        )

    def at_cell(cell: Any, words: str) -> Place:
        return place.cells(rooms.ours, [cell]).at(f"{words} at {cell}")

    paints = merger.keyed(rooms.map(paints_of), lambda it, _: at_cell(it[0], f"{it[1]} paint"))
    openings = merger.keyed(
        rooms.map(portal_sectors), lambda it, _: at_cell(it[1], f"{it[0]} portal")
    )
    splits = merger.keyed(rooms.map(splits_of), lambda it, _: at_cell(it[1], f"{it[0]} wall split"))
    merged = merger.fields(
        rooms,
        place,
        **_merged_grids(merger, rooms, place),
        paints=tuple(paints.values()),
        portals=(rooms.at("portals").agreed() or [joined_portals(openings)])[0],
        splits=(rooms.at("splits").agreed() or [tuple(chain(*splits.values()))])[0],
        mesh=None,
    )
    # Under the same lights, two meshes differ only where their faces do.
    lighting = {name: getattr(merged, name) for name in ("lights", "ambient", "ambient_colour")}
    meshes = rooms.map(lambda room: relight(room, replace(room, **lighting)).mesh)
    return replace(merged, mesh=merger.whole(meshes, place.at("the imported mesh")))


def merge_things(merger: ThreeWayMerger, things: Versions[Any], place: Place) -> Any:
    """Merge an item or a camera, whose room and position come from the same side."""
    where = merger.together(things, place.at("position"), "room", "position")
    return merger.fields(things, place, **where)


def merge_triggers(merger: ThreeWayMerger, triggers: Versions[Trigger], place: Place) -> Trigger:
    settled = merger.together(triggers, place.at("kind"), "kind", "source")
    base, ours, theirs = triggers.map(lambda each: {(each.room, cell) for cell in each.cells})
    # One that was moved away does not take in what the other side has added to it.
    if base & ours & theirs:
        cells = sorted(cell for _, cell in (ours & theirs) | ((ours | theirs) - base))
        settled["cells"] = (triggers.at("cells").agreed() or [tuple(cells)])[0]
    else:
        settled |= merger.together(triggers, place.at("area"), "room", "cells")
    return merger.fields(triggers, place, **settled)


def _merged_grids(merger: ThreeWayMerger, rooms: Versions[Room], place: Place) -> dict[str, Ints]:
    """Merge the sector grids. Corners merge together with their diagonal, and each flag alone."""

    def report_conflict(area: Area, noun: str, why: str) -> None:
        if cells := cells_of(area):
            subject = f"{noun} at {first_few(cells, _MAX_CELLS_NAMED)}"
            merger.conflict(rooms, place.cells(rooms.ours, cells).at(subject), why)

    chosen = merger.preferred(rooms)
    flags = rooms.at("flags")
    grids = {"flags": flags.base ^ ((flags.base ^ flags.ours) | (flags.base ^ flags.theirs))}
    was_wall, *is_wall = flags.map(lambda each: each & Flag.WALL != 0)
    shaped = np.zeros((2, *chosen.size), bool)
    for side in _SIDES:
        base, ours, theirs = shapes = Versions(
            *(np.dstack([it.corners(side), it.diagonals(side)]) for it in rooms)
        )
        # A wall's heights are no part of the shape: a level file does not even keep them.
        by_us, by_them = (
            ~wall & (was_wall | (shape != base).any(axis=2))
            for shape, wall in zip((ours, theirs), is_wall, strict=True)
        )
        shaped |= by_us, by_them
        conflicting = by_us & by_them & (ours != theirs).any(axis=2)
        is_ours = by_us | (~by_them & (theirs == base).all(axis=2))
        shape = np.where(is_ours[..., None], ours, theirs)
        shape[conflicting] = merger.preferred(shapes)[conflicting]
        grids[f"{side}_corners"], grids[f"{side}_diagonal"] = shape[..., :4], shape[..., 4]
        report_conflict(conflicting, side, "was changed on both sides")
    for area, marks in zip(shaped, (flags.ours, flags.theirs), strict=True):
        grids["flags"] |= area * (marks & Flag.RESHAPED)  # The other side's faces are not for it.

    buried = ~was_wall & ((is_wall[0] & shaped[1]) | (is_wall[1] & shaped[0]))
    was_valid = (rooms.ours.floor <= rooms.ours.ceiling) & (
        rooms.theirs.floor <= rooms.theirs.ceiling
    )
    crossed = was_valid & (grids["floor_corners"].max(2) > grids["ceiling_corners"].min(2))
    report_conflict(buried, "sector", "was walled up on one side, and shaped on the other")
    report_conflict(crossed, "floor", "would be over its ceiling")
    for name, grid in grids.items():
        grid[buried | crossed] = getattr(chosen, name)[buried | crossed]
    return {str(name): frozen(grid) for name, grid in grids.items()}


def _report_left_behind(merger: ThreeWayMerger, levels: Versions[Level], place: Place) -> None:
    """Report a conflict for what one side added to a room that the other moved."""
    base, sides = levels.base, (levels.ours, levels.theirs)
    for mover, placer, words in zip(sides, sides[::-1], merger.sides, strict=True):
        for field in ("items", "viewpoints", "triggers"):
            for row in getattr(placer, field):
                is_new = row.id not in getattr(base, field) and row.id not in getattr(mover, field)
                rooms = [
                    each.rooms[row.room] for each in levels if is_new and row.room in each.rooms
                ]
                if (
                    len(rooms) == 3
                    and keeps_its_cells(rooms[0], placer.rooms[row.room])
                    and not keeps_its_cells(rooms[0], mover.rooms[row.room])
                ):
                    why = f"was put in a room that was moved or resized {words}"
                    merger.conflict(levels, place.row(row), why)


def _report_one_way_portals(
    merger: ThreeWayMerger, levels: Versions[Level], merged: Level, place: Place
) -> None:
    """Report a conflict for each portal that the merge leaves without its opposite."""
    known = {*_one_way_portals(levels.ours), *_one_way_portals(levels.theirs)}
    for ends, portal in _one_way_portals(merged).items():
        if ends not in known:
            room = merged.rooms[ends[0]]
            here = place.row(room).cells(room, portal.cells)
            subject = f"{portal.side} portal to {here.name_of(portal.room)}"
            merger.conflict(levels, here.at(subject), "has no way back once both are merged")


def _one_way_portals(level: Level) -> dict[tuple[Id, Side, Id], Portal]:
    every = {(room.id, it.side, it.room): it for room in level.rooms for it in room.portals}
    opposites = {(to, OPPOSITE[side], level.base_room_id(room)) for room, side, to in every}
    return {
        (room, side, to): portal
        for (room, side, to), portal in every.items()
        if (level.base_room_id(room), side, to) not in opposites
    }
