"""Enemy AI on a stage: computer-controlled fighters close in, and pick an attack by its range."""

from math import inf
from typing import Final

from engine.behaviours.brawler.base import GROUNDED, Combatant
from engine.behaviours.brawler.grabs import grab_attack, grab_by_walking, throw
from engine.behaviours.brawler.moves import (
    can_start_move,
    chain_attack,
    go_idle,
    jump,
    play_role,
    start_action,
    start_special,
    transition_to,
)
from engine.model.animation import Attack
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.stage.actor import SECOND, Action, Actor, AiMemory
from engine.sim.stage.float32 import f32
from engine.sim.stage.world import StageWorld

LEAP_SPEED: Final = 1.3

_SIGHT: Final = 200
"""The distance beyond which only players are noticed."""
_CLOSE: Final = 24
"""The distance within which to look for a target first, which in a crowd is far enough."""
_GRAB_ODDS: Final = 16
_OFF_SCREEN: Final = 30
_TURNS_ROUND_AT: Final = 200
_RIDER_HEIGHT: Final = 10
_DEFAULT_RIDER: Final = "k'"


class Enemy(Combatant):
    """OpenBOR's `type enemy`: a fighter that the AI controls."""

    hurts: tuple[str, ...] = ("player", "pshot")
    hurts_when_thrown: tuple[str, ...] = ("enemy", "obstacle")
    hunts: tuple[str, ...] = ("player",)

    def enter(self, world: StageWorld, actor: Actor) -> None:
        super().enter(world, actor)
        stage, rules = world.stage, world.combat
        if actor.stats.is_riding:
            actor.clock.think_period, actor.motion.speed_factor = rules.missile_think_period, 2
            return
        if actor.action is not Action.FREE:
            return
        is_seen = -_OFF_SCREEN < actor.x - world.memory.camera_x < stage.screen[0] + _OFF_SCREEN
        is_dropped = stage.drops_enemies_in and (
            (is_seen and not actor.y) or stage.direction in ("up", "down")
        )
        if is_dropped:
            actor.y = f32(actor.y + stage.screen[1] + world.state.rng.below(40))
        if (is_dropped or (rules.jumps_when_dropped and actor.is_in_air)) and play_role(
            world, actor, "jump"
        ):
            actor.action = Action.DROP

    def decide(self, world: StageWorld, actor: Actor) -> None:
        action = actor.action
        if action is Action.FREE:
            if actor.stats.is_riding:
                _ride(world, actor)
            elif world.state.tick >= actor.ai.next_decision and not actor.is_in_air:
                _choose_action(world, actor, actor.ai)
        elif action is Action.PAIN and 0 < actor.fighter.escapes_after < actor.damage.pains:
            start_special(world, actor, "special2")
        elif action is Action.PREPARE and world.state.tick >= actor.until:
            _start_attack(world, actor, actor.ai)
        elif action is Action.HOLD and actor.grab.partner and world.state.tick >= actor.until:
            roles = actor.object.roles
            if "throw" in roles and ("grabattack" not in roles or actor.combo.chain):
                throw(world, actor, actor.grab.partner)
            else:
                grab_attack(world, actor, "grabattack")

    def before_step(self, world: StageWorld, actor: Actor, x: float, z: float) -> bool:
        return not actor.stats.is_peaceful and grab_by_walking(world, actor, x, z, _GRAB_ODDS)

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        if actor.fighter.variety != "biker" or actor.is_dead:
            return super().take_hit(world, actor, attacker, attack)
        # The bike skids on without its rider, who takes the blow.
        actor.is_dead = actor.is_down = True
        actor.action, actor.until = Action.VANISH, world.state.tick + SECOND
        actor.effects.blink_until = inf
        play_role(world, actor, "pain")
        name = actor.fighter.rider or _DEFAULT_RIDER
        rider = world.spawn(name, actor.x, actor.y + _RIDER_HEIGHT, actor.z, actor.facing)
        # A biker that is its own rider would pass the blow on without end.
        if rider and rider.fighter.variety != "biker":
            rider.behaviour.take_hit(world, rider, attacker, attack)
        return True

    def is_blocking(self, world: StageWorld, actor: Actor) -> bool:
        odds = actor.fighter.block_odds
        is_lucky = actor.action is Action.FREE and odds and not world.state.rng.below(odds)
        if is_lucky and start_action(world, actor, Action.BLOCK, "block"):
            reason = Phrase("{} started to block, on a chance of 1 in {}", actor.name, odds)
            record_reason(world, actor, "guard", reason)
        return super().is_blocking(world, actor)


class Ally(Enemy):
    """OpenBOR's `type npc`: a fighter that the AI controls on the players' side."""

    hurts: tuple[str, ...] = ("enemy", "obstacle")
    hurts_when_thrown: tuple[str, ...] = ("player", "enemy", "obstacle")
    hunts: tuple[str, ...] = ("enemy",)


class Trap(Combatant):
    """OpenBOR's `type trap`: it stays where it is, and its attacks hit everyone."""

    subject_to = GROUNDED
    collides = False
    can_be_held = False
    hurts: tuple[str, ...] = ("player", "enemy", "obstacle")
    hurts_when_thrown: tuple[str, ...] = ("player", "enemy", "obstacle")

    def enter(self, world: StageWorld, actor: Actor) -> None:
        super().enter(world, actor)
        actor.motion.speed_factor = 2


def _attacks_in_range(world: StageWorld, actor: Actor, target: Actor) -> list[str]:
    """Return the names of the attacks that the actor can afford and has the target in range of."""
    ahead = (target.x - actor.x) * actor.facing
    deeper, higher = target.z - actor.z, target.y - actor.y
    return [
        attack.role
        for attack in actor.stats.ranged_attacks
        if attack.reaches(ahead, deeper, higher) and (attack.role != "upper" or target.is_in_air)
        if can_start_move(world, actor, attack.role)
    ]


def _nearest_target(world: StageWorld, actor: Actor) -> Actor | None:
    sides, index = actor.hunts, world.index
    close = _nearest(actor, index.between(actor.x - _CLOSE, actor.x + _CLOSE, sides))
    if close is not None and _distance(actor, close) < _CLOSE - 1:
        return close
    seen = index.between(actor.x - _SIGHT, actor.x + _SIGHT, sides)
    return _nearest(actor, seen + index.players.actors if "player" in sides else seen)


def _nearest(actor: Actor, others: list[Actor]) -> Actor | None:
    """Return the nearest of the others that is alive. Of two as near, it is the first updated."""
    best, least = None, inf
    for other in others:
        if not other.is_dead and other is not actor:
            distance = _distance(actor, other)
            if best is None or distance < least or (distance == least and other.slot < best.slot):
                best, least = other, distance
    return best


def _distance(actor: Actor, other: Actor) -> float:
    return abs(other.x - actor.x) + abs(other.z - actor.z)


def _choose_action(world: StageWorld, actor: Actor, ai: AiMemory) -> None:
    """Make the AI's next decision: face the nearest target, then prepare an attack or approach."""
    fighter, rng, now = actor.fighter, world.state.rng, world.state.tick
    stays, is_peaceful = "nomove" in fighter.walking, actor.stats.is_peaceful
    if stays and is_peaceful:
        ai.next_decision = now + SECOND
        return
    ai.next_decision = now + SECOND // 10 + rng.below(SECOND // 5)
    target = _nearest_target(world, actor)
    if target and not fighter.never_turns:
        actor.face(target.x - actor.x)
    may_attack = not is_peaceful and now >= ai.next_attack
    if target and may_attack and not target.is_down and _attacks_in_range(world, actor, target):
        go_idle(world, actor)
        wind_up = rng.below(max(SECOND * 3 // 4 - _aggression(actor), 1))
        is_chaining = actor.combo.chain and actor.combo.chain_until > now
        actor.action, actor.until = Action.PREPARE, now + (0 if is_chaining else wind_up)
        ai.target = target.id
    elif not (stays or fighter.is_rooted):
        _approach(world, actor, ai, target, may_attack)


def _approach(
    world: StageWorld, actor: Actor, ai: AiMemory, target: Actor | None, to_attack: bool
) -> None:
    """Walk towards the target, keeping further off between attacks and going round obstacles."""
    rng, terrain, aimove = world.state.rng, world.terrain, actor.fighter.walking
    speed = actor.fighter.speed or 1.0
    is_stuck = (actor.vx or actor.vz) and ai.position == (actor.x, actor.z)
    ai.position = (actor.x, actor.z)
    if target is None:
        go_idle(world, actor)
        return
    distance, off_line = _fighting_distance(actor), 0
    if not (to_attack or "chase" in aimove) or target.is_down or "avoid" in aimove:
        distance, off_line = distance + 20 + rng.below(60), rng.below(61) - 30
    left = world.memory.camera_x
    x = target.x + distance * (1 if actor.x > target.x else -1)
    if target.player is not None:
        x = min(max(x, left - _OFF_SCREEN // 2), left + terrain.screen_width + _OFF_SCREEN // 2)
    z = min(max(target.z + off_line, float(terrain.far)), float(terrain.near))
    if is_stuck:
        x, z = actor.x + rng.below(81) - 40, float(terrain.near if rng.below(2) else terrain.far)
        ai.next_decision += SECOND // 2
    steps = (ai.next_decision - world.state.tick) / 2
    actor.vx = f32(min(max((x - actor.x) / steps, -speed), speed))
    actor.vz = f32(min(max((z - actor.z) / steps, -speed / 2), speed / 2))
    if abs(actor.vx) + abs(actor.vz) < speed / 5:
        go_idle(world, actor)
    elif abs(actor.vz) > abs(actor.vx):
        transition_to(world, actor, "up" if actor.vz < 0 else "down", "walk")
    else:
        transition_to(world, actor, "walk" if actor.vx * actor.facing > 0 else "backwalk", "walk")


def _fighting_distance(actor: Actor) -> float:
    """Return how far from its target an actor wants to be: well inside its shortest range."""
    least, most, is_first = 0.0, 40.0, True
    for attack in actor.stats.ranged_attacks:
        if attack.role != "upper" and (is_first or attack.least + attack.most < least + most):
            least, most, is_first = attack.least, attack.most, False
    return max(0.3 * max(least, 0.0) + 0.7 * most, 20.0)


def _start_attack(world: StageWorld, actor: Actor, ai: AiMemory) -> None:
    """Start a random one of the attacks that are in range, and set the wait until the next."""
    target, rng = world.state.entities.get(ai.target), world.state.rng
    choices = _attacks_in_range(world, actor, target) if target else []
    actor.action = Action.FREE
    if not choices:
        return
    role, chain = choices[rng.below(len(choices))], actor.fighter.chain
    if role.startswith("jumpattack"):
        jump(world, actor, actor.fighter.jump_height, LEAP_SPEED, role)
    elif role.startswith("attack") and len(chain) > 1:
        chain_attack(world, actor, chain)
    else:
        start_special(world, actor, role)
    is_mid_chain = 0 < actor.combo.chain < len(chain)
    rest = 0 if is_mid_chain else max(2 * SECOND - _aggression(actor), SECOND // 2)
    ai.next_attack = world.state.tick + rest


def _aggression(actor: Actor) -> int:
    return (actor.entry and actor.entry.aggression) or actor.fighter.aggression


def _ride(world: StageWorld, actor: Actor) -> None:
    """Move a biker or an arrow across the screen.

    A biker then turns back, and an arrow is removed.
    """
    stage, along = world.stage, actor.x - world.memory.camera_x
    beyond = along - stage.screen[0] if actor.facing > 0 else -along
    if beyond > _TURNS_ROUND_AT:
        if actor.fighter.variety == "arrow":
            world.remove(actor)
            return
        actor.face(-actor.facing)
        actor.z = f32(stage.far + world.state.rng.below(stage.near - stage.far + 1))
    actor.vx = f32((actor.fighter.speed or 2.0) * actor.facing)
