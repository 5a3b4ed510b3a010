"""What a creature's AI knows on one tick: its boxes, and where the hero is."""

from typing import final

from engine.model.angles import QUARTER_TURN, bearing, polar_offset, square, wrap
from engine.model.navigation import NO_BOX, ZoneKind
from engine.model.species import Species
from engine.nav.graph import SpeciesGraph
from engine.nav.pathfinding import Search
from engine.sim.phrases import Phrase, Text
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.world import RoomWorld


def boxes_for(world: RoomWorld, ai: CreatureMemory, species: Species) -> SpeciesGraph:
    """Return the boxes as a creature may use them now. If they are new, its search starts again."""
    graph, nav = world.graph(), ai.nav
    if nav is None or nav.graph is not graph or nav.species is not species:
        nav = ai.nav = SpeciesGraph(graph, species)
        if not ai.search.fits(graph):
            ai.search = Search(graph)
    return nav


@final
class Sighting:
    """Where the hero is from a creature: distance, angle, box, and whether it can be reached."""

    def __init__(
        self, world: RoomWorld, nav: SpeciesGraph, creature: RoomEntity, hero: RoomEntity
    ) -> None:
        self.hero = hero
        self.box = world.box_at(hero.x, hero.y + 1, hero.z, hero.room)
        self.unreachable_reason = _unreachable_reason(nav, creature.ai, self.box)
        self.reachable = not self.unreachable_reason
        snout_x, snout_z = polar_offset(creature.yaw, nav.species.snout)
        x, z = hero.x - creature.x - snout_x, hero.z - creature.z - snout_z
        self.distance_squared = square(x) + square(z)
        self.angle = wrap(bearing(x, z) - creature.yaw)
        self.ahead = -QUARTER_TURN < self.angle < QUARTER_TURN


def _unreachable_reason(nav: SpeciesGraph, ai: CreatureMemory, box: int) -> Text:
    """Return why a creature cannot reach the hero's box, or "" if it can."""
    if box == NO_BOX:
        return "the hero is on a sector that has no box"
    if (zone := nav.zones[box]) != (own := nav.zones[ai.box]):
        kind = "fly" if nav.kind is ZoneKind.FLY else "ground"
        return Phrase("the hero is in {} zone {} and it is in zone {}", kind, zone, own)
    if nav.is_closed(box):
        return Phrase("the hero is in box {}, which is blocked for it", box)
    return "a door or a block is in its way" if ai.search.is_cut_off(ai.box) else ""
