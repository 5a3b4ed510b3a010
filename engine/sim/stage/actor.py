"""An entity on a stage. Every time here is a tick of the world's clock."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Final, NamedTuple, final

from engine.model.angles import QUARTER_TURN
from engine.model.base import Id
from engine.model.fighter import Fighter
from engine.model.stage import Spawn
from engine.sim.clips import HELD, ClipSet
from engine.sim.entity import Entity
from engine.sim.stage.stats import stats_of
from engine.snapshots.journal import Stateful

if TYPE_CHECKING:
    from engine.sim.stage.behaviour import StageBehaviour

SECOND: Final = 200
_NEVER: Final = -1
RIGHT: Final = QUARTER_TURN
LEFT: Final = -QUARTER_TURN
OUT_OF_PLAY: Final = 100_000.0
"""The Z of an item that has been picked up."""


class Action(StrEnum):
    """What an actor is doing. An action runs to its end before anything new is decided."""

    FREE = "free"
    SPAWN = "spawning"
    DROP = "dropping in"
    TURN = "turning"
    CROUCH = "about to jump"
    JUMP = "jumping"
    WALK_OFF = "walking off an edge"
    RECOVER = "recovering"
    PREPARE = "about to attack"
    ATTACK = "attacking"
    BLOCK = "blocking"
    HOLD = "holding"
    HOLD_ATTACK = "hitting whom it holds"
    HELD = "held"
    PAIN = "in pain"
    FALL = "falling"
    LIE = "lying"
    RISE = "rising"
    BREAK = "breaking"
    VANISH = "vanishing"
    REMAIN = "dead"


class Pause(NamedTuple):
    """The hit pause from an attacker's latest hit, and the frame that it was on."""

    frame: int
    due: int
    until: int


@final
class Clock(Stateful):
    """When an actor next thinks, falls and moves, and when it last did."""

    def __init__(self) -> None:
        super().__init__()
        self.born = 0
        self.think_period = 2
        self.next_think = 0
        self.next_fall = 0
        self.next_move = 0
        self.next_energy = 0
        self.thought_at = _NEVER
        self.animated_at = _NEVER
        self.fell_at = _NEVER
        self.moved_at = _NEVER
        self.frozen_until = 0
        self.life_left: int | None = None


@final
class Movement(Stateful):
    """An actor's pending step, the platform that it rides, and its run and jump."""

    def __init__(self) -> None:
        super().__init__()
        self.speed_factor = 1
        """2 for an actor that moves its whole speed on every tick, and 1 for half of it."""
        self.step_x = 0.0
        """The move along X that is still to be made on this tick."""
        self.step_z = 0.0
        self.carry: tuple[float, float] = (0.0, 0.0)
        """The latest move, which actors that ride this one make too."""
        self.platform: Actor | None = None
        self.has_bumped_head = False
        self.is_running = False
        self.pending_jump: tuple[float, float, str] = (0.0, 0.0, "")
        """The upward speed, forward speed and animation of the jump that it crouches for."""


@final
class Combo(Stateful):
    """What an actor's attacks have done: its place in the attack chain, and its hits."""

    def __init__(self) -> None:
        super().__init__()
        self.chain = 0
        self.chain_until = 0
        self.hits = 0
        self.last_target: Id = ""
        self.pause: Pause | None = None


@final
class Grab(Stateful):
    """The link between a grabbing actor and the grabbed one."""

    def __init__(self) -> None:
        super().__init__()
        self.partner: Actor | None = None
        """The actor that this one grabs, or is grabbed by."""
        self.is_holding = False
        self.is_walking = False


@final
class Weapon(Stateful):
    """The weapon that an actor holds, and its shots left."""

    def __init__(self) -> None:
        super().__init__()
        self.item: Id = ""
        self.number = 0
        self.shots = 0


@final
class Damage(Stateful):
    """What the attacks of others have done to an actor."""

    def __init__(self) -> None:
        super().__init__()
        self.kind = "normal"
        self.attackers: tuple[Id, ...] = ()
        """The latest attackers, whose current attacks cannot hit the actor again."""
        self.safe_until = _NEVER
        self.knockdown = 0.0
        self.knockdown_until = 0
        self.juggled = 0
        self.pains = 0
        """How many hits it has taken without getting out of its pain."""
        self.is_blasted = False
        self.is_thrown = False
        self.lands_safely = False
        self.on_landing = 0
        """The damage that the actor takes when it lands."""


@final
class Effects(Stateful):
    """Invincibility, sealed moves, blinking and colours."""

    def __init__(self) -> None:
        super().__init__()
        self.invincible_until = 0
        self.blink_until = 0.0
        self.seal = 0
        self.seal_until = 0
        self.remap = 0
        self.forced_remap = 0
        self.forced_remap_until = 0


@final
class AiMemory(Stateful):
    """What the enemy AI remembers."""

    def __init__(self) -> None:
        super().__init__()
        self.target = ""
        self.next_decision = 0
        self.next_attack = 0
        self.position: tuple[float, float] = (0.0, 0.0)
        """Where the actor was at its last decision, which shows whether it is stuck."""


@final
class Actor(Entity):
    """A fighter, item, obstacle or missile in a `StageWorld`. Positions are rounded with `f32`."""

    unkeyed: ClassVar[tuple[str, ...]] = ("stats",)

    def __init__(self, actor_id: Id, clips: ClipSet, behaviour: StageBehaviour, side: str) -> None:
        super().__init__(actor_id, clips.object.name, clips)
        self.behaviour = behaviour
        self.stats = stats_of(clips.object)
        self.subject_to = behaviour.subject_to
        self.due = 0
        """The tick on which the next frame is due, or -1 for never."""
        self.side = side
        """The entity type that others' `candamage` and `hostile` lists match, such as "enemy"."""
        self.entry: Spawn | None = None
        self.owner: Id = ""
        """The actor that shot this missile."""
        self.hurts: tuple[str, ...] = ()
        """The entity types that this missile can hit, taken from its owner."""
        self.player: int | None = None
        self.slot = 0
        """The actor's place in the update order."""
        self.strip = 0
        """The strip of the spatial index that lists the actor."""

        self.x: float = 0.0
        self.y: float = 0.0
        self.z: float = 0.0
        self.floor = 0.0
        """Its base: the height at which it would come to rest."""
        self.vx = 0.0
        self.vy = 0.0
        self.vz = 0.0

        self.action = Action.FREE
        self.until = 0
        """When the action may end."""
        self.is_controlled = True
        """False leaves it to its animations and to physics."""
        self.max_health = self.health
        self.shown_health = self.health
        self.energy = 0
        self.is_dead = False
        self.is_down = False
        self.is_falling = False

        self.clock = Clock()
        self.motion = Movement()
        self.combo = Combo()
        self.grab = Grab()
        self.weapon = Weapon()
        self.damage = Damage()
        self.effects = Effects()
        self.ai = AiMemory()

    @property
    def fighter(self) -> Fighter:
        return self.stats.fighter

    @property
    def facing(self) -> int:
        """Return 1 if the actor faces right, and -1 if it faces left."""
        return 1 if self.yaw > 0 else -1

    @property
    def is_in_air(self) -> bool:
        return not -0.1 < self.y - self.floor < 0.1

    @property
    def height(self) -> int:
        """Return the actor's height in its current animation."""
        return self.animation.height or self.fighter.height

    @property
    def hunts(self) -> tuple[str, ...]:
        """The entity types that the actor goes after (`hostile`)."""
        return self.stats.hunts or self.behaviour.hunts

    def start_delay(self, ticks: int, now: int) -> None:
        self.due = _NEVER if ticks == HELD else now + ticks

    def face(self, towards: float) -> None:
        """Face right if `towards` is above 0, and left if it is below."""
        if towards:
            self.yaw = RIGHT if towards > 0 else LEFT

    def stop(self) -> None:
        self.vx = self.vz = 0.0

    def release_grab(self) -> None:
        """End the actor's grab, on both sides."""
        if partner := self.grab.partner:
            partner.grab = Grab()
        self.grab = Grab()


_FLASH_PERIOD: Final = 20
_FLASH_LENGTH: Final = 5


def is_blinked_out(actor: Actor, now: int) -> bool:
    """Return whether a blinking actor is invisible on this tick."""
    return now < actor.effects.blink_until and now % _FLASH_PERIOD < _FLASH_PERIOD // 2


def remap_of(actor: Actor, now: int) -> int:
    """Return the remap to draw an actor with: an attack's, that of low health, or its own."""
    if now < actor.effects.forced_remap_until:
        return actor.effects.forced_remap
    if (entry := actor.entry) and entry.dying_remap and 0 < actor.health <= entry.dying_slowly:
        period = 2 * _FLASH_LENGTH if actor.health <= entry.dying_fast else _FLASH_PERIOD
        if now % period < _FLASH_LENGTH:
            return entry.dying_remap
    return actor.effects.remap
