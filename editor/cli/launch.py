"""sectorsmith launch: export a level to a scratch folder, and start the real game on it."""

import argparse
import shutil
from pathlib import Path

from editor.cli.arguments import (
    EXIT_FOUND,
    EXIT_OK,
    UsageError,
    add_level,
    add_path,
    open_path_argument,
)
from editor.launching import prepare_launch
from editor.lookup import open_level
from editor.terminal import print_error, print_lines, terminal_progress
from engine.model.recording import Setup
from formats.real_game import RealGame
from formats.registry import real_game_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_level(parser)
    purpose = "your TR1X or OpenBOR (default: the one chosen in the window's Play menu)"
    parser.add_argument("--game", metavar="PROGRAM", help=purpose)


def main(options: argparse.Namespace) -> int:
    opened = open_path_argument(options)
    project, level = open_level(opened, options.level)
    game = real_game_for(project, level.id)
    if reason := game.disabled_reason(project, level.id):
        raise UsageError(reason)
    program = Path(shutil.which(options.game) or options.game) if options.game else _chosen(game)
    with terminal_progress() as progress:
        launch = prepare_launch(
            opened._replace(project=project), Setup(level.id), program, progress
        )
    print_lines(f"Starting {game.title} on {level.name}, in {launch.folder}")
    if status := launch.start().wait():
        print_error(f"sectorsmith: {launch.failure(status)}")
    return EXIT_FOUND if status else EXIT_OK


def _chosen(game: RealGame) -> Path:
    """Return the program in the user's settings. Only this imports Qt, which reads them."""
    from editor.widgets.preferences import game_program

    if program := game_program(game.id):
        return program
    raise UsageError(
        f"say where {game.title} is with --game, or choose it once in the window: "
        "Play > Choose the Real Game"
    )
