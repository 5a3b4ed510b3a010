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
from editor.runs.replay import TickProgress, is_alive, replay
from engine.game.game import Game
from engine.game.start import start_game
from engine.game.views import (
    EntityView,
)
from engine.model.events import Event, EventKind
from engine.model.heights import SECTOR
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
    stage_of,
)
from engine.model.stage import Stage
from engine.script.errors import ScriptError
from formats.progress import Cancelled


class Outcome(StrEnum):
    """How running a recording as a test ended."""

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
    """The traceback of a crash, or a script's call stack."""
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
    except ScriptError as error:
        tick = game.tick if game else 0
        message = f"Script error at tick {tick}: {error}"
        message += "" if message.endswith("?") else "."
        calls = "\n".join(error.call_stack())
        verdict = Verdict(Outcome.CRASHED, message, max(tick - 1, 0), details=calls)
    except Exception as error:  # A fault in the engine fails this recording, and no other.
        tick = game.tick if game else 0
        message = f"The simulation stopped at tick {tick}: {type(error).__name__}: {error}."
        verdict = Verdict(
            Outcome.CRASHED, message, max(tick - 1, 0), details=traceback.format_exc()
        )
    if verdict.outcome is not Outcome.PASSED and fit.change:
        verdict = verdict._replace(message=f"{verdict.message} {fit.warning or fit.change}")
    return verdict._replace(seconds=time.perf_counter() - began)


class _Missed(Exception):
    """Ends a replay at the first expectation that is not met. Its argument is the `Verdict`."""


class _ExpectationChecker:
    """Checks at deadlines and wherever a run stops, and on each tick only what may not last."""

    def __init__(self, game: Game, recording: Recording) -> None:
        self._game, self._recording = game, recording
        self._met: list[Expectation] = []
        self._nearest: dict[Reaches, float] = {}
        self._players = game.players()
        self._death = "" if self._players or recording.setup.from_start else "there is no player"
        self._names = {entity.id: entity.name for entity in game.entities.values()}
        self._created, self._cleared = game.created, 0
        self._defeated: set[Defeats] = set()
        self._set_pending(recording.expectations)

    def verdict(self, on_progress: TickProgress) -> Verdict:
        try:
            self._check([])
            replay(self._game, self._recording, on_progress, self._run)
        except _Missed as missed:
            verdict: Verdict = missed.args[0]
            return verdict
        return Verdict(Outcome.PASSED, met=tuple(self._met))

    def _set_pending(self, pending: list[Expectation]) -> None:
        self._pending = pending
        self._deadline = min((it.tick for it in pending), default=0)
        self._transient = [it for it in pending if isinstance(it, Reaches | Opens)]
        """Those that may hold for one tick only."""
        self._needs_names = any(isinstance(it, Defeats) for it in pending)

    def _run(self, buttons: frozenset[str], ticks: int) -> None:
        game = self._game
        if not self._pending:
            game.run(buttons, ticks, stop_at_end=True)
            return
        events = game.run(
            buttons,
            min(ticks, self._deadline - game.tick),
            stop_at_end=True,
            stop_at_new_entity=self._needs_names,
            until=self._is_check_due,
        )
        self._check(events)

    def _is_check_due(self) -> bool:
        has_died = not self._death and not all(map(is_alive, self._players))
        has_moved_on = self._recording.setup.level_set is not None and (
            len(self._game.cleared) != self._cleared or self._game.players() != self._players
        )
        return has_died or has_moved_on or any(map(self._is_met, self._transient))

    def _check(self, events: list[Event]) -> None:
        """Note the expectations that are met by now, and raise `_Missed` for one that cannot be."""
        game = self._game
        self._record_deaths(events)
        if met := [it for it in self._pending if self._is_met(it)]:
            self._met += met
            self._set_pending([it for it in self._pending if it not in met])
        if game.tick >= self._deadline or game.has_ended or self._death:
            for it in self._pending:
                is_dead = isinstance(it, Survives) and self._death
                if game.tick >= it.tick or game.has_ended or is_dead:
                    message = self._failure_message(it)
                    raise _Missed(Verdict(Outcome.FAILED, message, game.tick, it, tuple(self._met)))

    def _record_deaths(self, events: list[Event]) -> None:
        """Record the names of new entities, and the deaths among these events."""
        game = self._game
        if self._needs_names:
            self._names.update((it.id, it.name) for it in game.created_since(self._created))
            self._created = game.created
            for death in (event for event in events if event.kind is EventKind.DEATH):
                waiting = (it for it in self._pending if isinstance(it, Defeats))
                self._defeated.update(it for it in waiting if self._is_expected_death(death, it))
        for player in self._players:
            # One that has left a level or a stage alive is gone, but keeps its health.
            has_left = bool(game.stage or game.cleared) and player.health > 0
            if not (self._death or has_left or is_alive(player)):
                self._death = (
                    f"{player.name} died at {self._describe_now()}, in {self._location(player)}"
                )
        if self._recording.setup.level_set is not None:
            self._players, self._cleared = game.players(), len(game.cleared)

    def _is_on_its_stage(self, expected: Expectation) -> bool:
        return self._game.place == stage_of(expected, self._recording.setup)

    def _is_expected_death(self, death: Event, expected: Defeats) -> bool:
        if not self._is_on_its_stage(expected):
            return False
        if (stage := self._game.stage) is None:
            return death.entity == expected.item
        if not expected.number and not expected.is_deleted:
            return self._names.get(death.entity) == expected.item
        spawn = expected_spawn(self._game.project, stage, expected, self._recording)
        return spawn is not None and death.subject == spawn.id

    def _is_met(self, expected: Expectation) -> bool:
        game = self._game
        match expected:
            case Reaches():
                return self._is_on_its_stage(expected) and self._has_reached(expected)
            case Opens(item=item):
                return game.is_open(item) and self._is_on_its_stage(expected)
            case Fires(trigger=trigger):
                return game.has_fired(trigger) and self._is_on_its_stage(expected)
            case Defeats():
                return expected in self._defeated
            case Survives():
                return not self._death and (game.tick >= expected.tick or game.has_ended)
        return (
            isinstance(expected, Ends) and stage_of(expected, self._recording.setup) in game.cleared
        )

    def _has_reached(self, expected: Reaches) -> bool:
        nearest = self._nearest.get(expected, math.inf)
        for it in self._game.players():
            distance = math.dist(expected.position, (it.x, it.y, it.z))
            if distance < nearest and is_alive(it) and not (expected.landed and it.is_in_air):
                self._nearest[expected] = nearest = distance
        return nearest <= expected.within

    def _failure_message(self, expected: Expectation) -> str:
        game = self._game
        wanted = describe_expectation(game.project, self._recording.setup, expected)
        causes = [*self._failure_causes(expected), self._death]
        if game.has_ended:
            what = "level" if self._recording.setup.level_set is None else "game"
            causes.append(f"the {what} ended at {self._describe_now()}")
        sentences = (f" {cause[0].upper()}{cause[1:]}." for cause in dict.fromkeys(causes) if cause)
        return f"Missed at tick {game.tick}: {wanted}.{''.join(sentences)}"

    def _failure_causes(self, expected: Expectation) -> list[str]:
        """Return the likely reasons why an expectation was not met."""
        game = self._game
        player_states = [
            f"{each.name} is in {self._location(each)}, playing {each.animation.name}"
            for each in filter(is_alive, game.players())
        ]
        place = game.level or game.stage
        if place and not (isinstance(expected, Survives) or self._is_on_its_stage(expected)):
            return [f"the run is on {place.name}"]
        match expected:
            case Reaches(landed=landed) if expected in self._nearest:
                nearest = self._nearest[expected]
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
        level = self._game.level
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
