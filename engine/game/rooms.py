"""What can be asked of a running level of rooms."""

from collections.abc import Container, Iterator, Mapping
from itertools import pairwise

from engine.behaviours.creature.ai import Creature
from engine.behaviours.explorer.machine import Explorer
from engine.behaviours.explorer.pistols import RAISED, RECOIL
from engine.behaviours.mechanisms.doors import OPEN, Door
from engine.behaviours.mechanisms.floors import Lift
from engine.game.game import Game
from engine.game.views import (
    ActivationView,
    AiView,
    ArmView,
    Bounds,
    CameraView,
    Coverage,
    EntityView,
    ExplorerView,
    Position,
    RoomEntityView,
    SearchView,
)
from engine.model.angles import rotate_xz
from engine.model.animation import Box
from engine.model.base import Id
from engine.model.explorer import Hands
from engine.model.level import Level
from engine.model.navigation import NO_BOX, Navigation
from engine.model.room import Cell
from engine.model.trigger import Trigger
from engine.nav.steering import crossing_point
from engine.nav.zones import zone_kind_of
from engine.sim.rooms.combat import world_extent
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box
from engine.sim.rooms.memory import FULL_AIR, CreatureMemory
from engine.sim.rooms.state import TriggerLog
from engine.sim.rooms.world import RoomWorld
from engine.terrain.rooms import RoomTerrain
from engine.terrain.trigger_map import trigger_map


class RoomGame(Game):
    """A run of a level of rooms, with its terrain, triggers, camera and creatures."""

    _world: RoomWorld

    @property
    def level(self) -> Level:
        return self._world.level

    @property
    def hero(self) -> RoomEntityView | None:
        return self._world.state.hero

    @property
    def entities(self) -> Mapping[Id, RoomEntityView]:
        return self._world.state.entities

    @property
    def terrain(self) -> RoomTerrain:
        """The rooms as they are shown. It is another value after every edit, flip and restore."""
        return self._world.terrain

    @property
    def navigation(self) -> Navigation:
        return self._world.navigation

    @property
    def is_flipped(self) -> bool:
        return self._world.memory.flipped

    def camera(self) -> CameraView:
        shown = self._world.memory.camera.shown
        return CameraView(shown.viewpoint, shown.subject, shown.glide)

    def rooms_around(self, room: Id) -> tuple[Id, ...]:
        """Return a room, and then those that it opens into."""
        return self._world.rooms_around(room)

    def shown_entities(self, rooms: Container[Id] | None = None) -> Iterator[RoomEntityView]:
        """Yield those that are neither hidden nor picked up. `rooms` limits all but the hero."""
        world, hero = self._world, self._world.state.hero
        for entity in world.state.entities.values():
            if (rooms is None or entity.room in rooms or entity is hero) and world.is_shown(entity):
                yield entity

    def room_of(self, entity: EntityView) -> Id:
        own = self._world.state.entities.get(entity.id)
        return own.room if own else ""

    def is_drawn(self, entity: EntityView) -> bool:
        """Return False for what only marks a place, such as a camera target."""
        return self._own(entity).behaviour.is_drawn

    def outline(self, entity: EntityView) -> Box:
        """Return the box round an entity's pose, measured from its position."""
        return bounding_box(self._own(entity))

    def is_door(self, entity: EntityView) -> bool:
        return isinstance(self._own(entity).behaviour, Door | Lift)

    def is_open(self, item: Id) -> bool:
        return item in self.entities and self.entities[item].state == OPEN

    def activation_of(self, entity: EntityView) -> ActivationView:
        found = self._world.memory.activations.get(entity.id)
        return ActivationView(found.bits, found.timer) if found else ActivationView()

    def trigger_on(self, room: Id, cell: Cell) -> Trigger | None:
        return self._world.trigger_on(room, cell)

    def firing_triggers(self) -> set[Id]:
        """Return the triggers that something is setting off."""
        return set(self._world.memory.last_triggers.values())

    def has_fired(self, trigger: Id) -> bool:
        log = self._world.memory.trigger_logs.get(trigger)
        return log is not None and log.has_fired

    def coverage(self) -> Coverage:
        touched = set(self._world.memory.trigger_logs)
        fired = set(filter(self.has_fired, touched))
        return Coverage(touched, fired, set(self._world.memory.secrets))

    def why_trigger(self, trigger: Trigger) -> list[str]:
        found = self._dated(self._world.memory.trigger_logs.get(trigger.id) or TriggerLog())
        if any(hidden == trigger.id for _, hidden in trigger_map(self.level).conflicts):
            found.append("It cannot fire where it shares a sector with a trigger of another kind")
        return found or ["It has not fired: nothing has been on it"]

    def explorer_of(self, entity: EntityView) -> ExplorerView | None:
        """Return an explorer's air and inventory, or None for any other entity."""
        if not isinstance((own := self._own(entity)).behaviour, Explorer):
            return None
        memory = own.explorer
        return ExplorerView(max(memory.air, 0) / FULL_AIR, memory.hands, tuple(memory.inventory))

    def swim_speed(self, entity: EntityView) -> int | None:
        """Return a swimmer's speed in quarters of a unit, or None if it is not swimming."""
        own = self._own(entity)
        return own.explorer.swim_speed if own.behaviour.is_swimming(own) else None

    def arms_of(self, entity: EntityView) -> list[ArmView]:
        """Return the left and the right arm while the pistols are out, and else none."""
        own = self._own(entity)
        if own.behaviour.hands(own) in (Hands.FREE, Hands.BUSY):
            return []
        arms = own.explorer.arms
        return [ArmView(it.yaw, it.pitch, it.raised / RAISED, it.recoil / RECOIL) for it in arms]

    def ai_of(self, entity: EntityView) -> AiView | None:
        """Return the state of a creature's AI, or None for any other entity."""
        if not isinstance((own := self._own(entity)).behaviour, Creature):
            return None
        ai = own.ai
        return AiView(ai.mood, ai.is_dead, ai.box, ai.search.target_box, ai.search.required_box)

    def zone_of(self, creature: EntityView) -> int | None:
        own = self._own(creature)
        species, box = own.object.species, own.ai.box
        if box == NO_BOX:  # It is asleep, or has had no turn since an edit.
            box = self._world.box_at(own.x, own.y + 1, own.z, own.room)
        zones = self._world.zones[zone_kind_of(species)] if species else ()
        return zones[box] if 0 <= box < len(zones) else None

    def search_of(self, creature: EntityView) -> SearchView | None:
        """Return how far a creature's pathfinding has got, or None if it has not begun."""
        if (ai := self._searching(creature)) is None:
            return None
        search = ai.search
        reached = {box for box, wave in search.reached_by.items() if wave == search.wave}
        return SearchView(reached, reached & search.cut_off, search.queued)

    def route_boxes(self, creature: EntityView) -> list[int]:
        """Return the navigation boxes that a creature means to cross."""
        ai = self._searching(creature)
        return list(ai.search.route(ai.box, self._world.blocked)) if ai else []

    def route_points(self, creature: EntityView) -> list[Position]:
        """Return a creature's route as a line through the gates between its boxes."""
        if (ai := self._searching(creature)) is None:
            return []
        numbers = self.route_boxes(creature)
        points: list[Position] = [(creature.x, creature.y, creature.z)]
        for a, b in pairwise(self.navigation.boxes[number] for number in numbers):
            x, z = crossing_point(a, b, points[-1][0], points[-1][2])
            points.append((x, max(a.height, b.height), z))
        return [*points, ai.destination] if numbers[-1:] == [ai.search.target_box] else points

    def _searching(self, entity: EntityView) -> CreatureMemory | None:
        """Return a creature's memory, unless its box numbers are from before an edit."""
        own = self._own(entity)
        is_creature = isinstance(own.behaviour, Creature)
        return own.ai if is_creature and own.ai.search.navigation is self.navigation else None

    def _own(self, entity: EntityView) -> RoomEntity:
        return self._world.state.entities[entity.id]

    def _bounds(self, entity: EntityView, box: Box) -> Bounds:
        it = world_extent(self._own(entity), box)
        return (it.min_x, it.min_y, it.min_z), (it.max_x, it.max_y, it.max_z)

    def _on_platform(self, entity: EntityView, x: float, y: float, z: float) -> Position:
        scale = entity.object.scale
        across, along = rotate_xz(entity.yaw, round(z * scale), round(x * scale))
        return entity.x + across, entity.y + y * scale, entity.z + along
