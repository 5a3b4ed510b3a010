"""The explorer's jumps, falls and landings, and its leaping kick."""

from collections.abc import Iterator

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Attack, Box, Jump, Link, Marker
from engine.model.commands import Launch, PlaySound
from samples.workshop.figures.footwork import Pace
from samples.workshop.figures.hero.bearing import (
    CROUCH,
    FOOT,
    MORTAL,
    REST,
    RUN_SPEED,
    SAG,
    SQUAT,
    feet,
    running,
    window,
)
from samples.workshop.figures.hero.body import HERO
from samples.workshop.figures.postures import Pin, Posture, both, left, mirrored, pose, right
from samples.workshop.figures.puppets import held

_LEAP, _LAND = PlaySound("leap"), PlaySound("land")

_STRETCH = pose(lift=25, hips=18, chest=-6, head=-14, scarf=15)
_STRETCH |= both(thigh=6, shin=14, foot=55, arm=(-140, 0, 16), forearm=-20)
_TUCK = pose(lift=50, hips=12, chest=20, head=-18, scarf=70) | both(
    foot=25, arm=(-55, 0, 42), forearm=-45
)
_TUCK |= left(thigh=-105, shin=115) | right(thigh=-85, shin=120)
_HURDLE = pose(lift=30, hips=14, chest=(4, -18, 0), head=(-12, 16, 0), scarf=80)
_HURDLE |= left(thigh=-92, shin=50, foot=15, arm=(55, 0, 28), forearm=-35)
_HURDLE |= right(thigh=28, shin=70, foot=45, arm=(-95, 0, 10), forearm=-50)
_DROP = pose(lift=-10, chest=12, head=8, scarf=135) | both(foot=22, arm=(-40, 0, 68), forearm=-35)
_DROP |= left(thigh=-42, shin=42) | right(thigh=-24, shin=44)
_FLAIL = pose(chest=-6, head=18, scarf=165) | left(thigh=-50, shin=65, foot=30, arm=(-170, 0, 38))
_FLAIL |= right(thigh=5, shin=35, foot=40, arm=(-120, 0, 55), forearm=-40)
_FINGERTIPS = pose(top=873, head=-28, scarf=15)
_FINGERTIPS |= both(thigh=-14, shin=42, foot=45, arm=(-166, 0, 4), forearm=-8)
_BACKWARD = pose(hips=-24, chest=-10, head=10, scarf=5)
_TO_THE_RIGHT = pose(hips=(4, 0, -26), chest=(8, 0, -10), head=(0, 40, 14), scarf=(30, 0, -60))
_TO_THE_RIGHT |= right(arm=(-20, 0, 60)) | left(arm=(-160, 0, 10), forearm=-40)

make = HERO.animate


def in_the_air() -> Iterator[Animation]:
    yield from _jumps()
    yield from _falls()
    yield _leaping_kick()


def _jumps() -> Iterator[Animation]:
    ways_to_go = (
        ("", Stance.JUMP_FORWARD, {}),
        (" back", Stance.JUMP_BACK, _BACKWARD),
        (" left", Stance.JUMP_LEFT, mirrored(_TO_THE_RIGHT)),
        (" right", Stance.JUMP_RIGHT, _TO_THE_RIGHT),
    )
    # The direction may be chosen at any time in the crouch, but the spring waits for its depth.
    springs = tuple(window(stance, 8, 11, f"spring{way}") for way, stance, _ in ways_to_go)
    bend = {0: REST, 8: CROUCH, 11: CROUCH}
    yield make("crouch", Stance.CROUCH_TO_JUMP, bend, "spring up", transitions=springs)
    # A take-off is in the jump's state but does not fall yet, so it carries on over an edge.
    for way, stance, tilt in ways_to_go:
        off = _STRETCH | tilt
        yield make(f"spring{way}", stance, {0: CROUCH, 3: off}, f"jump{way}", pace=Pace(99))
        yield _leap(f"jump{way}", stance, Launch(100, 50), off, _TUCK | tilt)

    stance, gathered = Stance.JUMP_FORWARD, CROUCH | pose(lift=-85, ahead=0, scarf=70)
    off = _STRETCH | pose(lift=0) | both(sole=Pin(45, 0, -130, 45))
    for name, phase in (("bound", 6), ("bound right", 17)):
        bound, steps = {0: running(phase), 4: gathered, 7: off}, feet(left=(0, 3), right=(0, 4))
        yield make(name, stance, bound, "running jump", pace=Pace(RUN_SPEED), steps=steps)
    yield _leap("running jump", stance, Launch(100, 75), off, _HURDLE, reaches_from=12)

    yield make("spring up", Stance.JUMP_UP, {0: CROUCH, 3: _FINGERTIPS}, "jump up")
    glance = {0: REST, 5: REST | pose(chest=-8, head=-38), 12: CROUCH, 16: _FINGERTIPS}
    yield make("size up", Stance.JUMP_UP, glance, "jump up")
    straining = _FINGERTIPS | left(thigh=-55, shin=90)
    rise = {0: _FINGERTIPS, 14: straining, 30: _FINGERTIPS | pose(scarf=120)}
    yield _flight("jump up", Stance.JUMP_UP, rise, Launch(110, 2))


def _leap(
    name: str, stance: Stance, launch: Launch, off: Posture, top: Posture, reaches_from: int = 8
) -> Animation:
    postures = {0: off, 10: top, 19: top | pose(scarf=100), 28: _DROP}
    return _flight(name, stance, postures, launch, reaches_from)


def _flight(
    name: str,
    stance: Stance,
    aloft: dict[int, Posture],
    launch: Launch | None,
    reaches_from: int = 8,
) -> Animation:
    """One animation from launch to landing, which its markers keep in step with the flight."""
    drop, land = (20, 30) if launch else (2, 10)
    touch = SAG | both(arm=(-40, 0, 50))
    return make(
        name,
        stance,
        {**aloft, land: aloft.get(land, touch), land + 4: SQUAT | pose(lift=-165), land + 10: SAG},
        "recover",
        {Stance.RUN: "run on", Stance.FAST_FALL: "plunge", **MORTAL},
        {0: _LEAP, land: _LAND} if launch else {land: _LAND},
        transitions=(
            window(Stance.REACH, reaches_from, land, "reach"),
            window(Stance.SWAN_DIVE, 0, 2, "swan dive"),
        ),
        jumpframe=Jump(0, launch=launch) if launch else None,
        dropframe=Marker(drop),
        landframe=Marker(land),
    )


def _falls() -> Iterator[Animation]:
    yield _flight("fall", Stance.JUMP_FORWARD, {0: running(9), 8: _DROP}, None, reaches_from=0)
    yield _flight("fall back", Stance.FALL_BACK, {0: _DROP | _BACKWARD, 8: _DROP}, None)
    yield make("rebound", Stance.FAST_FALL, {0: _TUCK | _BACKWARD, 8: _FLAIL}, "plunge")
    yield make(
        "plunge", Stance.FAST_FALL, {0: _FLAIL, 6: mirrored(_FLAIL), 12: _FLAIL}, ways=MORTAL
    )

    ways = {Stance.STAND: "land", **MORTAL}
    grasp = pose(top=746, ahead=-50, hips=8, head=-24, scarf=100) | both(
        arm=(-152, 0, 6), forearm=-12
    )
    grasp |= both(foot=35) | left(thigh=-62, shin=95) | right(thigh=-25, shin=85)
    higher = grasp | pose(top=757, scarf=130)
    stretch, falling = (
        {0: grasp, 6: grasp, 8: higher, 10: higher},
        {Stance.FAST_FALL: "plunge", **ways},
    )
    yield make("reach", Stance.REACH, stretch, "", falling, next=Link("reach", 9))

    ways[Stance.DIVE] = "dive in"
    spread = pose(hips=82, chest=-16, head=-35, scarf=25) | both(thigh=10, foot=60, arm=(0, 0, 88))
    arrow = pose(hips=165, head=-15) | both(foot=65, arm=(-176, 0, -10))
    swan = {0: _STRETCH, 10: spread, 22: spread | pose(hips=100), 36: arrow | pose(hips=135)}
    falling = {Stance.FAST_DIVE: "fast dive", **ways}
    yield make("swan dive", Stance.SWAN_DIVE, swan, "", falling, next=Link("swan-dive", 35))
    yield make("fast dive", Stance.FAST_DIVE, held(arrow, 2), "", ways)

    touch = {0: SAG | both(arm=(-110, 0, 20)), 3: SQUAT, 9: SAG}
    yield make("land", Stance.STAND, touch, "recover", MORTAL, {0: _LAND})
    again = (window(Stance.CROUCH_TO_JUMP, 1, 1, "crouch"),)
    yield make("recover", Stance.STAND, {0: SAG, 6: REST}, "stand", transitions=again)
    winded = SQUAT | pose(lift=-255, hips=42, chest=36, head=15) | both(hand=Pin(125, 22, 150))
    thud = {
        0: CROUCH,
        4: winded,
        14: winded | pose(lift=-245),
        22: winded | pose(head=-45),
        40: REST,
    }
    yield make("hard landing", Stance.STAND, thud, "stand", None, {1: _LAND})


def _leaping_kick() -> Animation:
    """The boot is out from the top of the leap, its dropframe, until it lands."""
    boot = Attack(Box(60, 480, -160, 420, -170, 170), damage=3, sound="thump")
    cocked = _TUCK | pose(hips=(-8, -20, 0)) | right(thigh=-115, shin=135, foot=-10)
    out = pose(
        lift=-90, ahead=60, hips=(-30, -35, 0), chest=(24, 10, 0), head=(18, 22, 0), scarf=110
    )
    out |= right(sole=Pin(0, 130, 400, -40), arm=(45, 0, 45), forearm=-20)
    out |= left(thigh=-55, shin=135, foot=40, arm=(-50, 0, 20), forearm=-105)
    down = CROUCH | right(sole=FOOT.moved(z=60))
    return make(
        "leaping kick",
        Stance.LEAPING_KICK,
        {
            0: REST,
            4: CROUCH,
            7: _STRETCH,
            12: cocked,
            16: out,
            26: out,
            28: down,
            30: SQUAT,
            35: SAG,
        },
        "recover",
        {Stance.FAST_FALL: "plunge", **MORTAL},
        {5: _LEAP, 16: PlaySound("swish"), 27: _LAND},
        dict.fromkeys(range(16, 27), boot),
        jumpframe=Jump(5, launch=Launch(60, 55)),
        dropframe=Marker(16),
        landframe=Marker(27),
    )
