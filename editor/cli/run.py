"""sectorsmith run"""

import argparse
import csv
import io
from collections.abc import Iterable, Sequence

from editor.cli.errors import FINE, Unusable
from editor.cli.levels import find_level
from editor.cli.room_traces import run_in_rooms
from editor.locations import open_location
from engine.model.level import Level
from formats.files import write_files


def main(options: argparse.Namespace) -> int:
    project = open_location(options.path).project
    level = find_level(project, options.level)
    if not isinstance(level, Level):
        raise Unusable(f"{level.name} is a side-scrolling stage, and only rooms can be played")
    traces = run_in_rooms(project, level, options)
    wanted = ((options.trace, traces.main), (options.item_trace, traces.items))
    write_files({path: _as_csv(rows) for path, rows in wanted if path})
    print(f"Ran {level.name} for {traces.ticks} ticks.")
    return FINE


def _as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="surrogateescape")
