"""What a creature's AI knows on one tick: its boxes, and where the hero is."""

from collections.abc import Sequence

from engine.model.angles import QUARTER_TURN, bearing, polar_offset, wrap
from engine.model.navigation import NO_BOX, NavBox, ZoneKind
from engine.model.species import Species
from engine.nav.zones import zone_kind_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.world import RoomWorld


class NavContext:
    """The boxes of a level, as one species may use them now."""

    __slots__ = ("boxes", "closed", "kind", "species", "world", "zones")

    def __init__(self, world: RoomWorld, species: Species) -> None:
        self.world, self.species = world, species
        self.kind: ZoneKind = zone_kind_of(species)
        self.boxes: Sequence[NavBox] = world.navigation.boxes
        self.zones: Sequence[int] = world.zones[self.kind]
        self.closed = world.blockable if species.is_bulky else world.blocked


class Sighting:
    """Where the hero is from a creature: distance, angle, box, and whether it can be reached."""

    __slots__ = (
        "ahead",
        "angle",
        "box",
        "distance_squared",
        "hero",
        "reachable",
        "unreachable_reason",
    )

    def __init__(self, nav: NavContext, creature: RoomEntity, hero: RoomEntity) -> None:
        ai = creature.ai
        self.hero = hero
        self.box = box = nav.world.box_at(hero.x, hero.y + 1, hero.z, hero.room)
        self.unreachable_reason = _unreachable_reason(nav, ai, box)
        self.reachable = not self.unreachable_reason
        x, z = hero.x - creature.x, hero.z - creature.z
        if nav.species.snout:
            snout_x, snout_z = polar_offset(creature.yaw, nav.species.snout)
            x, z = x - snout_x, z - snout_z
        self.distance_squared = x * x + z * z
        self.angle = wrap(bearing(x, z) - creature.yaw)
        self.ahead = -QUARTER_TURN < self.angle < QUARTER_TURN


def _unreachable_reason(nav: NavContext, ai: CreatureMemory, box: int) -> str:
    """Return why a creature cannot reach the hero's box, or "" if it can."""
    if box == NO_BOX:
        return "the hero is on a sector that has no box"
    if (zone := nav.zones[box]) != (own := nav.zones[ai.box]):
        kind = "fly" if nav.kind is ZoneKind.FLY else "ground"
        return f"the hero is in {kind} zone {zone} and it is in zone {own}"
    if box in nav.closed:
        return f"the hero is in box {box}, which is blocked for it"
    return "a door or a block is in its way" if ai.search.is_cut_off(ai.box) else ""
