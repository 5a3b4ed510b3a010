"""What the hero uses to fire a trigger: switches, keyholes, puzzle slots and pickups."""

from typing import Final

from engine.behaviours.explorer.hero import extra_tick, has_reached, switch_animation
from engine.behaviours.explorer.interaction import (
    Anchor,
    UseBounds,
    advance_to_state,
    anchor_of,
    may_use,
    move_towards,
    put_at,
    transition_error,
    wants_to_pick_up,
    wants_to_use,
    wants_to_use_swimming,
)
from engine.behaviours.explorer.inventory import collect
from engine.behaviours.mechanisms.base import Device, make_sound
from engine.model import cues
from engine.model.angles import DEGREE
from engine.model.base import Id
from engine.model.events import EventKind
from engine.model.explorer import RADIUS, Hands, HeroState, Medium
from engine.model.heights import SECTOR
from engine.model.trigger import ALL_BITS, Trigger
from engine.sim.animation import change_object
from engine.sim.entity import Status
from engine.sim.phrases import Phrase, Text
from engine.sim.rooms.behaviour import activate, deactivate, mechanism_of
from engine.sim.rooms.cameras import timer_ticks
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

DOWN: Final = 0
UP: Final = 1

_USE_KEY: Final[HeroState] = HeroState.USE_KEY
_USE_PUZZLE: Final[HeroState] = HeroState.USE_PUZZLE
_WALL_AHEAD: Final = SECTOR // 2
_AT_A_SMALL_SWITCH: Final = _WALL_AHEAD - RADIUS - 50
_AT_THE_WALL: Final = UseBounds(aside=200, behind=_WALL_AHEAD - 200, ahead=_WALL_AHEAD)
_SWIMMING_NEAR: Final = UseBounds(
    SECTOR, -SECTOR, _WALL_AHEAD, SECTOR, 80 * DEGREE, 80 * DEGREE, 80 * DEGREE
)
UNDERFOOT: Final = UseBounds(aside=256, behind=-256, ahead=256, above=100, roll=0)
_UNDER_WATER: Final = UseBounds(512, -512, 512, 512, 45 * DEGREE, 45 * DEGREE, 45 * DEGREE)


class Lever(Device):
    """A switch. Its animations end with a deactivate command, which is when its trigger fires."""

    is_used_by_hero = True

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        activation = entity.activation
        activation.bits = ALL_BITS
        if not activation.poll():
            entity.goal, activation.timer = UP, None

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.status is Status.IDLE and self._try_use(world, entity, hero):
            hero.explorer.hands, entity.goal = Hands.BUSY, DOWN if entity.state == UP else UP
            activate(world, entity)
            extra_tick(world, entity)

    def fires_trigger(self, world: RoomWorld, entity: RoomEntity, trigger: Trigger) -> bool:
        if entity.status is not Status.SPENT:
            return False
        if entity.state == DOWN and trigger.timer:
            entity.activation.timer = timer_ticks(world, trigger.timer)
            entity.status = Status.RUNNING
        else:
            deactivate(world, entity)
        return True

    def _try_use(self, world: RoomWorld, lever: RoomEntity, hero: RoomEntity) -> bool:
        """Start the hero's switch animation if it is in position, and return whether it did."""
        stance = HeroState.SWITCH_ON if lever.state == UP else HeroState.SWITCH_OFF
        if is_used := wants_to_use(world, hero) and _can_use(
            world, lever, hero, _AT_THE_WALL, anchor_of(lever), stance
        ):
            hero.yaw = lever.yaw
            advance_to_state(world, hero, stance)
            if roles := mechanism_of(lever).hero_roles:
                role = roles[0] if lever.state == UP else roles[-1]
                if switch_animation(world, hero, role):
                    put_at(hero, anchor_of(lever), _AT_A_SMALL_SWITCH)
        return is_used


class UnderwaterLever(Lever):
    """A switch that the hero swims up to."""

    def _try_use(self, world: RoomWorld, lever: RoomEntity, hero: RoomEntity) -> bool:
        if is_used := (
            wants_to_use_swimming(world, hero)
            and _can_use(world, lever, hero, _SWIMMING_NEAR, anchor_of(lever), HeroState.SWITCH_ON)
            and move_towards(hero, anchor_of(lever), 0, 108)
        ):
            hero.explorer.swim_speed = 0
            advance_to_state(world, hero, HeroState.SWITCH_ON, then=HeroState.FLOAT)
        return is_used


class Keyhole(Device):
    """A lock that takes its `partner` from the inventory, and fires once the hands are free."""

    runs_when_triggered = False
    _stance = _USE_KEY
    _arm_length = 50

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        memory, key, spot = entity.device, mechanism_of(entity).partner, anchor_of(entity)
        if memory.is_key_chosen:
            memory.is_key_chosen = False
            if key in hero.explorer.inventory and not hero.airborne:
                hero.explorer.inventory.remove(key)
                put_at(hero, spot, _WALL_AHEAD - RADIUS - self._arm_length)
                advance_to_state(world, hero, self._stance)
                hero.explorer.hands, entity.status = Hands.BUSY, Status.RUNNING
        elif not (
            wants_to_use(world, hero)
            and may_use(world, entity, hero, _AT_THE_WALL.position_error(hero, spot))
        ):
            memory.was_refused = False
        elif may_use(world, entity, hero, _key_error(world, entity, hero, key)):
            memory.is_key_chosen = may_use(
                world, entity, hero, transition_error(hero, self._stance)
            )
        elif not memory.was_refused:
            memory.was_refused = True
            make_sound(world, entity)

    def fires_trigger(self, world: RoomWorld, entity: RoomEntity, trigger: Trigger) -> bool:
        hero = world.state.hero
        is_done = hero is not None and hero.behaviour.hands(hero) is not Hands.BUSY
        if fires := is_done and entity.status is Status.RUNNING:
            entity.status = Status.SPENT
        return fires


class PuzzleSlot(Keyhole):
    """A keyhole for a puzzle item, which turns into its `becomes` object once it is filled."""

    _stance = _USE_PUZZLE
    _arm_length = 85

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        super().on_hero_near(world, entity, hero)
        is_in_use = entity.status is Status.RUNNING and hero.state == self._stance
        filled = world.project.objects.get(mechanism_of(entity).becomes) if is_in_use else None
        if filled and has_reached(hero, cues.FILL_SLOT):
            change_object(world, entity, world.clips_of(filled))


class PickUp(Device):
    """An item that the hero collects, on land or under water."""

    runs_when_triggered = False

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if hero.state != HeroState.PICK_UP and "action" not in world.state.buttons:
            return
        is_swimming = hero.explorer.medium is Medium.WATER
        spot = Anchor(entity.x, entity.y, entity.z, hero.yaw, 25 * DEGREE if is_swimming else 0)
        reach = _UNDER_WATER if is_swimming else UNDERFOOT
        if hero.state == HeroState.PICK_UP:
            taken_on = cues.TAKE_SWIMMING if is_swimming else cues.TAKE
            if world.has_later_moves:
                taken_on = cues.pick_up_cue(hero.object, hero.animation)
            if has_reached(hero, taken_on) and not reach.position_error(hero, spot):
                for each in world.index.residents.read(entity.room).entities:
                    if each.behaviour is self and (each.x, each.z) == (entity.x, entity.z):
                        take_item(world, each, hero)
        elif wants_to_pick_up(world, hero) and _can_use(
            world, entity, hero, reach, spot, HeroState.PICK_UP
        ):
            put_at(hero, spot, -RADIUS)
            advance_to_state(world, hero, HeroState.PICK_UP)
            hero.explorer.hands = Hands.BUSY
        elif (
            wants_to_use_swimming(world, hero)
            and _can_use(world, entity, hero, reach, spot, HeroState.PICK_UP)
            and move_towards(hero, spot, 200, -350)
        ):
            advance_to_state(world, hero, HeroState.PICK_UP, then=HeroState.FLOAT)

    def fires_trigger(self, world: RoomWorld, entity: RoomEntity, trigger: Trigger) -> bool:
        """Return True once it has been collected.

        As in the game, one that starts hidden counts too.
        """
        if fires := entity.status is Status.HIDDEN:
            entity.status = Status.SPENT
            world.remove_from_play(entity)
        return fires


def take_item(world: RoomWorld, item: RoomEntity, hero: RoomEntity) -> None:
    """Move a pick-up from the level to the hero's inventory."""
    item.touch()
    item.status = Status.HIDDEN
    world.remove_from_play(item)
    collect(world, hero, item.object)
    world.report(EventKind.PICKUP, hero, item.id)


def _can_use(
    world: RoomWorld,
    item: RoomEntity,
    hero: RoomEntity,
    reach: UseBounds,
    spot: Anchor,
    stance: HeroState,
) -> bool:
    """Return whether the hero is in position and can reach `stance`, and record why not."""
    return may_use(
        world, item, hero, reach.position_error(hero, spot) or transition_error(hero, stance)
    )


def _key_error(world: RoomWorld, lock: RoomEntity, hero: RoomEntity, key: Id) -> Text:
    """Return why the hero cannot use this keyhole, or ""."""
    if lock.status is not Status.IDLE:
        return "has used it already"
    return missing_key(world, hero, key)


def missing_key(world: RoomWorld, hero: RoomEntity, key: Id) -> Text:
    """Return that the hero does not carry an object, as part of a sentence, or "" if it does."""
    if key in hero.explorer.inventory:
        return ""
    obj = world.project.objects.get(key)
    return Phrase("carries no {}", obj.name if obj else "key for it")
