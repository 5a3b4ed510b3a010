"""Hit detection: testing an entity's attack boxes against its targets."""

from engine.sim.bounds import attacks_of
from engine.sim.entity import E
from engine.sim.world import World


def resolve_attacks(world: World[E], entity: E) -> bool:
    """Test the frame's attack boxes against each target.

    Return True if the attacker is gone. An unbroken run of frames with attack boxes is one attack,
    and hits each target once.
    """
    if not entity.current_frame.attacks or world.behaviour_of(entity).is_disarmed(entity):
        if entity.already_hit:
            entity.already_hit.clear()
        return False
    rules, animation, attacks = world.rules, entity.animation, attacks_of(entity)
    for target in rules.targets(world, entity):
        if target.id in entity.already_hit:
            continue
        for box in attacks:
            if rules.strike(world, entity, box, target):
                break
        if entity.animation is not animation:
            break
    return entity.is_gone
