"""Searching a folder for the files that a document cannot find."""

import os
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from formats.paths import caseless_path
from formats.progress import Progress, no_progress
from formats.source import MissingFile


def search_folder(
    missing: Sequence[MissingFile], folder: Path, progress: Progress = no_progress
) -> dict[str, Path]:
    """Return the file of the same name at or below a folder, for each written path that has one.

    Of several, the one wins whose folders are named most like those in the path.
    """
    candidates: dict[str, list[Path]] = {_wanted_name(it): [] for it in missing}
    for parent, folders, names in os.walk(folder):
        progress("Searching", 0, 0)
        folders[:] = sorted(it for it in folders if not it.startswith("."))
        for name in names:
            candidates.get(caseless_path(name), []).append(Path(parent, name))
    return {
        it.written: max(files, key=lambda file: _likeness(file, it.written))
        for it in missing
        if (files := candidates[_wanted_name(it)])
    }


def _wanted_name(missing: MissingFile) -> str:
    """Return the name to look for. An old .wad can be used once it has been saved as a .wad2."""
    name = caseless_path(missing.name)
    return f"{name}2" if name.endswith(".wad") else name


def _likeness(file: Path, written: str) -> int:
    pairs = zip(file.parent.parts[::-1], PureWindowsPath(written).parent.parts[::-1], strict=False)
    return sum(caseless_path(a) == caseless_path(b) for a, b in pairs)
