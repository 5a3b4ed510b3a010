"""Running a recording as a test: checking its expectations, and explaining a failure."""

import math
import time
import traceback
from enum import StrEnum
from typing import NamedTuple

from editor.edits.spawn_tracking import expected_spawn
from editor.runs.descriptions import (
    compatibility_of,
    describe_expectation,
    describe_place,
    describe_time,
)
from editor.runs.replay import TickProgress, is_alive, replay_ticks
from engine.game.game import Game
from engine.game.start import start_game
from engine.game.views import (
    EntityView,
)
from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.model.project import Project
from engine.model.recording import (
    CannotPlay,
    Defeats,
    Ends,
    Expectation,
    Fires,
    Opens,
    Reaches,
    Recording,
    Survives,
)
from engine.model.room import SECTOR
from engine.model.stage import Stage
from formats.progress import Cancelled


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    CRASHED = "crashed"
    UNPLAYABLE = "unplayable"


class Verdict(NamedTuple):
    """The result of running one recording as a test."""

    outcome: Outcome
    message: str = ""
    tick: int = 0
    """The tick on which the test failed."""
    missed: Expectation | None = None
    """The first expectation that was not met."""
    met: tuple[Expectation, ...] = ()
    details: str = ""
    """The traceback of a crash."""
    seconds: float = 0
    """How long the replay took."""


def run_as_test(
    project: Project, recording: Recording, on_progress: TickProgress = lambda ticks: None
) -> Verdict:
    """Replay a recording and check its expectations. It plays to the end, to catch any crash."""
    began, fit, game = time.perf_counter(), compatibility_of(project, recording), None
    if fit.disabled_reason:
        return Verdict(Outcome.UNPLAYABLE, fit.disabled_reason)
    try:
        game = start_game(project, recording.setup)
        verdict = _ExpectationChecker(game, recording).verdict(on_progress)
    except Cancelled:
        raise
    except CannotPlay as error:
        return Verdict(Outcome.UNPLAYABLE, str(error))
    except Exception as error:  # A fault in the engine fails this recording, and no other.
        tick = game.tick if game else 0
        message = f"The simulation stopped at tick {tick}: {type(error).__name__}: {error}."
        verdict = Verdict(
            Outcome.CRASHED, message, max(tick - 1, 0), details=traceback.format_exc()
        )
    if verdict.outcome is not Outcome.PASSED and fit.change:
        verdict = verdict._replace(message=f"{verdict.message} {fit.warning or fit.change}")
    return verdict._replace(seconds=time.perf_counter() - began)


class _ExpectationChecker:
    def __init__(self, game: Game, recording: Recording) -> None:
        self._game, self._recording = game, recording
        self._pending = recording.expectations
        self._met: list[Expectation] = []
        self._nearest: dict[Reaches, float] = {}
        self._players = game.players()
        self._death = "" if self._players else "there is no player"
        self._names: dict[Id, str] = {}
        self._created = -1
        self._defeated: set[Defeats] = set()

    def verdict(self, on_progress: TickProgress) -> Verdict:
        game = self._game
        for events in replay_ticks(self._game, self._recording, on_progress):
            if not self._pending:
                continue
            self._record_deaths(events)
            for expected in list(self._pending):
                if self._is_met(expected):
                    self._pending.remove(expected)
                    self._met.append(expected)
                elif (
                    game.tick >= expected.tick
                    or game.has_ended
                    or (isinstance(expected, Survives) and self._death)
                ):
                    message = self._failure_message(expected)
                    return Verdict(Outcome.FAILED, message, game.tick, expected, tuple(self._met))
        return Verdict(Outcome.PASSED, met=tuple(self._met))

    def _record_deaths(self, events: list[Event]) -> None:
        """Record the names of new entities, and this tick's deaths."""
        game = self._game
        if game.created != self._created:
            self._created = game.created
            self._names.update((entity.id, entity.name) for entity in game.entities.values())
        for death in (event for event in events if event.kind is EventKind.DEATH):
            waiting = (each for each in self._pending if isinstance(each, Defeats))
            self._defeated.update(each for each in waiting if self._is_expected_death(death, each))
        for player in self._players:
            if not self._death and not is_alive(player):
                self._death = (
                    f"{player.name} died at {self._describe_now()}, in {self._location(player)}"
                )

    def _is_expected_death(self, death: Event, expected: Defeats) -> bool:
        if (stage := self._game.stage) is None:
            return death.entity == expected.item
        if not expected.number and not expected.is_deleted:
            return self._names.get(death.entity) == expected.item
        spawn = expected_spawn(self._game.project, stage, expected, self._recording)
        return spawn is not None and death.subject == spawn.id

    def _is_met(self, expected: Expectation) -> bool:
        game = self._game
        match expected:
            case Reaches(position=position, within=within, landed=landed):
                distances = [
                    math.dist(position, (each.x, each.y, each.z))
                    for each in game.players()
                    if is_alive(each) and not (landed and each.is_in_air)
                ]
                self._nearest[expected] = min([self._nearest.get(expected, math.inf), *distances])
                return self._nearest[expected] <= within
            case Opens(item=item):
                return game.is_open(item)
            case Fires(trigger=trigger):
                return game.has_fired(trigger)
            case Defeats():
                return expected in self._defeated
            case Survives():
                return not self._death and (game.tick >= expected.tick or game.has_ended)
        return isinstance(expected, Ends) and game.has_ended

    def _failure_message(self, expected: Expectation) -> str:
        game = self._game
        wanted = describe_expectation(game.project, self._recording.setup, expected)
        causes = [*self._failure_causes(expected), self._death]
        if game.has_ended:
            causes.append(f"the level ended at {self._describe_now()}")
        sentences = (f" {cause[0].upper()}{cause[1:]}." for cause in dict.fromkeys(causes) if cause)
        return f"Missed at tick {game.tick}: {wanted}.{''.join(sentences)}"

    def _failure_causes(self, expected: Expectation) -> list[str]:
        """Return the likely reasons why an expectation was not met."""
        game = self._game
        player_states = [
            f"{each.name} is in {self._location(each)}, playing {each.animation.name}"
            for each in filter(is_alive, game.players())
        ]
        match expected:
            case Reaches(landed=landed) if (nearest := self._nearest[expected]) < math.inf:
                gap = f"{nearest:.0f} px" if game.stage else f"{nearest / SECTOR:.1f} sectors"
                miss = f"it came no nearer than {gap}"
                return [f"on its feet, {miss}" if landed else miss, *player_states]
            case Defeats() if game.stage:
                return _why_undefeated(game, game.stage, expected, self._recording)
            case Opens(item=item) | Defeats(item=item):
                entity = game.entities.get(item)
                return game.why(entity) if entity else ["the level has no such item"]
            case Fires(trigger=named):
                trigger = game.level.triggers.get(named) if game.level else None
                return game.why_trigger(trigger) if trigger else ["the level has no such trigger"]
            case Ends():
                return game.why_stage() if game.stage else player_states
        return []

    def _describe_now(self) -> str:
        return describe_time(self._game.project, self._recording.setup, self._game.tick)

    def _location(self, entity: EntityView) -> str:
        level = self._game.project.levels.get(self._recording.setup.level)
        place = describe_place(level, (round(entity.x), round(entity.y), round(entity.z)))
        return place if level else f"the stage at {place}"


def _why_undefeated(game: Game, stage: Stage, expected: Defeats, recording: Recording) -> list[str]:
    name, spawn = expected.item, expected_spawn(game.project, stage, expected, recording)
    if expected.is_deleted or (expected.key and spawn is None):
        return ["that enemy has been deleted from the stage"]
    if expected.number and spawn is None:
        return ["the stage has no such enemy"]
    enemies = (
        it
        for it in game.entities.values()
        if (game.source_of(it) == spawn.id if spawn else it.name == name)
    )
    left = [f"{name} has {it.health} health" for it in enemies]
    return left or [f"{name} is not on the stage", *game.why_stage()]
