"""Real levels, against what independent parsers found in them."""

import json
from collections import Counter

import numpy as np
import pytest

from engine.model.navigation import NO_ZONE, TR1_ZONE_KINDS
from engine.model.room import Flag, Side
from engine.model.trigger import ActionKind
from engine.terrain.rooms import RoomTerrain
from formats.errors import FormatError
from formats.opening import open_path
from formats.progress import Cancelled
from formats.tr import container
from tests.small import FOLDER

LEVELS = ["rando_TEST1", "rando_TEST2", "opentomb_altroom1", "opentomb_altroom2", "opentomb_heavy1"]
COMMAND_NAMES = {"shift": "set_position", "launch": "jump_velocity", "free hands": "empty_hands"}
ACTION_NAMES = {"item": "object", "flip map": "flipmap"}


@pytest.fixture(scope="module", params=LEVELS)
def real(request, shared):
    name = f"{request.param}.PHD"
    expected = json.loads((shared / "tr1/expected.json").read_text())[name]
    return open_path(shared / "tr1/levels" / name), expected


@pytest.fixture(scope="module")
def test1(shared):
    return shared / "tr1/levels/rando_TEST1.PHD"


def counts_in(source):
    project, sections = source.project, source.sections
    level = project.levels.first()
    rooms, boxes = list(level.rooms), level.navigation.boxes
    models = [kind for kind in project.objects if not kind.billboards]
    animations = [animation for kind in models for animation in kind.animations]
    commands = [c for a in animations for f in a.frames for c in f.commands]
    commands += [c for a in animations for c in a.end_commands]
    tags = (command.__struct_config__.tag for command in commands)
    on_sectors = [trigger for trigger in level.triggers for _ in trigger.cells]
    actions = (action.kind for trigger in on_sectors for action in trigger.actions)
    floor_data = {
        "portal": sum(len(room.portal_rooms[Side.WALL]) for room in rooms),
        "floor_slant": sum(room.floor_slope.any(axis=2).sum() for room in rooms),
        "ceiling_slant": sum(room.ceiling_slope.any(axis=2).sum() for room in rooms),
        "lava": sum((room.flags & Flag.LAVA != 0).sum() for room in rooms),
        "trigger": len(on_sectors),
    }
    return {
        "texture_pages": sum(asset.id.endswith(".png") for asset in project.assets),
        "samples": sum(asset.id.endswith(".wav") for asset in project.assets),
        "rooms": len(rooms),
        "water_rooms": sum(room.water for room in rooms),
        "flip_rooms": sum(bool(room.alternate) for room in rooms),
        "sectors": sum(room.floor.size for room in rooms),
        "room_vertices": sum(len(room.mesh.vertices) for room in rooms),
        "room_quads": sum((room.mesh.faces[:, 3] >= 0).sum() for room in rooms),
        "room_triangles": sum((room.mesh.faces[:, 3] < 0).sum() for room in rooms),
        "boxes": len(boxes),
        "blockable_boxes": sum(box.blockable for box in boxes),
        "overlaps": sum(len(box.overlaps) for box in boxes),
        "zones_distinct": {
            f"{kind.replace(' ', '')}_{state}": len(
                set(level.navigation.zones_of(kind, state == "flipped")) - {NO_ZONE}
            )
            for kind in TR1_ZONE_KINDS
            for state in ("normal", "flipped")
        },
        "items": len(level.items),
        "models": len(models),
        "static_meshes": len(project.scenery),
        "object_textures": sum(tile.id.startswith("tile-") for tile in project.tiles),
        "cameras": len(level.viewpoints),
        "animations": len(animations),
        "dispatches": sum(len(animation.transitions) for animation in animations),
        "anim_commands_by_kind": Counter(COMMAND_NAMES.get(tag, tag) for tag in tags),
        "floor_data": +Counter(floor_data),
        "triggers_by_type": Counter(trigger.kind for trigger in on_sectors),
        "actions_by_type": Counter(ACTION_NAMES.get(k, k.replace(" ", "_")) for k in actions),
        "portals": sum(len(raw.portals) for raw in sections.rooms),
        "floor_data_words": len(sections.floor_data),
        "state_changes": len(sections.state_changes),
    }


def test_everything_is_counted_as_expected(real):
    source, expected = real
    others = {"sha256", "size", "spot", "tomb_editor_rule_exact"}
    assert counts_in(source) == {key: expected[key] for key in expected.keys() - others}


def test_single_records_read_as_expected(real):
    source, expected = real
    level, spot = source.project.levels.first(), expected["spot"]
    items = list(level.items)
    for item, row in ((items[0], spot["lara"]), (items[-1], spot["last_item"])):
        assert (item.object, item.room) == (f"object-{row['id']}", f"room-{row['room']}")
        assert (item.position, item.yaw) == ((row["x"], -row["y"], row["z"]), row["ang"])
        assert item.bits << 9 | item.hidden << 8 == row["flags"]
    room, row = level.rooms.first(), spot["room0"]
    assert (room.x * 1024, room.z * 1024, *room.size) == (row["x"], row["z"], row["nx"], row["nz"])
    box, row = level.navigation.boxes[0], spot["box0"]
    assert (box.min_x, box.max_x) == (row["x0"], row["x1"])
    assert (box.min_z, box.max_z) == (row["z0"], row["z1"])
    assert list(box.overlaps) == spot["box0_neighbours"]
    run, row = source.project.objects["object-0"].animations.first(), spot["anim0"]
    assert (run.state, run.speed * 65536) == (row["state"], row["speed"])
    assert (len(run.frames), run.next.animation, run.next.frame) == (row["f1"] + 1, run.id, 0)


def test_what_tr_rando_asserts_about_its_own_level(test1):
    level = open_path(test1).project.levels.first()
    terrain, first = RoomTerrain(level.layout()), level.rooms["room-0"]
    assert (3, 0) in first.portal_rooms[Side.WALL]
    assert first.cell_at(9728, 18944) == (5, 9)
    assert "room-4" in first.portal_rooms[Side.WALL].values()
    assert first.portal_rooms[Side.FLOOR][first.cell_at(8704, 13824)] == "room-1"
    below = level.rooms["room-1"]
    assert below.portal_rooms[Side.CEILING][below.cell_at(8704, 13824)] == "room-0"
    assert terrain.floor_at(9394, 500, 19272, "room-0") == 90
    assert terrain.ceiling_at(5467, 500, 20981, "room-0") == 2902

    def at(room, cell):
        return next(t for t in level.triggers if t.room == room and cell in t.cells)

    assert not at("room-0", (5, 11)).once
    assert [action.kind for action in at("room-0", (5, 11)).actions] == [ActionKind.ITEM]
    wakers = {t.room for t in level.triggers for a in t.actions if a.target == "item-12"}
    assert wakers == {"room-6"}
    assert [t.kind for t in level.triggers if t.source == "item-4"] == ["switch"]
    assert {t.kind for t in level.triggers if t.source == "item-8"} == {"key"}
    shut = at("room-7", level.rooms["room-7"].cell_at(15872, 20992))
    assert shut.once and [action.target for action in shut.actions].count("item-13") == 1


def test_an_unedited_level_is_written_byte_for_byte(real, cli, tmp_path):
    source, _ = real
    assert cli("convert", source.path, tmp_path / "copy.PHD")[0] == 0
    assert (tmp_path / "copy.PHD").read_bytes() == source.path.read_bytes()


def test_a_level_becomes_a_project_that_holds_the_same(test1, cli, tmp_path):
    assert cli("convert", test1, tmp_path / "level")[0] == 0
    assert open_path(tmp_path / "level").project == open_path(test1).project


@pytest.mark.parametrize("ending", ["TUB", "PHD"])
def test_the_palette_may_come_before_the_cameras(test1, cli, tmp_path, ending):
    content, sections = test1.read_bytes(), open_path(test1).sections
    palette, count = sections.late_palette.tobytes(), len(sections.cameras).to_bytes(4, "little")
    cameras = content.index(count + sections.cameras.tobytes())
    moved = tmp_path / f"{test1.stem}.{ending}"
    moved.write_bytes(content[:cameras] + palette + content[cameras:].replace(palette, b"", 1))

    assert open_path(moved).project == open_path(test1).project
    assert cli("convert", moved, tmp_path / "copy.tub")[0] == 0
    assert (tmp_path / "copy.tub").read_bytes() == moved.read_bytes()


def test_a_level_that_is_cut_anywhere_is_refused(test1, tmp_path):
    content, cut = test1.read_bytes(), tmp_path / "cut.phd"
    for length in (1, 3, 4, 7, *np.linspace(8, len(content) - 1, 40, dtype=int)):
        with pytest.raises(FormatError, match=r"cut\.phd: .*cut short"):
            container.parse(content[:length], cut)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\x20\0\0\0\x02\0\0\0" + bytes(70_000), "cut short or damaged.*texture pages"),
        (b"\x20\0\0\0\xff\xff\xff\xff", "cut short or damaged"),
        (b"\x2d\0\0\0" + bytes(99), "cut short"),
        (b"TEN\0" + bytes(99), "compiled TombEngine level.*prj2"),
        (b"TR4\0" + bytes(99), "Tomb Raider 4 or 5"),
        (b"\x10\x20\0\0\x20\x0c\0\0pBAV" + bytes(99), "PlayStation"),
        (b"ROOMFILE" + bytes(99), "Saturn"),
        (b"Dear reader,", "no level at all"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_name_and_cause(tmp_path, content, cause):
    (tmp_path / "LEVEL1.PHD").write_bytes(content)
    with pytest.raises(FormatError, match=rf"LEVEL1\.PHD: .*{cause}"):
        open_path(tmp_path / "LEVEL1.PHD")


@pytest.mark.parametrize("step", ["Reading the file", "Reading objects", "Reading rooms"])
def test_opening_stops_at_the_step_in_which_it_is_cancelled(step):
    steps = []

    def cancel(doing, done, total):
        steps.append(doing)
        if doing == step:
            raise Cancelled

    with pytest.raises(Cancelled):
        open_path(FOLDER / "level.phd", cancel)
    assert steps[-1] == step and "Opening" not in steps
