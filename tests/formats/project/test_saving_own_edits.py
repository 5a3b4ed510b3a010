"""A save changes only what its own edits changed, whatever has happened to the other files."""

import os
import shutil

import pytest
from msgspec.structs import replace

from editor.edits.level.levels import move_stage
from editor.edits.paths import in_object, in_stage, setting
from engine.model.base import Table
from engine.model.project import Project
from engine.model.stage import Stage
from formats.errors import FormatError
from formats.io.file_tracker import ChangedElsewhere
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.editor.compare import edits
from tests.small import FOLDER


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def folder(tomb, tmp_path):
    return ProjectSource.create(tomb, tmp_path / "game").path


def files_in(folder):
    files = (it for it in folder.rglob("*") if it.is_file())
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in files}


def saved(source, edit):
    """Save an edit, and return the names of the files that this changed."""
    before = files_in(source.path)
    source.save(edit(source.project), source.path)
    return {name for name, _ in before.items() ^ files_in(source.path).items()}


def test_what_others_deleted_is_not_revived(folder):
    source = open_path(folder)
    for name in ("levels/tomb/rooms/den.json", "objects/wolf.json", "rigs/wolf.json"):
        (folder / name).unlink()
    assert saved(source, edits.floor("hall", (4, 6))) == {"levels/tomb/rooms/hall.json"}


def test_an_edit_to_a_deleted_file_is_a_conflict(folder):
    source = open_path(folder)
    (folder / "levels/tomb/rooms/hall.json").unlink()
    with pytest.raises(ChangedElsewhere, match=r"hall\.json: has been deleted by another"):
        saved(source, edits.floor("hall", (4, 6)))


@pytest.mark.parametrize("order", [1, -1], ids=["deleted first", "added first"])
def test_adding_to_a_level_that_another_deletes_is_a_conflict(folder, order):
    first, second = open_path(folder), open_path(folder)
    one, other = [setting(levels=Table()), edits.place("new", "hall", (4, 6))][::order]
    saved(first, one)
    with pytest.raises(ChangedElsewhere) as conflict:
        saved(second, other)
    second.tracker.allow_overwrite(conflict.value.files)
    saved(second, other)
    assert open_path(folder).project == other(second.project)


def test_a_file_that_was_copied_in_with_an_old_date_is_not_replaced(folder):
    source, theirs = open_path(folder), folder / "levels/tomb/items/new.json"
    theirs.write_text("{}")
    os.utime(theirs, (1e9, 1e9))
    with pytest.raises(ChangedElsewhere):
        saved(source, edits.place("new", "hall", (4, 6)))


def test_a_renamed_file_moves_back_only_when_it_is_edited(folder):
    rooms = folder / "levels/tomb/rooms"
    (rooms / "hall.json").rename(rooms / "lobby.json")
    source = open_path(folder)
    assert saved(source, setting(name="Other")) == {"project.json"}
    saved(source, edits.floor("hall", (4, 6)))
    assert (rooms / "hall.json").exists() and not (rooms / "lobby.json").exists()


def test_a_level_whose_folder_was_renamed_keeps_an_addition(folder):
    (folder / "levels/tomb").rename(folder / "levels/crypt")
    source, edit = open_path(folder), edits.place("new", "hall", (4, 6))
    saved(source, edit)
    assert open_path(folder).project == edit(source.project)


def test_a_copy_of_a_levels_folder_is_left_alone(folder):
    shutil.copytree(folder / "levels/tomb", folder / "levels/tomb - Copy")
    source = open_path(folder)
    assert saved(source, edits.floor("hall", (4, 6))) == {"levels/tomb/rooms/hall.json"}


def test_the_first_save_of_an_edit_raises_the_version(tmp_path):
    source = open_path(shutil.copytree(FOLDER / "tomb", tmp_path / "old"))
    assert saved(source, lambda it: it) == set()
    changed = saved(source, edits.floor("hall", (4, 6)))
    assert changed == {"project.json", "levels/tomb/rooms/hall.json"}


@pytest.mark.parametrize("name", ["imported", "street"])
def test_nothing_is_lost_while_any_kind_of_file_is_unreadable(tmp_path, name):
    whole = open_path(FOLDER / name).project
    start = ProjectSource.create(whole, tmp_path / "start").path
    one_of_each = {file.parent: file for file in sorted(start.glob("*/**/*.json"))}
    for number, file in enumerate(it.relative_to(start) for it in one_of_each.values()):
        folder = shutil.copytree(start, tmp_path / f"broken-{number}")
        (folder / file).write_text("<<<<<<< HEAD")
        source = open_path(folder)
        assert saved(source, setting(name="Other")) == {"project.json"}
        source.save(replace(source.project, name="Other"), tmp_path / f"copy-{number}")
        shutil.copy(start / file, source.path / file)
        assert open_path(source.path).project == replace(whole, name="Other"), file


def test_frames_are_not_inserted_while_their_rig_is_unreadable(folder):
    (folder / "rigs/wolf.json").write_text("{")
    source = open_path(folder)
    assert saved(source, in_object("wolf", setting(health=99))) == {"objects/wolf.json"}
    wolf = source.project.objects["wolf"]
    shorter = Table(list(wolf.animations)[1:])
    with pytest.raises(FormatError, match=r"rigs.wolf\.json: could not be read, and would no"):
        saved(source, in_object("wolf", setting(animations=shorter)))


def with_stage_after(name, before):
    def edit(project):
        stages = list(project.stages)
        stages.insert([it.id for it in stages].index(before) + 1, Stage(name, name))
        return replace(project, stages=Table(stages))

    return edit


@pytest.mark.parametrize("place", ["game", "copy"])
@pytest.mark.parametrize(
    ("broken", "edit", "order"),
    [
        ("d", in_stage("c", setting(lives=9)), "edcba"),
        ("e", in_stage("d", setting(lives=9)), "edcba"),
        ("db", in_stage("a", setting(lives=9)), "edcba"),
        ("d", with_stage_after("x", "e"), "edxcba"),
        ("d", lambda it: move_stage(it, "a", -1), "edcab"),
        ("d", lambda it: replace(it, stages=it.stages.without("c")), "edba"),
    ],
)
def test_an_unreadable_stage_keeps_its_place(tmp_path, place, broken, edit, order):
    project = Project("game", "openbor-4", stages=Table(Stage(it, it) for it in "edcba"))
    folder = ProjectSource.create(project, tmp_path / "game").path
    texts = {it: (folder / f"stages/{it}.json").read_text() for it in broken}
    for name in broken:
        (folder / f"stages/{name}.json").write_text("{")
    source = open_path(folder)
    source.save(edit(source.project), tmp_path / place)
    for name, text in texts.items():
        (source.path / f"stages/{name}.json").write_text(text)
    assert "".join(it.id for it in open_path(source.path).project.stages) == order
