"""A player's death: losing a life, coming back, and the knockdown that greets it."""

from typing import Final

from engine.behaviours.brawler.reactions import show_fall
from engine.behaviours.brawler.weapons import drop_weapon
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import toss
from engine.sim.stage.pads import Pad
from engine.sim.stage.playback import KEEPS_WEAPON
from engine.sim.stage.players import has_credits
from engine.sim.stage.spawning import spawn_player
from engine.sim.stage.state import CLOCK_UNIT, NO_ATTACK
from engine.sim.stage.traits import ROOTED
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_TIME_TO_CONTINUE: Final = 10 * CLOCK_UNIT
_KNOCKBACK: Final = f32(1.2)


def lose_life(world: StageWorld, actor: Actor) -> None:
    """Remove a player's actor, and bring the player back if it has a life left."""
    pad, memory = world.pads[actor.player], world.memory
    if not pad.has_played:
        world.kill(actor, "PLAYER_DEATH")
        return
    pad.lives -= 1
    world.scripts.run_shared(f"die{pad.number + 1}")
    pad.best_rush = actor.combo.best_rush if world.setting.options.keeps_best_rush else 0
    pad.actor, pad.spawn_health, pad.spawn_energy = None, actor.max_health, actor.traits.max_energy
    world.kill(actor, "PLAYER_DEATH")
    if pad.lives > 0:
        bring_in(world, pad, "respawn")
        return
    if actor.traits.weapon_loss == KEEPS_WEAPON:
        pad.weapon = world.stage.weapon
    if all(each.actor is None for each in world.pads):
        can_go_on = has_credits(world) or any(it.is_joining for it in world.pads)
        memory.time_left = _TIME_TO_CONTINUE if can_go_on else CLOCK_UNIT // 2


def bring_in(world: StageWorld, pad: Pad, script: str) -> None:
    """Spawn a player during a stage, and run its `respawn` or `join` script."""
    spawn_player(world, pad)
    world.scripts.run_shared(f"{script}{pad.number + 1}")
    if world.stage.respawn_fells_enemies:
        for enemy in world.index.members(flags.ENEMY):
            _fell(world, enemy)
    if not world.stage.keeps_time:
        world.memory.time_left = world.setting.time_limit


def _fell(world: StageWorld, enemy: Actor) -> None:
    traits, damage = enemy.traits, enemy.damage
    is_immune = traits.never_falls or traits.subject_to & ROOTED or enemy.effects.is_frozen
    if is_immune or enemy.health <= 0 or enemy.owner is not None or not enemy.has_role("fall"):
        return
    enemy.action, enemy.vx = Action.FALL, enemy.ahead(-_KNOCKBACK)
    damage.blast = damage.on_landing = damage.steady_at = 0
    damage.steadiness = traits.steadiness
    enemy.release_grab()
    if traits.weapon_loss == KEEPS_WEAPON:
        drop_weapon(world, enemy, 1)
    toss(world, enemy, 2.5 + world.state.rng.fraction(1))
    show_fall(world, enemy, enemy, NO_ATTACK, restart=True)
