"""Creature pathfinding: a breadth-first search from the destination, spread over many ticks."""

from collections import deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, fields

from engine.model.navigation import NO_BOX, NavBox, Navigation
from engine.model.species import Species

_BOXES_PER_TICK = 5

_TABLES = ("reached_by", "exits")


@dataclass(slots=True)
class Search:
    """One creature's pathfinding state. Each new destination starts a new wave of the search."""

    navigation: Navigation | None = None
    """The navigation that the box numbers refer to."""
    required_box: int = NO_BOX
    """The destination that has been asked for."""
    target_box: int = NO_BOX
    """The destination that the current wave spreads from."""
    wave: int = 0
    queue: deque[int] = field(default_factory=deque)
    queued: set[int] = field(default_factory=set)
    reached_by: dict[int, int] = field(default_factory=dict)
    """The newest wave that got to each box."""
    cut_off: set[int] = field(default_factory=set)
    """The boxes that their newest wave got to only by way of a blocked box."""
    exits: dict[int, int] = field(default_factory=dict)
    """The next box on the way. An old wave's answer stays in use until a new one replaces it."""

    def __getstate__(self) -> tuple[dict[str, object], list[list[int | None]]]:
        """Pack the two tables as lists in box order, which makes a snapshot far smaller."""
        rest = {it.name: getattr(self, it.name) for it in fields(self) if it.name not in _TABLES}
        tables = self.reached_by, self.exits
        return rest, [list(map(it.get, range(max(it, default=-1) + 1))) for it in tables]

    def __setstate__(self, state: tuple[dict[str, object], list[list[int | None]]]) -> None:
        for name, value in state[0].items():
            setattr(self, name, value)
        for name, table in zip(_TABLES, state[1], strict=True):
            setattr(self, name, {box: it for box, it in enumerate(table) if it is not None})

    def is_cut_off(self, box: int) -> bool:
        """Return whether the current wave reached a box only through a blocked one."""
        return box in self.cut_off and self.reached_by[box] == self.wave

    def route(self, box: int, blocked: Container[int]) -> Iterator[int]:
        """Yield the boxes from `box` towards the destination, as far as they are known and open."""
        seen = set()
        while box not in seen and box != NO_BOX:
            yield box
            seen.add(box)
            box = NO_BOX if box == self.target_box else self.exits.get(box, NO_BOX)
            if box in blocked:
                return

    def advance(
        self,
        boxes: Sequence[NavBox],
        zones: Sequence[int],
        blocked: Container[int],
        species: Species,
    ) -> None:
        """Advance the search by one tick: five boxes."""
        if self.required_box not in (NO_BOX, self.target_box):
            self._start_wave()
        if not self.queue:
            return
        zone, reached_by, cut_off = zones[self.queue[0]], self.reached_by, self.cut_off
        for _ in range(_BOXES_PER_TICK):
            if not self.queue:
                return
            here = self.queue.popleft()
            self.queued.discard(here)
            wave, is_clear, height = reached_by[here], here not in cut_off, boxes[here].height
            for other in boxes[here].overlaps:
                # Within one wave, a box is visited again only to clear a way that was blocked.
                previous = reached_by.get(other, 0)
                if (
                    (previous < wave or (previous == wave and is_clear and other in cut_off))
                    and zones[other] == zone
                    and -species.drop <= height - boxes[other].height <= species.step
                ):
                    self._reach(other, here, is_clear and other not in blocked)

    def _start_wave(self) -> None:
        root = self.target_box = self.required_box
        self.wave += 1
        self.reached_by[root] = self.wave
        self.cut_off.discard(root)
        self.exits.pop(root, None)
        if root not in self.queued:
            self.queue.appendleft(root)
            self.queued.add(root)

    def _reach(self, box: int, source: int, is_clear: bool) -> None:
        self.reached_by[box] = self.reached_by[source]
        if is_clear:
            self.cut_off.discard(box)
            self.exits[box] = source
        else:
            self.cut_off.add(box)
        if box not in self.queued:
            self.queue.append(box)
            self.queued.add(box)
