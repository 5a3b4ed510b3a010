"""A player's thought: input sequences first, then the keys that its stance allows."""

from engine.behaviours.brawler.controls.air import steer_in_air, when_jumping
from engine.behaviours.brawler.controls.ground import try_special, when_free
from engine.behaviours.brawler.controls.holding import when_holding
from engine.behaviours.brawler.gaits import end_action
from engine.behaviours.brawler.moves import move_disabled_reason, start_special
from engine.behaviours.brawler.reactions import rise_attacking
from engine.sim.phrases import Phrase
from engine.sim.reasons import clear_reason, record_ignored
from engine.sim.stage import flags, keys
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.pads import Pad
from engine.sim.stage.stats import Sequence
from engine.sim.stage.world import StageWorld


def handle_keys(world: StageWorld, actor: Actor, pad: Pad) -> None:
    """Act on a player's keys, and record why each unused press was ignored."""
    if not pad.pending:
        _act_by_stance(world, actor, pad)
        return
    pressed, action = keys.names_of(pad.pending), actor.action
    for button in pressed:
        is_direction = keys.KEYS[button] & keys.DIRECTIONS
        if is_direction and action in (Action.FREE, Action.JUMP, Action.HOLD):
            clear_reason(actor, button)
        elif action is Action.FREE:
            record_ignored(world, actor, button, Phrase("{} has no move for it here", actor.name))
        else:
            record_ignored(world, actor, button, Phrase("{} was {}", actor.name, action))
    earlier = actor.reasons.copy()
    if not _try_sequence(world, actor, pad):
        _act_by_stance(world, actor, pad)
    for reason in earlier:
        is_used = reason.topic in pressed and not pad.pending & keys.KEYS[reason.topic]
        if is_used and reason in actor.reasons:
            clear_reason(actor, reason.topic)


def _try_sequence(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start the move of the longest input sequence just entered, and return whether one started.

    An animation with `cancel` lines allows only those. Otherwise the actor must be idle.
    """
    is_cancel = bool(actor.animation.cancels)
    if not is_cancel and not (actor.stance.idling and abs(actor.y - actor.floor) <= 1):
        return False
    best: Sequence | None = None
    for each in actor.stats.sequences(actor.animation):
        is_open = not is_cancel or (
            each.first <= actor.frame <= each.last and each.hits <= actor.combo.hits
        )
        is_better = best is None or (len(each.steps) >= len(best.steps) and each.keys > best.keys)
        if not (is_open and is_better and pad.has_typed(each.steps)):
            continue
        if not (reason := move_disabled_reason(actor, each.role)):
            best = each
        elif actor.has_role(each.role):
            record_ignored(world, actor, ", ".join(each.move.keys), reason)
    if best is None or not start_special(world, actor, best.role, actor.stance.is_jumping):
        return False
    pad.consume(keys.DIRECTIONS | keys.BUTTONS)
    return True


def _act_by_stance(world: StageWorld, actor: Actor, pad: Pad) -> None:
    stance, partner = actor.stance, actor.partner
    if stance.is_charging:
        if not (pad.held & keys.JUMP and pad.held & keys.SPECIAL):
            stance.is_charging = False
            end_action(world, actor)
    elif stance.pain or (partner is not None and not actor.is_holding):
        if try_special(world, actor, pad):
            stance.pain, stance.rising, stance.ducking, stance.is_hit_in_back = 0, 0, 0, False
    elif actor.damage.blast & flags.THROWN:
        if world.setting.autoland != 2 and pad.held & keys.UP and pad.held & keys.JUMP:
            actor.damage.on_landing = flags.LANDS_BY_BUTTONS
    elif partner is not None and not stance.attacking and actor.action is not Action.THROW:
        when_holding(world, actor, partner, pad)
    elif stance.is_jumping:
        when_jumping(world, actor, pad)
    elif actor.clip.role == "walkoff":
        steer_in_air(actor, pad, actor.traits.walkoff_control)
    elif actor.is_down and actor.y == actor.floor and not actor.vy:
        _when_lying(world, actor, pad)
    elif stance.idling or actor.clip_frame.is_idle:
        when_free(world, actor, pad)


def _when_lying(world: StageWorld, actor: Actor, pad: Pad) -> None:
    is_ready = actor.health > 0 and world.now > actor.damage.rise_attack_after
    if (
        is_ready
        and pad.held & keys.UP
        and actor.has_role("riseattack")
        and pad.consume(keys.ATTACK)
    ):
        actor.face(1 if pad.holds_towards(1) else pad.x_axis)
        actor.until = 0
        rise_attacking(world, actor)
