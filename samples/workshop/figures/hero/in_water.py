"""The explorer's strokes, under water and at its surface."""

from collections.abc import Iterator
from functools import partial

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, PlaySound
from samples.workshop.figures.footwork import wave
from samples.workshop.figures.hero.body import HERO
from samples.workshop.figures.locks import PULL, knob
from samples.workshop.figures.postures import Move, Pin, Posture, both, mirrored, pose, right

_DROWN = {Stance.DROWN: "drown"}
_LEVER_AHEAD = 404
"""How far from the wall a swimmer is brought to work a lever."""

_PRONE = pose(lift=-412, hips=88, head=-45, scarf=18) | both(foot=62)
_LONG = _PRONE | pose(head=-20) | both(arm=(-172, 0, -6))
_SWEEP = _PRONE | pose(chest=-8) | both(arm=(-150, 0, 62), forearm=-30, thigh=(-10, 0, 6), shin=25)
_TRAIL = _PRONE | pose(scarf=8) | both(arm=(0, 0, 12), forearm=-8, shin=8)
_GATHER = (
    _PRONE
    | pose(chest=10, scarf=30)
    | both(arm=(-35, 0, 12), forearm=-125, thigh=(-55, 30, 22), shin=115, foot=-5)
)

make = HERO.animate


def in_water() -> Iterator[Animation]:
    yield from _submerged()
    yield from _afloat()


def _sculling(tick: int, ticks: int) -> Posture:
    """Upright, with the legs pedalling and the hands sweeping in and out."""
    phase = tick / ticks

    def leg(phase: float) -> Posture:
        return right(
            thigh=(-32 - 22 * wave(phase), 0, 9), shin=55 + 32 * wave(phase + 0.2), foot=45
        )

    arms = both(arm=(-20, -22 * wave(phase) - 10, 58), forearm=-35 - 22 * wave(phase - 0.2))
    return arms | leg(phase) | mirrored(leg(phase + 0.5)) | pose(scarf=70 + 14 * wave(phase))


def _floating(tick: int) -> Posture:
    return _sculling(tick, 48) | pose(lift=-412 + 8 * wave(tick / 48), hips=68, head=-42)


def _submerged() -> Iterator[Animation]:
    ways = {
        Stance.SWITCH_ON: "lever swimming",
        Stance.SWIM: "swim",
        Stance.PICK_UP: "pick up swimming",
    }
    yield make("float", Stance.FLOAT, Move(48, _floating), ways=ways | _DROWN)
    stroke = {0: _LONG, 6: _SWEEP, 12: _TRAIL, 20: _GATHER, 26: _LONG, 28: _LONG}
    yield make("swim", Stance.SWIM, stroke, ways={Stance.GLIDE: "glide", **_DROWN})
    ways = {Stance.FLOAT: "float", Stance.SWIM: "swim", **_DROWN}
    yield make("glide", Stance.GLIDE, {0: _TRAIL, 2: _TRAIL}, ways=ways)
    for name, start in (("splash down", _GATHER), ("dive in", _LONG), ("duck under", _SWEEP)):
        yield make(name, Stance.DIVE, {0: start, 14: _LONG}, "swim", None, {0: PlaySound("splash")})
    afloat = _floating(0)
    choking = _GATHER | pose(chest=30, head=10)
    limp = (
        _PRONE
        | pose(chest=16, head=30, scarf=80)
        | both(arm=(-85, 0, 22), forearm=-20, thigh=-42, shin=40)
    )
    yield make(
        "drown", Stance.DROWN, {0: afloat, 9: choking, 29: limp, 30: limp}, next=Link("drown", 29)
    )

    done = (FreeHands(),)
    snatch = afloat | pose(ahead=60, hips=92, chest=14) | right(hand=Pin(10, -185, 350))
    move, sound = {0: afloat, 18: snatch, 36: afloat}, {18: PlaySound("chime")}
    yield make("pick up swimming", Stance.PICK_UP, move, "float", None, sound, end_commands=done)
    back = afloat | pose(ahead=-60)
    pull = {tick: back | both(hand=knob(tick, 0, _LEVER_AHEAD)) for tick in PULL[::2]}
    move, sound = {0: afloat, **pull, 40: afloat}, {20: PlaySound("click")}
    yield make("lever swimming", Stance.SWITCH_ON, move, "float", None, sound, end_commands=done)


def _treading(tick: int, lean: Posture) -> Posture:
    return _sculling(tick, 24) | lean | pose(top=160 + 10 * wave(tick / 12))


def _afloat() -> Iterator[Animation]:
    upright, stance = pose(hips=10, head=-10), Stance.TREAD_WATER
    rise = {0: _treading(12, pose(hips=45, head=-40)) | pose(top=0), 8: _treading(0, upright)}
    yield make("surface", stance, rise, "tread water")
    sideways = pose(hips=(10, 0, -24), head=(-5, 40, 18))
    strokes = {
        Stance.SURFACE_SWIM: "surface swim",
        Stance.SURFACE_BACK: "surface back",
        Stance.SURFACE_LEFT: "surface left",
        Stance.SURFACE_RIGHT: "surface right",
    }
    yield make(
        "tread water", stance, Move(24, partial(_treading, lean=upright)), ways=strokes | _DROWN
    )
    head_up = pose(top=135, ahead=-170, hips=70, chest=-10, head=-52, scarf=25)
    stroke = {0: _LONG | both(arm=(-145, 0, -4)), 8: _SWEEP | both(arm=(-125, 0, 60)), 16: _GATHER}
    breaststroke = HERO.through(
        {tick: each | head_up for tick, each in (stroke | {24: stroke[0]}).items()}
    )
    leans = (pose(hips=-35, head=28), mirrored(sideways), sideways)
    moves = (breaststroke, *(Move(24, partial(_treading, lean=lean)) for lean in leans))
    for (stance, name), move in zip(strokes.items(), moves, strict=True):
        yield make(name, stance, move, ways={Stance.TREAD_WATER: "tread water", **_DROWN})
