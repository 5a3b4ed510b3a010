"""The moves that hurt an enemy, break an obstacle or pick an item up."""

from typing import Final

from engine.reach.stage.pilot import (
    ATTACK,
    JUMP,
    NOTHING,
    TAP,
    Buttons,
    MoveFailed,
    Pilot,
    direction,
    way_to,
)
from engine.reach.stage.travel import walk_to
from engine.sim.stage import keys
from engine.sim.stage.actor import Actor
from engine.sim.stage.traits import SECOND

_USUAL_REACH: Final = 40.0
_IN_LINE: Final = 4.0
_LONGEST_APPROACH: Final = 2 * SECOND
_LONGEST_AMBUSH: Final = 8 * SECOND
_MIDDLE: Final = 80.0
"""How far from the middle of the screen an ambush may be."""
_LONGEST_CHAIN: Final = 3 * SECOND
_GIVE_UP_AFTER: Final = SECOND // 2
"""The ticks without a hit after which a chain of attacks ends."""
_BLOCKED_TICKS: Final = 40


def reach_of(hero: Actor) -> float:
    """Return how far ahead the first attack of the hero's chain hits."""
    chain = hero.stats.chain
    clip = hero.clips.by_role(f"attack{chain[0] if chain else 1}")
    fronts = [it.box.front for frame in clip.frames for it in frame.attacks()] if clip else []
    return float(max(max(fronts), 16)) if fronts else _USUAL_REACH


def strike(pilot: Pilot, target: Actor, distance: float) -> None:
    """Walk up to a target, and press Attack for as long as that hurts it."""
    _close_in(pilot, target, distance)
    hero, state = pilot.hero, pilot.world.state
    health, end, hit_at = hero.health, state.tick + _LONGEST_CHAIN, state.tick
    while state.tick < min(end, hit_at + _GIVE_UP_AFTER) and hero.health >= health:
        before = target.health
        pilot.tap(ATTACK)
        if target.is_gone or target.is_down or target.health <= 0:
            return
        if target.health < before:
            hit_at = state.tick


def ambush(pilot: Pilot, target: Actor, lead: int, jumps: bool) -> None:
    """Wait in line with a target, such as a biker, and attack some ticks before it is in reach."""
    hero, world = pilot.hero, pilot.world
    health, end, reach = hero.health, world.state.tick + _LONGEST_AMBUSH, reach_of(hero)
    gap, left = target.x - hero.x, world.memory.camera_x
    while hero.health >= health and world.state.tick < end and not target.is_gone:
        nearing = (abs(gap) - abs(target.x - hero.x)) / TAP
        gap, deeper = target.x - hero.x, way_to(target.z - hero.z, _IN_LINE)
        turn = way_to(gap) if gap * hero.facing < 0 else 0
        if not (deeper or turn or target.is_down) and abs(gap) <= reach + nearing * lead:
            if jumps:
                pilot.tap(JUMP)
                pilot.hold(NOTHING, lead // 2)
            pilot.tap(ATTACK)
            return
        # Enemies stay off the screen while the hero stands at its edge.
        inwards = way_to(left + world.terrain.screen_width / 2 - hero.x, _MIDDLE)
        pilot.hold(direction(inwards or turn, deeper))


def jump_attack(pilot: Pilot, target: Actor, distance: float, delay: int, is_forward: bool) -> None:
    """Walk up to a target, jump, and press Attack after some ticks in the air."""
    _close_in(pilot, target, distance)
    way = direction(pilot.hero.facing if is_forward else 0)
    pilot.hold(way | JUMP)
    pilot.hold(way, delay)
    pilot.tap(ATTACK)


def use_sequence(pilot: Pilot, target: Actor, distance: float, steps: list[int]) -> None:
    """Walk up to a target, and enter a sequence of keys, such as that of a special move."""
    _close_in(pilot, target, distance)
    facing = pilot.hero.facing
    for step in steps:
        across = facing if step & keys.FORWARD else -facing if step & keys.BACK else 0
        pilot.tap(frozenset(keys.names_of(step)) | direction(across))


def throw(pilot: Pilot, target: Actor) -> None:
    """Walk into a target until the hero holds it, and throw it."""
    _close_in(pilot, target, 0.0)
    if not pilot.hero.is_holding:
        raise MoveFailed
    pilot.hold(NOTHING, 4 * TAP)
    pilot.tap(direction(-pilot.hero.facing) | ATTACK)


def pick_up(pilot: Pilot, item: Actor) -> None:
    walk_to(pilot, item.x, item.z)
    pilot.tap(ATTACK)


def press(pilot: Pilot, buttons: Buttons) -> None:
    """Tap some buttons, and give a script that reads them time to answer."""
    pilot.tap(buttons)
    pilot.hold(NOTHING, SECOND)


def _close_in(pilot: Pilot, target: Actor, distance: float) -> None:
    """Get in line with a target that is on its feet, within a distance of it and facing it.

    It stops early if the hero is hurt, is blocked or grabs somebody.
    """
    hero, state = pilot.hero, pilot.world.state
    health, end, still = hero.health, state.tick + _LONGEST_APPROACH, 0
    while hero.health >= health and not (target.is_gone or hero.is_holding):
        gap, deeper = target.x - hero.x, way_to(target.z - hero.z, _IN_LINE)
        across = way_to(gap, distance if gap * hero.facing >= 0 else 0.0)
        is_there = not (across or deeper) or still >= _BLOCKED_TICKS
        if state.tick >= end or (is_there and not target.is_down):
            return
        x, z = hero.x, hero.z
        pilot.hold(direction(across, deeper))
        still = still + TAP if hero.x == x and hero.z == z else 0
