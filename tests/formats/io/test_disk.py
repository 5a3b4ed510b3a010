"""Saves on macOS and Windows, whose behaviour is mocked, and the save lock."""

import errno
import itertools
import os
import sys
from collections import Counter

import pytest
from filelock import FileLock, Timeout

from formats.errors import FormatError
from formats.io.backups import backups_of
from formats.io.file_tracker import ChangedElsewhere, FileTracker
from formats.io.files import write_files, write_folder
from formats.progress import Cancelled

FULL_SYNC = 51

needs_fcntl = pytest.mark.skipif(sys.platform == "win32", reason="it mocks fcntl")


@pytest.fixture(autouse=True)
def no_sleeping(monkeypatch):
    monkeypatch.setattr("formats.io.disk._RETRY_DELAYS", (0,) * 8)


@pytest.fixture
def level(tmp_path):
    (tmp_path / "a.phd").write_bytes(b"old")
    return tmp_path / "a.phd"


def like_macos(monkeypatch, call):
    monkeypatch.setattr("fcntl.F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr("fcntl.fcntl", call)


@needs_fcntl
def test_macos_flushes_the_drive_for_files_folders_and_backups(level, tmp_path, monkeypatch):
    synced = set()
    like_macos(monkeypatch, lambda file, command: synced.add((os.fstat(file).st_ino, command)))
    FileTracker().write(level, {level: b"new"})
    write_folder(tmp_path / "new/game", {"deep/a.txt": b"a"})
    (backup,) = backups_of(level).glob("*/a.phd")
    text = tmp_path / "new/game/deep/a.txt"
    for path in (level, backup, *backup.parents[:4], text, *text.parents[:3]):
        assert (path.stat().st_ino, FULL_SYNC) in synced, path


@needs_fcntl
def test_a_drive_without_full_sync_gets_fsync(level, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    synced = set()
    like_macos(monkeypatch, unsupported)
    monkeypatch.setattr(os, "fsync", lambda file: synced.add(os.fstat(file).st_ino))
    write_files({level: b"new"})
    assert {level.stat().st_ino, level.parent.stat().st_ino} <= synced


MANY = {f"part-{n % 7}/{n}.txt": b"%d" % n for n in range(150)}
"""Enough files to be written on several threads."""


@pytest.mark.parametrize("is_there", [False, True], ids=["new folder", "empty folder"])
def test_each_of_many_files_is_flushed(tmp_path, monkeypatch, is_there):
    folder, synced = tmp_path / "game", set()
    if is_there:
        folder.mkdir()
    monkeypatch.setattr("formats.io.disk._sync", lambda file: synced.add(os.fstat(file).st_ino))
    write_folder(folder, MANY)
    assert {name: (folder / name).read_bytes() for name in MANY} == MANY
    assert {(folder / name).stat().st_ino for name in MANY} <= synced


@pytest.mark.parametrize("is_there", [False, True], ids=["new folder", "empty folder"])
@pytest.mark.parametrize("error", [FormatError, Cancelled])
def test_a_full_disk_or_a_cancel_among_many_files_leaves_none(
    tmp_path, monkeypatch, is_there, error
):
    folder, calls = tmp_path / "game", itertools.count()
    if is_there:
        folder.mkdir()

    def sync(descriptor):
        if error is FormatError and next(calls) == 100:
            raise OSError(errno.ENOSPC, "No space left on device")

    def progress(doing, done, total):
        if error is Cancelled and done > 50:
            raise Cancelled

    monkeypatch.setattr("formats.io.disk._sync", sync)
    with pytest.raises(error):
        write_folder(folder, MANY, progress)
    assert list(tmp_path.rglob("*")) == [folder] * is_there


def with_scanner(monkeypatch, refusals):
    """Each rename and removal is refused so many times before it works."""
    tries = Counter()

    def held(original):
        def call(path, *rest, **options):
            tries[original, path] += 1
            if tries[original, path] % (refusals + 1) and not str(path).endswith("-lock"):
                raise PermissionError(errno.EACCES, "It is being used by another process")
            return original(path, *rest, **options)

        return call

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, held(getattr(os, name)))


def test_a_save_waits_for_a_scanner(level, tmp_path, monkeypatch):
    notes = tmp_path / "a.sectorsmith/notes.json"
    write_files({notes: b"{}"})
    with_scanner(monkeypatch, 3)
    FileTracker().write(level, {level: b"new", notes: None})
    write_folder(tmp_path / "game", {"a.txt": b"a"})
    assert sorted(it.name for it in tmp_path.iterdir()) == ["a.phd", "a.sectorsmith", "game"]
    assert level.read_bytes() == b"new" and not notes.exists()
    assert [it.read_bytes() for it in backups_of(level).glob("*/a.phd")] == [b"old"]


def test_a_file_that_stays_held_fails_the_save_and_is_unchanged(level, monkeypatch):
    with_scanner(monkeypatch, 1000)
    with pytest.raises(FormatError, match="used by another process"):
        write_files({level: b"new"})
    assert level.read_bytes() == b"old"


def test_whoever_takes_the_lock_next_keeps_others_out(level, monkeypatch):
    release, next_holder = FileLock.release, []

    def hand_over(lock, *rest, **options):
        was_held = lock.is_locked
        release(lock, *rest, **options)
        if was_held and not next_holder:
            next_holder.append(FileLock(lock.lock_file, blocking=False))
            next_holder[0].acquire()

    with monkeypatch.context() as patch:
        patch.setattr(FileLock, "release", hand_over)
        write_files({level: b"new"})
    with pytest.raises(Timeout):
        FileLock(next_holder[0].lock_file, blocking=False).acquire()
    next_holder[0].release()


def test_a_save_that_waited_for_the_lock_sees_what_its_holder_wrote(level, monkeypatch):
    acquire, ledger = FileLock.acquire, FileTracker()
    ledger.read(level)

    def after_theirs(lock):
        level.write_bytes(b"theirs")
        return acquire(lock)

    monkeypatch.setattr(FileLock, "acquire", after_theirs)
    with pytest.raises(ChangedElsewhere):
        ledger.write(level, {level: b"mine"})
    assert level.read_bytes() == b"theirs"


@pytest.mark.parametrize("name", [".gitignore", ".git/config"])
def test_a_folder_with_only_dot_files_is_not_empty(tmp_path, name):
    write_files({tmp_path / name: b"mine"})
    with pytest.raises(FormatError, match=r"already holds other files, such as \.git"):
        write_folder(tmp_path, {name: b"the pak's", "a.txt": b"a"})
    assert [it.read_bytes() for it in tmp_path.rglob("*") if it.is_file()] == [b"mine"]


def test_a_folder_that_finder_has_shown_is_empty(tmp_path):
    (tmp_path / ".DS_Store").write_bytes(b"mine")
    write_folder(tmp_path, {".DS_Store": b"the pak's", "a.txt": b"a"})
    assert [it.read_bytes() for it in sorted(tmp_path.iterdir())] == [b"mine", b"a"]
