"""What creatures throw at the hero: missiles, and the pieces of a creature that bursts."""

from collections.abc import Iterator
from typing import Final

from engine.model.angles import HALF_TURN, polar_offset, square, wrap
from engine.model.base import Id, Point
from engine.model.events import EventKind
from engine.model.species import Burst
from engine.sim.rooms.behaviour import RoomBehaviour, activate
from engine.sim.rooms.combat import hit
from engine.sim.rooms.commands import is_at_entity_limit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import is_near_point, point_on_bone
from engine.sim.rooms.memory import MissileMemory
from engine.sim.rooms.movement import GRAVITY
from engine.sim.rooms.world import RoomWorld

_REACH: Final = 200


class Missile(RoomBehaviour):
    """A missile's looks. `move_missiles` flies it, as the weapon that fired it says."""

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        if isinstance(flight := entity.memory, MissileMemory):
            yield f"{entity.name} is in flight, and costs {flight.damage} health if it hits"
        else:
            yield f"{entity.name} does nothing until a creature's weapon fires it"


MISSILE: Final = Missile()


def launch_missile(
    world: RoomWorld,
    source: RoomEntity,
    looks: Id,
    flight: MissileMemory,
    start: Point,
    yaw: int,
    pitch: int,
) -> None:
    """Add a missile that is drawn as the object `looks`. It first moves on this tick."""
    if is_at_entity_limit(world):
        return
    missile = world.create(world.new_id(), f"{source.name}'s missile", looks)
    missile.behaviour, missile.memory, missile.room = MISSILE, flight, source.room
    (missile.x, missile.y, missile.z), missile.yaw, missile.pitch = start, yaw, pitch
    activate(world, missile)
    world.memory.missiles = (missile.id, *world.memory.missiles)


def scatter_bones(world: RoomWorld, entity: RoomEntity, bones: int, burst: Burst) -> None:
    """Throw a piece from each of an entity's bones that is in the mask `bones`."""
    rng, entity.bent_bones = world.state.rng, 0
    if burst.sound:
        world.report(EventKind.SOUND, entity, burst.sound)
    for bone in range(len(entity.object.bones)):
        if bones >> bone & 1:
            yaw = wrap(2 * rng.roll() - HALF_TURN)
            flight = MissileMemory(rng.below(burst.speed), burst.damage)
            flight.is_debris, flight.vy = True, -(-rng.roll() * burst.speed >> 15)
            if burst.damage or burst.debris:
                start = point_on_bone(entity, bone, (0, 0, 0))
                launch_missile(world, entity, burst.debris, flight, start, yaw, 0)


def move_missiles(world: RoomWorld, entity: RoomEntity) -> None:
    """Move every missile, after all the items have had their turn and before the hero's."""
    memory = world.memory
    if entity is not world.state.hero:
        return
    if memory.new_flashes or memory.old_flashes:
        # The game spins each muzzle flash by a random angle, on two ticks.
        for _ in range(memory.new_flashes + memory.old_flashes):
            world.state.rng.roll()
        memory.new_flashes, memory.old_flashes = 0, memory.new_flashes
    if len(memory.missiles):
        memory.missiles = tuple([it for it in memory.missiles if _flies_on(world, it, entity)])


def _flies_on(world: RoomWorld, name: Id, hero: RoomEntity) -> bool:
    missile = world.edit(name)
    if missile is None or not isinstance(flight := missile.memory, MissileMemory):
        return False
    if flight.is_debris:
        has_landed, reach = _move_in_arc(world, missile, flight), 2 * flight.damage
    else:
        has_landed, reach = _move_straight(world, missile, flight), _REACH
    if has_landed:
        _strike_terrain(world, missile, flight, hero)
    elif flight.damage and is_near_point(hero, missile.point(), reach):
        hit(world, missile, hero, flight.damage)
    else:
        return True
    world.remove(missile)
    return False


def _move_straight(world: RoomWorld, missile: RoomEntity, flight: MissileMemory) -> bool:
    """Move a missile along its pitch and yaw. Return whether it is in a wall, floor or ceiling."""
    down, ahead = polar_offset(missile.pitch, flight.speed)
    floor, ceiling = _move(world, missile, ahead, -down)
    return not floor < missile.y < ceiling


def _move_in_arc(world: RoomWorld, piece: RoomEntity, flight: MissileMemory) -> bool:
    """Move a piece under gravity, bouncing off the ceiling. Return whether it has come down."""
    flight.vy -= GRAVITY
    floor, ceiling = _move(world, piece, flight.speed, flight.vy)
    if piece.y > ceiling:
        piece.y, flight.vy = ceiling, -flight.vy
    return piece.y <= floor


def _move(world: RoomWorld, missile: RoomEntity, ahead: int, up: int) -> tuple[int, int]:
    """Move a missile, and return the floor and the ceiling where it gets to."""
    x, z = polar_offset(missile.yaw, ahead)
    missile.x, missile.y, missile.z = missile.x + x, missile.y + up, missile.z + z
    missile.room, _, floor, ceiling = world.terrain.probe(
        missile.x, missile.y, missile.z, missile.room
    )
    return floor, ceiling


def _strike_terrain(
    world: RoomWorld, missile: RoomEntity, flight: MissileMemory, hero: RoomEntity
) -> None:
    """Hurt a hero who is within a missile's blast, less with the square of the distance."""
    if flight.blast:
        x, y, z = hero.x - missile.x, hero.y - missile.y, hero.z - missile.z
        whole = square(flight.blast)
        if (left := whole - square(x) - square(y) - square(z)) > 0:
            hit(world, missile, hero, flight.damage * left // whole)
    elif not flight.is_debris:
        world.state.rng.roll()  # The game draws the picture of the ricochet.
