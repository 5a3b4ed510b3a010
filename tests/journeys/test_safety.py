"""No work is lost: to a kill, a failed save, another editor or a fault of our own."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from copy import copy
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.exception_handler import CrashGuard
from editor.files.crash_recovery import RecoveryStore
from editor.widgets import preferences
from editor.widgets.jobs import JobDialog
from engine.model.base import Table
from engine.model.recording import Recording, Setup
from formats.opening import open_path
from formats.project.source import ProjectSource
from formats.recordings.text import ENDING, encode
from tests.editor.compare import edits
from tests.small import SMALL_STREET

DOOMED_EDITOR = """
import sys
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
from editor.edits.level.sectors import move_floor
from editor.locations import Opened
from editor.app.window import Window
from tests.builders import reshaped
from tests.editor.compare import edits
from tests.small import small

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
application = QApplication([])
window = Window(Opened(small("tomb"), None))
window.document.apply("Raise", lambda it: reshaped(it, move_floor, [(4, 6)], 3, room="hall"))
QTimer.singleShot(60000, application.exit)
application.exec()
"""


@pytest.fixture
def folder(tomb, tmp_path):
    return ProjectSource.create(tomb, tmp_path / "crypt").path


def copies():
    """Those that are written to the end."""
    found = (preferences.settings_folder() / "unsaved").glob("*/about.json")
    return [it.parent for it in found if not list(it.parent.glob(".sectorsmith-*"))]


def abandon(user):
    """Leave a copy as a killed editor would, with nobody holding it."""
    assert user.window.autosave.write_now().result() is None
    (kept,) = copies()
    aside = shutil.copytree(kept, kept.parent.with_name("aside"))
    with user.answering("Discard"):
        user.press("Ctrl+Q")
    assert not copies()
    aside.rename(kept)


def raise_a_floor(user, keys="Q"):
    user.drag_on_map("hall", (4, 6))
    user.press(*keys)


def test_an_untitled_document_comes_back_after_kill_9(launch):
    user = launch(SMALL_STREET)
    doomed = subprocess.Popen(
        [sys.executable, "-c", DOOMED_EDITOR, preferences.settings_folder().parent],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
    )
    try:
        user.wait_until(copies, seconds=60)
        assert not user.window.autosave.offer_recovery(), "its editor is still running"
    finally:
        doomed.kill()
        doomed.wait()
    with user.answering("Later"):
        user.window.autosave.offer_recovery()
    with user.answering("recover unsaved", "Recover") as messages:
        user.press("Ctrl+P")
    assert "never saved" in messages[0]
    assert user.document.level.rooms["hall"].floor[4, 6] == 3
    assert user.document.is_modified
    assert all(asset.read() for asset in user.project.assets)
    assert len(copies()) == 1, "its own copy has taken the old one's place"


def test_recovered_work_saves_only_what_was_edited(launch, folder):
    user = launch(folder)
    raise_a_floor(user)
    edited = user.project
    abandon(user)
    user = launch()
    with user.answering("Recover"):
        user.window.autosave.offer_recovery()
    assert user.project == edited
    stamps = {file: file.stat().st_ino for file in folder.rglob("*.*")}
    user.press("Ctrl+S")
    assert [it.name for it in stamps if it.stat().st_ino != stamps[it]] == ["hall.json"]
    user.wait_until(lambda: not copies())


def change_on_disk(folder, *changes):
    source = open_path(folder)
    source.save(edits.edited(source.project, *changes), folder)


@pytest.mark.parametrize(("answer", "height"), [("Keep Mine", 1), ("Take Theirs", 2)])
def test_recovery_merges_with_what_has_changed_on_disk(launch, folder, answer, height):
    user = launch(folder)
    raise_a_floor(user)
    abandon(user)
    change_on_disk(folder, edits.floor("hall", (4, 6), by=2), edits.place("new", "hall", (4, 5)))
    user = launch()
    before = user.project
    with user.answering("Recover", "Cancel"):
        user.window.autosave.offer_recovery()
    assert user.project is before
    with user.answering("Recover", answer) as messages:
        user.window.autosave.offer_recovery()
    assert "have 1 conflict" in messages[1]
    user.press("Ctrl+S")
    level = open_path(folder).project.levels.first()
    assert level.rooms["hall"].floor[4, 6] == height
    assert "new" in level.items


def test_recovery_waits_for_a_broken_file_to_be_mended(launch, folder):
    user, den = launch(folder), folder / "levels/tomb/rooms/den.json"
    raise_a_floor(user)
    edited, text = user.project, den.read_text()
    abandon(user)
    den.write_text("<<<<<<< HEAD")
    user = launch()
    with user.answering("Recover", "Ok") as messages:
        user.window.autosave.offer_recovery()
    assert "den.json" in messages[1]
    den.write_text(text)
    with user.answering("Recover"):
        user.window.autosave.offer_recovery()
    assert user.project == edited


def test_a_level_is_recovered_after_a_save_that_renumbered_it(launch, shared, tmp_path):
    path = Path(shutil.copyfile(shared / "tr1/levels/rando_TEST1.PHD", tmp_path / "a.phd"))
    user = launch(path)
    for save in (True, False):
        item = [it for it in user.document.level.items if "Lara" not in it.name][1]
        user.document.reveal(room=item.room, things=frozenset([item.id]))
        user.press("Del", *["Ctrl+S"] * save)
    assert user.document.is_modified
    expected = open_path(path)
    copy(user.document.source).save(user.project, tmp_path / "b.phd")
    abandon(user)
    user = launch()
    with user.answering("Recover"):
        user.window.autosave.offer_recovery()
    user.press("Ctrl+S")
    saved, wanted = (open_path(it).project.levels.first() for it in (path, tmp_path / "b.phd"))
    assert len(saved.items) == len(expected.project.levels.first().items) - 1
    assert (saved.items, saved.triggers, saved.rooms) == (
        wanted.items,
        wanted.triggers,
        wanted.rooms,
    )


def test_a_failed_save_says_so_and_stays_modified(launch, folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    user = launch(folder)
    raise_a_floor(user)
    with monkeypatch.context() as patch, user.answering("Ok") as messages:
        patch.setattr(os, "fsync", full)
        user.press("Ctrl+S")
    assert "No space left" in messages[0]
    assert user.window.isWindowModified()
    user.press("Ctrl+S")
    assert open_path(folder).project == user.project


def test_a_second_editor_is_noticed_and_does_not_overwrite_unasked(launch, folder):
    first, second = launch(folder), launch()
    with second.answering("Ok") as messages:
        second.window.file_actions.open(folder)
    assert "another Sectorsmith window" in messages[0]
    raise_a_floor(second, "QQ")
    raise_a_floor(first)
    first.press("Ctrl+S")
    for answer, height in (("Cancel", 1), ("Overwrite", 2)):
        with second.answering(answer) as messages:
            second.window.file_actions.save()
        assert "hall.json: has been changed by another program" in messages[0]
        assert open_path(folder).project.levels.first().rooms["hall"].floor[4, 6] == height


def test_a_project_with_a_broken_room_opens_without_it(launch, folder):
    (folder / "levels/tomb/rooms/den.json").write_text('{\n"id": "den",\n"name" "Den"}')
    user = launch()
    with user.answering("Ok") as messages:
        user.window.file_actions.open(folder)
    assert "den.json, line 3" in messages[0]
    assert "den.json, line 3" in user.problems()[0]
    user.press("F5", "F6", "F7")
    assert user.game.tick > 0


@pytest.mark.qt_no_exception_capture
def test_a_fault_in_autosave_is_not_swallowed(launch, monkeypatch):
    user, faults = launch(), []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind))
    monkeypatch.setattr(RecoveryStore, "write", lambda *_: 1 / 0)
    raise_a_floor(user)
    user.window.autosave.write_now().exception()
    assert ZeroDivisionError in faults


def test_a_fault_shows_one_dialog_writes_a_log_and_keeps_the_work(launch, monkeypatch):
    user = launch()
    raise_a_floor(user)
    edited, guard = user.project, CrashGuard(user.window, user.window.autosave)
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    guard.install()
    monkeypatch.setattr("editor.document.undo.UndoHistory.then", lambda *_: 1 / 0)
    with user.answering("Ok") as messages:
        user.press("Q", "Q")
        user.wait_until(lambda: messages)
    assert "ZeroDivisionError" in messages[0]
    assert guard.log.read_text().count("Traceback") == 1
    assert user.project is edited
    user.wait_until(copies)


@contextmanager
def giving_up_on(step):
    """The step never ends, and Esc is pressed at its dialog."""
    began = threading.Event()

    def endless(*arguments):
        began.set()
        while True:
            arguments[-1]("Working", 1, 2)
            threading.Event().wait(0.01)

    def cancel():
        if began.is_set() and isinstance(dialog := QApplication.activeModalWidget(), JobDialog):
            QTest.keyClick(dialog, Qt.Key.Key_Escape)

    timer = QTimer(interval=20)
    timer.timeout.connect(cancel)
    timer.start()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(step, endless)
        yield
    timer.stop()
    assert began.is_set()


@pytest.mark.parametrize("step", ["open_location", "preload_first_level"])
def test_a_slow_opening_can_be_cancelled(launch, folder, step):
    user = launch()
    before = user.project
    with giving_up_on(f"editor.files.file_actions.{step}"):
        user.window.file_actions.open(folder)
    assert user.project is before


@pytest.fixture
def two_levels(tomb, tmp_path):
    """The second has no triggers, so nothing opens its door."""
    second = replace(tomb.levels.first(), id="upstairs", name="Upstairs", triggers=Table())
    both = replace(tomb, levels=tomb.levels.put(second))
    return ProjectSource.create(both, tmp_path / "both").path


def test_going_to_a_slow_level_can_be_cancelled(launch, two_levels):
    user = launch(two_levels)
    document, tree = user.window.document, user.window.level.tree.tree
    before = document.selection, tree.currentIndex().data()
    with giving_up_on("editor.files.level_preload.prepare_level"):
        user.pick("Upstairs")
    user.window.level.tree.search.clear()
    assert (document.selection, tree.currentIndex().data()) == before
    user.pick("Upstairs")
    assert document.level.name == "Upstairs"


def test_giving_up_on_a_problems_level_gives_up_its_fix(launch, two_levels):
    user = launch(two_levels)
    before = user.project
    with giving_up_on("editor.files.level_preload.prepare_level"):
        user.click_problem("Upstairs: Nothing opens", fix=True)
    assert user.project is before
    user.click_problem("Upstairs: Nothing opens", fix=True)
    assert user.document.level.triggers and user.document.level.name == "Upstairs"


def test_opening_a_recording_of_a_slow_level_can_be_cancelled(launch, two_levels, tmp_path):
    user, file = launch(two_levels), tmp_path / f"walk{ENDING}"
    file.write_bytes(encode(Recording("walk", "Walk", Setup("upstairs"))))
    with giving_up_on("editor.files.level_preload.prepare_level"):
        user.window.file_actions.open_any([file])
    assert user.game is None and user.document.level.name != "Upstairs"
    user.window.file_actions.open_any([file])
    assert user.game and user.document.level.name == "Upstairs"


def test_giving_up_on_a_recovery_keeps_the_unsaved_work(launch, folder):
    user = launch(folder)
    raise_a_floor(user)
    edited = user.project
    abandon(user)
    user = launch()
    before = user.project
    with giving_up_on("editor.files.level_preload.prepare_level"), user.answering("Recover"):
        user.window.autosave.offer_recovery()
    assert user.project is before
    with user.answering("Recover"):
        user.window.autosave.offer_recovery()
    assert user.project == edited


def test_moving_textures_wait_for_the_work_behind_a_dialog(launch, monkeypatch):
    user = launch("sample:tomb")
    view, dialog, frames = user.window.level.view, JobDialog(user.window, "Working"), []
    monkeypatch.setattr(view, "draw_now", lambda: frames.append(dialog.isVisible()) or 0)
    user.wait_until(lambda: frames)
    QTimer.singleShot(600, dialog.accept)
    dialog.exec()
    frames_before = len(frames)
    user.wait_until(lambda: len(frames) > frames_before)
    assert not any(frames)
