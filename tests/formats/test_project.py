import codecs
import re

import pytest
from msgspec.structs import replace

from editor.checks.survey import problems_in
from editor.edits.sectors import move_floor
from formats.opening import open_path
from formats.project.source import ProjectSource
from formats.source import FormatError
from tests.builders import reshaped

HALL = "levels/tomb/rooms/hall.json"


@pytest.fixture
def folder(tomb, tmp_path):
    return ProjectSource.create(tomb, tmp_path / "Крипта 墓").path


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_project_reopens_equal(tomb, folder):
    assert open_path(folder).project == tomb
    assert open_path(folder / "project.json").project == tomb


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
        ('"name": "Hall",', '"name": "Hall"', r"hall\.json, line 4: Expecting ','"),
        ('  "name": "Hall",', "<<<<<<< HEAD", r"hall\.json, line 3: .*merge conflict"),
        ('"name": "Hall",', '"name": "Hall", "watr": true,', r"hall\.json: .*unknown field `watr`"),
        ('"x": 1,', '"x": "one",', r"hall\.json: Expected `int`.*\.x"),
        ("[0, 4, 4, ", "[0, 4.5, 4, ", r"hall\.json: .*whole numbers"),
        ("[0, 4, 4, ", "[0, 4, ", r"hall\.json: .*rows of equal length"),
        ('"id": "hall"', '"id": "den"', r"hall\.json: the id den is also used in .*den\.json"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_cause(folder, old, new, message):
    (folder / HALL).write_text((folder / HALL).read_text().replace(old, new, 1))
    source = open_path(folder)
    assert re.search(message, next(problems_in(source.project, source)).message)
    assert {room.id for room in source.project.levels["tomb"].rooms} == {"den", "vault"}


def test_a_newer_project_is_refused_by_its_version(folder):
    (folder / "project.json").write_text('{"version": 7, "shape": "unheard of"}')
    with pytest.raises(FormatError, match="format version 7"):
        open_path(folder)
