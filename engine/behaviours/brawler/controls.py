"""Player controls on a stage: what the buttons do in each action."""

from collections.abc import Callable, Iterator
from typing import Final

from engine.behaviours.brawler.actions import make_invincible
from engine.behaviours.brawler.grabs import GRAB_RELEASE_TICKS, grab_attack, throw
from engine.behaviours.brawler.moves import (
    chain_attack,
    equip_weapon,
    go_idle,
    jump,
    missing_role,
    move_disabled_reason,
    play_role,
    start_action,
    start_special,
    transition_to,
)
from engine.model.angles import sign
from engine.model.default_moves import DEFAULT_CHAIN, DEFAULT_MOVES
from engine.model.events import EventKind
from engine.model.fighter import Fighter, Move
from engine.sim.phrases import Phrase
from engine.sim.reasons import clear_reason, record_ignored
from engine.sim.stage.actor import OUT_OF_PLAY, SECOND, Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.pads import DIRECTIONS, Pad
from engine.sim.stage.platforms import GROUND_TOLERANCE
from engine.sim.stage.world import CLOCK_UNIT, StageWorld

_CHARGE_TIME: Final = 2 * SECOND
_AT_ONCE: Final = SECOND // 10
_DODGE: Final = 1.75
_TURNS: Final = 1
_REVERSES: Final = 2
_STARTS_MOVING: Final = 4


def handle_buttons(world: StageWorld, actor: Actor, pad: Pad) -> None:
    """Act on a player's buttons, and record why each unused press was ignored."""
    pressed, action, handler = sorted(pad.pending), actor.action, _HANDLERS.get(actor.action)
    for button in pressed:
        if button in DIRECTIONS and action in (Action.FREE, Action.JUMP, Action.HOLD):
            clear_reason(actor, button)
        elif action is Action.FREE:
            record_ignored(world, actor, button, Phrase("{} has no move for it here", actor.name))
        else:
            record_ignored(world, actor, button, Phrase("{} was {}", actor.name, action))
    earlier = actor.reasons.copy() if pressed else []
    if not _try_sequence(world, actor, pad) and handler:
        handler(world, actor, pad)
    for reason in earlier:
        is_used = reason.topic in pressed and reason.topic not in pad.pending
        if is_used and reason in actor.reasons:
            clear_reason(actor, reason.topic)


def _try_sequence(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start the move of the longest input sequence just entered, and return whether one started."""
    if not pad.pending:
        return False
    typed = []
    for move in _available_moves(actor):
        if not (move.keys and pad.has_typed(move.keys)):
            continue
        if not (reason := move_disabled_reason(world, actor, move.animation)):
            typed.append(move)
        elif actor.has_role(move.animation):
            record_ignored(world, actor, ", ".join(move.keys), reason)
    if not typed:
        return False
    pad.pending.clear()
    best = max(typed, key=lambda move: (len(move.keys), "".join(move.keys).count("+")))
    return start_special(world, actor, best.animation)


def jump_speeds(fighter: Fighter, is_running: bool) -> tuple[float, float]:
    """Return the upward and forward speeds of a player's jump."""
    speed = f32(max(fighter.speed, 1) if fighter.jump_speed is None else fighter.jump_speed)
    if is_running:
        return fighter.run_jump_height, speed * f32(fighter.run_jump_length)
    return fighter.jump_height, speed


def _available_moves(actor: Actor) -> Iterator[Move]:
    """Yield the moves available now: the animation's open cancels, or else the `com` moves."""
    if cancels := actor.animation.cancels:
        frame, hits = actor.frame, actor.combo.hits
        yield from (it for it in cancels if it.first <= frame <= it.last and it.hits <= hits)
    elif actor.action is Action.FREE and abs(actor.y - actor.floor) <= 1:
        yield from actor.fighter.moves
        others = (cancel for each in actor.object.animations for cancel in each.cancels)
        taken = {move.animation for move in (*actor.fighter.moves, *others)}
        yield from (move for move in DEFAULT_MOVES if move.animation not in taken)


def _when_free(world: StageWorld, actor: Actor, pad: Pad) -> None:
    if abs(actor.y - actor.floor) < GROUND_TOLERANCE and (pad.pending or pad.released):
        for handler in (_try_double_tap, _try_special, _try_charge_attack, _try_attack, _try_jump):
            if handler(world, actor, pad):
                return
    _walk(world, actor, pad)


def _try_double_tap(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start a run, a dodge or a directional attack on a double tap.

    Return whether it ends the turn.
    """
    ahead = "right" if actor.facing > 0 else "left"
    for button, role in (("up", "attackup"), ("down", "attackdown"), (ahead, "attackforward")):
        axis = {"left", "right"} if button == ahead else {button}
        if not (axis & pad.pending and pad.has_typed((button, button))):
            continue
        if button == ahead and actor.fighter.run_speed and actor.has_role("run"):
            actor.motion.is_running = True
        elif not _start_attack(world, actor, role):
            if button == ahead or not start_action(world, actor, Action.RECOVER, "dodge"):
                continue
            actor.vz = f32(actor.fighter.speed * _DODGE * (-1 if button == "up" else 1))
        pad.pending -= axis
        # The first tap stays, so that a third is a double tap again.
        pad.history[-2:] = [(pad.history[-1][0], pad.history[-2][1])]
        return actor.action is not Action.FREE
    return False


def _try_special(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start `attackboth`, a block or a special if it is pressed, and return whether one started."""
    if "jump" in pad.pending and "attack" in pad.held and _start_attack(world, actor, "attackboth"):
        return pad.consume("jump")
    if "special" not in pad.pending:
        return False
    if (
        (pad.x_axis == actor.facing and start_special(world, actor, "special2"))
        or start_action(world, actor, Action.BLOCK, "block")
        or start_special(world, actor, "special")
    ):
        actor.combo.chain = 0
        return pad.consume("special")
    record_ignored(world, actor, "special", move_disabled_reason(world, actor, "special"))
    return False


def _try_charge_attack(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start the charge attack, or the chain's last, if Attack is released after a long hold."""
    if "attack" not in pad.released:
        return False
    since, pad.charging_since = pad.charging_since, None
    last = (actor.fighter.chain or DEFAULT_CHAIN)[-1]
    is_charged = since is not None and since + _CHARGE_TIME < world.state.tick
    return is_charged and _start_attack(world, actor, "chargeattack", f"attack{last}")


def _try_attack(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Handle a press of Attack on the ground: a run or back attack, a pickup, or the chain."""
    if not pad.consume("attack"):
        return False
    pad.charging_since = None
    if actor.motion.is_running and _start_attack(world, actor, "runattack"):
        return True
    if pad.has_typed(("back", "attack")) and pad.history[-1][0] - pad.history[-2][0] < _AT_ONCE:
        direction = 1 if "left" in pad.history[-2][1] else -1
        if actor.has_role("attackbackward"):
            actor.face(direction)
            return _start_attack(world, actor, "attackbackward")
    if (item := item_in_reach(world, actor, by_touch=False)) and start_action(
        world, actor, Action.RECOVER, "get"
    ):
        pick_up(world, actor, pad, item)
        return True
    pad.charging_since = world.state.tick
    if has_started := chain_attack(world, actor, actor.fighter.chain or DEFAULT_CHAIN):
        world.play_sound(actor, stock="punch")
    return has_started


def _start_attack(world: StageWorld, actor: Actor, *roles: str) -> bool:
    """Start an attack that is not part of the attack chain, and return whether it started."""
    if has_started := start_action(world, actor, Action.ATTACK, *roles):
        actor.combo.chain, actor.motion.is_running = 0, False
    return has_started


def _try_jump(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    if not pad.consume("jump"):
        return False
    is_running = actor.motion.is_running
    height, speed = jump_speeds(actor.fighter, is_running)
    if "down" in pad.held and _start_attack(world, actor, "runslide" if is_running else "slide"):
        return True
    if is_running:
        jump(world, actor, height, speed, "runjump", "forwardjump", "jump")
    elif pad.x_axis:
        actor.face(pad.x_axis)
        jump(world, actor, height, speed, "forwardjump", "jump")
    else:
        jump(world, actor, height, 0, "jump")
    return True


def _walk(world: StageWorld, actor: Actor, pad: Pad) -> None:
    fighter, across = actor.fighter, pad.x_axis
    deeper = pad.z_axis if world.terrain.far != world.terrain.near else 0
    keeps_going = across == sign(actor.vx) and (fighter.runs_in_depth or not actor.vz)
    if (actor.vx or actor.vz) and not keeps_going:
        actor.motion.is_running = False
    if across == -actor.facing and not fighter.facing:
        if start_action(world, actor, Action.TURN, "turn"):
            return
        actor.face(across)
    speed = f32(fighter.run_speed if actor.motion.is_running else fighter.speed)
    actor.vx, actor.vz = speed * across, speed / 2 * deeper
    if item := item_in_reach(world, actor, by_touch=True):
        pick_up(world, actor, pad, item)
    if actor.motion.is_running and (across or deeper):
        transition_to(world, actor, "run")
    elif deeper:
        transition_to(world, actor, "up" if deeper < 0 else "down", "walk")
    elif across:
        transition_to(world, actor, "walk" if across == actor.facing else "backwalk", "walk")
    else:
        go_idle(world, actor)


def _when_jumping(world: StageWorld, actor: Actor, pad: Pad) -> None:
    if "special" in pad.pending:
        if start_special(world, actor, "jumpspecial"):
            pad.consume("special")
            actor.vy = 0.0
        else:
            record_ignored(
                world, actor, "special", move_disabled_reason(world, actor, "jumpspecial")
            )
    elif pad.consume("attack"):
        choices = {
            "jumpattack2": "down" in pad.held,
            "jumpattack3": "up" in pad.held,
            "runjumpattack": actor.motion.is_running,
            "jumpforward": actor.vx != 0,
            "jumpattack": True,
        }
        if not play_role(world, actor, *(role for role, applies in choices.items() if applies)):
            record_ignored(world, actor, "attack", missing_role(actor, "jumpattack"))
    control = actor.fighter.air_control
    if not control and pad.x_axis and pad.x_axis * actor.vx <= 0:
        direction = "left" if pad.x_axis < 0 else "right"
        record_ignored(world, actor, direction, Phrase("{} cannot steer in the air", actor.name))
    if control & _TURNS:
        actor.face(pad.x_axis)
    if control & (_REVERSES | _STARTS_MOVING) and pad.x_axis * actor.vx < 0:
        actor.vx = -actor.vx
    if control & _STARTS_MOVING and not actor.vx:
        actor.vx = f32(actor.fighter.speed * pad.x_axis)


def _try_escape(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    return (
        "special" in pad.pending
        and start_special(world, actor, "special")
        and pad.consume("special")
    )


def _when_grabbing(world: StageWorld, actor: Actor, pad: Pad) -> None:
    victim, roles, now = actor.grab.partner, actor.object.roles, world.state.tick
    if victim is None or _try_escape(world, actor, pad):
        return
    pulls_back = pad.x_axis == -actor.facing
    if not pulls_back:
        actor.until = now + GRAB_RELEASE_TICKS
    if actor.floor != victim.floor or (now > actor.until and "grabwalk" not in roles):
        actor.release_grab()
        go_idle(world, actor)
    elif pad.consume("attack"):
        choices = {
            "grabbackward": pulls_back,
            "throw": pulls_back,
            "grabforward": pad.x_axis == actor.facing,
            "grabup": "up" in pad.held,
            "grabdown": "down" in pad.held,
        }
        role = next(
            (it for it, applies in choices.items() if applies and it in roles), "grabattack"
        )
        if role == "throw":
            throw(world, actor, victim)
        else:
            grab_attack(world, actor, role)
    elif pad.consume("jump"):
        grab_attack(world, actor, "grabattack", finishes=True)
    elif "grabwalk" in roles and (not actor.animating or actor.grab.is_walking):
        speed = f32(actor.fighter.grab_speed or actor.fighter.speed)
        actor.vx, actor.vz, actor.grab.is_walking = speed * pad.x_axis, speed / 2 * pad.z_axis, True
        is_moving = bool(actor.vx or actor.vz)
        if not (pulls_back and play_role(world, actor, "grabbackwalk")):
            play_role(world, actor, "grabwalk" if is_moving else "grab")
        play_role(world, victim, "grabbedwalk" if is_moving else "grabbed", "grabbed", "pain")


def _when_thrown(world: StageWorld, actor: Actor, pad: Pad) -> None:
    if actor.damage.is_thrown and pad.held >= {"up", "jump"}:
        actor.damage.lands_safely, actor.damage.on_landing = True, 0


def _when_lying(world: StageWorld, actor: Actor, pad: Pad) -> None:
    if "up" in pad.held and actor.has_role("riseattack") and pad.consume("attack"):
        actor.face(pad.x_axis)
        actor.is_down = actor.damage.is_blasted = actor.damage.is_thrown = False
        _start_attack(world, actor, "riseattack")


_HANDLERS: Final[dict[Action, Callable[[StageWorld, Actor, Pad], object]]] = {
    Action.FREE: _when_free,
    Action.JUMP: _when_jumping,
    Action.HOLD: _when_grabbing,
    Action.HELD: _try_escape,
    Action.PAIN: _try_escape,
    Action.FALL: _when_thrown,
    Action.LIE: _when_lying,
}


_NAME_SHOWN_TICKS: Final = 3 * SECOND
"""The ticks for which a collected item stays, so that its name is shown."""


def item_in_reach(world: StageWorld, actor: Actor, by_touch: bool) -> Actor | None:
    """Return an item in reach that the actor can use: of `subtype touch`, or else of any other."""
    if not world.index.items.actors:
        return None
    for item in world.index.within_reach(actor, actor.x, actor.z, ("item",)):
        fighter = item.fighter
        is_usable = fighter.variety != "weapon" or (
            0 < fighter.weapon_number <= len(actor.fighter.weapons)
            and actor.fighter.weapons[fighter.weapon_number - 1] in world.project.objects
        )
        if (fighter.variety == "touch") == by_touch and abs(item.y - actor.y) <= 1 and is_usable:
            return item
    return None


def pick_up(world: StageWorld, actor: Actor, pad: Pad, item: Actor) -> None:
    """Give the player an item's score, health, energy, time, invincibility or weapon, or a life."""
    stats, sound = item.fighter, "get"
    if stats.score:
        pad.score, sound = pad.score + stats.score, "money"
    elif item.health:
        actor.health, item.health = min(actor.health + item.health, actor.max_health), 0
    elif stats.energy:
        actor.energy = min(actor.energy + stats.energy, actor.fighter.energy)
    elif item.object.name.lower() == "time":
        world.memory.time_left = world.stage.time * CLOCK_UNIT
    elif stats.spawn_shield:
        make_invincible(world, actor, stats.spawn_shield, stats.spawn_shield_hidden)
    elif stats.variety == "weapon":
        equip_weapon(world, actor, item.object.id)
    else:
        pad.lives, sound = pad.lives + 1, "1up"
    world.play_sound(actor, stock=sound)
    world.report(EventKind.PICKUP, actor, item.id)
    item.action, item.z = Action.VANISH, OUT_OF_PLAY
    item.clock.next_think = world.state.tick + _NAME_SHOWN_TICKS
