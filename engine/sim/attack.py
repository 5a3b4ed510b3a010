"""Attack boxes against bodies."""

from engine.sim.bounds import body_boxes, placed
from engine.sim.entity import Entity, Status
from engine.sim.events import EventKind
from engine.sim.world import World


def attack(world: World, entity: Entity) -> None:
    """An unbroken run of frames with attack boxes is one attack, and hits each target once."""
    attacks = entity.current_frame.attacks
    if not attacks:
        entity.struck.clear()
        return
    for target in world.state.entities.values():
        if target.id in entity.struck or not _can_hurt(entity, target):
            continue
        bodies = [placed(target, body) for body in body_boxes(target)]
        for blow in attacks:
            if any(placed(entity, blow.box).touches(body) for body in bodies):
                hit(world, entity, target, blow.damage)
                break


def hit(world: World, attacker: Entity, target: Entity, damage: int) -> None:
    attacker.struck.add(target.id)
    target.behaviour.suffer(world, target, damage)
    world.report(EventKind.HIT, attacker, target.id)


def _can_hurt(attacker: Entity, target: Entity) -> bool:
    return (
        target.health > 0
        and target.status is not Status.HIDDEN
        and attacker.behaviour.is_player != target.behaviour.is_player
    )
