"""What a creature remembers, and what it knows on one tick."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.model.base import Point
from engine.model.navigation import NO_BOX, NavBox, ZoneKind
from engine.model.species import Habit, Mood, Species
from engine.nav.search import Search
from engine.nav.zones import zone_kind_of
from engine.sim.angles import DEGREE, QUARTER_TURN, bearing, stride, wrap
from engine.sim.entity import Entity
from engine.sim.rooms.world import RoomSite


@dataclass(slots=True)
class CreatureMemory:
    mood: Mood = Mood.BORED
    cause: str = "it has not looked for the hero yet"
    """Of its mood."""
    box: int = NO_BOX
    search: Search = field(default_factory=Search)
    destination: Point = (0, 0, 0)
    aim: Point = (0, 0, 0)
    """The point on the way there that it turns towards."""
    came_from: Point = (0, 0, 0)
    most_turn: int = DEGREE
    """That of the gait which it was last in."""
    turned: int = 0
    """On this tick."""
    habit: Habit | None = None
    has_struck: bool = False
    is_dead: bool = False


class NavContext:
    """The boxes of a level, as one species may use them now."""

    __slots__ = ("boxes", "closed", "kind", "site", "species", "zones")

    def __init__(self, site: RoomSite, species: Species) -> None:
        self.site, self.species = site, species
        self.kind: ZoneKind = zone_kind_of(species)
        self.boxes: Sequence[NavBox] = site.navigation.boxes
        self.zones: Sequence[int] = site.zones[self.kind]
        self.closed = site.blockable if species.is_bulky else site.blocked


class Sighting:
    """The hero, as a creature finds it."""

    __slots__ = ("ahead", "angle", "barrier", "box", "distance_squared", "hero", "reachable")

    def __init__(self, nav: NavContext, creature: Entity, hero: Entity) -> None:
        mind: CreatureMemory = creature.mind
        self.hero = hero
        self.box = box = nav.site.box_at(hero.x, hero.y + 1, hero.z, hero.room)
        self.barrier = _barrier(nav, mind, box)
        self.reachable = not self.barrier
        x, z = int(hero.x - creature.x), int(hero.z - creature.z)
        if nav.species.snout:
            snout_x, snout_z = stride(creature.yaw, nav.species.snout)
            x, z = x - snout_x, z - snout_z
        self.distance_squared = x * x + z * z
        self.angle = wrap(bearing(x, z) - creature.yaw)
        self.ahead = -QUARTER_TURN < self.angle < QUARTER_TURN


def _barrier(nav: NavContext, mind: CreatureMemory, box: int) -> str:
    """What keeps a creature from the hero's box, or nothing."""
    if box == NO_BOX:
        return "the hero is on a sector that has no box"
    if (zone := nav.zones[box]) != (own := nav.zones[mind.box]):
        kind = "fly" if nav.kind is ZoneKind.FLY else "ground"
        return f"the hero is in {kind} zone {zone} and it is in zone {own}"
    if box in nav.closed:
        return f"the hero is in box {box}, which is closed to it"
    return "a door or a block bars its way" if mind.search.is_cut_off(mind.box) else ""
