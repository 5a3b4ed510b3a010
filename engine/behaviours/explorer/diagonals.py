"""The way out of a wall or a step that runs across a sector, from corner to corner."""

from typing import Final

from engine.model.heights import SECTOR

_LAST_UNIT: Final = SECTOR - 1


def ways_across(x: int, z: int, home_x: int, home_z: int) -> list[tuple[int, int]]:
    """Return the pushes that take a point straight across its sector's diagonals.

    Only a diagonal that has the point (home_x, home_z) on its other side gives one.
    """
    west, south = x & ~_LAST_UNIT, z & ~_LAST_UNIT
    pushes: list[tuple[int, int]] = []
    for along_z, line in ((1, SECTOR), (-1, 0)):
        beyond = x - west + along_z * (z - south) - line
        at_home = home_x - west + along_z * (home_z - south) - line
        if (beyond > 0) != (at_home > 0):
            step = (abs(beyond) // 2 + 2) * (1 if at_home > 0 else -1)
            pushes.append((step, step * along_z))
    return pushes
