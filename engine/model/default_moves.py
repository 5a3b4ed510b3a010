"""The moves and AI ranges that an OpenBOR fighter has where its model names none."""

import re

from engine.model.animation import Animation
from engine.model.fighter import Fighter, Move
from engine.model.fighter_defaults import resolved_reach
from engine.model.objects import Object

DEFAULT_CHAIN = (1, 1, 2, 3)
DEFAULT_MOVES = (
    Move(("forward", "forward", "attack"), "freespecial"),
    Move(("down", "down", "attack"), "freespecial2"),
    Move(("up", "up", "attack"), "freespecial3"),
)
"""The default input sequences, for those of these animations that no `com` line leads to."""

_ATTACKS = re.compile(r"attack[0-9]+|freespecial[0-9]*|upper|jumpattack2?")


def is_chosen_by_range(role: str) -> bool:
    """Return whether the AI picks the animation of this name by its range."""
    return _ATTACKS.fullmatch(role) is not None


def forward_range(obj: Object, animation: Animation) -> tuple[int, int]:
    """Return the nearest and furthest distance at which the AI uses an attack."""
    default = resolved_reach(obj.fighter or Fighter(), animation).forward
    assert default
    return animation.reach.forward or default
