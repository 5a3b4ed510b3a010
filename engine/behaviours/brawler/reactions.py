"""The reactions to a hit: pain, a fall, getting up and dying, each by the attack's type."""

from typing import Final

from engine.model.animation import Attack
from engine.model.damage import attack_type_number
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.playback import play_role
from engine.sim.stage.strength import is_guard_broken
from engine.sim.stage.traits import (
    BLINKS,
    FALLS_FIRST,
    FINISHES_FALL,
    PLAYS_DEATH,
    SECOND,
    STAYS,
    VANISHES,
)
from engine.sim.stage.world import StageWorld

GRABBED: Final = "grabbed"
"""Takes the place of an attack's type for the pain of being held."""

_BLINK_TIME: Final = 2 * SECOND
_NAMED_REACTIONS: Final = {
    "burn": {"pain": "bpain", "fall": "burn", "death": "bdie"},
    "shock": {"pain": "spain", "fall": "shock", "death": "sdie"},
    "lose": {"fall": "falllose", "death": "lose"},
}
_SUFFIXES: Final = {"burn": "b", "shock": "s"}


def variant_for(role: str, kind: str) -> str:
    """Return the animation of a reaction to an attack's type, such as `pain2` or `riseb`."""
    if kind in _NAMED_REACTIONS and role in _NAMED_REACTIONS[kind]:
        return _NAMED_REACTIONS[kind][role]
    return role + (kind[len("attack") :] if kind.startswith("attack") else _SUFFIXES.get(kind, ""))


def play_reaction(world: StageWorld, actor: Actor, role: str, kind: str, restart: bool) -> bool:
    """Play a reaction's variant for an attack's type, or else the plain one.

    An actor that is hit in the back and has no such animation turns to the front.
    """
    variant = variant_for(role, kind)
    if actor.stance.is_hit_in_back:
        for name in (variant, role):
            if play_role(world, actor, f"back{name}", restart):
                return True
    for name in (variant, role):
        if actor.has_role(name):
            _turn_to_front(actor)
            return play_role(world, actor, name, restart)
    return False


def _turn_to_front(actor: Actor) -> None:
    if actor.stance.is_hit_in_back:
        actor.stance.is_hit_in_back = False
        actor.face(actor.damage.front)
        actor.vx = -actor.ahead(abs(actor.vx))


def show_pain(world: StageWorld, actor: Actor, kind: str, restart: bool) -> None:
    """Stop, and play the pain of an attack's type, of a broken guard, or of being `GRABBED`."""
    stance, special = actor.stance, GRABBED if kind == GRABBED else ""
    actor.vx = actor.vy = actor.vz = 0.0
    if is_guard_broken(actor):
        special, actor.damage.guard_points = "guardbreak", actor.traits.guard_points
    if not (
        play_role(world, actor, special, restart)
        or play_reaction(world, actor, "pain", kind, restart)
    ):
        if not actor.has_role("idle"):
            return
        _turn_to_front(actor)
        play_role(world, actor, "idle", restart)
    stance.interrupt()
    actor.is_falling = actor.is_down = False
    actor.damage.blast = 0
    _thaw(actor)
    if special == GRABBED:
        _turn_to_front(actor)
    else:
        stance.pain = flags.HIT_PAIN
    if actor.hooks:
        number = -1 if kind == GRABBED else attack_type_number(kind)
        world.scripts.fire(actor, "onpainscript", {"attacktype": number, "reset": int(restart)})


def show_fall(world: StageWorld, actor: Actor, cause: Actor, attack: Attack, restart: bool) -> bool:
    """Play the fall for an attack. Return False if the actor has none."""
    if not play_reaction(world, actor, "fall", attack.kind, restart):
        return False
    actor.stance.interrupt()
    actor.is_down = actor.is_falling = True
    actor.can_be_held = actor.stance.is_running = False
    _thaw(actor)
    world.scripts.fire_for_attack(actor, "onfallscript", cause, attack)
    return True


def rise(world: StageWorld, actor: Actor) -> None:
    """Start to get up. An actor without a `rise` stays down, as in OpenBOR."""
    if play_reaction(world, actor, "rise", actor.damage.kind, restart=False):
        _leave_the_ground(actor, Action.RISE, flags.RISING)
        actor.damage.blast = 0
        actor.vx = actor.vy = actor.vz = 0.0


def rise_attacking(world: StageWorld, actor: Actor) -> None:
    """Get up with `riseattack`, or with its variant for the last attack if the model asks."""
    kind = actor.damage.kind if actor.fighter.rise_attack_type else "normal"
    if play_reaction(world, actor, "riseattack", kind, restart=False):
        _leave_the_ground(actor, Action.ATTACK, flags.RISING_ATTACK)
        stance = actor.stance
        stance.attacking, stance.idling, stance.pain, stance.ducking = flags.PREPARED, 0, 0, 0
        actor.damage.rise_attack_after = 0


def _leave_the_ground(actor: Actor, action: Action, rising: int) -> None:
    actor.action, actor.stance.rising = action, rising
    actor.is_down = actor.is_falling = False
    actor.can_be_held = actor.behaviour.can_be_held and actor.traits.variety != "notgrab"
    actor.damage.juggle_points = actor.traits.juggle_points


def go_on_dying(world: StageWorld, actor: Actor, has_fallen: bool) -> bool:
    """Take the next steps of dying that the model asks for. Return whether one is its `death`."""
    steps, is_player = actor.traits.death, actor.type & flags.PLAYER
    if (steps & FALLS_FIRST and not has_fallen) or (steps & FINISHES_FALL and actor.animating):
        return False
    if steps & PLAYS_DEATH:
        actor.vx = actor.vy = actor.vz = 0.0
        _show_death(world, actor)
        if actor.animating and (world.combat.finishes_dying or not has_fallen):
            return True
    if steps & VANISHES:
        actor.action = Action.BLINK_OUT if is_player else Action.VANISH
        if steps & BLINKS:
            actor.effects.is_blinking, actor.until = True, world.now + _BLINK_TIME
    elif steps & STAYS and is_player:
        actor.action = Action.LOSE_LIFE
    elif steps & STAYS:
        actor.is_corpse, actor.is_controlled = True, False
    return bool(steps & PLAYS_DEATH)


def _show_death(world: StageWorld, actor: Actor) -> None:
    is_chipped = actor.stance.is_blocking and play_role(world, actor, "chipdeath")
    if is_chipped or play_reaction(world, actor, "death", actor.damage.kind, restart=False):
        actor.stance.interrupt()
        actor.is_falling = False
        _thaw(actor)


def _thaw(actor: Actor) -> None:
    if actor.effects.is_frozen:
        actor.effects.thaw()
