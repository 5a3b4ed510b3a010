"""Combat on a stage: the targets of an attack, hit detection, blocking and hit pauses."""

from typing import Final

from engine.model.animation import Attack
from engine.model.base import Id
from engine.model.events import EventKind
from engine.model.openbor_enums import Victims
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import MOST_REASONS, clear_reason, record_reason
from engine.sim.shapes import AttackBox, Hitbox
from engine.sim.stage.actor import Action, Actor, Pause
from engine.sim.stage.rules import Point
from engine.sim.stage.spatial_index import in_update_order
from engine.sim.stage.steps import delay
from engine.sim.stage.world import StageWorld

_RECOVERY: Final = 40
_CHAIN_TIME: Final = 100
_NOBODY: Final = "outcome"
"""The topic of the reason that an attack found nobody. The others have their target's id."""


def targets(world: StageWorld, attacker: Actor) -> list[Actor]:
    """Return the actors that an attack can hit, and record why it cannot hit the others."""
    others = _in_range(world, attacker)
    if not others and not attacker.already_hit:
        _record_outcome(world, attacker, _NOBODY, "found nobody near that it can hurt")
    found = []
    for target in others:
        if target.is_dead or target.id in attacker.already_hit:
            continue
        if immunity := _immunity_reason(world, attacker, target):
            _record_miss(world, attacker, target, immunity)
        else:
            found.append(target)
    return found


def _in_range(world: StageWorld, attacker: Actor) -> list[Actor]:
    """Return those of the right type that are near the frame's attack boxes, in update order."""
    stats, behaviour = attacker.stats, attacker.behaviour
    if attacker.damage.is_blasted:
        own, default = stats.hurts_when_thrown, behaviour.hurts_when_thrown
    else:
        own, default = stats.hurts, attacker.hurts or behaviour.hurts
    attacks = attacker.clip_frame.attacks()
    (left, right), depth = _span(attacker, attacks[0].box), 0.0
    for attack in attacks:
        (start, end), (behind, before) = (
            _span(attacker, attack.box),
            _depth(world, attacker, attack),
        )
        left, right, depth = min(left, start), max(right, end), max(depth, abs(behind), abs(before))
    margin = world.index.widest + 1
    near = world.index.between(left - margin, right + margin, default if own is None else own)
    near = [it for it in near if it.behaviour.can_be_hurt and not _is_own_or_missile(attacker, it)]
    # In a crowd, not every miss could be explained, so those far off in depth are left out.
    if len(near) > MOST_REASONS:
        close = [it for it in near if abs(it.z - attacker.z) <= depth + it.stats.deepest + 2]
        near = close or in_update_order(near)[:1]
    return in_update_order(near)


def _depth(world: StageWorld, attacker: Actor, attack: AttackBox) -> tuple[float, float]:
    """Return how far an attack box reaches away from the viewer, and how far towards them."""
    if attack.box.left or attack.box.right:
        return float(-attack.box.left), float(attack.box.right)
    depth = world.combat.default_depth(attacker.stats.grab_distance)
    return depth, depth


def _contact_point(
    world: StageWorld, attacker: Actor, attack: AttackBox, target: Actor
) -> Point | None:
    """Return the middle of the overlap of an attack box and the target's body, or None for a miss.

    Positions are cut to whole pixels.
    """
    rules, box = world.combat, attack.box
    behind, before = _depth(world, attacker, attack)
    own_z, own_y = rules.boxes_at(attacker)
    other_z, other_y = rules.boxes_at(target)
    miss: Text = "that frame has no body box"
    for body in target.clip_frame.bodies():
        far = max(own_z - behind, other_z + body.left)
        near = min(own_z + before, other_z + body.right)
        if far > near:
            miss = Phrase("they were {:.3g} px too far apart in depth", far - near)
            continue
        (left, right), (start, end) = _span(attacker, box), _span(target, body)
        left, right = max(left, start), min(right, end)
        low = max(own_y + box.bottom, other_y + body.bottom)
        high = min(own_y + box.top, other_y + body.top)
        if left <= right and low <= high:
            middle = (left + right) / 2, (low + high) / 2, (far + near) / 2
            return rules.flash_at(middle, max(attacker.z, target.z))
        if left > right:
            miss = Phrase("the boxes were {} px apart", left - right)
        else:
            side = "over" if own_y + box.bottom == low else "under"
            miss = Phrase("it passed {} px {} the body box", low - high, side)
    _record_miss(world, attacker, target, miss)
    return None


def strike(world: StageWorld, attacker: Actor, attack: AttackBox, target: Actor) -> bool:
    """Hit the target if the attack box touches its body, and return whether it does."""
    if attacker.combo.last_target not in ("", target.id) and attacker.animation.hits_one:
        _record_miss(world, attacker, target, "this attack hits only one")
        return False
    if at := _contact_point(world, attacker, attack, target):
        _hit(world, attacker, attack.model, target, at)
    return at is not None


def _hit(world: StageWorld, attacker: Actor, attack: Attack, target: Actor, at: Point) -> None:
    if reason := _posture_reason(target, attack):
        _record_miss(world, attacker, target, reason)
        return
    if target.is_in_air:
        target.damage.juggled += attack.juggle_cost
    now, blocked = world.state.tick, target.behaviour.blocks(world, target, attacker, attack)
    if not blocked and not target.behaviour.take_hit(world, target, attacker, attack):
        _record_miss(world, attacker, target, "it had no effect")
        return
    outcome = Phrase("was blocked by {}" if blocked else "hit {}", target.name)
    _record_outcome(world, attacker, target.id, outcome)
    attacker.combo.hits += 1
    _spawn_flash(world, attack, target, at, blocked)
    if blocked:
        world.play_sound(attacker, attack.block_sound, "block")
    else:
        world.play_sound(
            attacker, attack.sound, "indirect" if attacker.damage.is_blasted else "beat1"
        )
        attacker.combo.last_target, shooter = target.id, world.state.entities.get(attacker.owner)
        (shooter or attacker).combo.chain_until = now + _CHAIN_TIME
        _pause(world, attacker, attack.pause)
        delay(target, attack.pause)
    world.report(EventKind.BLOCK if blocked else EventKind.HIT, attacker, target.id)
    _remember_hit(world, attacker, target)
    target.damage.safe_until = now + (attack.recovery or _RECOVERY)
    attacker.behaviour.on_attack_hit(world, attacker, target, blocked)


def has_paused_on_this_frame(attacker: Actor, now: int) -> bool:
    """Return whether the attacker has had a hit pause on this frame, even in an earlier loop."""
    return attacker.combo.pause is not None and attacker.combo.pause.frame == attacker.frame


def is_still_paused(attacker: Actor, now: int) -> bool:
    """Return whether the attacker's latest hit pause is still running."""
    pause = attacker.combo.pause
    return pause is not None and pause.due == attacker.due and now <= pause.until


def _span(actor: Actor, box: Hitbox) -> tuple[int, int]:
    """Return the left and right X of one of an actor's boxes."""
    x = int(actor.x)
    return (x + box.back, x + box.front) if actor.yaw > 0 else (x - box.front, x - box.back)


def _is_own_or_missile(attacker: Actor, target: Actor) -> bool:
    """Return whether the two are one actor, a missile and its owner, or both missiles."""
    if attacker.owner:
        return bool(target.owner) or target.id == attacker.owner
    return attacker is target or target.owner == attacker.id


def _immunity_reason(world: StageWorld, attacker: Actor, target: Actor) -> str:
    """Return why no box of an attack can hit the target, or "" if one can."""
    now = world.state.tick
    if target.damage.safe_until >= now:
        return "it was still safe after another hit"
    if target.effects.invincible_until > now:
        return "it was invincible"
    return ""


def _posture_reason(target: Actor, attack: Attack) -> str:
    """Return why this attack box cannot hit a lying, standing or juggled target, or ""."""
    if target.action is Action.LIE and attack.grounded == Victims.STANDING:
        return "this attack does not hit those who lie on the ground"
    if target.action is not Action.LIE and attack.grounded == Victims.LYING:
        return "this attack hits only those who lie on the ground"
    if (
        target.is_in_air
        and attack.juggle_cost > target.fighter.juggle_points - target.damage.juggled
    ):
        return "it was in the air, and had too few juggle points left"
    return ""


def _record_miss(world: StageWorld, attacker: Actor, target: Actor, cause: Text) -> None:
    _record_outcome(world, attacker, target.id, Phrase("missed {}: {}", target.name, cause))


def _record_outcome(world: StageWorld, attacker: Actor, topic: Id, outcome: Text) -> None:
    if topic != _NOBODY and attacker.reasons and attacker.reasons[0].topic == _NOBODY:
        clear_reason(attacker, _NOBODY)
    text = Phrase("{}'s {} {}", attacker.name, attacker.clip.name, outcome)
    record_reason(world, attacker, topic, text)


def _spawn_flash(
    world: StageWorld, attack: Attack, target: Actor, at: Point, blocked: bool
) -> None:
    fighter = target.fighter
    own, named = (
        (fighter.block_flash, attack.block_flash) if blocked else (fighter.flash, attack.flash)
    )
    name = own if fighter.keeps_own_flash else named or own
    facing = target.facing if world.combat.flash_faces_as_target else -1
    if not attack.no_flash and (flash := world.spawn(name, at[0], at[1], at[2], facing)):
        flash.floor, flash.is_effect = flash.y, True


def _pause(world: StageWorld, attacker: Actor, ticks: int) -> None:
    """Give the attacker its hit pause. On the ground it pauses once, however many it hits."""
    now = world.state.tick
    if attacker.is_in_air or not world.combat.has_paused(attacker, now):
        delay(attacker, ticks)
        attacker.combo.pause = Pause(attacker.frame, attacker.due, now + ticks)


def _remember_hit(world: StageWorld, attacker: Actor, target: Actor) -> None:
    """Record a hit, so that the same attack does not hit the target again.

    The target remembers only its latest attackers: an earlier one can hit it again.
    """
    attacker.already_hit.add(target.id)
    everyone = (*target.damage.attackers, attacker.id)
    latest = target.damage.attackers = everyone[-world.combat.remembered_attacks :]
    if everyone[0] not in latest and (forgotten := world.state.entities.get(everyone[0])):
        forgotten.already_hit.discard(target.id)
