"""What `sectorsmith convert` does with files that it cannot read, and with those in its way."""

import pytest

from editor.cli.main import main
from formats.io.backups import backups_of
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.small import FOLDER, SMALL_STREET, small

CUT_SHORT = "{\n  oops"


def convert(*words):
    return main(["convert", *map(str, words)])


@pytest.fixture
def folder(tomb, tmp_path):
    return ProjectSource.create(tomb, tmp_path / "tomb").path


@pytest.mark.parametrize("name", ["out.phd", "out.glb"])
def test_a_project_with_a_broken_file_is_not_exported(folder, tmp_path, capsys, name):
    (folder / "levels/tomb/rooms/den.json").write_text(CUT_SHORT)
    assert convert(folder, tmp_path / name) == 2
    assert "den.json, line 2" in capsys.readouterr().err
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("is_over_another", [False, True])
def test_a_broken_level_goes_into_a_project_with_its_rooms(
    folder, tomb, tmp_path, capsys, is_over_another
):
    name, copy = "levels/tomb/level.json", tmp_path / "copy"
    if is_over_another:
        ProjectSource.create(tomb, copy)
    sound = (folder / name).read_text()
    (folder / name).write_text(CUT_SHORT)
    assert convert(folder, copy) == 0
    assert f"goes along as it is: {name}, line 2" in capsys.readouterr().out
    assert (copy / name).read_text() == CUT_SHORT
    (copy / name).write_text(sound)
    assert {room.id for room in open_path(copy).project.levels["tomb"].rooms} == {
        room.id for room in tomb.levels["tomb"].rooms
    }


@pytest.mark.parametrize(("sample", "name"), [("tomb", "old.phd"), ("street", "old.pak")])
def test_a_file_that_is_replaced_is_kept_as_a_backup(tmp_path, sample, name):
    (tmp_path / name).write_bytes(b"precious")
    assert convert(FOLDER / sample, tmp_path / name) == 0
    assert [it.read_bytes() for it in backups_of(tmp_path / name).rglob(name)] == [b"precious"]


def test_a_project_that_is_replaced_is_kept_as_a_backup(folder):
    before = (folder / "levels/tomb/rooms/den.json").read_bytes()
    assert convert(SMALL_STREET, folder) == 0
    assert open_path(folder).project.name == small("street").name
    assert [it.read_bytes() for it in backups_of(folder).rglob("den.json")] == [before]


@pytest.mark.parametrize(("sample", "name"), [("tomb", "game.phd"), ("street", "game.pak")])
def test_a_recording_that_is_put_beside_a_games_file_is_noticed(folder, tmp_path, sample, name):
    convert(FOLDER / sample, tmp_path / name)
    source = open_path(tmp_path / name)
    assert source.changed_on_disk() == []
    added = tmp_path / "game.sectorsmith/recordings/theirs.recording"
    added.parent.mkdir(parents=True, exist_ok=True)
    added.write_bytes(next(folder.glob("recordings/*")).read_bytes())
    assert source.changed_on_disk() == [added]
    assert open_path(tmp_path / name).changed_on_disk() == []
