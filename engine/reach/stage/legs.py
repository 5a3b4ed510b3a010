"""The search for one leg of a run: a few moves after which the hero is further than before."""

from collections.abc import Hashable
from heapq import heappop, heappush
from typing import Final, final

from engine.reach.stage.goals import Aim, Goal, living_enemies, long_waits, moves_for
from engine.reach.stage.pilot import Checkpoint, Move, MoveFailed, Pilot
from engine.script.errors import ScriptError
from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.flags import ENEMY, OBSTACLE
from engine.sim.stage.world import StageWorld

_CELL_WIDTH: Final = 24
_CELL_DEPTH: Final = 16
_CELL_HEIGHT: Final = 8
_PHASE_TICKS: Final = 100
_LEAST_SCROLL: Final = 8
_LEAST_SHARE: Final = 10_000
"""Losing less than one part in this many is no progress: scripts use health as a timer."""
_MOST_ERRORS: Final = 5
_CARE: Final = (4, 16, 48)
"""How many more moves are tried after a way that hurts the hero, by the number of retries."""
_LIFE: Final = 200.0
"""The harm of losing a life, where losing all health is 100."""
# A node's cost is in pixels from the goal. These turn other things into pixels.
_COST_OF_TRY: Final = 3.0
_COST_OF_TICK: Final = 0.02
_COST_OF_HARM: Final = 8.0


def scroll_of(world: StageWorld) -> int:
    """Return how far the stage has scrolled. At its end, that counts on only for a later entry."""
    memory, setting = world.memory, world.setting
    length = setting.camera_bottom if setting.runs_in_depth else setting.camera_right
    due: int = memory.pending_entries[-1].at if memory.pending_entries else 0
    return min(memory.scrolled, max(length, due))


@final
class _Node:
    """A state that a leg has come to, and how many moves have been tried from it."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.moves: list[Move] = []
        self.tried = 0


@final
class Leg:
    """A best-first search towards one goal, which any progress ends.

    Progress is an entry that fires, a new furthest scroll position, an enemy that is hurt, or the
    goal's target hurt or taken. On a retry it looks longer for a way that does not hurt the hero,
    and prefers high ground to the straight way, which has failed.
    """

    def __init__(
        self, pilot: Pilot, start: Checkpoint, goal: Goal, furthest: int, retries: int
    ) -> None:
        """Begin a search. The World must be at `start`."""
        world, hero, target = pilot.world, pilot.hero, goal.target
        self.goal: Final = goal
        self.found: Checkpoint | None = None
        self.nearest = start
        """The state in which the hero was nearest to the goal."""
        self.error: ScriptError | None = None
        self.ticks_run = 0
        self._pilot, self._furthest, self._care = pilot, furthest, _CARE[retries]
        self._explores = retries > 0 and goal.aim is not Aim.HURT
        self.effort: Final = 3 if self._explores and goal.aim is not Aim.WAIT else 1
        """How many times the usual number of ticks it is worth."""
        self._errors = 0
        self._tick, self._pending = world.state.tick, len(world.memory.pending_entries)
        self._health, self._lives = hero.health, world.pads[0].lives
        victims = [it for it in world.index.members(ENEMY) if it.owner is None and not it.is_corpse]
        if target is not None and goal.aim is not Aim.TOUCH and target not in victims:
            victims.append(target)
        self._victims = [(it, it.health) for it in victims]
        self._least_distance = goal.distance(world, hero)
        self.harm = 0.0
        """The percentage of its health that the hero loses on the way to `found`."""
        self._tries_left = 0
        self._root = _Node(start)
        self._seen = {self._key(hero)}
        self._nodes = [self._root]
        self._queue = [(self._cost(hero, self._least_distance, 0.0), 0)]

    @property
    def is_over(self) -> bool:
        """Whether it has found a way that is good enough, or has no move left to try."""
        return not self._queue or (self.found is not None and self._tries_left <= 0)

    def reopen(self) -> None:
        """Forget the way that was found, and go on searching for another."""
        self.found, self.ticks_run = None, 0

    def try_next(self) -> None:
        """Try one more move. Raises `StageWon` if that ends the stage."""
        pilot = self._pilot
        cost, number = heappop(self._queue)
        node, before = self._nodes[number], pilot.ticks_run
        pilot.restore(node.checkpoint)
        if not node.moves:
            node.moves = moves_for(self.goal, pilot)
            if node is self._root and self.goal.aim is Aim.WAIT:
                node.moves[1:1] = long_waits(pilot.world)
        move = node.moves[node.tried]
        node.tried += 1
        if node.tried < len(node.moves):
            heappush(self._queue, (cost + _COST_OF_TRY, number))
        self._tries_left -= 1
        try:
            move(pilot)
            pilot.settle()
            self._judge(pilot.hero)
        except MoveFailed:
            pass
        except ScriptError as error:
            self.error, self._errors = error, self._errors + 1
            if self._errors == _MOST_ERRORS:
                self._queue.clear()
        self.ticks_run += pilot.ticks_run - before

    def _judge(self, hero: Actor) -> None:
        """Keep the state after a move: as the leg's end, or as a node if it is a new one."""
        pilot, world = self._pilot, self._pilot.world
        lives_lost = max(self._lives - world.pads[0].lives, 0)
        harm = 100 * max(self._health - hero.health, 0) / max(hero.max_health, 1)
        harm += _LIFE * lives_lost
        if self._has_progress():
            if self.found is None:
                self._tries_left = self._care * (8 if lives_lost else 1)
            if self.found is None or harm < self.harm:
                self.found, self.harm = pilot.save(), harm
            if not harm:
                self._tries_left = 0
        elif (key := self._key(hero)) not in self._seen:
            self._seen.add(key)
            node, distance = _Node(pilot.save()), self.goal.distance(world, hero)
            if distance < self._least_distance:
                self.nearest, self._least_distance = node.checkpoint, distance
            heappush(self._queue, (self._cost(hero, distance, harm), len(self._nodes)))
            self._nodes.append(node)

    def _cost(self, hero: Actor, distance: float, harm: float) -> float:
        ticks = self._pilot.world.state.tick - self._tick
        if self._explores:
            return distance / 20 - hero.floor + _COST_OF_HARM * harm
        return distance + _COST_OF_TICK * ticks + _COST_OF_HARM * harm

    def _has_progress(self) -> bool:
        world = self._pilot.world
        for victim, health in self._victims:
            if (
                victim.health < health - health // _LEAST_SHARE
                or victim.is_gone
                or victim.z == OUT_OF_PLAY
            ):
                return True
        return (
            len(world.memory.pending_entries) < self._pending
            or scroll_of(world) >= self._furthest + _LEAST_SCROLL
        )

    def _key(self, hero: Actor) -> Hashable:
        """Return what tells apart the states that are each worth trying all the moves from."""
        world = self._pilot.world
        moving = [hero, *world.index.platforms]
        if self.goal.target is not None:
            moving.append(self.goal.target)
        places = [
            (
                int(it.x // _CELL_WIDTH),
                int(it.z // _CELL_DEPTH),
                int(it.y // _CELL_HEIGHT),
                it.is_down,
            )
            for it in moving
        ]
        # A platform that rests between two trips is not in the same state all that time.
        phases = [
            (it.frame, (it.due - world.now) // _PHASE_TICKS)
            for it in world.index.platforms
            if it.animating
        ]
        standing = sum([max(it.health, 0) for it in world.index.members(OBSTACLE)])
        return tuple(places), tuple(phases), standing, len(living_enemies(world))
