"""Comparing and merging the OpenBOR text of objects, animations and stages, line by line."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.objects import Object
from engine.model.stage import Stage
from formats.phrases import counted
from formats.registry import text_format

Lines: TypeAlias = tuple[str, ...]
Row = TypeVar("Row", Object, Animation, Stage)

_LONGEST_QUOTE = 60


class _Hunk(NamedTuple):
    start: int
    stop: int
    lines: Lines

    def overlaps(self, other: "_Hunk") -> bool:
        is_same_place = (self.start, self.stop) == (other.start, other.stop)
        return is_same_place or (self.start < other.stop and other.start < self.stop)


def merged_lines(base: Lines, preferred: Lines, other: Lines) -> tuple[Lines, bool]:
    """Return the text with both sides' changes, and whether one of `other`'s had to give way."""
    first = list(_hunks(base, preferred))
    second = [hunk for hunk in _hunks(base, other) if hunk not in first]
    fitting = [hunk for hunk in second if not any(map(hunk.overlaps, first))]
    lines = list(base)
    for start, stop, new in sorted([*first, *fitting], reverse=True):
        lines[start:stop] = new
    return tuple(lines), len(fitting) < len(second)


def describe_change(old: Lines, new: Lines) -> str:
    """Return a few words on how the scripts, comments and unsimulated commands differ."""
    before, after = tuple(text_format().not_in_fields(old)), tuple(text_format().not_in_fields(new))
    hunks = list(_hunks(before, after))
    if not hunks:
        return "text changed"
    start, stop, lines = hunks[0]
    was, now = (f"`{it[0][:_LONGEST_QUOTE]}`" if it else "" for it in (before[start:stop], lines))
    told = f"{was} changed to {now}" if was and now else f"{now} added" if now else f"{was} removed"
    more = sum(max(it.stop - it.start, len(it.lines)) for it in hunks) - 1
    return f"{told}, and {counted(more, 'more line')}" if more else told


def with_text_of(versions: Sequence[Row], like: Row) -> list[Row]:
    """Return the versions with `like`'s text, if the first's differs only in what fields hold.

    A saved edit is in the file's text, but not in that which the open document holds.
    """
    old = versions[0].source
    if old == like.source or text_format().not_in_fields(old) != text_format().not_in_fields(
        like.source
    ):
        return list(versions)
    return [replace(it, source=like.source) if it.source == old else it for it in versions]


def _hunks(old: Lines, new: Lines) -> Iterator[_Hunk]:
    for change, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if change != "equal":
            yield _Hunk(start, stop, new[first:last])
