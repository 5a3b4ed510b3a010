"""Asking a running game why. Every sentence comes from the code that made the decision."""

from engine.sim.entity import Entity
from engine.sim.world import World


def why(world: World, entity: Entity) -> list[str]:
    """How things stand with an entity, and then what it has lately refused or missed."""
    return list(entity.behaviour.explain(world, entity))
