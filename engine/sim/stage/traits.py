"""An actor's own copy of those settings of its model that a spawn, a weapon or a script changes."""

from typing import Final, final

from engine.model.cache import identity_cache
from engine.model.damage import Defense, Offense
from engine.model.fighter import DelayChange, Fighter
from engine.model.fighter_defaults import air_controls, death_steps
from engine.model.options import GameOptions
from engine.model.shadows import shadow_config
from engine.sim.stage import flags
from engine.sim.stage.flags import sum_of
from engine.snapshots.journal import Stateful, fields_of
from engine.terrain.float32 import f32

SECOND: Final = 200

# `Traits.subject_to`: OpenBOR's `subject_to_*` flags and the like.
GRAVITY: Final = 1
WALLS: Final = 1 << 1
HOLES: Final = 1 << 2
PLATFORMS: Final = 1 << 3
OBSTACLES: Final = 1 << 4
SCREEN: Final = 1 << 5
FAR_LIMIT: Final = 1 << 6
NEAR_LIMIT: Final = 1 << 7
BASE_MAPS: Final = 1 << 8
KEEPS_BASE: Final = 1 << 9
NO_HEAD_BUMP: Final = 1 << 10
ROOTED: Final = 1 << 11
NEVER_TURNS: Final = 1 << 12
REBOUNDS: Final = 1 << 13
"""A missile falls back from a wall."""
DIES_ON_GROUND: Final = 1 << 14
TERRAIN: Final = WALLS | HOLES | PLATFORMS | BASE_MAPS

# `Traits.death`: the steps of dying.
PLAYS_DEATH: Final = 1
FALLS_FIRST: Final = 1 << 1
FINISHES_FALL: Final = 1 << 2
BLINKS: Final = 1 << 3
VANISHES: Final = 1 << 4
STAYS: Final = 1 << 5

# `Traits.air_control` and `Traits.walkoff_control`.
TURNS: Final = 1
REVERSES_X: Final = 1 << 1
STARTS_X: Final = 1 << 2
KEEPS_Z: Final = 1 << 3
REVERSES_Z: Final = 1 << 4
STARTS_Z: Final = 1 << 5

FLAGS_BY_FIELD: Final = {
    "feels_gravity": GRAVITY,
    "feels_walls": WALLS,
    "feels_holes": HOLES,
    "feels_platforms": PLATFORMS,
    "feels_obstacles": OBSTACLES,
    "feels_screen": SCREEN,
    "feels_far_limit": FAR_LIMIT,
    "feels_near_limit": NEAR_LIMIT,
    "feels_base_maps": BASE_MAPS,
    "keeps_base": KEEPS_BASE,
    "no_head_bump": NO_HEAD_BUMP,
    "is_rooted": ROOTED,
    "never_turns": NEVER_TURNS,
}
_FLAGS_BY_TYPE: Final = {"projectile": REBOUNDS | DIES_ON_GROUND, "pshot": REBOUNDS}
_DEATH_STEPS: Final = {
    "death": PLAYS_DEATH,
    "fall_land": FALLS_FIRST,
    "fall_lie": FINISHES_FALL,
    "blink": BLINKS,
    "vanish": VANISHES,
    "corpse": STAYS,
}
_JUMP_CONTROLS: Final = {
    "jump_turn": TURNS,
    "jump_x_adjust": REVERSES_X,
    "jump_x_move": STARTS_X,
    "jump_z_initial": KEEPS_Z,
    "jump_z_adjust": REVERSES_Z,
    "jump_z_move": STARTS_Z,
}
_WALKOFF_CONTROLS: Final = {
    "walkoff_turn": TURNS,
    "walkoff_x_adjust": REVERSES_X,
    "walkoff_z_adjust": REVERSES_Z,
}


@final
class Traits(Stateful):
    """The settings of a fighter from `resolved_fighter`, with its lists as sums of flags."""

    def __init__(self, fighter: Fighter, side: str, options: GameOptions) -> None:
        super().__init__()
        sums: _Sums = _sums_of(fighter)
        self.variety: str = fighter.variety
        self.subject_to: int = sums.subject_to | _FLAGS_BY_TYPE.get(side, 0)
        self.speed: float = fighter.speed
        self.jump_height: float = fighter.jump_height
        self.jump_speed: float = fighter.jump_speed or 0.0
        self.run_speed: float = fighter.run_speed
        self.can_run: bool = fighter.run_speed != 0 and not fighter.run_disabled
        self.run_jump_height: float = fighter.run_jump_height
        self.run_jump_length: float = fighter.run_jump_length
        self.runs_in_depth: bool = fighter.runs_in_depth
        self.runs_on_landing: bool = fighter.runs_on_landing
        self.air_control: int = sums.air_control
        self.walkoff_control: int = sums.walkoff_control
        self.antigravity: float = fighter.antigravity or float(side == "panel")
        self.bounces = bool(fighter.bounces)
        self.facing: int = fighter.facing
        self.scroll: float = fighter.scroll
        self.offscreen_limit: int = fighter.offscreen_limit
        self.delay_change: DelayChange | None = fighter.delay_change

        self.max_energy: int = fighter.energy
        self.energy_mode: int = fighter.energy_mode
        self.energy_target: int = fighter.energy_target
        self.energy_rate: int = fighter.energy_rate
        self.energy_drop_rate: int = fighter.energy_drop_rate
        self.charge_rate: int = fighter.charge_rate
        self.is_draining: bool | None = None
        """Which way energy goes under `energy_mode` 4, once it has come to either end."""
        self.score: int = fighter.score
        self.score_multiplier: int = fighter.score_multiplier

        self.hunts: int = sums.hunts
        self.hurts: int = sums.hurts
        self.hurts_when_thrown: int = sums.hurts_when_thrown
        self.walking: int = sums.walking
        self.attacking: int = sums.attacking
        self.aggression: int = fighter.aggression
        self.attack_throttle: float = fighter.attack_throttle
        self.attack_throttle_time = f32(
            (fighter.attack_throttle_time or options.noatk_duration) * SECOND
        )
        self.offscreen_restraint = f32(
            fighter.offscreen_restraint or options.offscreen_noatk_factor
        )
        self.stealth: int = fighter.stealth
        self.detection: int = fighter.detection
        self.combo_style: int = fighter.combo_style
        self.jump_special: int = fighter.jump_special

        self.offenses: tuple[Offense, ...] = fighter.offenses
        self.defenses: tuple[Defense, ...] = fighter.defenses
        if fighter.variety == "biker":
            self.defenses = (Defense(factor=2), *self.defenses)
        self.never_falls = int(fighter.never_falls or 0)
        self.feels_no_pain: bool = fighter.feels_no_pain
        self.steadiness: float = fighter.steadiness
        self.juggle_points: int = fighter.juggle_points
        self.guard_points: int = fighter.guard_points
        self.rise_time: int = fighter.rise_time or 0
        self.death: int = sums.death
        self.block_odds: int = fighter.block_odds
        self.blocks_behind: bool = fighter.blocks_behind
        self.block_limit: int = fighter.block_limit
        self.block_pain: int = fighter.block_pain
        self.escapes_after: int = fighter.escapes_after

        self.grab_distance: float = fighter.grab_distance
        self.grab_force: int = fighter.grab_force
        self.grab_resistance: int = fighter.grab_resistance
        self.grab_flip: int = fighter.grab_flip
        self.throw_frame: int = fighter.throw_frame
        self.throw_damage: int = fighter.throw_damage
        self.thrown_speed: float = fighter.thrown_speed
        self.thrown_toss: float = fighter.thrown_toss

        self.weapon_number: int = fighter.weapon_number
        self.weapon_loss: int = fighter.weapon_loss
        self.weapon_after_loss: int = fighter.weapon_after_loss
        self.weapon_drops: int = fighter.weapon_drops
        self.shots: int = fighter.shots
        self.counts_shots: bool = fighter.counts_shots

        self.blend: int = fighter.blend
        self.layer: int = fighter.layer
        self.shadow: int = fighter.shadow
        self.shadow_config: int = sums.shadow_config
        self.hides_health: bool = fighter.hides_health
        self.death_remap: int = fighter.death_remap

    def changed_delay(self, ticks: int) -> int:
        """Return a frame's delay as `edelay` changes it."""
        change = self.delay_change
        if change is None or not change.shortest <= ticks <= change.longest:
            return ticks
        changed = (
            int(ticks * f32(change.amount)) if change.multiplies else ticks + int(change.amount)
        )
        least: int = change.least
        most: int = change.most
        return min(max(changed, least), most)

    def death_steps(self) -> frozenset[str]:
        """Return `death` in the words of `fighter_defaults.death_steps`."""
        return frozenset([name for name, flag in _DEATH_STEPS.items() if self.death & flag])

    def set_death_steps(self, steps: frozenset[str]) -> None:
        self.death = sum_of(steps, _DEATH_STEPS)

    def follow_edit(self, before: "Traits", after: "Traits") -> None:
        """Take those settings that an edit has changed, and keep what the run did to the others."""
        for name in fields_of(self).names:
            if getattr(before, name) != getattr(after, name):
                setattr(self, name, getattr(after, name))


@final
class _Sums:
    """A fighter's switches and lists of words as sums of flags."""

    def __init__(self, fighter: Fighter) -> None:
        switches = [name for name in FLAGS_BY_FIELD if getattr(fighter, name)]
        self.subject_to = sum_of(switches, FLAGS_BY_FIELD)
        self.air_control = sum_of(air_controls(fighter), _JUMP_CONTROLS)
        self.walkoff_control = sum_of(air_controls(fighter), _WALKOFF_CONTROLS)
        self.hunts = sum_of(fighter.hunts or (), flags.TYPES)
        self.hurts = sum_of(fighter.hurts or (), flags.TYPES)
        self.hurts_when_thrown = sum_of(fighter.hurts_when_thrown or (), flags.TYPES)
        self.walking = sum_of(fighter.walking, flags.WALKS) | flags.USUAL_WALK
        self.attacking = sum_of(fighter.attacking, flags.ATTACK_STYLES)
        self.shadow_config: int = shadow_config(fighter)
        self.death = sum_of(death_steps(fighter), _DEATH_STEPS)


@identity_cache(keep=2048)
def _sums_of(fighter: Fighter) -> _Sums:
    return _Sums(fighter)
