"""The running game in a level of sector rooms."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, final

from engine.model.angles import wrap
from engine.model.base import Id, Table
from engine.model.events import EventKind
from engine.model.explorer import GAME_MOVES
from engine.model.lent_moves import with_lent_moves
from engine.model.level import Flipped, Item, Level
from engine.model.objects import Object
from engine.model.played_objects import as_played
from engine.model.project import Project
from engine.model.recording import Start
from engine.model.trigger import ALL_BITS
from engine.nav.graph import NavGraph
from engine.sim.animation import change_object, start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import RoomBehaviour, Unsimulated
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.level_index import LevelIndex, Residents
from engine.sim.rooms.platforms import register_platforms
from engine.sim.rooms.state import RoomState
from engine.sim.rooms.unstick import unstick
from engine.sim.world import World
from engine.snapshots.journal import Stateful
from engine.snapshots.parts import Parts
from engine.terrain.rooms import RoomTerrain

if TYPE_CHECKING:
    from engine.sim.rooms.ruleset import RoomRules

_UNSIMULATED: Final = Unsimulated()


@final
class RoomWorld(World[RoomEntity]):
    """A run of a level of sector rooms, with its terrain, navigation boxes and triggers."""

    unkeyed: ClassVar[tuple[str, ...]] = ("index", "moves", "_room_rules", "_start")

    def __init__(
        self,
        project: Project,
        level: Level,
        rules: RoomRules,
        start: Start | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(project, rules)
        self.seed = seed
        if seed is not None:
            self.state.rng.reseed(seed)
        self._room_rules, self._start = rules, start
        self.moves = rules.moves | GAME_MOVES.get(project.game, frozenset())
        """The moves that the hero has beyond Tomb Raider 1's, given their animations."""
        self.has_later_moves = bool(self.moves)
        self.trigger_rules: int = rules.trigger_rules
        self.has_later_rules = bool(rules.moves)
        """False for TR1X too, whose other moves are exactly Tomb Raider 1's."""
        self.plays_on = False
        """Whether the project's next level follows when one is finished."""
        self.cleared: tuple[Id, ...] = ()
        self.is_finished = False
        """Whether the end of this level has been reached."""
        self.memory = RoomState(self.journal)
        self.index = LevelIndex(project, level, False, Parts(self.journal, "room", Residents))
        self.terrain = RoomTerrain(self.index.layout)
        self.journal.track_new(self.terrain, "terrain")
        self.journal.track_new(self.state.roster, "entities")
        self._sync_items(Table())
        self._attach_entities()
        self.journal.mark_start()

    @property
    def level(self) -> Level:
        return self.index.level

    def enter_level(self, level: Level) -> None:
        """Go on in another level, from its start. Only the tick and the generator last."""
        for entity in list(self.state.entities.values()):
            self.remove(entity)
        self._start, self.is_finished, self.memory = None, False, RoomState(self.journal)
        self.index = LevelIndex(self.project, level, False, Parts(self.journal, "room", Residents))
        self.terrain.load(self.index.layout)
        self._sync_items(Table())
        self._attach_entities()

    def graph(self) -> NavGraph:
        """Return the navigation boxes, with those blocked that doors and blocks close now."""
        graph = self.index.graph()
        graph.follow_doors(self.terrain)
        return graph

    def box_at(self, x: int, y: int, z: int, room: Id) -> int:
        """Return the box that a point is in, or `NO_BOX` for a wall or a shut door."""
        return self.index.graph().box_at(self.terrain, x, y, z, room)

    def create(self, entity_id: Id, name: str, object_id: Id) -> RoomEntity:
        """Add an inactive entity. The caller places it, then calls its behaviour's `begin`."""
        clips = self.clips_of(self._object(object_id))
        entity = RoomEntity(entity_id, name, clips, self._behaviour(clips.object.behaviour))
        start_animation(self, entity, clips.first())
        entity.goal = entity.state
        self.journal.track_new(entity, f"entity {entity_id}")
        self.state.roster.touch()
        self.state.entities[entity_id] = entity
        return entity

    def edit(self, entity_id: Id) -> RoomEntity | None:
        """Return an entity that is about to be changed, or None if there is none with this id."""
        entity = self.state.entities.get(entity_id)
        if entity is not None:
            entity.touch()
        return entity

    def remove(self, entity: RoomEntity) -> None:
        entity.touch()
        super().remove(entity)
        self._unlist(entity)
        if entity.platform is not None:
            self.terrain.remove_platforms(entity.id)

    def remove_from_play(self, entity: RoomEntity) -> None:
        """Hide an entity and end its collisions for good. Triggers can still name it."""
        self._unlist(entity)
        entity.is_out_of_play = True

    def add_to_room(self, entity: RoomEntity) -> None:
        """List an entity in the room that it is in now."""
        if entity.listed_in != entity.room and not entity.is_out_of_play:
            self._unlist(entity)
            residents = self.index.residents.edit(entity.room)
            residents.entities, entity.listed_in = (entity, *residents.entities), entity.room

    def is_in_water(self, entity: RoomEntity) -> bool:
        surface = self.terrain.water_level(entity.x, entity.z, entity.room)
        return surface is not None and entity.y < surface

    def is_shown(self, entity: RoomEntity) -> bool:
        return entity.status is not Status.HIDDEN and not entity.is_out_of_play

    def flip(self, cause: RoomEntity, slot: int = 0) -> None:
        """Swap rooms for their alternates: the slot's flip group, and those that have none.

        Entities stay where they are.
        """
        self.memory.flipped = not self.memory.flipped
        if self.level.flip_groups:
            self.memory.flipped_groups ^= {slot}
        self.reload_terrain()
        self.report(EventKind.FLIP, cause, "on" if self.is_slot_flipped(slot) else "off")

    def reload_terrain(self) -> None:
        """Make the terrain anew from the flip state, and from where doors and blocks are now."""
        self._load(self.level)
        self._attach_entities()

    def is_slot_flipped(self, slot: int) -> bool:
        """Return whether a flip slot's rooms are flipped. Without flip groups, that is the map."""
        return slot in self.memory.flipped_groups if self.level.flip_groups else self.memory.flipped

    def run_effect(self, cause: RoomEntity, number: int) -> None:
        """Run one of the rule set's numbered effects for an entity's animation."""
        self._room_rules.effect(self, cause, number)

    def behaviour_of(self, entity: RoomEntity) -> RoomBehaviour:
        return entity.behaviour

    def _object(self, object_id: Id) -> Object:
        obj, lender = super()._object(object_id), self.project.spare_hero
        if lender is not None and obj.behaviour == lender.behaviour:
            obj = with_lent_moves(obj, lender, self.project.game)
        return as_played(obj, self.project.objects)

    def _behaviour(self, name: str) -> RoomBehaviour:
        return self._room_rules.behaviours.get(name, _UNSIMULATED)

    def _awake_parts(self) -> list[Stateful]:
        awake: list[Stateful] = list(self.state.active.values())
        if self.state.hero is not None:
            awake.append(self.state.hero)
        return awake

    def _unlist(self, entity: RoomEntity) -> None:
        if entity.listed_in is not None:
            residents = self.index.residents.edit(entity.listed_in)
            residents.entities = tuple([each for each in residents.entities if each is not entity])
            entity.listed_in = None

    def _rebind(self, entity: RoomEntity) -> None:
        obj = self._object(entity.object.id)
        if obj is entity.object:
            return
        entity.touch()
        change_object(self, entity, self.clips_of(obj))
        if (behaviour := self._behaviour(obj.behaviour)) is not entity.behaviour:
            entity.behaviour = behaviour
            behaviour.begin(self, entity)

    def _follow_edit(self, before: Project) -> None:
        was = self.level
        self._load(self.project.levels.get(was.id) or was)
        self._sync_items(was.items)
        if self.level.rooms is not was.rooms:
            hero = self.state.hero
            for entity in (*self.state.active.values(), *([hero] if hero else [])):
                if entity is hero or entity.object.species:
                    entity.touch()
                    unstick(self.terrain, entity)
                    self.add_to_room(entity)
        self._attach_entities()

    def _load(self, level: Level) -> None:
        """Take the rooms of a level in the current flip state, with no entity applied to them."""
        flipped: Flipped = self.memory.flipped
        if level.flip_groups:
            flipped = frozenset([*self.memory.flipped_groups, *([None] if flipped else [])])
        self.index = LevelIndex(self.project, level, flipped, self.index.residents)
        self.terrain.load(self.index.layout)

    def _attach_entities(self) -> None:
        """Apply platforms, doors and blocks to a terrain that has just been loaded."""
        register_platforms(self.state.entities, self.terrain, self.level)
        fixtures = [each for each in self.state.entities.values() if each.behaviour.changes_sectors]
        # From the bottom up, so that a block finds the one that it stands on.
        for entity in sorted(fixtures, key=lambda each: each.y):
            entity.touch()
            entity.behaviour.attach(self, entity)

    def _sync_items(self, before: Table[Item]) -> None:
        """Match the entities to the level's items.

        An edited item restarts unless it has moved away.
        """
        items, fresh = self.level.items, []
        for name in sorted(items.differing(before)):
            item, edited = before.get(name), items.get(name)
            if edited == item:
                continue
            entity = self.edit(name)
            if item and edited and entity and _keeps_entity(entity, item, edited):
                entity.name = edited.name
                continue
            if entity:
                self.remove(entity)
            if edited:
                fresh.append(edited)
        for each in Table(fresh).by_id():
            self._spawn_item(each)

    def _spawn_item(self, item: Item) -> None:
        """Create the entity for an item, with its starting position and code bits."""
        entity = self.create(item.id, item.name, item.object)
        where = Start(item.room, item.position, item.yaw)
        if entity.behaviour.is_player and self.state.hero is None:
            self.state.hero = entity
            where = self._start or where
        entity.room, (entity.x, entity.y, entity.z) = where.room, where.position
        entity.yaw = wrap(where.yaw)
        entity.floor = self.terrain.floor_at(entity.x, entity.y, entity.z, entity.room)
        self.add_to_room(entity)
        if item.hidden:
            entity.status = Status.HIDDEN
        entity.behaviour.begin(self, entity)
        if item.bits == ALL_BITS:
            entity.activation.reversed = True
            entity.behaviour.on_triggered(self, entity)
        else:
            entity.activation.bits = item.bits


def _keeps_entity(entity: RoomEntity, item: Item, edited: Item) -> bool:
    """Return whether an edited item's entity goes on: it is the same object, and has moved away."""
    has_moved = (entity.x, entity.z) != (item.position[0], item.position[2])
    return has_moved and edited.object == item.object
