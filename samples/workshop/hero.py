"""The tomb's explorer."""

from collections.abc import Iterator

from engine.behaviours.explorer.states import STANCE_NAMES, Stance
from engine.model.animation import Animation, Jump, Link, Marker, Transition
from engine.model.base import Table
from engine.model.commands import Effect, Launch, PlaySound
from engine.model.objects import Bone, Object
from samples.workshop.puppets import Block, Posture, Puppet, bone, mirrored

_HIPS, _CHEST = 0, 1


def _limbs(side: str, sign: int, first: int) -> tuple[Bone, ...]:
    return (
        bone(
            f"{side} arm", _CHEST, (sign * 112, 190, 0), Block("coat", (58, 140, 62), (0, -55, 0))
        ),
        bone(
            f"{side} forearm",
            first,
            (0, -120, 0),
            Block("skin", (48, 140, 50), (0, -65, 0), taper=0.8),
        ),
        bone(
            f"{side} thigh",
            _HIPS,
            (sign * 46, -20, 0),
            Block("canvas", (80, 190, 90), (0, -85, 0), taper=0.8),
        ),
        bone(
            f"{side} shin",
            first + 2,
            (0, -175, 0),
            Block("leather", (64, 160, 70), (0, -75, 0), taper=0.85),
            Block("leather", (64, 40, 120), (0, -160, 26)),
        ),
    )


HERO = Puppet(
    (
        bone("hips", -1, (0, 0, 0), Block("leather", (160, 60, 104))),
        bone(
            "chest",
            _HIPS,
            (0, 25, 0),
            Block("coat", (176, 210, 108), (0, 105, 0), taper=0.82),
            Block("leather", (124, 140, 64), (0, 120, -80)),
            Block("scarf", (120, 34, 116), (0, 218, 0)),
        ),
        bone(
            "head",
            _CHEST,
            (0, 232, 0),
            Block("skin", (96, 104, 100), (0, 52, 4)),
            Block("dark", (64, 12, 6), (0, 62, 55)),
            Block("canvas", (176, 12, 180), (0, 92, 4)),
            Block("canvas", (100, 40, 104), (0, 114, 4), taper=1.1),
        ),
        *_limbs("left", -1, first=3),
        *_limbs("right", 1, first=7),
    )
)


def _both(**turns: float) -> dict[str, float]:
    return {f"{side} {limb}": turn for limb, turn in turns.items() for side in ("left", "right")}


def _stride(reach: float, lean: float) -> Posture:
    """The left foot forward."""
    legs = {"left thigh": -reach, "left shin": 12, "right thigh": reach * 0.8, "right shin": reach}
    arms = {"left arm": reach, "right arm": -reach, **_both(forearm=-15 - 4 * lean)}
    return {"chest": lean, "head": -lean / 2, "lift": 3 * lean, **legs, **arms}


def _passing(reach: float, lean: float) -> Posture:
    """The right foot on its way past the left."""
    legs = {"left thigh": -6, "left shin": 14, "right thigh": -reach / 2, "right shin": 2 * reach}
    return {"chest": lean, "head": -lean / 2, **legs, **_both(forearm=-15 - 4 * lean)}


def _cycle(ticks: int, reach: float, lean: float) -> dict[int, Posture]:
    stride, passing = _stride(reach, lean), _passing(reach, lean)
    postures = (stride, passing, mirrored(stride), mirrored(passing), stride)
    return {round(ticks * quarter / 4): posture for quarter, posture in enumerate(postures)}


REST: Posture = {"left arm": (0, 0, -6), "right arm": (0, 0, 6), **_both(forearm=-12)}
CROUCH: Posture = {"chest": 32, "head": -20, **_both(thigh=-62, shin=92, arm=38, forearm=-30)}
STRETCH: Posture = {"chest": 6, "left thigh": -40, "left shin": 60, **_both(arm=-140, forearm=-15)}
TUCK: Posture = {"chest": 22, "lift": 150, **_both(thigh=-85, shin=110, arm=-75, forearm=-35)}
DROP: Posture = {"chest": 10, "lift": 20, **_both(thigh=-32, shin=34, arm=-110, forearm=-30)}
FLAIL: Posture = {"chest": -10, **_both(thigh=-14, shin=30, arm=-165)}
BALL: Posture = {"chest": 60, "head": 30, **_both(thigh=-115, shin=135, arm=-50, forearm=-80)}
STEP = PlaySound("step")

_FROM_REST = {
    Stance.WALK: "walk",
    Stance.RUN: "set off",
    Stance.HOP_BACK: "hop back",
    Stance.TURN_RIGHT: "turn right",
    Stance.TURN_LEFT: "turn left",
    Stance.DEATH: "death",
    Stance.CROUCH_TO_JUMP: "crouch",
    Stance.WALK_BACK: "walk back",
    Stance.STEP_RIGHT: "step right",
    Stance.STEP_LEFT: "step left",
}
_TO_REST = {Stance.STAND: "stand"}
_ON_THE_MOVE = {Stance.WALK: "walk", Stance.RUN: "set off", **_TO_REST}
_RUNNING = {
    Stance.JUMP_FORWARD: "running jump",
    Stance.STAND: "pull up",
    Stance.WALK: "walk",
    Stance.DEATH: "death",
}


def _on_foot() -> Iterator[Animation]:
    make, run, walk = HERO.animate, _cycle(20, 48, 14), _cycle(32, 22, 2)
    breath = {**REST, "chest": -3, "head": 3, **_both(forearm=-20)}
    yield make("stand", Stance.STAND, {0: REST, 30: breath, 60: REST}, ways=_FROM_REST)
    start = {0: REST, 6: run[0]}
    yield make("set off", Stance.RUN, start, "run", _RUNNING, speed=17, acceleration=5)
    yield make("run", Stance.RUN, run, "", _RUNNING, {1: STEP, 11: STEP}, speed=47)
    stop = {0: run[5], 6: REST}
    yield make("pull up", Stance.STAND, stop, "stand", speed=30, acceleration=-5)
    ways = {Stance.RUN: "set off", **_TO_REST}
    yield make("walk", Stance.WALK, walk, "", ways, {1: STEP, 17: STEP}, speed=15)
    back = dict(zip(walk, reversed(walk.values()), strict=True))
    yield make("walk back", Stance.WALK_BACK, back, ways=_TO_REST, speed=10)
    hop = {0: REST, 6: {**DROP, "lift": 70}, 12: CROUCH, 18: REST}
    yield make(
        "hop back", Stance.HOP_BACK, hop, "stand", None, {11: STEP}, speed=51, acceleration=-3
    )
    shuffle, ways = _cycle(16, 10, 0), {Stance.FAST_TURN: "spin", **_ON_THE_MOVE}
    yield make("turn right", Stance.TURN_RIGHT, shuffle, ways=ways)
    yield make("turn left", Stance.TURN_LEFT, shuffle, ways=ways)
    yield make("spin", Stance.FAST_TURN, _cycle(12, 14, 0), ways=_ON_THE_MOVE)
    apart = {0: REST, 10: {**REST, "left thigh": (0, 0, -16), "right thigh": (0, 0, 16)}, 20: REST}
    yield make("step right", Stance.STEP_RIGHT, apart, ways=_TO_REST, speed=9)
    yield make("step left", Stance.STEP_LEFT, apart, ways=_TO_REST, speed=9)
    roll = {0: CROUCH, 4: {**BALL, "hips": 60}, 16: {**BALL, "hips": 360}}
    yield make("roll", Stance.ROLL, roll, "end of roll", speed=50)
    unwind = {0: {**CROUCH, "hips": (0, 180, 0)}, 10: REST}
    yield make("end of roll", Stance.END_OF_ROLL, unwind, "stand", None, {0: Effect(0)}, speed=12)
    fallen = {"hips": -88, "left thigh": -20, "left shin": 35, **_both(arm=-150)}
    yield make("death", Stance.DEATH, {0: REST, 8: CROUCH, 24: fallen}, "dead")
    yield make("dead", Stance.DEATH, {0: fallen, 1: fallen})


def _leap(name: str, stance: Stance, launch: Launch | None, tilt: Posture) -> Animation:
    """One animation from take-off to landing, which its markers keep in step with the flight."""
    rise = {0: {**STRETCH, **tilt}, 14: {**TUCK, **tilt}} if launch else {0: _passing(30, 8)}
    drop, land = (20, 30) if launch else (2, 10)
    postures = {**rise, land - 2: DROP, land + 2: CROUCH, land + 10: REST}
    sounds = {0: PlaySound("leap")} if launch else {}
    return HERO.animate(
        name,
        stance,
        postures,
        "stand",
        {Stance.RUN: "set off", Stance.FAST_FALL: "plunge", Stance.DEATH: "death"},
        {**sounds, land: PlaySound("land")},
        jumpframe=Jump(0, launch=launch) if launch else None,
        dropframe=Marker(drop),
        landframe=Marker(land),
    )


def _in_the_air() -> Iterator[Animation]:
    make, sideways = HERO.animate, Launch(100, 50)
    jumps = {
        Stance.JUMP_FORWARD: "jump",
        Stance.JUMP_BACK: "jump-back",
        Stance.JUMP_LEFT: "jump-left",
        Stance.JUMP_RIGHT: "jump-right",
    }
    # The direction may be chosen at any time in the crouch, but the spring waits for its depth.
    springs = tuple(Transition(stance, 5, 8, Link(name)) for stance, name in jumps.items())
    bend = {0: REST, 6: CROUCH, 8: CROUCH}
    yield make("crouch", Stance.CROUCH_TO_JUMP, bend, "jump up", transitions=springs)
    yield _leap("jump", Stance.JUMP_FORWARD, sideways, {})
    yield _leap("running jump", Stance.JUMP_FORWARD, Launch(100, 75), {"hips": 16})
    yield _leap("jump up", Stance.JUMP_UP, Launch(110, 2), {})
    yield _leap("jump back", Stance.JUMP_BACK, sideways, {"hips": -22})
    yield _leap("jump left", Stance.JUMP_LEFT, sideways, {"hips": (0, 0, 22)})
    yield _leap("jump right", Stance.JUMP_RIGHT, sideways, {"hips": (0, 0, -22)})
    yield _leap("fall", Stance.JUMP_FORWARD, None, {})
    yield _leap("fall back", Stance.FALL_BACK, None, {})
    yield make("rebound", Stance.FAST_FALL, {0: TUCK, 8: FLAIL}, "plunge")
    flailing = {0: FLAIL, 6: DROP, 12: FLAIL}
    yield make("plunge", Stance.FAST_FALL, flailing, ways={Stance.DEATH: "death"})
    thud = {0: CROUCH, 4: BALL, 20: REST}
    yield make("hard landing", Stance.STAND, thud, "stand", None, {1: PlaySound("land")})


def hero() -> Object:
    animations = Table([*_on_foot(), *_in_the_air()])
    states = {each.state: STANCE_NAMES[each.state] for each in animations}
    return Object(
        "hero",
        "Hero",
        "explorer",
        health=1000,
        states=dict(sorted(states.items())),
        bones=HERO.bones,
        animations=animations,
    )
