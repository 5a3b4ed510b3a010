"""A spatial index of a stage's actors, by entity type and by X."""

from operator import attrgetter
from typing import ClassVar, Final, final

from engine.model.base import Id
from engine.sim.stage.actor import Actor
from engine.snapshots.journal import Stateful
from engine.terrain.stage import strip_of

SOLID: Final = ("obstacle", "trap")

_BY_SLOT: Final = attrgetter("slot")
_SCANNED: Final = 8
"""Up to this many actors of one type are quicker to go through than their strips."""


@final
class Side(Stateful):
    """The actors of one entity type, in the order in which they came."""

    unkeyed: ClassVar[tuple[str, ...]] = ("_strips",)

    def __init__(self) -> None:
        super().__init__()
        self.actors: list[Actor] = []
        self._strips: dict[int, tuple[Actor, ...]] = {}

    def enter_strip(self, actor: Actor) -> None:
        actor.strip = strip_of(actor.x)
        self._strips[actor.strip] = (*self._strips.get(actor.strip, ()), actor)

    def leave_strip(self, actor: Actor) -> None:
        if others := tuple([each for each in self._strips.pop(actor.strip) if each is not actor]):
            self._strips[actor.strip] = others

    def collect(self, left: float, right: float, found: list[Actor]) -> None:
        """Add those between two X positions to `found`."""
        first, last = strip_of(left), strip_of(right)
        if len(self.actors) <= max(last - first, _SCANNED):
            for actor in self.actors:
                if left <= actor.x <= right:
                    found.append(actor)
            return
        for strip in range(first, last + 1):
            for actor in self._strips.get(strip, ()):
                if left <= actor.x <= right:
                    found.append(actor)


@final
class SpatialIndex(Stateful):
    """Finds the actors near a position."""

    def __init__(self) -> None:
        super().__init__()
        self._sides: dict[Id, Side] = {}
        self.enemies = self._side("enemy")
        self.players = self._side("player")
        self.items = self._side("item")
        self.exits = self._side("endlevel")
        self.obstacles = self._side("obstacle")
        self.traps = self._side("trap")
        self.platforms: list[Actor] = []
        """The actors that have a platform on any of their frames."""
        self.widest = 0
        """How far from its actor a body box can reach."""

    def add(self, actor: Actor) -> None:
        side = self._side(actor.side)
        side.actors.append(actor)
        side.enter_strip(actor)
        self.widest = max(self.widest, actor.stats.widest)
        if actor.stats.has_platform:
            self.platforms.append(actor)

    def remove(self, actor: Actor) -> None:
        side = self._side(actor.side)
        if actor in side.actors:
            side.actors.remove(actor)
            side.leave_strip(actor)
            if actor in self.platforms:
                self.platforms.remove(actor)

    def move_to(self, actor: Actor, x: float, z: float) -> None:
        """Move an actor and update the index. Nothing else may change an actor's X."""
        actor.x, actor.z = x, z
        if strip_of(x) != actor.strip and not actor.is_gone:
            side = self._sides[actor.side]
            side.leave_strip(actor)
            side.enter_strip(actor)

    def between(self, left: float, right: float, sides: tuple[str, ...]) -> list[Actor]:
        """Return the actors of these types between two X positions, in no particular order."""
        found: list[Actor] = []
        for name in sides:
            side = self._sides.get(name)
            if side is not None and side.actors:
                side.collect(left, right, found)
        return found

    def within_reach(self, actor: Actor, x: float, z: float, sides: tuple[str, ...]) -> list[Actor]:
        """Return the actors of these types with a body box within grab distance of (x, z)."""
        along, across = actor.stats.grab_distance * 0.83333, actor.stats.grab_distance / 3
        return in_update_order(
            [
                other
                for other in self.between(x - along, x + along, sides)
                if abs(other.z - z) < across and abs(other.x - x) < along
                if other is not actor and other.clip_frame.has_bodies
            ]
        )

    def _side(self, name: str) -> Side:
        side = self._sides.get(name)
        if side is None:
            side = self._sides[name] = Side()
        return side


def in_update_order(actors: list[Actor]) -> list[Actor]:
    """Sort actors by their slots, and return them."""
    if len(actors) > 1:
        actors.sort(key=_BY_SLOT)
    return actors
