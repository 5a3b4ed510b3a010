"""The hooks through which the steps ask an entity what it wants."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.model.commands import Command

if TYPE_CHECKING:
    from engine.sim.entity import Entity
    from engine.sim.world import World


class Behaviour:
    """Decides for every entity of its kind, and so keeps no state: that goes in `entity.mind`.

    This base class decides nothing. It is what an object that is not simulated gets.
    """

    is_player = False
    keeps_goal = False
    """Whether the goal state outlasts the end of an animation."""
    steers_in_air = False
    """Whether its animations' acceleration applies while airborne."""

    def begin(self, world: World, entity: Entity) -> None:
        """Set up a new entity."""

    def attach(self, world: World, entity: Entity) -> None:
        """Leave the entity's mark on fresh terrain: after an edit, a flip or a restore."""

    def leave(self, world: World, entity: Entity) -> None:
        """Let go of everything, since the entity is being removed."""

    def is_disarmed(self, entity: Entity) -> bool:
        """Whether its attack boxes do nothing just now."""
        return False

    def think(self, world: World, entity: Entity) -> None:
        """Choose a goal and a direction, before the animation moves on."""

    def settle(self, world: World, entity: Entity) -> None:
        """Answer to the terrain, after moving."""

    def obey(self, world: World, entity: Entity, command: Command) -> None:
        """Follow up an animation command, after the engine has done its own part."""

    def explain(self, world: World, entity: Entity) -> Iterator[str]:
        """Why it is as it is now. Asking changes nothing."""
        if type(self) is Behaviour:
            yield f"{entity.name} does nothing: its behaviour is not simulated"

    def suffer(self, world: World, entity: Entity, damage: int) -> None:
        entity.health -= damage
        entity.hurt = True
