"""The hooks through which the steps ask an entity what it wants."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from engine.model.commands import Command
from engine.sim.entity import E

W = TypeVar("W")
"""The world in which entities of type `E` live."""


class Behaviour(Generic[W, E]):
    """Decides for every entity of its kind, and so keeps no state: that goes in the entity."""

    is_player = False
    keeps_goal = False
    """Whether the goal state outlasts the end of an animation."""

    def attach(self, world: W, entity: E) -> None:
        """Apply the entity to a world that has been rebuilt: after an edit, a flip or a restore."""

    def is_disarmed(self, entity: E) -> bool:
        """Return whether its attack boxes do nothing just now."""
        return False

    def think(self, world: W, entity: E) -> None:
        """Choose a goal and a direction, before the animation moves on."""

    def obey(self, world: W, entity: E, command: Command) -> None:
        """Follow up an animation command, after the engine has done its own part."""

    def explain(self, world: W, entity: E) -> Iterator[str]:
        """Yield sentences on why it is as it is now. Asking changes nothing."""
        return iter(())
