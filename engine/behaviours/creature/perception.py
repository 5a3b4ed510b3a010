"""What a creature's AI knows on one tick: its boxes, and where the hero is."""

from typing import Final, final

from engine.model.angles import HALF_TURN, QUARTER_TURN, bearing, polar_offset, square, wrap
from engine.model.heights import CLICK, SECTOR
from engine.model.navigation import NO_BOX, ZoneKind
from engine.model.species import Species
from engine.nav.graph import SpeciesGraph
from engine.nav.pathfinding import Search
from engine.sim.phrases import Phrase, Text
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.line_of_sight import can_see
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.species_table import SpeciesTable, table_of
from engine.sim.rooms.world import RoomWorld

SHOOTING_RANGE: Final = 7 * SECTOR
_EYE_HEIGHT: Final = 3 * CLICK


def table_for(ai: CreatureMemory, species: Species) -> SpeciesTable:
    table = ai.table
    if table is None or table.species is not species:
        table = ai.table = table_of(species)
    return table


def boxes_for(world: RoomWorld, ai: CreatureMemory, species: Species, flight: int) -> SpeciesGraph:
    """Return the boxes as a creature may use them now. If they are new, its search starts again."""
    graph, nav = world.graph(), ai.nav
    if nav is None or nav.graph is not graph or nav.species is not species or nav.flight != flight:
        nav = ai.nav = SpeciesGraph(graph, species, flight=flight)
        if not ai.search.fits(graph):
            ai.search, ai.haunts, ai.box = Search(graph), (), NO_BOX
    return nav


def box_of(world: RoomWorld, nav: SpeciesGraph, entity: RoomEntity) -> int:
    return nav.graph.box_in_room(world.terrain, entity.x, entity.y, entity.z, entity.room)


@final
class Sighting:
    """Where the hero is from a creature, and what the creature's rules have decided this tick."""

    def __init__(
        self,
        world: RoomWorld,
        nav: SpeciesGraph,
        table: SpeciesTable,
        creature: RoomEntity,
        hero: RoomEntity,
    ) -> None:
        self.world, self.nav, self.creature, self.hero = world, nav, creature, hero
        self.box = box_of(world, nav, hero)
        self.unreachable_reason = _unreachable_reason(nav, creature.ai, self.box)
        self.reachable = not self.unreachable_reason
        snout_x, snout_z = polar_offset(creature.yaw, table.snout)
        x, z = hero.x - creature.x - snout_x, hero.z - creature.z - snout_z
        self.distance_squared = square(x) + square(z)
        self._bearing = bearing(x, z)
        self.angle = wrap(self._bearing - creature.yaw)
        self.ahead = -QUARTER_TURN < self.angle < QUARTER_TURN
        self.has_thought = False
        """Whether a rule has settled the mood for this tick."""
        self.holds_head = False
        self.last_roll = 0

    def take_off(self, flight: int) -> None:
        """Use the fly zones for the rest of this tick."""
        ai = self.creature.ai
        self.nav = boxes_for(self.world, ai, self.nav.species, flight)
        self.unreachable_reason = _unreachable_reason(self.nav, ai, self.box)
        self.reachable = not self.unreachable_reason

    def is_level(self) -> bool:
        """Return whether the hero is ahead, and less than a click higher or lower."""
        return self.ahead and abs(self.hero.y - self.creature.y) < CLICK

    def hero_angle(self) -> int:
        """Return how far the hero is turned away from the creature."""
        return abs(wrap(self._bearing - self.hero.yaw + HALF_TURN))

    def has_line_of_sight(self) -> bool:
        eye, target = self.creature.point(_EYE_HEIGHT), self.hero.point(_EYE_HEIGHT)
        return can_see(self.world.terrain, self.creature.room, eye, target)

    def can_shoot(self) -> bool:
        is_near = self.distance_squared < SHOOTING_RANGE * SHOOTING_RANGE
        return self.ahead and is_near and self.has_line_of_sight()

    def touches(self) -> int:
        """Return a bit for each of the creature's bones that touched the hero on the last tick."""
        return self.world.memory.touches.get(self.creature.id, 0)


def _unreachable_reason(nav: SpeciesGraph, ai: CreatureMemory, box: int) -> Text:
    """Return why a creature cannot reach the hero's box, or "" if it can."""
    if box == NO_BOX or ai.box == NO_BOX:
        return "the hero is on a sector that has no box"
    if ai.fled_for:
        return "it has given up the fight"
    if (zone := nav.zones[box]) != (own := nav.zones[ai.box]):
        kind = "fly" if nav.kind is ZoneKind.FLY else "ground"
        return Phrase("the hero is in {} zone {} and it is in zone {}", kind, zone, own)
    if nav.is_closed(box):
        return Phrase("the hero is in box {}, which is blocked for it", box)
    return "a door or a block is in its way" if ai.search.is_cut_off(ai.box) else ""
