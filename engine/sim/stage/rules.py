"""The points on which OpenBOR's versions differ. Each rule set for stages fills them in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, final

from engine.model.stage import Patch
from engine.sim.stage.actor import Actor

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld


@final
@dataclass(frozen=True, kw_only=True)
class GravityRules:
    """Falling, landing, and the base that an actor rests on."""

    fall_period: int
    """Ticks from one step of gravity to the next. Speeds are for two ticks."""
    rounds_gravity: bool
    """Whether the acceleration is rounded to float32 before it is added to the speed."""
    bounce_above: float
    """The falling speed above which an actor bounces."""
    dust_before_landframe: bool
    min_hover: int
    """The lowest `seta` value that takes effect."""
    wall_reach: float
    """How far above an actor a wall's top may be, and still become its base."""
    hole_reach: float
    """How far above a hole an actor may be, and still lose its base."""
    find_platform: Callable[[StageWorld, Actor], Actor | None]
    """Updates the platform that an actor rides, and returns the one that its base is on."""
    find_overhead: Callable[[StageWorld, Actor], Actor | None]
    """Returns the actor whose platform stops a rising actor's head."""


@final
@dataclass(frozen=True, kw_only=True)
class CollisionRules:
    """Walking, and what stops it: walls, holes, platforms and the screen."""

    edges_count: bool
    """Whether the edge of a wall, hole or platform is part of it."""
    hole_with_defaults: Callable[[Patch], Patch]
    """Fills in the numbers that a hole leaves at 0."""
    altitude_is_offscreen: bool
    pulls_into_depth: bool
    """Whether any step brings an actor back within the depth limits, or only one in depth."""
    displace: Callable[[StageWorld, Actor, float, float], None]
    """Applies root motion: at once, or by adding it to the move at the end of the tick."""
    clip_step: Callable[[StageWorld, Actor, float, float], tuple[float, float]]
    """Returns what walls and platforms leave of a step."""
    checks_destination: bool
    """Whether a step that is free along each axis is tested once more as a whole."""


@final
@dataclass(frozen=True, kw_only=True)
class CombatRules:
    """Hits, flashes, grabs and missiles, and how fighters come and go."""

    rounds_depth_up: bool
    """Whether an attack without a depth reaches the next whole pixel after `grabdistance` / 3."""
    boxes_as_drawn: bool
    """Whether boxes are compared as on the screen, where a difference in Z is one in height too."""
    flash_faces_as_target: bool
    """Whether a flash faces as the target does. If not, it faces left."""
    landing_damage_cushions: bool
    """Whether a hit on an actor with landing damage to come cancels that, with no reaction."""
    remembered_attacks: int
    """How many attackers a target remembers, so that their attacks hit it only once."""
    pauses_once_a_frame: bool
    """Whether an attacker has one hit pause for a frame, even in a loop, or one at a time."""
    missile_think_period: int
    """Ticks between the thoughts of an actor that moves its whole speed on every tick."""
    ground_stops_missiles: bool
    """Whether a missile that flies straight dies once it is no higher than its base."""
    jumps_when_dropped: bool
    """Whether an enemy that spawns in the air shows its jump."""
    finishes_dying: bool
    """Whether a death animation is played out before the body starts to blink."""
