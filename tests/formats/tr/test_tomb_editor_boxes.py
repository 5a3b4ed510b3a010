"""What a compiled .prj2 gets for pathfinding and room settings. Tomb Editor compiles the same."""

import struct
from random import Random

import pytest
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.navigation import NO_BOX, LinkOverride, ZoneKind
from engine.nav.build import navigation_of
from formats.chunks import chunk
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.registry import exporters
from formats.tr.compiler import compile_level
from formats.tr.export import LEVEL_EXPORTERS
from formats.tr.games import Game
from formats.tr.navigation import read_navigation
from formats.tr.tomb_editor_nav.build import tomb_editor_navigation
from tests.formats.prj2 import projects as prj2
from tests.formats.tr.later_levels import cave

MONKEY, BLOCKABLE = 1 << 2, 1 << 3
SLOPE = (0, 768, 768, 0)


def opened(folder, *rooms):
    return open_path(prj2.written(folder, prj2.project(*rooms)))


def hall(floors, **more):
    """A room of 4 by 3 sectors, with some at other heights."""
    sectors = {cell: prj2.sector(*it) for cell, it in floors.items()}
    return prj2.room(0, at=(10, 0, 10), sectors=sectors, **more)


def navigation(source, game=Game.TR2, **changes):
    level = replace(source.project.levels.first(), **changes)
    return tomb_editor_navigation(level, source.project.objects, game, source.room_settings())


def areas(found):
    """Each box's first and last sector."""
    return [
        tuple(it // 1024 for it in (box.min_x, box.min_z, box.max_x, box.max_z))
        for box in found.boxes
    ]


def test_boxes_overlap_round_a_step_and_a_marked_sector_has_its_own(tmp_path):
    found = navigation(opened(tmp_path, hall({(4, 3): (512,), (1, 1): (0, 3072, BLOCKABLE)})))
    assert areas(found) == [
        (11, 11, 11, 11),
        (12, 11, 14, 12),
        (11, 12, 13, 13),
        (12, 11, 13, 13),
        (14, 13, 14, 13),
    ]
    assert [box.blockable for box in found.boxes] == [True, False, False, False, False]
    assert [box.overlaps for box in found.boxes] == [
        (1, 2, 3),
        (0, 2, 3, 4),
        (0, 1, 3, 4),
        (0, 1, 2, 4),
        (1, 2, 3),
    ]
    assert found.zones_of(ZoneKind.GROUND_2) == (1, 1, 1, 1, 2)
    assert set(found.zones_of(ZoneKind.GROUND_4)) == {1}


def two_rooms(*settings):
    west = prj2.room(0, prj2.portal(0, (5, 1, 5, 3), 1, prj2.EAST), at=(10, 0, 10))
    back = prj2.portal(1, (0, 1, 0, 3), 0, prj2.WEST)
    return west, prj2.room(1, back, at=(14, 0, 10), more=settings)


def test_a_box_grows_through_a_portal_unless_that_room_has_no_pathfinding(tmp_path):
    assert areas(navigation(opened(tmp_path, *two_rooms()))) == [(11, 11, 18, 13)]
    found = navigation(opened(tmp_path, *two_rooms(chunk(b"TeNoPath", b"\1"))))
    assert found.box_at("room-1", (2, 2)) == NO_BOX
    assert areas(found)[found.box_at("room-0", (2, 2))] == (11, 11, 14, 13)


def test_a_slope_keeps_walkers_out_before_tr3_and_has_no_box_in_it(tmp_path):
    source = opened(tmp_path, hall({(4, 3): (SLOPE,)}))
    found = navigation(source)
    zones = found.zones_of(ZoneKind.GROUND_1)
    assert zones[found.box_at("room-0", (4, 3))] != zones[found.box_at("room-0", (1, 1))]
    assert navigation(source, Game.TR3).box_at("room-0", (4, 3)) == NO_BOX


@pytest.mark.parametrize(("game", "count"), [(Game.TR2, 2), (Game.TR3, 1)])
def test_a_monkey_swing_joins_tr3s_fourth_zone_at_any_height(tmp_path, game, count):
    source = opened(tmp_path, hall({(4, 3): (2048, 4096, MONKEY)}))
    assert len(set(navigation(source, game).zones_of(ZoneKind.GROUND_4))) == count


def test_drawn_boxes_stay_and_no_other_covers_them(tmp_path):
    source = opened(tmp_path, hall({}))
    (room,) = source.project.levels.first().rooms
    found = navigation(source, rooms=Table([replace(room, drawn_boxes=((1, 1, 2, 3),))]))
    assert areas(found) == [(11, 11, 12, 13), (13, 11, 14, 13)]
    assert [box.overlaps for box in found.boxes] == [(1,), (0,)]


@pytest.mark.parametrize(("height", "joins"), [(1024, True), (256, False)])
def test_a_link_joins_or_parts_zones(tmp_path, height, joins):
    source = opened(tmp_path, hall({(4, z): (height,) for z in (1, 2, 3)}))
    link = LinkOverride("link", (("room-0", (3, 2)), ("room-0", (4, 2))), joins)
    plain, linked = navigation(source), navigation(source, links=Table([link]))
    assert plain.zones_of(ZoneKind.GROUND_1) == ((1, 2) if joins else (1, 1))
    assert linked.zones_of(ZoneKind.GROUND_1) == ((1, 1) if joins else (1, 2))


@pytest.mark.long
def test_a_level_whose_overlaps_would_not_fit_gets_the_maps_boxes(tmp_path):
    dice = Random(1)
    pillars = {(dice.randrange(90), dice.randrange(90)): prj2.sector(flags=1) for _ in range(900)}
    source = opened(tmp_path, prj2.room(0, size=(90, 90), sectors=pillars))
    losses = " ".join(LEVEL_EXPORTERS[Game.TR2].losses(ExportJob(source.project, source)))
    assert "Tomb Editor's boxes and overlaps, which are too many" in losses
    shown = navigation_of(source.project.levels.first(), source.project.objects)
    assert areas(read_navigation(compile_level(source.project, Game.TR2)[0])) == areas(shown)


def test_a_door_still_stops_enemies_after_an_export_to_tomb_editor(tmp_path):
    project, path = cave(), tmp_path / "cave.prj2"
    exporters()["prj2"].write(ExportJob(project), path, no_progress)
    before = navigation_of(project.levels.first(), project.objects)
    (door,) = (at for at, box in zip(areas(before), before.boxes, strict=True) if box.blockable)
    after = navigation(open_path(path))
    assert after.boxes[areas(after).index(door)].blockable


def test_sky_wind_and_reverb_are_compiled(tmp_path):
    settings = chunk(b"TeHorizon", b"\1"), chunk(b"TeOutside", b"\1"), chunk(b"TeReverb", b"\3")
    source = opened(tmp_path, *two_rooms(*settings))
    sections, _ = compile_level(source.project, Game.TR3, settings=source.room_settings())
    assert [(it.flags, it.reverb) for it in sections.rooms] == [(0x40, 0), (0x68, 3)]
    assert areas(read_navigation(sections)) == [(11, 11, 18, 13)]
    assert source.not_compiled() == []


@pytest.mark.parametrize(("sound", "said"), [(6, []), (2, ["1 texture with footstep sounds"])])
def test_footstep_sounds_other_than_stone_are_a_loss(tmp_path, sound, said):
    sounds = chunk(b"TeTextureSounds", struct.pack("<iiBB", 2, 1, 6, sound))
    content = prj2.project(hall({}), sheet_parts=[sounds])
    assert open_path(prj2.written(tmp_path, content)).not_compiled() == said


@pytest.mark.parametrize(
    ("mode", "said"), [(0, []), (1, ["1 camera with a locked or sniper mode"])]
)
def test_a_locked_camera_is_a_loss(tmp_path, mode, said):
    source = opened(tmp_path, prj2.room(0, prj2.camera(4, (1, 3), mode=mode)))
    assert source.not_compiled() == source.not_simulated() == said
