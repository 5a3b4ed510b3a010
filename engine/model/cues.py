"""The frames on which the explorer's code acts, such as the one on which a pick-up is taken.

The numbers here are Tomb Raider 1's. An animation whose frames were rearranged has its own in
`Animation.cues`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.animation import Animation
from engine.model.explorer import SEIZE, TAKE_FROM_PEDESTAL, USE_MIDAS, HeroState
from engine.model.objects import Object


class BuiltInCue(NamedTuple):
    """A frame that the explorer's code acts on, with Tomb Raider's number as its default."""

    name: str
    default: int | range
    """One frame, or a stretch of a cycle of steps."""

    def default_frames(self, count: int) -> tuple[int, ...]:
        """Return the game's own frames for an animation of `count` frames."""
        if isinstance(self.default, range):
            return tuple(number for number in self.default if number < count)
        return (min(self.default, count - 1),)

    def frames(self, animation: Animation) -> Sequence[int]:
        """Return the frames that it is on in this animation."""
        own = next((cue.frames for cue in animation.cues if cue.name == self.name), None)
        return self.default_frames(len(animation.frames)) if own is None else own

    def frame(self, animation: Animation) -> int:
        """Return the first frame that it is on, or the last of an animation that is shorter."""
        return max(min([*self.frames(animation), len(animation.frames) - 1]), 0)


TAKE = BuiltInCue("take the item", 42)
TAKE_SWIMMING = BuiltInCue("take the item under water", 18)
TAKE_CROUCHING = BuiltInCue("take the item in a crouch", 20)
FILL_SLOT = BuiltInCue("fill the slot", 80)
GILD = BuiltInCue("take the gold", 113)
LIFT = BuiltInCue("take the item from its pedestal", 44)
CATCH = BuiltInCue("catch the ledge", 12)
HANG_STILL = BuiltInCue("hang still", 21)
LET_GO = BuiltInCue("let go of the ledge", 9)
REBOUND = BuiltInCue("start the rebound", 1)
ROLL = BuiltInCue("start the roll", 2)
HIT_WALL_LEFT = BuiltInCue("hit wall left", range(10))
HIT_WALL_RIGHT = BuiltInCue("hit wall right", range(10, 22))
RUN_UP_LEFT = BuiltInCue("run up left", range(3, 15))
HALT_RIGHT = BuiltInCue("halt right", range(7, 26))
STEP_DOWN_RIGHT = BuiltInCue("step down right", range(6, 24))
STEP_UP_RIGHT = BuiltInCue("step up right", range(5, 23))
BACK_DOWN_RIGHT = BuiltInCue("back down right", range(26, 56))

_TAKEN_FROM: dict[int, BuiltInCue] = {
    HeroState.FLOAT: TAKE_SWIMMING,
    HeroState.CROUCH: TAKE_CROUCHING,
}
_BY_ROLE = {
    "run": (HIT_WALL_LEFT, HIT_WALL_RIGHT, RUN_UP_LEFT),
    "walk": (HALT_RIGHT, STEP_DOWN_RIGHT, STEP_UP_RIGHT),
    "walk back": (BACK_DOWN_RIGHT,),
    "hang": (CATCH, HANG_STILL),
    "jump up": (LET_GO,),
    "rebound": (REBOUND,),
    "roll": (ROLL,),
    USE_MIDAS: (GILD,),
    TAKE_FROM_PEDESTAL: (LIFT,),
    SEIZE: (),
}


def built_in_cues(obj: Object, animation: Animation) -> tuple[BuiltInCue, ...]:
    """Return the cues that the explorer looks for in one of an object's animations."""
    if obj.behaviour != "explorer":
        return ()
    if animation.state == HeroState.USE_PUZZLE:
        return (FILL_SLOT,)
    if animation.state == HeroState.PICK_UP and animation.known_as not in _BY_ROLE:
        return (pick_up_cue(obj, animation),)
    return _BY_ROLE.get(animation.known_as, ())


def pick_up_cue(obj: Object, animation: Animation) -> BuiltInCue:
    """Return the cue of a pick-up animation, by the state that leads to it."""
    for before in obj.animations:
        cue = _TAKEN_FROM.get(before.state)
        if cue and any(it.to.animation == animation.id for it in before.transitions):
            return cue
    return TAKE
