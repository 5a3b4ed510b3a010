"""Commands as tables of the values that their words set. Readers and writers share the tables."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import astuple

from formats.openbor.text import Line, format_number
from formats.paths import fold_path

Values: TypeAlias = dict[str, Any]

TURNS = {"same": 1, "opposite": -1, "right": 2, "left": -2, "toward": 3, "away": 4}
"""The words for the ways in which one entity turns another."""

_LOOSE = re.compile(r"[+-]?(?:[0-9]{1,9}\.?[0-9]*|\.[0-9]+)")


class Argument(NamedTuple):
    """One argument of a command: the value that it sets, and how to parse and format it."""

    name: str
    read: Callable[[Line, int], Any]
    format: Callable[[Any], str] = str
    is_rest: bool = False
    """Whether it takes all the words that are left."""
    is_optional: bool = False
    """Whether a new line leaves it out if it is the last, and 0."""
    unset: str = "0"
    """The word for no value, where a later word of the line has to be written."""


Grammar: TypeAlias = Mapping[str, tuple[Argument, ...]]


def read_arguments(values: Values, line: Line, arguments: tuple[Argument, ...]) -> None:
    """Parse a line's arguments into `values`."""
    for position, argument in enumerate(arguments, 1):
        values[argument.name] = argument.read(line, position)


def integers(*names: str) -> tuple[Argument, ...]:
    """Return integer arguments."""
    return tuple(Argument(name, Line.integer) for name in names)


def decimals(*names: str) -> tuple[Argument, ...]:
    """Return decimal arguments."""
    return tuple(Argument(name, Line.decimal, format_number) for name in names)


def optional(*arguments: Argument) -> tuple[Argument, ...]:
    """Return the arguments as ones that a new line can leave out."""
    return tuple(each._replace(is_optional=True) for each in arguments)


def truncated(*names: str) -> tuple[Argument, ...]:
    """Return decimal arguments of which OpenBOR keeps the whole part."""
    return tuple(
        Argument(name, lambda line, at: int(line.decimal(at)), format_number) for name in names
    )


def loose(name: str) -> tuple[Argument, ...]:
    """Return a decimal argument that may begin with its point, as `.5` does."""
    return scaled(name, 1)


def group(name: str, arguments: tuple[Argument, ...], kind: Any = None) -> tuple[Argument, ...]:
    """Return one argument that takes several words: as a struct of `kind`, or else a tuple."""

    def read(line: Line, first: int) -> Any:
        values = [each.read(line, at) for at, each in enumerate(arguments, first)]
        return kind(*values) if kind else tuple(values)

    def spell(value: Any) -> str:
        pairs = zip(arguments, astuple(value) if kind else value, strict=True)
        return " ".join(each.format(part) for each, part in pairs)

    return (Argument(name, read, spell, is_rest=True),)


def scaled(name: str, per: float, least: float = -1e18, most: float = 1e18) -> tuple[Argument, ...]:
    """Return a decimal argument that is written `per` times as large as its value."""

    def read(line: Line, position: int) -> float:
        found = _LOOSE.match(line.word(position))
        return min(max(round(float(found[0]) / per, 9) if found else 0, least), most)

    return (Argument(name, read, lambda value: format_number(value * per)),)


def flags(*names: str) -> tuple[Argument, ...]:
    """Return arguments that are 0 or 1."""
    return tuple(
        Argument(name, lambda line, at: line.integer(at) != 0, lambda on: str(int(on)))
        for name in names
    )


def levels(*names: str) -> tuple[Argument, ...]:
    """Return integer arguments whose value may also be a bool."""
    return tuple(Argument(name, Line.integer, lambda level: str(int(level))) for name in names)


def keys(*names: str) -> tuple[Argument, ...]:
    """Return arguments that are paths or model names."""
    return tuple(Argument(name, key_at, lambda key: key or "none") for name in names)


def texts(*names: str) -> tuple[Argument, ...]:
    """Return arguments that are kept as written."""
    return tuple(Argument(name, Line.word) for name in names)


def remaining_words(
    name: str, read: Callable[[Line, int], Any] | None = None
) -> tuple[Argument, ...]:
    """Return an argument that takes all the remaining words."""

    def read_all(line: Line, first: int) -> tuple[Any, ...]:
        return tuple((read or key_at)(line, at) for at in range(first, len(line.words)))

    def spell(values: tuple[Any, ...]) -> str:
        return " ".join("none" if value == "" else str(value) for value in values)

    return (Argument(name, read_all, spell, is_rest=True),)


def named_integer(name: str, words: Mapping[str, Any]) -> tuple[Argument, ...]:
    """Return an integer argument that may also be written as one of `words`."""

    def read(line: Line, position: int) -> Any:
        return words.get(line.word(position).lower(), line.integer(position))

    return (Argument(name, read),)


def key_at(line: Line, position: int) -> str:
    """Return the key of the path or model name at a position in a line, or "" for `none`."""
    key = (line.resolve or fold_path)(line.word(position))
    return "" if key == "none" else key
