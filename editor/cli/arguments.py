"""What the commands share: exit statuses, the usage error and common arguments."""

import argparse
from collections.abc import Callable

from editor.gc_tuning import garbage_collection_paused
from editor.locations import Opened, open_location
from editor.terminal import print_error

EXIT_OK, EXIT_FOUND, EXIT_UNUSABLE = 0, 1, 2
EXIT_INTERRUPTED = 130


class UsageError(Exception):
    """The arguments cannot be acted on. The message says why, with one argument to a line."""


PATH_HELP = (
    "a project folder, a Tomb Raider level, a .prj2 or .wad2, an OpenBOR module or .pak, "
    "or sample:NAME"
)


def add_path(parser: argparse.ArgumentParser, shown_as: str = "PATH") -> None:
    parser.add_argument("path", metavar=shown_as, help=PATH_HELP)


def open_path_argument(options: argparse.Namespace) -> Opened:
    """Open PATH, and print a warning for each file that had to be left out."""
    with garbage_collection_paused():
        opened = open_location(options.path)
    for file in opened.source.unread if opened.source else ():
        print_error(f"sectorsmith: left out {file}")
    return opened


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", metavar="L", help="a level's name or path")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def at_least(least: int) -> Callable[[str], int]:
    """Return an argparse type for integers of `least` or more."""

    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text} is not a whole number of {least} or more")
        return int(text)

    return parse
