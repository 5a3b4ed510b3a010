"""Whatever goes wrong in a save, the old version or the new one opens whole."""

import errno
import itertools
import json
import os
import re
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Table
from formats.errors import FormatError
from formats.io.backups import backups_of
from formats.io.file_tracker import ChangedElsewhere
from formats.io.files import recover_interrupted_save, write_files, write_folder
from formats.io.journal import digest_of
from formats.opening import open_path
from formats.progress import Cancelled
from formats.project.source import ProjectSource
from tests import builders

WRITES = ("fsync", "replace", "link", "unlink", "mkdir", "chmod")
NOBODY = 65534

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills a forked process")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork")


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """No test cuts the power."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


class Case(NamedTuple):
    """A document, and an edit that touches several of its files."""

    path: Path
    edit: object


def small_project(folder, _):
    whole = builders.project(builders.room(". .", "a"), builders.room(". .", "b", x=3))
    bare = replace(whole, objects=Table(), scenery=Table(), tiles=Table(), sounds=Table())
    bare = replace(bare, recordings=Table(), assets=Table([Asset.from_bytes("a.png", b"old")]))

    def edit(project):
        level = project.levels["level"]
        rooms = Table([replace(level.rooms["a"], name="Crypt"), builders.room(".", "c", x=9)])
        assets = Table(Asset.from_bytes(name, b"new") for name in ("a.png", "new/b.png"))
        return replace(project, levels=Table([replace(level, rooms=rooms)]), assets=assets)

    return Case(ProjectSource.create(bare, folder / "game").path, edit)


def module(folder, _):
    texts = {f"data/{name}.txt": f"name {name}\nhealth 5\n".encode() for name in "ab"}
    write_folder(
        folder / "game", texts | {"data/models.txt": b"load a data/a.txt\nload b data/b.txt\n"}
    )
    return Case(
        folder / "game",
        lambda it: replace(it, objects=Table(replace(kind, health=9) for kind in it.objects)),
    )


def pak(folder, request):
    path, edit = module(folder, request)
    source = open_path(path)
    source.save(source.project, folder / "game.pak")
    shutil.rmtree(path)
    return Case(source.path, edit)


def level(folder, request):
    original = request.getfixturevalue("shared") / "tr1/levels/opentomb_altroom1.PHD"

    def edit(project):
        level = project.levels.first()
        room = replace(level.rooms.first(), name="Crypt", water=True)
        return replace(project, levels=Table([replace(level, rooms=level.rooms.put(room))]))

    return Case(Path(shutil.copyfile(original, folder / "game.phd")), edit)


@pytest.fixture(params=[small_project, module, pak, level], ids=lambda make: make.__name__)
def case(request, tmp_path):
    (tmp_path / "work").mkdir()
    return request.param(tmp_path / "work", request)


def files_round(document):
    """Hidden ones too, so that litter shows. Backups are left out."""
    files = (it for it in document.parent.rglob("*") if it.is_file() and "backups" not in it.parts)
    return {str(it.relative_to(document.parent)): digest_of(it.read_bytes()) for it in files}


class Trial:
    """One save, done again and again from the same start."""

    def __init__(self, case, monkeypatch):
        self.path = case.path
        self._start = shutil.copytree(case.path.parent, case.path.parent.with_name("start"))
        self.old, source = files_round(case.path), open_path(case.path)
        # What is to be written is worked out once: only the writing is on trial.
        with monkeypatch.context() as patch:
            write, calls = type(source.tracker).write, []
            patch.setattr(type(source.tracker), "write", lambda _, *it, **__: calls.append(it[:3]))
            source.save(case.edit(source.project), case.path)
        self.save = lambda: write(type(source.tracker)(), *calls[0])
        self.save()
        self.new = files_round(case.path)
        assert self.new != self.old
        self.reset()

    def reset(self):
        shutil.rmtree(self.path.parent)
        shutil.copytree(self._start, self.path.parent)


def with_mishap(monkeypatch, work, mishap, at, names=WRITES, lasting=False):
    """Gives whether there were that many writes."""
    calls = itertools.count()

    def spoilt(original):
        def call(*arguments, **options):
            if (number := next(calls)) == at or (lasting and number > at):
                mishap()
            return original(*arguments, **options)

        return call

    with monkeypatch.context() as patch:
        for name in names:
            patch.setattr(os, name, spoilt(getattr(os, name)))
        work()
    return next(calls) > at


@pytest.mark.parametrize(
    ("number", "names", "lasting"),
    [
        (errno.ENOSPC, ("fsync", "mkdir", "link"), True),
        (errno.EBUSY, ("replace",), False),
        (errno.EBUSY, ("replace",), True),
        (errno.EROFS, WRITES, True),
    ],
    ids=["full disk", "one rename fails", "every rename fails", "turns read-only"],
)
def test_a_failure_at_any_write(case, monkeypatch, number, names, lasting):
    def fail():
        raise OSError(number, os.strerror(number))

    trial, failures = Trial(case, monkeypatch), 0
    for at in itertools.count():
        try:
            was_reached = with_mishap(monkeypatch, trial.save, fail, at, names, lasting)
            expected = trial.new
        except FormatError as error:
            assert os.strerror(number) in str(error)
            was_reached, expected, failures = True, trial.old, failures + 1
            assert lasting or files_round(case.path) == trial.old
        recover_interrupted_save(case.path)
        assert files_round(case.path) == expected
        if not was_reached:
            break
        trial.reset()
    assert failures >= 2


def killed_at(monkeypatch, at, work):
    """Gives whether there were that many writes."""
    if not (child := os.fork()):
        try:
            with_mishap(monkeypatch, work, lambda: os.kill(os.getpid(), signal.SIGKILL), at)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@needs_fork
@pytest.mark.parametrize("is_there", [False, True], ids=["new folder", "empty folder"])
def test_a_first_save_that_was_killed_leaves_nothing_in_the_way(tmp_path, monkeypatch, is_there):
    folder, contents = tmp_path / "game", {"a.txt": b"a", "deep/down/b.txt": b"b"}
    whole = ["game", "game/a.txt", "game/deep", "game/deep/down", "game/deep/down/b.txt"]
    for at in itertools.count():
        shutil.rmtree(folder, ignore_errors=True)
        if is_there:
            folder.mkdir()
        if not killed_at(monkeypatch, at, lambda: write_folder(folder, contents)):
            break
        with suppress(FormatError):  # It had got far enough, and is there already.
            write_folder(folder, contents)
        found = (it.relative_to(tmp_path).as_posix() for it in tmp_path.rglob("*"))
        assert sorted(it for it in found if not it.endswith("-lock")) == whole
    assert at > 8


def test_folders_reach_the_disk_before_the_journal_says_so(tmp_path, monkeypatch):
    steps, rename = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda it: steps.append(os.fstat(it).st_ino))
    monkeypatch.setattr(os, "replace", lambda a, b: steps.append(Path(b).name) or rename(a, b))
    write_files({tmp_path / "new/a.txt": b"a"}, tmp_path)
    between = steps[steps.index("a.txt") : steps.index(".sectorsmith-saved")]
    assert sys.platform == "win32" or (tmp_path / "new").stat().st_ino in between


@needs_fork
def test_a_kill_at_any_write(case, monkeypatch):
    trial, outcomes = Trial(case, monkeypatch), []
    for at in itertools.count():
        if not killed_at(monkeypatch, at, trial.save):
            break
        open_path(case.path) if at % 8 == 0 else recover_interrupted_save(case.path)
        outcomes.append([trial.old, trial.new].index(files_round(case.path)))
        trial.reset()
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


@needs_fork
@pytest.mark.parametrize("make", [small_project, module, pak])
def test_a_read_only_folder_opens_and_is_not_saved_to(make, request):
    with tempfile.TemporaryDirectory() as name:
        path, edit = make(Path(name), request)
        source = open_path(path)
        source.save(source.project, path)  # Whatever is imported late is imported now.
        if path.is_dir():
            (path / ".sectorsmith-lock").touch()
        before = files_round(path)
        for each in (Path(name), *Path(name).rglob("*")):
            each.chmod(0o555 if each.is_dir() else 0o666)
        if not (child := os.fork()):
            status = 1
            try:
                if os.geteuid() == 0:
                    os.setuid(NOBODY)
                source = open_path(path)
                source.save(edit(source.project), path)
            except FormatError as error:
                status = int(not re.search("(written|made here) .Permission denied", str(error)))
            finally:
                os._exit(status)
        assert os.waitpid(child, 0)[1] == 0
        assert files_round(path) == before


def test_a_cancelled_save_changes_nothing(case):
    def cancel(doing, done, total):
        if doing == "Writing files" and done == total - 1:
            raise Cancelled

    source, before = open_path(case.path), files_round(case.path)
    with pytest.raises(Cancelled):
        source.save(case.edit(source.project), case.path, cancel)
    assert files_round(case.path) == before


def test_the_first_save_over_a_foreign_file_keeps_a_backup(case):
    source, before = open_path(case.path), files_round(case.path)
    for project in (case.edit(source.project), source.project, case.edit(source.project)):
        source.save(project, case.path)
    if isinstance(source, ProjectSource):
        assert not backups_of(case.path).exists()
    else:
        (backup,) = backups_of(case.path).glob("[0-9]*")
        kept = {str(it.relative_to(backup)): it for it in backup.rglob("*") if it.is_file()}
        after = files_round(case.path)
        assert {name: digest_of(it.read_bytes()) for name, it in kept.items()} == {
            name: digest for name, digest in before.items() if after[name] != digest
        }


def test_old_backups_go_but_the_original_stays(tmp_path, request):
    path, _ = module(tmp_path, request)
    for health in range(10, 20):
        source = open_path(path)
        objects = source.project.objects
        objects = objects.put(replace(objects["a"], health=health))
        source.save(replace(source.project, objects=objects), path)
    kept = [it.read_text().split()[-1] for it in sorted(backups_of(path).rglob("a.txt"))]
    assert kept == ["5", "14", "15", "16", "17", "18"]


def test_another_editors_change_is_only_replaced_when_overruled_and_is_backed_up(case):
    mine, theirs = open_path(case.path), open_path(case.path)
    assert not mine.changed_on_disk()
    theirs.save(case.edit(theirs.project), case.path)
    for file in mine.changed_on_disk():
        if file.is_file():
            content = file.read_bytes()
            is_pak = file.suffix == ".pak"
            file.write_bytes(content.replace(b"th 9", b"th 8") if is_pak else content + b"\n")
    their_version = files_round(case.path)
    with pytest.raises(ChangedElsewhere, match="changed by another program") as refusal:
        mine.save(case.edit(mine.project), case.path)
    assert files_round(case.path) == their_version

    mine.tracker.allow_overwrite(refusal.value.files)
    mine.save(case.edit(mine.project), case.path)
    assert not mine.changed_on_disk()
    kept = {digest_of(it.read_bytes()) for it in backups_of(case.path).rglob("*") if it.is_file()}
    replaced = (str(file.relative_to(case.path.parent)) for file in refusal.value.files)
    assert {their_version[name] for name in replaced} <= kept


def test_a_file_that_was_only_touched_has_not_changed(case):
    source = open_path(case.path)
    for file in case.path.rglob("*.*") if case.path.is_dir() else ():
        if file.suffix != ".png":
            os.utime(file, (2e9, 2e9))
    assert not source.changed_on_disk()
    source.save(case.edit(source.project), case.path)


def test_undo_brings_back_an_image_that_a_save_replaced(tmp_path, request):
    path, edit = small_project(tmp_path, request)
    source = open_path(path)
    source.save(edit(source.project), path)
    source.save(source.project, path)
    assert (path / "assets/a.png").read_bytes() == b"old"


def test_a_broken_file_is_left_alone_and_goes_along_to_a_new_place(tmp_path, request):
    path, edit = small_project(tmp_path, request)
    broken = "levels/level/rooms/b.json"
    (path / broken).write_text("{ half a room")
    source = open_path(path)
    for place in (path, tmp_path / "copy", tmp_path / "copy"):
        source.save(edit(source.project), place)
        assert (place / broken).read_text() == "{ half a room"
        assert not source.changed_on_disk()
    with pytest.raises(FormatError, match=r"b\.json: could not be read"):
        source.save(builders.project(builders.room(".", "b")), source.path)


def test_a_journal_that_came_with_a_project_cannot_touch_files_outside_it(tmp_path, request):
    path, _ = small_project(tmp_path, request)
    (tmp_path / "thesis.txt").write_text("mine")
    rows = [["../thesis.txt", False, digest_of(b"mine"), 0]]
    (path / ".sectorsmith-saving").write_text(json.dumps(rows))
    open_path(path)
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_the_old_place_is_not_needed_after_save_as(case):
    source = open_path(case.path)
    art = {asset.id: asset.read() for asset in source.project.assets}
    source.save(source.project, case.path.parent.with_name("new") / case.path.name)
    shutil.rmtree(case.path.parent)
    assert {asset.id: asset.read() for asset in source.project.assets} == art
    source.save(source.project, case.path)
    assert open_path(case.path).project.objects == source.project.objects


def test_an_image_that_was_deleted_does_not_stop_a_save(tmp_path, request):
    path, _ = small_project(tmp_path, request)
    source = open_path(path)
    (path / "assets/a.png").unlink()
    for place in (path, tmp_path / "copy"):
        source.save(replace(source.project, name=place.name), place)
        assert open_path(place).project.name == place.name


def test_trying_again_does_not_break_in_on_a_slow_save(tmp_path, monkeypatch):
    def save_meanwhile(doing, done, total):
        for _ in range(2):
            with pytest.raises(FormatError, match="another program is saving it"):
                write_files({file: b"second"})

    monkeypatch.setattr("formats.io.journal._LONGEST_WAIT", 0)
    file = tmp_path / "level.phd"
    write_files({file: b"first"}, progress=save_meanwhile)
    assert file.read_bytes() == b"first"
