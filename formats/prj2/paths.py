"""Finding the files that a project names, whose paths were written on Windows."""

import ntpath
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath

from formats.io.windows_paths import as_written, exists, matches
from formats.tr.games import Game

LEVEL_DIRECTORY = "$(LevelDirectory)"
_VARIABLE = re.compile(r"\$\((\w+)\)")
_LONGEST_TAIL = 5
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
        files = (file for each in candidates for file in each if exists(file, Path.is_file))
        return next((Path(os.path.normpath(file)) for file in files), None)

    def inside(self, written: str) -> Path | None:
        """Return the place that a path names, if that is in the project's folder or below it."""
        path = PureWindowsPath(ntpath.normpath(self._expanded(written)))
        is_inside = path.parts and not path.anchor and not any(map(_is_unsafe, path.parts))
        return self._folder.joinpath(*path.parts) if is_inside else None

    def _expanded(self, written: str) -> str:
        return _VARIABLE.sub(lambda it: self._variables.get(it[1].lower(), it[0]), written)

    def _candidates(self, written: str) -> Iterator[Path]:
        """Yield the path as written, and then its tails from the project's folder and above."""
        path = PureWindowsPath(self._expanded(written))
        steps = path.parts[bool(path.anchor) :]
        yield from as_written(self._folder, path)
        names = [step for step in steps if step != ".."][-_LONGEST_TAIL:]
        for start in range(len(names)):
            for folder in [self._folder, *self._folder.parents][: _FOLDERS_UP + 1]:
                yield from matches(folder, tuple(names[start:]))


def _is_unsafe(step: str) -> bool:
    """Return whether a step leads up or into a hidden folder, or is an unknown variable."""
    return step.startswith(".") or "$(" in step
