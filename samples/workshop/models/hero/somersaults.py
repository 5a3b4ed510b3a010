"""The hero's rolls in the air and under water: somersaults that end facing the other way."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.base import FULL_TURN
from engine.model.commands import Effect
from engine.model.effects import TURN_ROUND
from engine.model.explorer import HeroState
from engine.model.posing import angles_of
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.jumps import BACKWARD, FALLING, LANDING, TUCK
from samples.workshop.models.hero.swim import LONG, floating
from samples.workshop.models.postures import Posture, Track, both, pose, scalar_setting, smoothstep
from samples.workshop.models.shapes import rotation

_BALL = pose(chest=42, head=30, scarf=120)
_BALL |= both(thigh=-125, shin=130, foot=35, arm=(-45, 0, 14), forearm=-70)
_SPINDLE = pose(head=10, scarf=70)
_SPINDLE |= both(thigh=-25, shin=35, foot=50, arm=(-30, 0, 10), forearm=-125)


def somersault_animations() -> Iterator[Animation]:
    for name, stance, start, end, turns, then in (
        ("air roll", HeroState.JUMP_FORWARD, TUCK, TUCK | BACKWARD, 1, "jump-back"),
        ("air roll back", HeroState.JUMP_BACK, TUCK | BACKWARD, TUCK, -1, "jump"),
    ):
        keys = {0: start, 5: _BALL | pose(lift=70), 11: _SPINDLE | pose(lift=60), 16: end}
        yield HERO.animate(
            name,
            stance,
            _with_half_twist(keys, turns),
            sounds={3: "swish"},
            commands={15: Effect(TURN_ROUND)},
            ways=FALLING | LANDING,
            next=Link(then, 16),
        )
    afloat = floating(0)
    curled = _BALL | pose(lift=scalar_setting(afloat, "lift"))
    yield HERO.animate(
        "water roll",
        HeroState.WATER_ROLL,
        _with_half_twist({0: afloat, 8: curled, 13: curled, 22: LONG, 30: afloat}, 1),
        "float",
        sounds={3: "stroke"},
        commands={29: Effect(TURN_ROUND)},
    )


def _with_half_twist(keys: dict[int, Posture], turns: int) -> Track:
    """Return a motion in which the hips somersault, and twist about the spine near the end.

    From the last frame on it is turned round, as the hero is.
    """
    limbs = HERO.interpolate(keys)
    first = scalar_setting(keys[0], "hips")
    last = 360 * turns - scalar_setting(keys[limbs.ticks], "hips")

    def at(tick: int) -> Posture:
        share = tick / limbs.ticks
        facing = rotation((0, 180 * (tick >= limbs.ticks - 1), 0))
        pitch = rotation((first + (last - first) * (share + smoothstep(share)) / 2, 0, 0))
        twist = rotation((0, 180 * smoothstep((share - 0.35) / 0.6), 0))
        x, y, z = angles_of(facing @ pitch @ twist) / FULL_TURN * 360
        return limbs.at(tick) | pose(hips=(x, y, z))

    return Track(limbs.ticks, at)
