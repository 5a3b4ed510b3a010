"""Reading the scenario of `sectorsmith run`: which buttons are held on which ticks."""

import argparse
import difflib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from engine.game.game import Game
from formats.errors import FormatError
from formats.io.files import read_file
from formats.registry import native_format

_DEFAULT_SECONDS = 10


class Scenario(msgspec.Struct):
    level: str = ""
    ticks: Annotated[int, msgspec.Meta(ge=0)] | None = None
    inputs: tuple[tuple[int, int, tuple[str, ...]], ...] = ()

    def buttons(self, tick: int) -> set[str]:
        return {b for first, last, held in self.inputs if first <= tick <= last for b in held}

    def length(self, game: Game) -> int:
        return _DEFAULT_SECONDS * game.tick_rate if self.ticks is None else self.ticks


class Traces(NamedTuple):
    """Rows for `--trace` and `--item-trace`, headings first."""

    main: list[Sequence[object]]
    items: list[Sequence[object]]
    ticks: int = 0


Kind = TypeVar("Kind", bound=Scenario)


def level_of(options: argparse.Namespace) -> str | None:
    path = options.scenario
    return (native_format().decode(read_file(path), Scenario, path).level or None) if path else None


def read_scenario(
    options: argparse.Namespace, scenario_type: type[Kind], buttons: Collection[str]
) -> Kind:
    path = options.scenario
    scenario = _read_checking_keys(path, scenario_type) if path else scenario_type()
    for first, last, held in scenario.inputs:
        if last < first:
            raise FormatError(path, f"an input ends on tick {last}, before it starts on {first}")
        if unknown := [button for button in held if button not in buttons]:
            raise FormatError(path, f"{unknown[0]} is no button. There is: {', '.join(buttons)}")
    if options.ticks is not None:
        scenario.ticks = options.ticks
    return scenario


def _read_checking_keys(path: Path, scenario_type: type[Kind]) -> Kind:
    """Read a scenario, and refuse misspelt keys. Other unknown keys are allowed as notes."""
    text, known = read_file(path), scenario_type.__struct_fields__
    scenario = native_format().decode(text, scenario_type, path)
    for key in native_format().decode(text, dict[str, Any], path):
        if key not in known and (meant := difflib.get_close_matches(key.lower(), known, 1, 0.85)):
            raise FormatError(path, f'"{key}" is no key of a scenario. Is it "{meant[0]}"?')
    return scenario
