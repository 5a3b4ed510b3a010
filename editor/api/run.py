"""Playing without a window."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from editor.api.common import Error, as_api_errors, checked_ints, named, unknown_name_error
from editor.lookup import unique_names
from engine.game.game import LONGEST_RUN, Game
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
        self._names = {it.id: _tagged_name(it) for it in game.entities.values()}
        """The name of every entity that there has been, since an event may name one that is gone.
        """

    @property
    def tick(self) -> int:
        return self._game.tick

    @property
    def has_ended(self) -> bool:
        """Whether the level has been finished. A game over does not count."""
        return self._game.has_ended and bool(self._game.cleared)

    def hold(self, ticks: int, *buttons: str) -> list[Event]:
        """Play this many ticks with these buttons held, and return the events."""
        buttons = tuple(str(button).lower() for button in buttons)
        if wrong := [button for button in buttons if button not in self._buttons]:
            raise unknown_name_error("button", wrong[0], self._buttons)
        game, names, held = self._game, self._names, frozenset(buttons)
        events: list[Event] = []
        end = game.tick + checked_ints(ticks)[0]
        while (left := end - game.tick) > 0:
            created = game.created
            with as_api_errors():
                happened = game.run(held, min(left, LONGEST_RUN), stop_at_new_entity=True)
            if game.created != created:
                names.update((it.id, _tagged_name(it)) for it in game.created_since(created))
            events += [Event(it.tick, str(it.kind), names.get(it.entity, "")) for it in happened]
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
