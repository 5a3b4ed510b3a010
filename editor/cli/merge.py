"""sectorsmith merge"""

import argparse
from pathlib import Path

from editor.cli.errors import FINE, FOUND, Unusable
from editor.compare.git import SET_UP, merge_file, set_up
from editor.compare.weaving import Three
from editor.terminal import print_error
from formats.files import write_files
from formats.outputs import require_separate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s BASE OURS THEIRS NAME\n       %(prog)s --set-up [PROJECT]"
    parser.add_argument(
        "files",
        nargs="*",
        metavar="BASE OURS THEIRS NAME",
        help="git's %%O %%A %%B %%P. The result is written to OURS.",
    )
    parser.add_argument(
        "--set-up",
        nargs="?",
        const=Path(),
        type=Path,
        metavar="PROJECT",
        help="have git merge this project's files with this command (default: the current folder)",
    )


def main(options: argparse.Namespace) -> int:
    if options.set_up and not options.files:
        set_up(options.set_up.absolute())
        print(SET_UP)
        return FINE
    if options.set_up or len(options.files) != 4:
        raise Unusable("merge takes BASE OURS THEIRS NAME, or else --set-up")
    *files, name = options.files
    paths = Three(*map(Path, files))
    require_separate(paths.ours, None, [paths.base, paths.theirs])
    content, conflicts = merge_file(paths, name)
    write_files({paths.ours: content})
    for conflict in conflicts:
        print_error(f"Conflict in {conflict}")
    return FOUND if conflicts else FINE
