"""The rows that an inspector can show, as plain values."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Field:
    """One row of an inspector."""

    label: str


@dataclass(frozen=True)
class Heading(Field):
    """The title of a group of rows."""


@dataclass(frozen=True)
class Note(Field):
    """A sentence across the whole width."""


@dataclass(frozen=True)
class ReadOnlyField(Field):
    """A label beside a value that cannot be edited."""

    value: str


@dataclass(frozen=True)
class Button(Field):
    """A button across the whole width, which calls `run`."""

    run: Callable[[], object]
    disabled_reason: str = ""
    hint: str = ""


@dataclass(frozen=True, kw_only=True)
class Setting(Field):
    """The base class of editable rows. Each shows `value`, and passes a new one to `set`."""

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
    """A setting that is edited as a line of text."""


@dataclass(frozen=True, kw_only=True)
class Toggle(Setting):
    """A setting that is edited as a check box."""


@dataclass(frozen=True, kw_only=True)
class Bits(Setting):
    """Five code bits. `set` is given a function from old bits to new, which changes only one."""


@dataclass(frozen=True, kw_only=True)
class ColourField(Setting):
    """A red, green and blue, shown as a swatch that opens a colour dialog."""


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    """A setting that is edited in a spin box."""

    low: float = -32768
    high: float = 32767
    decimals: int = 0
    trims_zeros: bool = False
    """Whether it shows 2 for 2.000, since most of its values are whole."""
    unit: str = ""
    at_lowest: str = ""
    """What to show in place of the lowest value."""


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    """A setting that is picked from a drop-down list."""

    options: Mapping[Any, str]
    """The label of each value."""
    disabled_options: Mapping[Any, str] | None = None
    """Why each of the values that cannot be picked is disabled."""
