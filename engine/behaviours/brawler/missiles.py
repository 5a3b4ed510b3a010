"""The behaviours of missiles. Their `aimove` says how they fly: see `ai/flight.py`."""

from typing import Final

from engine.behaviours.brawler.damage import apply_attack
from engine.behaviours.brawler.enemies import Computer
from engine.model.animation import Attack
from engine.sim.stage import flags
from engine.sim.stage.actor import Actor
from engine.sim.stage.traits import GRAVITY, KEEPS_BASE, ROOTED, TERRAIN
from engine.sim.stage.world import StageWorld

_USUAL_SPEED: Final = 2.0


class Missile(Computer):
    """A thrown knife or star, a `type pshot`, or an enemy of `subtype arrow`."""

    def enter(self, world: StageWorld, actor: Actor) -> None:
        traits = actor.traits
        actor.health, actor.floor = 1, actor.y
        actor.stance.attacking, actor.motion.speed_factor = flags.ACTIVE, 2.0
        if not self.collides:
            traits.speed = 0.0 if traits.subject_to & ROOTED else traits.speed or _USUAL_SPEED

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        actor.traits.subject_to = actor.traits.subject_to & ~KEEPS_BASE | TERRAIN | GRAVITY
        return apply_attack(world, actor, attacker, attack) and actor.is_dead


class Projectile(Missile):
    """OpenBOR's `type projectile`, which walls stop until it is thrown."""

    collides = True


class Bomb(Computer):
    """Whatever has been tossed."""
