"""Push blocks and sliding pillars, which are part of the floor while they stand still."""

from typing import Final

from engine.behaviours.explorer.hero import extra_tick, mark_press_used
from engine.behaviours.explorer.interaction import (
    UseBounds,
    anchor_of,
    may_use,
    transition_error,
    wants_to_use,
)
from engine.behaviours.mechanisms.base import Device, find_floor, make_sound
from engine.behaviours.mechanisms.doors import OPEN, SHUT, Door
from engine.model.angles import AXES, QUARTER_TURN, quadrant, wrap
from engine.model.explorer import HEIGHT, RADIUS, Hands, HeroState
from engine.model.heights import CLICK, SECTOR
from engine.sim.entity import Status
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import clear_reason, record_ignored, record_reason
from engine.sim.rooms.behaviour import activate, deactivate
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import touching_bones
from engine.sim.rooms.shaking import stomp
from engine.sim.rooms.static_collision import static_mesh_at
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

STILL: Final = 1
PUSHED: Final = 2
PULLED: Final = 3

_PILLAR_HEIGHT: Final = 2 * SECTOR
_AT_ITS_SIDE: Final = UseBounds(aside=300, behind=-SECTOR // 2 - RADIUS - 80, ahead=-SECTOR // 2)


class PushBlock(Device):
    """A block that the hero pushes and pulls. It is part of the floor, except while it moves."""

    is_used_by_hero = True
    changes_sectors = True

    def attach(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.device.is_solid = False
        floor = world.terrain.floor_at(entity.x, entity.y + 1, entity.z, entity.room)
        if world.is_shown(entity) and not entity.device.is_moving and entity.y <= floor != WALL:
            _set_solid(world, entity, True)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Remove the block if a one-shot trigger has fired on it."""
        if entity.activation.one_shot_fired:
            _set_solid(world, entity, False)
            world.remove_from_play(entity)
            deactivate(world, entity, Status.SPENT)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        if entity.id not in world.state.active:
            return
        find_floor(world, entity, CLICK // 2)
        if entity.y > entity.floor:
            entity.airborne = entity.device.is_moving = True
        elif entity.airborne:
            entity.airborne, entity.vy, entity.status = False, 0, Status.SPENT
            entity.y = entity.y if entity.floor == WALL else entity.floor
            stomp(world, entity)
            make_sound(world, entity)
        elif not entity.device.is_moving:
            deactivate(world, entity)
            _set_solid(world, entity, True)
        if entity.status is Status.SPENT and entity.airborne:
            entity.status = Status.RUNNING
        elif entity.status is Status.SPENT:
            entity.device.is_moving = False
            deactivate(world, entity)
            _set_solid(world, entity, True)
            check_trigger(world, entity)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        held = world.state.buttons
        if "action" not in held or entity.status is Status.RUNNING or hero.y != entity.y:
            return
        if wants_to_use(world, hero) and not held & {"forward", "back"}:
            _grip(world, entity, hero)
        elif (
            hero.is_in_role("grip block")
            and hero.frame == len(hero.clip.frames) - 1
            and not _AT_ITS_SIDE.position_error(hero, anchor_of(entity))
        ):
            if "forward" in held:
                _start_move(world, entity, hero, PUSHED, HeroState.PUSH)
            elif "back" in held:
                _start_move(world, entity, hero, PULLED, HeroState.PULL)


class SlidingPillar(Device):
    """A block two sectors high, which slides to its state 1 while it is on, and else back.

    Its animations end with a deactivate command, which is when it becomes solid again.
    """

    changes_sectors = True

    def attach(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.device.is_solid = False
        _set_solid(world, entity, not entity.device.is_moving, _PILLAR_HEIGHT)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        wanted, other = (OPEN, SHUT) if entity.activation.poll() else (SHUT, OPEN)
        if entity.state == other:
            entity.goal, entity.device.is_moving = wanted, True
            _set_solid(world, entity, False, _PILLAR_HEIGHT)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        find_floor(world, entity)
        if entity.status is Status.SPENT:
            entity.status, entity.device.is_moving = Status.RUNNING, False
            entity.x += SECTOR // 2 - entity.x % SECTOR
            entity.z += SECTOR // 2 - entity.z % SECTOR
            _set_solid(world, entity, True, _PILLAR_HEIGHT)


def _grip(world: RoomWorld, block: RoomEntity, hero: RoomEntity) -> None:
    """Line the hero up with the block and take hold of it, if it is in position."""
    block.yaw = wrap(quadrant(hero.yaw) * QUARTER_TURN)
    fault = _AT_ITS_SIDE.position_error(hero, anchor_of(block)) or transition_error(
        hero, HeroState.GRIP_BLOCK
    )
    if not may_use(world, block, hero, fault):
        return
    if not may_use(world, block, hero, _door_error(world, hero)):
        return
    x, _, z = anchor_of(block).offset(0, 0, -SECTOR // 2 - RADIUS)
    hero.x, hero.z = (x, hero.z) if AXES[quadrant(hero.yaw)][0] else (hero.x, z)
    hero.yaw, hero.goal = block.yaw, HeroState.GRIP_BLOCK
    extra_tick(world, hero)
    if hero.state == HeroState.GRIP_BLOCK:
        hero.explorer.hands = Hands.BUSY


def _door_error(world: RoomWorld, hero: RoomEntity) -> Text:
    """Return that the hero is touching a door, as part of a sentence, or "" if it is not."""
    for residents in world.index.room(hero.room).neighbours:
        for other in residents.entities:
            is_door = isinstance(other.behaviour, Door) and hero.is_near(other, 2 * SECTOR)
            if is_door and touching_bones(other, hero, RADIUS):
                return Phrase("is touching {}", other.name)
    return ""


def _start_move(
    world: RoomWorld, block: RoomEntity, hero: RoomEntity, state: int, stance: HeroState
) -> None:
    """Start pushing or pulling the block, or record why it cannot move."""
    button, direction = ("forward", 1) if state == PUSHED else ("back", -1)
    if error := transition_error(hero, stance):
        reason: Text = Phrase("{} {}", hero.name, error)
    else:
        reason = _blocked_reason(world, block, hero, direction)
    if reason:
        record_reason(world, block, "move", Phrase("It did not move: {}", reason))
        record_ignored(world, hero, button, reason)
        return
    clear_reason(block, "move")
    mark_press_used(hero, button)
    block.goal, hero.goal, block.device.is_moving = state, stance, True
    activate(world, block)
    _set_solid(world, block, False)
    extra_tick(world, block)
    extra_tick(world, hero)


def _blocked_reason(world: RoomWorld, block: RoomEntity, hero: RoomEntity, direction: int) -> Text:
    """Return why the block cannot move forwards (`direction` 1) or backwards (-1), or "".

    The floor must be level with the block's own, and a pull needs the same behind the hero.
    """
    spot = anchor_of(block)

    def is_free(sectors: int, height: int) -> bool:
        x, y, z = spot.offset(0, 0, sectors * SECTOR)
        room, _, floor, _ = world.terrain.probe(x, y, z, block.room)
        return floor == y and world.terrain.ceiling_at(x, y + height, z, room) >= y + height

    if world.terrain.floor_at(block.x, block.y, block.z, block.room) not in (
        block.y + SECTOR,
        WALL,
    ):
        return Phrase("something lies on {}", block.name)
    if not is_free(direction, SECTOR):
        return Phrase(
            "the sector that {} would go to is not level with it, or is too low", block.name
        )
    if static_mesh_at(world, spot.offset(0, 0, direction * SECTOR), block.room, 500, 1000):
        return Phrase("a static mesh stands where {} would go", block.name)
    behind_hero = anchor_of(hero).offset(0, 0, -SECTOR)
    if direction < 0 and (
        not is_free(-2, HEIGHT) or static_mesh_at(world, behind_hero, hero.room, RADIUS, HEIGHT)
    ):
        return Phrase("there is no clear, level floor behind {}", hero.name)
    return ""


def _set_solid(world: RoomWorld, block: RoomEntity, is_floor: bool, height: int = SECTOR) -> None:
    """Make the block part of the floor, which blocks its box, or take it out again."""
    if block.device.is_solid != is_floor:
        x, y, z = block.point()
        block.device.is_solid = is_floor
        world.terrain.raise_floor(x, y + 1, z, block.room, height if is_floor else -height)
        room, ground = world.terrain.ground(x, y + 1, z, block.room)
        world.terrain.set_closed(room, ground.cell, is_floor)
