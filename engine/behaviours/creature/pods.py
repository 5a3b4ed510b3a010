"""What a creature comes out of: a mutant's pod, and the centaur's statue."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.creature.missiles import scatter_bones
from engine.behaviours.explorer.interaction import collide_with_hero
from engine.model.angles import square
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.species import Burst
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import RoomBehaviour, deactivate, explain_activation, mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

_OPEN: Final = 1
_SHELL: Final = 0xFFFE00
"""The bones of a pod that fly off."""
_CHOOSING_BITS: Final = (1, 2, 4, 8)
_HARMLESS: Final = Burst()
_EMERGING_FRAME: Final = 36


class Pod(RoomBehaviour):
    """Once triggered, bursts when the hero comes near, and wakes the creature in it."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        if (former := _occupant(world, entity)) is not None:
            world.remove(former)
        if (obj := world.project.objects.get(_kind_inside(world, entity))) and obj.species:
            young = world.create(_occupant_id(entity), f"{obj.name} of {entity.name}", obj.id)
            young.x, young.y, young.z, young.floor = entity.x, entity.y, entity.z, entity.floor
            young.room, young.yaw, young.status = entity.room, entity.yaw, Status.HIDDEN
            world.add_to_room(young)
            young.behaviour.begin(world, young)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero, reach = world.state.hero, mechanism_of(entity).reach
        is_near = not reach or (hero is not None and entity.is_near(hero, reach))
        if entity.status is not Status.SPENT and (is_near or entity.activation.one_shot_fired):
            entity.goal, entity.status = _OPEN, Status.SPENT
            _release(world, entity, _SHELL)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.status is not Status.SPENT:
            collide_with_hero(world, entity, hero)

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield from super().explain(world, entity)
        if entity.status is Status.SPENT:
            yield f"{entity.name} has burst"
        elif entity.id in world.state.active:
            reach = mechanism_of(entity).reach
            yield f"{entity.name} bursts once the hero is within {reach}"
        else:
            yield from explain_activation(world, entity)


class Statue(Pod):
    """A pod that bursts whole. Its creature faces as it does, in the animation `emerge`."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        if (young := _occupant(world, entity)) is not None:
            young.yaw = entity.yaw
            if (clip := young.clips.by_role("emerge")) is not None:
                start_animation(world, young, clip, min(_EMERGING_FRAME, len(clip.frames) - 1))
                young.goal = young.state

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero, reach = world.state.hero, mechanism_of(entity).reach
        entity.wait = 0
        if hero is None or entity.is_out_of_play or abs(hero.y - entity.y) >= SECTOR:
            return
        if square(hero.x - entity.x) + square(hero.z - entity.z) < square(reach) or not reach:
            deactivate(world, entity, Status.SPENT)
            _release(world, entity, -1)
            world.remove_from_play(entity)


def _kind_inside(world: RoomWorld, pod: RoomEntity) -> Id:
    """Return the object that a pod holds: the one for its item's only code bit, or its partner."""
    row, item = mechanism_of(pod), world.level.items.get(pod.id)
    choices = dict(zip(_CHOOSING_BITS, row.hatches, strict=False))
    return choices.get(item.bits if item else 0, row.partner)


def _occupant_id(pod: RoomEntity) -> Id:
    return f"#in {pod.id}"


def _occupant(world: RoomWorld, pod: RoomEntity) -> RoomEntity | None:
    return world.edit(_occupant_id(pod))


def _release(world: RoomWorld, pod: RoomEntity, shell: int) -> None:
    scatter_bones(world, pod, shell, _HARMLESS)
    if (young := _occupant(world, pod)) is not None:
        young.behaviour.on_triggered(world, young)
