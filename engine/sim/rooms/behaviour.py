"""The base class of behaviours in rooms, and activating and deactivating entities."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.model.commands import Command, Effect
from engine.model.explorer import Hands
from engine.model.figure import Figure
from engine.model.mechanism import DEFAULT_MECHANISM, Mechanism
from engine.model.trigger import Trigger
from engine.sim.behaviour import Behaviour
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity

if TYPE_CHECKING:
    from engine.sim.rooms.world import RoomWorld


class RoomBehaviour(Behaviour["RoomWorld", RoomEntity]):
    """The base class of the explorer, the creatures and the mechanisms."""

    is_simulated = True
    steers_in_air = False
    """Whether its animations' acceleration applies while airborne."""
    runs_when_triggered = True
    """Whether a trigger starts updating the entity. If not, a trigger only unhides it."""
    is_drawn = True
    is_platform = False
    """Whether `adjust_heights` makes the entity solid, on the sectors whose trigger lists it."""
    changes_sectors = False
    """Whether `attach` changes the terrain, as a door's does."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Set up a new entity."""

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Handle collision with the terrain, after the entity has moved."""

    def take_damage(self, world: RoomWorld, entity: RoomEntity, damage: int) -> None:
        """Take damage."""
        entity.health -= damage
        entity.hurt = True

    def on_command(self, world: RoomWorld, entity: RoomEntity, command: Command) -> None:
        if isinstance(command, Effect):
            world.run_effect(entity, command.number)

    def on_triggered(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Activate an inactive entity whose five code bits have all been set."""
        if self.runs_when_triggered:
            activate(world, entity)
        else:
            entity.status = Status.IDLE

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        if entity.status is Status.HIDDEN and not entity.is_out_of_play:
            yield f"{entity.name} is hidden until it is triggered"

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        """Handle collision or interaction with the hero, who has just moved and is near."""

    def fires_trigger(self, world: RoomWorld, entity: RoomEntity, trigger: Trigger) -> bool:
        """Return whether a trigger with this switch, key or pickup fires now: True once per use."""
        return False

    def adjust_heights(
        self, entity: RoomEntity, x: int, y: int, z: int, floor: int, ceiling: int
    ) -> tuple[int, int]:
        """Return the floor and ceiling at a point, given what they are without this entity."""
        return floor, ceiling

    def figures(self, world: RoomWorld, entity: RoomEntity) -> list[Figure]:
        """Return what is drawn with the entity. No tick calls this."""
        return []

    def hands(self, entity: RoomEntity) -> Hands:
        return Hands.FREE

    def is_swimming(self, entity: RoomEntity) -> bool:
        return False


class Unsimulated(RoomBehaviour):
    """The fallback for a behaviour that the rule set does not have. It only animates."""

    is_simulated = False

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield f"{entity.name} does nothing: its behaviour is not simulated"


def mechanism_of(entity: RoomEntity) -> Mechanism:
    """Return the settings of an entity's object as a trap, lock or pickup, or the defaults."""
    return entity.object.mechanism or DEFAULT_MECHANISM


def explain_activation(world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
    """Yield the Why panel's sentences on an entity's code bits, timer and one-shot flag."""
    if entity.id not in world.level.items:
        return
    activation = entity.activation
    timer = activation.timer
    left = f", for {timer / world.rules.tick_rate:.1f} s more" if timer else ""
    yield f"{entity.name} {activation.off_reason() or f'has all 5 code bits{left}'}"
    if activation.reversed:
        yield "It starts with all 5 code bits, so it is reversed: triggering it turns it off"
    if activation.one_shot_fired:
        yield "A one-shot trigger has fired, so no trigger affects it any more"


def activate(world: RoomWorld, entity: RoomEntity) -> None:
    """Start updating an entity on each tick."""
    if entity is not world.state.hero:
        entity.status = Status.RUNNING
        world.state.active[entity.id] = entity


def deactivate(world: RoomWorld, entity: RoomEntity, status: Status = Status.IDLE) -> None:
    """Stop updating an entity, and give it this status."""
    entity.status = status
    world.state.active.pop(entity.id, None)
