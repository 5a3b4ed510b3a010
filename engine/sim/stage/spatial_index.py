"""A spatial index of a stage's actors, by entity type and by X."""

from operator import attrgetter
from typing import ClassVar, Final, final

from engine.sim.stage.actor import Actor
from engine.snapshots.journal import Stateful
from engine.terrain.float32 import f32
from engine.terrain.stage import strip_of

_BY_SLOT: Final = attrgetter("slot")
_SCANNED: Final = 8
"""Up to this many actors of one type are quicker to go through than their strips."""
_REACH_ALONG: Final = 0.83333


@final
class Side(Stateful):
    """The actors of one entity type, in the order in which they came."""

    unkeyed: ClassVar[tuple[str, ...]] = ("_strips",)

    def __init__(self, entity_type: int) -> None:
        super().__init__()
        self.type = entity_type
        self.actors: list[Actor] = []
        self._strips: dict[int, tuple[Actor, ...]] = {}

    def enter_strip(self, actor: Actor) -> None:
        actor.strip = strip_of(actor.x)
        self._strips[actor.strip] = (*self._strips.get(actor.strip, ()), actor)

    def leave_strip(self, actor: Actor) -> None:
        if others := tuple([each for each in self._strips.pop(actor.strip) if each is not actor]):
            self._strips[actor.strip] = others

    def strips_in_use(self) -> int:
        return len(self._strips)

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
    """Finds the actors of some entity types, or those near a position."""

    unkeyed: ClassVar[tuple[str, ...]] = ("_members",)

    def __init__(self) -> None:
        super().__init__()
        self._sides: list[Side] = []
        self._members: dict[int, tuple[Actor, ...]] = {}
        self.types = 0
        """The sum of the entity types that are on the stage."""
        self.platforms: list[Actor] = []
        """The actors that have a platform on any of their frames, in update order."""
        self.widest = 0
        """How far from its actor a body box can reach."""

    def add(self, actor: Actor) -> None:
        side = self._side(actor.type)
        side.actors.append(actor)
        side.enter_strip(actor)
        self._note_change(actor)
        self.widest = max(self.widest, actor.stats.widest)
        if actor.stats.has_platform:
            self.platforms = in_update_order([*self.platforms, actor])

    def remove(self, actor: Actor) -> None:
        side = self._side(actor.type)
        if actor in side.actors:
            side.actors.remove(actor)
            side.leave_strip(actor)
            self._note_change(actor)
            self.platforms = [it for it in self.platforms if it is not actor]

    def change_type(self, actor: Actor, entity_type: int) -> None:
        """Change an actor's entity type. Nothing else may."""
        self.remove(actor)
        actor.type = entity_type
        if not actor.is_gone:
            self.add(actor)

    def move_to(self, actor: Actor, x: float, z: float) -> None:
        """Move an actor and update the index. Nothing else may change an actor's X."""
        actor.x, actor.z = x, z
        if strip_of(x) != actor.strip and not actor.is_gone:
            side = self._side(actor.type)
            side.leave_strip(actor)
            side.enter_strip(actor)

    def members(self, types: int) -> tuple[Actor, ...]:
        """Return the actors of these types, in update order."""
        members = self._members.get(types)
        if members is None:
            found = [actor for side in self._sides if side.type & types for actor in side.actors]
            members = self._members[types] = tuple(in_update_order(found))
        return members

    def count(self, types: int) -> int:
        """Return how many actors of these types there are, apart from corpses."""
        count = 0
        for actor in self.members(types):
            count += not actor.is_corpse
        return count

    def has_any(self, types: int) -> bool:
        """Return whether there is an actor of these types that is not a corpse."""
        if self.types & types:
            for actor in self.members(types):
                if not actor.is_corpse:
                    return True
        return False

    def strips_in_use(self, types: int) -> int:
        """Return how widely the actors of these types are spread along X, in strips."""
        count = 0
        for side in self._sides:
            if side.type & types:
                count += side.strips_in_use()
        return count

    def between(self, left: float, right: float, types: int) -> list[Actor]:
        """Return the actors of these types between two X positions, in no particular order."""
        found: list[Actor] = []
        for side in self._sides:
            if side.type & types and side.actors:
                side.collect(left, right, found)
        return found

    def within_reach(self, actor: Actor, x: float, z: float, types: int) -> list[Actor]:
        """Return those of these types with a body box in grab reach of (x, z), in update order."""
        along = actor.traits.grab_distance * _REACH_ALONG
        return in_update_order(
            [
                other
                for other in self.between(x - along - 1, x + along + 1, types)
                if other is not actor and is_within_reach(actor, x, z, other)
            ]
        )

    def first_within_reach(self, actor: Actor, x: float, z: float, types: int) -> Actor | None:
        found = self.within_reach(actor, x, z, types) if self.types & types else None
        return found[0] if found else None

    def _side(self, entity_type: int) -> Side:
        for side in self._sides:
            if side.type == entity_type:
                return side
        self._sides.append(Side(entity_type))
        return self._sides[-1]

    def _note_change(self, actor: Actor) -> None:
        self._members = {types: it for types, it in self._members.items() if not types & actor.type}
        self.types = 0
        for side in self._sides:
            if side.actors:
                self.types |= side.type


def is_within_reach(actor: Actor, x: float, z: float, other: Actor) -> bool:
    """Return whether an actor at (x, z) is near enough to grab the other, which has a body box."""
    distance = actor.traits.grab_distance
    return (
        f32(abs(other.z - z)) < f32(distance / 3)
        and f32(abs(other.x - x)) < distance * _REACH_ALONG
        and other.is_vulnerable
    )


def in_update_order(actors: list[Actor]) -> list[Actor]:
    """Sort actors by their slots, and return them."""
    if len(actors) > 1:
        actors.sort(key=_BY_SLOT)
    return actors
