"""The base class of behaviours on a stage: the hooks that the steps of a tick call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.model.animation import Attack
from engine.sim.behaviour import Behaviour
from engine.sim.stage.actor import Actor
from engine.sim.stage.stats import SubjectTo, stats_of

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld

_NOTHING: Final = SubjectTo()


class StageBehaviour(Behaviour["StageWorld", Actor]):
    """The base class of OpenBOR's entity types: player, enemy, item and so on."""

    subject_to = _NOTHING
    collides = False
    """Whether walls, obstacles and the stage's limits stop the actor's moves."""
    mounts_walls = True
    """Whether the top of a wall above the actor can become its base."""
    can_be_hurt = False
    can_be_held = False
    offscreen_limit = 3000
    hurts: tuple[str, ...] = ()
    hurts_when_thrown: tuple[str, ...] = ()
    hunts: tuple[str, ...] = ()

    def attach(self, world: StageWorld, actor: Actor) -> None:
        actor.stats = stats_of(actor.object)
        actor.subject_to = actor.stats.override(self.subject_to)

    def is_disarmed(self, actor: Actor) -> bool:
        return not actor.damage.is_blasted if actor.is_falling else actor.is_down

    def on_spawn(self, world: StageWorld, actor: Actor) -> None:
        """Set up a new actor, which has been placed."""

    def end_spawn_animation(self, world: StageWorld, actor: Actor) -> None:
        """Go idle if the animation that has just ended was the spawn animation."""

    def before_step(self, world: StageWorld, actor: Actor, x: float, z: float) -> bool:
        """Handle a step to (x, z) before it is made. Return True to cancel it, as a grab does."""
        return False

    def walk_off(self, world: StageWorld, actor: Actor) -> bool:
        """Handle walking off an edge. Return True if that starts an animation."""
        return False

    def blocks(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        """Return whether the actor blocks this attack."""
        return False

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        """Take a hit. Return False if it has no effect."""
        return False

    def lose_health(self, world: StageWorld, actor: Actor, damage: int) -> None:
        """Lose health, without a reaction."""

    def on_attack_hit(self, world: StageWorld, actor: Actor, target: Actor, blocked: bool) -> None:
        """React to the actor's own attack hitting or being blocked."""

    def despawn(self, world: StageWorld, actor: Actor) -> None:
        """Remove a dead or lost actor."""
        world.remove(actor)
