"""The fighter that a player controls."""

from dataclasses import replace
from typing import Final

from engine.behaviours.brawler import controls
from engine.behaviours.brawler.actions import make_invincible
from engine.behaviours.brawler.base import ON_FOOT, Combatant
from engine.behaviours.brawler.damage import knock_down
from engine.behaviours.brawler.grabs import grab_by_walking
from engine.behaviours.brawler.moves import play_role
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.world import CLOCK_UNIT, StageWorld

_ON_SCREEN: Final = replace(ON_FOOT, feels_screen=True)
_RESPAWN_KNOCKBACK: Final = (2.5, 1.2)
"""The upward and backward speeds at which enemies are knocked down when a player respawns."""


class Player(Combatant):
    """OpenBOR's `type player`: buttons, lives and respawning."""

    is_player = True
    subject_to = _ON_SCREEN
    hurts: tuple[str, ...] = ("player", "enemy", "obstacle")
    hunts: tuple[str, ...] = ("player", "enemy", "obstacle")
    hurts_when_thrown: tuple[str, ...] = ("player", "obstacle")

    def enter(self, world: StageWorld, actor: Actor) -> None:
        super().enter(world, actor)
        if actor.player is None or not world.state.tick:
            return
        make_invincible(world, actor, actor.fighter.spawn_shield, actor.fighter.spawn_shield_hidden)
        entrances = world.stage.entrances[actor.player : actor.player + 1]
        if entrances and entrances[0].y > 0 and actor.action is Action.FREE:
            actor.y, actor.action = f32(entrances[0].y), Action.DROP
            play_role(world, actor, "jump")

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if actor.player is None:
            return
        if world.index.exits.actors:
            exits = world.index.within_reach(actor, actor.x, actor.z, ("endlevel",))
            world.memory.is_won |= any(abs(each.y - actor.y) <= 0.1 for each in exits)
        controls.handle_buttons(world, actor, world.memory.pads[actor.player])

    def before_step(self, world: StageWorld, actor: Actor, x: float, z: float) -> bool:
        return grab_by_walking(world, actor, x, z, world.combat.grab_odds)

    def despawn(self, world: StageWorld, actor: Actor) -> None:
        world.remove(actor)
        if actor.player is None:
            return
        pad = world.memory.pads[actor.player]
        pad.actor, pad.lives = None, pad.lives - 1
        if pad.lives <= 0:
            return
        world.spawn_player(actor.player)
        world.memory.time_left = world.stage.time * CLOCK_UNIT
        if not world.stage.respawn_fells_enemies:
            return
        for enemy in world.index.enemies.actors.copy():
            is_immune = enemy.fighter.never_falls or enemy.fighter.is_rooted or enemy.owner
            if not (enemy.is_dead or is_immune) and enemy.has_role("fall"):
                enemy.release_grab()
                knock_down(world, enemy, *_RESPAWN_KNOCKBACK)
