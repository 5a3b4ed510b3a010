"""Playing many recordings at once, in a process for each core."""

import multiprocessing
import os
import pickle
import signal
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from editor.gc_tuning import collect_seldom
from editor.runs.replay import Pace
from engine.model.base import Table
from engine.model.project import Project
from engine.model.recording import Recording
from formats.progress import Cancelled, Progress, unwatched

Result = TypeVar("Result")
Work: TypeAlias = Callable[[Project, Recording, Pace], Result]

_TICKS_WORTH_A_PROCESS = 4000
"""They take about as long to play as a process takes to start."""
_MOST_PROCESSES = 61
"""Windows can wait for no more."""
_POLL = 0.1


class _Shared(NamedTuple):
    project: Project
    played: Any
    """The ticks done of each recording, in shared memory."""
    stopped: Any


_shared: _Shared
"""Set in each worker."""


def play_all(
    work: Work[Result],
    project: Project,
    recordings: Sequence[Recording],
    progress: Progress = unwatched,
    jobs: int = 0,
) -> list[Result]:
    """In the recordings' order. Without `jobs`, on as many cores as the work is worth."""
    total = sum(recording.ticks for recording in recordings)
    jobs = jobs or min(_cores(), total // _TICKS_WORTH_A_PROCESS)

    def report(finished: int, ticks: int) -> None:
        progress(f"Played {finished} of {len(recordings)} recordings; ticks", ticks, total)

    if (jobs := min(jobs, len(recordings), _MOST_PROCESSES)) > 1:
        return _in_processes(work, project, recordings, report, jobs)
    results: list[Result] = []
    done = 0

    def pace(ticks: int) -> None:
        report(len(results), done + ticks)

    for recording in recordings:
        results.append(work(project, recording, pace))
        done += recording.ticks
    return results


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _in_processes(
    work: Work[Result],
    project: Project,
    recordings: Sequence[Recording],
    report: Callable[[int, int], None],
    jobs: int,
) -> list[Result]:
    # Spawned everywhere: a fork would inherit the editor's threads' locks, and its windows.
    context = multiprocessing.get_context("spawn")
    played, stopped = context.RawArray("q", len(recordings)), context.RawValue("b")
    longest_first = sorted(enumerate(recordings), key=lambda each: -each[1].ticks)
    with tempfile.TemporaryDirectory() as folder:
        # The project as it is now, saved or not. The simulation reads no assets. Sent with the
        # start, it would make each process wait until the one before had started.
        parcel = Path(folder, "project")
        parcel.write_bytes(pickle.dumps(replace(project, assets=Table(), recordings=Table())))
        with ProcessPoolExecutor(jobs, context, _set_up, (parcel, played, stopped)) as pool:
            try:
                futures = {n: pool.submit(_play, work, n, each) for n, each in longest_first}
                while waiting := wait(futures.values(), _POLL).not_done:
                    report(len(futures) - len(waiting), sum(played))
            finally:
                stopped.value = True
                pool.shutdown(cancel_futures=True)
    return [futures[number].result() for number in range(len(recordings))]


def _set_up(parcel: Path, played: Any, stopped: Any) -> None:
    global _shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and stops the workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()
    _shared = _Shared(pickle.loads(parcel.read_bytes()), played, stopped)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(work: Work[Result], number: int, recording: Recording) -> Result:
    def pace(ticks: int) -> None:
        if _shared.stopped.value:
            raise Cancelled
        _shared.played[number] = ticks

    result = work(_shared.project, recording, pace)
    _shared.played[number] = recording.ticks
    return result
