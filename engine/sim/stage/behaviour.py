"""The hooks through which a stage's steps ask an actor what it wants."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.model.animation import Attack
from engine.model.cache import identity_cache
from engine.model.fighter import Fighter
from engine.sim.behaviour import Behaviour
from engine.sim.stage.actor import Actor, Feels

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld

_PLAIN = Fighter()


class StageBehaviour(Behaviour["StageWorld", Actor]):
    """The base class of OpenBOR's entity types: player, enemy, item and so on."""

    feels = Feels()
    collides = False
    """Whether its moves are stopped by anything."""
    mounts_walls = True
    """Whether a wall that is taller than it stands can become its base."""
    can_be_hurt = False
    can_be_held = False
    offscreen_limit = 3000
    hurts: tuple[str, ...] = ()
    hurts_when_thrown: tuple[str, ...] = ()
    hunts: tuple[str, ...] = ()

    def attach(self, world: StageWorld, actor: Actor) -> None:
        actor.fighter = actor.object.fighter or _PLAIN
        actor.feels = _overridden(self.feels, actor.fighter)

    def is_disarmed(self, actor: Actor) -> bool:
        return not actor.damage.is_blasted if actor.is_falling else actor.is_down

    def arrive(self, world: StageWorld, actor: Actor) -> None:
        """Set up a new actor, which has been placed."""

    def end_entrance(self, world: StageWorld, actor: Actor) -> None:
        """Its animation is over. If that was the one that it came in with, it goes idle."""

    def bump(self, world: StageWorld, actor: Actor, x: float, z: float) -> bool:
        """It is about to walk there. True if it does something else instead."""
        return False

    def walk_off(self, world: StageWorld, actor: Actor) -> bool:
        """It has nothing under its feet. True if that starts an animation."""
        return False

    def blocks(self, world: StageWorld, actor: Actor, attacker: Actor, blow: Attack) -> bool:
        return False

    def take(self, world: StageWorld, actor: Actor, attacker: Actor, blow: Attack) -> bool:
        """Be hit. False if the blow comes to nothing."""
        return False

    def wound(self, world: StageWorld, actor: Actor, damage: int) -> None:
        """Lose health, without a reaction."""

    def follow_through(self, world: StageWorld, actor: Actor, target: Actor, blocked: bool) -> None:
        """Its attack has hit."""

    def perish(self, world: StageWorld, actor: Actor) -> None:
        world.remove(actor)


@identity_cache(keep=1024)
def _overridden(feels: Feels, fighter: Fighter) -> Feels:
    overrides = ((name, getattr(fighter, name)) for name in Feels.__struct_fields__)
    return replace(feels, **{name: on for name, on in overrides if on is not None})
