"""The worker process that searches for the window, and keeps its memory from edit to edit."""

import traceback
from functools import partial
from queue import SimpleQueue

from msgspec.structs import replace

from editor.reach.layer import combined, far_from_edits, layer_of
from editor.reach.messages import (
    AssetContent,
    AssetWanted,
    Failure,
    Job,
    LockInputs,
    Order,
    Partial,
    Result,
    RouteEnds,
    RouteFound,
)
from editor.reach.patches import patched
from editor.reach.probe_pool import ProbePool
from editor.reach.processes import Channel, end_process
from editor.reach.searching import LevelSearch, search_on_stage
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import CannotPlay
from engine.reach.graph import Memory
from engine.reach.memory import memory_after_edit
from engine.reach.report import Reached, Report
from formats.errors import FormatError

_LONGEST_SEARCH = 600
"""Seconds. Nobody has asked for this search, so it must not keep the cores busy for ever."""


class _Interrupted(Exception):
    """A newer job is waiting."""


def serve_window(channel: Channel) -> None:
    _Service(channel).run()


class _Service:
    _project: Project
    """The project of the current revision."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._pool = channel, ProbePool()
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self._contents: SimpleQueue[AssetContent] = SimpleQueue()
        self._received: Project | None = None
        self._assets: Table[Asset] = Table()
        self._revision, self._place = -1, ""
        self._memory: Memory = {}
        self._answered: RouteEnds | None = None
        self._is_searched = False
        self._finished: LevelSearch | None = None
        self._earlier: tuple[Level, tuple[Reached, ...]] | None = None
        """What the last search to finish has reached, with the level as it was then."""
        channel.listen(self._on_message, end_process)

    def run(self) -> None:
        while True:
            job = self._take(self._orders.get())
            if not self._orders.empty():
                continue
            try:
                self._do(job)
            except _Interrupted:
                pass
            except CannotPlay as error:
                self._channel.send(Failure(job.revision, str(error)))
            except Exception as error:
                message = f"The reach search failed: {type(error).__name__}: {error}"
                self._channel.send(Failure(job.revision, message, traceback.format_exc()))

    def _on_message(self, message: Order | AssetContent) -> None:
        if isinstance(message, Order):
            self._orders.put(message)
        else:
            self._contents.put(message)

    def _check(self) -> None:
        if not self._orders.empty():
            raise _Interrupted

    def _take(self, order: Order) -> Job:
        self._received = patched(self._received, order.patch)
        if order.assets or order.gone_assets:
            fresh = (Asset(name, partial(self._read_asset, name)) for name in sorted(order.assets))
            self._assets = Table([*self._assets.without(*order.gone_assets), *fresh])
        return order.job

    def _read_asset(self, name: Id) -> bytes:
        self._channel.send(AssetWanted(name))
        content, error = self._contents.get()
        if error:
            raise FormatError(name, error)
        return content

    def _do(self, job: Job) -> None:
        if job.revision != self._revision:
            self._begin_revision(job)
        if job.route and job.route != self._answered:
            search = self._new_search()
            route = search.reach.route_between(*job.route, search.should_stop)
            self._channel.send(RouteFound(job.revision, job.route, route))
        self._answered = job.route
        if job.searches and not self._is_searched:
            is_stage = job.place in self._project.stages
            self._channel.send(self._search_stage() if is_stage else self._search_level())
            self._is_searched = True
        if job.soft_lock and (finished := self._finished):
            inputs = finished.reach.inputs_into(job.soft_lock, finished.should_stop)
            self._channel.send(LockInputs(job.revision, job.soft_lock, inputs))

    def _begin_revision(self, job: Job) -> None:
        assert self._received is not None
        project = replace(self._received, assets=self._assets)
        memory, self._memory = self._memory, {}
        if job.place == self._place:
            self._memory = memory_after_edit(memory, self._project, project, job.place)
        else:
            self._earlier = None
        self._project, self._revision, self._place = project, job.revision, job.place
        self._answered, self._finished, self._is_searched = None, None, False

    def _new_search(self) -> LevelSearch:
        return LevelSearch(self._project, self._place, self._pool, self._memory, self._check)

    def _search_stage(self) -> Result:
        def show(percent: int) -> None:
            self._channel.send(Partial(self._revision, None, percent))

        report = search_on_stage(self._project, self._place, _LONGEST_SEARCH, show, self._check)
        return Result(self._revision, report, None)

    def _search_level(self) -> Result:
        level, search = self._project.levels[self._place], self._new_search()
        earlier = self._earlier
        kept = far_from_edits(earlier[1], earlier[0], level) if earlier else []

        def show(so_far: Report) -> None:
            shown = replace(so_far, reached=combined(kept, so_far.reached))
            self._channel.send(Partial(self._revision, layer_of(level, shown)))

        report = search.run(_LONGEST_SEARCH, show)
        self._finished, self._earlier = search, (level, report.reached)
        return Result(self._revision, replace(report, reached=()), layer_of(level, report))
