"""The parts of an `Actor`'s state. `flags.py` has the values of those fields that are numbered."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.model.damage import DamageOverTime
from engine.model.drawing import ColourTable
from engine.sim.stage.output import Drawmethod
from engine.sim.stage.traits import Traits
from engine.snapshots.journal import Stateful

if TYPE_CHECKING:
    from engine.sim.stage.actor import Actor

NEVER: Final = -1
OWN_REMAP: Final = -1
GIVEN_TABLE: Final = -2
"""The `forced_remap` of an actor that a script has given another model's colours."""


@final
class Clock(Stateful):
    """When an actor next thinks, falls and moves, and when it last did."""

    def __init__(self) -> None:
        super().__init__()
        self.born = 0
        self.next_think = 0
        self.next_fall = 0
        self.next_move = 0
        self.next_energy = 0
        self.next_charge = 0
        self.next_guard = 0
        self.thought_at = NEVER
        self.animated_at = NEVER
        self.fell_at = NEVER
        self.moved_at = NEVER
        self.sleeps_at = 0
        self.turns_at = 0
        self.releases_at = 0
        """When a grab may end."""
        self.life_left: int | None = None


@final
class Stance(Stateful):
    """OpenBOR's `aiflag`s. They decide what an actor may start, whatever its `Action` is."""

    def __init__(self) -> None:
        super().__init__()
        self.idling = 0
        self.attacking = 0
        self.pain = 0
        self.rising = 0
        self.ducking = 0
        self.edge = 0
        self.is_jumping = False
        self.is_blocking = False
        self.is_charging = False
        self.is_getting = False
        self.is_turning = False
        self.is_walking = False
        self.is_running = False
        self.is_grab_walking = False
        self.is_hit_in_back = False
        self.idle_number = 0
        """Which of its idle animations it must use, from 1, or 0 for any."""
        self.walk_number = 0

    def interrupt(self) -> None:
        """Clear all that pain, a fall or death ends."""
        self.idling = self.attacking = self.pain = self.rising = self.ducking = 0
        self.is_jumping = self.is_blocking = self.is_charging = self.is_getting = False


@final
class Movement(Stateful):
    """An actor's pending step, the platform that it rides, and its next jump."""

    def __init__(self) -> None:
        super().__init__()
        self.speed_factor = 1.0
        """2 for an actor that moves its whole speed on every tick, and 1 for half of it."""
        self.step_x = 0.0
        """The move along X that is still to be made on this tick, and after that the move made."""
        self.step_z = 0.0
        self.platform: Actor | None = None
        self.has_bumped_head = False
        self.has_hit_wall = False
        self.is_steered = False
        """Whether a missile keeps the upward and Z speeds that a script gives it."""
        self.pending_jump: tuple[float, float, float, str] = (0.0, 0.0, 0.0, "")
        """The upward, forward and Z speeds and the animation of its latest jump."""


@final
class Combo(Stateful):
    """What an actor's attacks have done: its place in each chain, and its hits."""

    def __init__(self) -> None:
        super().__init__()
        self.steps = [0, 0, 0, 0, 0]
        """How far each kind of grab attack has come. The first is also the attack chain's."""
        self.chain_until = 0
        self.hits = 0
        self.attack_id = 0
        """Stands for an unbroken run of frames with attack boxes, or is 0 outside one."""
        self.last_target: Actor | None = None
        self.paused_until = 0
        self.paused_frame = NEVER
        self.owes_cost = False
        """Whether an attack that costs only if it hits has hit."""
        self.rush = 0
        self.best_rush = 0
        self.rush_until = 0

    def restart(self) -> None:
        self.steps = [0, 0, 0, 0, 0]


@final
class Affliction(Stateful):
    """Damage over time that an actor suffers."""

    def __init__(self, effect: DamageOverTime, kind: str, source: Actor, until: int) -> None:
        super().__init__()
        self.effect, self.kind, self.source, self.until = effect, kind, source, until
        self.due = 0


@final
class Damage(Stateful):
    """What the attacks of others have done to an actor."""

    def __init__(self, traits: Traits) -> None:
        super().__init__()
        self.kind = "normal"
        self.attack_ids: tuple[int, ...] = ()
        """The latest attacks that hit it, which cannot do so again."""
        self.safe_until = 0
        self.steadiness = traits.steadiness
        """The knockdown power that it can still withstand."""
        self.steady_at = 0
        """When that is restored, or 0."""
        self.juggle_points = traits.juggle_points
        self.guard_points = traits.guard_points
        self.pains = 0
        """How many hits it has taken without getting out of its pain."""
        self.blast = 0
        self.on_landing = 0
        """The damage that the actor takes when it lands."""
        self.landing_kind = ""
        self.stay_down = 0
        self.stay_down_attack = 0
        self.rise_attack_after = 0
        self.front = -1
        """The way that it turns if it has no animation for a hit in the back."""
        self.afflictions: list[Affliction] = []


@final
class Effects(Stateful):
    """Invincibility, freezing, sealed moves, blinking and colours."""

    def __init__(self) -> None:
        super().__init__()
        self.invincibility = 0
        self.invincible_until = 0
        self.is_blinking = False
        self.shows_arrow = False
        self.is_frozen = False
        self.frozen_until = 0
        self.seal = 0
        self.seal_until = 0
        self.remap = 0
        self.forced_remap = OWN_REMAP
        self.forced_remap_until = 0
        self.given_table: ColourTable | None = None
        self.drawmethod: Drawmethod | None = None

    def set_remap(self, number: int, count: int) -> None:
        """Take one of a model's `count` remaps as the actor's own colours, and show it."""
        self.remap, self.forced_remap = number if 0 <= number <= count else 0, OWN_REMAP

    def thaw(self) -> None:
        self.is_frozen, self.frozen_until, self.forced_remap = False, 0, OWN_REMAP


@final
class AiMemory(Stateful):
    """What the enemy AI remembers."""

    def __init__(self) -> None:
        super().__init__()
        self.goal_x = 0.0
        self.goal_z = 0.0
        self.next_attack = 0
        self.blocked = 0
        """Counts the odd ticks on which its step was hindered."""
        self.target: Actor | None = None
        """Whom a script has told it to walk to."""


@final
class Binding(Stateful):
    """How a script has bound an actor to another."""

    def __init__(self) -> None:
        super().__init__()
        self.target: Actor | None = None
        self.config = 0
        self.x = 0
        self.y = 0
        self.z = 0
        self.turns = 0
        """The way that it faces, numbered as an attack's `turns` is."""
        self.sort_id = 0
        self.animation = ""
        self.frame = 0
        self.tag = 0
        """A number that only scripts use."""
