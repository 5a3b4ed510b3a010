"""The boxes as a running game reads them: in compiled classes, made when they are first needed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final

from engine.model.base import Id
from engine.model.navigation import NO_BOX, NavBox, Navigation, ZoneKind
from engine.model.room import Cell, Room
from engine.model.species import Species
from engine.nav.zones import ZONE_STEPS, zone_kind_of
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL


@final
class GraphBox:
    """One `NavBox`, and whether it is closed now."""

    def __init__(self, box: NavBox) -> None:
        self.min_x: int = box.min_x
        self.max_x: int = box.max_x
        self.min_z: int = box.min_z
        self.max_z: int = box.max_z
        self.height: int = box.height
        self.overlaps: tuple[int, ...] = box.overlaps
        self.is_blockable: bool = box.blockable
        self.starts_blocked: bool = box.blocked
        self.is_blocked: bool = box.blocked


@final
class NavGraph:
    """A level's boxes in one flip state."""

    def __init__(self, navigation: Navigation, layout: Mapping[Id, Room], flipped: bool) -> None:
        self.navigation, self.flipped = navigation, flipped
        self.size = len(navigation.boxes)
        self._layout = layout
        self._boxes: list[GraphBox | None] = [None] * self.size
        self._by_room: dict[Id, list[list[int]]] = {}
        self._latest_room: Id | None = None
        self._latest: list[list[int]] = []
        self._members: dict[tuple[ZoneKind, int, int], tuple[int, ...]] = {}
        self._switched: list[GraphBox] = []
        self._closed_version = object()

    def box(self, number: int) -> GraphBox:
        box = self._boxes[number]
        if box is None:
            box = self._boxes[number] = GraphBox(self.navigation.boxes[number])
        return box

    def box_at(self, terrain: RoomTerrain, x: int, y: int, z: int, room: Id) -> int:
        """Return the box that a point is in, or `NO_BOX` for a wall or a shut door."""
        room, sector = terrain.locate(x, y, z, room)
        if sector.floor == WALL:
            return NO_BOX
        box = self.box_of(room, sector.cell)
        if box == NO_BOX and sector.below:
            room, sector = terrain.bottom(x, z, room, sector)
            return self.box_of(room, sector.cell)
        return box

    def box_of(self, room: Id, cell: Cell) -> int:
        """Return the box of a room's sector, or `NO_BOX`."""
        columns = self._latest if room is self._latest_room else self._by_room.get(room)
        if columns is None:
            shown = self._layout.get(room)
            boxes = self.navigation.rooms.get(shown.id) if shown else None
            columns = self._by_room[room] = boxes.of_sector.tolist() if boxes else []
        self._latest_room, self._latest, (x, z) = room, columns, cell
        return columns[x][z] if 0 <= x < len(columns) and 0 <= z < len(columns[x]) else NO_BOX

    def box_in_room(self, terrain: RoomTerrain, x: int, y: int, z: int, room: Id) -> int:
        """Return the box of a room's own sector at a point, or else the box that it is in."""
        box = self.box_of(room, terrain.grid(room).nearest(x, z).cell)
        return self.box_at(terrain, x, y + 1, z, room) if box == NO_BOX else box

    def zone_members(self, kind: ZoneKind, box: int) -> tuple[int, ...]:
        """Return the boxes that share a zone with this one in either flip state.

        For the second ground zones the game looks at the flipped state alone.
        """
        normal = self.navigation.zones_of(kind, kind is ZoneKind.GROUND_2)
        flipped = self.navigation.zones_of(kind, True)
        one, other = normal[box], flipped[box]
        members = self._members.get((kind, one, other))
        if members is None:
            found = [n for n in range(self.size) if normal[n] == one or flipped[n] == other]
            members = self._members[kind, one, other] = tuple(found)
        return members

    def follow_doors(self, terrain: RoomTerrain) -> None:
        """Block the boxes that the terrain's doors and blocks close now, and no others."""
        if terrain.closed_version is self._closed_version:
            return
        for box in self._switched:
            box.is_blocked = box.starts_blocked
        self._switched, self._closed_version = [], terrain.closed_version
        for (room, cell), is_closed in terrain.closed.items():
            number = self.box_of(room, cell)
            if number != NO_BOX and (box := self.box(number)).is_blockable:
                box.is_blocked = is_closed
                self._switched.append(box)


@final
class SpeciesGraph:
    """A level's boxes, as one species may use them."""

    def __init__(
        self, graph: NavGraph, species: Species, heeds_doors: bool = True, flight: int = 0
    ) -> None:
        """`flight` is the rate of climb of a walker that has taken off."""
        self.graph, self.species, self.flight = graph, species, flight
        self.kind = ZoneKind.FLY if flight else zone_kind_of(species)
        self.zones: tuple[int, ...] = graph.navigation.zones_of(self.kind, graph.flipped)
        self.step: int = ZONE_STEPS[ZoneKind.FLY] if flight else species.step
        self.drop: int = self.step if flight else species.drop
        self.fly: int = flight or species.fly
        self.swims: bool = species.swims
        self.radius: int = species.radius
        self._is_bulky: bool = species.is_bulky
        self._heeds_doors = heeds_doors

    def box(self, number: int) -> GraphBox:
        return self.graph.box(number)

    def is_closed(self, number: int) -> bool:
        """Return whether a door or a block keeps the species out of a box."""
        box = self.graph.box(number)
        return self._heeds_doors and (box.is_blockable if self._is_bulky else box.is_blocked)

    def can_climb(self, rise: int) -> bool:
        """Return whether the species can go up this far between two boxes, or down if below 0."""
        return -self.drop <= rise <= self.step
