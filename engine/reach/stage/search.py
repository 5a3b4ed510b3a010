"""The bot that plays a stage leg by leg, and goes back to try again when it is stuck or beaten."""

from collections.abc import Callable
from math import log
from typing import Final, final

from engine.model.base import Id
from engine.model.project import Project, players_of
from engine.model.recording import MAX_TICKS, CannotPlay, Hold
from engine.play import play_stage
from engine.reach.report import Finish, Obstacle, Report
from engine.reach.stage.causes import find_cause, has_no_exit, script_failure
from engine.reach.stage.goals import goals_of, living_enemies
from engine.reach.stage.legs import Leg, scroll_of
from engine.reach.stage.pilot import NOTHING, Checkpoint, MoveFailed, Pilot, StageWon
from engine.script.errors import ScriptError
from engine.sim.stage.state import Party
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_BUDGETS: Final = (10 * SECOND, 60 * SECOND, 400 * SECOND)
"""The ticks that the search for a leg may have run after each round."""
_MOST_GOALS: Final = (12, 4, 2)
"""How many goals get each round, besides scrolling on and waiting."""
_LEGS_BACK: Final = (12, 40)
"""How many legs are taken back for each retry at one place."""
_OTHER_ENDS: Final = (3, 6, 10)
"""How many other ends are tried for a leg after which the hero is hurt, by retries."""
_LONGEST_STALL: Final = 180 * SECOND
"""The game time after which hurting enemies that heal or come back is no longer progress."""


class _Stopped(Exception):
    """The caller has asked the search to stop."""


def search_stage(
    project: Project,
    stage_id: Id,
    should_stop: Callable[[], bool],
    on_progress: Callable[[float], None],
) -> Report:
    """Have a bot play a stage as the project's first player, and report how that ended.

    `on_progress` is given the share of the stage's entries that it has got to, from 0 to 1.
    """
    try:
        world = _start(project, stage_id)
        if world.pads[0].actor is None:
            raise CannotPlay(f"{project.name} has no player.")
    except CannotPlay as error:
        return Report(stage_id, Finish.NONE_FOUND, SECOND, obstacle=Obstacle(str(error)))
    except ScriptError as error:
        return Report(stage_id, Finish.NONE_FOUND, SECOND, obstacle=script_failure(error, 0))
    bot = _Bot(Pilot(world), should_stop, on_progress)
    try:
        obstacle = bot.play()
    except _Stopped:
        return Report(stage_id, Finish.OUT_OF_TIME, SECOND, is_complete=False, obstacle=bot.cause)
    except StageWon:
        inputs = bot.pilot.inputs()
        if _wins(_start(project, stage_id), inputs):
            on_progress(1.0)
            return Report(stage_id, Finish.FOUND, SECOND, inputs=inputs)
        obstacle = Obstacle("The bot won, but its buttons did not win again from the start.")
    finish = Finish.NO_EXIT if has_no_exit(world) else Finish.NONE_FOUND
    return Report(stage_id, finish, SECOND, obstacle=obstacle)


def _start(project: Project, stage_id: Id) -> StageWorld:
    return play_stage(project, stage_id, party=Party([it.id for it in players_of(project)[:1]]))


def _wins(world: StageWorld, inputs: tuple[Hold, ...]) -> bool:
    for hold in inputs:
        world.run(hold.buttons, hold.ticks)
    return world.state.ended and not world.memory.is_lost


@final
class _Bot:
    """The legs that have been played, and how far any try has got."""

    def __init__(
        self, pilot: Pilot, should_stop: Callable[[], bool], on_progress: Callable[[float], None]
    ) -> None:
        self.pilot: Final = pilot
        self.cause: Obstacle | None = None
        """Why it is stuck at the furthest place that it has got to, while it is."""
        self._should_stop, self._on_progress = should_stop, on_progress
        self._played: list[Checkpoint] = []
        self._legs: list[Leg] = []
        """The searches from the last checkpoint."""
        self._put_off: set[Id] = set()
        """The targets for which a short search has failed. Other goals come before them."""
        self._furthest = 0
        self._most_fired = 0
        self._retries = 0

    def play(self) -> Obstacle:
        """Play until no try gets further, and return why. Raises `StageWon` or `_Stopped`."""
        pilot = self.pilot
        try:
            pilot.hold(NOTHING)
            pilot.settle()
        except MoveFailed:
            return Obstacle(f"{pilot.world.pads[0].object} is lost before it can move.")
        except ScriptError as error:
            return script_failure(error, 0)
        self._played.append(pilot.save())
        while True:
            self._play_on()
            cause = self.cause = self.cause or find_cause(pilot, self._played[-1], self._legs)
            # Only a fight that was lost is worth more than one retry.
            if self._retries >= (len(_LEGS_BACK) if pilot.defeats else 1):
                return cause
            del self._played[max(len(self._played) - _LEGS_BACK[self._retries], 1) :]
            self._retries += 1
            self._put_off.clear()

    def _play_on(self) -> None:
        """Add legs to those that were played, until none is found or they lead nowhere."""
        world = self.pilot.world
        self.pilot.restore(self._played[-1])
        best, best_tick = _standing(world), world.state.tick
        before: Leg | None = None
        while world.state.tick < min(best_tick + _LONGEST_STALL, MAX_TICKS):
            self._note_progress()
            leg = self._find_leg(self._played[-1], len(_BUDGETS))
            if leg is not None and leg.harm and before is not None and not before.harm:
                leg = self._avoid_harm(before, leg)
            if leg is None or leg.found is None:
                return
            self._played.append(leg.found)
            self.pilot.restore(leg.found)
            before = leg
            if (standing := _standing(world)) > best:
                best, best_tick = standing, world.state.tick

    def _note_progress(self) -> None:
        world = self.pilot.world
        fired, scroll = len(world.memory.fired), scroll_of(world)
        if fired > self._most_fired or scroll > self._furthest:
            self._most_fired, self._furthest = (
                max(fired, self._most_fired),
                max(scroll, self._furthest),
            )
            self.cause, self._retries = None, 0
            self._on_progress(self._most_fired / (len(world.stage.entries) + 1))

    def _avoid_harm(self, before: Leg, leg: Leg) -> Leg:
        """Try other ends for the leg before one that hurts the hero. Return the best next leg."""
        for _ in range(_OTHER_ENDS[self._retries]):
            before.reopen()
            self._search(before, _BUDGETS[0])
            if before.found is None or before.harm:
                continue
            self.pilot.restore(before.found)
            other = self._find_leg(before.found, 1)
            if other is not None and other.harm < leg.harm:
                self._played[-1], leg = before.found, other
                if not leg.harm:
                    break
        return leg

    def _search(self, leg: Leg, ticks: int) -> None:
        while not leg.is_over and (leg.found is not None or leg.ticks_run < ticks * leg.effort):
            if self._should_stop():
                raise _Stopped
            leg.try_next()

    def _find_leg(self, start: Checkpoint, rounds: int) -> Leg | None:
        """Search for each goal in turn, for longer in each round. The World must be at `start`."""
        pilot, put_off = self.pilot, self._put_off
        goals = goals_of(pilot.world, pilot.hero)
        goals.sort(key=lambda it: (it.is_last_resort, it.id in put_off))
        # Food that was out of reach is not tried for again and again.
        goals = [
            it for it in goals if it.is_last_resort or not (it.is_optional and it.id in put_off)
        ]
        legs = self._legs = [Leg(pilot, start, it, self._furthest, self._retries) for it in goals]
        pilot.defeats = 0
        for budget, most in zip(_BUDGETS[:rounds], _MOST_GOALS, strict=False):
            for leg in legs[:most] + [it for it in legs[most:] if it.goal.target is None]:
                self._search(leg, budget)
                if leg.found is not None:
                    if not leg.goal.is_optional:
                        put_off.discard(leg.goal.id)
                    return leg
                if leg.goal.id:
                    put_off.add(leg.goal.id)
            legs = [it for it in legs if not (it.is_over or it.goal.is_optional)]
        return None


def _standing(world: StageWorld) -> tuple[int, int, int]:
    """Return how far a run has got, as a value that is greater for one that is further."""
    health = sum([it.health for it in living_enemies(world) if it.origin == "LEVEL"])
    # Steps of 5%, so that an enemy with millions of health is not fought for hours.
    return len(world.memory.fired), scroll_of(world), -int(log(max(health, 0) + 1, 1.05))
