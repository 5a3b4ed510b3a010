"""The table of the hero's states: each one's control, collision limits and responses."""

from dataclasses import dataclass, replace
from typing import Final, final

from engine.behaviours.explorer import collision_response as react
from engine.behaviours.explorer import controls, ledges, swimming
from engine.behaviours.explorer.collision import NO_LIMIT, Limits
from engine.behaviours.explorer.collision_response import ByFoot, Reaction
from engine.behaviours.explorer.hero import SLOW_TURN, STEP_UP
from engine.model import cues
from engine.model.angles import HALF_TURN, QUARTER_TURN
from engine.model.explorer import OLD_LEAPING_KICK, RADIUS, HeroState


@final
@dataclass(frozen=True)
class StateRow:
    """How the hero is controlled, and how it collides, in one state."""

    control: controls.Control
    limits: Limits | None
    reactions: tuple[Reaction, ...] = ()
    direction: int | None = 0
    """The direction of travel, relative to the way that the hero faces. None keeps the last one."""
    grounded: bool = True
    when_dead: HeroState | None = HeroState.STAND
    """The goal that replaces the controls once health is gone. None leaves them on."""
    is_unpushable: bool = False
    """Whether creatures and doors cannot push the hero."""


_WALK_LIMITS: Final = Limits(steep_is_wall=True, steep_is_pit=True)
_RUN_LIMITS: Final = Limits(drop=NO_LIMIT, steep_is_wall=True)
_AIR_LIMITS: Final = Limits(drop=NO_LIMIT, stoop=192)
_SIDESTEP_LIMITS: Final = replace(_WALK_LIMITS, drop=128, rise=128)

_UP: Final = range(129, STEP_UP + 1)
_DOWN: Final = range(-STEP_UP, -128)

_STANDING: Final = (
    react.stop_at_ceiling,
    react.fall_from_edge(100),
    react.start_slide,
    react.apply_push,
    react.follow_floor,
)
_TURNING: Final = (react.fall_from_edge(100), react.start_slide, react.follow_floor)
_STEPPING: Final = (
    react.stop_at_ceiling,
    react.stop_at_walls(),
    react.start_slide,
    react.follow_floor,
)
_WALKING: Final = (
    react.stop_at_ceiling,
    ledges.vault,
    react.stop_at_walls(ByFoot("walk", cues.HALT_RIGHT, "halt left")),
    react.fall_from_edge(STEP_UP),
    react.take_step(_DOWN, ByFoot("walk", cues.STEP_DOWN_RIGHT, "step down left")),
    react.take_step(_UP, ByFoot("walk", cues.STEP_UP_RIGHT, "step up left")),
    react.start_slide,
    react.follow_floor,
)
_RUNNING: Final = (
    react.stop_at_ceiling,
    ledges.vault,
    react.run_into_walls,
    react.fall_from_edge(STEP_UP),
    react.take_step(_UP, ByFoot("run", cues.RUN_UP_LEFT, "run up right")),
    react.start_slide,
    react.ease_down,
)
_WALKING_BACK: Final = (
    react.stop_at_ceiling,
    react.stop_at_walls(),
    react.take_step(_DOWN[1:], ByFoot("walk back", cues.BACK_DOWN_RIGHT, "back down left")),
    react.start_slide,
    react.follow_floor,
)
_JUMPING: Final = (react.rebound_from_walls, react.touch_down)
_DIVING: Final = (react.rebound_from_walls, react.dive_down)


def _in_air(
    control: controls.Control,
    reactions: tuple[Reaction, ...],
    direction: int | None = 0,
    limits: Limits = _AIR_LIMITS,
) -> StateRow:
    return StateRow(control, limits, reactions, direction, grounded=False, when_dead=None)


def _rolling(fall: Reaction, direction: int) -> StateRow:
    reactions = (
        react.stop_at_ceiling,
        react.start_slide,
        fall,
        react.apply_push,
        react.follow_floor,
    )
    return StateRow(controls.no_control, _RUN_LIMITS, reactions, direction, when_dead=None)


def _sliding(jump: HeroState, direction: int) -> StateRow:
    reactions = (react.stop_at_ceiling, react.deflect_from_walls, react.slide_off, react.slide_on)
    limits = Limits(drop=NO_LIMIT, rise=512)
    return StateRow(
        controls.slide(jump), limits, reactions, direction, grounded=False, when_dead=None
    )


def _hanging(control: controls.Control, reaction: Reaction, direction: int | None) -> StateRow:
    return StateRow(
        control,
        Limits(NO_LIMIT, NO_LIMIT),
        (reaction,),
        direction,
        when_dead=None,
        is_unpushable=True,
    )


def _shimmying(side: str, direction: int) -> StateRow:
    control = controls.while_held({side, f"step_{side}"}, HeroState.HANG)
    return _hanging(control, ledges.shimmy, direction)


def _swimming(
    control: controls.Control, reaction: Reaction = swimming.collide_under_water
) -> StateRow:
    """Make the row of an underwater state. Its limits are those of the water or its surface."""
    return StateRow(control, None, (reaction,), None, grounded=False, when_dead=HeroState.DROWN)


def _afloat(control: controls.Control, direction: int = 0) -> StateRow:
    reactions = (swimming.collide_on_surface, swimming.stay_afloat, swimming.climb_out)
    return StateRow(control, None, reactions, direction, grounded=False, when_dead=HeroState.DROWN)


DEFAULT_ROW: Final = StateRow(controls.no_control, _WALK_LIMITS, grounded=False, when_dead=None)
BUSY: Final = replace(DEFAULT_ROW, is_unpushable=True)
_KICKING: Final = _in_air(controls.check_fast_fall, (react.deflect_in_air, react.touch_down))

STATE_TABLE: Final[dict[int, StateRow]] = {
    HeroState.STAND: StateRow(controls.stand, _WALK_LIMITS, _STANDING, when_dead=HeroState.DEATH),
    HeroState.POSE: StateRow(controls.no_control, _WALK_LIMITS, _STANDING, when_dead=None),
    HeroState.LAND: StateRow(controls.no_control, _WALK_LIMITS, _STANDING, when_dead=None),
    HeroState.WALK: StateRow(controls.walk, replace(_WALK_LIMITS, lava_is_pit=True), _WALKING),
    HeroState.RUN: StateRow(
        controls.run, _RUN_LIMITS, _RUNNING, grounded=False, when_dead=HeroState.DEATH
    ),
    HeroState.WALK_BACK: StateRow(controls.walk_back, _WALK_LIMITS, _WALKING_BACK, HALF_TURN),
    HeroState.HOP_BACK: StateRow(
        controls.hop_back,
        replace(_WALK_LIMITS, drop=NO_LIMIT),
        (react.stop_at_ceiling, react.FALL_BACK, react.stop_at_walls(), react.follow_floor),
        HALF_TURN,
        when_dead=None,
    ),
    HeroState.TURN_LEFT: StateRow(controls.turn("left", -1), _WALK_LIMITS, _TURNING),
    HeroState.TURN_RIGHT: StateRow(controls.turn("right", 1), _WALK_LIMITS, _TURNING),
    HeroState.FAST_TURN: StateRow(controls.fast_turn, _WALK_LIMITS, _STANDING),
    HeroState.STEP_LEFT: StateRow(
        controls.sidestep("step_left"), _SIDESTEP_LIMITS, _STEPPING, -QUARTER_TURN
    ),
    HeroState.STEP_RIGHT: StateRow(
        controls.sidestep("step_right"), _SIDESTEP_LIMITS, _STEPPING, QUARTER_TURN
    ),
    HeroState.ROLL: _rolling(react.FALL_FORWARD, 0),
    HeroState.END_OF_ROLL: _rolling(react.FALL_BACK, HALF_TURN),
    HeroState.SLIDE: _sliding(HeroState.JUMP_FORWARD, 0),
    HeroState.SLIDE_BACK: _sliding(HeroState.JUMP_BACK, HALF_TURN),
    HeroState.HIT_WALL: replace(DEFAULT_ROW, reactions=(react.apply_push,)),
    HeroState.DEATH: replace(
        BUSY,
        limits=Limits(radius=4 * RADIUS),
        reactions=(react.apply_push, react.follow_floor, react.set_dead),
    ),
    HeroState.CROUCH_TO_JUMP: StateRow(
        controls.crouch_to_jump,
        Limits(NO_LIMIT, NO_LIMIT),
        (react.need_headroom,),
        None,
        when_dead=None,
    ),
    HeroState.JUMP_FORWARD: _in_air(
        controls.jump_forward, (react.rebound_from_walls, react.touch_down_running)
    ),
    HeroState.JUMP_BACK: _in_air(controls.jump_back, _JUMPING, HALF_TURN),
    HeroState.JUMP_LEFT: _in_air(controls.check_fast_fall, _JUMPING, -QUARTER_TURN),
    HeroState.JUMP_RIGHT: _in_air(controls.check_fast_fall, _JUMPING, QUARTER_TURN),
    HeroState.JUMP_UP: _in_air(
        controls.check_fast_fall,
        (ledges.grab_overhead, react.deflect_in_air, react.touch_down),
        limits=replace(_AIR_LIMITS, height=870),
    ),
    HeroState.FALL_BACK: _in_air(controls.fall_back, _JUMPING, HALF_TURN),
    HeroState.FAST_FALL: _in_air(
        controls.fast_fall, (react.deflect_in_air, react.crash_down), None
    ),
    HeroState.REACH: _in_air(
        controls.check_fast_fall,
        (ledges.grab_ahead, react.deflect_in_air, react.touch_down),
        limits=replace(_AIR_LIMITS, rise=0),
    ),
    HeroState.LEAPING_KICK: _KICKING,
    OLD_LEAPING_KICK: _KICKING,
    HeroState.SWAN_DIVE: _in_air(controls.swan_dive, _DIVING),
    HeroState.FAST_DIVE: _in_air(controls.fast_fall, _DIVING),
    HeroState.HANG: _hanging(controls.hang, ledges.hang, None),
    HeroState.SHIMMY_LEFT: _shimmying("left", -QUARTER_TURN),
    HeroState.SHIMMY_RIGHT: _shimmying("right", QUARTER_TURN),
    HeroState.FLOAT: _swimming(swimming.float_still),
    HeroState.SWIM: _swimming(swimming.swim),
    HeroState.GLIDE: _swimming(swimming.glide),
    HeroState.DIVE: replace(_swimming(swimming.dive), when_dead=None),
    HeroState.DROWN: replace(_swimming(swimming.drown, swimming.float_up), when_dead=None),
    HeroState.TREAD_WATER: replace(_afloat(swimming.tread_water), when_dead=None),
    HeroState.SURFACE_SWIM: _afloat(swimming.paddle("forward", SLOW_TURN, unless="jump")),
    HeroState.SURFACE_BACK: _afloat(swimming.paddle("back"), HALF_TURN),
    HeroState.SURFACE_LEFT: _afloat(swimming.paddle("step_left"), -QUARTER_TURN),
    HeroState.SURFACE_RIGHT: _afloat(swimming.paddle("step_right"), QUARTER_TURN),
    HeroState.GRIP_BLOCK: replace(BUSY, control=controls.while_held({"action"}, HeroState.STAND)),
    HeroState.SPECIAL: replace(DEFAULT_ROW, direction=None),
    **dict.fromkeys(
        (
            *(HeroState.CLIMB_UP, HeroState.HANDSTAND, HeroState.CLIMB_OUT_OF_WATER),
            *(
                HeroState.PUSH,
                HeroState.PULL,
                HeroState.PICK_UP,
                HeroState.SWITCH_ON,
                HeroState.SWITCH_OFF,
            ),
            *(HeroState.USE_KEY, HeroState.USE_PUZZLE, HeroState.USE_MIDAS, HeroState.DIE_MIDAS),
        ),
        BUSY,
    ),
}
