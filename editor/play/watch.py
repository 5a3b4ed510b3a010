"""What the user is looking into: one entity, and the overlays."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Signal

from editor.document.change import Change
from editor.document.document import Document
from editor.play.session import Session
from editor.render import room_overlays
from editor.render.debug_overlays import Overlay, Shape, box_shapes, ghost_shapes
from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.play import AnyEntity
from engine.replay.history import RunHistory
from engine.replay.trails import HERO
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.sim.stage.actor import Actor

_GLOW = 0.6
"""Seconds for which a trigger shows that it has fired."""


class Watch(QObject):
    changed = Signal()
    revealed = Signal()
    """The maps should bring the inspected entity into sight."""

    def __init__(self, document: Document, session: Session) -> None:
        super().__init__(session)
        self.session, self._document = session, document
        self.overlays: set[Overlay] = set()
        """Those over the game's picture. The maps have their own."""
        self._inspected = HERO
        document.changed.connect(self._follow_selection)
        session.started.connect(self._forget_unselected)

    @property
    def entity(self) -> AnyEntity | None:
        """The hero stands in for one that is not there."""
        world = self.session.world
        return (world.state.entities.get(self._inspected) or world.state.hero) if world else None

    @property
    def trail(self) -> Id:
        world, entity = self.session.world, self.entity
        return entity.id if world and entity and entity is not world.state.hero else HERO

    def inspect(self, identifier: Id) -> None:
        """What it was made from is selected too, so that it can be edited."""
        world = self.session.world
        if entity := world.state.entities.get(identifier) if world else None:
            entry = entity.entry if isinstance(entity, Actor) else None
            self._document.select_only(things=frozenset([entry.id if entry else entity.id]))
            self._inspected = identifier
            self.changed.emit()

    def go_to(self, event: Event) -> None:
        self.session.seek(event.tick)
        self.inspect(event.entity)
        level = self._document.level
        trigger = level.triggers.get(event.subject) if level else None
        if trigger and event.kind is EventKind.TRIGGER:
            self._document.select_only(room=trigger.room, trigger=trigger.id)
        self.revealed.emit()

    def toggle(self, overlay: Overlay) -> None:
        self.overlays ^= {overlay}
        self.changed.emit()

    def shapes(self, entities: Sequence[AnyEntity], shown: set[Overlay]) -> Iterator[Shape]:
        if (history := self.session.history) is None:
            return
        world = history.world
        if isinstance(world, RoomWorld):
            in_rooms = [it for it in entities if isinstance(it, RoomEntity)]
            if Overlay.SEARCH in shown and isinstance(self.entity, RoomEntity):
                yield from room_overlays.search_shapes(world, self.entity)
            if Overlay.TRIGGERS in shown:
                yield from room_overlays.firing_shapes(world, _fired_lately(history))
            if Overlay.CIRCUITS in shown:
                yield from room_overlays.activation_shapes(world, in_rooms)
            if Overlay.MINDS in shown:
                yield from room_overlays.mind_shapes(world, in_rooms)
        yield from box_shapes(entities, shown)

    def ghost_shapes(self, seconds: float) -> Iterator[Shape]:
        """With so much of its path each way."""
        session = self.session
        if session.ghost and (world := session.world):
            state, ticks = world.state, round(seconds * world.rules.tick_rate)
            yield from ghost_shapes(session.ghost, state.hero, state.tick, session.parting, ticks)

    def _forget_unselected(self) -> None:
        if not self._document.selection.things:
            self._inspected = HERO

    def _follow_selection(self, change: Change) -> None:
        things = self._document.selection.things
        if "things" in change.selection and self._document.level and things:
            self._inspected = min(things)


def _fired_lately(history: RunHistory) -> list[Id]:
    since = history.tick - _GLOW * history.world.rules.tick_rate
    events = history.events_between(since, history.tick)
    return [event.subject for event in events if event.kind is EventKind.TRIGGER]
