"""The rows that Tomb Raider 2 and 3 add to the table of the hero's states, or change in it.

One table serves every set of moves: the way into each move asks `has_move`.
"""

from dataclasses import replace
from typing import Final

from engine.behaviours.explorer import collision_response as react
from engine.behaviours.explorer import (
    controls,
    crouching,
    ladders,
    ledges,
    monkey_swing,
    quicksand,
    rolls,
    running,
    swimming,
    wading,
)
from engine.behaviours.explorer.collision import NO_LIMIT, CollisionInfo, Limits
from engine.behaviours.explorer.collision_response import Reaction
from engine.behaviours.explorer.hero import STEP_UP
from engine.behaviours.explorer.state_table import BUSY, STATE_TABLE, StateRow
from engine.model.angles import DEGREE, HALF_TURN, QUARTER_TURN, wrap
from engine.model.explorer import VAULTS, HeroState
from engine.model.heights import CLICK
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

_SLOW_SPIN: Final = 3 * DEGREE // 2
_WADE_LIMITS: Final = Limits(drop=NO_LIMIT, steep_is_wall=True)


def _climb(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Get on a ladder, or else vault. Quicksand allows only low vaults, from not too deep."""
    memory = hero.explorer
    if ladders.get_on(world, hero, info):
        return True
    if memory.is_in_quicksand and (
        memory.depth > quicksand.DEEPEST_VAULT or info.front.rise > max(VAULTS) + CLICK // 2
    ):
        if info.is_head_on and "action" in world.state.buttons:
            record_ignored(world, hero, "action", "the quicksand is too deep to climb out of here")
        return False
    if ledges.vault(world, hero, info):
        return True
    ladders.explain_refusal(world, hero, info)
    return False


def _spin(button: str, sign: int, otherwise: HeroState) -> controls.Control:
    """Make the control of a slow turn that lasts while `button` is held."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        hero.yaw = wrap(hero.yaw + sign * _SLOW_SPIN)
        hero.goal = hero.state if button in world.state.buttons else otherwise

    return control


def _changed(
    state: HeroState,
    control: controls.Control | None = None,
    before: tuple[Reaction, ...] = (),
    after: tuple[Reaction, ...] = (),
) -> StateRow:
    """Return one of the first game's rows, with another control or with more responses."""
    row = STATE_TABLE[state]
    own = [_climb if it is ledges.vault else it for it in row.reactions]
    return replace(row, control=control or row.control, reactions=(*before, *own, *after))


def _catching(state: HeroState) -> StateRow:
    row = STATE_TABLE[state]
    grab, rest = row.reactions[0], row.reactions[1:]
    return replace(row, reactions=(monkey_swing.catch, grab, ladders.catch, *rest))


def _under_water(state: HeroState) -> StateRow:
    control = rolls.or_water_roll(STATE_TABLE[state].control)
    return _changed(state, control, after=(wading.stand_up,))


def _afloat(state: HeroState) -> StateRow:
    reactions = (
        wading.wade_in,
        swimming.collide_on_surface,
        swimming.stay_afloat,
        wading.climb_out,
        swimming.climb_out,
    )
    return replace(STATE_TABLE[state], reactions=reactions)


def _on_ladder(control: controls.Control, side: int = 0) -> StateRow:
    reactions = (ladders.hold, ladders.edge_along(side)) if side else (ladders.hold,)
    return replace(
        BUSY, control=control, reactions=reactions, direction=side * QUARTER_TURN, grounded=True
    )


def _sideways(name: str, side: int) -> StateRow:
    return _on_ladder(controls.while_held({name, f"step_{name}"}, HeroState.LADDER), side)


def _swinging(control: controls.Control, direction: int = 0) -> StateRow:
    reactions = (monkey_swing.hold,)
    return StateRow(
        control, monkey_swing.LIMITS, reactions, direction, when_dead=None, is_unpushable=True
    )


def _crawling(
    control: controls.Control, when_dead: HeroState | None = HeroState.CRAWL_IDLE
) -> StateRow:
    reactions = (crouching.keep_clear, crouching.fall_through, react.follow_floor)
    return StateRow(control, crouching.CRAWLING, reactions, when_dead=when_dead)


def _wading(control: controls.Control, direction: int = 0) -> StateRow:
    reactions = (react.stop_at_ceiling, react.stop_at_walls(), wading.follow_bed)
    return StateRow(control, _WADE_LIMITS, reactions, direction)


_SPRINTING: Final = (
    react.stop_at_ceiling,
    _climb,
    running.crash_into_walls,
    react.fall_from_edge(STEP_UP),
    react.start_slide,
    react.ease_down,
)
_WADING: Final = StateRow(
    wading.wade,
    _WADE_LIMITS,
    (react.stop_at_ceiling, _climb, react.stop_at_walls(), wading.follow_bed),
)
_STANDING_IN_WATER: Final = (react.stop_at_ceiling, react.apply_push, wading.follow_bed)

LATER_STATE_TABLE: Final[dict[int, StateRow]] = {
    **STATE_TABLE,
    HeroState.STAND: _changed(HeroState.STAND, running.stand),
    HeroState.WALK: _changed(HeroState.WALK),
    HeroState.RUN: _changed(HeroState.RUN, running.run),
    HeroState.JUMP_FORWARD: _changed(
        HeroState.JUMP_FORWARD, rolls.or_air_roll(controls.jump_forward, "back")
    ),
    HeroState.JUMP_BACK: _changed(
        HeroState.JUMP_BACK, rolls.or_air_roll(controls.jump_back, "forward")
    ),
    HeroState.FAST_DIVE: _changed(HeroState.FAST_DIVE, rolls.or_air_roll(controls.fast_fall)),
    HeroState.JUMP_UP: _catching(HeroState.JUMP_UP),
    HeroState.REACH: _catching(HeroState.REACH),
    HeroState.HANG: replace(
        STATE_TABLE[HeroState.HANG], reactions=(ladders.hang, crouching.hang_or_climb)
    ),
    HeroState.SHIMMY_LEFT: _changed(HeroState.SHIMMY_LEFT, before=(ladders.hang,)),
    HeroState.SHIMMY_RIGHT: _changed(HeroState.SHIMMY_RIGHT, before=(ladders.hang,)),
    HeroState.FLOAT: _under_water(HeroState.FLOAT),
    HeroState.SWIM: _under_water(HeroState.SWIM),
    HeroState.GLIDE: _under_water(HeroState.GLIDE),
    HeroState.WATER_ROLL: _changed(HeroState.DIVE, rolls.roll_under_water),
    HeroState.TREAD_WATER: _afloat(HeroState.TREAD_WATER),
    HeroState.SURFACE_SWIM: _afloat(HeroState.SURFACE_SWIM),
    HeroState.SURFACE_BACK: _afloat(HeroState.SURFACE_BACK),
    HeroState.SURFACE_LEFT: _afloat(HeroState.SURFACE_LEFT),
    HeroState.SURFACE_RIGHT: _afloat(HeroState.SURFACE_RIGHT),
    HeroState.WADE: replace(_changed(HeroState.RUN, wading.wade), when_dead=HeroState.STAND),
    HeroState.LADDER: _on_ladder(ladders.rest),
    HeroState.LADDER_UP: _on_ladder(ladders.climb("forward", 1)),
    HeroState.LADDER_DOWN: _on_ladder(ladders.climb("back", -1)),
    HeroState.LADDER_LEFT: _sideways("left", -1),
    HeroState.LADDER_RIGHT: _sideways("right", 1),
    HeroState.LADDER_END: BUSY,
    HeroState.MONKEY_HANG: replace(
        _swinging(monkey_swing.hang), reactions=(monkey_swing.back_to_ledge, monkey_swing.hold)
    ),
    HeroState.MONKEY_FORWARD: _swinging(monkey_swing.swing("forward")),
    HeroState.MONKEY_LEFT: _swinging(monkey_swing.swing("step_left"), -QUARTER_TURN),
    HeroState.MONKEY_RIGHT: _swinging(monkey_swing.swing("step_right"), QUARTER_TURN),
    HeroState.MONKEY_TURN_LEFT: _swinging(_spin("left", -1, HeroState.MONKEY_HANG)),
    HeroState.MONKEY_TURN_RIGHT: _swinging(_spin("right", 1, HeroState.MONKEY_HANG)),
    HeroState.CROUCH: replace(_crawling(crouching.crouch, None), limits=crouching.CROUCHING),
    HeroState.CRAWL_IDLE: _crawling(crouching.on_all_fours, HeroState.DEATH),
    HeroState.CRAWL: _crawling(crouching.crawl("forward")),
    HeroState.CRAWL_BACK: StateRow(
        crouching.crawl("back"),
        crouching.CRAWLING_BACK,
        (crouching.face_forwards, crouching.keep_clear, crouching.fall_through, react.follow_floor),
        HALF_TURN,
        when_dead=HeroState.CRAWL_IDLE,
    ),
    HeroState.CRAWL_TURN_LEFT: _crawling(_spin("left", -1, HeroState.CRAWL_IDLE)),
    HeroState.CRAWL_TURN_RIGHT: _crawling(_spin("right", 1, HeroState.CRAWL_IDLE)),
    HeroState.HANG_TO_CROUCH: BUSY,
    HeroState.CRAWL_TO_HANG: replace(BUSY, reactions=(crouching.hang_from_edge,)),
    HeroState.SPRINT: StateRow(running.sprint, _WADE_LIMITS, _SPRINTING, when_dead=HeroState.RUN),
    HeroState.SPRINT_DIVE: StateRow(
        controls.no_control,
        replace(_WADE_LIMITS, rise=CLICK),
        (_SPRINTING[0], *_SPRINTING[2:]),
        when_dead=None,
    ),
}

WADING_STATE_TABLE: Final[dict[int, StateRow]] = {
    **LATER_STATE_TABLE,
    HeroState.STAND: StateRow(
        wading.stand, _WADE_LIMITS, _STANDING_IN_WATER, when_dead=HeroState.DEATH
    ),
    HeroState.WALK: _WADING,
    HeroState.RUN: _WADING,
    HeroState.WADE: _WADING,
    HeroState.WALK_BACK: _wading(wading.wade_back, HALF_TURN),
    HeroState.HOP_BACK: _wading(controls.hop_back, HALF_TURN),
    HeroState.STEP_LEFT: _wading(controls.sidestep("step_left"), -QUARTER_TURN),
    HeroState.STEP_RIGHT: _wading(controls.sidestep("step_right"), QUARTER_TURN),
    HeroState.TURN_LEFT: StateRow(wading.turn("left", -1), _WADE_LIMITS, _STANDING_IN_WATER),
    HeroState.TURN_RIGHT: StateRow(wading.turn("right", 1), _WADE_LIMITS, _STANDING_IN_WATER),
    HeroState.FAST_TURN: StateRow(controls.fast_turn, _WADE_LIMITS, _STANDING_IN_WATER),
    HeroState.DEATH: replace(
        STATE_TABLE[HeroState.DEATH],
        reactions=(react.apply_push, wading.follow_bed, react.set_dead),
    ),
    HeroState.CROUCH_TO_JUMP: _changed(HeroState.CROUCH_TO_JUMP, controls.no_control),
}
"""The rows of a hero that is over a click deep in water, or in quicksand."""
