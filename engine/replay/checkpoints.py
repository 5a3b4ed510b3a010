"""The snapshots of a run, of which old ones are thinned out to stay within a cap."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from engine.snapshots.journal import Snapshot

_TICK = attrgetter("tick")
_EDIT_WEIGHT = 16
"""How much worse it is to lose the snapshot of an edit, which a replay cannot make again."""


class Checkpoint(NamedTuple):
    """A snapshot and its tick."""

    tick: int
    snapshot: Snapshot
    follows_edit: bool = False
    """Whether the project changed after the checkpoint before it."""


class Checkpoints:
    """At most `cap` checkpoints in order. The first and the latest tenth all stay."""

    def __init__(self, first: Checkpoint, cap: int) -> None:
        self._kept, self._cap = [first], cap

    def __len__(self) -> int:
        return len(self._kept)

    def before(self, tick: int) -> Checkpoint:
        """Return the last one at or before a tick."""
        return self._kept[bisect_right(self._kept, tick, key=_TICK) - 1]

    def after(self, tick: int) -> Checkpoint:
        """Return the first one after a tick. There must be one."""
        return self._kept[bisect_right(self._kept, tick, key=_TICK)]

    def add(self, checkpoint: Checkpoint) -> None:
        """Add one at the end, in place of any on the same tick."""
        if self._kept[-1].tick == checkpoint.tick:
            self._kept.pop()
        self._kept.append(checkpoint)
        if len(self._kept) > self._cap:
            self._thin()

    def cut(self, tick: int) -> None:
        """Drop those after a tick."""
        del self._kept[bisect_right(self._kept, tick, key=_TICK) :]

    def _thin(self) -> None:
        """Drop a few of the old ones, where that leaves the shortest gaps."""
        kept = self._kept

        def loss(index: int) -> int:
            gap = kept[index + 1].tick - kept[index - 1].tick
            return gap * _EDIT_WEIGHT if kept[index].follows_edit else gap

        dropped: set[int] = set()
        for index in sorted(range(1, len(kept) * 9 // 10), key=loss):
            if not {index - 1, index + 1} & dropped:
                dropped.add(index)
                if len(dropped) > self._cap // 50:
                    break
        for index in sorted(dropped, reverse=True):
            if kept.pop(index).follows_edit:
                kept[index] = kept[index]._replace(follows_edit=True)
