"""Terminal output: printing users' names safely, and showing progress."""

import re
import sys
from typing import TextIO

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
