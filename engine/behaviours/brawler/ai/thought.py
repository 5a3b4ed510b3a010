"""One thought of the AI: the first thing that applies, from lying and holding to walking."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.brawler.ai.attacks import has_move_in_range, is_left_alone, try_attacks
from engine.behaviours.brawler.ai.flight import FLIGHTS, fly
from engine.behaviours.brawler.ai.walking import walk_about
from engine.behaviours.brawler.gaits import start_ducking, stop_ducking
from engine.behaviours.brawler.grabs import (
    GRAB_ATTACKS,
    GRAB_RELEASE_TICKS,
    grab_attack,
    is_taking_hold,
    let_go,
    start_last_grab_move,
    throw,
)
from engine.behaviours.brawler.moves import break_free, start_special
from engine.behaviours.brawler.reactions import rise_attacking
from engine.behaviours.brawler.targets import find_target, find_target_for
from engine.behaviours.brawler.weapons import ON_HIT, lose_weapon
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.playback import play_role
from engine.sim.stage.world import StageWorld

_NEVER_ATTACKS: Final = (1, 2, flags.NO_ATTACK)
_DUCK_RANGE_X: Final = 60
_DUCK_RANGE_Z: Final = 30


def decide(world: StageWorld, actor: Actor) -> None:
    """Take one thought of an enemy, an npc or a missile."""
    traits, stance = actor.traits, actor.stance
    if actor.is_dead or (actor.parent is not None and _try_recall(actor, actor.parent)):
        return
    if actor.is_down and _try_rise_attack(world, actor):
        return
    if actor.partner is not None and _act_in_grab(world, actor, actor.partner):
        return
    is_cornered = actor.damage.pains > traits.escapes_after and not actor.is_in_air
    if is_cornered and actor.has_role("special2"):
        record_reason(
            world, actor, "decision", "special2: it was hit more often than its escapehits"
        )
        start_special(world, actor, "special2")
    elif stance.idling and actor.partner is None:
        _act_freely(world, actor)


def _act_freely(world: StageWorld, actor: Actor) -> None:
    traits, is_in_air = actor.traits, actor.is_in_air
    may_attack = not is_in_air and world.now >> 1 & 3 != 0 and _attacks(actor)
    walks = not is_in_air and not traits.walking & (FLIGHTS | flags.NO_MOVE)
    target = (
        find_target(world, actor) if may_attack or walks or actor.stats.can_duck_attack else None
    )
    if may_attack and try_attacks(world, actor, target):
        actor.stance.is_running = False
        return
    if actor.ai.target is not None and not actor.ai.target.is_gone:
        target = actor.ai.target
    if actor.stats.can_duck_attack and not is_in_air and _duck_with(world, actor, target):
        return
    if walks:
        walk_about(world, actor, target)
    elif traits.walking & FLIGHTS:
        fly(world, actor)


def _attacks(actor: Actor) -> bool:
    style = actor.traits.attacking
    return style != -1 and style & 0xFFFF not in _NEVER_ATTACKS


def _try_recall(actor: Actor, parent: Actor) -> bool:
    """Have a follower return to its parent once that is beyond the range of its `idle`."""
    idle = actor.stats.move("idle") if actor.traits.variety == "follow" else None
    apart = max(abs(int(parent.x) - int(actor.x)), abs(int(parent.z) - int(actor.z)))
    if idle is None or actor.partner is not None or apart <= idle.most:
        return False
    actor.action = Action.RECALL
    return True


def _try_rise_attack(world: StageWorld, actor: Actor) -> bool:
    """Draw whether to get up attacking, which grows likelier as the time to lie runs out."""
    move = actor.stats.move("riseattack")
    if move is None or actor.y != actor.floor or actor.vy:
        return False
    # While it still bounces, the time is in the past, and OpenBOR's difference has no sign.
    ticks, drawn = actor.until - world.now + 1, world.state.rng.roll()
    if (drawn % ticks if ticks > 0 else drawn) >= 3:
        return False
    if actor.health <= 0 or world.now <= actor.damage.rise_attack_after:
        return False
    target = find_target_for(world, actor, move)
    if target is None:
        actor.turn_round()
        target = find_target_for(world, actor, move)
        actor.turn_round()
    if target is not None:
        record_reason(world, actor, "decision", Phrase("riseattack: in range, drew 3 of {}", ticks))
        actor.face_actor(target)
        rise_attacking(world, actor)
    return True


def _act_in_grab(world: StageWorld, actor: Actor, partner: Actor) -> bool:
    """Break free of a grab, or go on with one. Return whether the thought ends with that."""
    if actor.is_holding:
        if actor.stance.attacking:
            return False
        if not is_taking_hold(actor):
            _hold(world, actor, partner)
        return True
    is_helpless = actor.stance.pain or actor.action is Action.AWAIT_THROW or actor.is_in_air
    if is_helpless or world.now < actor.until or not actor.has_role("special"):
        return False
    break_free(world, actor)
    return True


def _hold(world: StageWorld, actor: Actor, victim: Actor) -> None:
    """Draw one of 32 to let go, throw, strike or wait."""
    if actor.floor != victim.floor:
        let_go(world, actor)
        return
    if not world.setting.options.keeps_weapon:
        lose_weapon(world, actor, ON_HIT)
    drawn = world.state.rng.roll() & 31
    is_due, strike = world.now > actor.clock.releases_at, GRAB_ATTACKS[drawn % len(GRAB_ATTACKS)]
    if is_due and drawn >= 12:
        actor.clock.releases_at = world.now + GRAB_RELEASE_TICKS
    if is_due and drawn < 12:
        let_go(world, actor)
    elif drawn < 7 and actor.has_role("throw"):
        throw(world, actor, victim)
    elif drawn < 6 and actor.has_role("vault"):
        start_last_grab_move(actor)
        play_role(world, actor, "vault")
    elif drawn < 4:
        grab_attack(world, actor, "grabattack", finishes=True)
    elif drawn > 12 and actor.has_role(strike):
        grab_attack(world, actor, strike)
    else:
        return
    reason = Phrase("{}: it held {}, and drew {} of 32", actor.clip.name, victim.name, drawn + 1)
    record_reason(world, actor, "decision", reason)


def _duck_with(world: StageWorld, actor: Actor, target: Actor | None) -> bool:
    """Duck while a target nearby does. Return whether the thought ends with that."""
    move, ducking = actor.stats.move("duck"), actor.stance.ducking
    if move is None or (target and not world.is_among(actor.traits.hurts, actor, target)):
        return False
    is_low = target is not None and bool(target.stance.ducking & flags.DUCKED)
    is_near_x = target is not None and abs(actor.x - target.x) <= _DUCK_RANGE_X
    is_near_z = target is not None and abs(actor.z - target.z) <= _DUCK_RANGE_Z
    is_in_range = target is not None and move.reaches(actor, target)
    if ducking & flags.DUCKED:
        stays = (
            is_low and (is_in_range or is_near_x or is_near_z) and not (target and target.is_in_air)
        )
        if not stays and actor.clip.role == "duck":
            stop_ducking(world, actor)
            return True
        return is_low
    if is_low and (is_in_range or (is_near_x and is_near_z)):
        start_ducking(world, actor)
        return True
    return False


def explain(world: StageWorld, actor: Actor) -> Iterator[str]:
    """Yield the Why panel's sentences on the AI's target, and on why it does not attack."""
    if actor.is_dead or actor.traits.walking & FLIGHTS:
        return
    target = find_target(world, actor)
    if target is None:
        yield f"{actor.name} has no target: nothing that it is hostile to is on the stage"
        return
    across, deep = int(actor.ahead(int(target.x) - int(actor.x))), int(target.z) - int(actor.z)
    yield f"Its target is {target.name}, {across} px ahead and {deep} in depth"
    if not _attacks(actor):
        yield "It never attacks, because of its aiattack"
    elif actor.action is Action.PREPARE:
        yield f"It attacks in {max(actor.until - world.now, 0)} ticks"
    elif not actor.stance.idling:
        yield f"It decides nothing new while it is {actor.action}"
    elif is_left_alone(target):
        yield f"It leaves {target.name} alone, who cannot be hit just now"
    elif actor.ai.next_attack > world.now:
        yield f"Its attacks are put off for {actor.ai.next_attack - world.now} ticks"
    elif not has_move_in_range(actor, target):
        for move in (*actor.stats.attacks, *actor.stats.specials):
            needs = f"{move.least} to {move.most} px ahead, {move.behind} to {move.before} in depth"
            cause = "too costly" if move.reaches(actor, target) else f"needs {needs}"
            yield f"{move.role}: {cause}"
