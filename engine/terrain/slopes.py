"""Steep slopes: which way the hero slides, and the illegal slopes that would trap it."""

import numpy as np

from engine.model.cache import identity_cache
from engine.model.heights import CLICK, SECTOR
from engine.model.room import Cell, Room
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import STEEPEST_WALKABLE, WALL, Sector


@identity_cache(keep=512)
def slides_in(room: Room) -> dict[Cell, Cell]:
    """Map each steep sector to the step towards the neighbour that it slides to."""
    slides = {}
    spread = np.ptp(room.floor_corners, axis=2)
    for x, z in np.argwhere(spread > STEEPEST_WALKABLE * CLICK).tolist():
        sector = sectors_of(room)[x][z]
        # A sector with a diagonal counts only if there is nowhere on it to stand.
        parts = [part for part in sector.parts or (sector,) if part.floor != WALL]
        steps = {_downhill(part) if part.is_steep else None for part in parts}
        if room.is_inner((x, z)) and len(steps) == 1 and (step := steps.pop()):
            slides[x, z] = step
    return slides


def _downhill(sector: Sector) -> Cell:
    along_x, along_z = sector.floor_slope
    if abs(along_z) > abs(along_x):
        return 0, -1 if along_z > 0 else 1
    return -1 if along_x > 0 else 1, 0


def illegal_slopes(room: Room) -> list[Cell]:
    """Return the slopes that end at a wall, a higher floor or a slope that leads back."""
    slides = slides_in(room)

    def traps(cell: Cell, step: Cell) -> bool:
        here, beyond = (
            sectors_of(room)[cell[0] + n * step[0]][cell[1] + n * step[1]] for n in (0, 1)
        )
        x, z = (SECTOR // 2 + n * (SECTOR // 2 - 1) for n in step)
        here, beyond = here.part_at(x, z), beyond.part_at(SECTOR - x, SECTOR - z)
        if beyond.beside or beyond.below or here.below:
            return False
        climb = beyond.floor_at(SECTOR - x, SECTOR - z) - here.floor_at(x, z)
        comes_back = slides.get(beyond.cell) == (-step[0], -step[1]) and climb > -SECTOR // 8
        return beyond.floor == WALL or climb > SECTOR // 8 or comes_back

    return [cell for cell, step in slides.items() if traps(cell, step)]
