"""Reading the scenario of `sectorsmith run`: which buttons are held on which ticks."""

import argparse
import difflib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar

import msgspec

from engine.game.game import LONGEST_RUN, Game
from formats.errors import FormatError
from formats.io.files import read_file
from formats.registry import native_format

_DEFAULT_SECONDS = 10


class Scenario(msgspec.Struct):
    level: str = ""
    level_set: str | None = msgspec.field(default=None, name="set")
    ticks: Annotated[int, msgspec.Meta(ge=0)] | None = None
    seed: int | None = None
    inputs: tuple[tuple[int, int, tuple[str, ...]], ...] = ()

    def buttons(self, tick: int) -> set[str]:
        return {b for first, last, held in self.inputs if first <= tick <= last for b in held}

    def holds(self, until: int) -> Iterator[tuple[frozenset[str], int]]:
        """Yield the buttons of the ticks from 1 to `until`, each with how long they are held."""
        changes = defaultdict[int, Counter[str]](Counter)
        for first, last, buttons in self.inputs:
            changes[max(first, 1)].update(buttons)
            changes[max(last + 1, 1)].subtract(buttons)
        held = Counter[str]()
        for start, end in pairwise(sorted({1, until + 1, *(it for it in changes if it <= until)})):
            held.update(changes.get(start))
            for tick in range(start, end, LONGEST_RUN):
                yield frozenset(+held), min(end - tick, LONGEST_RUN)

    def length(self, game: Game) -> int:
        return _DEFAULT_SECONDS * game.tick_rate if self.ticks is None else self.ticks


WriteRows: TypeAlias = Callable[[Iterable[Sequence[object]]], None]


class Traces(NamedTuple):
    """What takes the rows of `--trace` and of `--item-trace`. None if it was not asked for."""

    main: WriteRows | None
    items: WriteRows | None


Kind = TypeVar("Kind", bound=Scenario)


def play_scenario(
    game: Game,
    scenario: Scenario,
    until: int,
    trace: Callable[[], None] | None,
    stop_at_end: bool = False,
) -> None:
    """Play up to the tick `until`, and call `trace` at tick 0 and after each tick."""

    def after_tick() -> bool:
        if trace:
            trace()
        return False

    after_tick()
    for buttons, ticks in scenario.holds(until):
        if stop_at_end and game.has_ended:
            break
        game.run(buttons, ticks, stop_at_end=stop_at_end, until=after_tick if trace else None)


def start_of(options: argparse.Namespace) -> tuple[str | None, str | None]:
    """Return the level and the set that the options name, or else the scenario."""
    path = options.scenario
    scenario = native_format().decode(read_file(path), Scenario, path) if path else Scenario()
    return options.level or scenario.level or None, options.set or scenario.level_set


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
    """Read a scenario, and refuse a key that it does not know."""
    text, known = read_file(path), scenario_type.__struct_encode_fields__
    scenario = native_format().decode(text, scenario_type, path)
    for key in native_format().decode(text, dict[str, Any], path):
        if key not in known:
            meant = difflib.get_close_matches(key.lower(), known, 1, 0.85)
            hint = f'Is it "{meant[0]}"?' if meant else f"There is: {', '.join(known)}"
            raise FormatError(path, f'"{key}" is no key of a scenario. {hint}')
    return scenario
