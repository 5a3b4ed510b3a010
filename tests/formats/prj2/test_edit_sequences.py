"""Any sequence of edits to a real project is saved, or else the save says what it left out."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import numpy as np
import pytest

from editor.edits.paths import Refused
from editor.locations import open_location
from engine.model.room import Flag, Side
from engine.terrain.trigger_map import trigger_map
from formats.prj2.records import Kind
from formats.prj2.stored import read_stored
from formats.prj2.triggers import can_fire
from tests.editor.edits.test_edit_sequences import some_edit

PROJECTS = [
    "generated/features_tr1x.prj2",
    "aod-trng/Maps/Demo/demo2.prj2",
    "ten-showcases/Levels/New Level/New_Level.prj2",
]


def edited(project, seed, count):
    dice = Random(seed)
    for number in range(count):
        with suppress(Refused):
            project = some_edit(project, dice, f"new-{number}", diagonals=True)(project)
    return project


def in_file_order(table):
    return sorted(table.by_id(), key=lambda row: not re.fullmatch(r"(room|item)-\d+", row.id))


def wiring(level):
    """Return what each sector's trigger does, with things known by where they are."""
    rooms = {room.id: number for number, room in enumerate(in_file_order(level.rooms))}
    places = {it.id: it.position for it in (*level.items, *level.viewpoints)}
    return {
        (rooms[room], cell): (
            it.kind,
            places.get(it.source),
            Counter((action.kind, places.get(action.target)) for action in it.actions),
        )
        for (room, cell), it in trigger_map(level).on.items()
        if can_fire(level, room, cell) and it.actions
    }


def openings(room):
    return {(it.side, cell, it.opacity) for it in room.portals for cell in it.cells}


def assert_saved(level, saved, said):
    for room, copy in zip(in_file_order(level.rooms), saved.rooms.by_id(), strict=True):
        assert (copy.name, copy.x, copy.z, copy.water) == (room.name, room.x, room.z, room.water)
        assert (copy.ambient, copy.drawn_boxes) == (room.ambient, room.drawn_boxes)
        is_open = room.flags & Flag.WALL == 0
        assert np.array_equal(copy.flags & Flag.WALL == 0, is_open)
        for side in (Side.FLOOR, Side.CEILING):
            assert np.array_equal(copy.corners(side)[is_open], room.corners(side)[is_open])
        for field in ("lights", "props", "markers"):
            places = [sorted(it.position[::2] for it in getattr(r, field)) for r in (room, copy)]
            assert places[0] == places[1]
        assert openings(copy) == openings(room) or "the portals differ" in said
    assert [(it.name, it.position, it.yaw) for it in saved.items.by_id()] == [
        (it.name, it.position, it.yaw) for it in in_file_order(level.items)
    ]
    assert len(saved.links) == len(level.links)
    assert wiring(saved) == wiring(level) or "triggers act differently" in said


def assert_valid_for_tomb_editor(path):
    """Every id is stored once, and every portal's room exists."""
    stored = read_stored(path.read_bytes(), path)
    for room in stored.rooms:
        listed = room.parts[b"TeObjects"].children() if b"TeObjects" in room.parts else []
        assert [it.raw for it in listed] == [it.chunk.raw for it in room.records]
        numbers = {it.number for it in stored.rooms}
        assert all(it.get("room") in numbers for it in room.of_kind(Kind.PORTAL))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", PROJECTS)
def test_any_edits_are_saved(shared, tmp_path, name, seed):
    original = shared / "builders/files" / name
    project, source = open_location(original)
    changed, path = edited(project, seed, 2 + 2 * seed), tmp_path / "edited.prj2"
    source.save(changed, path)
    assert_valid_for_tomb_editor(path)
    saved = open_location(path).project.levels.first()
    assert_saved(changed.levels.first(), saved, " ".join(source.left_out))

    source.save(project, path)
    assert path.read_bytes() == original.read_bytes()
