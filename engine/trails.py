"""Where everyone has been in a run, and in what health."""

from array import array
from bisect import bisect_right
from collections import defaultdict

import numpy as np
import numpy.typing as npt

from engine.model.base import Id
from engine.sim.entity import Entity
from engine.sim.world import World

HERO = ""
"""Stands for whoever is the hero: on a stage, each life is another entity."""
TICK, X, Y, Z, HEALTH = _COLUMNS = range(5)

Rows = npt.NDArray[np.float32]

_SAMPLES_A_SECOND = 15


class Trails:
    """The hero's has a row for every tick that it was there, and the others' fewer."""

    def __init__(self, world: World) -> None:
        self._numbers = defaultdict[Id, "array[float]"](lambda: array("f"))
        self._stride = max(world.rules.tick_rate // _SAMPLES_A_SECOND, 1)
        self.extend(world)

    def rows(self, entity: Id = HERO, first: int = 0, last: int = 1 << 30, most: int = 0) -> Rows:
        """Those from one tick to another, evenly thinned to `most` or so, if that is given."""
        numbers = self._numbers.get(entity) or array("f")
        start, end = _rows_until(numbers, first - 1), _rows_until(numbers, last)
        stride = max((end - start) // most, 1) if most else 1
        table = np.frombuffer(numbers, np.float32).reshape(-1, len(_COLUMNS))
        # A copy, since an array that is being looked into cannot grow.
        return table[start:end:stride].copy()

    def extend(self, world: World) -> None:
        state = world.state
        if state.hero:
            self._add(HERO, state.tick, state.hero)
        if state.tick % self._stride == 0:
            for entity in state.active.values():
                if entity is not state.hero and not entity.is_effect:
                    self._add(entity.id, state.tick, entity)

    def cut(self, tick: int) -> None:
        """Forget what came after."""
        for numbers in self._numbers.values():
            del numbers[_rows_until(numbers, tick) * len(_COLUMNS) :]

    def _add(self, name: Id, tick: int, entity: Entity) -> None:
        self._numbers[name].extend((tick, entity.x, entity.y, entity.z, entity.health))


def first_difference(old: Rows, new: Rows) -> int | None:
    """The tick at which two of the hero's trails part, as far as both go."""
    count = min(len(old), len(new))
    (differing,) = (old[:count, :HEALTH] != new[:count, :HEALTH]).any(axis=1).nonzero()
    return int(min(old[differing[0], TICK], new[differing[0], TICK])) if len(differing) else None


def _rows_until(numbers: "array[float]", tick: int) -> int:
    return bisect_right(memoryview(numbers)[TICK :: len(_COLUMNS)], tick)
