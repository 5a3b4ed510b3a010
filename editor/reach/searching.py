"""One whole search of a level or a stage, on all cores and within a time limit."""

import math
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from msgspec.structs import replace

from editor.reach.probe_pool import ProbePool
from engine.model.base import Id
from engine.model.project import Project
from engine.model.room import Flag
from engine.reach.graph import Memory
from engine.reach.level_reach import LevelReach
from engine.reach.report import Report
from engine.reach.stage import search_stage
from formats.progress import Progress, no_progress

_REPORT_EVERY, _COST_FACTOR = 0.2, 15
"""Progress is reported every 0.2 s, or every 15 times what that costs if that is longer."""


class _OutOfTime(Exception):
    """Raised to leave a batch of probes."""


def search(
    project: Project,
    place: Id,
    seconds: float | None = None,
    progress: Progress = no_progress,
    jobs: int = 0,
) -> Report:
    """Search a level or a stage. Raises `CannotPlay`, as for a level without a hero."""
    limit = math.inf if seconds is None else seconds
    if place in project.stages:
        return search_on_stage(
            project, place, limit, lambda it: progress("Stage played, in percent", it, 100)
        )
    rooms = project.levels[place].layout().values()
    total = sum(int((it.flags[1:-1, 1:-1] & int(Flag.WALL) == 0).sum()) for it in rooms)

    def show(so_far: Report) -> None:
        count = len({(it.place.room, it.place.cell) for it in so_far.reached})
        progress("Sectors reached", min(count, total), total)

    with closing(ProbePool(jobs)) as pool:
        return LevelSearch(project, place, pool).run(limit, show)


def search_on_stage(
    project: Project,
    stage: Id,
    seconds: float,
    on_percent: Callable[[int], None],
    check: Callable[[], None] = lambda: None,
) -> Report:
    """Have the bot play a stage. `check` is called often, and may raise to give up."""
    deadline = time.monotonic() + seconds

    def should_stop() -> bool:
        check()
        return time.monotonic() >= deadline

    report = search_stage(project, stage, should_stop, lambda share: on_percent(int(100 * share)))
    return replace(report, inputs=tuple(hold for hold in report.inputs if hold.ticks))


class LevelSearch:
    """A `LevelReach` whose probes are made by a pool."""

    def __init__(
        self,
        project: Project,
        level: Id,
        pool: ProbePool,
        memory: Memory | None = None,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        """`check` is called often, and may raise to give up. Raises `CannotPlay`."""
        self._check, self._deadline = check, math.inf
        self._show: Callable[[Report], None] | None = None
        self._due, self._has_news = 0.0, False
        self.reach = LevelReach(project, level, memory, partial(pool.run, project, level, self._go))

    def run(self, seconds: float, show: Callable[[Report], None]) -> Report:
        """Search for at most this long, and now and then `show` what has been reached."""
        self._deadline, self._show = time.monotonic() + seconds, show
        try:
            with suppress(_OutOfTime):
                return self.reach.run(self.should_stop, self._note_news)
            return self.reach.run(lambda: True)
        finally:
            self._deadline, self._show = math.inf, None

    def should_stop(self) -> bool:
        self._check()
        if self._show and self._has_news and (start := time.monotonic()) >= self._due:
            self._has_news = False
            self._show(self.reach.so_far())
            self._due = start + max(_REPORT_EVERY, _COST_FACTOR * (time.monotonic() - start))
        return time.monotonic() >= self._deadline

    def _note_news(self) -> None:
        self._has_news = True

    def _go(self) -> None:
        if self.should_stop():
            raise _OutOfTime
