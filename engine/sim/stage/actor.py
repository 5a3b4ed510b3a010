"""An entity on a stage. Every time here is a tick of the stage's clock, `StageWorld.now`."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, final

from engine.model.angles import QUARTER_TURN
from engine.model.fighter import Fighter
from engine.model.stage import Spawn
from engine.script.state import Instance, Variables
from engine.sim.clips import HELD, ClipSet
from engine.sim.entity import Entity
from engine.sim.stage.action import Action
from engine.sim.stage.actor_parts import (
    NEVER,
    AiMemory,
    Binding,
    Clock,
    Combo,
    Damage,
    Effects,
    Movement,
    Stance,
)
from engine.sim.stage.flags import type_name
from engine.sim.stage.stats import FighterStats
from engine.sim.stage.traits import Traits
from engine.snapshots.journal import Stateful, fields_of

if TYPE_CHECKING:
    from engine.sim.stage.behaviour import StageBehaviour

RIGHT: Final = QUARTER_TURN
LEFT: Final = -QUARTER_TURN
OUT_OF_PLAY: Final = 100_000.0
"""The Z of an item that has been picked up."""

_LONGEST_CHAIN: Final = 16


@final
class Handle(Stateful):
    """What a script holds in place of an actor.

    As in OpenBOR, a new actor takes over a removed one's handle, and scripts may count on that.
    """

    def __init__(self, actor: Actor) -> None:
        super().__init__()
        self.actor = actor
        self.number = 0
        self.sort_id = 0
        """Of two actors at one depth, the one with the greater number is drawn in front."""

    def set_number(self, number: int) -> None:
        self.number, self.sort_id = number, number * 100


@final
class Actor(Entity):
    """A fighter, item, obstacle or missile in a `StageWorld`. Positions are rounded with `f32`."""

    unkeyed: ClassVar[tuple[str, ...]] = ("stats",)

    def __init__(
        self,
        actor_id: str,
        clips: ClipSet,
        behaviour: StageBehaviour,
        stats: FighterStats,
        traits: Traits,
    ) -> None:
        super().__init__(actor_id, clips.object.name, clips)
        self.behaviour = behaviour
        self.stats = stats
        self.traits = traits
        self.own_model: str = clips.object.id
        """The id of its object when it has no weapon."""
        self.type = 0
        """Its entity type, which others' `candamage` and `hostile` match."""
        self.handle = Handle(self)
        self.slot = 0
        """Its place in the update order."""
        self.strip = 0
        """The strip of the spatial index that lists it."""
        self.entry: Spawn | None = None
        self.origin = ""
        """What made it, as OpenBOR's `SPAWN_TYPE_` constants name that."""
        self.player = 0
        """The player who controls it, or who gets the score for its hits."""
        self.is_boss = False

        self.x: float = 0.0
        self.y: float = 0.0
        self.z: float = 0.0
        self.floor = 0.0
        """Its base: the height at which it would come to rest."""
        self.vx = 0.0
        self.vy = 0.0
        self.vz = 0.0

        self.due = 0
        """The tick on which the next frame is due, or -1 for never."""
        self.is_reversed = False
        """Whether its animation plays backwards."""
        self.previous_role = ""
        self.action = Action.FREE
        self.until = 0
        """When its wait ends: that of its action, or of the AI for a new goal."""
        self.is_controlled = True
        """False leaves it to its animations and to physics."""
        self.max_health = self.health
        self.shown_health = 0
        self.energy = traits.max_energy
        self.shown_energy = 0
        self.is_dead = False
        self.is_corpse = False
        self.is_down = False
        self.is_falling = False
        self.is_spent_on_hit = False
        self.fuse = 0

        self.owner: Actor | None = None
        """Who shot it."""
        self.parent: Actor | None = None
        """Who spawned or summoned it."""
        self.summoned: Actor | None = None
        self.opponent: Actor | None = None
        """Whom it last hit, or was hit by."""
        self.partner: Actor | None = None
        """Whom it holds, or is held by."""
        self.is_holding = False
        self.can_be_held = True
        self.weapon: Actor | None = None
        """The item that it has picked up, which waits out of play until it is dropped."""
        self.has_fired = False
        """Whether its attack has shot something, and so uses up one of the weapon's shots."""

        self.clock = Clock()
        self.stance = Stance()
        self.motion = Movement()
        self.combo = Combo()
        self.damage = Damage(traits)
        self.effects = Effects()
        self.ai = AiMemory()
        self.binding: Binding | None = None
        self.hooks: dict[str, Instance] = {}
        """Its scripts, by their event."""
        self.variables: Variables | None = None

    @property
    def fighter(self) -> Fighter:
        return self.stats.fighter

    @property
    def side(self) -> str:
        """The name of its entity type, such as "enemy"."""
        return type_name(self.type)

    @property
    def facing(self) -> int:
        """Return 1 if the actor faces right, and -1 if it faces left."""
        return 1 if self.yaw > 0 else -1

    @property
    def playback(self) -> int:
        """Return 1 while its animation plays forwards, -1 backwards, and 0 once it has ended."""
        return (-1 if self.is_reversed else 1) if self.animating else 0

    @property
    def is_in_air(self) -> bool:
        return not -0.1 < self.y - self.floor < 0.1

    @property
    def is_vulnerable(self) -> bool:
        """Whether the AI, a grab or a step counts it as having a body box."""
        return self.frame >= self.clip.targetable_from

    @property
    def height(self) -> int:
        """Return the actor's height in its current animation."""
        return self.clip.height or self.stats.height

    @property
    def holder(self) -> Actor:
        """The actor at the end of the chain of owners, which is itself unless it is a missile."""
        top = self
        # Scripts can make the chain a ring.
        for _ in range(_LONGEST_CHAIN):
            if top.owner is None:
                break
            top = top.owner
        return top

    def start_delay(self, ticks: int, now: int) -> None:
        if self.animating:
            self.due = NEVER if ticks == HELD else now + self.traits.changed_delay(ticks)
            self.combo.paused_until = 0

    def face(self, towards: float) -> None:
        """Face right if `towards` is above 0, and left if it is below."""
        if towards:
            self.yaw = RIGHT if towards > 0 else LEFT

    def face_actor(self, other: Actor) -> None:
        """Face another actor, or left if that is at the same X."""
        self.yaw = RIGHT if self.x < other.x else LEFT

    def turn_round(self) -> None:
        self.yaw = LEFT if self.yaw > 0 else RIGHT

    def ahead(self, distance: float) -> float:
        """Return a distance along X in the direction that the actor faces."""
        return distance if self.yaw > 0 else -distance

    def stop(self) -> None:
        self.vx = self.vz = 0.0

    def oppose(self, other: Actor) -> None:
        """Make two actors each other's opponent. A missile stands for its owner."""
        own, others = self.holder, other.holder
        own.opponent = self.opponent = others
        others.opponent = other.opponent = own

    def hold(self, victim: Actor) -> None:
        """Link the actor to a victim in a grab."""
        self.release_grab()
        victim.release_grab()
        self.partner, victim.partner, self.is_holding = victim, self, True

    def release_grab(self) -> None:
        """End the actor's grab, on both sides."""
        if partner := self.partner:
            partner.partner, partner.is_holding = None, False
        self.partner, self.is_holding = None, False

    def is_bound_with(self, flag: int) -> bool:
        """Return whether the actor is bound to another, with this flag in its binding."""
        binding = self.binding
        return binding is not None and binding.target is not None and bool(binding.config & flag)

    def removed_copy(self) -> Actor:
        """Return an actor that is not on the stage, from which a script can read how this was."""
        copy = Actor(self.id, self.clips, self.behaviour, self.stats, self.traits)
        for name in fields_of(self).names:
            setattr(copy, name, getattr(self, name))
        copy.handle, copy.hooks, copy.is_gone = Handle(copy), {}, True
        return copy

    def forget(self, gone: Actor) -> None:
        """Drop its references to an actor that has been removed."""
        if self.owner is gone:
            self.owner = gone.owner
        if self.opponent is gone:
            self.opponent = None
        if self.combo.last_target is gone:
            self.combo.last_target = None
        if self.motion.platform is gone:
            self.motion.platform = None
        if self.binding is not None and self.binding.target is gone:
            self.binding.target = None
