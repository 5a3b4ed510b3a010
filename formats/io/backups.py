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
"""How many backups are kept, besides each file's first."""
_DATE_FORMAT = "%Y-%m-%d %H.%M.%S.%f"
_BACKUP_NAME = re.compile(r"\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{6}")


def backups_of(document: Path) -> Path:
    """Return the folder that holds a document's backups."""
    return in_sidecar(document, "backups")


class Backups:
    """Backs up each file of an open document before its first save."""

    def __init__(self) -> None:
        self._backed_up: set[Path] = set()

    def skip(self, files: Iterable[Path]) -> None:
        """Mark files as written by Sectorsmith, so that they need no backup."""
        self._backed_up.update(files)

    def back_up(self, document: Path, files: Iterable[Path], again: Iterable[Path] = ()) -> None:
        """Copy the files that have no backup yet, and all of `again`, to a dated folder."""
        wanted = {file for file in files if file not in self._backed_up} | set(again)
        if not wanted:
            return
        store = backups_of(document)
        folder = store / datetime.now().strftime(_DATE_FORMAT)
        draft = folder.with_name(f".{folder.name}")
        try:
            make_folder(store)
            names = {file: file.relative_to(document.parent) for file in wanted}
            for file, name in names.items():
                write_new(draft / name, with_retries(file.read_bytes))
                with_retries(shutil.copystat, file, draft / name)
            sync_folders({draft / parent for name in names.values() for parent in name.parents})
            with_retries((store / ".gitignore").write_text, "*\n")
            with_retries(draft.replace, folder)
            sync_folders([store])
        except OSError as error:
            shutil.rmtree(draft, ignore_errors=True)
            cause = f"no backup can be made here ({error.strerror or error})"
            raise FormatError(store, cause) from error
        self.skip(wanted)
        _prune(store)


def _prune(store: Path) -> None:
    """Delete old backups, except the most recent and the first copy of each file."""
    seen: set[Path] = set()
    for folder in sorted(it for it in store.iterdir() if _BACKUP_NAME.fullmatch(it.name))[
        :-_RECENT
    ]:
        files = {it.relative_to(folder) for it in folder.rglob("*") if it.is_file()}
        if files <= seen:
            shutil.rmtree(folder, ignore_errors=True)
        seen |= files
