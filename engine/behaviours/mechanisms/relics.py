"""The hand of Midas, the scion in its several forms, and save crystals."""

from typing import Final

from engine.behaviours.explorer.hero import has_reached, mark_press_used, play_extra_move
from engine.behaviours.explorer.interaction import (
    Anchor,
    UseBounds,
    collide_with_hero,
    may_use,
    put_at,
    wants_to_use,
)
from engine.behaviours.mechanisms.base import Device, hold_frame, make_sound
from engine.behaviours.mechanisms.switches import UNDERFOOT, PickUp, missing_key, take_item
from engine.behaviours.mechanisms.traps import DEAD, play_death
from engine.model import cues
from engine.model.angles import QUARTER_TURN, quadrant, wrap
from engine.model.events import EventKind
from engine.model.explorer import (
    SEIZE,
    TAKE_FROM_PEDESTAL,
    TURN_TO_GOLD,
    USE_MIDAS,
    Hands,
    HeroState,
)
from engine.model.heights import CLICK, SECTOR
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import deactivate, mechanism_of
from engine.sim.rooms.combat import wound
from engine.sim.rooms.commands import end_level
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.shaking import shake_camera
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld

_BESIDE_THE_HAND: Final = UseBounds(aside=700, behind=-700, ahead=700, above=356)
_AT_THE_PEDESTAL: Final = UseBounds(aside=256, behind=-350, ahead=-200, above=100, roll=0)
_AT_THE_HOLDER: Final = UseBounds(aside=256, behind=-862, ahead=-200, above=50, roll=0)
_EXPLODING_TICKS: Final = 90


class MidasHand(Device):
    """Turns its `partner` into `becomes` for a hero beside it, and a hero on it into gold."""

    runs_when_triggered = False

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        memory, row, carried = entity.device, mechanism_of(entity), hero.explorer.inventory
        entity.yaw = wrap(quadrant(hero.yaw) * QUARTER_TURN)
        if memory.is_on and hero.state == HeroState.USE_MIDAS and has_reached(hero, cues.GILD):
            memory.is_on = False
            carried.append(row.becomes)
        if hero.state == HeroState.STAND and not hero.airborne and _is_on(entity, hero):
            wound(world, entity, hero, DEAD)
            hero.explorer.hands = Hands.BUSY
            if not play_extra_move(world, hero, HeroState.DIE_MIDAS, TURN_TO_GOLD, 1):
                play_death(world, hero, HeroState.DEATH, "death")
        elif memory.is_key_chosen and row.partner in carried:
            memory.is_key_chosen = False
            carried.remove(row.partner)
            memory.is_on = play_extra_move(world, hero, HeroState.USE_MIDAS, USE_MIDAS)
            if memory.is_on:
                hero.explorer.hands = Hands.BUSY
            else:
                carried.append(row.becomes)
        elif wants_to_use(world, hero):
            spot = Anchor(entity.x, entity.y - row.height, entity.z, entity.yaw)
            fault = _BESIDE_THE_HAND.position_error(hero, spot)
            memory.is_key_chosen = may_use(
                world, entity, hero, fault or missing_key(world, hero, row.partner)
            )
            if memory.is_key_chosen:
                mark_press_used(hero, "action")


def _is_on(hand: RoomEntity, hero: RoomEntity) -> bool:
    is_over_it = max(abs(hero.x - hand.x), abs(hero.z - hand.z)) < SECTOR // 2
    return is_over_it and abs(hero.y - hand.y) < 3 * CLICK


class PedestalPickUp(PickUp):
    """A pick-up at `height` above the floor, which the hero takes standing up."""

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        spot = Anchor(entity.x, entity.y - mechanism_of(entity).height, entity.z, hero.yaw)
        if hero.state == HeroState.PICK_UP:
            if has_reached(hero, cues.LIFT) and not _AT_THE_PEDESTAL.position_error(hero, spot):
                take_item(world, entity, hero)
        elif wants_to_use(world, hero) and may_use(
            world, entity, hero, _AT_THE_PEDESTAL.position_error(hero, spot)
        ):
            put_at(hero, spot, -310)
            if not _start_move(world, hero, TAKE_FROM_PEDESTAL):
                take_item(world, entity, hero)


class FinalRelic(Device):
    """What the hero reaches for at `height` above the floor. That move ends the level."""

    is_used_by_hero = True

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if wants_to_use(world, hero):
            spot = Anchor(entity.x, entity.y - mechanism_of(entity).height, entity.z, hero.yaw)
            if may_use(world, entity, hero, _AT_THE_HOLDER.position_error(hero, spot)):
                put_at(hero, spot, -407)
                hero.y -= 24
                if not _start_move(world, hero, SEIZE):
                    end_level(world, entity)


def _start_move(world: RoomWorld, hero: RoomEntity, role: str) -> bool:
    mark_press_used(hero, "action")
    if has_it := play_extra_move(world, hero, HeroState.PICK_UP, role):
        hero.explorer.hands = Hands.BUSY
    return has_it


class Breakable(Device):
    """Can be shot once triggered. Destroyed, it fires the heavy trigger under it and explodes."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        memory = entity.device
        if entity.health > 0:
            return
        hold_frame(entity)
        if not memory.count:
            entity.status = Status.HIDDEN
            check_trigger(world, entity)
            world.remove_from_play(entity)
        if memory.count % 10 == 0:
            world.state.rng.skip(3)  # The game places an explosion.
            make_sound(world, entity)
            shake_camera(world, entity, 200)
        memory.count += 1
        if memory.count >= _EXPLODING_TICKS:
            deactivate(world, entity, entity.status)
            hero = world.state.hero
            if hero is not None and hero.explorer.target == entity.id:
                hero.explorer.target = ""


class SaveCrystal(Device):
    """A solid crystal that is used up by saving. Without `is_enabled` it is hidden, as on PC."""

    is_used_by_hero = True

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        if mechanism_of(entity).is_enabled:
            world.state.active[entity.id] = entity
        else:
            entity.status = Status.HIDDEN

    def on_triggered(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.status = Status.IDLE

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if not mechanism_of(entity).is_enabled:
            return
        collide_with_hero(world, entity, hero)
        if wants_to_use(world, hero):
            entity.yaw = hero.yaw
            spot = Anchor(entity.x, entity.y, entity.z, hero.yaw)
            if may_use(world, entity, hero, UNDERFOOT.position_error(hero, spot)):
                mark_press_used(hero, "action")
                make_sound(world, entity)
                world.report(EventKind.PICKUP, hero, entity.id)
                deactivate(world, entity, Status.HIDDEN)
                world.remove_from_play(entity)
