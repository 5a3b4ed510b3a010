"""Creature pathfinding: a breadth-first search from the destination, spread over many ticks."""

from collections.abc import Iterator
from typing import ClassVar, Final, final

from engine.model.navigation import NO_BOX, Navigation
from engine.nav.graph import NavGraph, SpeciesGraph
from engine.snapshots.journal import Stateful

_BOXES_PER_TICK: Final = 5


@final
class Search(Stateful):
    """One creature's pathfinding state. Each new destination starts a new wave of the search."""

    unkeyed: ClassVar[tuple[str, ...]] = ("navigation",)

    def __init__(self, graph: NavGraph | None = None) -> None:
        super().__init__()
        self.navigation: Navigation | None = graph.navigation if graph else None
        """The navigation that the box numbers refer to."""
        self.required_box = NO_BOX
        """The destination that has been asked for."""
        self.target_box = NO_BOX
        """The destination that the current wave spreads from."""
        self.wave = 0
        self.queue: list[int] = []
        self.last_queued = NO_BOX
        """The box that joined the end of the queue last, even if it has left it since."""
        self.is_stalled = False
        """Whether the current wave never started, since its destination was `last_queued`."""
        size = graph.size if graph else 0
        self.queued = bytearray(size)
        """1 for each box that is in `queue`."""
        self.reached_by = [0] * size
        """The newest wave that got to each box, or 0."""
        self.cut_off = bytearray(size)
        """1 for each box that its newest wave got to only by way of a blocked box."""
        self.exits = [NO_BOX] * size
        """The next box on the way. An old wave's answer stays until a new one replaces it."""

    def fits(self, graph: NavGraph) -> bool:
        """Return whether its box numbers are the graph's. Most edits leave the boxes alone."""
        if self.navigation is not graph.navigation and self.navigation == graph.navigation:
            self.navigation = graph.navigation
        return self.navigation is graph.navigation

    def is_cut_off(self, box: int) -> bool:
        """Return whether the current wave reached a box only through a blocked one."""
        return self.cut_off[box] == 1 and self.reached_by[box] == self.wave

    def next_box(self, nav: SpeciesGraph, box: int) -> int:
        """Return the box after `box` on the way, or `NO_BOX` if there is none or it is closed."""
        following = NO_BOX if box == self.target_box else self.exits[box]
        return NO_BOX if following == NO_BOX or nav.is_closed(following) else following

    def route(self, nav: SpeciesGraph, box: int) -> Iterator[int]:
        """Yield the boxes from `box` towards the destination, as far as they are known and open."""
        seen: set[int] = set()
        while box != NO_BOX and box not in seen:
            yield box
            seen.add(box)
            box = self.next_box(nav, box)

    def is_lost(self, nav: SpeciesGraph, box: int) -> bool:
        """Return whether a wave that never started has left `box` with no way to its target."""
        return self.is_stalled and self.target_box not in list(self.route(nav, box))

    def advance(self, nav: SpeciesGraph) -> None:
        """Advance the search by one tick: five boxes."""
        if self.required_box not in (NO_BOX, self.target_box):
            self._start_wave()
        if not self.queue:
            return
        zone, reached_by, cut_off = nav.zones[self.queue[0]], self.reached_by, self.cut_off
        for _ in range(_BOXES_PER_TICK):
            if not self.queue:
                return
            here = self.queue.pop(0)
            self.queued[here] = 0
            wave, is_clear, box = reached_by[here], not cut_off[here], nav.box(here)
            for other in box.overlaps:
                # Within one wave, a box is visited again only to clear a way that was blocked.
                previous = reached_by[other]
                if (
                    (previous < wave or (previous == wave and is_clear and cut_off[other] == 1))
                    and nav.zones[other] == zone
                    and nav.can_climb(box.height - nav.box(other).height)
                ):
                    self._reach(other, here, is_clear and not nav.is_closed(other))

    def _start_wave(self) -> None:
        root = self.target_box = self.required_box
        self.wave += 1
        self.reached_by[root], self.exits[root] = self.wave, NO_BOX
        self.cut_off[root] = 0
        # The game takes the box that it queued last for one that is still waiting.
        self.is_stalled = root == self.last_queued and not self.queued[root]
        if not (self.queued[root] or self.is_stalled):
            if not self.queue:
                self.last_queued = root
            self.queue.insert(0, root)
            self.queued[root] = 1

    def _reach(self, box: int, source: int, is_clear: bool) -> None:
        """Spread the wave from `source` to a box, and queue that box."""
        self.reached_by[box] = self.reached_by[source]
        self.cut_off[box] = 0 if is_clear else 1
        if is_clear:
            self.exits[box] = source
        if not self.queued[box]:
            self.queue.append(box)
            self.last_queued = box
            self.queued[box] = 1
