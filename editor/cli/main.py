"""Arguments in, exit status out. Only the editor itself imports Qt."""

import argparse
import importlib
import importlib.metadata
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from editor.cli.errors import FINE, UNUSABLE, Unusable
from editor.collector import collect_seldom
from engine.play import CannotPlay
from formats.source import FormatError

_PATH = "a project folder, a .phd or .tub file, an OpenBOR module or .pak, or sample:NAME"
_COMMANDS = {
    "info": "count what a file holds",
    "check": "list a file's problems",
    "convert": "write a file again, in its own format or another",
    "run": "play a level without a window, and write traces",
    "render": "draw a level into a PNG file",
}


def main(arguments: Sequence[str] | None = None) -> int:
    collect_seldom()
    words = list(sys.argv[1:] if arguments is None else arguments)
    is_command = bool(words) and words[0] in _COMMANDS
    options = (_command_parser() if is_command else _editor_parser()).parse_args(words)
    try:
        module = importlib.import_module(f"editor.cli.{words[0] if is_command else 'edit'}")
        return int(module.main(options))
    except (Unusable, FormatError, CannotPlay) as error:
        print(f"sectorsmith: {error}", file=sys.stderr)
        return UNUSABLE
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FINE


def _editor_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:9}{purpose}" for name, purpose in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        "sectorsmith",
        usage="%(prog)s [PATH]\n       %(prog)s COMMAND ...",
        description="An editor for animations and sector-based levels, with the game inside it.",
        epilog=f"commands, each with its own --help:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "path", metavar="PATH", nargs="?", help=f"{_PATH} (default: the tomb sample)"
    )
    version = importlib.metadata.version("sectorsmith")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("sectorsmith")
    subparsers = parser.add_subparsers()
    info, check, convert, run, render = (
        subparsers.add_parser(name, description=purpose) for name, purpose in _COMMANDS.items()
    )
    convert.add_argument("path", metavar="SRC", help=_PATH)
    for command in (info, check, run, render):
        command.add_argument("path", metavar="PATH", help=_PATH)
    for command in (convert, run, render):
        command.add_argument("--level", metavar="L", help="a level's name or path")

    for command in (info, check):
        command.add_argument("--json", action="store_true", help="print one JSON object")

    convert.add_argument("destination", metavar="DST", type=Path)
    convert.add_argument(
        "--to",
        choices=("project", "tr1", "openbor", "pak", "gltf"),
        help="the format (default: by DST's ending; with none, a project)",
    )
    convert.add_argument(
        "--rebuild-nav", action="store_true", help="make boxes and zones anew from the sectors"
    )

    run.add_argument("--rules", metavar="R", help="a rule set, in place of the project's")
    run.add_argument("--scenario", metavar="S.json", type=Path, help="the start and the input")
    run.add_argument(
        "--ticks", metavar="N", type=_count, help="how long, in place of the scenario's"
    )
    run.add_argument("--trace", metavar="T.csv", type=Path, help="write each tick here")
    run.add_argument(
        "--item-trace", metavar="I.csv", type=Path, help="write the items' changes here"
    )

    render.add_argument("output", metavar="OUT.png", type=Path)
    render.add_argument("--view", choices=("map", "3d"), default="3d")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of 0 or more")
    return int(text)
