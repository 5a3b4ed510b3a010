"""What the explorer does with its hands: levers, locks, pick-ups and push blocks."""

from collections.abc import Iterator

from engine.behaviours.explorer.hero import RADIUS
from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, PlaySound, Shift
from engine.model.room import SECTOR
from samples.workshop.figures.footwork import Steps
from samples.workshop.figures.hero.bearing import FOOT, REST, SAG, SQUAT, feet
from samples.workshop.figures.hero.body import HERO
from samples.workshop.figures.locks import CHEST_HIGH, PULL, knob
from samples.workshop.figures.mechanisms import HEAVE_TICKS, HEAVES, heaved
from samples.workshop.figures.postures import Move, Pin, Posture, both, left, pose, right, shifted

_PALMS = both(hand=Pin(115, 540, RADIUS - 20, splay=-25))
_BRACED = REST | pose(lift=-40, ahead=-195, hips=16, chest=14, head=-22) | _PALMS
_BRACED |= left(sole=FOOT.moved(z=-90)) | right(sole=FOOT.moved(z=-280))


def at_work() -> Iterator[Animation]:
    yield from _levers()
    yield from _handling()
    yield from _blocks()


def _task(
    name: str,
    stance: Stance,
    postures: dict[int, Posture],
    sound: tuple[int, str],
    steps: Steps | None = None,
) -> Animation:
    tick, heard = sound
    done, commands = (FreeHands(),), {tick: PlaySound(heard)}
    return HERO.animate(
        name, stance, postures, "stand", None, commands, steps=steps, end_commands=done
    )


def _levers() -> Iterator[Animation]:
    """It steps back from the wall to make room for the handle."""
    back, steps = shifted(REST, ahead=-190), feet(left=(5, 12, 31, 38), right=(0, 7, 37, 44))

    def working(tick: int, is_down: bool) -> Posture:
        hands = knob(tick, CHEST_HIGH, RADIUS, is_down)
        stoop = (CHEST_HIGH + 100 - hands.y) / 10
        return (
            back
            | pose(lift=-3 * stoop, hips=stoop / 2, chest=stoop / 2, head=stoop - 12)
            | both(hand=hands)
        )

    for name, stance in (("pull lever", Stance.SWITCH_ON), ("push lever", Stance.SWITCH_OFF)):
        swing = {tick: working(tick, stance is Stance.SWITCH_ON) for tick in PULL[::2]}
        yield _task(name, stance, {0: REST, **swing, 45: REST}, (PULL[-1], "click"), steps)


def _handling() -> Iterator[Animation]:
    back = shifted(REST, ahead=-100)
    rummaging = (
        back
        | pose(chest=(8, -20, 0), head=(32, -20, 0))
        | right(hand=Pin(-55, 420, -35, splay=-60))
    )
    showing = back | pose(head=16) | right(hand=Pin(20, 560, 50, splay=-20))
    at_the_lock = back | pose(lift=-12, chest=(8, -14, 0), head=(10, 12, 0))
    inserted = at_the_lock | right(hand=Pin(0, CHEST_HIGH, 100))
    turned = at_the_lock | pose(chest=(8, -14, 7)) | right(hand=Pin(0, CHEST_HIGH, 100, splay=-60))
    unlock = {
        0: REST,
        20: rummaging,
        34: rummaging,
        50: showing,
        62: showing,
        80: inserted,
        90: inserted,
    }
    unlock |= {104: turned, 112: turned, 135: REST}
    steps = feet(left=(8, 17, 114, 123), right=(1, 9, 123, 132))
    yield _task("use key", Stance.USE_KEY, unlock, (104, "click"), steps)

    near = shifted(rummaging, ahead=100)
    offering = REST | pose(head=14) | both(hand=Pin(50, 540, 110, splay=-25))
    pressing = (
        REST | pose(lift=-14, ahead=-30, chest=10) | both(hand=Pin(50, CHEST_HIGH, 135, splay=-25))
    )
    fit = {
        0: REST,
        16: near,
        28: near,
        48: offering,
        64: offering | pose(ahead=-35),
        80: pressing,
        90: pressing,
        109: REST,
    }
    yield _task("use piece", Stance.USE_PUZZLE, fit, (80, "chime"))

    stoop = SQUAT | pose(lift=-245, ahead=-85, hips=36, chest=(34, -14, 0), head=-5)
    stoop |= left(hand=Pin(85, 230, 90)) | both(sole=FOOT._replace(splay=24))
    over, taking = (stoop | right(hand=Pin(15, up, RADIUS)) for up in (90, 35))
    stowing = SAG | pose(head=25) | right(hand=Pin(-30, 400, 70, splay=-50))
    pick = {
        0: REST,
        10: REST | pose(chest=8, head=35),
        30: over,
        38: taking,
        42: taking,
        57: stowing,
        66: REST,
    }
    yield _task("pick up", Stance.PICK_UP, pick, (42, "chime"))


def _blocks() -> Iterator[Animation]:
    ways = {Stance.STAND: "release", Stance.PUSH: "push", Stance.PULL: "pull"}
    grip, steps = {0: REST, 8: _BRACED, 10: _BRACED}, feet(left=(4, 8), right=(0, 5))
    yield HERO.animate(
        "grip block", Stance.GRIP_BLOCK, grip, "", ways, steps=steps, next=Link("grip-block", 9)
    )
    let_go, steps = {0: _BRACED, 8: REST}, feet(left=(0, 4), right=(3, 8))
    yield HERO.animate(
        "release", Stance.STAND, let_go, "stand", None, {0: FreeHands()}, steps=steps
    )
    pushing = _BRACED | pose(lift=-85, ahead=-240, hips=36, chest=14, head=-30)
    pulling = _BRACED | pose(lift=-70, ahead=-190, hips=4, chest=10, head=8)
    yield _heave("push", Stance.PUSH, SECTOR, 190, pushing | both(sole=FOOT.moved(z=-320)))
    yield _heave("pull", Stance.PULL, -SECTOR, 219, pulling | both(sole=FOOT.moved(z=-110)))


def _heave(name: str, stance: Stance, distance: int, ticks: int, straining: Posture) -> Animation:
    """It takes a step for each lurch of the block, and then gets its breath back."""
    beat, rested = HEAVE_TICKS // HEAVES, ticks - 14
    winded = _BRACED | pose(chest=24, head=25)
    effort = HERO.through(
        {0: _BRACED, beat: straining, HEAVE_TICKS - beat: straining, HEAVE_TICKS: _BRACED}
        | {(HEAVE_TICKS + rested) // 2: winded, rested: _BRACED, ticks: REST}
    )
    move = Move(ticks, lambda tick: shifted(effort.at(tick), ahead=distance * heaved(tick)))
    swings = [(start + beat // 4, start + beat) for start in range(0, HEAVE_TICKS - beat + 1, beat)]
    steps = {
        "right sole": [*swings[::2], (ticks - 7, ticks)],
        "left sole": [*swings[1::2], (rested, ticks - 7)],
    }
    at_end = (Shift(forward=distance), FreeHands())
    return HERO.animate(name, stance, move, "stand", steps=steps, end_commands=at_end)
