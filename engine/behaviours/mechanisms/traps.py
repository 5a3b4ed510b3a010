"""Mechanisms that hurt: blades and teeth, spikes, boulders and darts."""

from typing import Final

from engine.behaviours.explorer.hero import force_state
from engine.behaviours.explorer.interaction import (
    Anchor,
    anchor_of,
    collide_with_hero,
    push_hero,
    touch,
)
from engine.behaviours.mechanisms.base import (
    Device,
    find_floor,
    hold_frame,
    make_sound,
    rest_on_own_sector,
)
from engine.model.angles import AXES, HALF_TURN, QUARTER_TURN, quadrant, wrap
from engine.model.explorer import RADIUS, HeroState
from engine.model.heights import CLICK, SECTOR
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import activate, deactivate, mechanism_of
from engine.sim.rooms.combat import hit, wound
from engine.sim.rooms.commands import is_at_entity_limit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

AT_REST: Final = 0

DEAD: Final = -1
BLOOD_DRAWS: Final = 4
"""How many random numbers the game draws to place one drop of blood."""

_CAREFUL_SPEED: Final = 30


class MovingTrap(Device):
    """A trap that the hero can pass into while it runs, and is pushed away from otherwise."""

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.status is Status.RUNNING:
            touch(world, entity, hero)
        else:
            collide_with_hero(world, entity, hero)


class Blade(MovingTrap):
    """A trap that does damage on every tick of touch, until it has come to rest.

    One that has no resting state of its own stops where it is when it is switched off.
    """

    _draws = BLOOD_DRAWS

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        row, is_on = mechanism_of(entity), entity.activation.poll()
        working, resting = row.working_state, row.resting_state
        if working != resting:
            entity.goal = working if is_on else resting
            is_on = entity.state == working and self._is_sharp(entity)
        elif not is_on:
            hold_frame(entity)
        if is_on and damage_on_touch(world, entity):
            world.state.rng.skip(self._draws)

    def _is_sharp(self, entity: RoomEntity) -> bool:
        return True


class Teeth(Blade):
    """A blade that is harmless from the moment that it is switched off."""

    _draws = 0

    def _is_sharp(self, entity: RoomEntity) -> bool:
        return entity.goal != AT_REST


class Spikes(Device):
    """A trap that kills a falling hero, hurts a running or jumping one, and spares a walker."""

    runs_when_triggered = False

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if hero.health < 0 or not touch(world, entity, hero):
            return
        drops = int(world.state.rng.below(4) == 3)
        if not hero.airborne and hero.speed < _CAREFUL_SPEED:
            return
        is_impaled = hero.airborne and hero.vy < 0
        wound(
            world, entity, hero, (DEAD if is_impaled else hero.health) - mechanism_of(entity).damage
        )
        world.state.rng.skip(BLOOD_DRAWS * (20 if is_impaled else drops))
        if hero.health <= 0 and play_death(world, hero, HeroState.DEATH, "impaled"):
            hero.y, hero.airborne = entity.y, False


class Boulder(Device):
    """A trap that rolls straight on until the floor rises, and resets when it is switched off."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        rest_on_own_sector(world, entity)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.device.old_position = entity.point()
        if entity.status is Status.SPENT:
            hold_frame(entity)
        elif entity.y > entity.floor and not entity.airborne:
            entity.airborne, entity.vy = True, 10
        elif entity.state == AT_REST and not entity.airborne:
            if mechanism_of(entity).rolls_downhill:
                _turn_downhill(world, entity)
            entity.goal = mechanism_of(entity).working_state

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        if entity.status is Status.SPENT:
            (entity.x, entity.y, entity.z), entity.speed = entity.device.old_position, 0
            if not entity.activation.poll():
                _reset_boulder(world, entity)
            return
        find_floor(world, entity)
        check_trigger(world, entity)
        if entity.y <= entity.floor + CLICK and entity.floor != WALL:
            entity.y, entity.airborne, entity.vy = entity.floor, False, 0
        if not entity.airborne and mechanism_of(entity).rolls_downhill:
            _turn_downhill(world, entity)
        x, y, z = anchor_of(entity).offset(0, 0, SECTOR // 2)
        if world.terrain.floor_at(x, y, z, entity.room) > entity.y:
            entity.x, _, entity.z = entity.device.old_position
            entity.y = entity.y if entity.floor == WALL else entity.floor
            entity.status, entity.airborne, entity.vy, entity.speed = Status.SPENT, False, 0, 0

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.status is not Status.RUNNING:
            collide_with_hero(world, entity, hero)
        elif not touch(world, entity, hero):
            return
        elif hero.airborne:
            push_hero(world, entity, hero)
            wound(world, entity, hero, hero.health - mechanism_of(entity).damage)
        elif hero.health > 0:
            wound(world, entity, hero, DEAD)
            hero.room, hero.yaw, hero.pitch, hero.roll = entity.room, entity.yaw, 0, 0
            play_death(world, hero, HeroState.SPECIAL, "crushed")
            world.state.rng.skip(15 * BLOOD_DRAWS)


class DartEmitter(Device):
    """A trap that fires its `partner` at the start of each loop of its working state."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        mechanism = mechanism_of(entity)
        entity.goal = mechanism.working_state if entity.activation.poll() else AT_REST
        is_due = entity.state == mechanism.working_state and not entity.frame
        if (
            is_due
            and not is_at_entity_limit(world)
            and (obj := world.project.objects.get(mechanism.partner))
        ):
            dart = world.create(world.new_id(), obj.name, obj.id)
            yaw = wrap(entity.yaw + HALF_TURN) if mechanism.fires_backwards else entity.yaw
            spot = Anchor(entity.x, entity.y, entity.z, yaw)
            dart.x, dart.y, dart.z = spot.offset(0, SECTOR // 2, RADIUS - SECTOR // 2)
            dart.room, dart.yaw = entity.room, yaw
            dart.behaviour.begin(world, dart)
            world.add_to_room(dart)
            activate(world, dart)
            make_sound(world, entity)


class Dart(Device):
    """A projectile that hurts on touch, and is removed when it hits the terrain."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        damage_on_touch(world, entity)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        find_floor(world, entity)
        if entity.y <= entity.floor:
            world.remove(entity)
            world.state.rng.skip(1)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero)


def damage_on_touch(world: RoomWorld, trap: RoomEntity) -> bool:
    """Deal a trap's damage if it touched the hero on the last tick, and return whether it did."""
    hero = world.state.hero
    if hero is None or trap.id not in world.memory.touches:
        return False
    hit(world, trap, hero, mechanism_of(trap).damage)
    return True


def play_death(world: RoomWorld, hero: RoomEntity, stance: HeroState, role: str) -> bool:
    """Play this death animation, or else the plain one. Return False if the hero has neither."""
    return force_state(world, hero, stance, role) or force_state(
        world, hero, HeroState.DEATH, "death"
    )


def _turn_downhill(world: RoomWorld, boulder: RoomEntity) -> None:
    """Face a boulder down the slope that it is on, along X or Z. It never turns back."""
    ground = world.terrain.ground(boulder.x, boulder.y, boulder.z, boulder.room)[1]
    x, z = (boulder.x & -SECTOR) + SECTOR // 2, (boulder.z & -SECTOR) + SECTOR // 2
    heights = [ground.floor_at(x + dx * CLICK, z + dz * CLICK) for dx, dz in AXES]
    facing, downhill = quadrant(boulder.yaw), heights.index(min(heights))
    is_back = boulder.speed != 0 and downhill == (facing + 2) % 4
    if heights[downhill] < heights[facing] and not is_back:
        boulder.yaw = wrap(downhill * QUARTER_TURN)


def _reset_boulder(world: RoomWorld, boulder: RoomEntity) -> None:
    if item := world.level.items.get(boulder.id):
        boulder.room, (boulder.x, boulder.y, boulder.z) = item.room, item.position
    start_animation(world, boulder, boulder.clips.first())
    boulder.goal = boulder.state
    find_floor(world, boulder)
    deactivate(world, boulder)
