"""The running game on a side-scrolling stage."""

from collections.abc import Hashable
from typing import ClassVar, Final, final

from msgspec.structs import replace

from engine.model.animation import EMPTY_BOX, Attack
from engine.model.base import Id
from engine.model.commands import Launch
from engine.model.events import EventKind
from engine.model.fighter_defaults import ticks
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.sets import Phase
from engine.model.stage import Entry, Spawn, Stage
from engine.sim.animation import change_object, start_animation
from engine.sim.clips import NO_CLIP
from engine.sim.entity import Status
from engine.sim.stage.actor import LEFT, RIGHT, Actor
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.flags import NONE, PLAYER, TEXT, TYPES
from engine.sim.stage.hooks import StageScripts
from engine.sim.stage.inheritance import Inheritance
from engine.sim.stage.keys import PADS
from engine.sim.stage.pads import Pad
from engine.sim.stage.progress import SetProgress
from engine.sim.stage.ruleset import StageRules
from engine.sim.stage.spatial_index import SpatialIndex
from engine.sim.stage.state import LastHit, Party, StageSetting, StageState
from engine.sim.stage.stats import FighterStats, stats_of
from engine.sim.stage.traits import Traits
from engine.sim.world import World
from engine.terrain.float32 import f32
from engine.terrain.stage import StageTerrain

_LONGEST_CHAIN: Final = 16
_MAX_ACTORS: Final = 5000
"""Limits that stop an object that creates itself."""


@final
class StageWorld(World[Actor]):
    """A run of a side-scrolling stage, with its terrain, players and spatial index.

    Tick 0, on which the players and the first entries spawn, has been run by the time it is made.
    """

    unkeyed: ClassVar[tuple[str, ...]] = ("setting", "_stage_rules", "watch", "read_buttons")

    def __init__(self, project: Project, stage: Stage, rules: StageRules, party: Party) -> None:
        super().__init__(project, rules)
        self._stage_rules = rules
        self.physics, self.collision, self.combat = rules.physics, rules.collision, rules.combat
        self.progress = SetProgress(project, stage.id, party.level_set, len(party.players))
        self.progress.is_before_step = party.from_start
        stage = self.progress.as_listed(project, stage)
        self.setting = StageSetting(project, stage, rules.collision)
        self.memory = StageState(self.setting, party.scrolled, 0)
        self.index = SpatialIndex()
        self.now = 0
        """The ticks since the stage began. An actor's times are on this clock."""
        self.pads = [Pad(number) for number in range(PADS)]
        for pad, name in zip(self.pads, party.players, strict=False):
            pad.object, pad.has_played = name, bool(name)
        if party.from_start and not any(party.players):
            self.pads[0].has_played = True
        self.credits = 0
        """The continues that the players share."""
        self.has_party = any(pad.has_played for pad in self.pads)
        self.spawning_player = 0
        """The player who spawned last. Any new `type player` actor counts as theirs."""
        self.read_buttons: frozenset[str] | None = None
        """The buttons that the pads have read, or None if they must read them again."""
        self.last_hit = LastHit()
        self.attacks_made = 1
        self.energy_recovery: int = self.progress.level_set.energy_recovery
        """How energy comes back: 0 with time, 1 with hits, 2 never."""
        self.inheritance = Inheritance()
        self.scripts = StageScripts(self, rules.builtins)
        self.watch = party.watch
        self._handles = 0
        self._arriving = 0
        if party.seed is not None:
            self.state.rng.reseed(party.seed)
        self.state.buttons = frozenset(party.held)
        self._update()

    @property
    def stage(self) -> Stage:
        return self.setting.stage

    @property
    def terrain(self) -> StageTerrain:
        return self.setting.terrain

    def time(self) -> int:
        return self.now

    def key(self) -> Hashable:
        # Unlike those in rooms, times on a stage are counted from its start.
        return self.state.tick, super().key()

    def actors(self) -> list[Actor]:
        return [actor for actor in self.memory.slots if not actor.is_gone]

    def is_frozen(self, actor: Actor) -> bool:
        """Return whether an attack has frozen an actor, or it waits for a text to end."""
        effects = actor.effects
        return (effects.is_frozen and effects.frozen_until > self.now) or (
            self.memory.text_box is not None and actor.type != TEXT
        )

    def is_hostile(self, actor: Actor, other: Actor) -> bool:
        return self.is_among(actor.traits.hunts, actor, other)

    def is_among(self, types: int, actor: Actor, other: Actor) -> bool:
        """Return whether the other is of these types, and not a player that a player must spare."""
        return bool(types & other.type) and (
            self.setting.players_fight or not actor.type & other.type & PLAYER
        )

    def spawn(
        self, object_id: Id, x: float, y: float, z: float, facing: int, acts_as: str = ""
    ) -> Actor | None:
        """Put a new actor on the stage. The caller runs its `onspawnscript` once it is set up.

        Return None if its object is missing or the stage is full. `acts_as` names an entity type to
        use in place of the object's.
        """
        is_full = self._arriving > _LONGEST_CHAIN or len(self.state.entities) >= _MAX_ACTORS
        if is_full or object_id not in self.project.objects:
            return None
        obj = self.inheritance.model(self.project, object_id)
        now, side = self.now, acts_as or obj.behaviour
        traits = self.traits_of(obj, side)
        behaviour = self.behaviour(side).for_variety(self, traits.variety)
        actor = Actor(self.new_id(), self.clips_of(obj), behaviour, self.stats_of(obj), traits)
        actor.type = 0 if actor.fighter.has_no_type and not acts_as else TYPES.get(side, NONE)
        actor.clock.born, actor.clock.next_think, actor.clock.next_move = now, now + 1, now + 1
        actor.x, actor.y, actor.z = f32(x), f32(y), f32(z)
        actor.yaw, actor.status = RIGHT if facing > 0 else LEFT, Status.RUNNING
        if actor.fighter.lifespan is not None:
            actor.clock.life_left = ticks(actor.fighter.lifespan)
        if actor.type & PLAYER:
            actor.player = self.spawning_player
        if actor.type & TEXT:
            self.memory.text_box = actor
        self._register(actor)
        self.last_hit.add_target(actor)
        start_animation(self, actor, NO_CLIP)
        self._arriving += 1
        try:
            self.scripts.attach(actor)
            # The script of the first frame finds no target yet.
            hunts, traits.hunts = traits.hunts, 0
            behaviour.on_spawn(self, actor)
            traits.hunts = hunts or traits.hunts
        finally:
            self._arriving -= 1
        return actor

    def spawn_effect(self, actor: Actor, object_id: Id, origin: str) -> None:
        """Spawn dust or the like where an actor is. It is removed when its animation ends."""
        if object_id and (effect := self.spawn(object_id, actor.x, actor.y, actor.z, actor.facing)):
            effect.origin, effect.floor, effect.is_effect = origin, actor.y, True
            self.scripts.fire(effect, "onspawnscript")

    def create_effect(self, entity: Actor, object_id: Id) -> None:
        origin = "DUST_JUMP" if entity.vy > 0 else "DUST_DROP" if entity.is_in_air else "DUST_LAND"
        self.spawn_effect(entity, object_id, origin)

    def run_frame_script(self, entity: Actor) -> bool:
        if entity.hooks and entity.animating and not self.scripts.enter_frame(entity):
            return False
        if not entity.frame and self.memory.scenery.quake:
            self.memory.scenery.begin_animation(entity.clip.animation)
        return True

    def traits_of(self, obj: Object, side: str) -> Traits:
        """Return the settings that an actor of this object starts with, as this entity type."""
        typed = obj if side == obj.behaviour else replace(obj, behaviour=side)
        return Traits(self.stats_of(typed).fighter, side, self.setting.options)

    def stats_of(self, obj: Object) -> FighterStats:
        return stats_of(obj, self.project.options)

    def behaviour(self, name: str) -> StageBehaviour:
        behaviours = self._stage_rules.behaviours
        return behaviours.get(name) or behaviours["none"]

    def behaviour_of(self, entity: Actor) -> StageBehaviour:
        return entity.behaviour

    def remove(self, entity: Actor) -> None:
        self.kill(entity, "AUTOKILL_ANIMATION_COMPLETE_UNDEFINED_LOOP_MAX")

    def kill(self, actor: Actor, cause: str) -> None:
        """Remove an actor at once, and those that die with it.

        `cause` is the end of the name of one of OpenBOR's `KILL_ENTITY_TRIGGER_` constants.
        """
        self.scripts.before_kill(actor, cause)
        if actor.is_gone:
            return
        memory, summoned, kills = self.memory, actor.summoned, actor.fighter.summon_kill
        World.remove(self, actor)
        self.index.remove(actor)
        memory.vacant, memory.full_below = memory.vacant + 1, min(memory.full_below, actor.slot)
        actor.release_grab()
        self.scripts.detach(actor)
        if actor.parent is not None and actor.parent.summoned is actor:
            actor.parent.summoned = None
        actor.health, actor.weapon, actor.parent, actor.summoned = 0, None, None, None
        if kills == 1 and summoned is not None:
            summoned.parent = None
            self._kill_child(summoned, "PARENT_KILL_SUMMON")
        for pad in self.pads:
            if pad.actor is actor:
                pad.actor = None
        if memory.text_box is actor:
            memory.text_box = next(iter(self.index.members(TEXT)), None)
        if actor.stats.is_only_shown and actor.is_effect and not self.scripts.is_used:
            return
        for other in memory.slots:
            if other.parent is actor:
                other.parent = None
                if kills == 2:
                    self._kill_child(other, "PARENT_KILL_ALL")
            other.forget(actor)

    def deal_all_health(self, actor: Actor, kind: str) -> bool:
        """Have an actor take its whole health as damage. Return False if it cannot be hurt."""
        if actor.behaviour.can_be_hurt:
            actor.behaviour.take_hit(self, actor, actor, self.own_attack(kind, actor.health))
        return actor.behaviour.can_be_hurt

    def own_attack(self, kind: str, damage: int) -> Attack:
        """Return an attack that the game itself deals, with the usual knockback."""
        options = self.setting.options
        knockback = Launch(options.knockback_y, options.knockback_x, options.knockback_z)
        return Attack(EMPTY_BOX, damage, kind, knockback=knockback)

    def play_sound(self, actor: Actor, own: Id = "", stock: str = "") -> None:
        """Play the sound `own`, or else the engine's built-in sound with the name `stock`."""
        if sound := own or self.setting.built_in_sounds.get(stock):
            self.report(EventKind.SOUND, actor, sound)

    def play_stock_sound(self, name: str) -> None:
        """Play one of the engine's built-in sounds that comes from no actor."""
        if sound := self.setting.built_in_sounds.get(name):
            self.report_of(EventKind.SOUND, "", sound)

    def restart_clock(self) -> None:
        self.memory.started_at, self.now = self.state.tick, 0

    def begin_phase(self, phase: Phase) -> None:
        """Begin a screen between two stages."""
        self.progress.phase, self.progress.phase_until, self.progress.scene = phase, 0, ""
        self.memory.camera_x = self.memory.camera_y = 0.0
        self.restart_clock()

    def clear_stage(self) -> None:
        """Remove all actors and the stage's scripts. No actor dies of it."""
        memory = self.memory
        for actor in self.actors():
            self.scripts.before_kill(actor, "ALL")
            self.scripts.detach(actor)
        for actor in self.actors():
            World.remove(self, actor)
        for pad in self.pads:
            pad.actor = None
        memory.spare_handles += [actor.handle for actor in memory.slots[::-1]]
        memory.slots, memory.vacant, memory.text_box = [], 0, None
        self.index, self.last_hit = SpatialIndex(), LastHit()
        self.scripts.unload_stage()

    def enter_stage(self, stage: Stage) -> None:
        """Begin another stage, at tick 0 of its own clock. Without music it keeps the last."""
        # Scripts may have spawned actors between the stages.
        self.clear_stage()
        self.begin_phase(Phase.LOADING)
        self.set_stage(stage)
        before, self.memory = self.memory, StageState(self.setting, 0, self.state.tick)
        self.memory.spare_handles = before.spare_handles
        if not stage.music:
            self.memory.scenery.music = before.scenery.music

    def set_stage(self, stage: Stage) -> None:
        """Go on with other terrain or settings for the same stage."""
        self.setting = StageSetting(self.project, stage, self.collision)
        self.memory.scenery.take_speeds(stage)

    def _kill_child(self, child: Actor, cause: str) -> None:
        if self.memory.is_won or not self.deal_all_health(child, "sub_entity_parent_kill"):
            self.kill(child, cause)

    def _register(self, actor: Actor) -> None:
        """Add an actor to the update order, the entity tables and the spatial index."""
        memory = self.memory
        slots = memory.slots
        if memory.vacant:
            actor.slot = memory.full_below
            while not slots[actor.slot].is_gone:
                actor.slot += 1
            memory.vacant, memory.full_below = memory.vacant - 1, actor.slot
            actor.handle, slots[actor.slot] = slots[actor.slot].handle, actor
        else:
            actor.slot = len(slots)
            slots.append(actor)
            memory.full_below = actor.slot
            if memory.spare_handles:
                actor.handle = memory.spare_handles.pop()
            else:
                actor.handle.set_number(self._handles)
                self._handles += 1
        actor.handle.actor = self.state.entities[actor.id] = self.state.active[actor.id] = actor
        self.index.add(actor)

    def _follow_edit(self, before: Project) -> None:
        self.progress.follow_edit(self.project)
        stage = self.project.stages.get(self.stage.id) or self.stage
        if stage is not before.stages.get(stage.id):
            self.memory.list_pending_entries(stage)
            self.set_stage(self.progress.as_listed(self.project, stage))
        else:
            self.set_stage(self.stage)
        self.scripts.follow_edit()
        self.index, actors = SpatialIndex(), self.actors()
        for actor in actors:
            self.index.add(actor)
        entries = {entry.id: entry for entry in stage.entries}
        for actor in actors:
            if actor.entry and actor.entry.id and entries.get(actor.entry.id) != actor.entry:
                _sync_spawn(self, actor, actor.entry, entries.get(actor.entry.id))

    def _rebind(self, entity: Actor) -> None:
        was, obj = entity.object, self.inheritance.model(self.project, entity.object.id)
        if obj is was:
            return
        is_own_type = entity.type == TYPES.get(was.behaviour) and entity.owner is None
        side_before = was.behaviour if is_own_type else entity.side
        side = obj.behaviour if is_own_type and entity.id != self._hero_id() else side_before
        change_object(self, entity, self.clips_of(obj))
        entity.stats = self.stats_of(obj)
        entity.traits.follow_edit(self.traits_of(was, side_before), self.traits_of(obj, side))
        if obj.health != was.health and entity.max_health == was.health:
            entity.max_health, entity.health = obj.health, min(entity.health, obj.health)
        if side != side_before:
            entity.behaviour = self.behaviour(side).for_variety(self, entity.traits.variety)
            entity.type = TYPES.get(side, entity.type)

    def _hero_id(self) -> Id:
        return self.state.hero.id if self.state.hero else ""


def _sync_spawn(world: StageWorld, actor: Actor, was: Spawn, edited: Entry | None) -> None:
    """Apply an edit of a spawn: move its actor if it was dragged, and else fire it again."""
    if isinstance(edited, Spawn) and (edited.object, edited.health) == (was.object, was.health):
        x, z = actor.x + edited.x - was.x, actor.z + edited.z - was.z
        world.index.move_to(actor, f32(x), f32(z))
        actor.entry, actor.name = edited, edited.alias or actor.object.name
        actor.effects.remap = edited.remap
        return
    world.kill(actor, "NONE")
    world.memory.fired.discard(was.id)
    if edited:
        world.memory.pending_entries.append(edited)
