"""The command line's entry point, which dispatches to a command. Only the editor imports Qt."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from editor.cli.arguments import EXIT_FOUND, EXIT_INTERRUPTED, EXIT_OK, EXIT_UNUSABLE, UsageError
from editor.edits.paths import Refused
from editor.gc_tuning import tune_garbage_collector
from editor.reach.processes import WORKER_FLAG, serve
from editor.terminal import print_error
from editor.version import version_text
from engine.model.recording import CannotPlay
from engine.script.errors import ScriptError
from formats.errors import FormatError

_COMMANDS = {
    "info": "count what a file holds",
    "check": "list a file's problems",
    "convert": "export a file in its own format or another",
    "import": "bring a level's objects, or art, into a project",
    "launch": "export a level to a scratch folder, and start the real game on it",
    "run": "play a level without a window, and write traces",
    "render": "draw a level into a PNG file",
    "test": "play the recordings, and check what they expect",
    "reach": "find a way to a level's end, and where a player can get stuck",
    "diff": "list the differences between two projects or levels",
    "merge": "merge one project file, as git's merge driver",
    "desktop": "add the editor to the desktop's menu of applications, on Linux",
}


def main(arguments: Sequence[str] | None = None) -> int:
    tune_garbage_collector()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words == [WORKER_FLAG]:
        return serve()
    name = words.pop(0) if words and words[0] in _COMMANDS else ""
    parser = _command_parser(name) if name else _editor_parser()
    try:
        command = importlib.import_module(f"editor.cli.{name or 'edit'}")
        command.add_arguments(parser)
        return int(command.main(parser.parse_args(words)))
    except KeyboardInterrupt:
        print_error("sectorsmith: stopped")
        return EXIT_INTERRUPTED
    except UsageError as error:
        print_error(f"sectorsmith: {error.args[0]}", *error.args[1:])
        return EXIT_UNUSABLE
    except (Refused, FormatError, CannotPlay) as error:
        print_error(f"sectorsmith: {error}")
        return EXIT_UNUSABLE
    except ScriptError as error:
        print_error(f"sectorsmith: {error}", *(f"    {it}" for it in error.call_stack()))
        return EXIT_FOUND
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_OK
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print_error(f"sectorsmith: {where}{error.strerror or error}")
        return EXIT_UNUSABLE


def _editor_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:9}{purpose}" for name, purpose in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        "sectorsmith",
        usage="%(prog)s [PATH]\n       %(prog)s COMMAND ...",
        description="An editor for animations and sector-based levels, with the game inside it.",
        epilog=f"commands, each with its own --help:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    purpose = "show program's version number and exit"
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help=purpose)
    return parser


class _PrintVersion(argparse.Action):
    """Prints the version. Looking it up is slow, so no other start does that."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(f"{parser.prog} {version_text()}")
        parser.exit()


def _command_parser(name: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(f"sectorsmith {name}", description=_COMMANDS[name])
