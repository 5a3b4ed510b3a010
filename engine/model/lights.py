"""The lights of a room."""

from enum import StrEnum

from engine.model.base import WHITE, Colour, Frozen, Id, Point


class LightKind(StrEnum):
    """How a light spreads."""

    POINT = "point"
    SPOT = "spot"
    SUN = "sun"
    SHADOW = "shadow"


class Light(Frozen, frozen=True):
    """A light in a room. A shadow takes its light away, and a sun reaches the whole room."""

    position: Point
    """X, Y and Z in the level."""
    strength: int
    """The light level that it adds at its centre, where 4096 is normal brightness."""
    reach: int
    """The distance at which it has half its strength, or with `inner_reach` none."""
    id: Id = ""
    kind: LightKind = LightKind.POINT
    colour: Colour = WHITE
    inner_reach: int | None = None
    """The distance up to which it has its full strength. Null fades as Tomb Raider 1's do."""
    yaw: int = 0
    """The way that a spot or a sun shines: 0 is +Z, 16384 is +X, and 65536 is a full turn."""
    pitch: int = 0
    """How far upwards it shines: -16384 is straight down."""
    cone: tuple[int, int] = (3641, 4551)
    """The angles from a spot's axis at which it begins to fade, and at which it ends."""
