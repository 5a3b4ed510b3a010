"""Finding the files that a project names, whose paths were written on Windows."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from formats.paths import caseless_path
from formats.tr.games import Game

LEVEL_DIRECTORY = "$(LevelDirectory)"
_VARIABLE = re.compile(r"\$\((\w+)\)")
_FOLDERS_UP = 3
"""How far above the project a file is looked for, if it is not where its path says."""


class PathResolver:
    """Turns the paths in one project into files."""

    def __init__(
        self, project: Path, game: Game, game_directory: str, located: Mapping[str, str]
    ) -> None:
        """`located` has the file that the user chose for a path, from the project's folder."""
        self._folder, self._located = project.parent, located
        self._variables = {
            "leveldirectory": ".",
            "levelname": project.stem,
            "engineversion": game.name,
            "soundengineversion": game.original.name,
        }
        self._variables["gamedirectory"] = folder = self._expanded(game_directory)
        self._variables["scriptdirectory"] = f"{folder}\\Scripts"

    def name_of(self, written: str) -> str:
        """Return the file's name, without its folders."""
        return PureWindowsPath(self._expanded(written)).name

    def find(self, written: str) -> Path | None:
        """Return the file that a path names, in whatever letter case it has, or None."""
        chosen = self._folder / self._located[written] if written in self._located else None
        candidates = filter(None, [chosen]), self._candidates(written)
        files = (file for each in candidates for file in each if _exists(file, Path.is_file))
        return next((Path(os.path.normpath(file)) for file in files), None)

    def _expanded(self, written: str) -> str:
        return _VARIABLE.sub(lambda it: self._variables.get(it[1].lower(), it[0]), written)

    def _candidates(self, written: str) -> Iterator[Path]:
        """Yield the path as written, and then its tails from the project's folder and above."""
        path = PureWindowsPath(self._expanded(written))
        steps = path.parts[bool(path.anchor) :]
        # A file on another computer is never opened: Windows would send it the user's login.
        if not path.drive.startswith("\\") and (os.name == "nt" or not path.drive):
            yield from _matches(Path(path.anchor.replace("\\", "/") or self._folder), steps)
        names = [step for step in steps if step != ".."]
        for start in range(len(names)):
            for folder in [self._folder, *self._folder.parents][: _FOLDERS_UP + 1]:
                yield from _matches(folder, tuple(names[start:]))


def _matches(folder: Path, steps: tuple[str, ...]) -> Iterator[Path]:
    """Yield the path that these steps lead to, if it exists in any letter case."""
    for step in steps:
        if step == "..":
            folder = folder.parent
        elif _exists(folder / step, Path.exists):
            folder /= step
        elif found := _in_any_case(folder, step):
            folder = found
        else:
            return
    yield folder


def _exists(path: Path, test: Callable[[Path], bool]) -> bool:
    with suppress(OSError):  # Such as a name that is too long, or a folder that is private.
        return test(path)
    return False


def _in_any_case(folder: Path, name: str) -> Path | None:
    wanted = caseless_path(name)
    with suppress(OSError):
        return min(
            (it for it in folder.iterdir() if caseless_path(it.name) == wanted), default=None
        )
    return None
