"""What can be asked of a running level of rooms."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import pairwise

from engine.behaviours.creature.ai import Creature
from engine.behaviours.explorer.machine import Explorer
from engine.behaviours.mechanisms.doors import OPEN, Door
from engine.behaviours.mechanisms.emitters import Lightning
from engine.behaviours.mechanisms.floors import Lift
from engine.game.explorer_view import explorer_view
from engine.game.game import Game
from engine.game.views import (
    ActivationView,
    AiView,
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
from engine.model.base import Id, Point
from engine.model.effects import NO_EFFECT, NO_TRACK
from engine.model.explorer import HeroMove
from engine.model.figure import Figure
from engine.model.level import Flipped, Level
from engine.model.navigation import NO_BOX, Navigation
from engine.model.room import Cell
from engine.model.trigger import Trigger
from engine.nav.graph import SpeciesGraph
from engine.nav.steering import crossing_point
from engine.nav.zones import zone_kind_of
from engine.sim.rooms.behaviour import mechanism_of
from engine.sim.rooms.combat import world_extent
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box, point_on_bone
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.world import RoomWorld
from engine.sim.shapes import Hitbox
from engine.terrain.rooms import RoomTerrain
from engine.terrain.trigger_map import trigger_map


class RoomGame(Game):
    """A run of a level of rooms, with its terrain, triggers, camera and creatures."""

    _world: RoomWorld

    @property
    def level(self) -> Level:
        return self._world.level

    @property
    def cleared(self) -> tuple[Id, ...]:
        return self._world.cleared

    @property
    def hero(self) -> RoomEntityView | None:
        return self._world.state.hero

    @property
    def entities(self) -> Mapping[Id, RoomEntityView]:
        return self._world.state.entities

    @property
    def moves(self) -> frozenset[HeroMove]:
        """The moves that the rules give the hero beyond Tomb Raider 1's."""
        return self._world.moves

    @property
    def terrain(self) -> RoomTerrain:
        """The rooms as they are shown. An edit or a flip gives it other `rooms`."""
        return self._world.terrain

    @property
    def navigation(self) -> Navigation:
        return self._world.index.graph().navigation

    @property
    def is_flipped(self) -> bool:
        return bool(self.flip_state)

    @property
    def flip_state(self) -> Flipped:
        """Return what `Level.layout` needs to give the rooms as they are now."""
        return self._world.index.flipped

    def camera(self) -> CameraView:
        shown = self._world.memory.camera.shown
        return CameraView(shown.viewpoint, shown.subject, shown.glide)

    def new_looks_generator(self) -> Callable[[int], int]:
        """Return a function that gives a random number below a limit, for looks and sounds.

        It is the game's second generator. The simulation knows nothing of it.
        """
        return self._world.rules.rng().below

    def camera_offset(self) -> Position:
        """Return how far a shake or a jolt moves the camera on this tick."""
        return self._world.memory.camera_offset

    def flip_effect(self) -> tuple[int, int] | None:
        """Return the number of the running flip effect, and for how many ticks it has run."""
        memory = self._world.memory
        return None if memory.effect == NO_EFFECT else (memory.effect, memory.effect_ticks)

    def drone_distance(self) -> int:
        """Return from how far away the latest `DRONE` event's sound is heard."""
        return self._world.memory.drone_distance

    def holds_pistol(self, entity: EntityView) -> bool:
        """Return whether an effect has put a pistol in an entity's right hand."""
        return entity.id in self._world.memory.pistol_holders

    def music(self) -> tuple[int, int] | None:
        """Return the number of the track that was last started and not stopped, and its tick."""
        memory = self._world.memory
        return None if memory.track == NO_TRACK else (memory.track, memory.track_tick)

    def rooms_around(self, room: Id) -> tuple[Id, ...]:
        """Return a room, and then those that it opens into."""
        return self._world.index.room(room).around

    def shown_entities(self, rooms: Collection[Id] | None = None) -> Iterator[RoomEntityView]:
        """Yield those that are neither hidden nor picked up. `rooms` limits all but the hero."""
        world, state = self._world, self._world.state
        if rooms is None:
            return filter(world.is_shown, state.entities.values())
        residents = world.index.residents
        found = [each for room in rooms for each in residents.read(room).entities]
        found += [each for each in state.active.values() if each.room in rooms]
        return filter(world.is_shown, dict.fromkeys([*found, *filter(None, [state.hero])]))

    def is_shown(self, entity: EntityView) -> bool:
        """Return whether an entity is in the game, and neither hidden nor picked up."""
        own = self._world.state.entities.get(entity.id)
        return own is not None and self._world.is_shown(own)

    def sleepers_changed(self) -> tuple[object, list[RoomEntityView]]:
        """Return a version of the sleeping entities, and those that may have changed within it."""
        state = self._world.state
        version, touched = self._world.journal.changes()
        entities = (it for it in touched if isinstance(it, RoomEntity) and it is not state.hero)
        return version, [it for it in entities if it.id not in state.active]

    def room_of(self, entity: EntityView) -> Id:
        own = self._world.state.entities.get(entity.id)
        return own.room if own else ""

    def is_drawn(self, entity: EntityView) -> bool:
        """Return False for what only marks a place, such as a camera target."""
        own = self._own(entity)
        return own.behaviour.is_drawn and not mechanism_of(own).is_invisible

    def figures_of(self, entity: EntityView) -> list[Figure]:
        """Return what is drawn with an entity, such as its flames or a hammer's head."""
        own = self._own(entity)
        return own.behaviour.figures(self._world, own)

    def bolts(self) -> list[tuple[Point, Point]]:
        """Return the two ends of each bolt of lightning that shows."""
        awake = self._world.state.active.values()
        lit = [it for it in awake if isinstance(it.behaviour, Lightning) and it.device.is_on]
        return [(point_on_bone(it, 0, (0, 0, 0)), it.device.target) for it in lit]

    def outline(self, entity: EntityView) -> Box:
        """Return the box round an entity's pose, measured from its position."""
        return bounding_box(self._own(entity)).model

    def is_door(self, entity: EntityView) -> bool:
        return isinstance(self._own(entity).behaviour, Door | Lift)

    def is_open(self, item: Id) -> bool:
        return item in self.entities and self.entities[item].state == OPEN

    def activation_of(self, entity: EntityView) -> ActivationView:
        activation = self._own(entity).activation
        return ActivationView(activation.bits, activation.timer)

    def trigger_on(self, room: Id, cell: Cell) -> Trigger | None:
        found = self._world.index.room(room).trigger_on(cell)
        return found.model if found else None

    def firing_triggers(self) -> set[Id]:
        """Return the triggers that something is setting off."""
        return set(self._world.memory.last_triggers.values())

    def has_fired(self, trigger: Id) -> bool:
        log = self._world.memory.trigger_logs.made.get(trigger)
        return log is not None and log.has_fired

    def coverage(self) -> Coverage:
        logs = self._world.memory.trigger_logs.made
        touched = {name for name, log in logs.items() if log.was_entered}
        fired = set(filter(self.has_fired, touched))
        return Coverage(touched, fired, set(self._world.memory.secrets))

    def why_trigger(self, trigger: Trigger) -> list[str]:
        found = self._dated(self._world.memory.trigger_logs.read(trigger.id))
        if any(hidden == trigger.id for _, hidden in trigger_map(self.level).conflicts):
            found.append("It cannot fire where it shares a sector with a trigger of another kind")
        return found or ["It has not fired: nothing has been on it"]

    def explorer_of(self, entity: EntityView) -> ExplorerView | None:
        """Return an explorer's air, inventory and guns, or None for any other entity."""
        own = self._own(entity)
        return explorer_view(self._world, own) if isinstance(own.behaviour, Explorer) else None

    def swim_speed(self, entity: EntityView) -> int | None:
        """Return a swimmer's speed in quarters of a unit, or None if it is not swimming."""
        own = self._own(entity)
        return own.explorer.swim_speed if own.behaviour.is_swimming(own) else None

    def ai_of(self, entity: EntityView) -> AiView | None:
        """Return the state of a creature's AI, or None for any other entity."""
        if not isinstance((own := self._own(entity)).behaviour, Creature):
            return None
        ai = own.ai
        if self._searching(entity) is None:
            return AiView(ai.mood, ai.is_dead, self._box_of(own), NO_BOX, NO_BOX)
        return AiView(ai.mood, ai.is_dead, ai.box, ai.search.target_box, ai.search.required_box)

    def zone_of(self, creature: EntityView) -> int | None:
        own = self._own(creature)
        if (species := own.object.species) is None:
            return None
        box = own.ai.box if self._searching(creature) else self._box_of(own)
        zones = self.navigation.zones_of(zone_kind_of(species), self.is_flipped)
        return zones[box] if box != NO_BOX else None

    def search_of(self, creature: EntityView) -> SearchView | None:
        """Return how far a creature's pathfinding has got, or None if it has not begun."""
        if (ai := self._searching(creature)) is None:
            return None
        search = ai.search
        reached = {box for box, wave in enumerate(search.reached_by) if 0 < wave == search.wave}
        return SearchView(reached, set(filter(search.is_cut_off, reached)), set(search.queue))

    def route_boxes(self, creature: EntityView) -> list[int]:
        """Return the navigation boxes that a creature means to cross."""
        ai, species = self._searching(creature), creature.object.species
        if ai is None or species is None:
            return []
        return list(ai.search.route(SpeciesGraph(self._world.graph(), species), ai.box))

    def route_points(self, creature: EntityView) -> list[Position]:
        """Return a creature's route as a line through the gates between its boxes."""
        if (ai := self._searching(creature)) is None:
            return []
        numbers = self.route_boxes(creature)
        points: list[Position] = [(creature.x, creature.y, creature.z)]
        for a, b in pairwise(map(self._world.graph().box, numbers)):
            x, z = crossing_point(a, b, points[-1][0], points[-1][2])
            points.append((x, max(a.height, b.height), z))
        return [*points, ai.destination] if numbers[-1:] == [ai.search.target_box] else points

    def _searching(self, entity: EntityView) -> CreatureMemory | None:
        """Return a creature's memory, unless it has had no turn since the boxes were built."""
        own = self._own(entity)
        has_begun = isinstance(own.behaviour, Creature) and own.ai.search.navigation is not None
        return own.ai if has_begun and own.ai.search.fits(self._world.graph()) else None

    def _box_of(self, entity: RoomEntity) -> int:
        return self._world.box_at(entity.x, entity.y + 1, entity.z, entity.room)

    def _own(self, entity: EntityView) -> RoomEntity:
        return self._world.state.entities[entity.id]

    def _bounds(self, entity: EntityView, box: Hitbox) -> Bounds:
        it = world_extent(self._own(entity), box)
        return (it.min_x, it.min_y, it.min_z), (it.max_x, it.max_y, it.max_z)

    def _on_platform(self, entity: EntityView, x: float, y: float, z: float) -> Position:
        scale = entity.object.scale
        across, along = rotate_xz(entity.yaw, round(z * scale), round(x * scale))
        return entity.x + across, entity.y + y * scale, entity.z + along
