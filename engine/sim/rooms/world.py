"""The running game in a level of sector rooms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import final

from engine.model.angles import wrap
from engine.model.base import Id, Point
from engine.model.events import EventKind
from engine.model.level import Item, Level
from engine.model.navigation import NO_BOX, Navigation, ZoneKind
from engine.model.objects import first_animation
from engine.model.project import Project
from engine.model.recording import Start
from engine.model.room import Cell
from engine.model.trigger import ALL_BITS, Trigger
from engine.nav.build import navigation_of
from engine.sim.animation import resume_animation, start_animation
from engine.sim.entity import Status
from engine.sim.hit_detection import Extent
from engine.sim.rooms.behaviour import RoomBehaviour, Unsimulated
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.platforms import register_platforms
from engine.sim.rooms.state import RoomState
from engine.sim.rooms.static_collision import first_hit, solids_in
from engine.sim.rooms.unstick import unstick
from engine.sim.ruleset import RuleSet
from engine.sim.world import World
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL
from engine.terrain.trigger_map import trigger_map

_SCENERY_MARGIN = 50
_UNSIMULATED = Unsimulated()


class RoomRules(RuleSet["RoomWorld", RoomEntity], frozen=True, kw_only=True):
    """A rule set for levels of rooms."""

    behaviours: Mapping[str, RoomBehaviour]


@final
class RoomWorld(World[RoomEntity]):
    """A run of a level of sector rooms, with its terrain, navigation boxes and triggers."""

    level: Level
    navigation: Navigation
    terrain: RoomTerrain
    zones: dict[ZoneKind, tuple[int, ...]]
    """Each box's zone, in the flip state that is shown."""
    blocked: set[int]
    """The boxes that doors and blocks close now."""
    blockable: set[int]

    def __init__(
        self, project: Project, level: Level, rules: RoomRules, start: Start | None = None
    ) -> None:
        super().__init__(project, rules)
        self.memory = RoomState(level)
        self._behaviours, self._start = rules.behaviours, start
        self._rebuild()

    def create(self, entity_id: Id, name: str, object_id: Id) -> RoomEntity:
        """Add an inactive entity. The caller places it, then calls its behaviour's `begin`."""
        obj = self._object(object_id)
        behaviour = self._behaviours.get(obj.behaviour, _UNSIMULATED)
        entity = RoomEntity(entity_id, name, obj, health=obj.health, behaviour=behaviour)
        start_animation(self, entity, first_animation(obj))
        entity.goal = entity.state
        self.state.entities[entity_id] = entity
        return entity

    def behaviour_of(self, entity: RoomEntity) -> RoomBehaviour:
        return entity.behaviour

    def _rebind(self, entity: RoomEntity) -> None:
        obj = self._object(entity.object.id)
        if obj is entity.object:
            return
        entity.object = obj
        resume_animation(self, entity)
        if (behaviour := self._behaviours.get(obj.behaviour, _UNSIMULATED)) is not entity.behaviour:
            entity.behaviour = behaviour
            behaviour.begin(self, entity)

    def _rebuild(self) -> None:
        memory = self.memory
        project, before = self.project, memory.level
        self.level = memory.level = project.levels.get(before.id) or before
        navigation = memory.navigation
        if navigation is None or self.level is not before or project.objects is not memory.objects:
            memory.objects, built = project.objects, navigation_of(self.level, project.objects)
            if navigation is None or (built is not navigation and built != navigation):
                navigation = built
        self.navigation = memory.navigation = navigation
        self.blockable = {n for n, box in enumerate(navigation.boxes) if box.blockable}
        self._build_terrain()
        self._sync_items()
        if self.level.rooms is not before.rooms:
            hero = self.state.hero
            for entity in (*self.state.active.values(), *([hero] if hero else [])):
                if entity is hero or entity.object.species:
                    unstick(self.terrain, entity)
                    self.add_to_room(entity)
        self._attach_entities()

    def flip(self, cause: RoomEntity) -> None:
        """Swap every room that has an alternate for it. Entities stay where they are."""
        self.memory.flipped = not self.memory.flipped
        self._build_terrain()
        self._attach_entities()
        self.report(EventKind.FLIP, cause, "on" if self.memory.flipped else "off")

    def box_at(self, x: int, y: int, z: int, room: Id) -> int:
        """Return the box that a point is in, or `NO_BOX` for a wall or a shut door."""
        room, sector = self.terrain.locate(x, y, z, room)
        if sector.floor == WALL:
            return NO_BOX
        box = self.box_of(room, sector.cell)
        if box == NO_BOX and sector.below:
            room, sector = self.terrain.bottom(x, z, room, sector)
            return self.box_of(room, sector.cell)
        return box

    def box_of(self, room: Id, cell: Cell) -> int:
        """Return the box of a room's sector, or `NO_BOX`."""
        try:
            return self._boxes[room][cell[0]][cell[1]]
        except LookupError:
            return NO_BOX

    def set_blocked(self, box: int, is_blocked: bool) -> None:
        """Close a box to creatures, or open it, if it is blockable."""
        if box in self.blockable:
            (self.blocked.add if is_blocked else self.blocked.discard)(box)

    def zone_members(self, kind: ZoneKind, zone: int) -> list[int]:
        """Return the boxes in a zone."""
        if kind not in self._members:
            members = self._members[kind] = defaultdict(list)
            for box, number in enumerate(self.zones[kind]):
                members[number].append(box)
        return self._members[kind][zone]

    def trigger_on(self, room: Id, cell: Cell) -> Trigger | None:
        return self._triggers.get((room, cell))

    def merged_on(self, room: Id, cell: Cell) -> list[Id]:
        """Return the ids of the other triggers merged into a sector's trigger."""
        return self._merged.get((self.terrain.rooms[room].id, cell), [])

    def rooms_around(self, room: Id) -> tuple[Id, ...]:
        """Return a room, followed by the rooms that its portals lead to."""
        if room not in self._around:
            rooms = self.terrain.rooms
            beyond = [portal.room for portal in rooms[room].portals] if room in rooms else []
            self._around[room] = tuple(r for r in dict.fromkeys([room, *beyond]) if r in rooms)
        return self._around[room]

    def scenery_at(self, at: Point, room: Id, radius: int, height: int) -> Extent | None:
        """Return the first static mesh's collision box that an upright square column overlaps.

        A mesh counts only if the column stands in its room, or very nearly reaches into that.
        """
        if room not in self._solids:
            self._solids[room] = self._solids_of(self.rooms_around(room))
        if not first_hit(self._solids[room], at, radius, height):
            return None
        (x, y, z), sides = at, (radius + _SCENERY_MARGIN, -radius - _SCENERY_MARGIN)
        corners = (
            self.terrain.locate(x + i, y + j, z + k, room)[0]
            for j in (0, height + _SCENERY_MARGIN)
            for k in sides
            for i in sides
        )
        return first_hit(self._solids_of(dict.fromkeys([room, *corners])), at, radius, height)

    def entities_near(self, entity: RoomEntity, reach: int) -> Iterator[RoomEntity]:
        """Yield the entities in the same or a neighbouring room within `reach` on each axis."""
        residents, entities = self.memory.entities_by_room, self.state.entities
        for room in self.rooms_around(entity.room):
            for name in tuple(residents.get(room, ())):
                other = entities.get(name)
                if (
                    other
                    and -reach < other.x - entity.x < reach
                    and -reach < other.z - entity.z < reach
                    and -reach < other.y - entity.y < reach
                    and other is not entity
                ):
                    yield other

    def add_to_room(self, entity: RoomEntity) -> None:
        """List an entity in the room that it is in now."""
        memory = self.memory
        if memory.room_by_entity.get(entity.id) != entity.room and entity.id not in memory.gone:
            self.remove_from_room(entity.id)
            memory.room_by_entity[entity.id] = entity.room
            memory.entities_by_room.setdefault(entity.room, []).insert(0, entity.id)

    def remove_from_room(self, entity_id: Id) -> None:
        if (home := self.memory.room_by_entity.pop(entity_id, None)) is not None:
            self.memory.entities_by_room[home].remove(entity_id)

    def remove_from_play(self, entity: RoomEntity) -> None:
        """Hide an entity and end its collisions for good. Triggers can still name it."""
        self.remove_from_room(entity.id)
        self.memory.gone.add(entity.id)

    def is_shown(self, entity: RoomEntity) -> bool:
        return entity.status is not Status.HIDDEN and entity.id not in self.memory.gone

    def _solids_of(self, names: Iterable[Id]) -> list[Extent]:
        rooms = filter(None, map(self.terrain.rooms.get, names))
        return [solid for room in rooms for solid in solids_in(room, self.project.scenery)]

    def _build_terrain(self) -> None:
        """Build the terrain, zones, boxes and triggers of the current flip state."""
        navigation, flipped = self.navigation, self.memory.flipped
        layout = self.level.layout(flipped)
        self.terrain = RoomTerrain(layout)
        self.zones = {kind: navigation.zones_of(kind, flipped) for kind in ZoneKind}
        self.blocked = {n for n, box in enumerate(navigation.boxes) if box.blocked}
        names = {room.id: name for name, room in layout.items()}
        self._boxes: dict[Id, list[list[int]]] = {
            names[room.id]: room.of_sector.tolist() for room in navigation.rooms if room.id in names
        }
        on_floors = trigger_map(self.level).on.items()
        self._triggers = {(names[room], cell): t for (room, cell), t in on_floors if room in names}
        self._merged = trigger_map(self.level).merged
        self._members: dict[ZoneKind, dict[int, list[int]]] = {}
        self._around: dict[Id, tuple[Id, ...]] = {}
        self._solids: dict[Id, list[Extent]] = {}

    def _attach_entities(self) -> None:
        """Apply platforms, doors and blocks to a terrain that has just been built."""
        register_platforms(self.state.entities, self.terrain, self.memory, self._triggers)
        # From the bottom up, so that a block finds the one that it stands on.
        for entity in sorted(self.state.entities.values(), key=lambda each: each.y):
            entity.behaviour.attach(self, entity)

    def _sync_items(self) -> None:
        """Match the entities to the level's items.

        An edited item restarts unless it has moved away.
        """
        known = self.memory.items
        for name, item in list(known.items()):
            edited, entity = self.level.items.get(name), self.state.entities.get(name)
            if edited is item or edited == item:
                continue
            if edited and entity and edited.object == item.object and _has_moved(entity, item):
                known[name], entity.name = edited, edited.name
                continue
            del known[name]
            self.memory.activations.pop(name, None)
            self.memory.platforms.pop(name, None)
            self.memory.gone.discard(name)
            self.remove_from_room(name)
            if entity:
                self.remove(entity)
        for item in self.level.items.by_id():
            if item.id not in known:
                known[item.id] = item
                self._spawn_item(item)

    def _spawn_item(self, item: Item) -> None:
        """Create the entity for an item, with its starting position and code bits."""
        entity = self.create(item.id, item.name, item.object)
        where = Start(item.room, item.position, item.yaw)
        if entity.behaviour.is_player and self.state.hero is None:
            self.state.hero = entity
            where = self._start or where
        entity.room, (entity.x, entity.y, entity.z) = where.room, where.position
        entity.yaw = wrap(where.yaw)
        entity.floor = self.terrain.floor_at(*where.position, where.room)
        self.add_to_room(entity)
        if item.hidden:
            entity.status = Status.HIDDEN
        entity.behaviour.begin(self, entity)
        activation = self.memory.activations[item.id]
        if item.bits == ALL_BITS:
            activation.reversed = True
            entity.behaviour.on_triggered(self, entity)
        else:
            activation.bits = item.bits


def _has_moved(entity: RoomEntity, item: Item) -> bool:
    return (entity.x, entity.z) != (item.position[0], item.position[2])
