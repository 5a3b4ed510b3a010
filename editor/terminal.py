"""Terminal output: printing users' names safely, and showing progress."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from formats.progress import Progress, no_progress

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, line separators, overrides of the writing direction, and undecoded bytes."""


def printable(text: str) -> str:
    """Return the text as one line, with a backslash escape for each unprintable character."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1].replace(r"\udc", r"\x"), text)


def print_lines(*lines: str, file: TextIO | None = None) -> None:
    """Print each line, escaping what is unprintable or missing from the stream's encoding."""
    stream = file or sys.stdout
    encoding = getattr(stream, "encoding", None) or "utf-8"
    for line in lines:
        print(printable(line).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def print_error(*lines: str) -> None:
    print_lines(*lines, file=sys.stderr)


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
