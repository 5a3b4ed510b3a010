"""The table of states: for each, its controls, where it may go and how it answers the terrain."""

from typing import NamedTuple

from engine.behaviours.explorer import controls
from engine.behaviours.explorer import reactions as react
from engine.behaviours.explorer.hero import RADIUS, STEP_UP
from engine.behaviours.explorer.reactions import ByFoot, Reaction
from engine.behaviours.explorer.senses import ANY, Limits
from engine.behaviours.explorer.states import Stance
from engine.sim.angles import HALF_TURN, QUARTER_TURN


class Move(NamedTuple):
    control: controls.Control
    limits: Limits
    reactions: tuple[Reaction, ...] = ()
    direction: int | None = 0
    """Of travel, from the way that the hero faces. None keeps the last one."""
    grounded: bool = True
    when_dead: Stance | None = Stance.STAND
    """The goal that replaces the controls once health is gone. None leaves them on."""


_CAREFUL = Limits(steep_is_wall=True, steep_is_pit=True)
_HEADLONG = Limits(drop=ANY, steep_is_wall=True)
_FLYING = Limits(drop=ANY, stoop=192)
_SIDEWAYS = _CAREFUL._replace(drop=128, rise=128)

_UP = range(129, STEP_UP + 1)
_DOWN = range(-STEP_UP, -128)
_FALL_BACK = react.fall_over(200, Stance.FALL_BACK, "fall back")

_STANDING = (react.mind_ceiling, react.fall_over(100), react.get_clear, react.follow_floor)
_TURNING = (react.fall_over(100), react.follow_floor)
_STEPPING = (react.mind_ceiling, react.stop_at_walls(), react.follow_floor)
_WALKING = (
    react.mind_ceiling,
    react.stop_at_walls(ByFoot("walk", range(7, 26), "halt right", "halt left")),
    react.fall_over(STEP_UP),
    react.take_step(_DOWN, ByFoot("walk", range(6, 24), "step down right", "step down left")),
    react.take_step(_UP, ByFoot("walk", range(5, 23), "step up right", "step up left")),
    react.follow_floor,
)
_RUNNING = (
    react.mind_ceiling,
    react.run_into_walls,
    react.fall_over(STEP_UP),
    react.take_step(_UP, ByFoot("run", range(3, 15), "run up left", "run up right")),
    react.ease_down,
)
_WALKING_BACK = (
    react.mind_ceiling,
    react.stop_at_walls(),
    react.take_step(
        _DOWN[1:], ByFoot("walk back", range(26, 56), "back down right", "back down left")
    ),
    react.follow_floor,
)
_JUMPING = (react.rebound_from_walls, react.touch_down)


def _in_air(
    control: controls.Control,
    reactions: tuple[Reaction, ...],
    direction: int | None = 0,
    limits: Limits = _FLYING,
) -> Move:
    return Move(control, limits, reactions, direction, grounded=False, when_dead=None)


UNLISTED = Move(controls.nothing, _CAREFUL, grounded=False, when_dead=None)

MOVES: dict[int, Move] = {
    Stance.STAND: Move(controls.stand, _CAREFUL, _STANDING, when_dead=Stance.DEATH),
    Stance.POSE: Move(controls.nothing, _CAREFUL, _STANDING, when_dead=None),
    Stance.LAND: Move(controls.nothing, _CAREFUL, _STANDING, when_dead=None),
    Stance.WALK: Move(controls.walk, _CAREFUL._replace(lava_is_pit=True), _WALKING),
    Stance.RUN: Move(controls.run, _HEADLONG, _RUNNING, grounded=False, when_dead=Stance.DEATH),
    Stance.WALK_BACK: Move(controls.walk_back, _CAREFUL, _WALKING_BACK, HALF_TURN),
    Stance.HOP_BACK: Move(
        controls.hop_back,
        _CAREFUL._replace(drop=ANY),
        (react.mind_ceiling, _FALL_BACK, react.stop_at_walls(), react.follow_floor),
        HALF_TURN,
        when_dead=None,
    ),
    Stance.TURN_LEFT: Move(controls.turn("left", -1), _CAREFUL, _TURNING),
    Stance.TURN_RIGHT: Move(controls.turn("right", 1), _CAREFUL, _TURNING),
    Stance.FAST_TURN: Move(controls.fast_turn, _CAREFUL, _STANDING),
    Stance.STEP_LEFT: Move(controls.sidestep("step_left"), _SIDEWAYS, _STEPPING, -QUARTER_TURN),
    Stance.STEP_RIGHT: Move(controls.sidestep("step_right"), _SIDEWAYS, _STEPPING, QUARTER_TURN),
    Stance.ROLL: Move(
        controls.nothing,
        _HEADLONG,
        (react.mind_ceiling, react.fall_over(200), react.get_clear, react.follow_floor),
        when_dead=None,
    ),
    Stance.END_OF_ROLL: Move(
        controls.nothing,
        _HEADLONG,
        (react.mind_ceiling, _FALL_BACK, react.get_clear, react.follow_floor),
        HALF_TURN,
        when_dead=None,
    ),
    Stance.HIT_WALL: UNLISTED._replace(reactions=(react.get_clear,)),
    Stance.DEATH: UNLISTED._replace(
        limits=Limits(radius=4 * RADIUS), reactions=(react.get_clear, react.follow_floor)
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
        controls.fly, (react.graze_walls, react.touch_down), limits=_FLYING._replace(height=870)
    ),
    Stance.FALL_BACK: _in_air(controls.fly, _JUMPING, HALF_TURN),
    Stance.FAST_FALL: _in_air(controls.fast_fall, (react.graze_walls, react.crash_down), None),
}
