"""A spatial index of a stage's actors, by X and by entity type."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

from engine.model.base import Id
from engine.model.bone_boxes import as_posed
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.sim.stage.actor import Actor

_STRIP = 64
SOLID = ("obstacle", "trap")

_BY_SLOT = attrgetter("slot")


class SpatialIndex:
    """Finds the actors near a position. It is rebuilt after a restore or an edit."""

    def __init__(self, actors: Iterable[Actor]) -> None:
        self.sides = defaultdict[str, dict[Id, Actor]](dict)
        self.platforms: list[Actor] = []
        """The actors that have a platform on any of their frames."""
        self.widest = 0
        """How far from its actor a body box can reach."""
        self._strips = defaultdict[float, list[Actor]](list)
        for actor in actors:
            self.add(actor)

    def add(self, actor: Actor) -> None:
        self.sides[actor.side][actor.id] = actor
        actor.strip = actor.x // _STRIP
        self._strips[actor.strip].append(actor)
        reach, has_platform = _reach_and_platform(actor.object)
        self.widest = max(self.widest, reach)
        if has_platform:
            self.platforms.append(actor)

    def remove(self, actor: Actor) -> None:
        if self.sides[actor.side].pop(actor.id, None):
            self._strips[actor.strip].remove(actor)
            if actor in self.platforms:
                self.platforms.remove(actor)

    def move_to(self, actor: Actor, x: float, z: float) -> None:
        """Move an actor and update the index. Nothing else may change an actor's X."""
        actor.x, actor.z = x, z
        if x // _STRIP != actor.strip and not actor.is_gone:
            self._strips[actor.strip].remove(actor)
            actor.strip = x // _STRIP
            self._strips[actor.strip].append(actor)

    def between(self, left: float, right: float, sides: Collection[str]) -> list[Actor]:
        """Return the actors of these types between two X positions, in update order."""
        strips, first, last = self._strips, int(left // _STRIP), int(right // _STRIP)
        found = [
            actor
            for strip in (range(first, last + 1) if last - first < len(strips) else strips)
            for actor in strips.get(strip, ())
            if actor.side in sides and left <= actor.x <= right
        ]
        found.sort(key=_BY_SLOT)
        return found

    def within_reach(
        self, actor: Actor, x: float, z: float, sides: Collection[str]
    ) -> Iterator[Actor]:
        """Yield the actors of these types that have a body box within grab distance of (x, z)."""
        along, across = actor.fighter.grab_distance * 0.83333, actor.fighter.grab_distance / 3
        for other in self.between(x - along, x + along, sides):
            is_near = abs(other.z - z) < across and abs(other.x - x) < along
            if is_near and other is not actor and other.current_frame.bodies:
                yield other


@identity_cache(keep=1024)
def _reach_and_platform(obj: Object) -> tuple[int, bool]:
    """Return how far an object's body boxes extend, and whether any frame has a platform."""
    frames = [as_posed(obj, each, frame) for each in obj.animations for frame in each.frames]
    edges = [
        abs(edge) for frame in frames for box in frame.bodies for edge in (box.back, box.front)
    ]
    return max(edges, default=0), any(frame.platform for frame in frames)
