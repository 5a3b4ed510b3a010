"""File operations that survive a power cut or a virus scanner, and releasing a lock file."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BufferedRandom
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeAlias, TypeVar

from formats.progress import Progress, with_progress

if TYPE_CHECKING:
    from filelock import BaseFileLock

if sys.platform != "win32":
    import fcntl

Content: TypeAlias = bytes | BufferedRandom
"""What a file is to hold: bytes, or all of an open file that may be too large for memory."""
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Item = TypeVar("Item")

_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)
"""Seconds."""
_WRITING_THREADS, _BATCH = 16, 32


def with_retries(
    operation: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Call a file operation, and try again for three seconds while access is denied.

    On Windows a scanner or an indexer opens each new file, which cannot be renamed meanwhile.
    """
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            return operation(*args, **kwargs)
        time.sleep(delay)
    return operation(*args, **kwargs)


def write_new(file: Path, content: Content) -> None:
    """Create a file, which must not exist, and wait until its content is on the disk."""
    try:
        opened = file.open("xb")
    except FileNotFoundError:
        file.parent.mkdir(parents=True, exist_ok=True)
        opened = file.open("xb")
    with opened as stream:
        if isinstance(content, BufferedRandom):
            content.seek(0)
            shutil.copyfileobj(content, stream)
        else:
            stream.write(content)
        stream.flush()
        _sync(stream.fileno())


def write_each(items: Sequence[Item], write: Callable[[Item], None], progress: Progress) -> None:
    """Call `write` for each item. When this returns or raises, no call is still running.

    Many are written on several threads, since a drive completes the flushes that wait together.
    """
    if len(items) <= _BATCH:
        for item in with_progress(items, "Writing files", progress):
            write(item)
        return
    batches = [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]
    pool = ThreadPoolExecutor(_WRITING_THREADS)
    try:
        jobs = [pool.submit(list, map(write, batch)) for batch in batches]
        for number, job in enumerate(jobs):
            progress("Writing files", number * _BATCH, len(items))
            job.result()
    finally:
        pool.shutdown(cancel_futures=True)


def make_folder(folder: Path) -> None:
    """Create a folder and any missing parents, and wait until they are on the disk."""
    missing = list(takewhile(lambda it: not it.exists(), (folder, *folder.parents)))
    folder.mkdir(parents=True, exist_ok=True)
    sync_folders(it.parent for it in missing)


def sync_folders(folders: Iterable[Path]) -> None:
    """Wait until the folders' entries are on the disk, so that renames keep their order."""
    for folder in folders:
        with suppress(OSError):  # Windows and some network drives cannot.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync(descriptor)
            finally:
                os.close(descriptor)


def release_lock(lock: "BaseFileLock") -> None:
    """Release a lock, if it is held, and remove its file."""
    if lock.is_locked:
        # After the release the file may be the next holder's. A waiter that gets the removed
        # file notices and starts again. Windows refuses here, and filelock removes it there.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def _sync(descriptor: int) -> None:
    # On macOS, fsync leaves the data in the drive's cache.
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno in (errno.EIO, errno.ENOSPC):  # Any other means that the drive lacks it.
                raise
    os.fsync(descriptor)
