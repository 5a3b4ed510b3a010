"""Steep slopes: which way the hero slides, and the illegal slopes that would trap it."""

import numpy as np

from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.room import Cell, Room
from engine.terrain.sector import STEEPEST_WALKABLE, WALL, sectors_of


@identity_cache(keep=512)
def slides_in(room: Room) -> dict[Cell, Cell]:
    """Map each steep sector to the step towards the neighbour that it slides to."""
    slides = {}
    for x, z in np.argwhere(np.abs(room.floor_slope).max(axis=2) > STEEPEST_WALKABLE).tolist():
        along_x, along_z = room.floor_slope[x, z].tolist()
        if room.is_inner((x, z)) and not room.is_wall((x, z)):
            is_along_z = abs(along_z) > abs(along_x)
            step = -1 if (along_z if is_along_z else along_x) > 0 else 1
            slides[x, z] = (0, step) if is_along_z else (step, 0)
    return slides


def illegal_slopes(room: Room) -> list[Cell]:
    """Return the slopes that end at a wall, a higher floor or a slope that leads back."""
    slides = slides_in(room)

    def traps(cell: Cell, step: Cell) -> bool:
        here, beyond = (
            sectors_of(room)[cell[0] + n * step[0]][cell[1] + n * step[1]] for n in (0, 1)
        )
        if beyond.beside or beyond.below:
            return False
        x, z = (SECTOR // 2 + n * (SECTOR // 2 - 1) for n in step)
        climb = beyond.floor_at(SECTOR - x, SECTOR - z) - here.floor_at(x, z)
        comes_back = slides.get(beyond.cell) == (-step[0], -step[1]) and climb > -SECTOR // 8
        return beyond.floor == WALL or climb > SECTOR // 8 or comes_back

    return [cell for cell, step in slides.items() if traps(cell, step)]
