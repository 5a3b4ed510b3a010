"""Playing without a window."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from editor.api.common import Error, named, unknown, whole
from engine.sim.entity import Entity as Actor
from engine.sim.world import World


@dataclass(frozen=True)
class Entity:
    name: str
    position: tuple[float, float, float]
    animation: str
    frame: int
    health: int


@dataclass(frozen=True)
class Event:
    tick: int
    kind: str
    entity: str


class Run:
    """The same buttons always give the same run."""

    def __init__(self, world: World, buttons: Iterable[str]) -> None:
        self._world, self._buttons = world, tuple(buttons)

    @property
    def tick(self) -> int:
        return self._world.state.tick

    @property
    def has_ended(self) -> bool:
        return self._world.state.ended

    def hold(self, ticks: int, *buttons: str) -> list[Event]:
        """Play on with these buttons held, and give what happened."""
        if wrong := [button for button in buttons if button not in self._buttons]:
            raise unknown("button", wrong[0], self._buttons)
        events, state = [], self._world.state
        for _ in range(*whole(ticks)):
            before = dict(state.entities)
            for event in self._world.step(set(buttons)):
                who = state.entities.get(event.entity) or before.get(event.entity)
                events.append(Event(event.tick, event.kind.value, who.name if who else ""))
        return events

    def entities(self) -> list[Entity]:
        return list(map(_entity, self._world.state.entities.values()))

    def entity(self, name: str | None = None) -> Entity:
        """Without a name, the hero."""
        state = self._world.state
        if name is not None:
            return _entity(named(state.entities.values(), name, "entity"))
        if state.hero is None:
            raise Error("There is no hero in this run.")
        return _entity(state.hero)


def _entity(it: Actor) -> Entity:
    return Entity(it.name, (it.x, it.y, it.z), it.animation.name, it.frame, it.health)
