"""The base class of behaviours: the hooks that the steps of a tick call for each entity."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from engine.model.commands import Command
from engine.sim.entity import E

W = TypeVar("W")
"""The world in which entities of type `E` live."""


class Behaviour(Generic[W, E]):
    """The logic of one type of entity. Entities share it, so their state goes in the entity."""

    is_player = False
    keeps_goal = False
    """Whether the goal state outlasts the end of an animation."""

    def attach(self, world: W, entity: E) -> None:
        """Apply the entity to a new terrain: at the start, or after an edit or a flip."""

    def is_disarmed(self, entity: E) -> bool:
        """Return whether the entity's attack boxes are switched off just now."""
        return False

    def think(self, world: W, entity: E) -> None:
        """Choose a goal and a direction, before the animation moves on."""

    def on_command(self, world: W, entity: E, command: Command) -> None:
        """Handle an animation command, after the engine has run its own part of it."""

    def explain(self, world: W, entity: E) -> Iterator[str]:
        """Yield the Why panel's sentences on the entity's state, without changing anything."""
        return iter(())
