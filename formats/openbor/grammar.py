"""Commands as tables of the values that their words set. Readers and writers share the tables."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from formats.openbor.text import Line, spelt
from formats.paths import fold_path

Values: TypeAlias = dict[str, Any]

_LOOSE = re.compile(r"[+-]?(?:[0-9]{1,9}\.?[0-9]*|\.[0-9]+)")


class Argument(NamedTuple):
    name: str
    read: Callable[[Line, int], Any]
    spell: Callable[[Any], str] = str
    is_rest: bool = False
    """Whether it takes all the words that are left."""


Grammar: TypeAlias = Mapping[str, tuple[Argument, ...]]


def absorb(values: Values, line: Line, arguments: tuple[Argument, ...]) -> None:
    for position, argument in enumerate(arguments, 1):
        values[argument.name] = argument.read(line, position)


def wholes(*names: str) -> tuple[Argument, ...]:
    return tuple(Argument(name, Line.whole) for name in names)


def decimals(*names: str) -> tuple[Argument, ...]:
    return tuple(Argument(name, Line.decimal, spelt) for name in names)


def scaled(name: str, per: float, least: float = -1e18, most: float = 1e18) -> tuple[Argument, ...]:
    """A number that is written `per` times as large, and may begin with its point."""

    def read(line: Line, position: int) -> float:
        found = _LOOSE.match(line.word(position))
        return min(max(round(float(found[0]) / per, 9) if found else 0, least), most)

    return (Argument(name, read, lambda value: spelt(value * per)),)


def flags(*names: str) -> tuple[Argument, ...]:
    return tuple(
        Argument(name, lambda line, at: line.whole(at) != 0, lambda on: str(int(on)))
        for name in names
    )


def keys(*names: str) -> tuple[Argument, ...]:
    """Paths and the names of models."""
    return tuple(Argument(name, key_at, lambda key: key or "none") for name in names)


def texts(*names: str) -> tuple[Argument, ...]:
    return tuple(Argument(name, Line.word) for name in names)


def rest(name: str, read: Callable[[Line, int], Any] | None = None) -> tuple[Argument, ...]:
    def read_all(line: Line, first: int) -> tuple[Any, ...]:
        return tuple((read or key_at)(line, at) for at in range(first, len(line.words)))

    def spell(values: tuple[Any, ...]) -> str:
        return " ".join("none" if value == "" else str(value) for value in values)

    return (Argument(name, read_all, spell, is_rest=True),)


def named(name: str, words: Mapping[str, Any]) -> tuple[Argument, ...]:
    """A number for which there are words too."""

    def read(line: Line, position: int) -> Any:
        return words.get(line.word(position).lower(), line.whole(position))

    return (Argument(name, read),)


def key_at(line: Line, position: int) -> str:
    key = (line.resolve or fold_path)(line.word(position))
    return "" if key == "none" else key
