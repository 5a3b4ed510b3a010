"""A player made of a few rules, who looks at the World and only ever presses buttons."""

from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from typing import TypeAlias

from engine.sim.stage.actor import SECOND, Action, Actor
from engine.sim.stage.world import StageWorld

Buttons: TypeAlias = Iterator[set[str]]
"""What is held, tick by tick."""

_ARMS_LENGTH = 40
_TAP = 8


def brawl(world: StageWorld) -> set[str]:
    """Punch the nearest foe, or else walk on and jump what is in the way. It suits any stage."""
    if (hero := world.memory.pads[0].actor) is None:
        return set()
    tick = world.state.tick
    crates = (it for it in _in_sight(world, "obstacle") if _is_near(hero, it, 45, 15))
    if foe := _nearest(hero, [*_in_sight(world, "enemy"), *crates]):
        held = _towards(hero, foe, _ARMS_LENGTH)
        if _is_near(hero, foe, 55, 10) and not foe.is_down and tick % (2 * _TAP) < _TAP:
            held.add("attack")
    else:
        held = {"left" if world.stage.runs_left else "right"}
    way = ("right" in held) - ("left" in held)
    if world.terrain.floor_at(hero.x + 8 * way, hero.z) != hero.floor and tick % 4 < 2:
        held.add("jump")
    return held


class Pilot:
    """Plays the street, with each of Ada's moves in turn."""

    def __init__(self, world: StageWorld) -> None:
        hero = world.memory.pads[0].actor
        assert hero
        self._world, self._hero = world, hero

    def play(self) -> Buttons:
        world, hero = self._world, self._hero
        flourishes = (
            self._jump_kick,
            self._throw,
            self._uppercut,
            self._knees,
            self._whirl,
            self._dash,
        )
        moves = cycle(move for flourish in flourishes for move in (self._chain, flourish))
        while not (hero.is_dead or world.state.ended):
            foe = _nearest(hero, _in_sight(world, "enemy", margin=-30))
            prize = _nearest(hero, [*_in_sight(world, "item"), *_in_sight(world, "obstacle")])
            hoist = next(iter(world.index.platforms), None)
            if hero.action is Action.HOLD:
                yield from self._hurl()
            elif hero.action is not Action.FREE:
                yield set()
            elif foe and _winds_up(foe) and _is_near(hero, foe, 240, 24):
                yield from self._sidestep(foe)
            elif foe and not foe.is_down:
                yield from next(moves)(foe)
            elif world.memory.is_waiting:
                middle = world.memory.camera_x + world.stage.screen[0] / 2
                yield _steering(middle - hero.x, 50)
            elif prize:
                yield from self._take(prize)
            elif hoist and 0 < hoist.x - hero.x < 200:
                yield from self._cross(hoist)
            else:
                yield {"right"}

    def _sidestep(self, foe: Actor) -> Buttons:
        stage = self._world.stage
        aside = -26 if foe.z > (stage.far + stage.near) / 2 else 26
        yield from self._go(self._hero.x, foe.z + aside)

    def _chain(self, foe: Actor) -> Buttons:
        world = self._world
        yield from self._until(lambda: foe.is_down or _winds_up(foe), lambda: brawl(world))

    def _jump_kick(self, foe: Actor) -> Buttons:
        yield from self._close_in(foe, 90)
        yield from _tap("jump", self._way())
        yield from repeat(set(), 70)
        yield from _tap("attack")

    def _throw(self, foe: Actor) -> Buttons:
        yield from self._close_in(foe, 20)
        yield from self._hurl()

    def _hurl(self) -> Buttons:
        yield from _tap("attack", self._way(-1))

    def _uppercut(self, foe: Actor) -> Buttons:
        yield from self._close_in(foe, 36)
        for button in ("down", "up", "attack"):
            yield from _tap(button)

    def _knees(self, foe: Actor) -> Buttons:
        yield from self._close_in(foe, 20)
        while self._hero.grab.is_holding:
            yield from _tap("attack")

    def _whirl(self, foe: Actor) -> Buttons:
        yield from self._close_in(foe, _ARMS_LENGTH)
        yield from _tap("special")

    def _dash(self, foe: Actor) -> Buttons:
        yield from self._close_in(foe, 110)
        yield from _tap(way := self._way())
        yield from repeat({way}, _TAP)
        yield from _tap(way, "attack")

    def _take(self, prize: Actor) -> Buttons:
        """Break a crate, or eat what was in it."""
        hero = self._hero
        if prize.y > hero.y:
            yield from self._go(prize.x - 110, prize.z)
            yield from _tap("jump", "right")
        else:
            yield from self._close_in(prize, 36 if prize.side == "obstacle" else 16)
            yield from _tap("attack")

    def _cross(self, hoist: Actor) -> Buttons:
        """Hop on as it comes to this bank, and walk off at the other."""
        hero, middle = self._hero, hoist.z - 24
        bank = min(hole.x + hole.near_left for hole in self._world.stage.holes)
        yield from self._go(bank - 40, middle)
        while not (_is_waiting(hoist) and hoist.x < bank + 60):
            yield set()
        yield from _tap("jump", "right")
        while not (_is_waiting(hoist) and hoist.x > bank + 60):
            yield set()
        yield from self._until(lambda: hero.y == 0, lambda: {"right"})

    def _go(self, x: float, z: float) -> Buttons:
        def way() -> set[str]:
            return _steering(x - self._hero.x, 2, z - self._hero.z, 2)

        yield from self._until(lambda: not way(), way)

    def _close_in(self, target: Actor, distance: float) -> Buttons:
        def way() -> set[str]:
            return _towards(self._hero, target, distance)

        yield from self._until(lambda: not way() or self._hero.grab.is_holding, way)

    def _until(self, is_done: Callable[[], bool], held: Callable[[], set[str]]) -> Buttons:
        """Or until it is taking too long."""
        for _ in range(3 * SECOND):
            if is_done():
                break
            yield held()
        yield set()

    def _way(self, sign: int = 1) -> str:
        return "right" if self._hero.facing * sign > 0 else "left"


def _tap(*buttons: str) -> Buttons:
    yield from repeat({*buttons}, _TAP)
    yield from repeat(set(), _TAP)


def _in_sight(world: StageWorld, side: str, margin: int = 30) -> list[Actor]:
    left, width = world.memory.camera_x, world.stage.screen[0]
    found = world.index.between(left - margin, left + width + margin, (side,))
    return [it for it in found if not (it.is_dead or it.owner or it.action is Action.VANISH)]


def _nearest(hero: Actor, others: list[Actor]) -> Actor | None:
    return min(others, key=lambda it: (it.is_down, abs(it.x - hero.x)), default=None)


def _is_near(hero: Actor, other: Actor, across: float, deep: float) -> bool:
    return abs(other.x - hero.x) <= across and abs(other.z - hero.z) < deep


def _winds_up(foe: Actor) -> bool:
    to_come = foe.animation.frames[foe.frame :]
    return foe.action is Action.ATTACK and any(frame.attacks for frame in to_come)


def _is_waiting(hoist: Actor) -> bool:
    return hoist.current_frame.motion is None


def _towards(hero: Actor, target: Actor, distance: float) -> set[str]:
    """Nothing once it is that near, level with the target and facing it."""
    across = target.x - hero.x
    slack = distance if across * hero.facing >= 0 else 0
    return _steering(across, slack, target.z - hero.z, 4)


def _steering(across: float, slack: float, deeper: float = 0, deep_slack: float = 0) -> set[str]:
    gaps = {"left": -across - slack, "right": across - slack}
    gaps |= {"up": -deeper - deep_slack, "down": deeper - deep_slack}
    return {button for button, gap in gaps.items() if gap > 0}
