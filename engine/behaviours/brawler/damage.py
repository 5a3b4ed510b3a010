"""Damage on a stage: what a hit takes, and whether pain, a fall or death follows."""

from typing import Final

from engine.behaviours.brawler.grabs import grab_by_attack
from engine.behaviours.brawler.reactions import go_on_dying, show_fall, show_pain
from engine.behaviours.brawler.weapons import ON_FALL, ON_HIT, lose_weapon
from engine.model.animation import EMPTY_BOX, Attack
from engine.model.commands import Launch
from engine.model.events import EventKind
from engine.model.fighter_defaults import ticks
from engine.model.stage import Spawn
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import Affliction
from engine.sim.stage.binding import direction_for
from engine.sim.stage.gravity import toss
from engine.sim.stage.lost import PIT_DEPTH
from engine.sim.stage.players import add_score
from engine.sim.stage.spawning import spawn_entry
from engine.sim.stage.strength import causes_pain, damage_to, defense_against, is_guard_broken
from engine.sim.stage.traits import NEVER_TURNS, SECOND
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

GAME_ATTACKS: Final = (
    *("boss_death", "itembox", "lifespan", "lose", "pit", "timeover"),
    *("sub_entity_parent_kill", "sub_entity_unsummon"),
)
"""The attack types that no invincibility helps against."""

_INSIDE_THE_SCREEN: Final = 10
_GRAB_STALL: Final = 160
_WITH_HITS: Final = 1
_FROZEN_REMAP: Final = -1


def apply_attack(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
    """Apply an attack's damage, grab and effects to an actor. Return False if it has no effect."""
    if not _is_reached(world, actor, attacker, attack):
        return False
    damage = actor.damage
    damage.kind = attack.kind
    _weaken(world, actor, attack)
    note_hit_in_back(actor, attacker)
    _turn(actor, attacker, attack)
    _take_health(world, actor, attacker, attack)
    if actor.is_dead and actor.y <= PIT_DEPTH:
        actor.behaviour.despawn(world, actor, "TAKE_DAMAGE_COMMON_PIT")
        return True
    is_cushioned = damage.on_landing > 0 and world.combat.landing_damage_cushions
    damage.on_landing = 0
    if not is_cushioned:
        _react(world, actor, attacker, attack)
    return True


def apply_landing_damage(world: StageWorld, actor: Actor) -> None:
    """Take the damage of a throw or a `damageonlanding`. It starts no new reaction."""
    opponent, hit = actor.opponent, world.last_hit
    attacker = opponent if opponent and not opponent.is_dead and opponent.health > 0 else actor
    hit.attack = Attack(EMPTY_BOX, actor.damage.on_landing, "land", knockback=Launch())
    hit.x, hit.y, hit.z = actor.x, actor.y, actor.z
    is_confirmed, attack = world.scripts.confirm_hit(attacker, actor), hit.attack
    if not _is_reached(world, actor, attacker, attack):
        return
    if is_confirmed:
        _weaken(world, actor, attack)
        _take_health(world, actor, attacker, attack)
        world.scripts.fire_for_attack(attacker, "didhitscript", actor, attack)
    actor.damage.on_landing = 0


def deal_damage(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Take an attack's health from an actor, and run its scripts for damage and death."""
    damage, shield = damage_to(actor, attacker, attack), actor.effects.invincibility
    if damage < 0 or attack.kind in GAME_ATTACKS:
        shield = 0
    if not shield & flags.LOSES_NO_HEALTH:
        actor.health -= damage
    actor.health = min(actor.health, actor.max_health)
    if attack.spares:
        actor.health = max(actor.health, 1)
    world.scripts.fire_for_attack(actor, "takedamagescript", attacker, attack)
    if actor.health <= 0:
        if shield & (flags.REGAINS_HEALTH | flags.KEEPS_LAST_HEALTH):
            actor.health = actor.max_health if shield & flags.REGAINS_HEALTH else 1
        world.scripts.fire_for_attack(actor, "ondeathscript", attacker, attack)


def check_death(world: StageWorld, actor: Actor) -> None:
    """If an actor has no health left, mark it dead, award its score and drop its item."""
    if actor.health > 0:
        return
    entry, opponent, memory = actor.entry, actor.opponent, world.memory
    actor.is_dead, actor.can_be_held = True, False
    actor.stance.idling = actor.stance.ducking = 0
    if opponent is not None and opponent.type & flags.PLAYER:
        add_score(world, opponent.player, actor.traits.score)
    world.report(EventKind.DEATH, actor, entry.id if entry else "")
    world.play_sound(actor, actor.fighter.death_sound)
    if entry and entry.item and world.index.count(flags.PLAYER) >= entry.item_least_players:
        _drop_item(world, actor, entry)
    if actor.is_boss:
        actor.is_boss, memory.bosses_left = False, memory.bosses_left - 1
        if memory.bosses_left <= 0 and actor.type & flags.ENEMY:
            for enemy in world.index.members(flags.ENEMY):
                if enemy.health > 0:
                    world.deal_all_health(enemy, "boss_death")
            memory.is_won = memory.is_boss_defeated = True


def _drop_item(world: StageWorld, actor: Actor, carried: Spawn) -> None:
    entry = Spawn(
        "",
        object=carried.item,
        y=actor.y + 0.01,
        faces_right=actor.yaw > 0,
        alias=carried.item_alias,
        health=carried.item_health,
        remap=carried.item_remap,
        blend=carried.item_blend,
    )
    item = spawn_entry(world, entry, "ITEM")
    if item is None:
        return
    memory, terrain = world.memory, world.terrain
    x = _onto_screen(actor.x, 0.0, memory.camera_x, terrain.screen_width)
    z = _onto_screen(actor.z, item.y, memory.camera_y, terrain.screen_height)
    world.index.move_to(item, x, actor.z if world.setting.is_lift else z)
    item.is_boss = actor.is_boss and bool(item.type & flags.ENEMY)


def _onto_screen(position: float, height: float, start: float, size: int) -> float:
    if position - height < start:
        return f32(start + _INSIDE_THE_SCREEN)
    return f32(start + size - _INSIDE_THE_SCREEN) if position - height > start + size else position


def _is_reached(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
    """Return whether an attack gets to the actor. If so, link any grab and note the opponent."""
    if actor.is_dead or actor.fuse & (flags.WAS_HIT | flags.HAS_HIT):
        return False
    if attacker is actor:
        return True
    if attack.grab and not grab_by_attack(world, attacker, actor, attack):
        return False
    actor.oppose(attacker)
    return True


def _weaken(world: StageWorld, actor: Actor, attack: Attack) -> None:
    """Decide whether the actor falls, have it drop its weapon, and apply the attack's effects."""
    now, damage = world.now, actor.damage
    if not actor.is_down and not attack.painless:
        power = 0 if is_guard_broken(actor) else attack.knockdown
        if 0 < damage.steady_at < now:
            damage.steadiness = actor.traits.steadiness
        share = f32(defense_against(actor, attack.kind).knockdown or 0.0)
        damage.steadiness, damage.steady_at = (
            f32(damage.steadiness - f32(power * share)),
            now + SECOND,
        )
        actor.is_down = damage.steadiness < 0 or actor.fighter.is_animal
    lose_weapon(world, actor, ON_HIT)
    if not is_guard_broken(actor):
        _apply_effects(world, actor, attack)
        _settle_fall(actor, attack)


def _take_health(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Reward the opponent with energy and points, deal the damage, and see if the actor dies."""
    if opponent := actor.opponent:
        if opponent is not actor and world.energy_recovery == _WITH_HITS:
            gained = opponent.energy + opponent.traits.energy_rate
            opponent.energy = max(min(gained, opponent.traits.max_energy), 0)
        if opponent is not actor and opponent.type & flags.PLAYER:
            add_score(world, opponent.player, attack.damage * actor.traits.score_multiplier)
        elif attacker is actor and actor.damage.on_landing > 0:
            add_score(world, opponent.player, attack.damage)
    deal_damage(world, actor, attacker, attack)
    check_death(world, actor)


def _apply_effects(world: StageWorld, actor: Actor, attack: Attack) -> None:
    """Apply an attack's steal, freeze, remap, seal and damage over time."""
    now, effects, fighter, opponent = world.now, actor.effects, actor.fighter, actor.opponent
    if attack.does_steal and opponent is not None and opponent is not actor:
        stolen: int = min(attack.damage, actor.health)
        opponent.health = min(opponent.health + stolen, opponent.max_health)
    if effects.is_frozen:
        effects.thaw()
        actor.is_down = True
    elif attack.does_freeze:
        effects.is_frozen, actor.is_down = True, False
        effects.frozen_until = effects.frozen_until or now + ticks(attack.freeze_time)
        if attack.kind == "freeze" or attack.remap == _FROZEN_REMAP:
            effects.forced_remap = fighter.frozen_remap
    if attack.remap and not attack.does_freeze:
        own = {-1: fighter.frozen_remap, -2: fighter.burn_remap, -3: fighter.shock_remap}
        effects.forced_remap = own.get(attack.remap, max(attack.remap, 0))
        effects.forced_remap_until = now + ticks(attack.remap_time)
    if attack.seal:
        effects.seal, effects.seal_until = attack.seal, now + ticks(attack.seal_time)
    if effect := attack.over_time:
        others = [it for it in actor.damage.afflictions if it.effect.slot != effect.slot]
        until = now + effect.time * SECOND // 100
        actor.damage.afflictions = [
            *others,
            Affliction(effect, attack.kind, opponent or actor, until),
        ]


def _settle_fall(actor: Actor, attack: Attack) -> None:
    """Apply the exceptions to knockdown, and what goes with a fall."""
    never_falls, damage = actor.traits.never_falls, actor.damage
    if actor.is_in_air and not actor.effects.is_frozen and never_falls <= 1:
        actor.is_down = True
    elif never_falls:
        actor.is_down = False
    if attack.painless:
        actor.is_down = False
    if actor.is_down:
        damage.blast = flags.BLASTED if attack.blasts else 0
        damage.stay_down, damage.stay_down_attack = attack.stay_down, attack.stay_down_attack


def note_hit_in_back(actor: Actor, attacker: Actor) -> None:
    is_reeling = actor.stance.pain & flags.HIT_PAIN or actor.is_falling or actor.is_dead
    if actor.fighter.has_back_pain and not is_reeling:
        actor.stance.is_hit_in_back = actor.ahead(attacker.x - actor.x) < 0


def _turn(actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Turn an actor as the attack's `forcedirection` says, or else towards the attacker."""
    actor.damage.front = 1
    is_moved = actor.is_down or _shows_pain(actor, attack)
    is_fixed = actor.effects.is_frozen or actor.traits.subject_to & NEVER_TURNS
    if attacker is actor or is_fixed or not is_moved:
        return
    if attack.turns:
        # For an attack, OpenBOR's "towards" and "away" are the other way round.
        direction = direction_for(attack.turns, actor, attacker)
        actor.face(-direction if attack.turns > 2 else direction)
    elif actor.stance.is_hit_in_back:
        actor.damage.front = -1 if actor.x > attacker.x else 1
    else:
        actor.face(attacker.x - actor.x)


def _shows_pain(actor: Actor, attack: Attack) -> bool:
    return not (attack.painless or actor.traits.feels_no_pain) and causes_pain(actor, attack)


def _react(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Start the fall, the death or the pain that follows from a hit."""
    opponent, is_frozen = actor.opponent, actor.effects.is_frozen
    is_held = opponent is None or (opponent.is_holding and opponent.partner is actor)
    if not is_held or actor.is_dead or actor.is_down or is_frozen:
        actor.release_grab()
    if actor.traits.escapes_after:
        actor.damage.pains = 0 if actor.is_down else actor.damage.pains + 1
    if actor.is_down or actor.health <= 0:
        actor.action = Action.FALL
        lose_weapon(world, actor, ON_FALL)
        if actor.health > 0 or not go_on_dying(world, actor, has_fallen=False):
            knock_down(world, actor, attacker, attack)
    elif attack.grab and not attack.painless:
        actor.action, attacker.action = Action.PAIN, Action.HOLD_ATTACK
        attacker.until, actor.clock.releases_at = world.now + _GRAB_STALL, world.now + SECOND // 2
        show_pain(world, actor, actor.damage.kind, restart=False)
    elif not is_frozen and _shows_pain(actor, attack):
        actor.action = Action.PAIN
        show_pain(world, actor, actor.damage.kind, restart=True)


def knock_down(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Throw an actor into its fall animation, or remove it if it has none."""
    damage, knockback = actor.damage, attack.knockback
    push = f32(knockback.forward)
    actor.vx = actor.ahead(push if actor.stance.is_hit_in_back else -push)
    actor.vz = f32(knockback.right)
    toss(world, actor, knockback.up)
    damage.on_landing = attack.landing_damage
    damage.steadiness, damage.steady_at = actor.traits.steadiness, 0
    if not show_fall(world, actor, attacker, attack, restart=True):
        actor.behaviour.despawn(world, actor, "TAKE_DAMAGE_COMMON_FALL")
