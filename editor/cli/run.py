"""sectorsmith run: play a level without a window, and write traces."""

import argparse
import csv
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedRandom
from pathlib import Path
from typing import TextIO, cast

from editor.cli.arguments import EXIT_OK, add_level, add_path, at_least, open_path_argument
from editor.cli.room_traces import run_in_rooms
from editor.cli.scenario import Traces, level_of
from editor.cli.stage_traces import run_on_stage
from editor.lookup import open_level
from editor.terminal import print_lines
from engine.model.level import Level
from formats.io.files import reporting_os_errors, write_files
from formats.outputs import require_same_kind, require_separate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_level(parser)
    add = parser.add_argument
    add("--rules", metavar="R", help="a rule set, overriding the project's")
    add("--scenario", metavar="S.json", type=Path, help="the start and the input")
    add(
        "--ticks",
        metavar="N",
        type=at_least(0),
        help="how many ticks to run, overriding the scenario",
    )
    add("--trace", metavar="T.csv", type=Path, help="write each tick here")
    add("--item-trace", metavar="I.csv", type=Path, help="write the items' changes here")


def main(options: argparse.Namespace) -> int:
    opened = open_path_argument(options)
    taken = [options.scenario] if options.scenario else []
    for trace in filter(None, (options.trace, options.item_trace)):
        require_separate(trace, opened.source, taken)
        require_same_kind(trace, ".csv")
        taken.append(trace)
    # A scenario of rooms names the file that it was recorded on, which PATH has chosen already.
    project, level = open_level(
        opened, options.level or (None if opened.project.levels else level_of(options))
    )
    with _open_traces(options.trace, options.item_trace) as traces:
        if isinstance(level, Level):
            ticks = run_in_rooms(project, level, options, traces)
        else:
            labels = opened.source.labels if opened.source else {}
            ticks = run_on_stage(project, level, options, traces, labels)
    print_lines(f"Ran {level.name} for {ticks} ticks.")
    return EXIT_OK


@contextmanager
def _open_traces(*paths: Path | None) -> Iterator[Traces]:
    """Stream rows into temporary files, which replace the traces once the run has finished."""
    with ExitStack() as stack:
        drafts = {path: stack.enter_context(_draft_of(path)) for path in paths if path}
        writers = {it: csv.writer(drafts[it], lineterminator="\n").writerows for it in drafts}
        yield Traces(*(writers[path] if path else None for path in paths))
        for draft in drafts.values():
            draft.flush()
        write_files({path: cast(BufferedRandom, draft.buffer) for path, draft in drafts.items()})


@contextmanager
def _draft_of(path: Path) -> Iterator[TextIO]:
    """Open a nameless file on the trace's own disk, since the system's /tmp may be in memory."""
    with reporting_os_errors(path, "written"):
        folder = next(it for it in path.resolve().parents if it.is_dir())
        with tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=folder) as draft:
            yield draft
