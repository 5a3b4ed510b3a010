"""The fighter that a player controls."""

from typing import Final

from msgspec.structs import replace

from engine.behaviours.brawler.base import Combatant
from engine.behaviours.brawler.controls.input import handle_keys
from engine.behaviours.brawler.damage import apply_attack
from engine.behaviours.brawler.grabs import try_grab
from engine.behaviours.brawler.items import make_invincible
from engine.model.animation import Attack
from engine.sim.clips import NO_CLIP
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import ENEMY, EXIT, PLAYER
from engine.sim.stage.playback import play_role
from engine.sim.stage.players import add_score
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_LEVEL_WITH: Final = 0.1


class Player(Combatant):
    """OpenBOR's `type player`. One that a stage spawns belongs to nobody, and stands still."""

    is_player = True
    collides = True
    can_be_held = True
    thinks = True

    def enter(self, world: StageWorld, actor: Actor) -> None:
        height: int = world.stage.entrance(actor.player).y
        if actor.clip is not NO_CLIP:
            actor.action = Action.SPAWN
        elif world.now and height > actor.y:
            actor.action, actor.y = Action.DROP, f32(height)
            play_role(world, actor, "jump")
        if world.now and actor.fighter.spawn_shield:
            make_invincible(
                world, actor, actor.fighter.spawn_shield, actor.fighter.spawn_shield_hidden
            )
            actor.effects.shows_arrow = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        pad, combo = world.pads[actor.player], actor.combo
        if pad.actor is not actor or actor.is_dead or _leaves_by_exit(world, actor):
            return
        if world.now > combo.rush_until:
            combo.rush = combo.rush_until = 0
        handle_keys(world, actor, pad)

    def before_step(self, world: StageWorld, actor: Actor) -> bool:
        """Grab a foe in reach, on one step in eight."""
        if world.state.rng.roll() & 7 or not (actor.stats.can_grab and actor.stance.idling):
            return False
        victim = world.index.first_within_reach(actor, actor.x, actor.z, actor.traits.hunts)
        return victim is not None and try_grab(world, actor, victim)

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        if world.stage.bars_damage and attacker.type & ENEMY:
            attack = replace(attack, damage=0)
        return apply_attack(world, actor, attacker, attack)


def _leaves_by_exit(world: StageWorld, actor: Actor) -> bool:
    """Win the stage at an `endlevel`. One of `subtype both` waits for all the players."""
    door, memory = world.index.first_within_reach(actor, actor.x, actor.z, EXIT), world.memory
    if door is None or abs(actor.y - door.y) > _LEVEL_WITH:
        return False
    if not memory.at_exit:
        add_score(world, actor.player, door.traits.score)
    memory.at_exit.add(actor.player)
    are_all_there = len(memory.at_exit) >= world.index.count(PLAYER)
    if door.traits.variety and not (door.traits.variety == "both" and are_all_there):
        return False
    memory.is_won, world.progress.branch = True, door.fighter.branch or world.progress.branch
    return True
