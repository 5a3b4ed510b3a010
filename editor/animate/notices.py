"""Saying where a preview may differ from the real game."""

from collections.abc import Iterator, Sequence

from editor.shell.fields import Field, Heading, Note
from engine.model.objects import Object

_MOST_NAMED = 12


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def unsimulated_fields(kind: Object) -> Iterator[Field]:
    if kind.unsimulated:
        names = listed(kind.unsimulated)
        yield Heading("Not simulated")
        yield Note(f"Kept in {kind.name}, but not played here: {names}.")
