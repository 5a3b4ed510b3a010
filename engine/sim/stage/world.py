"""The running game on a side-scrolling stage."""

from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from itertools import chain, islice
from typing import ClassVar, Final, NamedTuple, final

from engine.model.base import Id
from engine.model.events import EventKind
from engine.model.project import Project
from engine.model.stage import Entrance, Entry, Spawn, Stage
from engine.sim.animation import change_object, start_animation
from engine.sim.clips import NO_CLIP
from engine.sim.entity import HasReasons, Status
from engine.sim.phrases import Text
from engine.sim.stage.actor import LEFT, RIGHT, SECOND, Actor, AiMemory
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.float32 import f32
from engine.sim.stage.pads import Pad
from engine.sim.stage.rules import CollisionRules
from engine.sim.stage.ruleset import StageRules
from engine.sim.stage.spatial_index import SpatialIndex
from engine.sim.stage.weapons import with_weapon
from engine.sim.world import World
from engine.terrain.stage import StageTerrain

CLOCK_UNIT: Final = 2 * SECOND

_LONGEST_CHAIN: Final = 8
_MAX_ACTORS: Final = 5000
"""Limits that stop an object that creates itself."""
_MAX_TRIES: Final = 50_000
_TOO_HIGH: Final = 1000
"""The height of a wall that no player is spawned on top of."""

_Place = tuple[float, int]


class Party(NamedTuple):
    """The players of a run, and where on the stage they start."""

    players: Sequence[Id] = ()
    held: Set[str] = frozenset()
    """The buttons that are down on tick 0."""
    scrolled: int = 0
    """The scroll position to start at. Entries before it are left out."""


@final
class StageState(HasReasons):
    """What changes on a stage besides its actors: the players, camera, entries and clock."""

    unkeyed: ClassVar[tuple[str, ...]] = ("scroll_stop",)

    def __init__(self, stage: Stage, party: Party) -> None:
        super().__init__()
        self.pads = [Pad(number, name, stage.lives) for number, name in enumerate(party.players)]
        self.slots: list[Actor] = []
        """The actors in update order. A new actor takes the slot of a removed one, if any."""
        self.vacant = 0
        self.camera_x: float = stage.camera_at(party.scrolled)
        self.camera_y = 0.0
        self.scrolled = party.scrolled
        self.limits: dict[str, tuple[int, int]] = {}
        self.fired = {entry.id for entry in stage.entries if entry.at < party.scrolled}
        self.pending_entries: list[Entry] = []
        """The entries that have not fired, the next one last."""
        self.group_least = 100
        """The next entries wait until there are fewer enemies than this."""
        self.group_most = 100
        self.is_waiting = False
        self.time_left: int = stage.time * CLOCK_UNIT
        self.is_won = False
        self.scroll_stop: Text = ""
        """What held the camera back on the last tick, if anything did."""


@final
class StageSetting:
    """A stage as a tick reads it: its terrain, its gravity and its sounds."""

    def __init__(self, project: Project, stage: Stage, rules: CollisionRules) -> None:
        self.stage = stage
        holes = map(rules.hole_with_defaults, stage.holes)
        self.terrain = StageTerrain(stage, holes, rules.edges_count)
        self.gravity = f32(stage.gravity)
        self.fastest_fall: float = stage.fastest_fall
        self.fastest_rise: float = stage.fastest_rise
        self.built_in_sounds = {sound.name.lower(): sound.id for sound in project.sounds}


@final
class StageWorld(World[Actor]):
    """A run of a side-scrolling stage, with its terrain, players and spatial index.

    Tick 0, on which the first entries fire, has been run by the time that it is made.
    """

    unkeyed: ClassVar[tuple[str, ...]] = ("setting", "_stage_rules")

    def __init__(self, project: Project, stage: Stage, rules: StageRules, party: Party) -> None:
        super().__init__(project, rules)
        self._stage_rules = rules
        self.physics, self.collision, self.combat = rules.physics, rules.collision, rules.combat
        self.setting = StageSetting(project, stage, rules.collision)
        self.memory = StageState(stage, party)
        self.index = SpatialIndex()
        self._arriving = 0
        self._list_pending_entries()
        for number in range(len(party.players)):
            self.spawn_player(number)
        self.state.buttons = frozenset(party.held)
        self._update()

    @property
    def stage(self) -> Stage:
        return self.setting.stage

    @property
    def terrain(self) -> StageTerrain:
        return self.setting.terrain

    def key(self) -> Hashable:
        # Unlike those in rooms, times on a stage are counted from its start.
        return self.state.tick, super().key()

    def actors(self) -> list[Actor]:
        return [actor for actor in self.memory.slots if not actor.is_gone]

    def spawn(self, object_id: Id, x: float, y: float, z: float, facing: int) -> Actor | None:
        """Create an actor and add it to the stage."""
        actor = self.create(object_id, x, y, z, facing)
        return self.add(actor) if actor else None

    def create(
        self, object_id: Id, x: float, y: float, z: float, facing: int, acts_as: str = ""
    ) -> Actor | None:
        """Make an actor for `add`.

        Return None if its object is missing or the stage is full. `acts_as` names a behaviour to
        use in place of the object's.
        """
        obj = self.project.objects.get(object_id)
        is_full = self._arriving > _LONGEST_CHAIN or len(self.state.entities) >= _MAX_ACTORS
        if obj is None or is_full:
            return None
        now, side = self.state.tick, acts_as or obj.behaviour
        actor = Actor(self.new_id(), self.clips_of(obj), self._behaviour(side), side)
        actor.clock.born, actor.clock.next_think, actor.clock.next_move = now, now + 1, now + 1
        actor.x, actor.y, actor.z = f32(x), f32(y), f32(z)
        actor.yaw, actor.status = RIGHT if facing > 0 else LEFT, Status.RUNNING
        return actor

    def add(self, actor: Actor) -> Actor:
        """Put an actor from `create` on the stage, and start its spawn animation."""
        actor.behaviour.attach(self, actor)
        if actor.fighter.lifespan is not None:
            actor.clock.life_left = int(actor.fighter.lifespan * SECOND)
        actor.energy = actor.fighter.energy
        self._register(actor)
        start_animation(self, actor, NO_CLIP)
        self._arriving += 1
        actor.behaviour.on_spawn(self, actor)
        self._arriving -= 1
        return actor

    def spawn_player(self, number: int) -> None:
        """Spawn a player at its start position, or as near to that as there is ground."""
        stage, pad = self.stage, self.memory.pads[number]
        entrance = stage.entrances[number] if number < len(stage.entrances) else Entrance()
        x = entrance.x or 20 + 30 * number
        z = min(max(stage.far + (entrance.z or 5), stage.far), stage.near)
        facing = -1 if stage.runs_left else 1
        found = self._first_with_floor(islice(self._places(x, z, facing), _MAX_TRIES), entrance.y)
        place = found or (self.memory.camera_x + x, z)
        pad.history.clear()
        if actor := self.create(pad.object, place[0], 0, place[1], facing, "player"):
            actor.player = number
            self.add(actor)
        pad.actor = actor
        if number == 0:
            self.state.hero = pad.actor

    def behaviour_of(self, entity: Actor) -> StageBehaviour:
        return entity.behaviour

    def remove(self, entity: Actor) -> None:
        if not entity.is_gone:
            super().remove(entity)
            entity.release_grab()
            self.index.remove(entity)
            self.memory.vacant += 1

    def play_sound(self, actor: Actor, own: Id = "", stock: str = "") -> None:
        """Play the sound `own`, or else the engine's built-in sound with the name `stock`."""
        if sound := own or self.setting.built_in_sounds.get(stock):
            self.report(EventKind.SOUND, actor, sound)

    def _places(self, x: int, z: int, facing: int) -> Iterator[_Place]:
        """Yield places for a player all over the screen, starting from (x, z) on it."""
        stage, width = self.stage, self.terrain.screen_width
        for along in range(x, x + width, 4):
            on_screen = facing * along % width if along % width else x
            for deep in chain(range(z, stage.near + 1, 3), range(stage.far, z, 3)):
                yield self.memory.camera_x + on_screen, deep

    def _first_with_floor(self, places: Iterable[_Place], dropped_from: int) -> _Place | None:
        """Return the first place that has a floor.

        A wall whose top is off the screen comes last.
        """
        out_of_sight = None
        for x, z in places:
            if 0 <= (floor := self.terrain.floor_at(x, z)) < _TOO_HIGH:
                if floor <= max(z, dropped_from, 0):
                    return x, z
                out_of_sight = out_of_sight or (x, z)
        return out_of_sight

    def _register(self, actor: Actor) -> None:
        """Add an actor to the update order, the entity tables and the spatial index."""
        slots = self.memory.slots
        if self.memory.vacant:
            actor.slot = next(place for place, each in enumerate(slots) if each.is_gone)
            self.memory.vacant -= 1
            slots[actor.slot] = actor
        else:
            actor.slot = len(slots)
            slots.append(actor)
        self.state.entities[actor.id] = self.state.active[actor.id] = actor
        self.index.add(actor)

    def _behaviour(self, name: str) -> StageBehaviour:
        behaviours = self._stage_rules.behaviours
        return behaviours.get(name) or behaviours["none"]

    def _list_pending_entries(self) -> None:
        memory = self.memory
        memory.pending_entries = [
            it for it in self.stage.entries[::-1] if it.id not in memory.fired
        ]

    def _follow_edit(self, before: Project) -> None:
        stage = self.project.stages.get(self.stage.id) or self.stage
        self.setting = StageSetting(self.project, stage, self.collision)
        self._list_pending_entries()
        self.index, actors = SpatialIndex(), self.actors()
        for actor in actors:
            actor.behaviour.attach(self, actor)
            self.index.add(actor)
        entries = {entry.id: entry for entry in stage.entries}
        for actor in actors:
            if actor.entry and entries.get(actor.entry.id) != actor.entry:
                _sync_spawn(self, actor, actor.entry, entries.get(actor.entry.id))

    def _rebind(self, entity: Actor) -> None:
        was = entity.object
        obj = with_weapon(self.project, self._object(was.id), entity.weapon.number)
        if obj is was:
            return
        change_object(self, entity, self.clips_of(obj))
        if obj.health != was.health and entity.max_health == was.health:
            entity.max_health, entity.health = obj.health, min(entity.health, obj.health)
        if obj.behaviour != was.behaviour and entity.player is None and not entity.owner:
            entity.behaviour, entity.side = self._behaviour(obj.behaviour), obj.behaviour
            entity.ai = AiMemory()


def _sync_spawn(world: StageWorld, actor: Actor, was: Spawn, edited: Entry | None) -> None:
    """Apply an edit of a spawn: move its actor if it was dragged, and else fire it again."""
    if isinstance(edited, Spawn) and (edited.object, edited.health) == (was.object, was.health):
        x, z = actor.x + edited.x - was.x, actor.z + edited.z - was.z
        world.index.move_to(actor, f32(x), f32(z))
        actor.entry, actor.name = edited, edited.alias or actor.object.name
        actor.effects.remap = edited.remap
        return
    world.remove(actor)
    world.memory.fired.discard(was.id)
    if edited:
        world.memory.pending_entries.append(edited)
