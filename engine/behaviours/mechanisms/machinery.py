"""Mechanisms that only play their animations: cogs, moving bars, the boat and the cabin."""

from engine.behaviours.explorer.interaction import collide_with_hero
from engine.behaviours.mechanisms.base import Device, find_floor
from engine.behaviours.mechanisms.doors import OPEN, SHUT
from engine.model.trigger import ALL_BITS
from engine.sim.rooms.behaviour import deactivate, mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


class Machinery(Device):
    """Asks for state 1 while it is on, and else for state 0. It may push the hero away."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        is_on = entity.activation.poll()
        entity.goal = (OPEN if is_on else SHUT) if entity.clip.transitions else entity.state

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        find_floor(world, entity)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if mechanism_of(entity).pushes:
            collide_with_hero(world, entity, hero)


class Sequence(Machinery):
    """Goes through its states in order, and leaves the level in the last one."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        row, activation = mechanism_of(entity), entity.activation
        if entity.state == row.last_state:
            if row.flip_slot is not None:
                world.memory.flip_slots.edit(row.flip_slot).bits = ALL_BITS
                world.flip(entity)
            deactivate(world, entity, entity.status)
            world.remove_from_play(entity)
        elif not row.waits:
            entity.goal = entity.state + 1
        elif activation.bits == ALL_BITS:
            activation.bits, activation.one_shot_fired = 0, False
            entity.goal = entity.state + 1
