"""The rows that an inspector can show, as plain values."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Field:
    label: str


@dataclass(frozen=True)
class Heading(Field):
    pass


@dataclass(frozen=True)
class Note(Field):
    """A sentence across the whole width."""


@dataclass(frozen=True)
class ReadOnlyField(Field):
    value: str


@dataclass(frozen=True)
class Button(Field):
    run: Callable[[], object]
    disabled_reason: str = ""
    hint: str = ""


@dataclass(frozen=True, kw_only=True)
class Setting(Field):
    value: Any
    set: Callable[[Any], object]
    disabled_reason: str = ""
    """Why the setting is disabled, or "" if it is enabled."""
    hint: str = ""
    keyword: str = ""
    """OpenBOR's command for this setting, such as `nopain`. It is shown under the label."""
    remove: Callable[[], object] | None = None
    others: Collection[Any] = ()
    """The values of the rest of the selection. `set` gives the new value to all of it."""

    @property
    def is_mixed(self) -> bool:
        return any(other != self.value for other in self.others)


@dataclass(frozen=True, kw_only=True)
class Text(Setting):
    pass


@dataclass(frozen=True, kw_only=True)
class Toggle(Setting):
    pass


@dataclass(frozen=True, kw_only=True)
class Bits(Setting):
    """Five code bits. `set` is given a function from old bits to new, which changes only one."""


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    low: float = -32768
    high: float = 32767
    decimals: int = 0
    unit: str = ""
    at_lowest: str = ""
    """What to show in place of the lowest value."""


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    options: Mapping[Any, str]
    """The label of each value."""
