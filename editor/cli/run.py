"""sectorsmith run: play a level without a window, and write traces."""

import argparse
import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from editor.cli.arguments import EXIT_OK, add_level, add_path, at_least, open_path_argument
from editor.cli.room_traces import run_in_rooms
from editor.cli.scenario import level_of
from editor.cli.stage_traces import run_on_stage
from editor.lookup import open_level
from editor.terminal import print_lines
from engine.model.level import Level
from formats.io.files import write_files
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
    if isinstance(level, Level):
        traces = run_in_rooms(project, level, options)
    else:
        traces = run_on_stage(
            project, level, options, opened.source.labels if opened.source else {}
        )
    wanted = ((options.trace, traces.main), (options.item_trace, traces.items))
    write_files({path: _as_csv(rows) for path, rows in wanted if path})
    print_lines(f"Ran {level.name} for {traces.ticks} ticks.")
    return EXIT_OK


def _as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
