"""Maps frame numbers and ranges from before a rearrangement of frames to after it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby


class FrameMapping:
    """A mapping from an animation's old frame numbers to its new ones."""

    def __init__(self, count: int, origins: Sequence[int | None]) -> None:
        """`origins` gives each new frame's old number, or None. There were `count` old frames."""
        self.count = count
        self._origins = origins
        self._places = defaultdict[int | None, list[int]](list)
        for place, origin in enumerate(origins):
            self._places[origin].append(place)

    def places(self, number: int) -> list[int]:
        """Return an old frame's new numbers: none if it was deleted, several if stretched."""
        return self._places.get(number, [])

    def frame(self, number: int) -> int:
        """Return an old frame's new number. A deleted one maps to the next, or else the last."""
        if number < 0:
            return number
        if number >= self.count:
            return number - self.count + len(self._origins)
        left = (self.places(later) for later in range(number, self.count))
        return next((places[0] for places in left if places), len(self._origins) - 1)

    def spans(self, first: int, last: int) -> list[tuple[int, int]]:
        """Return the new ranges that cover an old range's frames, and new frames between them.

        There are several if other frames were moved in between, and there is always one.
        """
        old = [(place, was) for place, was in enumerate(self._origins) if was is not None]
        runs = groupby(old, lambda pair: first <= pair[1] <= last)
        held = [[place for place, _ in run] for is_held, run in runs if is_held]
        if not held:
            start = self.frame(first)
            is_deleted = 0 <= first <= last < self.count
            return [(start, start if is_deleted else self.frame(last))]
        spans = [(places[0], places[-1]) for places in held]
        # A range that ran off an end still does, if it is still at that end.
        if last >= self.count and spans[-1][1] == old[-1][0]:
            spans[-1] = (spans[-1][0], self.frame(last))
        if first < 0 and spans[0][0] == old[0][0]:
            spans[0] = (first, spans[0][1])
        return spans
