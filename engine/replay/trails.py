"""Trails: each entity's position and health over a run."""

from array import array
from bisect import bisect_right
from collections import defaultdict

import numpy as np
import numpy.typing as npt

from engine.game.game import Game
from engine.game.views import (
    EntityView,
)
from engine.model.base import Id

HERO = ""
"""The key of the hero's trail. On a stage, each life is another entity."""
TICK, X, Y, Z, HEALTH = _COLUMNS = range(5)

Rows = npt.NDArray[np.float32]
Places = list[tuple[int, Id]]
"""Each level or stage of a run, with the tick on which it was entered."""

_SAMPLES_A_SECOND = 15
_NEVER = 1 << 30


class Trails:
    """Rows of tick, X, Y, Z and health: one a tick for the hero, and fewer for the others."""

    def __init__(self, game: Game) -> None:
        self._numbers = defaultdict[Id, "array[float]"](lambda: array("f"))
        self._stride = max(game.tick_rate // _SAMPLES_A_SECOND, 1)
        self.cuts = 0
        self.places: Places = [(game.tick, game.place)]
        self.extend(game)

    def rows(self, entity: Id = HERO, first: int = 0, last: int = _NEVER, apart: int = 1) -> Rows:
        """Return an entity's rows from tick `first` to `last`, about `apart` ticks apart."""
        numbers = self._numbers.get(entity) or array("f")
        start, end = _rows_until(numbers, first - 1), _rows_until(numbers, last)
        stride = apart if entity == HERO else max(apart // self._stride, 1)
        table = np.frombuffer(numbers, np.float32).reshape(-1, len(_COLUMNS))
        # A copy, since an array that is being looked into cannot grow.
        return table[start:end:stride].copy()

    def extend(self, game: Game) -> None:
        """Add the rows for the game's current tick."""
        tick, hero = game.tick, game.hero
        if game.place != self.places[-1][1]:
            self.places.append((tick, game.place))
        if hero:
            self._add(HERO, tick, hero)
        if tick % self._stride == 0:
            for entity in game.awake.values():
                if entity is not hero and not entity.is_effect:
                    self._add(entity.id, tick, entity)

    def cut(self, tick: int) -> None:
        """Drop the rows after this tick."""
        self.cuts += 1
        self.places = [it for it in self.places if it[0] <= tick]
        for numbers in self._numbers.values():
            del numbers[_rows_until(numbers, tick) * len(_COLUMNS) :]

    def _add(self, name: Id, tick: int, entity: EntityView) -> None:
        self._numbers[name].extend((tick, entity.x, entity.y, entity.z, entity.health))


class Ghost:
    """The hero's path on an earlier pass, and where the present one leaves it."""

    def __init__(self, trails: Trails) -> None:
        self.rows, self.places = trails.rows(), trails.places.copy()
        self._compared: tuple[Trails, int] | None = None
        self._count = self._last = 0
        """How many rows are the same in both, and the tick after the last of them."""
        self._divergence: int | None = None

    def row_at(self, tick: int) -> int:
        """Return the index of the last row at or before a tick, or -1."""
        return bisect_right(self.rows[:, TICK], tick) - 1

    def between(self, first: int, last: int) -> Rows:
        return self.rows[self.row_at(first - 1) + 1 : self.row_at(last) + 1]

    def ticks_in(self, place: Id, tick: int) -> range:
        """Return the ticks of its stay in a level or stage: the stay nearest to `tick`, if any."""
        ends = [*(entered for entered, _ in self.places[1:]), _NEVER]
        stays = (
            range(entered, end)
            for (entered, where), end in zip(self.places, ends, strict=True)
            if where == place
        )
        return min(stays, key=lambda it: max(it.start - tick, tick - it[-1]), default=range(0))

    def divergence_tick(self, trails: Trails) -> int | None:
        """Return the first tick at which the ghost and these trails differ, or None."""
        if self._compared != (trails, trails.cuts):
            self._compared, self._divergence = (trails, trails.cuts), None
            self._count = self._last = 0
        if self._divergence is None:
            new = trails.rows(first=self._last)
            old = self.rows[self._count : self._count + len(new)]
            (apart,) = (old[:, :HEALTH] != new[: len(old), :HEALTH]).any(axis=1).nonzero()
            if len(apart):
                self._divergence = int(min(old[apart[0], TICK], new[apart[0], TICK]))
            elif len(old):
                self._count, self._last = self._count + len(old), int(old[-1, TICK]) + 1
        return self._divergence


def _rows_until(numbers: "array[float]", tick: int) -> int:
    return bisect_right(memoryview(numbers)[TICK :: len(_COLUMNS)], tick)
