"""The further hooks through which a level of rooms asks an entity what it wants."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.model.mechanism import PLAIN, Mechanism
from engine.model.trigger import Trigger
from engine.sim.behaviour import Behaviour
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import Hands

if TYPE_CHECKING:
    from engine.sim.rooms.world import RoomWorld


class RoomBehaviour(Behaviour["RoomWorld", RoomEntity]):
    """The base class of the explorer, the creatures and the mechanisms."""

    is_simulated = True
    steers_in_air = False
    """Whether its animations' acceleration applies while airborne."""
    is_driven = True
    """Whether it is updated once it is triggered. One that is not only stops being hidden."""
    is_drawn = True
    is_deck = False
    """Whether `bound` makes it solid, which it does only on sectors whose trigger lists it."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Set up a new entity."""

    def settle(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Respond to the terrain, after moving."""

    def suffer(self, world: RoomWorld, entity: RoomEntity, damage: int) -> None:
        entity.health -= damage
        entity.hurt = True

    def rouse(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Start, because its code bits have filled while it slept."""
        if self.is_driven:
            wake(world, entity)
        else:
            entity.status = Status.IDLE

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        if entity.status is Status.HIDDEN and entity.id not in world.memory.gone:
            yield f"{entity.name} is hidden until it is triggered"

    def meet(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        """Answer to the explorer, who has just moved and is near."""

    def sets_off(self, world: RoomWorld, entity: RoomEntity, trigger: Trigger) -> bool:
        """Whether a trigger that names it as its source fires now. It says so once for each use."""
        return False

    def bound(
        self, entity: RoomEntity, x: int, y: int, z: int, floor: int, ceiling: int
    ) -> tuple[int, int]:
        """The floor and ceiling of a point, given what they are without this entity."""
        return floor, ceiling

    def hands(self, entity: RoomEntity) -> Hands:
        return Hands.FREE

    def is_swimming(self, entity: RoomEntity) -> bool:
        return False


class Unsimulated(RoomBehaviour):
    """What an object gets whose behaviour the rule set does not have. It only animates."""

    is_simulated = False

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield f"{entity.name} does nothing: its behaviour is not simulated"


def mechanism_of(entity: RoomEntity) -> Mechanism:
    return entity.object.mechanism or PLAIN


def explain_activation(world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
    activation = world.memory.activations.get(entity.id)
    if activation is None:
        return
    timer = activation.timer
    left = f", for {timer / world.rules.tick_rate:.1f} s more" if timer else ""
    yield f"{entity.name} {activation.lack() or f'has all 5 code bits{left}'}"
    if activation.reversed:
        yield "It starts on, so it works the other way round: all 5 turn it off"
    if activation.latched:
        yield "A one-shot trigger has had its turn, and all triggers now pass it by"


def wake(world: RoomWorld, entity: RoomEntity) -> None:
    if entity is not world.state.hero:
        entity.status = Status.RUNNING
        world.state.active[entity.id] = entity


def retire(world: RoomWorld, entity: RoomEntity, status: Status = Status.IDLE) -> None:
    """Stop updating it."""
    entity.status = status
    world.state.active.pop(entity.id, None)
