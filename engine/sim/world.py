"""The running game: the tick loop, events and snapshots that both worlds share."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Set
from typing import ClassVar, Final, Generic, Self, final

from engine.model.base import Id
from engine.model.commands import Create
from engine.model.events import Event, EventKind
from engine.model.objects import Object
from engine.model.project import Project
from engine.sim.behaviour import Behaviour
from engine.sim.clips import ClipSet, clips_of
from engine.sim.entity import E, Entity
from engine.sim.rng import Rng
from engine.sim.ruleset import RuleSet
from engine.snapshots.journal import Journal, Snapshot, Stateful
from engine.snapshots.key import key_of

NO_BUTTONS: Final[frozenset[str]] = frozenset()


@final
class Roster(Stateful, Generic[E]):
    """Every entity of a game by its id, whether it is awake or asleep."""

    def __init__(self) -> None:
        super().__init__()
        self.entities: dict[Id, E] = {}


@final
class State(Stateful, Generic[E]):
    """What changes while playing, in either world. The rest is in that world's `memory`."""

    unkeyed: ClassVar[tuple[str, ...]] = ("tick", "buttons")

    def __init__(self, rng: Rng) -> None:
        super().__init__()
        self.tick = 0
        self.rng = rng
        self.buttons = NO_BUTTONS
        self.roster: Roster[E] = Roster()
        self.active: dict[Id, E] = {}
        """The entities that are updated, in the order in which they were activated."""
        self.hero: E | None = None
        self.ended = False
        self.created = 0
        """How many entities the game has made by itself."""

    @property
    def entities(self) -> dict[Id, E]:
        return self.roster.entities


class World(Stateful, Generic[E]):
    """A deterministic run of one level or stage: buttons go into `step`, and events come out.

    `RoomWorld` and `StageWorld` add their terrain and type of entity. `engine.play` makes one.
    Every field is in a snapshot, the project and what is derived from it too.
    """

    unkeyed: ClassVar[tuple[str, ...]] = ("project", "rules", "journal", "_events")

    def __init__(self, project: Project, rules: RuleSet[Self, E]) -> None:
        super().__init__()
        self.project = project
        self.rules: RuleSet[Self, E] = rules
        self.state: State[E] = State(rules.rng())
        self.journal = Journal()
        self._events: list[Event] = []

    def step(self, buttons: Set[str] = NO_BUTTONS) -> list[Event]:
        """Run one tick with these buttons held, and return its events."""
        return self.run(buttons, 1)

    def run(
        self,
        buttons: Set[str],
        ticks: int,
        stop_at_end: bool = False,
        stop_at_new_entity: bool = False,
        until: Callable[[], bool] | None = None,
    ) -> list[Event]:
        """Run up to `ticks` ticks with these buttons held, and return their events."""
        state, created, held = self.state, self.state.created, frozenset(buttons)
        for _ in range(ticks):
            state.tick += 1
            state.buttons = held
            self._update()
            if (
                (until is not None and until())
                or (stop_at_end and state.ended)
                or (stop_at_new_entity and state.created != created)
            ):
                break
        events, self._events = self._events, []
        return events

    def set_project(self, project: Project) -> None:
        """Continue the run in an edited project. Call it between ticks."""
        before, self.project = self.project, project
        if project.objects is not before.objects:
            for entity in self.state.entities.values():
                self._rebind(entity)
        self._follow_edit(before)

    def snapshot(self) -> Snapshot:
        """Return a copy of all that changes, for `restore`."""
        return self.journal.snapshot(self, self._awake_parts())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, and to the project as it was then."""
        self.journal.restore(snapshot)

    def key(self) -> Hashable:
        """Return a key for the state. In one project, states with equal keys go on alike."""
        return key_of(self.snapshot())

    def new_id(self) -> Id:
        """Return an id for an entity that no item stands for."""
        self.state.created += 1
        return f"#{self.state.created - 1}"

    def clips_of(self, obj: Object) -> ClipSet:
        return clips_of(obj, self.rules.tick_rate)

    def remove(self, entity: E) -> None:
        """Remove an entity from the game."""
        entity.is_gone = True
        self.state.roster.touch()
        self.state.entities.pop(entity.id, None)
        self.state.active.pop(entity.id, None)
        if self.state.hero is entity:
            self.state.hero = None

    def report(self, kind: EventKind, entity: Entity, subject: str = "") -> None:
        """Add an event to those that this tick returns."""
        self.report_of(kind, entity.id, subject)

    def report_of(self, kind: EventKind, entity_id: Id, subject: str = "") -> None:
        """Add an event of the entity with this id, or with "" of the whole level."""
        self._events.append(Event(self.state.tick, kind, entity_id, subject))

    def time(self) -> int:
        """Return the tick on the clock by which frames are timed."""
        return self.state.tick

    def is_in_water(self, entity: E) -> bool:
        """Return whether an entity's feet are under water."""
        return False

    def run_frame_script(self, entity: E) -> bool:
        """Run the script of a frame that is being entered. Return False if it leaves the frame."""
        return True

    def create_effect(self: Self, entity: E, object_id: Id) -> None:
        """Create an object at an entity, which is removed when its animation ends."""
        if effect := self.rules.create(self, entity, Create(object_id)):
            effect.is_effect = True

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
    def _follow_edit(self, before: Project) -> None:
        """Bring the terrain and the entities up to date with the project's level or stage."""

    def _awake_parts(self) -> list[Stateful]:
        """Return the tracked parts that a tick changes without touching them."""
        return []

    def _update(self: Self) -> None:
        rules = self.rules
        for prepare in rules.opening:
            prepare(self)
        for steps in rules.passes:
            for entity in rules.order(self):
                if not entity.is_gone:
                    for step in steps:
                        if step(self, entity):
                            break
        for finish in rules.closing:
            finish(self)

    def _object(self, object_id: Id) -> Object:
        return self.project.objects.get(object_id) or Object(object_id, object_id)
