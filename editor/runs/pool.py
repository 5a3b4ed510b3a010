"""Replaying many recordings in parallel, in a process pool."""

import pickle
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar
from urllib.parse import quote, unquote
from zipfile import ZipFile

from msgspec.structs import replace

from editor.runs.replay import TickProgress
from editor.runs.workers import MAX_PROCESSES, SPAWN, core_count, init_worker
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.project import Project
from engine.model.recording import Recording
from formats.errors import FormatError
from formats.progress import Cancelled, Progress, no_progress

Result = TypeVar("Result")
Work: TypeAlias = Callable[[Project, Recording, TickProgress], Result]

_MIN_TICKS_PER_PROCESS = 4000
"""This many ticks take about as long to play as a process takes to start."""
_POLL = 0.1
_ASSETS = "assets.zip"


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
    progress: Progress = no_progress,
    jobs: int = 0,
) -> list[Result]:
    """Return `work`'s result for each recording, in order. `jobs=0` chooses the process count."""
    total = sum(recording.ticks for recording in recordings)
    jobs = jobs or min(core_count(), total // _MIN_TICKS_PER_PROCESS)

    def report(finished: int, ticks: int) -> None:
        progress(f"Played {finished} of {len(recordings)} recordings; ticks", ticks, total)

    if (jobs := min(jobs, len(recordings), MAX_PROCESSES)) > 1:
        return _play_in_processes(work, project, recordings, report, jobs)
    results: list[Result] = []
    done = 0

    def on_progress(ticks: int) -> None:
        report(len(results), done + ticks)

    for recording in recordings:
        results.append(work(project, recording, on_progress))
        done += recording.ticks
    return results


def _play_in_processes(
    work: Work[Result],
    project: Project,
    recordings: Sequence[Recording],
    report: Callable[[int, int], None],
    jobs: int,
) -> list[Result]:
    played, stopped = SPAWN.RawArray("q", len(recordings)), SPAWN.RawValue("b")
    longest_first = sorted(enumerate(recordings), key=lambda each: -each[1].ticks)
    with tempfile.TemporaryDirectory() as folder:
        # The project as it is now, saved or not. Sent with the start, it would make each process
        # wait until the one before had started.
        pickled = Path(folder, "project")
        # Only a stage's scripts read assets.
        _pack_assets(project.assets if project.stages else Table(), Path(folder, _ASSETS))
        pickled.write_bytes(pickle.dumps(replace(project, assets=Table(), recordings=Table())))
        with ProcessPoolExecutor(jobs, SPAWN, _init_worker, (pickled, played, stopped)) as pool:
            try:
                futures = {
                    n: pool.submit(_play_in_worker, work, n, each) for n, each in longest_first
                }
                while waiting := wait(futures.values(), _POLL).not_done:
                    report(len(futures) - len(waiting), sum(played))
            finally:
                stopped.value = True
                pool.shutdown(cancel_futures=True)
    return [futures[number].result() for number in range(len(recordings))]


def _pack_assets(assets: Table[Asset], path: Path) -> None:
    """Write the assets that can be read into a zip file, under their quoted ids."""
    with ZipFile(path, "w") as archive:
        for asset in assets:
            with suppress(FormatError):
                archive.writestr(quote(asset.id, "", errors="surrogatepass"), asset.read())


def _packed_assets(path: Path) -> Table[Asset]:
    archive = ZipFile(path)
    return Table(
        Asset(unquote(it, errors="surrogatepass"), partial(archive.read, it))
        for it in archive.namelist()
    )


def _init_worker(pickled: Path, played: Any, stopped: Any) -> None:
    global _shared
    init_worker()
    assets = _packed_assets(pickled.with_name(_ASSETS))
    _shared = _Shared(replace(pickle.loads(pickled.read_bytes()), assets=assets), played, stopped)


def _play_in_worker(work: Work[Result], number: int, recording: Recording) -> Result:
    def on_progress(ticks: int) -> None:
        if _shared.stopped.value:
            raise Cancelled
        _shared.played[number] = ticks

    result = work(_shared.project, recording, on_progress)
    _shared.played[number] = recording.ticks
    return result
