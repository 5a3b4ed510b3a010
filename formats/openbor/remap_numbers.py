"""Renumbering `fmap`, `komap` and `hmap` when a model's remaps are added or removed."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from engine.model.objects import Remap
from formats.openbor.text import Line


def with_remaps_renumbered(
    lines: Sequence[Line], had: Sequence[Remap], wanted: Sequence[Remap]
) -> list[Line]:
    """Return the lines with their remap numbers updated. A removed remap becomes 0."""
    numbers = _new_numbers(had, wanted)

    def renumbered(line: Line) -> Line:
        count = 2 if line.command == "hmap" else 1
        old = [line.integer(1), line.integer(count)]
        if not 0 < old[0] <= min(old[1], len(had)):
            return line
        left = [new for number, new in numbers.items() if old[0] <= number <= old[1]] or [0]
        new = [left[0], left[-1] if old[1] <= len(had) else old[1]]
        words = [line.words[0], *map(str, new[:count]), *line.words[count + 1 :]]
        return line if new == old else line.with_words(words)

    return [renumbered(it) if it.command in ("fmap", "komap", "hmap") else it for it in lines]


def _new_numbers(had: Sequence[Remap], wanted: Sequence[Remap]) -> dict[int, int]:
    """Return the new number of each remap that is left, even if its file has changed."""
    changes = SequenceMatcher(None, had, wanted, autojunk=False).get_opcodes()
    return {
        old + 1: new + 1
        for _, first, last, start, stop in changes
        for old, new in zip(range(first, last), range(start, stop), strict=False)
    }
