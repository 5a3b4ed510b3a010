"""Seeing what has changed, and taking in what a colleague has saved."""

import os
import shutil
import subprocess

import pytest

from editor.edits.level.stages import remove_parts
from editor.edits.paths import in_stage
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.editor.compare import edits as do
from tests.journeys.user import differs, rows_of, text_of
from tests.small import SMALL_STREET


@pytest.fixture
def folder(tomb, tmp_path):
    return ProjectSource.create(tomb, tmp_path / "tomb").path


def colleague_saves(folder, *edits):
    source = open_path(folder)
    source.save(do.edited(source.project, *edits), folder)


def listed(user):
    tree = user.window.team.changes.list
    rows = rows_of(tree)
    return [f"{text_of(row).strip()}: {text_of(row, 1)}" for row in rows]


def raise_floor(user, cell):
    user.click_button("Select")
    user.drag_on_map("hall", cell)
    user.press("Q")


def floors(user, *cells):
    return [int(user.project.levels["tomb"].rooms["hall"].floor[cell]) for cell in cells]


def test_comparing_lists_changes_marks_the_map_and_leads_to_each(launch, folder):
    colleague_saves(folder, do.place("new", "den", (2, 2)), do.frame("wolf", "run", 5, delay=2))
    user = launch()
    raise_floor(user, (4, 6))
    plain = user.look_at(user.window.level.map)
    user.command("Compare with the Saved State")
    assert listed(user) == ["Hall: 1 floor raised"]
    assert differs(plain, user.look_at(user.window.level.map))
    raise_floor(user, (4, 7))
    user.wait_until(lambda: listed(user) == ["Hall: 2 floors raised"])

    with user.answering("Compare with a Folder", folder):
        user.press("Ctrl+P")
    assert listed(user)[1:] == [
        "Den: Wolf 2 removed",
        "Wolf: run frame 5 delay changed from 2 to 1",
    ]
    tree = user.window.team.changes.list
    user.click_row(tree, tree.model().index(1, 0))
    assert (user.document.room.name, user.document.selection.cells) == ("Den", {(2, 2)})
    user.press("F4")
    assert user.window.workspace is user.window.animate
    assert (user.document.animation.name, user.document.selection.frame) == ("run", 5)


def test_a_change_on_disk_is_offered_and_merged_with_unsaved_work(launch, folder):
    user = launch(folder)
    bar = user.window.team.bar
    raise_floor(user, (4, 6))
    colleague_saves(folder, do.floor("hall", (4, 7), by=2), do.place("new", "den", (2, 2)))
    user.wait_until(bar.isVisible)
    assert "tomb has changed on disk (2 files)" in bar.message.text()
    user.click(bar.later)
    bar.check_disk()
    assert not bar.isVisible()
    colleague_saves(folder, do.remove("door-1"))
    user.wait_until(bar.isVisible)

    with user.answering():
        user.click(bar.reload)
    assert floors(user, (4, 6), (4, 7)) == [1, 2] and user.document.is_modified
    assert "Den: Wolf 2 added" in listed(user) and not bar.isVisible()
    user.press("Ctrl+Z")
    assert floors(user, (4, 6), (4, 7)) == [1, 0]
    with user.answering():
        user.press("Ctrl+Y", "Ctrl+S")
    assert open_path(folder).project == user.project


@pytest.mark.parametrize(("answer", "height"), [("Keep Mine", 1), ("Take Theirs", 3)])
def test_conflicts_are_named_and_the_user_chooses(launch, folder, answer, height):
    user = launch(folder)
    raise_floor(user, (4, 6))
    colleague_saves(folder, do.floor("hall", (4, 6), (4, 7), by=3))
    with user.answering("Reload from Disk", answer) as messages:
        user.press("Ctrl+P")
    assert "Hall: floor at (4, 6) was changed on both sides" in messages[0]
    assert floors(user, (4, 6), (4, 7)) == [height, 3]
    assert listed(user)[0] == "Hall: floor at (4, 6) was changed on both sides"


def test_saving_over_a_colleagues_change_can_merge_it(launch, folder):
    user = launch(folder)
    raise_floor(user, (4, 6))
    colleague_saves(folder, do.floor("hall", (4, 7), by=2))
    with user.answering("Merge and Save"):
        user.press("Ctrl+S")
    assert floors(user, (4, 6), (4, 7)) == [1, 2] and not user.document.is_modified
    assert open_path(folder).project == user.project


def test_a_pull_that_left_a_conflict_is_not_taken_for_a_deletion(launch, folder):
    user = launch(folder)
    before, den = user.project, folder / "levels/tomb/rooms/den.json"
    text = den.read_text()
    den.write_text(f"<<<<<<< ours\n{text}")
    with user.answering("Reload from Disk", "Ok") as messages:
        user.press("Ctrl+P")
    assert "den.json: holds an unresolved merge conflict" in messages[0]
    assert user.project is before

    den.write_text(text.replace('"Den"', '"Lair"'))
    user.command("Reload from Disk")
    assert listed(user) == ["Lair: renamed from Den"] and not user.document.is_modified


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_is_set_up_from_the_window(launch, folder, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(folder.parent / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    user = launch(folder)
    with user.answering("Set Up Merging", "Ok") as messages:
        user.press("Ctrl+P")
    assert "Git now merges this project" in messages[0]
    assert "editor merge" in (folder / ".git/config").read_text()
    assert "merge=sectorsmith" in (folder / ".gitattributes").read_text()


def test_comparing_marks_what_changed_on_a_stage(launch):
    user = launch(SMALL_STREET)
    view, first = user.window.level.stage, user.project.stages["street"].entries[0]
    user.document.apply("Delete", in_stage("street", lambda old: remove_parts(old, [first.id])))
    plain = user.look_at(view)
    user.command("Compare with the Saved State")
    assert listed(user)[0].endswith("removed")
    assert differs(plain, user.look_at(view))
