"""An entity on a stage. Every time here is a tick of the world's clock."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from engine.model.angles import QUARTER_TURN
from engine.model.base import Frozen, Id
from engine.model.fighter import Fighter
from engine.model.stage import Spawn
from engine.sim.entity import Entity

if TYPE_CHECKING:
    from engine.sim.stage.behaviour import StageBehaviour

SECOND = 200
_NEVER = -1
RIGHT, LEFT = QUARTER_TURN, -QUARTER_TURN
OUT_OF_PLAY = 100_000.0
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


class SubjectTo(Frozen, frozen=True):
    """OpenBOR's `subject_to_*` flags and the like. `Fighter` has a field to override each."""

    feels_gravity: bool = False
    feels_walls: bool = False
    feels_holes: bool = False
    feels_platforms: bool = False
    feels_obstacles: bool = False
    feels_screen: bool = False
    feels_far_limit: bool = False
    feels_near_limit: bool = False
    keeps_base: bool = False
    bounces: bool = False


class Pause(Frozen, frozen=True):
    """The hit pause from an attacker's latest hit, and the frame that it was on."""

    frame: int
    due: int
    until: int


@dataclass(slots=True)
class Clock:
    """When an actor next thinks, falls and moves, and when it last did."""

    born: int = 0
    think_period: int = 2
    next_think: int = 0
    next_fall: int = 0
    next_move: int = 0
    next_energy: int = 0
    thought_at: int = _NEVER
    animated_at: int = _NEVER
    fell_at: int = _NEVER
    moved_at: int = _NEVER
    frozen_until: int = 0
    life_left: int | None = None


@dataclass(slots=True)
class Movement:
    """An actor's pending step, the platform that it rides, and its run and jump."""

    speed_factor: int = 1
    """2 for an actor that moves its whole speed on every tick, and 1 for half of it."""
    step_x: float = 0.0
    """The move along X that is still to be made on this tick."""
    step_z: float = 0.0
    carry: tuple[float, float] = (0.0, 0.0)
    """The latest move, which actors that ride this one make too."""
    platform: Actor | None = None
    has_bumped_head: bool = False
    is_running: bool = False
    pending_jump: tuple[float, float, str] = (0.0, 0.0, "")
    """The upward speed, forward speed and animation of the jump that it crouches for."""


@dataclass(slots=True)
class Combo:
    """What an actor's attacks have done: its place in the attack chain, and its hits."""

    chain: int = 0
    chain_until: int = 0
    hits: int = 0
    last_target: Id = ""
    pause: Pause | None = None


@dataclass(slots=True)
class Grab:
    """The link between a grabbing actor and the grabbed one."""

    partner: Actor | None = None
    """The actor that this one grabs, or is grabbed by."""
    is_holding: bool = False
    is_walking: bool = False


@dataclass(slots=True)
class Weapon:
    """The weapon that an actor holds, and its shots left."""

    item: Id = ""
    number: int = 0
    shots: int = 0


@dataclass(slots=True)
class Damage:
    """What the attacks of others have done to an actor."""

    kind: str = "normal"
    attackers: tuple[Id, ...] = ()
    """The latest attackers, whose current attacks cannot hit the actor again."""
    safe_until: int = _NEVER
    knockdown: float = 0.0
    knockdown_until: int = 0
    juggled: int = 0
    pains: int = 0
    """How many hits it has taken without getting out of its pain."""
    is_blasted: bool = False
    is_thrown: bool = False
    lands_safely: bool = False
    on_landing: int = 0
    """The damage that the actor takes when it lands."""


@dataclass(slots=True)
class Effects:
    """Invincibility, sealed moves, blinking and colours."""

    invincible_until: int = 0
    blink_until: float = 0.0
    seal: int = 0
    seal_until: int = 0
    remap: int = 0
    forced_remap: int = 0
    forced_remap_until: int = 0


@dataclass(slots=True)
class AiMemory:
    """What the enemy AI remembers."""

    target: str = ""
    next_decision: int = 0
    next_attack: int = 0
    position: tuple[float, float] = (0.0, 0.0)
    """Where the actor was at its last decision, which shows whether it is stuck."""


@dataclass(slots=True, eq=False, kw_only=True)
class Actor(Entity):
    """A fighter, item, obstacle or missile in a `StageWorld`. Positions are rounded with `f32`."""

    behaviour: StageBehaviour
    fighter: Fighter = field(default_factory=Fighter)
    subject_to: SubjectTo = field(default_factory=SubjectTo)
    side: str = ""
    """The entity type that others' `candamage` and `hostile` lists match, such as "enemy"."""
    entry: Spawn | None = None
    owner: Id = ""
    """The actor that shot this missile."""
    hurts: tuple[str, ...] = ()
    """The entity types that this missile can hit, taken from its owner."""
    player: int | None = None
    slot: int = 0
    """The actor's place in the update order."""
    strip: float = 0.0
    """The strip of the spatial index that lists the actor."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    floor: float = 0.0
    """Its base: the height at which it would come to rest."""
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0

    action: Action = Action.FREE
    until: int = 0
    """When the action may end."""
    is_controlled: bool = True
    """False leaves it to its animations and to physics."""
    max_health: int = 0
    shown_health: int = 0
    energy: int = 0
    is_dead: bool = False
    is_down: bool = False
    is_falling: bool = False

    clock: Clock = field(default_factory=Clock)
    motion: Movement = field(default_factory=Movement)
    combo: Combo = field(default_factory=Combo)
    grab: Grab = field(default_factory=Grab)
    weapon: Weapon = field(default_factory=Weapon)
    damage: Damage = field(default_factory=Damage)
    effects: Effects = field(default_factory=Effects)
    ai: AiMemory = field(default_factory=AiMemory)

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


_FLASH_PERIOD, _FLASH_LENGTH = 20, 5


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
