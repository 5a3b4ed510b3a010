"""Breakpoints: the events and states that pause a running game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.game.game import Game
from engine.game.views import EntityView
from engine.model.base import Id
from engine.model.events import Event, EventKind


class EventBreakpoint(NamedTuple):
    """A breakpoint on an event. Entities go by name, which outlasts a run; empty matches any."""

    kind: EventKind
    who: str = ""
    subject: str = ""


class StateBreakpoint(NamedTuple):
    who: str
    state: str


Breakpoint = EventBreakpoint | StateBreakpoint


def state_name_of(entity: EntityView) -> str:
    """Return the name of an entity's state, or of its animation if it has no states."""
    obj = entity.object
    return obj.state_name(entity.state) if obj.states else entity.animation.name


def breakpoint_for_event(event: Event, names: Mapping[Id, str]) -> EventBreakpoint:
    """Return a breakpoint on this event recurring: the same trigger, or the same two entities."""
    if event.kind is EventKind.TRIGGER:
        return EventBreakpoint(event.kind, subject=event.subject)
    return EventBreakpoint(event.kind, names.get(event.entity, ""), _subject(event, names))


class Breakpoints:
    def __init__(self) -> None:
        self.titles: dict[Breakpoint, str] = {}
        self._met: set[tuple[StateBreakpoint, Id]] = set()

    def toggle(self, breakpoint: Breakpoint, title: str) -> None:
        if self.titles.pop(breakpoint, None) is None:
            self.titles[breakpoint] = title

    def hit(self, game: Game, events: Iterable[Event], names: Mapping[Id, str]) -> str:
        """Return the title of a breakpoint hit on this tick, if any. States count on entry."""
        if not self.titles:
            return ""
        before, self._met = self._met, self._states_met(game)
        for breakpoint, _ in self._met - before:
            return self.titles[breakpoint]
        for event in events:
            who, subject = names.get(event.entity, ""), _subject(event, names)
            for parts in ((who, subject), (who, ""), ("", subject), ("", "")):
                if title := self.titles.get(EventBreakpoint(event.kind, *parts)):
                    return title
        return ""

    def sync_states(self, game: Game) -> None:
        """Note the current states after a seek or change, so that they do not count as entered."""
        self._met = self._states_met(game)

    def _states_met(self, game: Game) -> set[tuple[StateBreakpoint, Id]]:
        return {
            (each, entity.id)
            for each in self.titles
            if isinstance(each, StateBreakpoint)
            for entity in game.entities.values()
            if entity.name == each.who and state_name_of(entity) == each.state
        }


def _subject(event: Event, names: Mapping[Id, str]) -> str:
    is_entity = event.kind in (EventKind.HIT, EventKind.BLOCK, EventKind.PICKUP)
    return names.get(event.subject, event.subject) if is_entity else event.subject
