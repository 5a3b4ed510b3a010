"""Random edits on every format survive a crash, and another writer."""

import json
import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from editor.compare.versions import ReloadMerge
from editor.edits.level.levels import add_level, move_stage
from editor.edits.paths import in_stage, setting
from editor.files.crash_recovery import RecoveryStore, UnsavedWork, abandoned_copies
from editor.files.recovered_work import complete_recovered_without_base
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.room import Flag
from engine.model.source_text import without_source
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.io.file_tracker import ChangedElsewhere
from formats.opening import open_path
from formats.progress import no_progress
from formats.project.source import ProjectSource
from formats.registry import exporters
from tests.random_edits import randomly_edited
from tests.small import FOLDER, small

FORMATS = ["rooms", "stages", "level.phd", "module", "module.pak"]
SEEDS = range(int(os.environ.get("SECTORSMITH_SEEDS", "2")))


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder, street = tmp_path_factory.mktemp("originals"), small("street")
    ProjectSource.create(small("tomb"), folder / "rooms/rooms")
    ProjectSource.create(add_level(street, "docks", "street"), folder / "stages/stages")
    (folder / "level.phd").mkdir()
    shutil.copy(FOLDER / "level.phd", folder / "level.phd")
    exporters()["openbor"].write(ExportJob(street), folder / "module/module", no_progress)
    exporters()["pak"].write(ExportJob(street), folder / "module.pak/module.pak", no_progress)
    return folder


@pytest.fixture(params=FORMATS)
def path(request, originals, tmp_path):
    return shutil.copytree(originals / request.param, tmp_path / "work") / request.param


def after_a_crash(rescue):
    rescue.unlock()  # As the system does for a process that is killed.
    (found,) = abandoned_copies(rescue.folder.parent)
    try:
        return found.read(no_progress)
    finally:
        found.discard()


def facts_of(project):
    """Return what a user would miss, by keys that stay the same when a game's file is read."""
    facts = [(("recording", it.id), it.ticks) for it in project.recordings]
    facts.append((("stage order",), tuple(it.id for it in project.stages)))
    facts.append((("game",), (project.hud, project.options.drops_enemies_in, bool(project.sets))))
    for obj in project.objects:
        facts.append((("object", obj.id, "name"), obj.name))
        facts.append((("object", obj.id, "health"), 0 if obj.bones else obj.health))
        for animation in obj.animations:
            delays = tuple(it.delay for it in animation.frames)
            facts.append((("delays", obj.id, animation.name), delays))
    for level in project.levels:
        facts += [(("item", it.name), True) for it in level.items]
        for room in level.rooms:
            floor = room.floor * (room.flags & Flag.WALL == 0)
            facts.append((("room", room.name), (room.size, room.water, floor.tobytes())))
    for stage in project.stages:
        facts.append((("time", stage.id), stage.time))
        facts.append((("patches", stage.id), (len(stage.walls), len(stage.holes))))
        facts += [(("entry", stage.id, it.at), type(it).__name__) for it in stage.entries]
    gathered = {}
    for key, value in facts:
        gathered[key] = sorted([*gathered.get(key, ()), value])
    return gathered


def assert_both_kept(base, ours, theirs, result):
    base, ours, theirs, result = map(facts_of, (base, ours, theirs, result))
    for key in base | ours | theirs:
        if ours.get(key) == base.get(key):
            assert result.get(key) == theirs.get(key), f"their {key}"
        elif theirs.get(key) == base.get(key):
            assert result.get(key) == ours.get(key), f"our {key}"


def try_to_save(source, project):
    """False if the format refuses these edits, which it says."""
    try:
        source.save(project, source.path)
    except ChangedElsewhere:
        raise
    except FormatError as error:
        assert "cannot be saved as" in str(error) or "cannot hold" in str(error)
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edits_come_back_after_a_crash(path, tmp_path, seed):
    dice, source, rescue = Random(seed), open_path(path), RecoveryStore.new_in(tmp_path / "unsaved")
    saved = edited = source.project
    for step in range(3):
        edited = randomly_edited(edited, source, dice, 5)
        rescue.write(UnsavedWork(edited, source, saved))
        if step == 0 and seed % 2 and try_to_save(source, edited):
            saved = edited
    base, ours, reopened = after_a_crash(rescue)
    result, conflicts = ReloadMerge(base, ours, reopened).merged()
    assert not conflicts
    assert facts_of(result) == facts_of(edited)
    if saved is source.project or source.format == "project":
        assert result == edited
    # Saving it gives what the killed editor would have saved.
    if try_to_save(reopened, result):
        source.save(edited, elsewhere := tmp_path / "elsewhere" / path.name)
        found, expected = open_path(path).project, open_path(elsewhere).project
        assert facts_of(found) == facts_of(expected)
        assert found == expected or saved is not source.project


@pytest.mark.parametrize("name", ["tomb", "street"])
@pytest.mark.parametrize("seed", SEEDS)
def test_any_edits_to_an_untitled_document_come_back(tmp_path, name, seed):
    dice, rescue, edited = Random(seed), RecoveryStore.new_in(tmp_path), small(name)
    for _ in range(3):
        edited = randomly_edited(edited, ProjectSource, dice, 5)
        rescue.write(UnsavedWork(edited, None, small(name)))
    result = after_a_crash(rescue).edited
    assert result == edited
    assert list(result.stages) == list(edited.stages)


@pytest.mark.parametrize("seed", SEEDS)
def test_recovery_keeps_what_changed_on_disk_or_reports_a_conflict(path, tmp_path, seed):
    dice, mine, other = Random(seed), open_path(path), open_path(path)
    edited, rescue = (
        randomly_edited(mine.project, mine, dice, 3),
        RecoveryStore.new_in(tmp_path / "unsaved"),
    )
    rescue.write(UnsavedWork(edited, mine, mine.project))
    try_to_save(other, randomly_edited(other.project, other, dice, 3))
    base, ours, source = after_a_crash(rescue)
    result, conflicts = ReloadMerge(base, ours, source).merged()
    reloaded = ReloadMerge(mine.project, edited, source).merged()
    assert sorted(map(str, conflicts)) == sorted(map(str, reloaded.conflicts))
    assert facts_of(result) == facts_of(reloaded.value)
    if not conflicts:
        assert_both_kept(mine.project, edited, source.project, result)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_writers_lose_nothing_without_a_conflict(path, seed):
    dice, writers = Random(seed), [(it, it.project) for it in (open_path(path), open_path(path))]
    on_disk = writers[0][1]
    for turn in (0, 1, dice.randrange(2), dice.randrange(2)):
        (source, saved), conflicts = writers[turn], []
        edited = project = randomly_edited(saved, source, dice, dice.randint(1, 3))
        try:
            is_saved = try_to_save(source, project)
        except ChangedElsewhere:  # Merge and Save
            source = open_path(path)
            project, conflicts = ReloadMerge(saved, edited, source).merged()
            is_saved = try_to_save(source, project)
        if is_saved:
            writers[turn], before, on_disk = (source, project), on_disk, open_path(path).project
            if not conflicts:
                assert_both_kept(saved, edited, before, on_disk)


def test_recordings_that_others_changed_or_deleted_stay_so(path):
    source = open_path(path)
    like = small("street").recordings.first()
    like = replace(like, marks=(), setup=replace(like.setup, level=""))
    runs = Table(replace(like, id=name) for name in "ab")
    source.save(replace(source.project, recordings=runs), path)
    mine, other = open_path(path), open_path(path)
    theirs = Table([replace(other.project.recordings["a"], name="Theirs")])
    other.save(replace(other.project, recordings=theirs), path)
    mine.save(mine.project, path)
    assert [it.name for it in open_path(path).project.recordings] == ["Theirs"]


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_copy_that_the_first_release_left_is_recovered(tmp_path, has_changed):
    """Its one edit sets the stage's time to 55."""
    folder = shutil.copytree(FOLDER / "street", tmp_path / "street")
    about = shutil.copytree(FOLDER.with_name("recovery-1"), tmp_path / "unsaved/a") / "about.json"
    now = {"document": str(folder), "written": datetime.now(UTC).isoformat()}
    about.write_text(json.dumps(json.loads(about.read_text()) | now))
    source = open_path(folder)
    on_disk = add_level(source.project, "docks", "street") if has_changed else source.project
    source.save(on_disk, folder)
    result, conflicts = ReloadMerge(*after_a_crash(RecoveryStore(about.parent))).merged()
    assert result == in_stage("street", setting(time=55))(on_disk)
    assert len(conflicts) == has_changed


def test_such_a_copy_of_a_module_keeps_its_scripts_and_comments(originals, tmp_path):
    folder = shutil.copytree(originals / "module/module", tmp_path / "game")
    model = folder / "data/chars/thug.txt"
    model.write_text(text := f"# By Sam\n{model.read_text()}@script\n  spin();\n@end_script\n")
    source = open_path(folder)
    project = source.project
    thug = replace(without_source(project.objects["thug"]), health=777)
    stages = Table(map(without_source, project.stages))
    copy = replace(project, objects=Table([thug]), stages=stages, assets=Table(), module=None)
    left_out = {"objects": [it.id for it in project.objects]}
    recovered = complete_recovered_without_base(
        copy, left_out, datetime.now(UTC).isoformat(), source
    )
    source.save(ReloadMerge(*recovered).merged().value, folder)
    assert model.read_text() == re.sub(r"(?m)^(health\s+)\d+", r"\g<1>777", text)


def test_an_image_that_both_replaced_is_a_conflict(originals, tmp_path):
    folder = shutil.copytree(originals / "stages/stages", tmp_path / "game")
    source, rescue = open_path(folder), RecoveryStore.new_in(tmp_path / "unsaved")
    name = source.project.assets.first().id
    edited = replace(
        source.project, assets=source.project.assets.put(Asset.from_bytes(name, b"mine"))
    )
    rescue.write(UnsavedWork(edited, source, source.project))
    (folder / "assets" / name).write_bytes(b"theirs")
    result, conflicts = ReloadMerge(*after_a_crash(rescue)).merged()
    assert (result.assets[name].read(), len(conflicts)) == (b"mine", 1)


def test_a_level_whose_file_is_gone_is_recovered_whole(originals, tmp_path):
    source = open_path(Path(shutil.copy(originals / "level.phd/level.phd", tmp_path)))
    edited, rescue = (
        randomly_edited(source.project, source, Random(0), 5),
        RecoveryStore.new_in(tmp_path / "a"),
    )
    rescue.write(UnsavedWork(edited, source, source.project))
    source.path.unlink()
    assert after_a_crash(rescue)[1:] == (edited, None)


def test_a_moved_stage_is_recovered(originals, tmp_path):
    source, rescue = open_path(originals / "stages/stages"), RecoveryStore.new_in(tmp_path)
    rescue.write(UnsavedWork(move_stage(source.project, "docks", -1), source, source.project))
    result, _ = ReloadMerge(*after_a_crash(rescue)).merged()
    assert [it.id for it in result.stages] == ["docks", "street"]
