"""Projectiles, which fly straight, or in an arc if they were tossed."""

from dataclasses import replace
from typing import Final

from engine.behaviours.brawler.base import FALLS_TO_BASE, GROUNDED, Combatant
from engine.behaviours.brawler.damage import knock_down
from engine.behaviours.brawler.moves import start_action
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.stats import SubjectTo
from engine.sim.stage.world import StageWorld

_DEFAULT_SPEED: Final = 2.0
_REBOUND: Final = 3
_FALLING: Final = replace(GROUNDED, feels_far_limit=False, feels_near_limit=False)
_STRAIGHT: Final = SubjectTo(feels_walls=True, feels_holes=True, feels_platforms=True)


class Missile(Combatant):
    """A knife, shot or bomb."""

    subject_to = FALLS_TO_BASE
    collides = False
    can_be_held = False
    mounts_walls = False
    offscreen_limit = 200
    hurts: tuple[str, ...] = ("enemy", "player", "obstacle")
    hunts: tuple[str, ...] = ("enemy",)

    def attach(self, world: StageWorld, actor: Actor) -> None:
        super().attach(world, actor)
        if actor.is_down or _is_tossed(actor):
            actor.subject_to = _FALLING
        elif actor.owner:
            actor.subject_to = _STRAIGHT

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.health = actor.max_health = actor.shown_health = 1
        actor.action, actor.is_effect = Action.FREE, actor.fighter.is_rooted
        if not actor.vy:
            actor.clock.think_period, actor.motion.speed_factor = (
                world.combat.missile_think_period,
                2,
            )
            # One that was shot is spent when it meets its floor. One that was placed rests on it.
            actor.floor = 0.0 if actor.owner else actor.y
        self.attach(world, actor)

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if actor.action is not Action.FREE:
            return
        if _is_tossed(actor) and not actor.is_in_air:
            self._explode(world, actor)
        elif not actor.fighter.is_rooted:
            actor.vx = f32((actor.fighter.speed or _DEFAULT_SPEED) * actor.facing)
        if actor.subject_to is not _STRAIGHT:
            return
        if actor.has_role("fall") and world.terrain.wall_at(actor.x, actor.z) > actor.y:
            actor.health, actor.is_dead, actor.is_down = 0, True, True
            knock_down(world, actor, _REBOUND, abs(actor.vx) / 4)
        elif actor.y <= actor.floor:
            actor.health, actor.action = 0, Action.FALL

    def think(self, world: StageWorld, actor: Actor) -> None:
        if actor.is_down and not actor.subject_to.feels_gravity:
            self.attach(world, actor)
        super().think(world, actor)

    def on_attack_hit(self, world: StageWorld, actor: Actor, target: Actor, blocked: bool) -> None:
        super().on_attack_hit(world, actor, target, blocked)
        if _is_tossed(actor) and actor.action is Action.FREE:
            self._explode(world, actor)
        elif not _is_tossed(actor) and actor.owner and actor.fighter.spent_on_hit:
            world.remove(actor)

    def _explode(self, world: StageWorld, actor: Actor) -> None:
        actor.is_effect = True
        if not start_action(world, actor, Action.REMAIN, "attack1", "attack2"):
            world.remove(actor)


def _is_tossed(missile: Actor) -> bool:
    """Return whether a missile flies in an arc. One that flies straight moves at double speed."""
    return missile.motion.speed_factor == 1
