"""Other programs change the open document's files, in the ways that they really do."""

import io
import shutil
import subprocess
import threading

import pytest
from msgspec.structs import replace
from PIL import Image

from engine.model.art import Asset
from formats.io.sidecar import sidecar_of
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.editor.compare import edits as do
from tests.small import SMALL_TOMB


@pytest.fixture
def folder(tomb, tmp_path):
    return ProjectSource.create(tomb, tmp_path / "work" / "tomb").path


def picture(colour):
    Image.new("P", (8, 8), colour).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def first_picture(user):
    return next(it.id for it in user.project.assets if it.id.endswith(".png"))


def colleague_saves(folder, cell=(4, 7)):
    source = open_path(folder)
    source.save(do.edited(source.project, do.floor("hall", cell, by=2)), folder)


def repaint(user, name, write):
    """Wait until the change that `write` makes has given the document a new asset."""
    old = user.project.assets[name]
    write()
    user.wait_until(lambda: user.project.assets[name] is not old)


def put(user, name, content):
    asset = Asset.from_bytes(name, content)
    user.document.apply("Replace", lambda it: replace(it, assets=it.assets.put(asset)))


def test_a_picture_that_is_saved_by_rename_is_reloaded_in_every_undo_step(launch, folder):
    user = launch(folder)
    name = first_picture(user)
    user.document.apply("Rename", lambda it: replace(it, name="Other"))
    for colour in ("red", "blue"):
        (draft := folder / "assets" / "draft.tmp").write_bytes(picture(colour))
        repaint(user, name, lambda draft=draft: draft.replace(folder / "assets" / name))
    user.wait_until(lambda: user.project.assets[name].read() == picture("blue"))
    fresh = user.project.assets[name]
    assert user.document.history.labels() == (["Rename"], [])
    user.press("Ctrl+Z")
    assert user.project.assets[name] is fresh and not user.window.isWindowModified()


@pytest.mark.parametrize("is_module", [False, True])
def test_undo_brings_back_a_reloaded_picture_that_a_save_replaced(launch, request, is_module):
    path = request.getfixturevalue("module" if is_module else "folder")
    user = launch(path)
    name = first_picture(user)
    file = path / name if is_module else path / "assets" / name
    repaint(user, name, lambda: file.write_bytes(picture("red")))
    put(user, name, picture("blue"))
    # The save may ask first, since another program has written the file.
    user.document.source.tracker.allow_overwrite([file])
    user.press("Ctrl+S")
    assert file.read_bytes() == picture("blue")
    repaint(user, name, lambda: file.write_bytes(picture("lime")))
    assert user.project.assets[name].read() == picture("lime")
    user.press("Ctrl+Z")
    assert user.project.assets[name].read() == picture("red")
    user.document.source.tracker.allow_overwrite([file])
    user.press("Ctrl+S")
    assert file.read_bytes() == picture("red")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_checkout_is_noticed(launch, folder):
    def git(*words):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True)

    file = next(folder.glob("assets/**/*.png"))
    git("init"), git("add", "."), git("commit", "-m", "First")
    colleague_saves(folder)
    file.write_bytes(picture("red"))
    git("commit", "-am", "Second")
    user = launch(folder)
    repaint(user, file.relative_to(folder / "assets").as_posix(), lambda: git("checkout", "HEAD~"))
    user.wait_until(user.window.team.bar.isVisible)
    git("checkout", "-")
    user.wait_until(user.window.team.bar.isHidden)


@pytest.mark.parametrize("levels_up", [0, 1])
def test_a_folder_that_vanishes_is_watched_again_when_it_is_back(
    launch, folder, tmp_path, levels_up
):
    user, gone = launch(folder), folder.parent if levels_up else folder
    shutil.copytree(gone, tmp_path / "copy")
    shutil.rmtree(gone)
    user.wait_until(user.window.team.bar.isVisible)
    shutil.copytree(tmp_path / "copy", gone)
    user.wait_until(user.window.team.bar.isHidden)
    colleague_saves(folder)
    user.wait_until(user.window.team.bar.isVisible)


def test_after_save_as_the_new_folder_is_watched_and_the_old_one_is_not_needed(
    launch, folder, tmp_path
):
    user = launch(folder)
    content = user.project.assets[name := first_picture(user)].read()
    with user.answering(tmp_path / "second"):
        user.press("Ctrl+Shift+S")
    shutil.rmtree(folder)
    assert user.project.assets[name].read() == content
    colleague_saves(tmp_path / "second")
    user.wait_until(user.window.team.bar.isVisible)
    assert "second has changed on disk (1 file)" in user.window.team.bar.message.text()


def test_our_own_save_reloads_nothing(launch, folder):
    user = launch(folder)
    put(user, name := first_picture(user), picture("blue"))
    saved, reports = user.project, []
    user.window.watcher.changed.connect(reports.extend)
    user.press("Ctrl+S")
    user.wait_until(lambda: folder.resolve() / "assets" / name in reports)
    assert user.project is saved and user.window.team.bar.isHidden()


def test_a_new_sidecar_reloads_no_picture(launch, module):
    user = launch(module)
    opened, reports = user.project, []
    user.window.watcher.changed.connect(reports.extend)
    sidecar_of(module).mkdir()
    (note := sidecar_of(module).resolve() / "note.txt").write_text("")
    user.wait_until(lambda: note in reports)
    assert user.project is opened


def test_a_level_that_is_saved_by_rename_is_noticed(launch, cli, tmp_path):
    cli("convert", SMALL_TOMB, level := tmp_path / "level.phd", "--to", "tr1")
    user = launch(level)
    (draft := tmp_path / "draft").write_bytes(level.read_bytes() + b"\0")
    draft.replace(level)
    user.wait_until(user.window.team.bar.isVisible)


def test_closing_the_window_stops_the_watching(launch, folder):
    def watching():
        return [it for it in threading.enumerate() if it.name == "disk watcher"]

    user = launch(folder)
    assert watching()
    user.window.close()
    assert not watching()
