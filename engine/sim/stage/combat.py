"""Combat on a stage: the targets of an attack, hit detection and what follows from a hit."""

from typing import Final

from engine.model.animation import Attack
from engine.model.base import Id
from engine.model.events import EventKind
from engine.model.openbor_enums import Victims
from engine.sim.hit_detection import resolve_attacks
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import MOST_REASONS, clear_reason, record_reason
from engine.sim.shapes import AttackBox, Hitbox
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.behaviour import Answer
from engine.sim.stage.impact import finish_attack, pause_both, spawn_flash
from engine.sim.stage.spatial_index import in_update_order
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_RECOVERY: Final = 40
_NOBODY: Final = "outcome"
"""The topic of the reason that an attack found nobody. The others have their target's id."""


def run_attack(world: StageWorld, actor: Actor) -> None:
    """Test the frame's attack boxes. An unbroken run of frames with such boxes is one attack."""
    combo = actor.combo
    if not actor.clip_frame.has_attacks or actor.behaviour.is_disarmed(actor):
        combo.attack_id = 0
    elif not world.memory.is_won:
        if not combo.attack_id:
            world.attacks_made = combo.attack_id = world.attacks_made + 1
        hit, animation = world.last_hit, actor.animation
        hit.has_landed, hit.blocker = False, None
        resolve_attacks(world, actor)
        hit.targets = []
        if hit.has_landed:
            finish_attack(world, actor, animation)


def targets(world: StageWorld, attacker: Actor) -> list[Actor]:
    """Return those of the right type that are near the frame's attack boxes, in update order."""
    attacks, types = attacker.clip_frame.attacks(), _types_hurt_by(attacker)
    left, right = _span(attacker, attacks[0].box)
    depth = 0.0
    for each in attacks:
        start, end = _span(attacker, each.box)
        behind, before = _depth(world, attacker, each)
        left, right = min(left, start), max(right, end)
        depth = max(depth, max(abs(behind), abs(before)))
    margin = world.index.widest + 1
    near = [
        it
        for it in world.index.between(left - margin, right + margin, types)
        if _can_hurt(world, attacker, it)
    ]
    # In a crowd, not every miss could be explained, so those far off in depth are left out.
    if len(near) > MOST_REASONS:
        close = [it for it in near if abs(it.z - attacker.z) <= depth + it.stats.deepest + 2]
        near = close or in_update_order(near)[:1]
    if not near and not attacker.combo.hits:
        _record_outcome(world, attacker, _NOBODY, "found nobody near that it can hurt")
    world.last_hit.targets = in_update_order(near)
    return near


def _types_hurt_by(attacker: Actor) -> int:
    return attacker.traits.hurts_when_thrown if attacker.damage.blast else attacker.traits.hurts


def _can_hurt(world: StageWorld, attacker: Actor, other: Actor) -> bool:
    return (
        other.behaviour.can_be_hurt
        and other is not attacker
        and world.is_among(_types_hurt_by(attacker), attacker, other)
    )


def strike(world: StageWorld, attacker: Actor, attack: AttackBox, target: Actor) -> bool:
    """Hit the target if the attack box touches its body, and return whether it does."""
    is_hit_already = attacker.combo.attack_id in target.damage.attack_ids
    if is_hit_already or target.is_dead or target.is_gone or not _can_hurt(world, attacker, target):
        return True
    if not _touches(world, attacker, attack, target):
        return False
    if reason := _immunity_reason(world, attacker, attack.model, target):
        _record_miss(world, attacker, target, reason)
        return True
    hit = world.last_hit
    hit.attack = attack.model
    if not world.scripts.confirm_hit(attacker, target):
        _record_miss(world, attacker, target, "a script called the hit off")
    elif _is_harmless(attacker, target):
        hit.has_landed = False
    elif hit.attack.kind == "itembox":
        target.behaviour.take_item(world, target, attacker)
    else:
        hit.has_landed = _hit(world, attacker, hit.attack, target)
    return True


def _depth(world: StageWorld, attacker: Actor, attack: AttackBox) -> tuple[float, float]:
    """Return how far an attack box reaches away from the viewer, and how far towards them."""
    if attack.box.left or attack.box.right:
        return float(-attack.box.left), float(attack.box.right)
    depth = attacker.stats.grab_distance / 3
    if world.combat.rounds_depth_up:
        depth = float(int(f32(depth) + 1))
    return depth, depth


def _origin(world: StageWorld, actor: Actor) -> tuple[float, int]:
    """Return the Z and the height from which an actor's boxes are measured."""
    if world.combat.boxes_as_drawn:
        return actor.z, -int(actor.z - actor.y)
    return float(int(actor.z)), int(actor.y)


def _note_place(world: StageWorld, x: float, y: float, z: float, nearer: float) -> None:
    """Note where the last hit was, from the middle of the overlap and the nearer actor's Z."""
    hit = world.last_hit
    if world.combat.boxes_as_drawn:
        hit.x, hit.y, hit.z = x, nearer + 1 + y, nearer + 1
    else:
        hit.x, hit.y, hit.z = float(int(x)), float(int(y)), float(int(z))


def _touches(world: StageWorld, attacker: Actor, attack: AttackBox, target: Actor) -> bool:
    """Return whether an attack box touches the target's body, and note the middle of the overlap.

    Positions are cut to whole pixels.
    """
    box = attack.box
    behind, before = _depth(world, attacker, attack)
    own_z, own_y = _origin(world, attacker)
    other_z, other_y = _origin(world, target)
    miss: Text = "that frame has no body box"
    for body in target.clip_frame.bodies():
        far = max(own_z - behind, other_z + body.left)
        near = min(own_z + before, other_z + body.right)
        if far > near:
            miss = Phrase("they were {:.3g} px too far apart in depth", far - near)
            continue
        left, right = _span(attacker, box)
        start, end = _span(target, body)
        left, right = max(left, start), min(right, end)
        low = max(own_y + box.bottom, other_y + body.bottom)
        high = min(own_y + box.top, other_y + body.top)
        if left <= right and low <= high:
            nearer = max(attacker.z, target.z)
            _note_place(world, (left + right) / 2, (low + high) / 2, (far + near) / 2, nearer)
            return True
        if left > right:
            miss = Phrase("the boxes were {} px apart", left - right)
        else:
            side = "over" if own_y + box.bottom == low else "under"
            miss = Phrase("it passed {} px {} the body box", low - high, side)
    _record_miss(world, attacker, target, miss)
    return False


def _hit(world: StageWorld, attacker: Actor, attack: Attack, target: Actor) -> bool:
    """Have the target block, counter or take a hit. Return False if it has no effect."""
    now, combo, damage = world.now, attacker.combo, target.damage
    if target.fuse & flags.EXPLODES_ON_TOUCH and target.has_role("attack2"):
        target.fuse |= flags.WAS_HIT
    if attacker.fuse & flags.EXPLODES_ON_TOUCH:
        attacker.fuse |= flags.HAS_HIT
    if target.is_in_air:
        damage.juggle_points -= attack.juggle_cost
    attack_id, answer = combo.attack_id, target.behaviour.answer(world, target, attacker, attack)
    blocked = answer is Answer.BLOCKS
    if answer is Answer.TAKES:
        if not target.behaviour.take_hit(world, target, attacker, attack):
            _record_miss(world, attacker, target, "it had no effect")
            return False
        world.scripts.fire_for_attack(attacker, "didhitscript", target, attack)
        combo.hits, combo.last_target = combo.hits + 1, target
        spawn_flash(world, attack, target, is_blocked=False)
        attacker.holder.combo.chain_until = now + world.setting.options.combo_delay
        # The flash of a target that the hit has removed takes over its handle, and its pause.
        pause_both(world, attacker, target.handle.actor, attack.pause)
    outcome = (
        "hit {}"
        if answer is Answer.TAKES
        else "was blocked by {}"
        if blocked
        else "was countered by {}"
    )
    _record_outcome(world, attacker, target.id, Phrase(outcome, target.name))
    world.report(EventKind.HIT if answer is Answer.TAKES else EventKind.BLOCK, attacker, target.id)
    world.last_hit.blocker = target if blocked else None
    attacker.behaviour.on_attack_hit(world, attacker, target, blocked)
    damage.attack_ids = (attack_id, *damage.attack_ids)[: world.combat.remembered_attacks]
    target.stance.is_blocking = target.stance.is_blocking or blocked
    damage.safe_until, target.ai.next_attack = now + (attack.recovery or _RECOVERY), 0
    return True


def _span(actor: Actor, box: Hitbox) -> tuple[int, int]:
    """Return the left and right X of one of an actor's boxes."""
    x = int(actor.x)
    return (x + box.back, x + box.front) if actor.yaw > 0 else (x - box.front, x - box.back)


def _is_harmless(attacker: Actor, target: Actor) -> bool:
    """Return whether the two are a missile and its owner, or both missiles, or the like."""
    return (
        attacker.holder is target.holder
        or (attacker.owner is not None and target.owner is not None)
        or (attacker.fighter.misses_in_air and attacker.is_in_air)
    )


def _immunity_reason(world: StageWorld, attacker: Actor, attack: Attack, target: Actor) -> str:
    """Return why an attack box that touches the target does not hit it, or "" if it does."""
    last_target, is_lying = attacker.combo.last_target, target.action is Action.LIE
    if target.effects.invincibility & flags.INTANGIBLE and attack.kind != "itembox":
        return "it was invincible"
    if last_target is not None and last_target is not target and attacker.animation.hits_one:
        return "this attack hits only one"
    if target.damage.safe_until >= world.now:
        return "it was still safe after another hit"
    if is_lying and attack.grounded == Victims.STANDING:
        return "this attack does not hit those who lie on the ground"
    if not is_lying and attack.grounded == Victims.LYING:
        return "this attack hits only those who lie on the ground"
    if target.is_in_air and attack.juggle_cost > target.damage.juggle_points:
        return "it was in the air, and had too few juggle points left"
    return "OpenBOR 4 never lets an attack with ignoreattackid hit" if attack.hits_again else ""


def _record_miss(world: StageWorld, attacker: Actor, target: Actor, cause: Text) -> None:
    _record_outcome(world, attacker, target.id, Phrase("missed {}: {}", target.name, cause))


def _record_outcome(world: StageWorld, attacker: Actor, topic: Id, outcome: Text) -> None:
    if topic != _NOBODY and attacker.reasons and attacker.reasons[0].topic == _NOBODY:
        clear_reason(attacker, _NOBODY)
    text = Phrase("{}'s {} {}", attacker.name, attacker.clip.name, outcome)
    record_reason(world, attacker, topic, text)
