"""The further hooks through which a level of rooms asks an entity what it wants."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING

from engine.model.mechanism import PLAIN, Mechanism
from engine.model.trigger import Trigger
from engine.sim.behaviour import Behaviour
from engine.sim.entity import Entity, Status
from engine.sim.rooms.state import Activation

if TYPE_CHECKING:
    from engine.sim.world import World


class Hands(StrEnum):
    FREE = "free"
    BUSY = "busy"
    DRAWING = "drawing"
    ARMED = "armed"
    HOLSTERING = "holstering"


class RoomBehaviour(Behaviour):
    is_driven = True
    """Whether it is updated once it is triggered. One that is not only stops being hidden."""
    is_drawn = True
    is_deck = False
    """Whether `bound` makes it solid, which it does only on sectors whose trigger lists it."""

    def rouse(self, world: World, entity: Entity) -> None:
        """Start, because its code bits have filled while it slept."""
        if self.is_driven:
            wake(world, entity)
        else:
            entity.status = Status.IDLE

    def explain(self, world: World, entity: Entity) -> Iterator[str]:
        if entity.status is Status.HIDDEN and entity.id not in world.state.site.gone:
            yield f"{entity.name} is hidden until it is triggered"

    def meet(self, world: World, entity: Entity, hero: Entity) -> None:
        """Answer to the explorer, who has just moved and is near."""

    def sets_off(self, world: World, entity: Entity, trigger: Trigger) -> bool:
        """Whether a trigger that names it as its source fires now. It says so once for each use."""
        return False

    def bound(
        self, entity: Entity, x: int, y: int, z: int, floor: int, ceiling: int
    ) -> tuple[int, int]:
        """The floor and ceiling of a point, given what they are without this entity."""
        return floor, ceiling

    def hands(self, entity: Entity) -> Hands:
        return Hands.FREE

    def is_swimming(self, entity: Entity) -> bool:
        return False


_PLAIN = RoomBehaviour()


def hooks_of(entity: Entity) -> RoomBehaviour:
    """An entity whose behaviour knows nothing of rooms gets the plain answers."""
    behaviour = entity.behaviour
    return behaviour if isinstance(behaviour, RoomBehaviour) else _PLAIN


def mechanism_of(entity: Entity) -> Mechanism:
    return entity.object.mechanism or PLAIN


def explain_activation(world: World, entity: Entity) -> Iterator[str]:
    activation: Activation | None = world.state.site.activations.get(entity.id)
    if activation is None:
        return
    left = (
        f", for {activation.timer / world.rules.tick_rate:.1f} s more" if activation.timer else ""
    )
    yield f"{entity.name} {activation.lack() or f'has all 5 code bits{left}'}"
    if activation.reversed:
        yield "It starts on, so it works the other way round: all 5 turn it off"
    if activation.latched:
        yield "A one-shot trigger has had its turn, and all triggers now pass it by"


def wake(world: World, entity: Entity) -> None:
    if entity is not world.state.hero:
        entity.status = Status.RUNNING
        world.state.active[entity.id] = entity


def retire(world: World, entity: Entity, status: Status = Status.IDLE) -> None:
    """Stop updating it."""
    entity.status = status
    world.state.active.pop(entity.id, None)
