"""The inspected entity and the enabled debug overlays."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Signal

from editor.document.change import Change
from editor.document.document import Document
from editor.play.session import Session
from editor.render.debug_overlays import Overlay, Shape, box_shapes, ghost_shapes
from engine.game.views import EntityView
from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.replay.history import RunHistory
from engine.replay.trails import HERO

_GLOW = 0.6
"""Seconds for which a trigger shows that it has fired."""


class Watch(QObject):
    """Tracks which entity is inspected and which overlays are on, for all of Play's views."""

    changed = Signal()
    revealed = Signal()
    """The maps should bring the inspected entity into sight."""

    def __init__(self, document: Document, session: Session) -> None:
        super().__init__(session)
        self.session, self._document = session, document
        self.overlays: set[Overlay] = set()
        """The overlays on the game view. The maps have a fixed set."""
        self._inspected = HERO
        document.changed.connect(self._follow_selection)
        session.started.connect(self._forget_unselected)

    @property
    def entity(self) -> EntityView | None:
        """The inspected entity, or the hero if that entity does not exist."""
        game = self.session.game
        return (game.entities.get(self._inspected) or game.hero) if game else None

    @property
    def trail(self) -> Id:
        game, entity = self.session.game, self.entity
        return entity.id if game and entity and entity is not game.hero else HERO

    def inspect(self, entity_id: Id) -> None:
        """Inspect an entity, and select its item or spawn so that it can be edited."""
        game = self.session.game
        if game and (entity := game.entities.get(entity_id)):
            self._document.select_only(things=frozenset([game.source_of(entity)]))
            self._inspected = entity_id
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

    def shapes(self, entities: Sequence[EntityView], shown: set[Overlay]) -> Iterator[Shape]:
        history, screen = self.session.history, self.session.screen
        if history and screen:
            yield from screen.overlay_shapes(
                entities, shown, self.entity, _recent_triggers(history)
            )
            yield from box_shapes(screen.game, entities, shown)

    def ghost_shapes(self, seconds: float) -> Iterator[Shape]:
        """Yield the ghost, with `seconds` of its path before and after the current tick."""
        session = self.session
        if session.ghost and (game := session.game):
            ticks = round(seconds * game.tick_rate)
            yield from ghost_shapes(session.ghost, game, session.divergence_tick, ticks)

    def _forget_unselected(self) -> None:
        if not self._document.selection.things:
            self._inspected = HERO

    def _follow_selection(self, change: Change) -> None:
        things = self._document.selection.things
        if "things" in change.selection and self._document.level and things:
            self._inspected = min(things)


def _recent_triggers(history: RunHistory) -> Iterator[Id]:
    since = history.tick - _GLOW * history.game.tick_rate
    events = history.events_between(since, history.tick)
    yield from (event.subject for event in events if event.kind is EventKind.TRIGGER)
