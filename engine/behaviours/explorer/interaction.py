"""What the things that the explorer meets can do with it: test its place, line it up, push it."""

from math import isqrt
from typing import NamedTuple

from engine.behaviours.explorer.collision import ANY, Contact, Limits, sense
from engine.behaviours.explorer.controls import grasps
from engine.behaviours.explorer.hero import RADIUS, extra_tick, heed
from engine.behaviours.explorer.states import Stance
from engine.behaviours.explorer.swimming import SUBMERGED
from engine.model.base import Point
from engine.model.room import SECTOR
from engine.sim.angles import DEGREE, bearing, clamp, turned, wrap
from engine.sim.reasons import give, ignore, withdraw
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import outline, seen_from, touching_bones
from engine.sim.rooms.memory import Medium
from engine.sim.rooms.world import RoomWorld

_LONGEST_WAIT = 300
GLIDE_SPEED, _GLIDE_TURN = 16, 2 * DEGREE


class Spot(NamedTuple):
    """A place and a direction, from which the hero's own are measured."""

    x: int
    y: int
    z: int
    yaw: int
    pitch: int = 0

    def offset(self, right: int, up: int, ahead: int) -> Point:
        up, ahead = turned(-self.pitch, up, ahead)
        x, z = turned(self.yaw, right, ahead)
        return self.x + x, self.y + up, self.z + z


def spot_of(entity: RoomEntity) -> Spot:
    return Spot(*entity.point(), entity.yaw)


class Reach(NamedTuple):
    """Where the hero must be to use something, and how far it may be turned away."""

    aside: int
    behind: int
    ahead: int
    above: int = 0
    yaw: int = 30 * DEGREE
    pitch: int = 10 * DEGREE
    roll: int = 10 * DEGREE

    def fault(self, hero: RoomEntity, spot: Spot) -> str:
        """What is wrong with where the hero is, or nothing."""
        right, ahead = turned(-spot.yaw, hero.x - spot.x, hero.z - spot.z)
        up, ahead = turned(spot.pitch, hero.y - spot.y, ahead)
        if (excess := max(self.behind - ahead, ahead - self.ahead)) > 0:
            return f"is {excess} units too far {'back' if ahead < self.behind else 'forward'}"
        if (excess := abs(right) - self.aside) > 0:
            return f"is {excess} units too far to the {'right' if right > 0 else 'left'}"
        if (excess := abs(up) - self.above) > 0:
            return f"is {excess} units too {'high' if up > 0 else 'low'}"
        if (turn := abs(wrap(hero.yaw - spot.yaw))) > self.yaw:
            return f"is turned {turn // DEGREE}° away, and {self.yaw // DEGREE}° is the most"
        is_level = abs(hero.pitch - spot.pitch) <= self.pitch and abs(hero.roll) <= self.roll
        return "" if is_level else "is tilted too far"


def may_use(world: RoomWorld, thing: RoomEntity, hero: RoomEntity, fault: str) -> bool:
    """True if there is no fault. One is told to both, if the hero is near enough to mean it."""
    if not fault:
        withdraw(thing, "use")
    elif max(abs(hero.x - thing.x), abs(hero.y - thing.y), abs(hero.z - thing.z)) <= SECTOR:
        give(world, thing, "use", f"It could not be used: {hero.name} {fault}")
        ignore(world, hero, "action", f"for {thing.name}, {hero.name} {fault}")
    return not fault


def transition_fault(hero: RoomEntity, stance: Stance) -> str:
    """The fault of a hero whose animation, and those that follow, do not lead into a state."""
    animation, seen = hero.animation, set()
    while animation.id not in seen:
        seen.add(animation.id)
        if any(way.goal == stance for way in animation.transitions):
            return ""
        following = animation.next and hero.object.animations.get(animation.next.animation)
        animation = following or animation
    return f"has no transition from {hero.animation.name} to {hero.object.state_name(stance)}"


def reaches_out(world: RoomWorld, hero: RoomEntity) -> bool:
    """Whether it stands, with free hands and the action button held."""
    return hero.state == Stance.STAND and not hero.airborne and grasps(world, hero)


def reaches_out_swimming(world: RoomWorld, hero: RoomEntity) -> bool:
    return hero.state == Stance.FLOAT and "action" in world.state.buttons


def perform(
    world: RoomWorld, hero: RoomEntity, stance: Stance, then: Stance = Stance.STAND
) -> None:
    """Run its animations on, all within this tick, until they have entered a state."""
    hero.goal = stance
    heed(hero, "action")
    for _ in range(_LONGEST_WAIT):
        extra_tick(world, hero)
        if hero.state == stance:
            break
    hero.goal = then


def put_at(hero: RoomEntity, spot: Spot, ahead: int) -> None:
    hero.x, hero.y, hero.z = spot.offset(0, 0, ahead)
    hero.yaw, hero.pitch, hero.roll = spot.yaw, spot.pitch, 0


def glide_to(hero: RoomEntity, spot: Spot, up: int, ahead: int) -> bool:
    """Move one tick's worth towards a place. True once it is there and faces as the spot does."""
    place = spot.offset(0, up, ahead)
    x, y, z = place[0] - hero.x, place[1] - hero.y, place[2] - hero.z
    distance = isqrt(x * x + y * y + z * z)
    if distance > GLIDE_SPEED:
        x, y, z = (int(each * GLIDE_SPEED / distance) for each in (x, y, z))
    hero.x, hero.y, hero.z = hero.x + x, hero.y + y, hero.z + z
    hero.yaw = wrap(hero.yaw + clamp(wrap(spot.yaw - hero.yaw), _GLIDE_TURN))
    hero.pitch += clamp(spot.pitch - hero.pitch, _GLIDE_TURN)
    hero.roll -= clamp(hero.roll, _GLIDE_TURN)
    is_turned = (hero.yaw, hero.pitch, hero.roll) == (spot.yaw, spot.pitch, 0)
    return is_turned and distance <= GLIDE_SPEED


def touch(world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> bool:
    """Test for touch, and note it for the entity's next turn."""
    radius = SUBMERGED.radius if hero.explorer.began_in is Medium.WATER else RADIUS
    if bones := touching_bones(entity, hero, radius):
        world.memory.touches[entity.id] = bones
    return bool(bones)


def bar_the_way(
    world: RoomWorld, entity: RoomEntity, hero: RoomEntity, margin: int = RADIUS
) -> None:
    if touch(world, entity, hero):
        shove(world, entity, hero, margin)


def shove(world: RoomWorld, entity: RoomEntity, hero: RoomEntity, margin: int = RADIUS) -> None:
    """Push the hero out by the nearest side of an entity's box, but never into a wall."""
    box, (right, ahead) = outline(entity), seen_from(entity, hero.x, hero.z)
    sides = (
        (box.left - margin, ahead),
        (box.right + margin, ahead),
        (right, box.front + margin),
        (right, box.back - margin),
    )
    is_inside = sides[0][0] <= right <= sides[1][0] and sides[3][1] <= ahead <= sides[2][1]
    if hero.explorer.stands_firm or not is_inside:
        return
    x, z = turned(entity.yaw, *min(sides, key=lambda at: abs(at[0] - right) + abs(at[1] - ahead)))
    hero.x, hero.z = entity.x + x, entity.z + z
    old_x, _, old_z = hero.explorer.came_from
    heading = bearing(hero.x - old_x, hero.z - old_z)
    if sense(world, hero, Limits(drop=ANY), heading).contact is Contact.NONE:
        hero.explorer.came_from = hero.point()
    else:
        hero.x, hero.z = old_x, old_z
