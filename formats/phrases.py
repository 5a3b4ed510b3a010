"""Lists of names, as they stand in a sentence."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    """Such as "Bat, Bear and Wolf"."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def first_few(names: Iterable[object], most: int) -> str:
    """Such as "Bat, Bear and 3 more"."""
    every = list(map(str, names))
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest
