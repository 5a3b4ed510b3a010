"""sectorsmith reach: find a way to a level's end, and where a player can get stuck."""

import argparse
import json
import math
import time
from dataclasses import asdict
from pathlib import Path

from editor.api.reach import Reach, reach_of
from editor.cli.arguments import (
    EXIT_FOUND,
    EXIT_OK,
    add_json,
    add_level,
    add_path,
    open_path_argument,
)
from editor.lookup import level_named, open_level
from editor.reach.searching import search
from editor.terminal import print_error, print_lines, terminal_progress
from engine.model.project import players_of
from formats.io.files import write_files
from formats.outputs import require_same_kind, require_separate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_level(parser)
    add = parser.add_argument
    add("--seconds", metavar="N", type=_seconds, help="stop searching after this long")
    add_json(parser)
    add("--route", metavar="S.json", type=Path, help="write the route here, as a scenario")


def main(options: argparse.Namespace) -> int:
    start = time.monotonic()
    opened = open_path_argument(options)
    if options.route:
        require_separate(options.route, opened.source)
        require_same_kind(options.route, ".json")
    project, level = open_level(opened, options.level)
    seconds = options.seconds and options.seconds - (time.monotonic() - start)
    with terminal_progress() as progress:
        report = search(project, level.id, seconds, progress)
    reach = reach_of(opened._replace(project=project), report)
    if options.json:
        print(json.dumps(_as_json(reach)))
        if not reach.is_complete:
            print_error("sectorsmith: the search ran out of time, so more may be within reach")
    else:
        _print_text(level.name, reach)
    if options.route and reach.finish == "found":
        start_keys = {} if level is level_named(project, None) else {"level": level.id}
        if level.id in project.stages:
            start_keys["player"] = players_of(project)[0].id
        write_files({options.route: _scenario(reach, start_keys)})
    elif options.route:
        print_error(f"sectorsmith: there is no route to write to {options.route}")
    return EXIT_OK if reach.passes else EXIT_FOUND


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number of seconds")


def _as_json(reach: Reach) -> dict[str, object]:
    keys = ["finish", "reached", "unreached", "soft_locks"]
    values = asdict(reach)
    return {key: values[key] for key in keys + ["not_simulated"] * bool(reach.not_simulated)}


def _print_text(name: str, reach: Reach) -> None:
    print_lines(f"{name}: {reach.verdict}.")
    if usable := len(reach.reached) + len(reach.unreached):
        things = "pick-ups, levers, keyholes, slots and blocks"
        print_lines(f"The hero reaches {len(reach.reached)} of {usable} {things}.")
    sections = {"Problems": reach.problems, "Notes": reach.notes}
    for heading, lines in (sections | {"Not simulated": reach.not_simulated}).items():
        if lines:
            print_lines("", f"{heading}:", *(f"  {it}" for it in lines))


def _scenario(reach: Reach, start_keys: dict[str, str]) -> bytes:
    """Return the route as a scenario of `sectorsmith run`, with one input to a line."""
    inputs, tick = [], 0
    for ticks, buttons in reach.route:
        inputs += [f"    {json.dumps([tick + 1, tick + ticks, buttons])}"] if buttons else []
        tick += ticks
    tick += "player" in start_keys  # A stage's scenario counts tick 0.
    named = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in start_keys.items())
    rows = ",\n".join(inputs)
    return f'{{\n{named}  "ticks": {tick},\n  "inputs": [\n{rows}\n  ]\n}}\n'.encode()
