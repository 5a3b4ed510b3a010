"""sectorsmith merge: git's merge driver, its set-up and its hook."""

import argparse
import sys
from pathlib import Path

from editor.cli.arguments import EXIT_FOUND, EXIT_OK, UsageError, at_least
from editor.compare.git_merge_driver import merge_file
from editor.compare.git_setup import set_up_git
from editor.compare.merge_check import merge_problems, rebase_problems
from editor.compare.three_way import Versions
from editor.terminal import print_error, print_lines
from formats.io.files import write_files
from formats.outputs import require_separate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [--marker-size N] BASE OURS THEIRS NAME\n"
        "       %(prog)s --set-up [PROJECT]\n"
        "       %(prog)s --check | --check-rebase"
    )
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
    parser.add_argument("--marker-size", metavar="N", type=at_least(1), help="git's %%L")
    parser.add_argument(
        "--check",
        action="store_true",
        help="list the problems that the merge in progress has made, as git's hook",
    )
    parser.add_argument(
        "--check-rebase",
        action="store_true",
        help="list the problems that a rebase has made, as git's post-rewrite hook",
    )


def main(options: argparse.Namespace) -> int:
    if options.set_up and not options.files:
        print_lines(*set_up_git(options.set_up.absolute()))
        return EXIT_OK
    if options.check and not options.files:
        return _check()
    if options.check_rebase and not options.files:
        return _check_rebase()
    if options.set_up or options.check or options.check_rebase or len(options.files) != 4:
        raise UsageError("merge takes BASE OURS THEIRS NAME, or --set-up, or --check")
    *files, name = options.files
    paths = Versions(*map(Path, files))
    require_separate(paths.ours, None, [paths.base, paths.theirs])
    content, conflicts = merge_file(paths, name, options.marker_size)
    write_files({paths.ours: content})
    for conflict in conflicts:
        print_error(f"Conflict in {conflict}")
    return EXIT_FOUND if conflicts else EXIT_OK


def _check() -> int:
    if not (problems := merge_problems(Path())):
        return EXIT_OK
    print_error(
        "This merge makes problems that neither side had:",
        *(f"  {problem}" for problem in problems),
        "Fix them in the editor's Problems list, save, `git add` the files and `git commit`.",
        "`git commit --no-verify` commits the merge as it is.",
    )
    return EXIT_FOUND


def _check_rebase() -> int:
    if not (problems := rebase_problems(Path(), sys.stdin.read())):
        return EXIT_OK
    print_error(
        "This rebase has made problems that neither side had:",
        *(f"  {problem}" for problem in problems),
        "Fix them in the editor's Problems list, save, and commit before you push.",
    )
    return EXIT_FOUND
