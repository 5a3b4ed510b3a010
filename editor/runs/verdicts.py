"""Running a recording as a test: checking its expectations, and explaining a failure."""

import math
import time
import traceback
from enum import StrEnum
from typing import NamedTuple

from editor.edits.spawn_tracking import spawn_of
from editor.runs.replay import Pace, is_alive, is_in_air, players, replayed
from editor.runs.wording import describe_expectation, describe_place, describe_time, fit_of
from engine.behaviours.mechanisms.doors import OPEN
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
from engine.play import AnyEntity, AnyWorld, begin
from engine.replay.explain import why, why_stage, why_trigger
from engine.sim.rooms.world import RoomWorld
from engine.sim.stage.world import StageWorld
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


def judge(
    project: Project, recording: Recording, on_progress: Pace = lambda ticks: None
) -> Verdict:
    """Replay a recording and check its expectations. It plays to the end, to catch any crash."""
    began, fit, world = time.perf_counter(), fit_of(project, recording), None
    if fit.obstacle:
        return Verdict(Outcome.UNPLAYABLE, fit.obstacle)
    try:
        world = begin(project, recording.setup)
        verdict = _ExpectationChecker(world, recording).verdict(on_progress)
    except Cancelled:
        raise
    except CannotPlay as error:
        return Verdict(Outcome.UNPLAYABLE, str(error))
    except Exception as error:  # A fault in the engine fails this recording, and no other.
        tick = world.state.tick if world else 0
        message = f"The simulation stopped at tick {tick}: {type(error).__name__}: {error}."
        verdict = Verdict(
            Outcome.CRASHED, message, max(tick - 1, 0), details=traceback.format_exc()
        )
    if verdict.outcome is not Outcome.PASSED and fit.change:
        verdict = verdict._replace(message=f"{verdict.message} {fit.doubt or fit.change}")
    return verdict._replace(seconds=time.perf_counter() - began)


class _ExpectationChecker:
    def __init__(self, world: AnyWorld, recording: Recording) -> None:
        self._world, self._recording = world, recording
        self._pending = recording.expectations
        self._met: list[Expectation] = []
        self._nearest: dict[Reaches, float] = {}
        self._players = players(world)
        self._death = "" if self._players else "there is no player"
        self._names: dict[Id, str] = {}
        self._created = -1
        self._defeated: set[Defeats] = set()

    def verdict(self, on_progress: Pace) -> Verdict:
        state = self._world.state
        for events in replayed(self._world, self._recording, on_progress):
            if not self._pending:
                continue
            self._record_deaths(events)
            for expected in list(self._pending):
                if self._is_met(expected):
                    self._pending.remove(expected)
                    self._met.append(expected)
                elif (
                    state.tick >= expected.tick
                    or state.ended
                    or (isinstance(expected, Survives) and self._death)
                ):
                    message = self._failure_message(expected)
                    return Verdict(Outcome.FAILED, message, state.tick, expected, tuple(self._met))
        return Verdict(Outcome.PASSED, met=tuple(self._met))

    def _record_deaths(self, events: list[Event]) -> None:
        """Record the names of new entities, and this tick's deaths."""
        state = self._world.state
        if state.created != self._created:
            self._created = state.created
            self._names.update((entity.id, entity.name) for entity in state.entities.values())
        for death in (event for event in events if event.kind is EventKind.DEATH):
            waiting = (each for each in self._pending if isinstance(each, Defeats))
            self._defeated.update(each for each in waiting if self._is_expected_death(death, each))
        for player in self._players:
            if not self._death and not is_alive(player):
                self._death = (
                    f"{player.name} died at {self._describe_now()}, in {self._location(player)}"
                )

    def _is_expected_death(self, death: Event, expected: Defeats) -> bool:
        if not isinstance(world := self._world, StageWorld):
            return death.entity == expected.item
        if not expected.number and not expected.is_deleted:
            return self._names.get(death.entity) == expected.item
        spawn = spawn_of(world.project, world.stage, expected, self._recording)
        return spawn is not None and death.subject == spawn.id

    def _is_met(self, expected: Expectation) -> bool:
        world, state = self._world, self._world.state
        match expected:
            case Reaches(position=position, within=within, landed=landed):
                distances = [
                    math.dist(position, (each.x, each.y, each.z))
                    for each in players(world)
                    if is_alive(each) and not (landed and is_in_air(each))
                ]
                self._nearest[expected] = min([self._nearest.get(expected, math.inf), *distances])
                return self._nearest[expected] <= within
            case Opens(item=item):
                return item in state.entities and state.entities[item].state == OPEN
            case Fires(trigger=trigger) if isinstance(world, RoomWorld):
                log = world.memory.trigger_logs.get(trigger)
                return log is not None and log.has_fired
            case Defeats():
                return expected in self._defeated
            case Survives():
                return not self._death and (state.tick >= expected.tick or state.ended)
        return isinstance(expected, Ends) and state.ended

    def _failure_message(self, expected: Expectation) -> str:
        world = self._world
        wanted = describe_expectation(world.project, self._recording.setup, expected)
        causes = [*self._failure_causes(expected), self._death]
        if world.state.ended:
            causes.append(f"the level ended at {self._describe_now()}")
        sentences = (f" {cause[0].upper()}{cause[1:]}." for cause in dict.fromkeys(causes) if cause)
        return f"Missed at tick {world.state.tick}: {wanted}.{''.join(sentences)}"

    def _failure_causes(self, expected: Expectation) -> list[str]:
        """Return the likely reasons why an expectation was not met."""
        world = self._world
        player_states = [
            f"{each.name} is in {self._location(each)}, playing {each.animation.name}"
            for each in filter(is_alive, players(world))
        ]
        match expected:
            case Reaches(landed=landed) if (nearest := self._nearest[expected]) < math.inf:
                is_stage = isinstance(world, StageWorld)
                gap = f"{nearest:.0f} px" if is_stage else f"{nearest / SECTOR:.1f} sectors"
                miss = f"it came no nearer than {gap}"
                return [f"on its feet, {miss}" if landed else miss, *player_states]
            case Defeats() if isinstance(world, StageWorld):
                return _why_undefeated(world, expected, self._recording)
            case Opens(item=item) | Defeats(item=item):
                entity = world.state.entities.get(item)
                return why(world, entity) if entity else ["the level has no such item"]
            case Fires(trigger=named) if isinstance(world, RoomWorld):
                trigger = world.level.triggers.get(named)
                return why_trigger(world, trigger) if trigger else ["the level has no such trigger"]
            case Fires():
                return ["the level has no such trigger"]
            case Ends():
                return why_stage(world) if isinstance(world, StageWorld) else player_states
        return []

    def _describe_now(self) -> str:
        return describe_time(self._world.project, self._recording.setup, self._world.state.tick)

    def _location(self, entity: AnyEntity) -> str:
        level = self._world.project.levels.get(self._recording.setup.level)
        place = describe_place(level, (round(entity.x), round(entity.y), round(entity.z)))
        return place if level else f"the stage at {place}"


def _why_undefeated(world: StageWorld, expected: Defeats, recording: Recording) -> list[str]:
    name, spawn = expected.item, spawn_of(world.project, world.stage, expected, recording)
    if expected.is_deleted or (expected.key and spawn is None):
        return ["that enemy has been deleted from the stage"]
    if expected.number and spawn is None:
        return ["the stage has no such enemy"]
    enemies = (it for it in world.actors() if (it.entry == spawn if spawn else it.name == name))
    left = [f"{name} has {it.health} health" for it in enemies]
    return left or [f"{name} is not on the stage", *why_stage(world)]
