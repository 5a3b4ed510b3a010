"""Copies of files as they were before Sectorsmith first saved over them."""

import re
import shutil
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from formats.errors import FormatError
from formats.io.disk import make_folder, sync_folders, with_retries, write_new
from formats.io.files import in_sidecar

_RECENT = 5
"""How many are kept, besides the very first."""
_NAME = "%Y-%m-%d %H.%M.%S.%f"
_OURS = re.compile(r"\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{6}")


def backups_of(document: Path) -> Path:
    return in_sidecar(document, "backups")


class Backups:
    """Those of one opening of a document."""

    def __init__(self) -> None:
        self._spared: set[Path] = set()

    def spare(self, files: Iterable[Path]) -> None:
        """What these hold now is our own work, and needs no backup."""
        self._spared.update(files)

    def keep(self, document: Path, files: Iterable[Path], again: Iterable[Path] = ()) -> None:
        wanted = {file for file in files if file not in self._spared} | set(again)
        if not wanted:
            return
        shelf = backups_of(document)
        folder = shelf / datetime.now().strftime(_NAME)
        draft = folder.with_name(f".{folder.name}")
        try:
            make_folder(shelf)
            names = {file: file.relative_to(document.parent) for file in wanted}
            for file, name in names.items():
                write_new(draft / name, with_retries(file.read_bytes))
                with_retries(shutil.copystat, file, draft / name)
            sync_folders({draft / parent for name in names.values() for parent in name.parents})
            with_retries((shelf / ".gitignore").write_text, "*\n")
            with_retries(draft.replace, folder)
            sync_folders([shelf])
        except OSError as error:
            shutil.rmtree(draft, ignore_errors=True)
            cause = f"no backup can be made here ({error.strerror or error})"
            raise FormatError(shelf, cause) from error
        self.spare(wanted)
        _prune(shelf)


def _prune(shelf: Path) -> None:
    """The oldest copy of a file is its original, and stays. So do all the most recent."""
    seen: set[Path] = set()
    for folder in sorted(it for it in shelf.iterdir() if _OURS.fullmatch(it.name))[:-_RECENT]:
        files = {it.relative_to(folder) for it in folder.rglob("*") if it.is_file()}
        if files <= seen:
            shutil.rmtree(folder, ignore_errors=True)
        seen |= files
