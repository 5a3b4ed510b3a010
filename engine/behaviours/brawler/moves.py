"""Starting animations, attacks and jumps, and changing weapons. A move needs its animation."""

from typing import Final

from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.openbor_enums import Payment
from engine.sim.animation import enter_frame, start_animation
from engine.sim.clips import Clip
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import record_ignored
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.gravity import spawn_dust, toss
from engine.sim.stage.weapons import with_weapon
from engine.sim.stage.world import StageWorld

_WALKS: Final = frozenset(("walk", "up", "down", "backwalk"))
"""The walk animations, each of which continues from another on the same frame."""
_TOO_COSTLY: Final = "{} costs {}, and {} has {} {}"


def play_role(world: StageWorld, actor: Actor, *roles: str, restart: bool = False) -> bool:
    """Play the first of `roles` that the object has. Return False if it has none of them."""
    for role in roles:
        if clip := actor.clips.by_role(role):
            if restart or clip.animation is not actor.animation:
                start_animation(world, actor, clip)
                combo, grab = actor.combo, actor.grab
                actor.goal, actor.lift, combo.hits, combo.pause = actor.state, 0, 0, None
                combo.last_target = grab.partner.id if grab.partner and grab.is_holding else ""
                enter_frame(world, actor, 0)
            return True
    return False


def transition_to(world: StageWorld, actor: Actor, *roles: str) -> None:
    """Change to the first of `roles` that the object has, by a transition if there is one."""
    for role in roles:
        if wanted := actor.clips.by_role(role):
            current = actor.clip
            if wanted.animation is current.animation:
                actor.goal = actor.state
            elif _leads_to(current, wanted) and actor.animating:
                actor.goal = wanted.state
            elif role in _WALKS and current.role in _WALKS:
                actor.clip, actor.state, actor.goal = wanted, wanted.state, wanted.state
                actor.frame = actor.frame if actor.frame < len(wanted.frames) else 0
            else:
                play_role(world, actor, role)
            return


def go_idle(world: StageWorld, actor: Actor) -> None:
    """Stop, and go to `idle`, or to `faint` at a quarter of full health."""
    actor.action, actor.is_falling = Action.FREE, False
    actor.stop()
    is_weak = actor.health <= actor.max_health // 4
    transition_to(world, actor, "faint" if is_weak else "idle", "idle")


def start_action(world: StageWorld, actor: Actor, action: Action, *roles: str) -> bool:
    """Stop, and start an action with the first of `roles` that exists. Return whether one does."""
    if not any(actor.has_role(role) for role in roles):
        return False
    actor.action = action
    actor.stop()
    return play_role(world, actor, *roles)


def can_start_move(world: StageWorld, actor: Actor, role: str) -> bool:
    """Return whether an actor has a move, is not sealed against it, and can pay for it."""
    return not move_disabled_reason(world, actor, role)


def move_disabled_reason(world: StageWorld, actor: Actor, role: str) -> Text:
    """Return why a move cannot be made (no animation, sealed, or too costly), or ""."""
    animation = actor.object.roles.get(role)
    if animation is None:
        return missing_role(actor, role)
    if world.state.tick < actor.effects.seal_until and 0 < actor.effects.seal < animation.cost:
        return Phrase("an attack has sealed every move that costs over {}", actor.effects.seal)
    if _has_energy(actor, animation):
        return ""
    if animation.paid_in == Payment.ENERGY:
        return Phrase(_TOO_COSTLY, role, animation.cost, actor.name, actor.energy, "energy")
    if actor.health <= animation.cost:
        return Phrase(_TOO_COSTLY, role, animation.cost, actor.name, actor.health, "health")
    return ""


def missing_role(actor: Actor, role: str) -> Phrase:
    """Return the reason that an actor has no animation for a move."""
    return Phrase("{} has no {} animation", actor.name, role)


def start_special(world: StageWorld, actor: Actor, role: str) -> bool:
    """Pay for a move and start it, and return whether it did. It ends a grab, but not a jump."""
    if not can_start_move(world, actor, role):
        return False
    animation = actor.object.roles[role]
    if _has_energy(actor, animation):
        actor.energy -= animation.cost
    else:
        actor.health -= animation.cost
    actor.release_grab()
    actor.combo.chain, actor.motion.is_running = 0, False
    return start_action(
        world, actor, Action.JUMP if actor.action is Action.JUMP else Action.ATTACK, role
    )


def chain_attack(world: StageWorld, actor: Actor, chain: tuple[int, ...]) -> bool:
    """Start the chain's next attack if the last one has just hit, and else its first."""
    done = actor.combo.chain
    follows = actor.combo.chain_until > world.state.tick and done < len(chain) and chain[done]
    actor.combo.chain = done + 1 if follows else 1
    actor.stop()
    role = f"attack{chain[actor.combo.chain - 1]}"
    if not actor.has_role(role):
        actor.combo.chain = 0
        record_ignored(world, actor, "attack", missing_role(actor, role))
        return False
    actor.action = Action.ATTACK
    return play_role(world, actor, role, restart=True)


def jump(world: StageWorld, actor: Actor, height: float, speed: float, *roles: str) -> None:
    """Start a jump, after the `jumpdelay` animation if there is one."""
    if role := next((role for role in roles if actor.has_role(role)), ""):
        actor.motion.pending_jump = (height, speed, role)
        if not start_action(world, actor, Action.CROUCH, "jumpdelay"):
            take_off(world, actor)
    elif actor.player is not None:
        record_ignored(world, actor, "jump", missing_role(actor, "jump"))


def take_off(world: StageWorld, actor: Actor) -> None:
    """Leave the ground with the speeds and animation that `jump` stored."""
    height, speed, role = actor.motion.pending_jump
    actor.action = Action.JUMP
    world.play_sound(actor, stock="jump")
    spawn_dust(world, actor, actor.fighter.jump_dust)
    toss(world, actor, height)
    actor.vx, actor.vz = f32(speed * actor.facing), 0.0
    play_role(world, actor, role)


def set_weapon(world: StageWorld, actor: Actor, number: int, item: Id = "") -> None:
    """Switch to the model of weapon `number`, or 0 for none. The current animation goes on."""
    if obj := world.project.objects.get(actor.object.id):
        actor.clips = world.clips_of(with_weapon(world.project, obj, number))
        actor.weapon.item, actor.weapon.number = item, number
        actor.behaviour.attach(world, actor)
        world.index.remove(actor)
        world.index.add(actor)


def equip_weapon(world: StageWorld, actor: Actor, item: Id) -> None:
    """Equip the weapon that an item gives, dropping the one that is held."""
    if (obj := world.project.objects.get(item)) and obj.fighter:
        drop_weapon(world, actor)
        set_weapon(world, actor, obj.fighter.weapon_number, item)
        actor.weapon.shots = obj.fighter.shots


def drop_weapon(world: StageWorld, actor: Actor) -> None:
    if actor.weapon.item:
        world.spawn(actor.weapon.item, actor.x, actor.y + 0.5, actor.z, actor.facing)
        set_weapon(world, actor, 0)


def _leads_to(current: Clip, wanted: Clip) -> bool:
    """Return whether `current` has a transition to `wanted`, or has it as its next animation."""
    following = current.animation.next
    is_next = following is not None and following.animation == wanted.animation.id
    return is_next or any(
        transition.goal == wanted.state != current.state for transition in current.transitions
    )


def _has_energy(actor: Actor, animation: Animation) -> bool:
    return animation.paid_in != Payment.HEALTH and actor.energy >= animation.cost
