"""A creature's weapons: guns, which hit by chance, launchers, and seizing the hero."""

from math import isqrt
from typing import Final

from engine.behaviours.creature.missiles import launch_missile
from engine.behaviours.creature.perception import SHOOTING_RANGE, Sighting
from engine.behaviours.explorer.hero import play_extra_move
from engine.model.angles import bearing, divide, square, times, wrap
from engine.model.events import EventKind
from engine.model.explorer import Hands, HeroState
from engine.model.species import Weapon
from engine.sim.rng import RANGE
from engine.sim.rooms.combat import hit, wound
from engine.sim.rooms.entity_collision import bounding_bottom, bounding_top, point_on_bone
from engine.sim.rooms.memory import MissileMemory
from engine.sim.rooms.world import RoomWorld

_MIDDLE: Final = RANGE // 2
_ALWAYS_MISSED: Final = RANGE // 4
_WOBBLE: Final = 256
"""The most that any missile is off its aim, up or down and to either side."""


def fire(seen: Sighting, number: int) -> None:
    """Fire one of the species' weapons at the hero, if it has one with this number."""
    weapons = seen.nav.species.weapons
    if 0 <= number < len(weapons):
        weapon = weapons[number]
        if weapon.sound:
            seen.world.report(EventKind.SOUND, seen.creature, weapon.sound)
        if weapon.speed:
            _launch(seen, weapon)
        else:
            _shoot(seen, weapon)


def flash(world: RoomWorld) -> None:
    world.memory.new_flashes += 1


def seize(seen: Sighting, extra_move: int) -> None:
    """Kill the hero where the creature stands, in the role `seized` or one of its extra moves."""
    creature, hero = seen.creature, seen.hero
    wound(seen.world, creature, hero, -1)
    hero.x, hero.y, hero.z, hero.room = creature.x, creature.y, creature.z, creature.room
    hero.yaw, hero.pitch, hero.roll = creature.yaw, 0, 0
    if play_extra_move(seen.world, hero, HeroState.SPECIAL, "seized", extra_move):
        hero.airborne, hero.explorer.hands = False, Hands.BUSY


def _shoot(seen: Sighting, gun: Weapon) -> None:
    """Hit the hero with a chance that falls from 3 in 4, point-blank, with the squared distance."""
    rng, most = seen.world.state.rng, SHOOTING_RANGE * SHOOTING_RANGE
    nearness = most - seen.distance_squared // max(gun.accuracy, 1)
    if nearness >= 0 and rng.roll() < nearness // (most // (RANGE - 1)) - _ALWAYS_MISSED:
        rng.roll()  # The game draws the bone that bleeds.
        hit(seen.world, seen.creature, seen.hero, gun.damage)
    flash(seen.world)


def _launch(seen: Sighting, launcher: Weapon) -> None:
    """Launch a missile at the point three quarters of the way up the hero."""
    world, creature, hero = seen.world, seen.creature, seen.hero
    start = point_on_bone(creature, launcher.bone, launcher.muzzle)
    bottom = bounding_bottom(hero)
    chest = hero.y + bottom + divide(times(bounding_top(hero) - bottom, 3), 4)
    x, z = hero.x - start[0], hero.z - start[2]
    pitch = bearing(start[1] - chest, isqrt(square(x) + square(z))) - _stray(world, _WOBBLE)
    yaw = bearing(x, z) + _stray(world, _WOBBLE)
    if launcher.scatter:
        yaw += _stray(world, launcher.scatter)
    elif seen.nav.species.aims:
        creature.ai.aim_pitch = pitch
    flight = MissileMemory(launcher.speed, launcher.damage)
    flight.blast = launcher.blast
    launch_missile(world, creature, launcher.missile, flight, start, wrap(yaw), pitch)


def _stray(world: RoomWorld, most: int) -> int:
    return divide(times(world.state.rng.roll() - _MIDDLE, most), _MIDDLE)
