"""Hit detection: testing an entity's attack boxes against its targets."""

from engine.sim.entity import E
from engine.sim.world import World


def resolve_attacks(world: World[E], entity: E) -> bool:
    """Test the frame's attack boxes against each target.

    Return True if the attacker is gone. An unbroken run of frames with attack boxes is one attack,
    and hits each target once.
    """
    frame = entity.clip_frame
    if not frame.has_attacks or world.behaviour_of(entity).is_disarmed(entity):
        if len(entity.already_hit):
            entity.already_hit.clear()
        return False
    strike, animation, attacks = world.rules.strike, entity.animation, frame.attacks()
    for target in world.rules.targets(world, entity):
        if target.id in entity.already_hit:
            continue
        for attack in attacks:
            if strike(world, entity, attack, target):
                break
        if entity.animation is not animation:
            break
    return entity.is_gone
