"""An entity on a stage. Every time here is a tick of the world's clock."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from engine.model.base import Frozen, Id
from engine.model.fighter import Fighter
from engine.model.stage import Spawn
from engine.sim.angles import QUARTER_TURN
from engine.sim.entity import Entity

if TYPE_CHECKING:
    from engine.sim.stage.behaviour import StageBehaviour

SECOND = 200
_NEVER = -1
RIGHT, LEFT = QUARTER_TURN, -QUARTER_TURN
OUT_OF_PLAY = 100_000.0
"""The Z of an item that has been picked up."""


class Action(StrEnum):
    """What an actor is in the middle of. It is seen through before anything new is decided."""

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


class Feels(Frozen, frozen=True):
    """What an actor is subject to. `Fighter` has a field to override each."""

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
    """The one that an attacker's latest hit gave it, and the frame that it was on."""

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
    haste: int = 1
    """2 for what moves its whole speed on every tick."""
    step_x: float = 0.0
    step_z: float = 0.0
    """With `step_x`, a move that is still to be made."""
    carry: tuple[float, float] = (0.0, 0.0)
    """Its latest move, which its riders make too."""
    platform: Actor | None = None
    has_bumped_head: bool = False
    is_running: bool = False
    leap: tuple[float, float, str] = (0.0, 0.0, "")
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
    partner: Actor | None = None
    """Whom it holds, or is held by."""
    is_holding: bool = False
    is_walking: bool = False


@dataclass(slots=True)
class Weapon:
    item: Id = ""
    number: int = 0
    shots: int = 0


@dataclass(slots=True)
class Damage:
    """What the attacks of others have done to an actor."""

    kind: str = "normal"
    attackers: tuple[Id, ...] = ()
    """The latest ones, whose attacks cannot hit it twice."""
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
class Plan:
    """What the enemy AI remembers."""

    target: str = ""
    next_look: int = 0
    next_attack: int = 0
    position: tuple[float, float] = (0.0, 0.0)
    """Where it was at its last look, which shows whether it is stuck."""


@dataclass(slots=True, eq=False, kw_only=True)
class Actor(Entity):
    """A fighter, item, obstacle or missile in a `StageWorld`. Positions are rounded with `f32`."""

    behaviour: StageBehaviour
    fighter: Fighter = field(default_factory=Fighter)
    feels: Feels = field(default_factory=Feels)
    side: str = ""
    """What those who hurt or hunt it know it as."""
    entry: Spawn | None = None
    owner: Id = ""
    """Who shot it."""
    hurts: tuple[str, ...] = ()
    """Whom it can hit because of who shot it."""
    player: int | None = None
    slot: int = 0
    strip: float = 0.0
    """With `slot`, where the spatial index has filed it."""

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
    ai: Plan = field(default_factory=Plan)

    @property
    def facing(self) -> int:
        return 1 if self.yaw > 0 else -1

    @property
    def is_in_air(self) -> bool:
        return not -0.1 < self.y - self.floor < 0.1

    @property
    def head(self) -> int:
        return self.animation.height or self.fighter.height

    def face(self, towards: float) -> None:
        """Right for a number above 0, and left for one below."""
        if towards:
            self.yaw = RIGHT if towards > 0 else LEFT

    def stop(self) -> None:
        self.vx = self.vz = 0.0

    def unlink(self) -> None:
        """End its grab, on both sides."""
        if partner := self.grab.partner:
            partner.grab = Grab()
        self.grab = Grab()
