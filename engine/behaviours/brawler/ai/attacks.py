"""When the AI attacks, grabs or blocks, and which attack it picks."""

from typing import Final

from engine.behaviours.brawler.blocking import decides_to_block
from engine.behaviours.brawler.gaits import go_idle, start_turn
from engine.behaviours.brawler.grabs import try_grab
from engine.behaviours.brawler.moves import (
    can_afford,
    chain_attack,
    start_attack,
    start_block,
    start_special,
)
from engine.behaviours.brawler.targets import find_attacker, find_target, find_target_for
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import record_reason
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import toss
from engine.sim.stage.playback import play_role
from engine.sim.stage.stats import RangedMove
from engine.sim.stage.traits import NEVER_TURNS, SECOND
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

LEAP_SPEED: Final = f32(1.3)

_WIND_UP: Final = SECOND * 3 // 4
_OFF_SCREEN: Final = 10
_LEAST_LEAP_CHANCE: Final = f32(0.05)


def try_attacks(world: StageWorld, actor: Actor, target: Actor | None) -> bool:
    """Start the first attack, grab or block that comes up, and return whether one did."""
    stats = actor.stats
    return (
        (stats.can_duck_attack and _try_duck_attack(world, actor, actor.ai.target or target))
        or _try_grab(world, actor)
        or (stats.has_upper and _try_upper(world, actor))
        or (stats.can_block and _try_block(world, actor))
        or (actor.stance.is_running and _try_run_attack(world, actor))
        or (target is not None and _try_wind_up(world, actor, target))
        or (stats.can_jump_attack and _try_jump_attack(world, actor))
    )


def pick_range(world: StageWorld, actor: Actor) -> RangedMove | None:
    """Draw the attack whose range the AI walks to, or return None if it has no attack."""
    stats = actor.stats
    others = [stats.move(role) for role in ("jumpattack", "upper")]
    moves = [*_usable_moves(actor, None), *[it for it in others if it is not None]]
    tickets = [3 * _rank(it) + 1 for it in moves]
    return moves[_holder_of(_draw(world, sum(tickets)), tickets)] if moves else None


def _usable_moves(actor: Actor, target: Actor | None) -> list[RangedMove]:
    """Return the attacks, affordable specials and weapon throw that reach a target, or all."""
    moves = [it for it in actor.stats.attacks if target is None or it.reaches(actor, target)]
    moves += _usable_specials(actor, target)
    weapon_throw = _weapon_throw(actor, target)
    return moves if weapon_throw is None else [*moves, weapon_throw]


def _usable_specials(actor: Actor, target: Actor | None) -> list[RangedMove]:
    return [
        it
        for it in actor.stats.specials
        if (target is None or it.reaches(actor, target)) and can_afford(actor, it)
    ]


def _weapon_throw(actor: Actor, target: Actor | None) -> RangedMove | None:
    holds_missile = actor.weapon is not None and actor.weapon.traits.variety == "project"
    move = actor.stats.move("throwattack") if holds_missile else None
    return move if move is not None and (target is None or move.reaches(actor, target)) else None


def has_move_in_range(actor: Actor, target: Actor) -> bool:
    for move in actor.stats.attacks:
        if move.reaches(actor, target):
            return True
    for move in actor.stats.specials:
        if move.reaches(actor, target) and can_afford(actor, move):
            return True
    return _weapon_throw(actor, target) is not None


def _rank(move: RangedMove) -> int:
    """Return how much an attack is favoured: 5 for `attack1`, down to 0 from `attack6` on."""
    return max(6 - move.number, 0) if move.role.startswith("attack") else 0


def _draw(world: StageWorld, tickets: int) -> int:
    return (world.state.rng.roll() & 0xFFFF) % tickets


def _holder_of(ticket: int, tickets: list[int]) -> int:
    """Return whose ticket it is, when each of the choices in turn holds a number of them."""
    place = 0
    while ticket >= tickets[place]:
        ticket, place = ticket - tickets[place], place + 1
    return place


def _note(world: StageWorld, actor: Actor, text: Text) -> None:
    record_reason(world, actor, "decision", text)


def _is_put_off(world: StageWorld, actor: Actor, target: Actor) -> bool:
    """Return whether attacks are still put off. A busy target shortens that with each test."""
    ai, stance = actor.ai, target.stance
    if stance.is_blocking:
        ai.next_attack = 0
    elif stance.attacking and ai.next_attack > 4:
        ai.next_attack -= 4
    elif stance.is_jumping and ai.next_attack > 16:
        ai.next_attack -= 16
    return ai.next_attack > world.now


def is_left_alone(target: Actor) -> bool:
    """Return whether a target cannot be hit just now, because it is down or attacking."""
    return not target.is_vulnerable and (target.is_down or bool(target.stance.attacking))


def _takes_chance(world: StageWorld, actor: Actor, what: str, least: float, most: float) -> bool:
    """Draw whether to attack. If not, attacks are put off for a random time."""
    traits, terrain, rng = actor.traits, world.terrain, world.state.rng
    if traits.attacking & flags.ALWAYS_ATTACK:
        return True
    chance = least if least == most else min(max(_eagerness(world, actor), least), most)
    chance = f32(chance * (1 - traits.attack_throttle))
    if not -_OFF_SCREEN <= actor.x - world.memory.camera_x <= terrain.screen_width + _OFF_SCREEN:
        chance = f32(chance * (1 - traits.offscreen_restraint))
    drawn = rng.fraction(1)
    if drawn <= chance:
        return True
    actor.ai.next_attack = int(f32(world.now + rng.fraction(traits.attack_throttle_time)))
    held = "{}: held back for {} ticks, drew {:.2f} against a chance of {:.2f}"
    _note(world, actor, Phrase(held, what, actor.ai.next_attack - world.now, drawn, chance))
    return False


def _eagerness(world: StageWorld, actor: Actor) -> float:
    """Return the chance to attack, which is less far from the AI's goal and in a crowd."""
    options, terrain, ai = world.setting.options, world.terrain, actor.ai
    way = f32(f32(abs(actor.x - ai.goal_x)) + f32(abs(actor.z - ai.goal_z)))
    share = f32(way / (terrain.screen_width + terrain.screen_height))
    on_its_way = min(f32(share * f32(options.move_noatk_factor)), 1.0)
    in_crowd = min(f32((world.index.count(actor.type) - 1) * f32(options.group_noatk_factor)), 1.0)
    return f32(f32(1 - on_its_way) * f32(1 - in_crowd))


def _draws_wind_up(world: StageWorld, actor: Actor, what: str) -> bool:
    """Draw whether to attack, and if so for how long to stand first."""
    chance = f32(1 - f32(world.setting.options.min_noatk_chance))
    if not _takes_chance(world, actor, what, chance, chance):
        return False
    ticks = int(world.state.rng.fraction(max(_WIND_UP - actor.traits.aggression, 1)))
    actor.until = world.now + ticks
    _note(world, actor, Phrase("{}: in range, winds up for {} ticks", what, ticks))
    return True


def _wind_up(world: StageWorld, actor: Actor, action: Action) -> None:
    actor.action = action
    actor.stop()
    go_idle(world, actor)
    actor.stance.idling, actor.stance.attacking = 0, flags.PREPARED


def _try_duck_attack(world: StageWorld, actor: Actor, target: Actor | None) -> bool:
    if target is None or not actor.stance.ducking & flags.DUCKED:
        return False
    if not world.is_among(actor.traits.hurts, actor, target) or _is_put_off(world, actor, target):
        return False
    if not (target.stance.ducking & flags.DUCKED and _draws_wind_up(world, actor, "duckattack")):
        return False
    start_attack(world, actor, "duckattack")
    return True


def _try_grab(world: StageWorld, actor: Actor) -> bool:
    if world.state.rng.roll() & 7 or not actor.stats.can_grab:
        return False
    victim = world.index.first_within_reach(actor, actor.x, actor.z, flags.ANY_TYPE)
    if victim is None or not (world.is_hostile(actor, victim) and try_grab(world, actor, victim)):
        return False
    _note(world, actor, Phrase("grab: {} was in reach, on a chance of 1 in 8", victim.name))
    return True


def _try_upper(world: StageWorld, actor: Actor) -> bool:
    target = find_target_for(world, actor, actor.stats.move("upper"))
    if target is None or not (target.stance.is_jumping and _draws_wind_up(world, actor, "upper")):
        return False
    _wind_up(world, actor, Action.PREPARE_UPPER)
    return True


def _try_block(world: StageWorld, actor: Actor) -> bool:
    block = actor.stats.move("block")
    is_willing = decides_to_block(world, actor)
    attacker = find_attacker(world, actor, block) if block and is_willing else None
    if attacker is None:
        return False
    reason = "block: {}'s attack was in range, and the draw passed blockodds {}"
    _note(world, actor, Phrase(reason, attacker.name, actor.traits.block_odds))
    start_block(world, actor)
    return True


def _try_run_attack(world: StageWorld, actor: Actor) -> bool:
    target = find_target_for(world, actor, actor.stats.move("runattack"))
    if target is None or is_left_alone(target):
        return False
    _note(world, actor, "runattack: in range while running")
    start_attack(world, actor, "runattack")
    return True


def _try_wind_up(world: StageWorld, actor: Actor, target: Actor) -> bool:
    # OpenBOR tests this twice, which shortens the wait twice.
    _is_put_off(world, actor, target)
    if _is_put_off(world, actor, target) or not has_move_in_range(actor, target):
        return False
    if is_left_alone(target) or (target.action is Action.RISE and not target.is_vulnerable):
        return False
    world.state.rng.roll()  # OpenBOR picks an attack here, and does not use it.
    if actor.combo.steps[0] and actor.combo.chain_until > world.now:
        actor.until = world.now + 1
    elif not _draws_wind_up(world, actor, "An attack"):
        return False
    _wind_up(world, actor, Action.PREPARE)
    return True


def _try_jump_attack(world: StageWorld, actor: Actor) -> bool:
    is_upright = not actor.has_role("jumpattack") or (
        actor.has_role("jumpattack2") and world.state.rng.roll() & 1 == 1
    )
    role = "jumpattack2" if is_upright else "jumpattack"
    target = find_target_for(world, actor, actor.stats.move(role))
    if target is None or _is_put_off(world, actor, target) or is_left_alone(target):
        return False
    if not _takes_chance(world, actor, role, _LEAST_LEAP_CHANCE, 0.5 if is_upright else f32(0.4)):
        return False
    _note(world, actor, Phrase("{}: in range, and the chance came up", role))
    stance = actor.stance
    actor.vx, actor.vz = 0.0 if is_upright else actor.ahead(LEAP_SPEED), 0.0
    actor.action, stance.attacking, stance.idling = Action.JUMP, flags.PREPARED, 0
    stance.is_jumping = True
    toss(world, actor, actor.traits.jump_height)
    world.spawn_effect(actor, actor.fighter.jump_dust, "DUST_JUMP")
    play_role(world, actor, role)
    return True


def update_upper(world: StageWorld, actor: Actor) -> None:
    """Wait out the wind-up, and then until the target jumps."""
    target = find_target_for(world, actor, actor.stats.move("upper"))
    if target is None:
        _give_up(world, actor)
    elif _is_wound_up(world, actor, target) and target.stance.is_jumping:
        start_attack(world, actor, "upper")


def update_wind_up(world: StageWorld, actor: Actor) -> None:
    """Wait out the wind-up, and then pick one of the attacks that are in range."""
    target = find_target(world, actor)
    if target is None or (_is_wound_up(world, actor, target) and not _strike(world, actor, target)):
        _give_up(world, actor)


def _give_up(world: StageWorld, actor: Actor) -> None:
    _note(world, actor, "No attack was in range any more after the wind-up")
    actor.action, actor.stance.idling = Action.FREE, flags.PREPARED
    actor.stop()


def _is_wound_up(world: StageWorld, actor: Actor, target: Actor) -> bool:
    """Stand and face the target. Return whether the wait is over."""
    actor.stop()
    if not actor.traits.subject_to & NEVER_TURNS and (actor.x < target.x) != (actor.yaw > 0):
        if actor.has_role("turn"):
            start_turn(world, actor)
            return False
        actor.turn_round()
    return world.now >= actor.until


def _strike(world: StageWorld, actor: Actor, target: Actor) -> bool:
    """Start a weapon throw, a special, the chain or an attack. Return False if none is in range."""
    if _weapon_throw(actor, target) is not None:
        start_attack(world, actor, "throwattack")
        return True
    specials = _usable_specials(actor, target)
    if world.state.rng.roll() & 7 < 2 and _try_special(world, actor, specials):
        return True
    if len(actor.stats.chain) > 1:
        if chain_attack(world, actor):
            _note(world, actor, Phrase("{}: the next step of its atchain", actor.clip.name))
            return True
    elif actor.stance.ducking & flags.DUCKED:
        start_attack(world, actor, "duckattack")
        return True
    elif attacks := [it for it in actor.stats.attacks if it.reaches(actor, target)]:
        role = _pick(world, actor, attacks, [_rank(it) + 1 for it in attacks])
        start_attack(world, actor, role)
        return True
    return _try_special(world, actor, specials)


def _try_special(world: StageWorld, actor: Actor, specials: list[RangedMove]) -> bool:
    return bool(specials) and start_special(
        world, actor, _pick(world, actor, specials, [1] * len(specials))
    )


def _pick(world: StageWorld, actor: Actor, moves: list[RangedMove], tickets: list[int]) -> str:
    total = sum(tickets)
    ticket = _draw(world, total)
    role = moves[_holder_of(ticket, tickets)].role
    _note(world, actor, Phrase("{}: in range, drew {} of {}", role, ticket + 1, total))
    return role
