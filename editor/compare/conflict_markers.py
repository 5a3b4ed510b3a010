"""Writing git's conflict markers, and reading the versions that they enclose."""

import re
from difflib import SequenceMatcher

MARKER_SIZE = 7

_LINES = rb"(?:(?![<|=>]).*\n)*"
_INNERMOST = re.compile(
    rb"^<+ .*\n(%s)(?:\|+ .*\n%s)?=+\r?\n(%s)>+ .*\n?" % (_LINES, _LINES, _LINES), re.MULTILINE
)
_MOST_VERSIONS = 16


def with_conflict_markers(ours: bytes, theirs: bytes, size: int) -> bytes:
    """Return one text, with markers of this size round the lines that differ."""
    a, b = ([line + b"\n" for line in each.splitlines()] for each in (ours, theirs))
    start, middle, end = b"<" * size + b" ours\n", b"=" * size + b"\n", b">" * size + b" theirs\n"
    if has_markers(ours) or has_markers(theirs):  # Conflicts must nest, and never overlap.
        return b"".join((start, *a, middle, *b, end))
    if len(a) == len(b):  # Grid rows look alike, and must not be paired with their neighbours.
        a_keys, b_keys = list(enumerate(a)), list(enumerate(b))
    else:
        a_keys, b_keys = [(0, line) for line in a], [(0, line) for line in b]
    lines: list[bytes] = []
    for change, i, i_end, k, k_end in SequenceMatcher(None, a_keys, b_keys).get_opcodes():
        if change == "equal":
            lines += a[i:i_end]
        else:
            lines += start, *a[i:i_end], middle, *b[k:k_end], end
    return b"".join(lines)


def has_markers(content: bytes) -> bool:
    return _INNERMOST.search(content) is not None


def versions_in(content: bytes) -> list[bytes]:
    """Return the texts that JSON with conflict markers stands for, or none if they are too many."""
    versions = [content]
    for _ in range(_MOST_VERSIONS):
        if not any(map(has_markers, versions)):
            return versions
        halves = (_INNERMOST.sub(half, it) for it in versions for half in (rb"\1", rb"\2"))
        if len(versions := list(dict.fromkeys(halves))) > _MOST_VERSIONS:
            break
    return []
