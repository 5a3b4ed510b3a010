"""The tomb's wolf."""

from collections.abc import Iterator

from engine.model.angles import DEGREE
from engine.model.animation import Animation, Attack, Box, Jump, Marker
from engine.model.base import Table
from engine.model.commands import Deactivate, Launch
from engine.model.objects import Bone, Object
from engine.model.species import Gait, Mood, Species, Strike, Temper
from samples.workshop.models.foot_placement import Pace, Stride, wave
from samples.workshop.models.inverse_kinematics import ELBOW, KNEE
from samples.workshop.models.postures import Pin, Posture, Track, both, left, pose, right
from samples.workshop.models.rig import LimbPart, Rig, bone, held
from samples.workshop.models.shapes import gem, loft, merged

STAND, WALK, RUN, BITE, DEATH, POUNCE = range(1, 7)

_STATES = {STAND: "stand", WALK: "walk", RUN: "run", BITE: "bite", POUNCE: "pounce"}
_PROWL, _GALLOP = Pace(16), Pace(52)
_JAWS = Attack(Box(250, 640, 200, 520, -130, 130), damage=50)

_FORE, _HIND = Pin(62, 16, 185), Pin(62, 16, -225)
_REST = pose(tail=-42, head=6) | both(forepaw=_FORE, hindpaw=_HIND)
_COILED = _REST | pose(lift=-60, ahead=-70, body=7, head=-16, jaw=42, tail=5)


def _trunk() -> tuple[Bone, ...]:
    ribs = loft(6, fur=[(-50, 140, 140, 14), (90, 190, 214, -6), (210, 176, 200)])
    ruff = loft(7, fur=[(130, 236, 240, 22), (240, 200, 214, 30), (330, 120, 130, 66)])
    bib = loft(5, mane=[(130, 60, 40, -112), (240, 150, 130, -36), (345, 84, 60, 24)])
    saddle = loft(4, pelt=[(-50, 70, 40, 70), (110, 130, 60, 112), (300, 60, 30, 122)])
    loins = loft(6, fur=[(-300, 80, 90, 26), (-220, 168, 164, 12), (-80, 128, 126, 22), (10, 138)])
    spine = loft(4, pelt=[(-290, 40, 30, 62), (-220, 90, 40, 80), (0, 70, 40, 62)])
    brush = loft(5, pelt=[(10, 40), (-130, 92), (-190, 70)], mane=[(-260, 0)])
    return (
        bone("body", -1, (0, 300, 0), merged(ribs, ruff, bib, saddle).lying()),
        bone("loins", 0, (0, 0, 0), merged(loins, spine).lying()),
        bone("tail", 1, (0, 46, -280), brush.lying()),
    )


def _head() -> tuple[Bone, ...]:
    skull = loft(6, fur=[(-30, 100, 100), (40, 156, 132, 4), (110, 100, 92, 4)])
    muzzle = loft(6, mane=[(100, 80, 58, -6), (204, 50, 40, -10)], dark=[(228, 30, 26, -4)])
    ear = loft(3, pelt=[(0, 60, 44), (96, 0)]).turned(z=-12).at(44, 52, 16)
    fang = loft(3, linen=[(0, 12), (-30, 0)]).at(19, -24, 180)
    features = merged(ear, fang, gem("ember", 24, 20).at(42, 28, 96)).paired()
    jaw = loft(4, mane=[(-20, 64, 34), (104, 34, 16)])
    tongue = loft(4, coral=[(0, 44, 8, 14), (90, 24, 8, 8)])
    return (
        bone("head", 0, (0, 70, 290), merged(skull, muzzle).lying(), features),
        bone("jaw", 3, (0, -42, 96), merged(jaw, tongue).lying()),
    )


def _rig() -> Rig:
    shoulder = LimbPart(
        "shoulder", 150, loft(5, fur=[(50, 50, 80), (-20, 70, 110), (-160, 42, 48)])
    )
    haunch = LimbPart(
        "haunch", 150, loft(5, fur=[(50, 56, 100), (-40, 80, 150, 14), (-160, 40, 50)])
    )
    shank = loft(5, pelt=[(8, 42), (-120, 34)], mane=[(-142, 52, 66, 12), (-160, 52, 70, 16)])
    return (
        Rig((*_trunk(), *_head()))
        .with_limbs("forepaw", 0, (62, -4, 185), shoulder, LimbPart("foreleg", 150, shank), KNEE)
        .with_limbs("hindpaw", 1, (62, -4, -225), haunch, LimbPart("hock", 150, shank), ELBOW)
    )


_WOLF = _rig()
make = _WOLF.animate


def _paws(stride: Stride, fore: float, hind: float, lag: float) -> Posture:
    """Return pins for the left paws at these phases, and the right ones `lag` behind."""
    lefts = left(forepaw=stride.foot(_FORE, fore), hindpaw=stride.foot(_HIND, hind))
    rights = right(forepaw=stride.foot(_FORE, fore - lag), hindpaw=stride.foot(_HIND, hind - lag))
    return lefts | rights


def _walk_posture(tick: int) -> Posture:
    phase, stride = tick / 24, Stride(_PROWL.speed * 24, planted=0.6, height=50)
    sway, nod = wave(phase), wave(2 * phase)
    body = pose(lift=-12 + 4 * nod, body=(3, 0, 2 * sway), head=(12 + 3 * nod, 5 * sway, 0))
    return _paws(stride, phase - 0.15, phase - 0.5, 0.5) | body | pose(tail=(-38, 16 * sway, 0))


def _run_posture(tick: int) -> Posture:
    phase, stride = tick / 12, Stride(_GALLOP.speed * 12, planted=0.3, height=70, overreach=80)
    rock, arch = wave(phase - 0.62), wave(phase - 0.9)
    body = pose(lift=-4 + 8 * wave(2 * phase - 0.85), body=5 * rock, loins=-1 - 6 * arch)
    ends = pose(head=8 - 7 * rock, jaw=14, tail=14 * wave(phase - 0.8))
    return _paws(stride, phase - 0.45, phase, 0.11) | body | ends


def _gaits() -> Iterator[Animation]:
    panting = _REST | pose(lift=-6, tail=(-30, 18, 0), head=(10, -12, 0), jaw=12)
    for state, move, pace in (
        (STAND, _WOLF.interpolate({0: _REST, 20: panting, 40: _REST}), Pace()),
        (WALK, Track(24, _walk_posture), _PROWL),
        (RUN, Track(12, _run_posture), _GALLOP),
    ):
        ways = {goal: name for goal, name in _STATES.items() if goal != state}
        yield make(_STATES[state], state, move, pace=pace, ways=ways)


def _bite() -> Animation:
    lunge = _REST | pose(lift=-10, ahead=100, body=-8, head=-4, jaw=48, tail=-10)
    lunge |= both(forepaw=_FORE.moved(0, 60, 150))
    snap = _REST | pose(lift=-30, ahead=90, head=(10, 0, 18)) | both(forepaw=_FORE.moved(z=110))
    worry = snap | pose(head=(12, 0, -18))
    bite = {0: _REST, 7: _COILED, 10: lunge, 13: snap, 18: worry, 28: _REST}
    attacks = dict.fromkeys(range(10, 14), _JAWS)
    return make("bite", BITE, bite, "stand", sounds={6: "snarl"}, attacks=attacks)


def _pounce() -> Animation:
    rising = pose(lift=30, body=-18, head=10, jaw=46, tail=10)
    rising |= both(forepaw=Pin(70, 250, 420), hindpaw=Pin(62, 60, -420))
    stooping = rising | pose(body=12, head=-8, tail=30)
    stooping |= both(forepaw=Pin(70, 60, 370), hindpaw=Pin(62, 190, -420))
    landed = _REST | pose(lift=-75, body=5, head=-5)
    return make(
        "pounce",
        POUNCE,
        {0: _COILED | pose(ahead=0, body=-4), 4: rising, 12: stooping, 16: landed, 22: _REST},
        "stand",
        sounds={2: "snarl", 16: "land"},
        attacks=dict.fromkeys(range(6, 16), _JAWS),
        jumpframe=Jump(2, launch=Launch(48, 56)),
        dropframe=Marker(12),
        landframe=Marker(16),
    )


def _death() -> Iterator[Animation]:
    yelp = _REST | pose(body=-14, head=-30, jaw=35, tail=-70, bottom=0)
    down = pose(body=(0, 0, 86), head=14, jaw=16, tail=-30, bottom=-22)
    down |= both(shoulder=-25, haunch=35) | left(foreleg=50) | right(hock=-45)
    yield make("death", DEATH, {0: _REST, 4: yelp, 12: down}, "dead", sounds={1: "yelp"})
    yield make("dead", DEATH, held(down), end_commands=(Deactivate(),))


def wolf() -> Object:
    species = Species(
        gaits=(
            Gait(Mood.BORED, WALK, 4 * DEGREE),
            Gait(Mood.STALK, WALK, 4 * DEGREE),
            Gait(Mood.ATTACK, RUN, 8 * DEGREE),
            Gait(Mood.ESCAPE, RUN, 8 * DEGREE),
        ),
        strikes=(
            Strike(BITE, reach=620, turn=8 * DEGREE),
            Strike(POUNCE, reach=1400, turn=8 * DEGREE, from_states=(RUN,)),
        ),
        temper=Temper.AGGRESSIVE,
        drop=1024,
    )
    return Object(
        "wolf",
        "Wolf",
        "creature",
        health=6,
        species=species,
        states=_STATES | {DEATH: "death"},
        bones=_WOLF.bones,
        animations=Table([*_gaits(), _bite(), _pounce(), *_death()]),
    )
