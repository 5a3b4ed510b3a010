"""The running game: the tick loop, events and snapshots that both worlds share."""

from abc import abstractmethod
from collections.abc import Set
from typing import Generic, Self

from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.model.objects import Object
from engine.model.project import Project
from engine.sim.behaviour import Behaviour
from engine.sim.entity import E, Entity
from engine.sim.rng import Rng
from engine.sim.ruleset import RuleSet
from engine.sim.snapshot import Snapshot

_SAVED = ("project", "state", "memory", "_events")


class State(Generic[E]):
    """What changes while playing, in either world. The rest is in that world's `memory`."""

    # Compiled, a generic class cannot be a dataclass, and is unpickled without arguments.
    def __init__(self) -> None:
        self.tick = 0
        self.rng = Rng()
        self.buttons: frozenset[str] = frozenset()
        self.entities: dict[Id, E] = {}
        self.active: dict[Id, E] = {}
        """The entities that are updated, in the order in which they were activated."""
        self.hero: E | None = None
        self.ended = False
        self.created = 0
        """How many entities the game has made by itself."""


class World(Generic[E]):
    """A deterministic run of one level or stage: buttons go into `step`, and events come out.

    `RoomWorld` and `StageWorld` add their terrain and type of entity. `engine.play` makes one.
    """

    def __init__(self, project: Project, rules: RuleSet[Self, E]) -> None:
        self.project = project
        self.rules: RuleSet[Self, E] = rules
        self.state: State[E] = State()
        self.state.rng = rules.rng()
        self._events: list[Event] = []

    def step(self, buttons: Set[str] = frozenset()) -> list[Event]:
        """Run one tick with these buttons held, and return its events."""
        self.state.tick += 1
        self.state.buttons = frozenset(buttons)
        self._update()
        events, self._events = self._events, []
        return events

    def set_project(self, project: Project) -> None:
        """Continue the run in an edited project. Call it between ticks."""
        self.project = project
        for entity in self.state.entities.values():
            self._rebind(entity)
        self._rebuild()

    def snapshot(self) -> Snapshot:
        """Return a copy of all that changes, for `restore`."""
        return Snapshot([getattr(self, name) for name in _SAVED])

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, and to the project as it was then."""
        for name, value in zip(_SAVED, snapshot.copy(), strict=True):
            setattr(self, name, value)
        self._rebuild()

    def new_id(self) -> Id:
        """Return an id for an entity that no item stands for."""
        self.state.created += 1
        return f"#{self.state.created - 1}"

    def remove(self, entity: E) -> None:
        """Remove an entity from the game."""
        entity.is_gone = True
        self.state.entities.pop(entity.id, None)
        self.state.active.pop(entity.id, None)
        if self.state.hero is entity:
            self.state.hero = None

    def report(self, kind: EventKind, entity: Entity, subject: str = "") -> None:
        """Add an event to those that this tick returns."""
        self._events.append(Event(self.state.tick, kind, entity.id, subject))

    def explain(self, entity_id: Id) -> list[str]:
        """Return the behaviour's sentences on an entity's state, or none if the entity is gone."""
        entity = self.state.entities.get(entity_id)
        return list(self.behaviour_of(entity).explain(self, entity)) if entity else []

    @abstractmethod
    def behaviour_of(self, entity: E) -> Behaviour[Self, E]:
        """Return `entity.behaviour`, for the code that both worlds share."""

    @abstractmethod
    def _rebind(self, entity: E) -> None:
        """Look an entity's object, animation and behaviour up in an edited project."""

    @abstractmethod
    def _rebuild(self) -> None:
        """Remake the terrain and all else that is derived from the project and the state."""

    def _update(self: Self) -> None:
        rules = self.rules
        for prepare in rules.opening:
            prepare(self)
        for steps in rules.passes:
            for entity in rules.order(self):
                for step in steps:
                    if step(self, entity):
                        break
        for finish in rules.closing:
            finish(self)

    def _object(self, object_id: Id) -> Object:
        return self.project.objects.get(object_id) or Object(object_id, object_id)
