"""The table of the hero's states: each one's control, collision limits and responses."""

from typing import NamedTuple

from engine.behaviours.explorer import collision_response as react
from engine.behaviours.explorer import controls, ledges, swimming
from engine.behaviours.explorer.collision import ANY, Limits
from engine.behaviours.explorer.collision_response import ByFoot, Reaction
from engine.behaviours.explorer.hero import SLOW_TURN, STEP_UP
from engine.model import cues
from engine.model.angles import HALF_TURN, QUARTER_TURN
from engine.model.explorer import RADIUS, Stance


class Move(NamedTuple):
    """How the hero is controlled, and how it collides, in one state."""

    control: controls.Control
    limits: Limits | None
    reactions: tuple[Reaction, ...] = ()
    direction: int | None = 0
    """The direction of travel, relative to the way that the hero faces. None keeps the last one."""
    grounded: bool = True
    when_dead: Stance | None = Stance.STAND
    """The goal that replaces the controls once health is gone. None leaves them on."""
    is_firm: bool = False
    """Whether creatures and doors cannot push the hero."""


_WALK_LIMITS = Limits(steep_is_wall=True, steep_is_pit=True)
_RUN_LIMITS = Limits(drop=ANY, steep_is_wall=True)
_AIR_LIMITS = Limits(drop=ANY, stoop=192)
_SIDESTEP_LIMITS = _WALK_LIMITS._replace(drop=128, rise=128)

_UP = range(129, STEP_UP + 1)
_DOWN = range(-STEP_UP, -128)

_STANDING = (
    react.mind_ceiling,
    react.fall_over(100),
    react.slip,
    react.get_clear,
    react.follow_floor,
)
_TURNING = (react.fall_over(100), react.slip, react.follow_floor)
_STEPPING = (react.mind_ceiling, react.stop_at_walls(), react.slip, react.follow_floor)
_WALKING = (
    react.mind_ceiling,
    ledges.vault,
    react.stop_at_walls(ByFoot("walk", cues.HALT_RIGHT, "halt left")),
    react.fall_over(STEP_UP),
    react.take_step(_DOWN, ByFoot("walk", cues.STEP_DOWN_RIGHT, "step down left")),
    react.take_step(_UP, ByFoot("walk", cues.STEP_UP_RIGHT, "step up left")),
    react.slip,
    react.follow_floor,
)
_RUNNING = (
    react.mind_ceiling,
    ledges.vault,
    react.run_into_walls,
    react.fall_over(STEP_UP),
    react.take_step(_UP, ByFoot("run", cues.RUN_UP_LEFT, "run up right")),
    react.slip,
    react.ease_down,
)
_WALKING_BACK = (
    react.mind_ceiling,
    react.stop_at_walls(),
    react.take_step(_DOWN[1:], ByFoot("walk back", cues.BACK_DOWN_RIGHT, "back down left")),
    react.slip,
    react.follow_floor,
)
_JUMPING = (react.rebound_from_walls, react.touch_down)
_DIVING = (react.rebound_from_walls, react.dive_down)


def _in_air(
    control: controls.Control,
    reactions: tuple[Reaction, ...],
    direction: int | None = 0,
    limits: Limits = _AIR_LIMITS,
) -> Move:
    return Move(control, limits, reactions, direction, grounded=False, when_dead=None)


def _rolling(fall: Reaction, direction: int) -> Move:
    reactions = (react.mind_ceiling, react.slip, fall, react.get_clear, react.follow_floor)
    return Move(controls.nothing, _RUN_LIMITS, reactions, direction, when_dead=None)


def _sliding(jump: Stance, direction: int) -> Move:
    reactions = (react.mind_ceiling, react.scrape_walls, react.slide_off, react.slide_on)
    limits = Limits(drop=ANY, rise=512)
    return Move(controls.slide(jump), limits, reactions, direction, grounded=False, when_dead=None)


def _hanging(control: controls.Control, reaction: Reaction, direction: int | None) -> Move:
    return Move(control, Limits(ANY, ANY), (reaction,), direction, when_dead=None, is_firm=True)


def _shimmying(side: str, direction: int) -> Move:
    control = controls.while_held({side, f"step_{side}"}, Stance.HANG)
    return _hanging(control, ledges.shimmy, direction)


def _swimming(control: controls.Control, reaction: Reaction = swimming.mind_the_bed) -> Move:
    """Make the row of an underwater state. Its limits are those of the water or its surface."""
    return Move(control, None, (reaction,), None, grounded=False, when_dead=Stance.DROWN)


def _afloat(control: controls.Control, direction: int = 0) -> Move:
    reactions = (swimming.mind_the_bank, swimming.stay_afloat, swimming.climb_out)
    return Move(control, None, reactions, direction, grounded=False, when_dead=Stance.DROWN)


UNLISTED = Move(controls.nothing, _WALK_LIMITS, grounded=False, when_dead=None)
_BUSY = UNLISTED._replace(is_firm=True)

MOVES: dict[int, Move] = {
    Stance.STAND: Move(controls.stand, _WALK_LIMITS, _STANDING, when_dead=Stance.DEATH),
    Stance.POSE: Move(controls.nothing, _WALK_LIMITS, _STANDING, when_dead=None),
    Stance.LAND: Move(controls.nothing, _WALK_LIMITS, _STANDING, when_dead=None),
    Stance.WALK: Move(controls.walk, _WALK_LIMITS._replace(lava_is_pit=True), _WALKING),
    Stance.RUN: Move(controls.run, _RUN_LIMITS, _RUNNING, grounded=False, when_dead=Stance.DEATH),
    Stance.WALK_BACK: Move(controls.walk_back, _WALK_LIMITS, _WALKING_BACK, HALF_TURN),
    Stance.HOP_BACK: Move(
        controls.hop_back,
        _WALK_LIMITS._replace(drop=ANY),
        (react.mind_ceiling, react.FALL_BACK, react.stop_at_walls(), react.follow_floor),
        HALF_TURN,
        when_dead=None,
    ),
    Stance.TURN_LEFT: Move(controls.turn("left", -1), _WALK_LIMITS, _TURNING),
    Stance.TURN_RIGHT: Move(controls.turn("right", 1), _WALK_LIMITS, _TURNING),
    Stance.FAST_TURN: Move(controls.fast_turn, _WALK_LIMITS, _STANDING),
    Stance.STEP_LEFT: Move(
        controls.sidestep("step_left"), _SIDESTEP_LIMITS, _STEPPING, -QUARTER_TURN
    ),
    Stance.STEP_RIGHT: Move(
        controls.sidestep("step_right"), _SIDESTEP_LIMITS, _STEPPING, QUARTER_TURN
    ),
    Stance.ROLL: _rolling(react.fall_over(200), 0),
    Stance.END_OF_ROLL: _rolling(react.FALL_BACK, HALF_TURN),
    Stance.SLIDE: _sliding(Stance.JUMP_FORWARD, 0),
    Stance.SLIDE_BACK: _sliding(Stance.JUMP_BACK, HALF_TURN),
    Stance.HIT_WALL: UNLISTED._replace(reactions=(react.get_clear,)),
    Stance.DEATH: _BUSY._replace(
        limits=Limits(radius=4 * RADIUS),
        reactions=(react.get_clear, react.follow_floor, react.expire),
    ),
    Stance.CROUCH_TO_JUMP: Move(
        controls.crouch_to_jump, Limits(ANY, ANY), (react.need_headroom,), None, when_dead=None
    ),
    Stance.JUMP_FORWARD: _in_air(
        controls.jump_forward, (react.rebound_from_walls, react.touch_down_running)
    ),
    Stance.JUMP_BACK: _in_air(controls.jump_back, _JUMPING, HALF_TURN),
    Stance.JUMP_LEFT: _in_air(controls.fly, _JUMPING, -QUARTER_TURN),
    Stance.JUMP_RIGHT: _in_air(controls.fly, _JUMPING, QUARTER_TURN),
    Stance.JUMP_UP: _in_air(
        controls.fly,
        (ledges.grab_overhead, react.graze_walls, react.touch_down),
        limits=_AIR_LIMITS._replace(height=870),
    ),
    Stance.FALL_BACK: _in_air(controls.fall_back, _JUMPING, HALF_TURN),
    Stance.FAST_FALL: _in_air(controls.fast_fall, (react.graze_walls, react.crash_down), None),
    Stance.REACH: _in_air(
        controls.fly,
        (ledges.grab_ahead, react.graze_walls, react.touch_down),
        limits=_AIR_LIMITS._replace(rise=0),
    ),
    Stance.LEAPING_KICK: _in_air(controls.fly, (react.graze_walls, react.touch_down)),
    Stance.SWAN_DIVE: _in_air(controls.swan_dive, _DIVING),
    Stance.FAST_DIVE: _in_air(controls.fast_fall, _DIVING),
    Stance.HANG: _hanging(controls.hang, ledges.hang, None),
    Stance.SHIMMY_LEFT: _shimmying("left", -QUARTER_TURN),
    Stance.SHIMMY_RIGHT: _shimmying("right", QUARTER_TURN),
    Stance.FLOAT: _swimming(swimming.float_still),
    Stance.SWIM: _swimming(swimming.swim),
    Stance.GLIDE: _swimming(swimming.glide),
    Stance.DIVE: _swimming(swimming.dive)._replace(when_dead=None),
    Stance.DROWN: _swimming(swimming.go_limp, swimming.float_up)._replace(when_dead=None),
    Stance.TREAD_WATER: _afloat(swimming.tread_water)._replace(when_dead=None),
    Stance.SURFACE_SWIM: _afloat(swimming.paddle("forward", SLOW_TURN, unless="jump")),
    Stance.SURFACE_BACK: _afloat(swimming.paddle("back"), HALF_TURN),
    Stance.SURFACE_LEFT: _afloat(swimming.paddle("step_left"), -QUARTER_TURN),
    Stance.SURFACE_RIGHT: _afloat(swimming.paddle("step_right"), QUARTER_TURN),
    Stance.GRIP_BLOCK: _BUSY._replace(control=controls.while_held({"action"}, Stance.STAND)),
    Stance.SPECIAL: UNLISTED._replace(direction=None),
    **dict.fromkeys(
        (
            *(Stance.CLIMB_UP, Stance.HANDSTAND, Stance.CLIMB_OUT_OF_WATER),
            *(Stance.PUSH, Stance.PULL, Stance.PICK_UP, Stance.SWITCH_ON, Stance.SWITCH_OFF),
            *(Stance.USE_KEY, Stance.USE_PUZZLE, Stance.USE_MIDAS, Stance.DIE_MIDAS),
        ),
        _BUSY,
    ),
}
