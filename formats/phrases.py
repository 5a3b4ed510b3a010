"""Formatting counts and lists of names for messages."""

from collections.abc import Iterable


def plural(noun: str, count: float) -> str:
    if count == 1:
        return noun
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 frame" or "1,200 boxes"."""
    return f"{count:,} {plural(noun, count)}"


def listed(names: Iterable[str]) -> str:
    """Join names as in "Bat, Bear and Wolf"."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def first_few(names: Iterable[object], most: int) -> str:
    """Join at most `most` names, as in "Bat, Bear and 3 more"."""
    every = list(map(str, names))
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest
