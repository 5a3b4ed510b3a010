"""Starts the user's own copy of the real game on a level, from a scratch folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.edits.paths import Refused
from editor.locations import Opened
from engine.model.recording import Setup
from formats.exporter import ExportJob
from formats.io.files import reporting_os_errors
from formats.progress import Progress, no_progress
from formats.real_game import Command, RealGame
from formats.registry import real_game_for

_PREFIX = "sectorsmith-launch-"
_FOLDERS_KEPT = 4
"""How many earlier scratch folders stay, for their logs and for games that still run."""


class Launch(NamedTuple):
    """A scratch folder that is ready for the game."""

    game: RealGame
    folder: Path
    command: Command

    def start(self) -> subprocess.Popen[bytes]:
        """Start the game. What it prints is in its log too, so that is dropped."""
        with reporting_os_errors(Path(self.command[0]), "started"):
            return subprocess.Popen(
                self.command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
            )

    def failure(self, status: int) -> str:
        """Return the message for a game that ended with this exit status, other than 0."""
        log = self.folder / self.game.log
        advice = f"See {log}." if log.is_file() else "It wrote no log: is that the right program?"
        return f"{self.game.title} ended with status {status}. {advice}"


def is_program(path: Path) -> bool:
    return path.is_file() and os.access(path, os.X_OK)


def prepare_launch(
    opened: Opened, setup: Setup, program: Path, progress: Progress = no_progress
) -> Launch:
    """Export a level into a new scratch folder, with all that `program` needs to start on it."""
    if not is_program(program):
        raise Refused(f"{program} is not a program.")
    game = real_game_for(opened.project, setup.level)
    if reason := game.disabled_reason(opened.project, setup.level):
        raise Refused(reason)
    _remove_old_folders()
    with reporting_os_errors(Path(tempfile.gettempdir()), "written"):
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
        try:
            command = game.prepare(ExportJob(*opened), setup, program.resolve(), folder, progress)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return Launch(game, folder, command)


def _remove_old_folders() -> None:
    with suppress(OSError):  # Another editor may be removing them too.
        folders = sorted(Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"), key=os.path.getmtime)
        for folder in folders[:-_FOLDERS_KEPT]:
            shutil.rmtree(folder, ignore_errors=True)
