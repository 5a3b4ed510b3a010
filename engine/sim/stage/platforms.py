"""Platform collision on a stage: actors that others can stand on."""

from typing import Final

from engine.sim.stage.actor import Actor
from engine.sim.stage.traits import NO_HEAD_BUMP
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

GROUND_TOLERANCE: Final = 2
"""How far an actor can be from its base, and still count as standing on it."""


def top_at(world: StageWorld, owner: Actor, x: float, z: float) -> float | None:
    """Return the height of an actor's platform over (x, z), or None if it has none there."""
    area, with_edges = owner.clip_frame.platform_area, world.collision.edges_count
    if (
        area
        and area.height
        and not owner.is_gone
        and area.covers(x, z, with_edges, owner.x, owner.z)
    ):
        return f32(owner.y + area.height)
    return None


def top_of(owner: Actor) -> float:
    """Return the height of an actor's platform, or of its feet if it has none."""
    area = owner.clip_frame.platform_area
    return f32(owner.y + area.height) if area else owner.y


def platforms_at(world: StageWorld, actor: Actor, x: float, z: float) -> list[Actor]:
    """Return each other actor with a platform over (x, z)."""
    return [
        owner
        for owner in world.index.platforms
        if owner is not actor and top_at(world, owner, x, z) is not None
    ]


def highest(owners: list[Actor]) -> Actor | None:
    """Return the first of the actors whose platform is the highest."""
    best = None
    for owner in owners:
        if best is None or top_of(owner) > top_of(best):
            best = owner
    return best


def platform_below(
    world: StageWorld, actor: Actor, x: float, z: float, height: float
) -> Actor | None:
    """Return the actor with the highest platform over (x, z) that is not above `height`."""
    return highest([it for it in platforms_at(world, actor, x, z) if top_of(it) <= height])


def blocking_platform(world: StageWorld, actor: Actor, x: float, z: float) -> Actor | None:
    """Return an actor whose platform this one would be inside, if it stood at (x, z)."""
    for owner in platforms_at(world, actor, x, z):
        if owner.y <= f32(actor.y + actor.height) and top_of(owner) > actor.y:
            return owner
    return None


def platform_at_head(world: StageWorld, actor: Actor) -> Actor | None:
    """Return the lowest actor whose platform is above this one's head, if the head is in it."""
    head, lowest = f32(actor.y + actor.height), None
    for owner in platforms_at(world, actor, actor.x, actor.z) if actor.height else []:
        if top_of(owner) > head and (lowest is None or owner.y < lowest.y):
            lowest = owner
    is_solid = lowest is not None and not lowest.traits.subject_to & NO_HEAD_BUMP
    return lowest if lowest is not None and is_solid and lowest.y <= head else None


def platform_in_the_way(world: StageWorld, actor: Actor) -> Actor | None:
    """Return an actor whose platform's underside a rising actor's head is about to meet."""
    for owner in platforms_at(world, actor, actor.x, actor.z):
        if actor.y + actor.vy <= owner.y <= actor.y + actor.height:
            return owner
    return None
