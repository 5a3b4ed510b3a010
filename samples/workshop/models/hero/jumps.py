"""The hero's jumps, falls, landings and leaping kick."""

from collections.abc import Iterator

from engine.model.animation import Animation, Attack, Box, Jump, Link, Marker
from engine.model.commands import Launch
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Pace
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import (
    CROUCH,
    REST,
    SAG,
    SQUAT,
    TO_DEATH,
    feet,
    state_change,
)
from samples.workshop.models.hero.gaits import RUN, run_pose
from samples.workshop.models.postures import Pin, Posture, both, left, mirrored, pose, right
from samples.workshop.models.rig import held

_COILED = CROUCH | pose(bottom=0)
STRETCH = pose(bottom=0, hips=18, chest=-6, head=-14, scarf=15)
STRETCH |= both(thigh=6, shin=14, foot=55, arm=(-140, 0, 16), forearm=-20)
TUCK = pose(lift=50, hips=12, chest=20, head=-18, scarf=70) | both(arm=(-55, 0, 42), forearm=-45)
TUCK |= left(thigh=-105, shin=115, foot=25) | right(thigh=-85, shin=120, foot=25)
_HURDLE = pose(lift=30, hips=14, chest=(4, -18, 0), head=(-12, 16, 0), scarf=80)
_HURDLE |= left(thigh=-92, shin=50, foot=15, arm=(55, 0, 28), forearm=-35)
_HURDLE |= right(thigh=28, shin=70, foot=45, arm=(-95, 0, 10), forearm=-50)
_DROP = pose(lift=20, chest=12, head=8, scarf=135) | both(arm=(-40, 0, 68), forearm=-35)
_DROP |= left(thigh=-42, shin=42, foot=22) | right(thigh=-24, shin=44, foot=22)
_FLAIL = pose(chest=-6, head=18, scarf=165) | left(thigh=-50, shin=65, foot=30, arm=(-170, 0, 38))
_FLAIL |= right(thigh=5, shin=35, foot=40, arm=(-120, 0, 55), forearm=-40)
BACKWARD = pose(hips=-24, chest=-10, head=10, scarf=5)
_RIGHTWARD = pose(hips=(4, 0, -26), chest=(8, 0, -10), head=(0, 40, 14), scarf=(30, 0, -60))
_RIGHTWARD |= right(arm=(-20, 0, 60)) | left(arm=(-160, 0, 10), forearm=-40)

FALLING = {HeroState.FAST_FALL: "plunge", **TO_DEATH}
LANDING = {HeroState.STAND: "land", **TO_DEATH}
_AIR_ROLLS = {HeroState.JUMP_FORWARD: "air roll", HeroState.JUMP_BACK: "air roll back"}

make = HERO.animate


def jump_animations() -> Iterator[Animation]:
    for moves in (_standing_jumps, _running_jump, _jump_up, _falls, _dives, _landings):
        yield from moves()
    yield _reach()
    yield _leaping_kick()


def _airborne(
    name: str,
    stance: HeroState,
    postures: dict[int, Posture],
    launch: Launch | None = None,
    reaches_from: int = 8,
) -> Animation:
    """Return a jump or fall from launch to landing, timed by its dropframe and landframe."""
    drop, land = (20, 30) if launch else (2, 10)
    roll = _AIR_ROLLS.get(stance) if launch else None
    touch = postures.get(land, SAG | both(arm=(-40, 0, 50)))
    return make(
        name,
        stance,
        postures | {land: touch, land + 4: SQUAT | pose(lift=-165), land + 10: SAG},
        "recover",
        sounds={0: "leap", land: "land"} if launch else {land: "land"},
        ways={HeroState.RUN: "run on", **FALLING},
        transitions=(
            state_change(HeroState.REACH, reaches_from, land, "reach"),
            state_change(HeroState.SWAN_DIVE, 0, 2, "swan dive"),
            *([state_change(HeroState.AIR_ROLL, 0, 12, roll)] if roll else []),
        ),
        jumpframe=Jump(0, launch=launch) if launch else None,
        dropframe=Marker(drop),
        landframe=Marker(land),
    )


def _jump_arc(off: Posture, top: Posture) -> dict[int, Posture]:
    return {0: off, 10: top, 19: top | pose(scarf=100), 28: _DROP}


def _standing_jumps() -> Iterator[Animation]:
    directions = (
        ("", HeroState.JUMP_FORWARD, pose()),
        (" back", HeroState.JUMP_BACK, BACKWARD),
        (" left", HeroState.JUMP_LEFT, mirrored(_RIGHTWARD)),
        (" right", HeroState.JUMP_RIGHT, _RIGHTWARD),
    )
    # The direction may be chosen at any time in the crouch, but the spring waits for its depth.
    springs = tuple(
        state_change(stance, 8, 11, f"spring{suffix}") for suffix, stance, _ in directions
    )
    bend = {0: REST, 8: CROUCH, 11: CROUCH}
    yield make("crouch", HeroState.CROUCH_TO_JUMP, bend, "spring up", transitions=springs)
    # A take-off is in the jump's state but does not fall yet, so it carries on over an edge.
    for suffix, stance, tilt in directions:
        off = STRETCH | tilt
        yield make(f"spring{suffix}", stance, {0: _COILED, 3: off}, f"jump{suffix}", pace=Pace(99))
        yield _airborne(f"jump{suffix}", stance, _jump_arc(off, TUCK | tilt), Launch(100, 50))


def _running_jump() -> Iterator[Animation]:
    """Yield the running jump. It takes off from both feet, so it can follow either step."""
    stance, steps = HeroState.JUMP_FORWARD, feet(left=(0, 3), right=(0, 4))
    gathered = CROUCH | pose(lift=-85, ahead=0, scarf=70) | both(arm=(10, 0, 16))
    off = STRETCH | both(sole=Pin(45, 0, -150), arm=(-110, 0, 16))
    for name, start in (("bound", run_pose(6)), ("bound right", run_pose(17))):
        bound = {0: start, 4: gathered, 7: off}
        yield make(name, stance, bound, "running jump", pace=RUN, steps=steps)
    yield _airborne(
        "running jump", stance, _jump_arc(off, _HURDLE), Launch(100, 75), reaches_from=12
    )


def _jump_up() -> Iterator[Animation]:
    """Yield the jump up. The top stays fixed, because the game takes it for the hands."""
    arms_up = pose(top=873, head=-28) | both(arm=(-166, 0, 4), forearm=-8)
    grounded = REST | arms_up | pose(lift=-18)
    straining = arms_up | left(thigh=-55, shin=90, foot=45) | right(thigh=-8, shin=24, foot=45)
    stance, glance = HeroState.JUMP_UP, REST | pose(chest=-8, head=-38)
    yield make("spring up", stance, {0: CROUCH, 3: grounded}, "jump up")
    yield make("size up", stance, {0: REST, 5: glance, 12: CROUCH, 16: grounded}, "jump up")
    rise = {0: grounded, 8: straining, 20: straining | pose(scarf=70), 30: grounded}
    yield _airborne("jump up", stance, rise, Launch(110, 2))


def _reach() -> Animation:
    grasp = pose(top=746, ahead=-50, hips=8, head=-24, scarf=100)
    grasp |= both(arm=(-152, 0, 6), forearm=-12, foot=35)
    grasp |= left(thigh=-62, shin=95) | right(thigh=-25, shin=85)
    higher = grasp | pose(top=757, scarf=130)
    stretch = {0: grasp, 6: grasp, 8: higher, 10: higher}
    return make("reach", HeroState.REACH, stretch, ways=FALLING | LANDING, next=Link("reach", 9))


def _falls() -> Iterator[Animation]:
    yield _airborne("fall", HeroState.JUMP_FORWARD, {0: run_pose(9), 8: _DROP}, reaches_from=0)
    yield _airborne("fall back", HeroState.FALL_BACK, {0: _DROP | BACKWARD, 8: _DROP})
    stance, flailing = HeroState.FAST_FALL, {0: _FLAIL, 6: mirrored(_FLAIL), 12: _FLAIL}
    yield make("rebound", stance, {0: TUCK | BACKWARD, 8: _FLAIL}, "plunge", sounds={2: "land"})
    yield make("plunge", stance, flailing, ways=TO_DEATH)


def _dives() -> Iterator[Animation]:
    spread = pose(hips=82, chest=-16, head=-35, scarf=25) | both(thigh=10, foot=60, arm=(0, 0, 88))
    arrow = pose(hips=165, head=-15) | both(foot=65, arm=(0, 0, 188))
    ways = LANDING | {HeroState.DIVE: "dive in"}
    yield make(
        "swan dive",
        HeroState.SWAN_DIVE,
        {0: STRETCH, 10: spread, 22: spread | pose(hips=100), 36: arrow | pose(hips=135)},
        ways={HeroState.FAST_DIVE: "fast dive", **ways},
        next=Link("swan-dive", 35),
    )
    yield make("fast dive", HeroState.FAST_DIVE, held(arrow, 2), ways=ways)


def _landings() -> Iterator[Animation]:
    stance, touch = HeroState.STAND, {0: SAG | both(arm=(-110, 0, 20)), 3: SQUAT, 9: SAG}
    yield make("land", stance, touch, "recover", sounds={0: "land"}, ways=TO_DEATH)
    again = (state_change(HeroState.CROUCH_TO_JUMP, 1, 1, "crouch"),)
    yield make("recover", stance, {0: SAG, 6: REST}, "stand", transitions=again)
    winded = SQUAT | pose(lift=-255, hips=42, chest=36, head=15) | both(hand=Pin(125, 22, 150))
    rallying = winded | pose(lift=-240, head=-45)
    thud = {0: CROUCH, 4: winded, 14: winded, 22: rallying, 40: REST}
    yield make("hard landing", stance, thud, "stand", sounds={1: "thump"})


def _leaping_kick() -> Animation:
    """Return the kick, whose attack box lasts from its dropframe to its landframe."""
    boot = Attack(Box(60, 480, -160, 420, -170, 170), damage=3, sound="thump")
    cocked = TUCK | pose(hips=(-8, -20, 0)) | right(thigh=-115, shin=135, foot=-10)
    out = pose(lift=-110, ahead=60, hips=(-30, -35, 0), chest=(24, 10, 0), head=(18, 22, 0))
    out |= right(sole=Pin(0, 140, 440, tilt=-40), arm=(45, 0, 45), forearm=-20)
    out |= left(thigh=-70, shin=145, foot=40, arm=(-50, 0, 20), forearm=-105) | pose(scarf=110)
    leap = {0: REST, 4: _COILED, 7: STRETCH, 12: cocked, 16: out, 26: out}
    return make(
        "leaping kick",
        HeroState.LEAPING_KICK,
        leap | {28: CROUCH, 30: SQUAT, 35: SAG},
        "recover",
        sounds={5: "leap", 16: "swish", 27: "land"},
        attacks=dict.fromkeys(range(16, 27), boot),
        ways=FALLING,
        jumpframe=Jump(5, launch=Launch(60, 55)),
        dropframe=Marker(16),
        landframe=Marker(27),
    )
