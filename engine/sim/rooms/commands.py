"""Animation commands in rooms: shifts, root motion, creating objects and flip effects."""

from typing import Final

from engine.model import effects
from engine.model.angles import HALF_TURN, rotate_xz, wrap
from engine.model.animation import Motion
from engine.model.commands import Create, FreeHands, Shift
from engine.model.events import EventKind
from engine.model.project import level_after
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.shaking import stomp, update_shake
from engine.sim.rooms.timed_effects import TIMETABLES, run_timetable
from engine.sim.rooms.world import RoomWorld

_MAX_ACTIVE: Final = 500
_FREE_HANDS: Final = FreeHands()


def shift(world: RoomWorld, entity: RoomEntity, by: Shift) -> None:
    """Move an entity by a shift command, relative to the way that it faces."""
    _offset(entity, by.right, by.up, by.forward, 1)


def move(world: RoomWorld, entity: RoomEntity, motion: Motion) -> None:
    """Apply root motion, which is in the object's own units."""
    _offset(entity, motion.right, motion.up, motion.forward, entity.object.scale)
    if motion.hover is not None:
        entity.y = entity.floor + round(motion.hover * entity.object.scale)


def is_at_entity_limit(world: RoomWorld) -> bool:
    """Return whether no more entities may be made. This stops an object that creates itself."""
    return len(world.state.active) >= _MAX_ACTIVE


def create(world: RoomWorld, parent: RoomEntity, command: Create) -> RoomEntity | None:
    """Add the entity that a create command names.

    Return None if it is missing or the level is full.
    """
    if (obj := world.project.objects.get(command.object)) is None or is_at_entity_limit(world):
        return None
    child = world.create(world.new_id(), obj.name, obj.id)
    child.x, child.y, child.z, child.floor = parent.x, parent.y, parent.z, parent.floor
    child.room, child.yaw, child.status = parent.room, parent.yaw, Status.RUNNING
    _offset(child, command.right, command.up, command.forward, parent.object.scale)
    world.state.active[child.id] = child
    child.behaviour.begin(world, child)
    return child


def _offset(entity: RoomEntity, right: float, up: float, forward: float, scale: float) -> None:
    x, z = rotate_xz(entity.yaw, round(right * scale), round(forward * scale))
    entity.x, entity.y, entity.z = entity.x + x, entity.y + round(up * scale), entity.z + z


def start_effect(world: RoomWorld, cause: RoomEntity, number: int) -> None:
    """Run a numbered effect for one tick, as an animation does. An unknown one does nothing."""
    hero = world.state.hero
    if world.trigger_rules > 1 and number not in effects.SHARED_EFFECTS:
        return
    if table := TIMETABLES.get(number):
        run_timetable(world, cause, table)
    elif number == effects.TURN_ROUND:
        cause.pitch = -cause.pitch  # `run_command` has turned it, as it does on a stage.
    elif number == effects.STOMP:
        stomp(world, cause)
    elif number == effects.STAND_NORMALLY:
        if clip := cause.clips.by_role("stand"):
            start_animation(world, cause, clip)
            cause.goal = cause.state
    elif number == effects.BUBBLES:
        world.report(EventKind.BUBBLES, cause)
    elif number == effects.END_LEVEL:
        end_level(world, cause)
    elif number == effects.FREE_HANDS and hero is not None:
        hero.behaviour.on_command(world, hero, _FREE_HANDS)
    elif number == effects.FLIP_MAP:
        world.flip(cause)
    elif number == effects.DRAW_PISTOL:
        world.memory.pistol_holders ^= {cause.id}


def start_flip_effect(world: RoomWorld, cause: RoomEntity, number: int) -> None:
    """Make an effect the running one, as a trigger does. Its first tick ends this tick."""
    world.memory.effect, world.memory.effect_ticks = number, 0
    world.report(EventKind.EFFECT, cause, str(number))


def update_effects(world: RoomWorld, hero: RoomEntity) -> None:
    """End a tick: shake the camera, and run a tick of the running flip effect.

    One with no timetable never ends, but those that would crash the game run once, on the hero.
    From Tomb Raider 2 on, each runs once.
    """
    memory = world.memory
    if memory.shake or memory.jolt or memory.is_shaking:
        update_shake(world)
    if (number := memory.effect) == effects.NO_EFFECT:
        return
    is_brief = number in effects.ANIMATION_EFFECTS or number not in effects.EFFECT_NAMES
    if is_brief or world.trigger_rules > 1:
        memory.effect = effects.NO_EFFECT
    if number == effects.TURN_ROUND:
        hero.yaw = wrap(hero.yaw + HALF_TURN)
    start_effect(world, hero, number)


def end_level(world: RoomWorld, cause: RoomEntity) -> None:
    """Note that the level is won. That ends the run, unless it plays on to another."""
    if not world.is_finished:
        world.is_finished, world.cleared = True, (*world.cleared, world.level.id)
        world.state.ended = not (world.plays_on and level_after(world.project, world.level.id))
        world.report(EventKind.END, cause)
