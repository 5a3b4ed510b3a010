"""The running game."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.sim.animation import resume, start
from engine.sim.behaviour import Behaviour
from engine.sim.entity import Entity, first_animation
from engine.sim.events import Event, EventKind
from engine.sim.rng import Rng
from engine.sim.ruleset import Rules
from engine.sim.snapshot import Snapshot
from engine.terrain.ground import Terrain

_UNSIMULATED = Behaviour()


class Site(Protocol):
    """Where the game takes place: a level's rooms, or a stage."""

    @property
    def terrain(self) -> Terrain: ...

    def open(self, world: World) -> None:
        """Set `world.state.site`, and create the entities that are there from the start."""

    def follow(self, world: World) -> None:
        """Catch up with a new `world.project` or a restored `world.state`."""


@dataclass(slots=True)
class State:
    """Everything that changes while playing. A copy of it is a snapshot."""

    tick: int = 0
    rng: Rng = field(default_factory=Rng)
    buttons: frozenset[str] = frozenset()
    entities: dict[Id, Entity] = field(default_factory=dict)
    active: dict[Id, Entity] = field(default_factory=dict)
    """The entities that are updated, in the order in which they were woken."""
    hero: Entity | None = None
    ended: bool = False
    created: int = 0
    """How many entities the game has made by itself."""
    site: Any = None
    """What the site remembers."""


Moment: TypeAlias = Snapshot[tuple[Project, State, list[Event]]]


class World:
    def __init__(
        self, project: Project, site: Site, rules: Rules, behaviours: Mapping[str, Behaviour]
    ) -> None:
        self.project = project
        self.site = site
        self.rules = rules
        self.state = State()
        self._behaviours = behaviours
        self._events: list[Event] = []
        site.open(self)

    def step(self, buttons: Set[str] = frozenset()) -> list[Event]:
        """Run one tick with these buttons held."""
        self.state.tick += 1
        self.state.buttons = frozenset(buttons)
        self._update()
        events, self._events = self._events, []
        return events

    def take(self, project: Project) -> None:
        """Go on in an edited project. Call it between ticks."""
        self.project = project
        for entity in self.state.entities.values():
            self._rebind(entity)
        self.site.follow(self)

    def snapshot(self) -> Moment:
        return Snapshot((self.project, self.state, self._events))

    def restore(self, moment: Moment) -> None:
        """Go back to a snapshot, and to the project as it was then."""
        self.project, self.state, self._events = moment.copy()
        self.site.follow(self)

    def new_id(self) -> Id:
        """For an entity that no item stands for."""
        self.state.created += 1
        return f"#{self.state.created - 1}"

    def create(self, identifier: Id, name: str, object_id: Id) -> Entity:
        """Add a sleeping entity. The caller places it, then calls its behaviour's `begin`."""
        obj = self._object(object_id)
        entity = Entity(identifier, name, obj, self._behaviour(obj), health=obj.health)
        start(self, entity, first_animation(obj))
        entity.goal = entity.state
        self.state.entities[identifier] = entity
        return entity

    def remove(self, entity: Entity) -> None:
        entity.is_gone = True
        entity.behaviour.leave(self, entity)
        self.state.entities.pop(entity.id, None)
        self.state.active.pop(entity.id, None)
        if self.state.hero is entity:
            self.state.hero = None

    def report(self, kind: EventKind, entity: Entity, subject: str = "") -> None:
        self._events.append(Event(self.state.tick, kind, entity.id, subject))

    def _update(self) -> None:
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

    def _object(self, identifier: Id) -> Object:
        return self.project.objects.get(identifier) or Object(identifier, identifier)

    def _behaviour(self, obj: Object) -> Behaviour:
        return self._behaviours.get(obj.behaviour, _UNSIMULATED)

    def _rebind(self, entity: Entity) -> None:
        obj = self._object(entity.object.id)
        if obj is entity.object:
            return
        entity.object = obj
        resume(self, entity)
        if (behaviour := self._behaviour(obj)) is not entity.behaviour:
            entity.behaviour, entity.mind = behaviour, None
            behaviour.begin(self, entity)
