"""A level of sector rooms as the place where a World runs."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.base import Id, Point
from engine.model.level import Item, Level
from engine.model.navigation import NO_BOX, Navigation
from engine.model.room import Cell
from engine.model.trigger import ALL_BITS, Trigger
from engine.nav.build import navigation_of
from engine.sim.angles import wrap
from engine.sim.entity import Entity, Status
from engine.sim.world import World
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL


class Start(NamedTuple):
    """Where the hero begins, in place of where the level puts it."""

    room: Id
    position: Point
    yaw: int


@dataclass(slots=True)
class Circuit:
    """What triggers have done to one item."""

    bits: int = 0
    reversed: bool = False
    timer: int | None = None
    """Ticks until it reads as off, or None for never."""
    latched: bool = False
    """A one-shot trigger has had its turn, and all triggers now pass it by."""

    def poll(self) -> bool:
        """Whether the item is on. Asking uses up a tick of its timer."""
        on = self.bits == ALL_BITS and self.timer != 0
        if on and self.timer:
            self.timer -= 1
        return on != self.reversed


@dataclass(slots=True)
class RoomMemory:
    items: dict[Id, Item] = field(default_factory=dict)
    """Each item as it was when its entity was made, which shows what an edit has changed."""
    circuits: dict[Id, Circuit] = field(default_factory=lambda: defaultdict(Circuit))
    flipped: bool = False
    last_trigger: Id = ""


class RoomSite:
    level: Level
    navigation: Navigation
    terrain: RoomTerrain
    memory: RoomMemory
    blocked: set[int]
    """The boxes that doors and blocks close now."""

    def __init__(self, level: Level, start: Start | None = None) -> None:
        self.level = level
        self._start = start
        self._triggers: dict[tuple[Id, Cell], Trigger] = {}
        self._boxes: dict[Id, list[list[int]]] = {}

    def open(self, world: World) -> None:
        world.state.site = RoomMemory()
        self.follow(world)

    def follow(self, world: World) -> None:
        self.memory = world.state.site
        self.level = level = world.project.levels.get(self.level.id) or self.level
        self.navigation = navigation_of(level, world.project.objects)
        self.terrain = RoomTerrain(level.layout(self.memory.flipped))
        self.blocked = {n for n, box in enumerate(self.navigation.boxes) if box.blocked}
        self._boxes = {room.id: room.of_sector.tolist() for room in self.navigation.rooms}
        self._triggers = {(t.room, cell): t for t in level.triggers.by_id() for cell in t.cells}
        self._follow_items(world)
        for entity in world.state.entities.values():
            entity.behaviour.attach(world, entity)

    def box_under(self, x: float, y: float, z: float, room: Id) -> int:
        room, sector = self.terrain.ground(x, y, z, room)
        return self.box_of(room, sector.cell) if sector.floor != WALL else NO_BOX

    def box_of(self, room: Id, cell: Cell) -> int:
        try:
            return self._boxes[self.terrain.rooms[room].id][cell[0]][cell[1]]
        except LookupError:
            return NO_BOX

    def trigger_on(self, room: Id, cell: Cell) -> Trigger | None:
        shown = self.terrain.rooms.get(room)
        return self._triggers.get((shown.id, cell)) if shown else None

    def _follow_items(self, world: World) -> None:
        """An edited item starts afresh, unless it has walked away from its place already."""
        known = self.memory.items
        for name, item in list(known.items()):
            edited, entity = self.level.items.get(name), world.state.entities.get(name)
            if edited == item:
                continue
            if edited and entity and edited.object == item.object and _has_left(entity, item):
                known[name], entity.name = edited, edited.name
                continue
            del known[name]
            self.memory.circuits.pop(name, None)
            if entity:
                world.remove(entity)
        for item in self.level.items.by_id():
            if item.id not in known:
                known[item.id] = item
                self._place(world, item)

    def _place(self, world: World, item: Item) -> None:
        entity = world.create(item.id, item.name, item.object)
        where = Start(item.room, item.position, item.yaw)
        if entity.behaviour.is_player and world.state.hero is None:
            world.state.hero = entity
            where = self._start or where
        entity.room, (entity.x, entity.y, entity.z) = where.room, where.position
        entity.yaw = wrap(where.yaw)
        entity.floor = self.terrain.floor_at(*where.position, where.room)
        circuit = self.memory.circuits[item.id]
        if item.hidden:
            entity.status = Status.HIDDEN
        if item.bits == ALL_BITS:
            circuit.reversed = True
            wake(world, entity)
        else:
            circuit.bits = item.bits
        entity.behaviour.begin(world, entity)


def _has_left(entity: Entity, item: Item) -> bool:
    return (entity.x, entity.z) != (item.position[0], item.position[2])


def rooms_of(world: World) -> RoomSite:
    """The world's site, for the behaviours and steps that only make sense in rooms."""
    assert isinstance(world.site, RoomSite)
    return world.site


def wake(world: World, entity: Entity) -> None:
    if entity is not world.state.hero:
        entity.status = Status.RUNNING
        world.state.active[entity.id] = entity
