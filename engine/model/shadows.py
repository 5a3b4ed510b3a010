"""Which shadows an entity has, as a sum of OpenBOR's `SHADOW_CONFIG_` flags."""

from typing import Final, NamedTuple

from engine.model.fighter import Fighter

IGNORES_PLATFORMS: Final = 1
STAYS_UNDERFOOT: Final = 2
"""A jump does not move a cast shadow."""
BASES: Final = IGNORES_PLATFORMS | STAYS_UNDERFOOT
NO_SHADOW: Final = 4
CAST_IN_AIR: Final = 8
CAST_ON_GROUND: Final = 16
CAST: Final = CAST_IN_AIR | CAST_ON_GROUND
"""The shadow is made from the sprite (`gfxshadow`)."""
OVAL_IN_AIR: Final = 32
OVAL_ON_GROUND: Final = 64
OVAL: Final = OVAL_IN_AIR | OVAL_ON_GROUND


class Shadow(NamedTuple):
    """One shadow of an entity."""

    size: int
    """The size of the oval, from 1 to 6, or 0 for a shadow that is made from the sprite."""
    ground: float = 0
    """The height at which it lies."""
    lift: int = 0
    """How far the sprite is above that, for a cast shadow."""
    depth: int | None = None
    """Its Z in the drawing order, if it lies on a platform."""


def shadow_config(fighter: Fighter) -> int:
    ovals = OVAL_IN_AIR if fighter.shadow_only_in_air else OVAL
    return with_cast_shadow(ovals, fighter.casts_shadow) | fighter.shadow_base & BASES


def with_cast_shadow(config: int, is_cast: bool) -> int:
    """Return the flags with the ovals turned into cast shadows, or the other way round."""
    ovals = (config | config << 2) & OVAL or OVAL
    return config & ~(CAST | OVAL) | (ovals >> 2 if is_cast else ovals)
