"""Opening Tomb Editor projects."""

import json
import time

import pytest

from editor import api
from editor.cli.main import main
from engine.model.heights import Corner, Diagonal
from engine.model.lights import LightKind
from engine.model.room import Flag, Opacity, Side
from engine.model.trigger import ActionKind, TriggerKind
from formats.chunks import chunk, lebs
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.locating import search_folder
from formats.opening import open_path
from formats.progress import no_progress
from formats.registry import exporters
from tests.formats.prj2 import projects as p
from tests.formats.wad2.libraries import old_and_new_library
from tests.fuzz.targets import rooms


def level_of(folder, *listed, **settings):
    return open_path(p.written(folder, p.project(*listed, **settings))).project.levels.first()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return open_path(p.written(tmp_path_factory.mktemp("project"), p.everything()))


@pytest.mark.long
def test_real_projects_have_their_counts_and_are_written_back_the_same(shared, tmp_path, capsys):
    files = json.loads((shared / "builders/expected.json").read_text())["files"]
    for number, (name, expected) in enumerate(files.items()):
        if expected.get("format") == "prj2":
            path, copy = shared / "builders/files" / name, tmp_path / f"{number}/copy.prj2"
            copy.parent.mkdir()
            assert main(["info", str(path), "--json"]) == 0
            found = json.loads(capsys.readouterr().out)
            same = ("game", "rooms", "sectors", "lights", "triggers", "portals", "cameras", "sinks")
            assert [found[it] for it in same] == [expected[it] for it in same]
            assert found["items"] == expected["moveables_placed"]
            assert main(["convert", str(path), str(copy)]) == 0
            assert copy.read_bytes() == path.read_bytes()
            capsys.readouterr()


def test_sectors_have_folds_steps_diagonal_walls_and_flags(tmp_path):
    old = [chunk(b"\x01", lebs(1, 1, 1, 1, 1, -2, -2, -2, -2))]
    sectors = {
        (1, 1): p.sector((256, 0, 0, 0), diagonal=1),
        (2, 1): p.sector((0, 0, 300, 0), diagonal=1 << 1),
        (3, 1): p.sector(flags=1, diagonal=2 << 1),
        (4, 1): p.sector(flags=1 << 2 | 1 << 12),
        (1, 2): old,
    }
    (room,) = level_of(tmp_path, p.room(0, at=(3, 512, 4), sectors=sectors)).rooms
    assert (room.x, room.z) == (3, 4)
    assert room.floor_corners[2, 1].tolist() == [512, 512, 812, 512]
    assert room.floor_diagonal[1:5, 1].tolist() == [
        *(Diagonal.FOLD_SW_NE, Diagonal.STEP_SE, Diagonal.STEP_SW, Diagonal.NONE)
    ]
    assert room.flags[3:5, 1].tolist() == [Flag.HALF_WALL, Flag.MONKEY | Flag.CLIMB_EAST]
    assert room.floor_corners[1, 2].tolist() == [768] * 4
    assert [(it.cell, it.heights) for it in room.splits] == [((1, 2), (0,) * 4)]


def test_a_floor_portal_is_open_only_where_floor_and_ceiling_meet(tmp_path):
    sectors = {
        (2, 1): p.sector(256),
        (3, 1): p.sector((0, 0, 256, 0), diagonal=1),
        (4, 1): p.sector(flags=2),
    }
    upper = p.room(0, p.portal(0, (1, 1, 4, 1), 1, p.FLOOR, opacity=2), sectors=sectors)
    lower = p.room(1, p.portal(1, (1, 1, 4, 1), 0, p.CEILING), at=(0, -3072, 0))
    (down,), (up,) = (room.portals for room in level_of(tmp_path, upper, lower).rooms)
    assert down.cells == up.cells == ((1, 1), (3, 1))
    assert down.halves == up.halves == (((3, 1), Corner.NORTH_WEST),)
    assert (down.side, down.opacity, up.opacity) == (Side.FLOOR, Opacity.PASSABLE, Opacity.NONE)


def test_things_are_placed_in_the_level(source):
    level = source.project.levels.first()
    door, hall = level.items["item-2"], level.rooms["room-0"]
    assert (door.object, door.position, door.yaw) == ("object-57", (14848, 0, 12800), 16439)
    assert (door.ocb, door.light) == (7, None)
    (spot,), (prop,) = hall.lights, hall.props
    assert (spot.kind, spot.strength, spot.colour) == (LightKind.SPOT, 4096, (255, 128, 0))
    assert (spot.inner_reach, spot.reach, spot.pitch) == (1024, 5120, -8192)
    assert (prop.scenery, prop.colour) == ("scenery-10", (255, 128, 128))
    assert (hall.ambient, level.rooms["room-1"].flip_group) == (2048, 3)


def test_a_switch_leads_its_sector_and_cameras_come_last(source):
    on = {it.cells: it for it in source.project.levels.first().triggers}
    switch, beside = on[((2, 3),)], on[((3, 3),)]
    assert (switch.kind, switch.source, switch.timer) == (TriggerKind.SWITCH, "item-1", 5)
    assert [it.target for it in switch.actions] == ["item-2", "viewpoint-4"]
    assert (switch.actions[1].shot.timer, switch.actions[1].shot.glide) == (2, 3)
    assert (beside.kind, beside.source) == (TriggerKind.TRIGGER, "")


def test_a_condition_keeps_its_sector_from_firing_and_a_lost_target_does_not(tmp_path):
    contents = (
        p.trigger(0, (1, 1, 2, 1), p.MUSIC, 4),
        p.trigger(1, (1, 1, 1, 1), p.PARAMETER, 1, p.CONDITION),
        p.trigger(2, (2, 1, 2, 1), p.OBJECT, 99, p.SWITCH),
    )
    first, second = level_of(tmp_path, p.room(0, *contents), game=p.TRNG).triggers
    assert (first.kind, second.kind) == (TriggerKind.OTHER, TriggerKind.TRIGGER)
    assert second.actions[0].kind is ActionKind.MUSIC


def test_what_is_only_kept_is_marked_and_listed(source):
    markers = source.project.levels.first().rooms["room-0"].markers
    assert [it.kind for it in markers] == ["flyby camera", "ghost block", "volume", "fog bulb"]
    assert markers[0].name == "Flyby 1, camera 2"
    assert source.not_simulated() == ["1 event set", "1 object of an unknown kind"]


@pytest.mark.parametrize(
    "written",
    [
        "$(GameDirectory)\\..\\LEVELS\\wads\\Library.WAD2",
        "wads/library.wad2",
        "C:\\Users\\someone\\Tomb\\Wads\\library.wad2",
    ],
)
def test_a_library_is_found_however_its_path_is_written(tmp_path, written):
    (tmp_path / "Game").mkdir()
    path = p.written(tmp_path / "levels", p.project(p.room(0), libraries=[written]))
    (path.parent / "wads").mkdir()
    (path.parent / "wads/library.wad2").write_bytes(old_and_new_library())
    source = open_path(path)
    assert not source.missing
    assert set(source.project.objects.mapping) - source.placeholders


def test_a_level_can_be_a_library(tmp_path):
    exporters()["tr1"].write(ExportJob(rooms(), allow_hang=True), tmp_path / "a.phd", no_progress)
    source = open_path(p.written(tmp_path, p.everything(p.TR1, libraries=["A.PHD"])))
    assert not source.missing_hero and "object-57" not in source.placeholders
    used = source.project.objects["object-57"].bones[0].mesh.tiles
    assert used and all(it in source.project.tiles for it in used)


def test_without_libraries_the_starter_hero_plays_and_they_can_be_located(tmp_path):
    content = p.everything(p.TR1, libraries=["..\\lost.wad2", "old.wad"], textures=["D:\\a.tga"])
    path = p.written(tmp_path / "levels", content)
    run = api.load(path).run()
    start = run.entity().position
    run.hold(20, "forward")
    assert run.entity().position != start

    source = open_path(path)
    assert [it.name for it in source.missing] == ["lost.wad2", "old.wad", "a.tga"]
    (tmp_path / "far/away").mkdir(parents=True)
    (tmp_path / "far/away/OLD.wad2").write_bytes(old_and_new_library())
    source.locate(search_folder(source.missing, tmp_path))
    assert [it.name for it in open_path(path).missing] == ["lost.wad2", "a.tga"]
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (p.everything()[:2000], "cut short"),
        (p.project(p.room(0), game=77), "game number 77"),
        (p.project(p.parent(b"TeRoom", [], lebs(30_000, 30_000))), "500,000 sectors"),
        (p.project(p.room(0, p.moveable(0, 0, (1e30, 1)))), "for a place"),
        (p.project(p.room(0, at=(5000, 0, 0))), "within 1,024 sectors"),
        (
            p.project(
                p.parent(
                    b"TeRoom",
                    [p.parent(b"TeObjects", [p.trigger(0, (0, 0, 99, 99), p.MUSIC, 1)] * 200)],
                    lebs(100, 100),
                )
            ),
            "sectors under triggers",
        ),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_damaged_project_gets_its_cause_quickly(tmp_path, content, cause):
    (tmp_path / "a.prj2").write_bytes(content)
    start = time.process_time()
    with pytest.raises(FormatError, match=cause):
        open_path(tmp_path / "a.prj2")
    assert time.process_time() - start < 2


def test_the_old_format_is_refused_with_the_way_to_the_new(tmp_path):
    (tmp_path / "old.PRJ").write_bytes(b"PROJFILE1")
    with pytest.raises(FormatError, match=r"Room Editor.*save it there as a \.prj2"):
        open_path(tmp_path / "old.PRJ")
