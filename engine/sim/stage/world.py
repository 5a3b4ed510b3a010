"""The running game on a side-scrolling stage."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, final

from engine.model.base import Id
from engine.model.events import EventKind
from engine.model.objects import NO_ANIMATION
from engine.model.project import Project
from engine.model.stage import Entrance, Entry, Group, Spawn, Stage
from engine.sim.animation import resume_animation, start_animation
from engine.sim.entity import HasReasons, Status
from engine.sim.stage.actor import LEFT, RIGHT, SECOND, Actor, AiMemory
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.float32 import f32
from engine.sim.stage.pads import Pad
from engine.sim.stage.rules import StageRules
from engine.sim.stage.spatial_index import SpatialIndex
from engine.sim.stage.weapons import with_weapon
from engine.sim.world import World
from engine.terrain.stage import StageTerrain

CLOCK_UNIT = 2 * SECOND

_LONGEST_CHAIN, _MAX_ACTORS = 8, 5000
"""Limits that stop an object that creates itself."""
_MAX_TRIES = 50_000
_TOO_HIGH = 1000
"""The height of a wall that no player is spawned on top of."""

_Place = tuple[float, int]


class Party(NamedTuple):
    """The players of a run, and where on the stage they start."""

    players: Sequence[Id] = ()
    held: Set[str] = frozenset()
    """The buttons that are down on tick 0."""
    scrolled: int = 0
    """The scroll position to start at. Entries before it are left out."""


@dataclass(slots=True)
class StageState(HasReasons):
    """What changes on a stage besides its actors: the players, camera, entries and clock."""

    stage: Stage
    pads: list[Pad]
    slots: list[Actor] = field(default_factory=list)
    """The actors in update order. A new actor takes the slot of a removed one, if there is one."""
    vacant: int = 0
    camera_x: float = 0.0
    camera_y: float = 0.0
    scrolled: int = 0
    limits: dict[str, tuple[int, int]] = field(default_factory=dict)
    fired: dict[Id, Entry] = field(default_factory=dict)
    group: Group = field(default_factory=lambda: Group(""))
    is_waiting: bool = False
    time_left: int = 0
    is_won: bool = False
    scroll_stop: str = ""
    """What held the camera back on the last tick, if anything did."""


@final
class StageWorld(World[Actor]):
    """A run of a side-scrolling stage, with its terrain, players and spatial index.

    Tick 0, on which the first entries fire, has been run by the time that it is made.
    """

    stage: Stage
    terrain: StageTerrain
    index: SpatialIndex
    gravity: float
    built_in_sounds: dict[str, Id]
    pending_entries: list[Entry]
    """The entries that have not fired, the next one last."""

    def __init__(self, project: Project, stage: Stage, rules: StageRules, party: Party) -> None:
        super().__init__(project, rules)
        self.physics, self.collision, self.combat = rules.physics, rules.collision, rules.combat
        self._behaviours = rules.behaviours
        self._arriving = 0
        self.memory = StageState(
            stage,
            [Pad(name, stage.lives) for name in party.players],
            camera_x=stage.camera_at(party.scrolled),
            scrolled=party.scrolled,
            fired={entry.id: entry for entry in stage.entries if entry.at < party.scrolled},
            time_left=stage.time * CLOCK_UNIT,
        )
        self._rebuild()
        for number in range(len(party.players)):
            self.spawn_player(number)
        self.state.buttons = frozenset(party.held)
        self._update()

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
        actor = Actor(self.new_id(), obj.name, obj, behaviour=self._behaviour(side), side=side)
        actor.clock.born, actor.clock.next_think, actor.clock.next_move = now, now + 1, now + 1
        actor.x, actor.y, actor.z = f32(x), f32(y), f32(z)
        actor.yaw, actor.status = RIGHT if facing > 0 else LEFT, Status.RUNNING
        actor.health = actor.max_health = actor.shown_health = obj.health
        return actor

    def add(self, actor: Actor) -> Actor:
        """Put an actor from `create` on the stage, and start its spawn animation."""
        actor.behaviour.attach(self, actor)
        if actor.fighter.lifespan is not None:
            actor.clock.life_left = int(actor.fighter.lifespan * SECOND)
        actor.energy = actor.fighter.energy
        self._register(actor)
        start_animation(self, actor, NO_ANIMATION)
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
        facing, width = -1 if stage.runs_left else 1, stage.screen[0]
        places = (
            (self.memory.camera_x + (facing * along % width if along % width else x), deep)
            for along in range(x, x + width, 4)
            for deep in chain(range(z, stage.near + 1, 3), range(stage.far, z, 3))
        )
        found = self._first_with_floor(islice(places, _MAX_TRIES), entrance.y)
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
        if sound := own or self.built_in_sounds.get(stock):
            self.report(EventKind.SOUND, actor, sound)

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
        else:
            actor.slot = len(slots)
        slots[actor.slot : actor.slot + 1] = [actor]
        self.state.entities[actor.id] = self.state.active[actor.id] = actor
        self.index.add(actor)

    def _behaviour(self, name: str) -> StageBehaviour:
        return self._behaviours.get(name) or self._behaviours["none"]

    def _rebuild(self) -> None:
        memory, rules = self.memory, self.collision
        self.stage = memory.stage = stage = self.project.stages.get(memory.stage.id) or memory.stage
        holes = map(rules.hole_with_defaults, stage.holes)
        self.terrain = StageTerrain(stage.walls, holes, rules.edges_count)
        self.gravity = f32(stage.gravity)
        self.built_in_sounds = {sound.name.lower(): sound.id for sound in self.project.sounds}
        self.pending_entries = [it for it in reversed(stage.entries) if it.id not in memory.fired]
        actors = self.actors()
        self.index = SpatialIndex(actors)
        entries = {entry.id: entry for entry in stage.entries}
        for actor in actors:
            actor.behaviour.attach(self, actor)
            if actor.entry and entries.get(actor.entry.id) != actor.entry:
                _sync_spawn(self, actor, actor.entry, entries.get(actor.entry.id))

    def _rebind(self, entity: Actor) -> None:
        was = entity.object
        obj = with_weapon(self.project, self._object(was.id), entity.weapon.number)
        if obj is was:
            return
        entity.object = obj
        resume_animation(self, entity)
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
    del world.memory.fired[was.id]
    if edited:
        world.pending_entries.append(edited)
