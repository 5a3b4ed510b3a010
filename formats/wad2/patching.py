"""Changing a part of a chunk, so that the rest of it stays as it was read."""

from collections.abc import Container, Iterable, Mapping, Sequence
from operator import ne

from formats.chunks import Chunk, leb


def with_numbers(stored: Chunk, numbers: Mapping[int, int]) -> Chunk:
    """Return a chunk with some of the LEB128 numbers that it starts with replaced, by position."""
    cursor, fields = stored.fields(), []
    for position in range(max(numbers, default=-1) + 1):
        start, old = cursor.at, cursor.leb()
        new = numbers.get(position, old)
        fields.append(stored.data[start : cursor.at] if new == old else leb(new))
    return stored.with_payload(b"".join([*fields, cursor.rest()]))


def with_list(stored: Chunk, numbers: int, children: Iterable[Chunk]) -> Chunk:
    """Return a chunk with another list after the `numbers` that it starts with."""
    cursor = stored.fields()
    cursor.lebs(numbers)
    return stored.with_children(children, cursor.used)


def replaced(
    children: Sequence[Chunk], names: Container[bytes], new: Iterable[Chunk]
) -> list[Chunk]:
    """Return a list with `new` in place of the chunks of these names, or else at its end."""
    place = next((n for n, child in enumerate(children) if child.name in names), len(children))
    return [*children[:place], *new, *(it for it in children[place:] if it.name not in names)]


def counterparts(
    old: Sequence[tuple[object, ...]], new: Sequence[tuple[object, ...]], most_changed: int
) -> list[int | None]:
    """Return for each new record the index of the old one that it was edited from, or None.

    Records have no ids, so the most alike are paired first. Their first fields must be equal.
    """
    found: list[int | None] = [None] * len(new)
    unused = dict(enumerate(old))
    for changed in range(most_changed + 1):
        for position, record in enumerate(new):
            if found[position] is None:
                alike = (
                    index
                    for index, other in unused.items()
                    if other[0] == record[0] and sum(map(ne, other, record)) == changed
                )
                if (index := next(alike, None)) is not None:
                    found[position] = index
                    del unused[index]
    return found
