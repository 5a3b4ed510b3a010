"""sectorsmith import: bring objects, or art, into a document and save it."""

import argparse
from pathlib import Path

from editor.cli.arguments import EXIT_OK, UsageError, add_path
from editor.compare.versions import open_whole
from editor.importing import import_files
from editor.terminal import print_lines, terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser, "PROJECT")
    purpose = "levels, .prj2 and .wad2 files, or else pictures, Aseprite sheets and sounds"
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help=purpose)
    parser.add_argument(
        "--object",
        metavar="NAME",
        action="append",
        default=[],
        help="an object to take from the files (default: all that replace one of the project's), "
        "or the object that gets the pictures",
    )


def main(options: argparse.Namespace) -> int:
    opened = open_whole(options.path)
    if (source := opened.source) is None:
        way_out = f"sectorsmith convert {options.path} FOLDER"
        raise UsageError(f"a sample is never saved over. Copy it first: {way_out}")
    project, report = import_files(opened, [it.absolute() for it in options.files], options.object)
    if project is not opened.project:
        with terminal_progress() as progress:
            source.save(project, source.path, progress)
        report += [*source.left_out, *source.save_warnings(project)]
    print_lines(*report)
    return EXIT_OK
