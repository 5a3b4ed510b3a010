"""The hero's animations for levers, keyholes, puzzle slots, pick-ups and push blocks."""

from collections.abc import Iterator
from functools import partial

from engine.model.animation import Animation, Link
from engine.model.commands import Effect, FreeHands, Shift
from engine.model.effects import END_LEVEL
from engine.model.explorer import (
    RADIUS,
    SEIZE,
    TAKE_FROM_PEDESTAL,
    TURN_TO_GOLD,
    USE_MIDAS,
    HeroState,
)
from engine.model.heights import SECTOR
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import FOOT, REST, SAG, SQUAT, feet
from samples.workshop.models.mechanisms import PUSH_LURCHES, PUSH_TICKS, push_progress
from samples.workshop.models.postures import Pin, Posture, Track, both, left, pose, right, shifted
from samples.workshop.models.switches_and_pickups import CHEST_HIGH, PULL, lever_hand_pin

_RUMMAGING = REST | pose(chest=(8, -20, 0), head=(32, -20, 0))
_RUMMAGING |= right(hand=Pin(-55, 420, 65, splay=-60))
_BRACED = REST | pose(lift=-40, ahead=-195, hips=16, chest=14, head=-22)
_BRACED |= both(hand=Pin(115, 540, RADIUS - 12, splay=-25))
_BRACED |= left(sole=FOOT.moved(z=-90)) | right(sole=FOOT.moved(z=-280))

make = HERO.animate
_interaction = partial(make, then="stand", end_commands=(FreeHands(),))


def interaction_animations() -> Iterator[Animation]:
    yield from _levers()
    yield from (_use_key(), _use_piece(), _pick_up())
    yield from _blocks()
    yield from _relics()


def _levers() -> Iterator[Animation]:
    """Yield the lever animations. The hero steps back, and bends as the handle goes down."""
    back, steps = shifted(REST, ahead=-190), feet(left=(5, 12, 31, 38), right=(0, 7, 37, 44))

    def holding(hands: Pin) -> Posture:
        stoop = (CHEST_HIGH + 100 - hands.y) / 20
        body = pose(lift=-6 * stoop, hips=stoop, chest=stoop, head=2 * stoop - 12)
        return back | body | both(hand=hands)

    for name, stance in (("pull lever", HeroState.SWITCH_ON), ("push lever", HeroState.SWITCH_OFF)):
        is_down = stance is HeroState.SWITCH_ON
        swing = {tick: holding(lever_hand_pin(tick, CHEST_HIGH, RADIUS, is_down)) for tick in PULL}
        move = {0: REST, **swing, 45: REST}
        yield _interaction(name, stance, move, steps=steps, sounds={PULL[-1]: "click"})


def _use_key() -> Animation:
    back, rummaging = shifted(REST, ahead=-100), shifted(_RUMMAGING, ahead=-100)
    showing = back | pose(head=16) | right(hand=Pin(20, 560, 50, splay=-20))
    inserted = back | pose(lift=-12, chest=(8, -14, 0), head=(10, 12, 0))
    inserted |= right(hand=Pin(0, CHEST_HIGH, 105))
    turned = inserted | pose(chest=(8, -14, 7)) | right(hand=Pin(0, CHEST_HIGH, 105, splay=-60))
    unlock = {0: REST, 20: rummaging, 34: rummaging, 50: showing, 62: showing, 80: inserted}
    unlock |= {90: inserted, 104: turned, 112: turned, 135: REST}
    steps = feet(left=(8, 17, 114, 123), right=(1, 9, 123, 132))
    return _interaction("use key", HeroState.USE_KEY, unlock, steps=steps, sounds={104: "click"})


def _use_piece() -> Animation:
    offering = REST | pose(ahead=-35, head=14) | both(hand=Pin(50, 520, 100, splay=-25))
    pressing = REST | pose(lift=-14, ahead=-30, chest=10)
    pressing |= both(hand=Pin(50, CHEST_HIGH, 135, splay=-25))
    fit = {0: REST, 16: _RUMMAGING, 28: _RUMMAGING, 48: offering, 64: offering, 80: pressing}
    fit |= {90: pressing, 109: REST}
    return _interaction("use piece", HeroState.USE_PUZZLE, fit, sounds={80: "chime"})


def _pick_up() -> Animation:
    noticing = REST | pose(chest=8, head=35)
    stoop = SQUAT | pose(lift=-245, ahead=-85, hips=36, chest=(34, -14, 0), head=-5)
    stoop |= left(hand=Pin(85, 230, 90))
    over, taking = (stoop | right(hand=Pin(15, up, RADIUS)) for up in (90, 35))
    stowing = SAG | pose(head=25) | right(hand=Pin(-30, 400, 70, splay=-50))
    pick = {0: REST, 10: noticing, 30: over, 38: taking, 42: taking, 57: stowing, 66: REST}
    return _interaction("pick up", HeroState.PICK_UP, pick, sounds={42: "chime"})


def _relics() -> Iterator[Animation]:
    """Yield the moves at the hand of Midas and at the scion."""
    reaching = REST | pose(lift=-14, ahead=20, chest=12) | both(hand=Pin(50, 640, 200, splay=-25))
    holding = REST | pose(head=20) | both(hand=Pin(50, 520, 100, splay=-25))
    gild = {0: REST, 20: _RUMMAGING, 44: holding, 64: reaching, 100: reaching, 113: holding}
    yield _interaction(USE_MIDAS, HeroState.USE_MIDAS, gild | {130: REST}, sounds={113: "chime"})
    aghast = REST | pose(chest=-10, head=-25) | both(arm=(-70, 0, 30), forearm=-60)
    stiffen, statue = {0: REST, 30: holding, 80: aghast, 90: aghast}, Link("turn-to-gold", 89)
    yield make(TURN_TO_GOLD, HeroState.DIE_MIDAS, stiffen, next=statue, sounds={1: "chime"})
    take = {0: REST, 34: reaching, 44: reaching, 58: holding, 72: REST}
    yield _interaction(TAKE_FROM_PEDESTAL, HeroState.PICK_UP, take, sounds={44: "chime"})
    seize = {0: REST, 36: reaching, 50: reaching, 66: REST}
    yield _interaction(SEIZE, HeroState.PICK_UP, seize, commands={48: Effect(END_LEVEL)})


def _blocks() -> Iterator[Animation]:
    yield make(
        "grip block",
        HeroState.GRIP_BLOCK,
        {0: REST, 8: _BRACED, 10: _BRACED},
        steps=feet(left=(4, 8), right=(0, 5)),
        ways={HeroState.STAND: "release", HeroState.PUSH: "push", HeroState.PULL: "pull"},
        next=Link("grip-block", 9),
    )
    let_go, steps = {0: _BRACED, 8: REST}, feet(left=(0, 4), right=(3, 8))
    yield make("release", HeroState.STAND, let_go, "stand", steps=steps, commands={0: FreeHands()})
    pushing = _BRACED | pose(lift=-85, ahead=-240, hips=36, chest=14, head=-30)
    pulling = _BRACED | pose(lift=-70, ahead=-190, hips=4, chest=10, head=8)
    yield _move_block("push", HeroState.PUSH, SECTOR, 190, pushing | both(sole=FOOT.moved(z=-350)))
    yield _move_block("pull", HeroState.PULL, -SECTOR, 219, pulling | both(sole=FOOT.moved(z=-110)))


def _move_block(
    name: str, stance: HeroState, distance: int, ticks: int, effort: Posture
) -> Animation:
    """Return a push or a pull: one step for each lurch of the block, then a short rest."""
    beat, rested, winded = PUSH_TICKS // PUSH_LURCHES, ticks - 14, _BRACED | pose(chest=24, head=25)
    motion = HERO.interpolate(
        {0: _BRACED, beat: effort, PUSH_TICKS - beat: effort, PUSH_TICKS: _BRACED}
        | {(PUSH_TICKS + rested) // 2: winded, rested: _BRACED, ticks: REST}
    )
    swings = [(beat * heave + beat // 4, beat * (heave + 1)) for heave in range(PUSH_LURCHES)]
    return make(
        name,
        stance,
        Track(ticks, lambda tick: shifted(motion.at(tick), ahead=distance * push_progress(tick))),
        "stand",
        steps={
            "right sole": [*swings[::2], (ticks - 7, ticks)],
            "left sole": [*swings[1::2], (rested, ticks - 7)],
        },
        end_commands=(Shift(forward=distance), FreeHands()),
    )
