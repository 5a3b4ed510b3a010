"""What all mechanisms have in common."""

from collections.abc import Iterator

from engine.model.events import EventKind
from engine.sim.animation import MissedTransition
from engine.sim.rooms.behaviour import RoomBehaviour, explain_activation, mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import MechanismMemory
from engine.sim.rooms.world import RoomWorld


class Device(RoomBehaviour):
    """The base class of mechanisms: what triggers switch, and what the hero uses."""

    is_used_by_hero = False

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.memory = MechanismMemory()

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield from super().explain(world, entity)
        if self.runs_when_triggered and not self.is_used_by_hero:
            yield from explain_activation(world, entity)
        if entity.goal != entity.state and entity.id in world.state.active:
            yield f"{entity.name} has not changed state: {MissedTransition(entity, entity.goal)}"


class CameraTarget(RoomBehaviour):
    """A place for a camera to look at."""

    runs_when_triggered = False
    is_drawn = False


def make_sound(world: RoomWorld, entity: RoomEntity) -> None:
    if sound := mechanism_of(entity).sound:
        world.report(EventKind.SOUND, entity, sound)


def find_floor(world: RoomWorld, entity: RoomEntity, above: int = 0) -> None:
    """Set an entity's room and floor from the point that is `above` over its position."""
    x, y, z = entity.point(above)
    entity.room, _, entity.floor, _ = world.terrain.probe(x, y, z, entity.room)


def rest_on_own_sector(world: RoomWorld, entity: RoomEntity) -> None:
    """Set an entity's floor to its sector's highest corner, even if that is a hole's."""
    entity.floor = world.terrain.grid(entity.room).nearest(entity.x, entity.z).floor


def hold_frame(entity: RoomEntity) -> None:
    """Keep an entity on its frame for this tick: the game does not animate every object."""
    if entity.wait > 0:
        entity.wait += 1
