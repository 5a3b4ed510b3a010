"""The base class of behaviours on a stage: the hooks that the steps of a tick call."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from engine.model.animation import Attack
from engine.sim.behaviour import Behaviour
from engine.sim.stage.actor import Actor

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld


class Answer(Enum):
    """How an actor meets an attack."""

    TAKES = auto()
    BLOCKS = auto()
    COUNTERS = auto()


class StageBehaviour(Behaviour["StageWorld", Actor]):
    """What an actor decides, and how it takes a hit. It may change, as when a knife is thrown."""

    collides = False
    """Whether walls, obstacles and the stage's limits stop the actor's moves."""
    can_be_hurt = False
    can_be_held = False
    thinks = False
    """Whether it decides anything. If not, its action is updated on every tick."""

    def is_disarmed(self, actor: Actor) -> bool:
        return not actor.damage.blast if actor.is_falling else actor.is_down

    def for_variety(self, world: StageWorld, variety: str) -> StageBehaviour:
        """Return the behaviour of an actor of this entity type that has this `subtype`."""
        return self

    def on_spawn(self, world: StageWorld, actor: Actor) -> None:
        """Set up a new actor, which has been placed."""

    def decide(self, world: StageWorld, actor: Actor) -> None:
        """Choose what to do next, from the keys or the AI."""

    def go_idle(self, world: StageWorld, actor: Actor) -> None:
        """Stop, and play the idle animation."""

    def before_step(self, world: StageWorld, actor: Actor) -> bool:
        """Handle a step before it is made. Return True to cancel it, as a grab does."""
        return False

    def answer(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> Answer:
        """Block or counter an attack if the actor can, and return what it did."""
        return Answer.TAKES

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        """Take a hit. Return False if it has no effect."""
        return False

    def take_item(self, world: StageWorld, actor: Actor, item: Actor) -> None:
        """Collect an item whose `itembox` has touched the actor."""

    def take_landing_damage(self, world: StageWorld, actor: Actor) -> None:
        """Lose the health that a throw or an attack takes on landing."""

    def on_attack_hit(self, world: StageWorld, actor: Actor, target: Actor, blocked: bool) -> None:
        """React to the actor's own attack hitting or being blocked."""

    def despawn(self, world: StageWorld, actor: Actor, cause: str) -> None:
        """Remove a dead or lost actor. A player loses a life."""
        world.kill(actor, cause)
