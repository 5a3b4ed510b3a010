import codecs
import re
import shutil

import pytest
from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.edits.level.sectors import move_floor
from engine.model.base import Table
from engine.model.markers import RoomMarker
from engine.model.room import Opacity, Paint, Side, Surface, WallSplit
from formats.errors import FormatError
from formats.opening import open_path
from formats.project.source import ProjectSource
from samples import load_sample
from tests.builders import reshaped

HALL = "levels/tomb/rooms/hall.json"


@pytest.fixture(scope="module")
def saved(tomb, tmp_path_factory):
    return ProjectSource.create(tomb, tmp_path_factory.mktemp("saved") / "Крипта 墓").path


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / saved.name)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_project_reopens_equal(tomb, folder):
    assert open_path(folder).project == tomb
    assert open_path(folder / "project.json").project == tomb


def test_the_later_games_room_fields_reopen_equal(tomb, tmp_path):
    level = load_sample("temple").levels.first()
    room = next(it for it in level.rooms if it.portals)
    room = replace(
        room,
        flip_group=3,
        markers=(RoomMarker("flyby", "flyby camera", "Opening", (1, 2, 3), 4, True),),
        splits=(WallSplit((1, 1), Side.FLOOR, (-256, -300, -256, -512)),),
        paints=(
            Paint((1, 1), Surface.NORTH, room.finish.wall, band=-1),
            Paint((1, 2), Surface.FLOOR, room.finish.floor, half=2, corners=(1, 2, 0)),
        ),
        portals=tuple(replace(it, opacity=Opacity.SOLID) for it in room.portals),
    )
    level = replace(level, rooms=level.rooms.put(room))
    saved = ProjectSource.create(replace(tomb, levels=Table([level])), tmp_path / "later")
    assert open_path(saved.path).project.levels.first() == level


def test_raising_one_sector_changes_one_line_and_leaves_hand_formatting_alone(folder):
    den = folder / "levels/tomb/rooms/den.json"
    den.write_bytes(den.read_bytes().replace(b"  ", b"\t"))
    before, source = contents(folder), open_path(folder)
    source.save(reshaped(source.project, move_floor, [(4, 6)], 1, room="hall"), folder)
    after = contents(folder)
    assert [name for name in after if after[name] != before[name]] == [HALL]
    lines = zip(before[HALL].splitlines(), after[HALL].splitlines(), strict=True)
    assert sum(old != new for old, new in lines) == 1


def test_saving_removes_its_own_stale_files_and_nobody_elses(folder):
    (folder / "objects/notes.txt").write_text("mine")
    source = open_path(folder)
    source.save(replace(source.project, objects=source.project.objects.without("wolf")), folder)
    assert "objects/notes.txt" in contents(folder)
    assert "wolf" not in open_path(folder).project.objects


def test_a_folder_that_holds_something_else_is_not_written_into(tomb, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(FormatError, match="already holds other files"):
        ProjectSource.create(tomb, tmp_path)
    assert list(contents(tmp_path)) == ["thesis.txt"]


def test_files_from_windows_read_the_same(tomb, folder):
    for file in folder.rglob("*.json"):
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n"))
    assert open_path(folder).project == tomb


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"name": "Hall",', '"name": "Hall"', r"hall\.json, line 4: a comma"),
        ('  "name": "Hall",', "<<<<<<< HEAD", r"hall\.json, line 3: .*merge conflict"),
        (
            '"name": "Hall",',
            '"name": "Hall", "watr": true,',
            r"hall\.json, line 3: .*`watr` \(is it `water`",
        ),
        ('"x": 1,', '"x": "one",', r"hall\.json, line 4: Expected `int`.*at x"),
        ("[0, 0, 0, 0], ", "[0, 0.5, 0, 0], ", r"hall\.json, line 6: .*whole numbers"),
        ("[0, 0, 0, 0], ", "[0, 0, 0], ", r"hall\.json, line 6: .*rows of equal length"),
        ('"x": 1,', '"x": 1,\n"x": 2,', r"line 5: `x` is given twice"),
        ('"x": 1,', '"x": 1e400,', r"line 4: 1e400 is out of range"),
        ('"x": 1,', '"x": NaN,', r"line 4: NaN is out of range"),
        ('"x": 1,', r'"\ud800": 1,', r"hall\.json: .*escape that stands for no character"),
        ('"x": 1,', '"x": 1, // east', r"line 4: JSON has no comments"),
        ("{", "```json\n{", r"line 1: the ``` round pasted code"),
        ('"x": 1,', '"x": 1, "remarks": "",', r"line 4: .*unknown field `remarks`$"),
        ('"id": "hall"', '"id": "den"', r"hall\.json: the id den is also used in .*den\.json"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_cause(folder, old, new, message):
    (folder / HALL).write_text((folder / HALL).read_text().replace(old, new, 1))
    source = open_path(folder)
    assert re.search(message, next(filter(None, problems_in(source.project, source))).message)
    assert {room.id for room in source.project.levels["tomb"].rooms} == {"den", "vault"}


def test_a_newer_project_is_refused_by_its_version(folder):
    (folder / "project.json").write_text('{"version": 7, "shape": "unheard of"}')
    with pytest.raises(FormatError, match="format version 7"):
        open_path(folder)


def test_a_mistake_deep_in_an_object_gets_its_line(folder):
    file = folder / "objects/wolf.json"
    lines = file.read_text().splitlines()
    number = max(n for n, line in enumerate(lines) if '"tick"' in line)
    lines[number] = lines[number].replace('"tick"', '"tik"')
    file.write_text("\n".join(lines))
    (mistake,) = open_path(folder).unread
    assert mistake.line == number + 1
    assert "`tik` (is it `tick`?)" in mistake.cause


def test_an_asset_is_found_whatever_the_case_and_the_slashes(tomb, folder):
    image = next(tile.image for tile in tomb.tiles if tile.image)
    for file in (folder / "tiles").iterdir():
        typed = image.upper().replace("/", "\\\\")
        file.write_text(file.read_text().replace(f'"{image}"', f'"{typed}"'))
    assert open_path(folder).project == tomb


def test_a_link_cannot_lead_out_of_the_project(tomb, folder):
    secret = folder.with_name("secret.json")
    secret.write_text((folder / HALL).read_text())
    for name in (HALL, "assets/secret.png"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(secret)
    source = open_path(folder)
    assert "leads out of this folder" in source.unread[0].cause
    with pytest.raises(FormatError, match="leads out of this folder"):
        source.project.assets["secret.png"].read()
