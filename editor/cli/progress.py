"""Showing progress on a terminal, as one line that is erased at the end."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from editor.terminal import printable
from formats.progress import Progress, no_progress

_SHOW_DELAY = 0.2
"""Seconds before the line appears, and between its changes."""
_WIDTH = 72


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    due = time.monotonic() + _SHOW_DELAY

    def show(activity: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SHOW_DELAY
            _overwrite(f"{activity}: {done} of {total}")

    try:
        yield show
    finally:
        _overwrite("")


def _overwrite(line: str) -> None:
    print(f"{printable(line):{_WIDTH}.{_WIDTH}}", end="\r", file=sys.stderr, flush=True)
