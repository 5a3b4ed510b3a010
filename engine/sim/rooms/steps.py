"""The steps that hand an entity over to its behaviour."""

from engine.sim.entity import Entity
from engine.sim.world import World


def think(world: World, entity: Entity) -> None:
    entity.behaviour.think(world, entity)
    entity.hurt = False


def settle(world: World, entity: Entity) -> None:
    entity.behaviour.settle(world, entity)
