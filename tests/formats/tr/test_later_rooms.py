"""Editing the rooms of TR1X, TR2 and TR3 levels changes what was edited, and nothing else."""

import struct
from functools import partial
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level.corners import set_corner, set_diagonal, set_diagonal_wall
from editor.edits.level.rooms import delete_room, move_room
from editor.edits.level.sectors import move_floor, set_flag
from editor.edits.paths import in_level
from engine.model.base import Table
from engine.model.heights import CLICK, Corner, Diagonal
from engine.model.lights import Light, LightKind
from engine.model.navigation import ZoneKind
from engine.model.room import Flag, Side
from engine.terrain.room_sectors import sectors_of
from formats.opening import open_path
from formats.tr import container, floor_data
from formats.tr.layout import layout_of
from formats.tr.sector_edits import read_sector_edits
from formats.tr.trxj import PartKind
from tests.builders import navigation, reshaped, room

TR1X, TR2, TR3 = "features_tr1x.PHD", "features_tr2.TR2", "features_tr3.TR2"
POINTS = [(500, 100), (900, 500), (500, 900), (100, 500)]


@pytest.fixture
def opened(shared):
    return lambda name: open_path(shared / "builders/files/generated" / name)


@pytest.fixture
def reopened(tmp_path):
    def save_and_open(source, project):
        source.save(project, tmp_path / source.path.name)
        return open_path(tmp_path / source.path.name)

    return save_and_open


def hall(project):
    return project.levels.first().rooms["room-0"]


def with_hall(project, **fields):
    room = replace(hall(project), **fields)
    return in_level("level", lambda it: replace(it, rooms=it.rooms.put(room)))(project)


def collision(room):
    """The floor, the ceiling and the rooms beyond them, at four points of each sector."""
    parts = (
        (sector.part_at(x, z) if sector.parts else sector, x, z)
        for column in sectors_of(room)
        for sector in column
        for x, z in POINTS
    )
    return [(it.floor_at(x, z), it.ceiling_at(x, z), it.below, it.above) for it, x, z in parts]


def stored_sectors(source):
    """All that the file has for each sector, but for its box."""
    words, edits = source.sections.floor_data.tolist(), read_sector_edits(source.sections).by_room
    return {
        (number, cell): (
            words[start : floor_data.decode(words, start)[1]],
            rest,
            edits[number].get(cell),
        )
        for number, raw in enumerate(source.sections.rooms)
        for cell, (start, _, *rest) in zip(
            np.ndindex(raw.width, raw.depth), raw.sectors.tolist(), strict=True
        )
    }


def changed_sectors(before, after):
    old, new = stored_sectors(before), stored_sectors(after)
    return {place for place in old if old[place] != new[place]}


def test_the_block_gives_a_tr1x_level_the_floors_and_ladders_of_the_same_rooms_in_tr3(opened):
    ours, theirs = (opened(name).project.levels.first().rooms for name in (TR1X, TR3))
    for own, same in zip(ours, theirs, strict=True):
        assert collision(own) == collision(same)
        assert (own.flags & 0x7E0).tolist() == (same.flags & 0x7E0).tolist()
    every_flag = np.bitwise_or.reduce(np.concatenate([it.flags.ravel() for it in ours]))
    assert Flag.HALF_WALL | Flag.MONKEY in Flag(int(every_flag))


@pytest.mark.parametrize("name", [TR1X, TR3])
def test_one_raised_corner_changes_one_sector(opened, reopened, name):
    source = opened(name)
    project = reshaped(
        source.project, set_corner, [(1, 1)], Side.FLOOR, Corner.NORTH_EAST, 512, room="room-0"
    )
    saved = reopened(source, project)
    assert hall(saved.project).floor_corners[1, 1].tolist() == [0, 512, 0, 0]
    assert changed_sectors(source, saved) == {(0, (1, 1))}


@pytest.mark.parametrize("name", [TR1X, TR2, TR3])
def test_a_new_ladder_changes_one_sector(opened, reopened, name):
    source = opened(name)
    project = reshaped(source.project, set_flag, [(1, 1)], Flag.CLIMB_WEST, True, room="room-0")
    saved = reopened(source, project)
    assert hall(saved.project).flags[1, 1] & Flag.CLIMB_WEST
    assert changed_sectors(source, saved) == {(0, (1, 1))}


@pytest.mark.parametrize("name", [TR1X, TR3])
def test_random_shapes_collide_the_same_after_a_move_and_a_deletion(opened, reopened, name):
    source, rng = opened(name), Random(name)
    project = source.project
    for _ in range(25):
        side, corner = rng.choice([Side.FLOOR, Side.CEILING]), rng.choice(list(Corner))
        cell = rng.randrange(1, 12), rng.randrange(1, 10)
        height = hall(project).corners(side).item(*cell, corner) + rng.randint(-2, 2) * CLICK
        change, *arguments = rng.choice(
            [
                (set_corner, side, corner, height),
                (set_diagonal, side, rng.choice(list(Diagonal))),
                (set_diagonal_wall, corner),
            ]
        )
        project = reshaped(project, change, [cell], *arguments, room="room-0")
    project = in_level("level", partial(delete_room, room_id="room-3"))(project)
    project = in_level("level", lambda it: move_room(it, "room-0", up=2))(project)
    assert collision(hall(reopened(source, project).project)) == collision(hall(project))


@pytest.mark.long
def test_a_sector_that_is_too_steep_to_read_exactly_keeps_its_words(opened, reopened):
    source = opened("caves_tr3.TR2")
    assert any("do not meet" in it.cause for it in source.load_warnings)
    project = reshaped(source.project, set_flag, [(1, 2)], Flag.LAVA, True, room="room-18")
    saved = reopened(source, project)
    assert changed_sectors(source, saved) == {(18, (1, 2))}
    (was, heights, _), (now, same, _) = (stored_sectors(it)[18, (1, 2)] for it in (source, saved))
    assert (now[:2], same) == ([was[0] & 0x7FFF, was[1]], heights)


@pytest.mark.parametrize("name", [TR2, TR3])
def test_a_raised_floor_gets_four_ground_zones_and_keeps_materials_and_vertex_effects(
    opened, reopened, name
):
    source = opened(name)
    project = reshaped(source.project, move_floor, [(1, 1)], 4, room="room-0")
    saved = reopened(source, project)
    built, found = navigation(project), saved.project.levels.first().navigation
    assert found.arrays.rows.tolist() == built.arrays.rows.tolist()
    assert (found.zones, found.rooms) == (built.zones, built.rooms)
    pillar, floor = found.box_at("room-0", (1, 1)), found.box_at("room-0", (2, 1))
    zones = [found.zones_of(kind) for kind in (ZoneKind.GROUND_2, ZoneKind.GROUND_3)]
    assert [it[pillar] == it[floor] for it in zones] == [False, True]

    def far_vertices(of):
        geometry = layout_of(of.sections.game).room_geometry
        rows = geometry.parse(of.sections.rooms[0].geometry.tobytes()).vertices
        return {row.tobytes() for row in rows if row["position"][0] > 4096}

    assert far_vertices(saved) == far_vertices(source)
    if name == TR3:
        was, now = (it.sections.rooms[0].sectors["box"] & 0xF for it in (source, saved))
        assert now.tolist() == was.tolist()


def test_coloured_lights_a_sun_and_quicksand_are_saved_in_tr3(opened, reopened):
    source = opened(TR3)
    lamp = Light((3000, 500, 4000), 5000, 2048, "light-0-0", colour=(255, 90, 20))
    sun = Light((0, 0, 0), 4096, 0, "light-0-1", LightKind.SUN, (9, 80, 200), None, 16384, -8192)
    saved = hall(
        reopened(source, with_hall(source.project, lights=(lamp, sun), quicksand=True)).project
    )
    assert saved.lights == (lamp, sun) and saved.quicksand
    assert saved.mesh.colours.size and saved.mesh == hall(source.project).mesh


def test_a_moved_light_keeps_its_second_strength_in_tr2(opened, reopened, tmp_path):
    sections = opened(TR2).sections
    sections.rooms[0].lights = sections.rooms[0].lights.copy()
    sections.rooms[0].lights["strength_2"] = 77
    (tmp_path / "a.tr2").write_bytes(container.build(sections))
    source = open_path(tmp_path / "a.tr2")
    moved = tuple(replace(it, position=(1, 2, 3)) for it in hall(source.project).lights)
    lights = reopened(source, with_hall(source.project, lights=moved)).sections.rooms[0].lights
    assert (lights["position"][0].tolist(), lights["strength_2"][0]) == ([1, -2, 3], 77)


@pytest.mark.long
def test_a_room_of_over_32_sectors_has_its_faces_over_its_sectors_and_can_be_edited(
    shared, reopened
):
    source = open_path(shared / "builders/files/golden-skull/Engine/data/The_Venice_Return.tr2")
    along = source.project.levels.first().rooms["room-7"].mesh.vertices[:, 2]
    assert along.min() >= 0 and along.max() > 55 * 1024
    project = reshaped(source.project, move_floor, [(5, 50)], 1, room="room-7")
    saved = reopened(source, project)
    assert changed_sectors(source, saved) == {(7, (5, 50))}
    assert saved.project.levels.first().rooms["room-7"].mesh.vertices[:, 2].min() >= 0


def test_an_unknown_sector_edit_is_named_and_kept(opened, reopened, tmp_path):
    sections, unknown = opened(TR1X).sections, struct.pack("<hHHiiH", 0, 1, 1, 1, 5, 0x20)
    kind, count, data = sections.trxj.part(PartKind.SECTOR_EDITS)
    sections.trxj = sections.trxj.with_part(kind, count + 1, data + unknown)
    (tmp_path / "a.phd").write_bytes(container.build(sections))
    source = open_path(tmp_path / "a.phd")
    assert any("1 sector edit" in it.cause for it in source.load_warnings)
    project = reshaped(source.project, set_flag, [(1, 1)], Flag.MONKEY, True, room="room-0")
    part = reopened(source, project).sections.trxj.part(PartKind.SECTOR_EDITS)
    assert part.records == count + 2 and part.data.endswith(unknown)


@pytest.mark.long
def test_a_floor_portal_to_a_room_past_the_255th_goes_into_the_block(opened, reopened):
    source = opened(TR1X)
    level = source.project.levels.first()
    pool, spare = level.rooms["room-2"], room(". .")
    spare = replace(spare, mesh=pool.mesh)
    spares = [
        replace(spare, id=f"room-{n}", x=40 + n % 20 * 5, z=n // 20 * 5) for n in range(4, 260)
    ]
    portals = (
        replace(it, room="room-300") if it.room == pool.id else it
        for it in hall(source.project).portals
    )
    rooms = level.rooms.without(pool.id).put(
        *spares, replace(pool, id="room-300"), replace(hall(source.project), portals=tuple(portals))
    )
    level = replace(level, rooms=rooms, triggers=Table([]), navigation=None)
    saved = reopened(source, replace(source.project, levels=Table([level]))).project
    assert set(hall(saved).portal_rooms[Side.FLOOR].values()) == {"room-259"}
