"""A sidecar folder belongs to one file, and is used only for the contents that it describes."""

import json
import shutil

import pytest
from msgspec.structs import replace

from editor import api
from editor.checks.runner import problems_in
from engine.model.base import Table
from engine.model.recording import Defeats, Hold, Recording, Setup
from formats.io.backups import backups_of
from formats.io.sidecar import sidecar_of
from formats.opening import open_path
from formats.tr import container
from tests.small import FOLDER, SMALL_STREET, SMALL_TOMB

WOLF = "Wolf 1"


def names(path):
    return {(it.object, it.position): it.name for it in api.load(path).level().items()}


def problems(path):
    source = open_path(path)
    found = problems_in(source.project, source)
    return [it.message for it in found if it and ".sectorsmith" in it.message]


def record(path):
    source = open_path(path)
    (target,) = (it.id for it in source.project.levels.first().items if it.name == WOLF)
    run = Recording("kill", "Kill", Setup("level"), (Hold(frozenset(), 5),), (Defeats(5, target),))
    source.save(replace(source.project, recordings=source.project.recordings.put(run)), path)


def target(path):
    project = open_path(path).project
    item = project.levels.first().items.get(project.recordings["kill"].marks[0].item)
    return item and item.name


def resave(path):
    document = api.load(path)
    document.level().raise_floor(document.level().rooms()[0], [(1, 1)])
    document.save()


@pytest.fixture
def cave(tmp_path):
    document = api.load(SMALL_TOMB)
    level = document.level()
    (wolf,) = (it for it in level.items() if it.object == "Wolf")
    level.place_item("Wolf", wolf.room, (1, 1))
    document.export(tmp_path / "cave.PHD")
    record(tmp_path / "cave.PHD")
    return tmp_path / "cave.PHD"


def without_door(path, destination):
    document = api.load(path)
    level = document.level()
    level.remove_item(next(it.name for it in level.items() if it.object == "Door"))
    document.save(destination)


def test_two_levels_of_one_name_keep_their_own_notes_recordings_and_backups(cave):
    before, other = names(cave), cave.with_suffix(".TUB")
    without_door(cave, other)
    resave(other)
    assert sidecar_of(cave).name == "cave.sectorsmith"
    assert sidecar_of(other).name == "cave.TUB.sectorsmith"
    assert names(cave) == before and names(other).items() < before.items()
    assert target(cave) == target(other) == WOLF
    assert not list(backups_of(cave).rglob("*.TUB"))
    cave.unlink()
    assert target(other) == WOLF


def test_a_copy_with_another_ending_does_not_take_the_notes(cave):
    other = shutil.copy(cave, cave.with_suffix(".TUB"))
    assert not open_path(other).project.recordings and target(cave) == WOLF


def test_a_level_that_is_renamed_with_its_sidecar_keeps_it(cave):
    before = names(cave)
    sidecar_of(cave).rename(cave.with_name("den.sectorsmith"))
    assert names(cave.rename(cave.with_name("den.phd"))) == before


@pytest.mark.parametrize("order", [("game.pak", "game"), ("game", "game.pak")])
def test_a_pak_and_a_module_folder_of_one_name_keep_their_own_recordings(tmp_path, order):
    for name in order:
        api.load(SMALL_STREET).export(tmp_path / name, "pak" if "." in name else "openbor")
        source = open_path(tmp_path / name)
        run = Recording(name.replace(".", "-"), "Run", Setup(source.project.stages.first().id))
        source.save(replace(source.project, recordings=Table([run])), source.path)
    for name in order:
        found = open_path(tmp_path / name).project.recordings
        assert [it.id for it in found] == [name.replace(".", "-")]


def test_a_sidecar_of_version_1_stays_with_its_level_when_another_takes_the_name(tmp_path):
    level = shutil.copy(FOLDER / "level.phd", tmp_path / "level.phd")
    shutil.copytree(FOLDER / "level.sectorsmith", tmp_path / "level.sectorsmith")
    before, recordings = names(level), open_path(level).project.recordings
    api.load(SMALL_TOMB).export(tmp_path / "level.tub")
    api.load(level).export(tmp_path / "level")
    assert "boulder" in before.values() and names(level) == before and not problems(level)
    assert recordings and open_path(level).project.recordings == recordings
    resave(level)
    assert json.loads((tmp_path / "level.sectorsmith/notes.json").read_text())["version"] == 2


@pytest.mark.parametrize("version", [1, 2])
def test_stale_notes_name_nothing_and_outlive_a_save(cave, version):
    notes, recording = (sidecar_of(cave) / it for it in ("notes.json", "recordings/kill.recording"))
    if version == 1:
        fields = json.loads(notes.read_text()) | {"version": 1}
        notes.write_text(json.dumps({k: v for k, v in fields.items() if k != "digests"}))
    old_notes, old_recording = notes.read_bytes(), recording.read_bytes()
    without_door(cave, theirs := cave.with_name("theirs.PHD"))
    shutil.rmtree(sidecar_of(theirs))
    shutil.copy(theirs, cave)
    assert [*names(cave).values()] == [*names(theirs).values()] and target(cave) is None
    assert "another version of the level" in problems(cave)[0]
    for _ in range(2):
        resave(cave)
        assert [it.read_bytes() for it in sidecar_of(cave).glob("old-notes/*")] == [old_notes]
        assert recording.read_bytes() == old_recording and target(cave) is None
        assert all(".recording" in it for it in problems(cave)) and problems(cave)


@pytest.mark.parametrize("length", [0, 30, 200])
def test_damaged_notes_are_listed_and_outlive_a_save(cave, length):
    notes = sidecar_of(cave) / "notes.json"
    notes.write_bytes(damaged := notes.read_bytes()[:length])
    assert "notes cannot be read" in problems(cave)[0]
    assert (target(cave) is not None) == (length == 200)  # The digests are left in that.
    resave(cave)
    assert [it.read_bytes() for it in sidecar_of(cave).glob("old-notes/*")] == [damaged]


def test_another_tools_edit_costs_only_the_names_of_what_it_renumbered(cave):
    before, rooms = names(cave), api.load(cave).level().rooms()
    sections = open_path(cave).sections
    sections.rooms[0].ambient += 1
    cave.write_bytes(container.build(sections))
    assert names(cave) == before and target(cave) == WOLF and not problems(cave)
    sections.items_ = sections.items_[::-1]
    cave.write_bytes(container.build(sections))
    assert WOLF not in [name for (obj, _), name in names(cave).items() if obj != "Wolf"]
    assert api.load(cave).level().rooms() == rooms and "its items is not used" in problems(cave)[0]


def test_notes_of_a_later_version_do_not_keep_the_level_from_opening(cave):
    (sidecar_of(cave) / "notes.json").write_text('{"version": 3}')
    assert "format version 3" in problems(cave)[0]


def test_an_export_over_a_level_outdates_only_the_recordings_whose_targets_moved(cave):
    project = cave.with_name("project")
    api.load(cave).export(project)
    shutil.rmtree(project / "recordings")
    api.load(project).export(cave)
    assert target(cave) == WOLF
    without_door(project, None)
    api.load(project).export(cave)
    assert target(cave) is None and "kill.recording" in problems(cave)[0]


def test_a_level_that_is_given_another_ending_keeps_its_sidecar(cave):
    before, renamed = names(cave), cave.rename(cave.with_suffix(".TUB"))
    assert (names(renamed), target(renamed)) == (before, WOLF)
    resave(renamed)
    assert (names(renamed), problems(renamed)) == (before, [])
    assert (cave.with_suffix(".sectorsmith") / "owner.txt").read_text() == ".TUB\n"


def test_another_level_does_not_get_the_sidecar_of_one_that_is_gone(cave, tmp_path):
    without_door(cave, tmp_path / "other.PHD")
    cave.unlink()
    other = (tmp_path / "other.PHD").rename(cave.with_suffix(".TUB"))
    assert sidecar_of(other).name == "cave.TUB.sectorsmith"


def test_a_level_that_is_put_back_gets_its_names_from_the_old_notes(cave, tmp_path):
    without_door(cave, tmp_path / "other.PHD")
    versions = []
    for content in (cave.read_bytes(), (tmp_path / "other.PHD").read_bytes()):
        cave.write_bytes(content)
        source = open_path(cave)
        level = source.project.levels.first()
        item = replace(level.items.first(), name=f"Mine {len(versions)}")
        level = replace(level, items=level.items.put(item))
        source.save(replace(source.project, levels=Table([level])), cave)
        versions.append((cave.read_bytes(), names(cave)))
    for content, expected in versions:
        cave.write_bytes(content)
        assert names(cave) == expected
        resave(cave)
