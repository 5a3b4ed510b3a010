"""Traps that fall or bear down on the hero: ceilings, swords, the hammer and the lava wedge."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.explorer.interaction import collide_with_hero, overlaps_hero, push_hero
from engine.behaviours.mechanisms.base import Device, hold_frame, make_sound, rest_on_own_sector
from engine.behaviours.mechanisms.traps import (
    AT_REST,
    BLOOD_DRAWS,
    DEAD,
    MovingTrap,
    damage_on_touch,
    play_death,
)
from engine.model.angles import AXES, QUARTER_TURN, divide, quadrant, wrap
from engine.model.base import Point
from engine.model.explorer import HeroState
from engine.model.figure import Figure
from engine.model.heights import SECTOR
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import deactivate, explain_activation, mechanism_of
from engine.sim.rooms.combat import wound
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.fire import burn_to_death
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld

DROPPING: Final = 1
LANDED: Final = 2
"""The states of a falling ceiling, counted from its resting state."""
TREMBLING: Final = 1
STRIKING: Final = 2
STRUCK: Final = 3
"""The states of a hammer, after `AT_REST`."""
DEADLY_AFTER: Final = 30
"""The frame of a hammer's strike after which it kills."""

_HEAD_REACH: Final = 520
_SWORD_SPEED: Final = 50
_SWORD_TICKS: Final = 32
"""A sword drifts so that it would be over the hero after this many ticks."""


class FallingCeiling(MovingTrap):
    """Drops as soon as it is triggered, and hurts on every tick of touch until it has landed."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        rest_on_own_sector(world, entity)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        rest = mechanism_of(entity).resting_state
        if entity.state == rest:
            entity.goal, entity.airborne = rest + DROPPING, True
        elif entity.state == rest + DROPPING:
            damage_on_touch(world, entity)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        rest = mechanism_of(entity).resting_state
        if entity.status is Status.SPENT:
            deactivate(world, entity, Status.SPENT)
        elif entity.state == rest + DROPPING and entity.y <= entity.floor:
            entity.goal, entity.y = rest + LANDED, entity.floor
            entity.vy, entity.airborne = 0, False


class FallingSword(Device):
    """Spins where it hangs once triggered, and drops towards a hero that comes within reach."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        rest_on_own_sector(world, entity)
        entity.yaw = world.state.rng.roll()
        entity.device.spin = divide(world.state.rng.roll() - QUARTER_TURN, 16)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        memory = entity.device
        hold_frame(entity)
        if entity.airborne or entity.y != entity.floor:
            entity.yaw = wrap(entity.yaw + memory.spin)
        if entity.airborne:
            entity.x, entity.z = entity.x + memory.drift[0], entity.z + memory.drift[1]

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero = world.state.hero
        if entity.airborne and entity.y < entity.floor:
            entity.y, entity.airborne = entity.floor - 10, False
            make_sound(world, entity)
            deactivate(world, entity, Status.SPENT)
        elif not entity.airborne and entity.y != entity.floor and hero is not None:
            x, z = hero.x - entity.x, hero.z - entity.z
            is_near = max(abs(x), abs(z)) <= mechanism_of(entity).reach
            if is_near and 0 < entity.y - hero.y < 3 * SECTOR:
                entity.device.drift = divide(x, _SWORD_TICKS), divide(z, _SWORD_TICKS)
                entity.airborne, entity.vy = True, entity.vy or -_SWORD_SPEED
                # The game keeps the drift where a sword's state would be, and traces show it.
                entity.state = entity.goal = entity.device.drift[0]

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if overlaps_hero(entity, hero):
            push_hero(world, entity, hero)
            if entity.airborne:
                wound(world, entity, hero, hero.health - mechanism_of(entity).damage)
                world.state.rng.skip(BLOOD_DRAWS)


class Hammer(Device):
    """Trembles while it is on, and strikes if it stays on. Its `partner` is its head.

    The head kills a hero under it, or else becomes a block two sectors high.
    """

    changes_sectors = True

    def attach(self, world: RoomWorld, entity: RoomEntity) -> None:
        if entity.device.is_solid:
            x, y, z = _anvil(entity)
            world.terrain.raise_floor(x, y + 1, z, entity.room, 2 * SECTOR)
            room, ground = world.terrain.ground(x, y + 1, z, entity.room)
            world.terrain.set_closed(room, ground.cell, True)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero = world.state.hero
        if entity.state == AT_REST:
            if entity.activation.poll():
                entity.goal = TREMBLING
            else:
                deactivate(world, entity)
        elif entity.state == TREMBLING:
            entity.goal = STRIKING if entity.activation.poll() else AT_REST
        elif entity.state == STRUCK:
            check_trigger(world, entity)
            if not entity.device.is_solid and (hero is None or hero.health >= 0):
                entity.device.is_solid = True
                self.attach(world, entity)
            deactivate(world, entity, Status.SPENT)
        elif entity.frame > DEADLY_AFTER and hero is not None and hero.health >= 0:
            x, _, z = _anvil(entity)
            if max(abs(hero.x - x), abs(hero.z - z)) < _HEAD_REACH:
                wound(world, entity, hero, DEAD)
                hero.y, hero.airborne = entity.y, False
                play_death(world, hero, HeroState.SPECIAL, "crushed")

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        head = _head_of(world, entity) if entity.state != STRIKING else None
        for part in [entity] if head is None else [head, entity]:
            if overlaps_hero(part, hero):
                push_hero(world, part, hero)

    def figures(self, world: RoomWorld, entity: RoomEntity) -> list[Figure]:
        head = _head_of(world, entity)
        if head is None:
            return []
        return [Figure(head.object.id, head.point(), head.frame, head.yaw, head.animation.id)]


def _anvil(hammer: RoomEntity) -> Point:
    """Return the place that a hammer's head comes down on."""
    (along_x, along_z), reach = AXES[quadrant(hammer.yaw)], mechanism_of(hammer).reach
    return hammer.x + along_x * reach, hammer.y, hammer.z + along_z * reach


def _head_of(world: RoomWorld, hammer: RoomEntity) -> RoomEntity | None:
    """Return a hammer's head, on the same frame of its animation with the same number."""
    obj = world.project.objects.get(mechanism_of(hammer).partner)
    if obj is None:
        return None
    head = RoomEntity(hammer.id, obj.name, world.clips_of(obj), hammer.behaviour)
    clip = head.clips.first()
    for own, theirs in zip(hammer.object.animations, obj.animations, strict=False):
        if own is hammer.animation and theirs.frames:
            clip = head.clips.of(theirs)
    start_animation(world, head, clip, min(hammer.frame, len(clip.frames) - 1))
    head.x, head.y, head.z, head.yaw, head.room = *hammer.point(), hammer.yaw, hammer.room
    return head


class LavaWedge(Device):
    """Flows straight on until the floor two sectors ahead is not level with it, and burns."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hold_frame(entity)
        x, y, z = entity.point()
        entity.room = world.terrain.locate(x, y, z, entity.room)[0]
        if entity.status is not Status.SPENT:
            (along_x, along_z), speed = AXES[quadrant(entity.yaw)], mechanism_of(entity).speed
            entity.x, entity.z = x + along_x * speed, z + along_z * speed
            x, z = x + along_x * 2 * SECTOR, z + along_z * 2 * SECTOR
            if world.terrain.floor_at(x, y, z, entity.room) != y:
                entity.status = Status.SPENT
        hero = world.state.hero
        if hero is not None and hero.health > 0 and entity.id in world.memory.touches:
            wound(world, entity, hero, 0)
            burn_to_death(world, hero)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero)

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        if entity.status is Status.SPENT:
            yield f"{entity.name} has stopped: the floor two sectors ahead is not level with it"
        yield from explain_activation(world, entity)
