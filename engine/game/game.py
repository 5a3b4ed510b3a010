"""What can be done with a running game of either kind, and asked of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set

from engine.game.views import Bounds, Coverage, EntityView, Position
from engine.model.base import Id
from engine.model.events import Event
from engine.model.level import Level
from engine.model.project import Project
from engine.model.stage import Stage
from engine.model.trigger import Trigger
from engine.play import AnyWorld
from engine.sim.entity import HasReasons
from engine.sim.shapes import Hitbox
from engine.snapshots.journal import Snapshot

LONGEST_RUN = 1024
"""The most ticks to ask of one `Game.run`, so that few events pile up and Ctrl+C is soon heard."""


class Game(ABC):
    """One run of a level or a stage. `engine.game.start` makes one.

    Only `step`, `run`, `set_project` and `restore` change it. A method that is given an entity
    needs one that is still in the game.
    """

    def __init__(self, world: AnyWorld) -> None:
        self._world = world
        self.tick_rate = world.rules.tick_rate

    def step(self, buttons: Set[str] = frozenset()) -> list[Event]:
        """Run one tick with these buttons held, and return its events."""
        return self._world.step(buttons)

    def run(
        self,
        buttons: Set[str],
        ticks: int,
        *,
        stop_at_end: bool = False,
        stop_at_new_entity: bool = False,
        until: Callable[[], bool] | None = None,
    ) -> list[Event]:
        """Run up to `ticks` ticks with these buttons held, and return their events.

        It can stop early, after a tick that leaves the level ended, that changes `created`, or for
        which `until` returns true. `tick` tells how far it came.
        """
        return self._world.run(buttons, ticks, stop_at_end, stop_at_new_entity, until)

    def set_project(self, project: Project) -> None:
        """Go on in an edited project."""
        self._world.set_project(project)

    def snapshot(self) -> Snapshot:
        """Return the game as it is now, for `restore` on this same game."""
        return self._world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, and to the project as it was then."""
        self._world.restore(snapshot)

    def key(self) -> Hashable:
        """Return a key for the state. In one project, states with equal keys go on alike."""
        return self._world.key()

    @property
    def project(self) -> Project:
        return self._world.project

    @property
    def level(self) -> Level | None:
        """The level of rooms that is being played. None on a stage."""
        return None

    @property
    def stage(self) -> Stage | None:
        """The stage that is being played. None in rooms."""
        return None

    @property
    def tick(self) -> int:
        return self._world.state.tick

    @property
    def has_ended(self) -> bool:
        return self._world.state.ended

    @property
    @abstractmethod
    def cleared(self) -> Sequence[Id]:
        """The levels or the stages that have been won, in order."""

    @property
    def place(self) -> Id:
        """The id of the level or the stage that is being played."""
        playing = self.level or self.stage
        return playing.id if playing else ""

    @property
    def pace(self) -> float:
        """What the tick rate is multiplied by when the game is shown: less in slow motion."""
        return 1

    @property
    def buttons(self) -> frozenset[str]:
        """The buttons that were held on the last tick."""
        return self._world.state.buttons

    @property
    def created(self) -> int:
        """How many entities the game has made by itself. It changes when there is a new one."""
        return self._world.state.created

    def created_since(self, count: int) -> Iterator[EntityView]:
        """Yield the entities made since `created` was `count`, if they are still in the game."""
        entities = self.entities
        return filter(None, (entities.get(f"#{it}") for it in range(count, self.created)))

    @property
    def hero(self) -> EntityView | None:
        return self._world.state.hero

    @property
    def entities(self) -> Mapping[Id, EntityView]:
        return self._world.state.entities

    @property
    def awake(self) -> Mapping[Id, EntityView]:
        """The entities that are updated. In rooms, the hero is not among them."""
        return self._world.state.active

    def players(self) -> Sequence[EntityView]:
        """Return the entities that buttons control."""
        return [hero] if (hero := self.hero) else []

    def source_of(self, entity: EntityView) -> Id:
        """Return the id of the item or spawn that an entity was made from, or else its own."""
        return entity.id

    def room_of(self, entity: EntityView) -> Id:
        """Return the room that an entity is in. A stage has none."""
        return ""

    def is_door(self, entity: EntityView) -> bool:
        """Return whether an entity can open, as a door or a lift does."""
        return False

    def is_open(self, item: Id) -> bool:
        return False

    def has_fired(self, trigger: Id) -> bool:
        return False

    @abstractmethod
    def coverage(self) -> Coverage:
        """Return what the run has come to so far."""

    def body_bounds(self, entity: EntityView) -> list[Bounds]:
        """Return the boxes in which an entity can be hit."""
        own = self._world.state.entities[entity.id]
        return [self._bounds(entity, box) for box in own.clip_frame.bodies()]

    def attack_bounds(self, entity: EntityView) -> list[Bounds]:
        """Return the boxes with which an entity hits."""
        own = self._world.state.entities[entity.id]
        return [self._bounds(entity, attack.box) for attack in own.clip_frame.attacks()]

    def platform_outline(self, entity: EntityView) -> tuple[list[Position], list[Position]]:
        """Return the corners of the foot and of the top of an entity's platform, if it has one."""
        if (area := entity.current_frame.platform) is None:
            return [], []
        edges = (area.near_left, area.near_right, area.far_right, area.far_left)
        depths = (area.z, area.z, area.z - area.depth, area.z - area.depth)
        spots = [(area.x + edge, z) for edge, z in zip(edges, depths, strict=True)]
        foot, top = (
            [self._on_platform(entity, x, y, z) for x, z in spots] for y in (0, area.height)
        )
        return foot, top

    def why(self, entity: EntityView) -> list[str]:
        """Return how things stand with an entity, and then what it has lately refused or missed."""
        own = self._world.state.entities[entity.id]
        return [*self._world.explain(entity.id), *self._dated(own)]

    def why_trigger(self, trigger: Trigger) -> list[str]:
        """Return why a trigger has fired, or has not."""
        return []

    def why_stage(self) -> list[str]:
        """Return what a stage's scrolling, next entry and end wait for. Empty in rooms."""
        return []

    @abstractmethod
    def _bounds(self, entity: EntityView, box: Hitbox) -> Bounds:
        """Return where one of an entity's boxes is in the world."""

    @abstractmethod
    def _on_platform(self, entity: EntityView, x: float, y: float, z: float) -> Position:
        """Return where a point of an entity's platform is in the world."""

    def _dated(self, owner: HasReasons) -> list[str]:
        return [f"{it.text} (at {it.tick / self.tick_rate:.1f} s)" for it in owner.reasons]
