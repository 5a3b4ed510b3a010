"""The tomb's wolf."""

from engine.model.animation import Animation, Attack, Box, Jump, Marker
from engine.model.base import Table
from engine.model.commands import Deactivate, Launch, PlaySound
from engine.model.objects import Bone, Object
from engine.model.species import Gait, Mood, Species, Strike, Temper
from engine.sim.angles import DEGREE
from samples.workshop.figures.footwork import Pace, Stride, wave
from samples.workshop.figures.limbs import ELBOW, KNEE, Limb
from samples.workshop.figures.postures import Move, Pin, Posture, both, pose
from samples.workshop.figures.puppets import Puppet, bone, held
from samples.workshop.figures.shapes import Solid, gem, joined, loft

STAND, WALK, RUN, BITE, DEATH, POUNCE = range(1, 7)

_WAYS = {STAND: "stand", WALK: "walk", RUN: "run", BITE: "bite", POUNCE: "pounce"}
_WALK_SPEED, _RUN_SPEED = 16, 52
_UPPER, _LOWER = 150, 150
_FORE, _HIND = Pin(62, 16, 185), Pin(62, 16, -225)
_REST = pose(tail=-42, head=6) | both(forepaw=_FORE, hindpaw=_HIND)


def _trunk() -> tuple[Bone, ...]:
    ribs = loft(6, "fur", (-50, 140, 140, 14), (90, 190, 214, -6), (210, 176, 200))
    ruff = loft(7, "mane", (150, 236, 256, 6), (240, 200, 220, 26), "fur", (330, 120, 130, 66))
    saddle = loft(4, "pelt", (-50, 70, 40, 70), (60, 120, 60, 84), (170, 110, 60, 104))
    loins = loft(
        6, "fur", (-300, 80, 90, 26), (-220, 168, 164, 12), (-80, 130, 126, 22), (10, 138, 138, 14)
    )
    spine = loft(4, "pelt", (-290, 40, 30, 62), (-220, 90, 40, 80), (0, 70, 40, 68))
    skull = loft(6, "fur", (-30, 100, 100), (40, 156, 132, 4), (110, 100, 92, 4))
    muzzle = loft(6, "mane", (100, 80, 58, -6), (204, 50, 40, -10), "dark", (228, 30, 26, -4))
    ear = loft(3, "pelt", (0, 60, 44), (96, 0)).turned(z=-12).at(44, 52, 16)
    eye, fang = (
        gem("ember", 24, 20).at(42, 28, 96),
        loft(3, "linen", (0, 12), (-30, 0)).at(19, -24, 180),
    )
    jaw = (
        loft(4, "mane", (-20, 64, 34), (104, 34, 16)),
        loft(4, "coral", (0, 44, 8, 14), (90, 24, 8, 8)),
    )
    brush = loft(5, "pelt", (10, 40), (-130, 92), "mane", (-190, 70), (-260, 0))
    return (
        bone("body", -1, (0, 300, 0), joined(ribs, ruff, saddle).lying()),
        bone("loins", 0, (0, 0, 0), joined(loins, spine).lying()),
        bone("tail", 1, (0, 46, -280), brush.lying()),
        bone(
            "head", 0, (0, 70, 290), joined(skull, muzzle).lying(), joined(ear, eye, fang).paired()
        ),
        bone("jaw", 3, (0, -42, 96), joined(*jaw).lying()),
    )


def _puppet() -> Puppet:
    shoulder = loft(5, "fur", (50, 50, 80), (-20, 70, 110), (-_UPPER - 10, 42, 48))
    haunch = loft(5, "fur", (50, 56, 100), (-40, 80, 150, 14), (-_UPPER - 10, 40, 50))
    shank = loft(
        5,
        "pelt",
        (8, 40, 44),
        (-120, 32, 36),
        "mane",
        (-142, 52, 66, 12),
        (-_LOWER - 10, 52, 70, 16),
    )
    bones, limbs = list(_trunk()), {}
    legs: tuple[tuple[str, int, Pin, Solid, int], ...] = (
        ("fore", 0, _FORE, shoulder, KNEE),
        ("hind", 1, _HIND, haunch, ELBOW),
    )
    for end, parent, home, upper, bends in legs:
        for side, sign in (("left", -1), ("right", 1)):
            names = f"{side} {end}leg", f"{side} {end} shank"
            bones.append(bone(names[0], parent, (sign * int(home.x), -4, int(home.z)), upper))
            bones.append(bone(names[1], len(bones) - 1, (0, -_UPPER, 0), shank))
            limbs[f"{side} {end}paw"] = Limb(names, _UPPER, _LOWER, bends)
    return Puppet(tuple(bones), limbs)


_WOLF = _puppet()


def _paws(stride: Stride, phase: float, lags: tuple[float, float, float, float]) -> Posture:
    """`lags` say when each comes down: the left and right fore, then the hind."""
    homes = (both(forepaw=_FORE) | both(hindpaw=_HIND)).items()
    return {
        name: stride.foot(home, phase - lag)
        for (name, home), lag in zip(homes, lags, strict=True)
        if isinstance(home, Pin)
    }


def _prowling(tick: int) -> Posture:
    phase, stride = tick / 24, Stride(_WALK_SPEED * 24, planted=0.6, height=50)
    sway, nod = wave(phase), wave(2 * phase)
    body = pose(lift=-12 + 4 * nod, body=(3, 0, 2 * sway), head=(12 + 3 * nod, 5 * sway, 0))
    return _paws(stride, phase, (0.15, 0.65, 0.5, 0)) | body | pose(tail=(-38, 16 * sway, 0))


def _galloping(tick: int) -> Posture:
    phase, stride = tick / 12, Stride(_RUN_SPEED * 12, planted=0.3, height=70, flourish=80)
    rock, arch = wave(phase - 0.62), wave(phase - 0.9)
    body = pose(lift=-4 + 8 * wave(2 * phase - 0.85), body=5 * rock, loins=-1 - 6 * arch)
    ends = pose(head=8 - 7 * rock, jaw=14, tail=14 * wave(phase - 0.8))
    return _paws(stride, phase, (0.45, 0.57, 0, 0.1)) | body | ends


def _animations() -> list[Animation]:
    def leaving(state: int) -> dict[int, str]:
        return {goal: name for goal, name in _WAYS.items() if goal != state}

    make, jaws = _WOLF.animate, Attack(Box(250, 640, 200, 520, -130, 130), damage=50)
    panting = _REST | pose(lift=-6, tail=(-30, 18, 0), head=(10, -12, 0), jaw=12)
    coiled = _REST | pose(lift=-60, ahead=-70, body=7, head=-16, jaw=42, tail=5)
    lunge = (
        _REST
        | pose(lift=-10, ahead=100, body=-8, head=-4, jaw=48, tail=-10)
        | both(forepaw=_FORE.moved(0, 60, 150))
    )
    snap = _REST | pose(lift=-30, ahead=90, head=(10, 0, 18)) | both(forepaw=_FORE.moved(z=110))
    bite = {0: _REST, 7: coiled, 10: lunge, 13: snap, 18: snap | pose(head=(12, 0, -18)), 28: _REST}
    flying = pose(lift=30, body=-18, head=10, jaw=46, tail=10)
    flying |= both(forepaw=Pin(70, 250, 420), hindpaw=Pin(62, 60, -420))
    stooping = (
        flying
        | pose(body=12, head=-8, tail=30)
        | both(forepaw=Pin(70, 60, 370), hindpaw=Pin(62, 190, -420))
    )
    landed = _REST | pose(lift=-75, body=5, head=-5)
    yelp = _REST | pose(body=-14, head=-30, jaw=35, tail=-70, bottom=0)
    down = pose(body=(0, 0, 86), head=(14, 0, 0), jaw=16, tail=-30, bottom=-22)
    down |= both(foreleg=-25, hindleg=35) | {"left fore shank": 50, "right hind shank": -45}
    return [
        make("stand", STAND, {0: _REST, 20: panting, 40: _REST}, ways=leaving(STAND)),
        make("walk", WALK, Move(24, _prowling), ways=leaving(WALK), pace=Pace(_WALK_SPEED)),
        make("run", RUN, Move(12, _galloping), ways=leaving(RUN), pace=Pace(_RUN_SPEED)),
        make(
            "bite",
            BITE,
            bite,
            "stand",
            None,
            {6: PlaySound("snarl")},
            dict.fromkeys(range(10, 14), jaws),
        ),
        make(
            "pounce",
            POUNCE,
            {0: coiled | pose(ahead=0, body=-4), 4: flying, 12: stooping, 16: landed, 22: _REST},
            "stand",
            commands={2: PlaySound("snarl"), 16: PlaySound("land")},
            attacks=dict.fromkeys(range(6, 16), jaws),
            jumpframe=Jump(2, launch=Launch(48, 56)),
            dropframe=Marker(12),
            landframe=Marker(16),
        ),
        make("death", DEATH, {0: _REST, 4: yelp, 12: down}, "dead", None, {1: PlaySound("yelp")}),
        make("dead", DEATH, held(down), end_commands=(Deactivate(),)),
    ]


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
        states=_WAYS | {DEATH: "death"},
        bones=_WOLF.bones,
        animations=Table(_animations()),
    )
