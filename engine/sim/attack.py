"""Attack boxes against bodies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.model.animation import Attack
from engine.sim.bounds import Extent, attacks_of, body_boxes, placed
from engine.sim.entity import Entity, Status
from engine.sim.events import EventKind

if TYPE_CHECKING:
    from engine.sim.world import World


def attack(world: World, entity: Entity) -> bool:
    """An unbroken run of frames with attack boxes is one attack, and hits each target once."""
    if not entity.current_frame.attacks or entity.behaviour.is_disarmed(entity):
        if entity.struck:
            entity.struck.clear()
        return False
    rules, animation, attacks = world.rules, entity.animation, attacks_of(entity)
    for target in rules.targets(world, entity):
        if target.id in entity.struck:
            continue
        for blow in attacks:
            if (contact := rules.touches(world, entity, blow, target)) is not None:
                rules.strike(world, entity, blow, target, contact)
                break
        if entity.animation is not animation:
            break
    return entity.is_gone


def hit(world: World, attacker: Entity, target: Entity, damage: int) -> None:
    attacker.struck.add(target.id)
    target.behaviour.suffer(world, target, damage)
    world.report(EventKind.HIT, attacker, target.id)


def opponents(world: World, attacker: Entity) -> list[Entity]:
    """The player hurts everyone else, and everyone else hurts the player."""
    return [
        target
        for target in world.state.entities.values()
        if target.health > 0
        and target.status is not Status.HIDDEN
        and attacker.behaviour.is_player != target.behaviour.is_player
    ]


def touches(world: World, attacker: Entity, blow: Attack, target: Entity) -> Extent | None:
    reach = placed(attacker, blow.box)
    return reach if any(reach.touches(placed(target, it)) for it in body_boxes(target)) else None


def strike(world: World, attacker: Entity, blow: Attack, target: Entity, contact: Extent) -> None:
    hit(world, attacker, target, blow.damage)
    if blow.sound:
        world.report(EventKind.SOUND, attacker, blow.sound)
