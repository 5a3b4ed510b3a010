"""Statistics over many runs: heat maps, and the triggers, secrets and spawns never reached."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from editor.descriptions import describe_entry, describe_trigger
from editor.runs.replay import TickProgress, is_alive, replay_ticks
from engine.game.game import Game
from engine.game.start import start_game
from engine.game.views import (
    EntityView,
)
from engine.model.base import Id
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Recording
from engine.model.room import SECTOR
from engine.model.stage import Spawn
from engine.model.trigger import ActionKind, TriggerKind
from formats.progress import Cancelled

STAGE_SQUARE = 16
"""The side of a heat map's square on a stage, in pixels."""


class Heat(StrEnum):
    WENT = "Where they went"
    HURT = "Where they were hurt"
    DIED = "Where they died"


class Square(NamedTuple):
    room: Id
    x: int
    z: int


class Unreached(NamedTuple):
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
    tally, game = RunStatistics(runs=1), None
    try:
        game = start_game(project, recording.setup)
        health: dict[EntityView, int] = {}
        for _ in replay_ticks(game, recording, on_progress):
            health = _count_tick(tally, game, health)
    except Cancelled:
        raise
    except Exception:  # Running it as a test reports the error.
        tally.broken = 1
    if game:
        tally.touched, tally.fired, tally.secrets = game.coverage()
        entries = game.stage.entries if game.stage else ()
        tally.fired -= {entry.id for entry in entries if entry.at < recording.setup.scrolled}
        tally.finished = game.has_ended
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


def _count_tick(
    tally: RunStatistics, game: Game, before: dict[EntityView, int]
) -> dict[EntityView, int]:
    """Add one tick to the heat maps, and return each living player's health for the next call."""
    for player, health in before.items():
        if player.health < health:
            tally.heat[Heat.HURT][_square_of(game, player)] += health - max(player.health, 0)
        if not is_alive(player):
            tally.heat[Heat.DIED][_square_of(game, player)] += 1
    living = {player: player.health for player in game.players() if is_alive(player)}
    for player in living:
        tally.heat[Heat.WENT][_square_of(game, player)] += 1
    return living


def _square_of(game: Game, entity: EntityView) -> Square:
    side = STAGE_SQUARE if game.stage else SECTOR
    return Square(game.room_of(entity), int(entity.x // side), int(entity.z // side))
