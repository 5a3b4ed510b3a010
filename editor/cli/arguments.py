"""The arguments that several commands take."""

import argparse

PATH_HELP = "a project folder, a .phd or .tub file, an OpenBOR module or .pak, or sample:NAME"


def add_path(parser: argparse.ArgumentParser, shown_as: str = "PATH") -> None:
    parser.add_argument("path", metavar=shown_as, help=PATH_HELP)


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", metavar="L", help="a level's name or path")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
