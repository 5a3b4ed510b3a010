"""How far quakes and `rock` move a stage's picture up and down."""

from engine.model.stage import Stage

_RESTING_LIFT = 4
_ROCK_STEP = 25
_ROCKING = {
    1: "22345677889999887765432211000011",
    2: "22222222220420422222222222042042",
    3: "22332233223323232233223322332323",
}
"""How many pixels each kind of `rock` lifts the stage by, at each step."""


def vertical_shift(stage: Stage, tick: int, quake: int) -> int:
    """Return how far down OpenBOR draws a stage. At rest that is 4 pixels up."""
    if steps := _ROCKING.get(stage.rock):
        return quake - _RESTING_LIFT - int(steps[tick // _ROCK_STEP % len(steps)])
    return quake - _RESTING_LIFT if quake >= 0 else quake + _RESTING_LIFT
