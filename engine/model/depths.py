"""Where the parts of a stage's picture are in OpenBOR's drawing order. A fighter is at its Z."""

from typing import NamedTuple, Self

BACKGROUND = -(1 << 31)
WATER = BACKGROUND + 1
ICONS = 10000
TEXT = (1 << 28) - 1
"""The depth of text. `drawstring` and text objects add their own number to it."""
FRONT_PANEL_DEPTH = 50
"""How far the front panels are in front of a stage's `near` limit."""


class Depths(NamedTuple):
    """The depths that follow a stage's limits. Scripts know them as `PANEL_Z` and the like."""

    panel: int
    glow: int
    neon: int
    shadow: int
    hole: int
    """What `setlayer` counts from, too."""
    mirror: int
    front_panel: int
    hud: int

    @classmethod
    def between(cls, far: int, near: int) -> Self:
        front = near + FRONT_PANEL_DEPTH
        return cls(far - 50, far - 49, far - 48, far - 47, far - 46, far - 5, front, front + 10000)
