"""What gives something off without moving: flames, embers, mist, lightning and earthquakes."""

from typing import Final

from engine.behaviours.explorer.interaction import collide_with_hero
from engine.behaviours.mechanisms.base import Device, hold_frame, make_sound
from engine.model.angles import HALF_TURN, polar_offset, square
from engine.model.base import Point
from engine.model.figure import Figure
from engine.model.heights import SECTOR
from engine.model.trigger import ALL_BITS
from engine.sim.rng import TombRng
from engine.sim.rooms.behaviour import deactivate, mechanism_of
from engine.sim.rooms.combat import hit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import is_near_point, point_on_bone
from engine.sim.rooms.fire import set_alight
from engine.sim.rooms.memory import Ember
from engine.sim.rooms.movement import GRAVITY
from engine.sim.rooms.shaking import jolt_camera, shake_camera
from engine.sim.rooms.world import RoomWorld

_RELIGHT_TICKS: Final = 100
_BOLT_TICKS: Final = 20
_CONDUCTORS: Final = 5
_FORK_DRAWS: Final = 6
_PUFFS: Final = 8


class FlameEmitter(Device):
    """A fire that scorches a hero within its reach, and sets one within half of that alight."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        memory, row, hero = entity.device, mechanism_of(entity), world.state.hero
        hold_frame(entity)
        memory.is_on = entity.activation.poll()
        if not memory.is_on:
            memory.count = 0
            return
        make_sound(world, entity)
        if memory.count:
            memory.count -= 1
        elif hero is not None and is_near_point(hero, entity.point(), row.reach):
            hit(world, entity, hero, row.damage)
            if square(hero.x - entity.x) + square(hero.z - entity.z) < square(row.reach // 2):
                memory.count = _RELIGHT_TICKS
                set_alight(hero, entity)

    def figures(self, world: RoomWorld, entity: RoomEntity) -> list[Figure]:
        flame = Figure(mechanism_of(entity).partner, entity.point(), world.state.tick)
        return [flame] if entity.device.is_on else []


class LavaFountain(Device):
    """Throws up an ember on every tick, for good once it has been triggered."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        rng = world.state.rng
        hold_frame(entity)
        make_sound(world, entity)
        yaw, speed, vy = rng.roll() * 2 - HALF_TURN, rng.below(32), rng.roll() // 200
        rng.skip(1)
        thrown: Ember = (entity.point(), entity.room, polar_offset(yaw, speed), vy)
        flown = [_fly(world, entity, each) for each in (*entity.device.embers, thrown)]
        entity.device.embers = tuple([each for each in flown if each is not None])

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero)

    def figures(self, world: RoomWorld, entity: RoomEntity) -> list[Figure]:
        look = mechanism_of(entity).partner
        return [Figure(look, at, drift[0]) for at, _, drift, _ in entity.device.embers]


def _fly(world: RoomWorld, fountain: RoomEntity, ember: Ember) -> Ember | None:
    """Return an ember one tick on, or None if it has hit the terrain or the hero."""
    (x, y, z), room, drift, vy = ember
    x, y, z = x + drift[0], y + vy - GRAVITY, z + drift[1]
    room, _, floor, ceiling = world.terrain.probe(x, y, z, room)
    if not floor < y <= ceiling:
        return None
    hero, row = world.state.hero, mechanism_of(fountain)
    if hero is not None and is_near_point(hero, (x, y, z), row.reach):
        hit(world, fountain, hero, row.damage)
        return None
    return (x, y, z), room, drift, vy - GRAVITY


class Mist(Device):
    """The spray at the foot of a waterfall, which is only seen. It heeds no timer."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hold_frame(entity)
        entity.device.is_on = entity.activation.bits == ALL_BITS

    def figures(self, world: RoomWorld, entity: RoomEntity) -> list[Figure]:
        puffs, look = [], mechanism_of(entity).partner
        for age in range(_PUFFS if entity.device.is_on else 0):
            born = world.state.tick - age
            x, z = born * 389 % SECTOR - SECTOR // 2, born * 631 % SECTOR - SECTOR // 2
            puffs.append(Figure(look, (entity.x + x, entity.y, entity.z + z), age))
        return puffs


class Lightning(Device):
    """Strikes at random times: a hero within reach, or else a bone of its own or the floor.

    The map is flipped for as long as the bolt shows, which is how a level lights up.
    """

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        memory = entity.device
        hold_frame(entity)
        if not entity.activation.poll():
            memory.count = 0
            _end_bolt(world, entity)
            deactivate(world, entity)
            return
        memory.count -= 1
        if memory.count > 0:
            return
        if memory.is_on:
            memory.count = 35 + world.state.rng.below(45)
            _end_bolt(world, entity)
        else:
            memory.is_on, memory.count = True, _BOLT_TICKS
            memory.target = _strike(world, entity)
            world.state.rng.skip(_FORK_DRAWS)
            if not world.memory.flipped:
                world.flip(entity)
        make_sound(world, entity)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.device.has_hit:
            world.state.rng.skip(1)  # The game picks the way that she flinches.


def _strike(world: RoomWorld, emitter: RoomEntity) -> Point:
    """Hit the hero if it is within reach, and return where the bolt ends."""
    hero, row = world.state.hero, mechanism_of(emitter)
    has_conductors = len(emitter.object.bones) > 1
    reach = row.reach * 5 // 2 if has_conductors else row.reach
    if hero is not None and is_near_point(hero, emitter.point(), reach):
        emitter.device.has_hit = True
        hit(world, emitter, hero, row.damage)
        return hero.point()
    if has_conductors:
        return point_on_bone(emitter, 1 + world.state.rng.below(_CONDUCTORS), (0, 0, 0))
    x, y, z = emitter.point()
    return x, world.terrain.floor_at(x, y, z, emitter.room), z


def _end_bolt(world: RoomWorld, emitter: RoomEntity) -> None:
    emitter.device.is_on = emitter.device.has_hit = False
    if world.memory.flipped:
        world.flip(emitter)


class Earthquake(Device):
    """Shakes the camera now and then while it is on."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        # The game times the big shocks by its generator for looks, and not by the logic's.
        rng = entity.device.rng = TombRng()
        if world.seed is not None:
            rng.reseed(world.seed)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hold_frame(entity)
        rng = entity.device.rng
        if rng is None or not entity.activation.poll():
            return
        if not rng.below(128):
            shake_camera(world, entity, 150)
            make_sound(world, entity)
        elif not world.state.rng.below(32):
            jolt_camera(world, entity, 50)
