"""Statistics over many runs: heat maps, and the triggers, secrets and spawns never reached."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from editor.descriptions import describe_entry, describe_trigger
from editor.runs.replay import TickProgress, is_alive, replay
from engine.game.game import Game
from engine.game.start import start_game
from engine.game.views import (
    EntityView,
)
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Recording
from engine.model.stage import Spawn
from engine.model.trigger import ActionKind, TriggerKind
from formats.progress import Cancelled

STAGE_SQUARE = 16
"""The side of a heat map's square on a stage, in pixels."""


class Heat(StrEnum):
    """What a heat map counts. The value is its label."""

    WENT = "Where they went"
    HURT = "Where they were hurt"
    DIED = "Where they died"


class Square(NamedTuple):
    room: Id
    x: int
    z: int


class Unreached(NamedTuple):
    """A trigger, secret or spawn that no run reached, with a sentence about it."""

    sentence: str
    id: Id
    """The id of the trigger, or of the stage's entry."""


@dataclass
class RunStatistics:
    """The totals of one or more runs: heat maps, triggers touched and fired, and secrets found."""

    runs: int = 0
    finished: int = 0
    broken: int = 0
    """How many runs could not be played to the end. What they did until then counts."""
    heat: dict[Heat, Counter[Square]] = field(default_factory=lambda: defaultdict(Counter))
    """Ticks spent, health lost and deaths, by square."""
    touched: set[Id] = field(default_factory=set)
    fired: set[Id] = field(default_factory=set)
    secrets: set[int] = field(default_factory=set)


def statistics_of(
    project: Project, recording: Recording, on_progress: TickProgress = lambda ticks: None
) -> RunStatistics:
    """Return what a run did on the level or stage that it begins with."""
    tally, game = RunStatistics(runs=1), None
    try:
        game = start_game(project, recording.setup)
        with suppress(_StageIsOver):
            replay(game, recording, on_progress, _HeatCounter(game, tally.heat).run)
    except Cancelled:
        raise
    except Exception:  # Running it as a test reports the error.
        tally.broken = 1
    if game:
        tally.touched, tally.fired, tally.secrets = game.coverage()
        entries = game.stage.entries if game.stage else ()
        tally.fired -= {entry.id for entry in entries if entry.at < recording.setup.scrolled}
        tally.finished = bool(game.cleared)
    return tally


def sum_statistics(tallies: Iterable[RunStatistics]) -> RunStatistics:
    total = RunStatistics()
    for each in tallies:
        total.runs += each.runs
        total.finished += each.finished
        total.broken += each.broken
        total.touched |= each.touched
        total.fired |= each.fired
        total.secrets |= each.secrets
        for kind in Heat:
            total.heat[kind].update(each.heat[kind])
    return total


def unreached(project: Project, level: Id, tally: RunStatistics) -> list[Unreached]:
    if stage := project.stages.get(level):
        return [
            Unreached(f"{describe_entry(project, entry)} at {entry.at}: never came", entry.id)
            for entry in stage.entries
            if isinstance(entry, Spawn) and entry.id not in tally.fired
        ]
    return list(_unreached_in_rooms(project, project.levels[level], tally))


def _unreached_in_rooms(
    project: Project, level: Level, tally: RunStatistics
) -> Iterator[Unreached]:
    """Yield the secrets not found, then the other triggers that never fired."""
    triggers = [it for it in level.triggers.by_id() if it.kind is not TriggerKind.DUMMY]
    room_phrases = {
        it.id: f" in {room.name}" for it in triggers if (room := level.rooms.get(it.room))
    }
    secrets = {
        action.number: trigger.id
        for trigger in triggers
        for action in trigger.actions
        if action.kind is ActionKind.SECRET
    }
    for number in sorted(secrets.keys() - tally.secrets):
        where = room_phrases.get(secrets[number], "")
        yield Unreached(f"Secret {number}{where}: nobody found it", secrets[number])
    for trigger in triggers:
        is_secret = {action.kind for action in trigger.actions} == {ActionKind.SECRET}
        if trigger.id not in tally.fired and not is_secret:
            what = f"{describe_trigger(project, level, trigger)}{room_phrases.get(trigger.id, '')}"
            outcome = (
                "reached, but never fired" if trigger.id in tally.touched else "nobody reached it"
            )
            yield Unreached(f"{what}: {outcome}", trigger.id)


class _StageIsOver(Exception):
    """Ends the replay of a run that goes on to another stage."""


class _HeatCounter:
    """Adds tick 0 and each tick that it runs to the heat maps."""

    def __init__(self, game: Game, heat: dict[Heat, Counter[Square]]) -> None:
        self._game, self._heat = game, heat
        self._side = STAGE_SQUARE if game.stage else SECTOR
        self._health: dict[EntityView, int] = {}
        """That of each player who was alive on the last tick."""
        self._count_tick()

    def run(self, buttons: frozenset[str], ticks: int) -> None:
        self._game.run(buttons, ticks, stop_at_end=True, until=self._count_tick)
        if self._game.cleared:
            raise _StageIsOver

    def _count_tick(self) -> bool:
        heat = self._heat
        for player, health in self._health.items():
            if player.health < health:
                heat[Heat.HURT][self._square_of(player)] += health - max(player.health, 0)
            if not is_alive(player):
                heat[Heat.DIED][self._square_of(player)] += 1
        self._health = {it: it.health for it in self._game.players() if is_alive(it)}
        for player in self._health:
            heat[Heat.WENT][self._square_of(player)] += 1
        return bool(self._game.cleared)

    def _square_of(self, entity: EntityView) -> Square:
        side = self._side
        return Square(self._game.room_of(entity), int(entity.x // side), int(entity.z // side))
