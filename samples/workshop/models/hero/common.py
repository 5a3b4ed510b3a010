"""Postures and helpers that the hero's animations share."""

from engine.model.animation import Link, Transition
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Steps
from samples.workshop.models.postures import Pin, Posture, both, mirrored, pose
from samples.workshop.models.rig import id_of

TO_DEATH = {HeroState.DEATH: "death"}

FOOT = Pin(52, 0, -10, splay=8)
REST = pose(scarf=20) | both(sole=FOOT, arm=(4, 0, 8), forearm=-16)
SAG = REST | pose(lift=-50, ahead=-20, hips=10, chest=12, head=-12)
SAG |= both(arm=(10, 0, 16), forearm=-45)
CROUCH = REST | pose(lift=-135, ahead=-55, hips=24, chest=22, head=-32)
CROUCH |= both(arm=(42, 0, 16), forearm=-28)
SQUAT = REST | pose(lift=-215, ahead=-65, hips=28, chest=28, head=-24)
SQUAT |= both(arm=(-52, 0, 18), forearm=-35)


def state_change(goal: HeroState, first: int, last: int, to: str, frame: int = 0) -> Transition:
    """Return a state change to frame `frame` of `to`, open on frames `first` to `last`."""
    return Transition(goal, first, last, Link(id_of(to), frame))


def on_each_step(goal: HeroState, ticks: int, to: str) -> tuple[Transition, ...]:
    """Return state changes out of a cycle: to `to` at its start, and half way to its mirror."""
    return (
        state_change(goal, 0, 1, to),
        state_change(goal, ticks // 2, ticks // 2 + 1, f"{to} right"),
        state_change(goal, ticks, ticks, to),
    )


def on_either_side(name: str, keys: dict[int, Posture]) -> dict[str, dict[int, Posture]]:
    """Return a motion and its mirror image, by the names that `on_each_step` leads to."""
    return {name: keys, f"{name} right": {tick: mirrored(each) for tick, each in keys.items()}}


def feet(left: tuple[int, ...] = (), right: tuple[int, ...] = ()) -> Steps:
    """Return steps from each foot's ticks, which alternate between lifting and landing."""
    sides = {"left sole": left, "right sole": right}
    return {limb: list(zip(ticks[::2], ticks[1::2], strict=True)) for limb, ticks in sides.items()}
