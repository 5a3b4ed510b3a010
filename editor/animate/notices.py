"""Saying where a preview may differ from the real game."""

from collections.abc import Sequence

_MOST_NAMED = 12


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
