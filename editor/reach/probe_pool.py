"""Sharing a search's batches of probes among worker processes."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from editor.reach.patches import for_search, patch_between, patched
from editor.reach.processes import Channel, Worker, end_process
from editor.runs.workers import core_count
from engine.model.base import Id
from engine.model.project import Project
from engine.reach.edges import Probe
from engine.reach.prober import Prober
from engine.reach.search import Request

_SECONDS_ALONE = 0.7
"""A search that needs less time than this for its probes is over before a worker has started."""
_MOST_WORKERS = 16
"""A batch has too few probes for more, and each worker holds a copy of the level."""
_MOST_AT_ONCE, _AHEAD = 6, 2
"""The most probes in one task, and the tasks that a worker has, so that it never waits."""
_POLL = 0.05


class _Subject(NamedTuple):
    patch: object
    level: Id


class _Helper:
    """A worker, with what it has been sent."""

    def __init__(self, answers: "SimpleQueue[tuple[_Helper, Any]]") -> None:
        self.worker = Worker(_make_probes)
        self.is_ready = False
        self.project: Project | None = None
        self.level: Id = ""
        self.tasks: deque[list[int]] = deque()
        """The places in the batch of each task's probes. That of an abandoned batch is empty."""
        self.worker.listen(lambda it: answers.put((self, it)), partial(answers.put, (self, None)))


class ProbePool:
    """Makes probes in this process at first, and in workers once they are worth starting."""

    def __init__(self, jobs: int = 0, seconds_alone: float = _SECONDS_ALONE) -> None:
        """`jobs` is the number of workers, or 0 for one on each core. With 1, none is started."""
        jobs = jobs or min(core_count(), _MOST_WORKERS)
        self._to_start = jobs if jobs > 1 else 0
        self._seconds_alone = seconds_alone
        self._helpers: list[_Helper] = []
        self._answers: SimpleQueue[tuple[_Helper, Any]] = SimpleQueue()
        self._own: tuple[Project, Id, Prober] | None = None
        self.shared_probes = 0
        """How many probes the workers have made."""

    def close(self) -> None:
        for helper in self._helpers:
            helper.worker.close()
        self._helpers, self._to_start = [], 0

    def run(
        self, project: Project, level: Id, check: Callable[[], None], requests: Sequence[Request]
    ) -> list[Probe]:
        """Return each request's probe. `check` is called often, and may raise to give up."""
        waiting, found = deque(range(len(requests))), dict[int, Probe]()
        try:
            while len(found) < len(requests):
                check()
                ready = [it for it in self._helpers if it.is_ready]
                for depth in range(_AHEAD):
                    for helper in ready:
                        if waiting and len(helper.tasks) <= depth:
                            size = min(len(waiting) // (_AHEAD * len(ready)) + 1, _MOST_AT_ONCE)
                            helper.tasks.append(task := [waiting.popleft() for _ in range(size)])
                            _send(helper, project, level, [requests[it] for it in task])
                if not ready:
                    place = waiting.popleft()
                    found[place] = self._probe_here(project, level, requests[place])
                with suppress(Empty):
                    self._take_answer(*self._answers.get(bool(ready), _POLL), waiting, found)
        finally:
            for helper in self._helpers:
                helper.tasks = deque([] for _ in helper.tasks)
        return [found[place] for place in range(len(requests))]

    def _take_answer(
        self, helper: _Helper, probes: Any, waiting: deque[int], found: dict[int, Probe]
    ) -> None:
        if probes is None:  # It has died. If a probe is to blame, it will fail in this process too.
            waiting.extend(place for task in helper.tasks for place in task)
            self._helpers.remove(helper)
            helper.worker.close()
        elif not helper.is_ready:
            helper.is_ready = True
        elif task := helper.tasks.popleft():
            found.update(zip(task, probes, strict=True))
            self.shared_probes += len(task)

    def _probe_here(self, project: Project, level: Id, request: Request) -> Probe:
        if self._own is None or self._own[0] is not project or self._own[1] != level:
            self._own = project, level, Prober(project, project.levels[level])
        if self._seconds_alone <= 0:
            count, self._to_start = self._to_start, 0
            with suppress(OSError):  # The search then goes on with fewer.
                self._helpers.extend(_Helper(self._answers) for _ in range(count))
        start = time.thread_time()
        probe = self._own[2].probe(*request)
        self._seconds_alone -= time.thread_time() - start
        return probe


def _send(helper: _Helper, project: Project, level: Id, requests: list[Request]) -> None:
    if helper.project is not project or helper.level != level:
        old = helper.project and for_search(helper.project)
        helper.worker.send(_Subject(patch_between(old, for_search(project)), level))
        helper.project, helper.level = project, level
    helper.worker.send(requests)


def _make_probes(channel: Channel) -> None:
    """Answer each list of requests with a list of probes, in a worker."""
    inbox: SimpleQueue[_Subject | list[Request]] = SimpleQueue()
    channel.listen(inbox.put, end_process)
    channel.send([])
    project = None
    while True:
        if isinstance(message := inbox.get(), _Subject):
            project = patched(project, message.patch)
            prober = Prober(project, project.levels[message.level])
        else:
            channel.send([prober.probe(*request) for request in message])
