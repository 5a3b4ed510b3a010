"""Playing without a window."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from editor.api.common import Error, checked_ints, named, unknown_name_error
from editor.lookup import unique_names
from engine.game.game import Game
from engine.game.views import (
    EntityView,
)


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


class _EntityName(str):
    """An entity's name that remembers whose it is, since fighters on a stage share names."""

    entity = ""


class Run:
    """A running game. The same buttons always give the same run."""

    def __init__(self, game: Game, buttons: Iterable[str]) -> None:
        self._game, self._buttons = game, tuple(buttons)

    @property
    def tick(self) -> int:
        return self._game.tick

    @property
    def has_ended(self) -> bool:
        return self._game.has_ended

    def hold(self, ticks: int, *buttons: str) -> list[Event]:
        """Play this many ticks with these buttons held, and return the events."""
        buttons = tuple(str(button).lower() for button in buttons)
        if wrong := [button for button in buttons if button not in self._buttons]:
            raise unknown_name_error("button", wrong[0], self._buttons)
        events, game = [], self._game
        for _ in range(*checked_ints(ticks)):
            before = dict(game.entities)
            for event in self._game.step(set(buttons)):
                entity = game.entities.get(event.entity) or before.get(event.entity)
                events.append(
                    Event(event.tick, event.kind.value, _tagged_name(entity) if entity else "")
                )
        return events

    def entities(self) -> list[Entity]:
        return list(map(_public_entity, self._game.entities.values()))

    def entity(self, name: str | None = None) -> Entity:
        """Return the entity of this name, or without a name the hero."""
        game = self._game
        if name is None:
            if game.hero is None:
                raise Error("There is no hero in this run.")
            return _public_entity(game.hero)
        if (found := game.entities.get(_id_in(name))) and found.name == name:
            return _public_entity(found)
        # A player who has lost a life comes back as another entity.
        candidates: Sequence[EntityView] = (
            self._game.players() if _id_in(name) else [*game.entities.values()]
        )
        alike = [it for it in candidates if it.name.lower() == str(name).lower()]
        if _id_in(name) and not alike:
            raise Error(f"That {name} is no longer in the game.")
        return _public_entity(alike[0] if alike else named(candidates, name, "entity"))


def _tagged_name(actor: EntityView) -> str:
    name = _EntityName(actor.name)
    name.entity = actor.id
    return name


def _id_in(name: str) -> str:
    return name.entity if isinstance(name, _EntityName) else ""


def _public_entity(it: EntityView) -> Entity:
    animation = unique_names(it.object.animations).get(it.animation.id, it.animation.name)
    return Entity(_tagged_name(it), (it.x, it.y, it.z), animation, it.frame, it.health)
