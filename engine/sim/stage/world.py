"""A stage as the place where a World runs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from engine.model.base import Id
from engine.model.project import Project
from engine.model.stage import Entrance, Entry, Group, Spawn, Stage
from engine.sim.animation import resume, start
from engine.sim.entity import STILL, Entity, Status
from engine.sim.events import EventKind
from engine.sim.reasons import Reason
from engine.sim.stage.actor import LEFT, RIGHT, SECOND, Actor
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.float32 import f32
from engine.sim.stage.pads import Pad
from engine.sim.stage.rules import StageRules
from engine.sim.stage.spatial_index import SpatialIndex
from engine.sim.stage.weapons import armed
from engine.sim.world import World
from engine.terrain.stage import StageTerrain

CLOCK_UNIT = 2 * SECOND

_LONGEST_CHAIN, _MOST_ACTORS = 8, 5000
"""These stop an object that creates itself."""
_MOST_TRIES = 50_000
_TOO_HIGH = 1000
"""A wall that no player is put on top of."""

_Place = tuple[float, int]


class Party(NamedTuple):
    """Who plays, and from where."""

    players: Sequence[Id] = ()
    held: Set[str] = frozenset()
    """The buttons that are down on tick 0."""
    scrolled: int = 0
    """The entries before this are left out."""


@dataclass(slots=True)
class StageState:
    stage: Stage
    pads: list[Pad]
    slots: list[Actor] = field(default_factory=list)
    """The order of updating. A newcomer takes the place of one that is gone, if there is one."""
    vacant: int = 0
    camera_x: float = 0
    camera_y: float = 0
    scrolled: int = 0
    limits: dict[str, tuple[int, int]] = field(default_factory=dict)
    fired: dict[Id, Entry] = field(default_factory=dict)
    group: Group = field(default_factory=lambda: Group(""))
    is_waiting: bool = False
    time_left: int = 0
    is_won: bool = False
    scroll_stop: str = ""
    """What held the camera back on the last tick, if anything did."""
    reasons: tuple[Reason, ...] = ()


class StageSite:
    terrain: StageTerrain

    def __init__(self, stage: Stage, party: Party) -> None:
        self.stage, self.party = stage, party

    def open(self, world: World) -> None:
        stage, scrolled = self.stage, self.party.scrolled
        world.state.site = StageState(
            stage,
            [Pad(name, stage.lives) for name in self.party.players],
            camera_x=stage.camera_at(scrolled),
            scrolled=scrolled,
            fired={entry.id: entry for entry in stage.entries if entry.at < scrolled},
            time_left=stage.time * CLOCK_UNIT,
        )
        self.follow(world)

    def follow(self, world: World) -> None:
        assert isinstance(world, StageWorld)
        world.memory = memory = world.state.site
        memory.stage = world.project.stages.get(self.stage.id) or memory.stage
        world.stage = self.stage = memory.stage
        world.terrain = self.terrain = StageTerrain(
            self.stage.walls, map(world.rules.whole_hole, self.stage.holes), world.rules.edges_count
        )
        world.gravity = f32(self.stage.gravity)
        world.stock_sounds = {sound.name.lower(): sound.id for sound in world.project.sounds}
        world.coming = [it for it in reversed(self.stage.entries) if it.id not in memory.fired]
        actors = world.actors()
        world.index = SpatialIndex(actors)
        entries = {entry.id: entry for entry in self.stage.entries}
        for actor in actors:
            actor.behaviour.attach(world, actor)
            if actor.entry and entries.get(actor.entry.id) != actor.entry:
                _follow_entry(world, actor, actor.entry, entries.get(actor.entry.id))


class StageWorld(World):
    """Tick 0, on which the first entries fire, has been run by the time that it is made."""

    site: StageSite
    rules: StageRules
    # The site keeps these up to date.
    stage: Stage
    memory: StageState
    terrain: StageTerrain
    index: SpatialIndex
    gravity: float
    stock_sounds: dict[str, Id]
    coming: list[Entry]
    """The entries that have not fired, the next one last."""

    def __init__(
        self,
        project: Project,
        site: StageSite,
        rules: StageRules,
        behaviours: Mapping[str, StageBehaviour],
    ) -> None:
        self._stage_behaviours = behaviours
        self._arriving = 0
        super().__init__(project, site, rules, behaviours)
        for number in range(len(site.party.players)):
            self.bring_in(number)
        self.state.buttons = frozenset(site.party.held)
        self._update()

    def actors(self) -> list[Actor]:
        return [actor for actor in self.memory.slots if not actor.is_gone]

    def spawn(
        self,
        object_id: Id,
        x: float,
        y: float,
        z: float,
        facing: int,
        acts_as: str = "",
        **fields: object,
    ) -> Actor | None:
        """None if there is no such object. `acts_as` overrides the object's behaviour."""
        obj = self.project.objects.get(object_id)
        if (
            obj is None
            or self._arriving > _LONGEST_CHAIN
            or len(self.state.entities) >= _MOST_ACTORS
        ):
            return None
        now, behaviour = self.state.tick, self._behaviour_called(acts_as or obj.behaviour)
        actor = Actor(self.new_id(), obj.name, obj, behaviour, born=now)
        actor.next_thought = actor.next_move = now + 1
        actor.x, actor.y, actor.z = f32(x), f32(y), f32(z)
        actor.yaw, actor.status = RIGHT if facing > 0 else LEFT, Status.RUNNING
        actor.side = acts_as or obj.behaviour
        actor.health = actor.most_health = actor.shown_health = obj.health
        for name, value in fields.items():
            setattr(actor, name, value)
        behaviour.attach(self, actor)
        if actor.fighter.lifespan is not None:
            actor.life_left = int(actor.fighter.lifespan * SECOND)
        actor.energy = actor.fighter.energy
        self._enlist(actor)
        start(self, actor, STILL)
        self._arriving += 1
        behaviour.arrive(self, actor)
        self._arriving -= 1
        return actor

    def bring_in(self, number: int) -> None:
        """Put a player at its entrance, or as near to that as there is ground."""
        stage, pad = self.stage, self.memory.pads[number]
        entrance = stage.entrances[number] if number < len(stage.entrances) else Entrance()
        x = entrance.x or 20 + 30 * number
        z = min(max(stage.far + (entrance.z or 5), stage.far), stage.near)
        way, width = -1 if stage.runs_left else 1, stage.screen[0]
        places = (
            (self.memory.camera_x + (way * along % width if along % width else x), deep)
            for along in range(x, x + width, 4)
            for deep in chain(range(z, stage.near + 1, 3), range(stage.far, z, 3))
        )
        footing = self._footing(islice(places, _MOST_TRIES), entrance.y)
        place = footing or (self.memory.camera_x + x, z)
        pad.history.clear()
        pad.actor = self.spawn(pad.object, place[0], 0, place[1], way, "player", player=number)
        if number == 0:
            self.state.hero = pad.actor

    def remove(self, entity: Entity) -> None:
        assert isinstance(entity, Actor)
        if not entity.is_gone:
            super().remove(entity)
            entity.unlink()
            self.index.drop(entity)
            self.memory.vacant += 1

    def sound(self, actor: Actor, own: Id = "", stock: str = "") -> None:
        """The stock sounds are those that the game plays by itself, and go by their names."""
        if sound := own or self.stock_sounds.get(stock):
            self.report(EventKind.SOUND, actor, sound)

    def _footing(self, places: Iterable[_Place], dropped_from: int) -> _Place | None:
        """The first with a floor. A wall whose top is out of the picture is a last resort."""
        out_of_sight = None
        for x, z in places:
            if 0 <= (floor := self.terrain.floor_at(x, 0, z)) < _TOO_HIGH:
                if floor <= max(z, dropped_from, 0):
                    return x, z
                out_of_sight = out_of_sight or (x, z)
        return out_of_sight

    def _enlist(self, actor: Actor) -> None:
        slots = self.memory.slots
        if self.memory.vacant:
            actor.slot = next(place for place, each in enumerate(slots) if each.is_gone)
            self.memory.vacant -= 1
        else:
            actor.slot = len(slots)
        slots[actor.slot : actor.slot + 1] = [actor]
        self.state.entities[actor.id] = self.state.active[actor.id] = actor
        self.index.add(actor)

    def _behaviour_called(self, name: str) -> StageBehaviour:
        return self._stage_behaviours.get(name) or self._stage_behaviours["none"]

    def _rebind(self, entity: Entity) -> None:
        assert isinstance(entity, Actor)
        was = entity.object
        obj = armed(self.project, self._object(was.id), entity.weapon_number)
        if obj is was:
            return
        entity.object = obj
        resume(self, entity)
        if obj.health != was.health and entity.most_health == was.health:
            entity.most_health, entity.health = obj.health, min(entity.health, obj.health)
        if obj.behaviour != was.behaviour and entity.player is None and not entity.owner:
            entity.behaviour, entity.side = self._behaviour_called(obj.behaviour), obj.behaviour
            entity.mind = None


def _follow_entry(world: StageWorld, actor: Actor, was: Spawn, edited: Entry | None) -> None:
    """A spawn that is dragged takes its actor along. One that is changed otherwise fires again."""
    if isinstance(edited, Spawn) and (edited.object, edited.health) == (was.object, was.health):
        x, z = actor.x + edited.x - was.x, actor.z + edited.z - was.z
        world.index.put(actor, f32(x), f32(z))
        actor.entry, actor.name = edited, edited.alias or actor.object.name
        actor.remap = edited.remap
        return
    world.remove(actor)
    del world.memory.fired[was.id]
    if edited:
        world.coming.append(edited)
