"""A bot that plays the street for its recordings. It reads the world and only presses buttons."""

from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from typing import TypeAlias

from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import TYPES
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

Buttons: TypeAlias = Iterator[set[str]]
"""What is held, tick by tick."""

_ARMS_LENGTH = 40
_TAP = 8


def brawl_buttons(world: StageWorld) -> set[str]:
    """Return buttons that punch the nearest enemy, or walk on and jump obstacles, on any stage."""
    if (hero := world.pads[0].actor) is None:
        return set()
    tick = world.state.tick
    crates = (it for it in _on_screen(world, "obstacle") if _is_near(hero, it, 45, 15))
    if enemy := _nearest(hero, [*_on_screen(world, "enemy"), *crates]):
        held = _towards(hero, enemy, _ARMS_LENGTH)
        if _is_near(hero, enemy, 55, 10) and not enemy.is_down and tick % (2 * _TAP) < _TAP:
            held.add("attack")
    else:
        held = {"left" if world.stage.runs_left else "right"}
    way = ("right" in held) - ("left" in held)
    terrain, ahead = world.terrain, hero.x + 8 * way
    wall = terrain.wall_at(ahead, hero.z)
    is_uneven = wall != hero.floor or (not wall and terrain.has_hole(ahead, hero.z))
    if is_uneven and tick % 4 < 2:
        held.add("jump")
    return held


class StreetBot:
    """A bot that plays the street, using each of Ada's moves in turn."""

    def __init__(self, world: StageWorld) -> None:
        hero = world.pads[0].actor
        assert hero
        self._world, self._hero = world, hero

    def play(self) -> Buttons:
        world, hero = self._world, self._hero
        extras = (
            self._jump_kick,
            self._pounce,
            self._throw,
            self._uppercut,
            self._knees,
            self._whirl,
            self._dash,
        )
        moves = cycle(move for extra in extras for move in (self._chain, extra))
        while not (hero.is_dead or world.state.ended):
            enemy = _nearest(hero, _on_screen(world, "enemy", margin=-30))
            target = _nearest(hero, [*_on_screen(world, "item"), *_on_screen(world, "obstacle")])
            hoist = next(iter(world.index.platforms), None)
            if hero.action is Action.HOLD:
                yield from self._throw_held()
            elif hero.action is not Action.FREE:
                yield set()
            elif enemy and _is_winding_up(enemy) and _is_near(hero, enemy, 240, 24):
                yield from self._sidestep(enemy)
            elif enemy and not enemy.is_down:
                yield from next(moves)(enemy)
            elif world.memory.is_waiting:
                middle = world.memory.camera_x + world.stage.screen[0] / 2
                yield _steering(middle - hero.x, 50)
            elif target:
                yield from self._collect(target)
            elif hoist and 0 < hoist.x - hero.x < 200:
                yield from self._cross(hoist)
            else:
                yield {"right"}

    def _sidestep(self, enemy: Actor) -> Buttons:
        stage = self._world.stage
        aside = -26 if enemy.z > (stage.far + stage.near) / 2 else 26
        yield from self._walk_to(self._hero.x, enemy.z + aside)

    def _chain(self, enemy: Actor) -> Buttons:
        world = self._world
        yield from self._until(
            lambda: enemy.is_down or _is_winding_up(enemy), lambda: brawl_buttons(world)
        )

    def _jump_kick(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, 90)
        yield from _tap("jump", self._facing_button())
        yield from repeat(set(), 70)
        yield from _tap("attack")

    def _throw(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, 20)
        yield from self._throw_held()

    def _throw_held(self) -> Buttons:
        yield from _tap("attack", self._facing_button(-1))

    def _uppercut(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, 36)
        for button in ("down", "up", "attack"):
            yield from _tap(button)

    def _pounce(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, 150)
        yield from _tap("attack3")

    def _knees(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, 20)
        while self._hero.is_holding:
            yield from _tap("attack")

    def _whirl(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, _ARMS_LENGTH)
        yield from _tap("special")

    def _dash(self, enemy: Actor) -> Buttons:
        yield from self._close_in(enemy, 110)
        yield from _tap(way := self._facing_button())
        yield from repeat({way}, _TAP)
        yield from _tap(way, "attack")

    def _collect(self, target: Actor) -> Buttons:
        """Break a crate, or pick up its item."""
        hero = self._hero
        if target.y > hero.y:
            yield from self._walk_to(target.x - 110, target.z)
            yield from _tap("jump", "right")
        else:
            yield from self._close_in(target, 36 if target.side == "obstacle" else 16)
            yield from _tap("attack")

    def _cross(self, hoist: Actor) -> Buttons:
        """Jump onto the hoist at this side of the trench, and walk off at the other."""
        hero, middle = self._hero, hoist.z - 24
        bank = min(hole.x + hole.near_left for hole in self._world.stage.holes)
        yield from self._walk_to(bank - 40, middle)
        while not (_is_waiting(hoist) and hoist.x < bank + 60):
            yield set()
        yield from _tap("jump", "right")
        while not (_is_waiting(hoist) and hoist.x > bank + 60):
            yield set()
        yield from self._until(lambda: hero.y == 0, lambda: {"right"})

    def _walk_to(self, x: float, z: float) -> Buttons:
        def way() -> set[str]:
            return _steering(x - self._hero.x, 2, z - self._hero.z, 2)

        yield from self._until(lambda: not way(), way)

    def _close_in(self, target: Actor, distance: float) -> Buttons:
        def way() -> set[str]:
            return _towards(self._hero, target, distance)

        yield from self._until(lambda: not way() or self._hero.is_holding, way)

    def _until(self, is_done: Callable[[], bool], held: Callable[[], set[str]]) -> Buttons:
        """Hold buttons until `is_done`, for at most three seconds."""
        for _ in range(3 * SECOND):
            if is_done():
                break
            yield held()
        yield set()

    def _facing_button(self, sign: int = 1) -> str:
        return "right" if self._hero.facing * sign > 0 else "left"


def _tap(*buttons: str) -> Buttons:
    yield from repeat({*buttons}, _TAP)
    yield from repeat(set(), _TAP)


def _on_screen(world: StageWorld, side: str, margin: int = 30) -> list[Actor]:
    left, width = world.memory.camera_x, world.stage.screen[0]
    found = world.index.between(left - margin, left + width + margin, TYPES[side])
    return [it for it in found if not (it.is_dead or it.owner or it.action is Action.VANISH)]


def _nearest(hero: Actor, others: list[Actor]) -> Actor | None:
    return min(others, key=lambda it: (it.is_down, abs(it.x - hero.x)), default=None)


def _is_near(hero: Actor, other: Actor, across: float, deep: float) -> bool:
    return abs(other.x - hero.x) <= across and abs(other.z - hero.z) < deep


def _is_winding_up(enemy: Actor) -> bool:
    to_come = enemy.animation.frames[enemy.frame :]
    return enemy.action is Action.ATTACK and any(frame.attacks for frame in to_come)


def _is_waiting(hoist: Actor) -> bool:
    return hoist.current_frame.motion is None


def _towards(hero: Actor, target: Actor, distance: float) -> set[str]:
    """Return buttons that approach a target: none once in range, in line and facing it."""
    across = target.x - hero.x
    slack = distance if across * hero.facing >= 0 else 0
    return _steering(across, slack, target.z - hero.z, 4)


def _steering(across: float, slack: float, deeper: float = 0, deep_slack: float = 0) -> set[str]:
    """Return the direction buttons that close the gaps in X and Z, each within its slack."""
    gaps = {"left": -across - slack, "right": across - slack}
    gaps |= {"up": -deeper - deep_slack, "down": deeper - deep_slack}
    return {button for button, gap in gaps.items() if gap > 0}
