"""sectorsmith run: play a level without a window, and write traces."""

import argparse
import csv
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedRandom
from pathlib import Path
from typing import TextIO, cast

from editor.cli.arguments import (
    EXIT_OK,
    UsageError,
    add_level,
    add_path,
    at_least,
    open_path_argument,
)
from editor.cli.room_traces import run_in_rooms
from editor.cli.scenario import Traces, start_of
from editor.cli.stage_traces import run_on_stage, set_named
from editor.lookup import open_level
from editor.terminal import print_lines
from engine.model.level import Level
from engine.model.recording import Setup
from engine.model.sets import first_stage, plays
from formats.io.files import reporting_os_errors, write_files
from formats.outputs import require_same_kind, require_separate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_level(parser)
    add = parser.add_argument
    add("--set", metavar="S", help="play on through this set, from --level or else from its start")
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
    level_name, set_name = start_of(options)
    level_set = None if set_name is None else set_named(opened.project, set_name)
    from_start = level_set is not None and level_name is None
    if level_set and from_start:
        level_name = first_stage(level_set) or None
    elif opened.project.levels and not level_set:
        # A scenario of rooms may name the file that it was recorded on, which PATH has chosen.
        is_id = level_name in opened.project.levels or level_name in opened.project.stages
        level_name = level_name if is_id else options.level
    project, level = open_level(opened, level_name)
    if level_set and not plays(level_set, level.id):
        raise UsageError(f"the set {level_set.name} does not play {level.name}")
    with _open_traces(options.trace, options.item_trace) as traces:
        if isinstance(level, Level):
            lines = [f"Ran {level.name} for {run_in_rooms(project, level, options, traces)} ticks."]
        else:
            labels = opened.source.labels if opened.source else {}
            name = level_set.name if level_set else None
            setup = Setup(level.id, options.rules or "", level_set=name, from_start=from_start)
            lines = run_on_stage(project, setup, options, traces, labels)
    print_lines(*lines)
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
