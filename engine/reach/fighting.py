"""Fighting and healing during a play-through."""

from typing import Final

from engine.behaviours.explorer.inventory import gun_settings
from engine.model.angles import DEGREE
from engine.model.explorer import HEIGHT, Hands
from engine.model.heights import SECTOR
from engine.reach.moves import keeping_hold
from engine.reach.pilot import ACTION, NOTHING, Buttons, Pilot
from engine.reach.spots import Posture, posture_of
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.line_of_sight import can_see

_DRAW: Final[Buttons] = frozenset(["draw"])
_HEAL: Final[Buttons] = frozenset(["heal"])
_RANGE: Final = 7 * SECTOR
_PATIENCE: Final = 120
"""The ticks for which the hero keeps its guns out without hurting an enemy."""


def fight(pilot: Pilot) -> None:
    """Shoot the enemies in sight from where the hero stands, and put the guns away again."""
    hero, memory = pilot.hero, pilot.hero.explorer
    is_armed = gun_settings(pilot.world, hero, memory.gun) is not None
    if not is_armed or posture_of(hero) is not Posture.STANDING or not _enemies(pilot):
        return
    pilot.stand()
    pilot.until(lambda: memory.hands is Hands.ARMED, _DRAW, 90)
    waited, least = 0, 1 << 30
    while (enemies := _enemies(pilot)) and waited < _PATIENCE:
        health = sum([it.health for it in enemies])
        waited, least = 0 if health < least else waited + 1, min(least, health)
        is_aimed = any(it.id == memory.target for it in enemies)
        nearest = min([it.point() for it in enemies], key=pilot.distance_to)
        turn = NOTHING if is_aimed else pilot.turning_to(pilot.bearing_to(nearest), 12 * DEGREE)
        pilot.press(ACTION if is_aimed else turn)
        heal(pilot)
    pilot.until(lambda: memory.hands is Hands.FREE, _DRAW, 120)


def heal(pilot: Pilot, expected_damage: int = 0) -> None:
    """Use a medipack if the hero has one, and would soon be badly hurt."""
    hero = pilot.hero
    if hero.health == hero.object.health or hero.health - expected_damage > hero.object.health // 3:
        return
    if health_in_hand(pilot) > hero.health:
        pilot.press(_HEAL | keeping_hold(hero))
        pilot.press(keeping_hold(hero))


def health_in_hand(pilot: Pilot) -> int:
    """Return the health that the hero would have with all its medipacks."""
    carried = [pilot.world.project.objects.get(name) for name in pilot.hero.explorer.inventory]
    return pilot.hero.health + sum([it.mechanism.heals for it in carried if it and it.mechanism])


def _enemies(pilot: Pilot) -> list[RoomEntity]:
    world, hero = pilot.world, pilot.hero
    return [
        it
        for it in world.state.active.values()
        if it.object.species and it.health > 0 and it.status is Status.RUNNING
        if hero.is_near(it, _RANGE)
        if can_see(world.terrain, hero.room, hero.point(HEIGHT), it.point(200))
    ]
