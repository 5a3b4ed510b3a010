"""Listing a module's folder, with the symbolic links in it."""

import os
from pathlib import Path
from typing import NamedTuple

from formats.limits import PACKED_FILES
from formats.openbor.private_files import private_kind


class Listing(NamedTuple):
    files: list[str]
    unfollowed: dict[str, str]
    """The reason for each link that was not followed."""


LEADS_OUT = "leads out of the module's folder"


def list_files(root: Path, folder: str, boundary: Path | None = None) -> Listing:
    """List the files under `root/folder`, following links that stay in `boundary` or `root`.

    Pipes and devices are no files.
    """
    limit, listing, count = Path(os.path.realpath(boundary or root)), Listing([], {}), 0
    start = Path(os.path.realpath(root / folder))
    if not start.is_relative_to(limit):
        return Listing([], {folder: LEADS_OUT})
    waiting: list[tuple[str, tuple[Path, ...]]] = [(folder, (start,))]
    while waiting:
        folder, above = waiting.pop()
        try:
            entries = list(os.scandir(above[-1]))
        except OSError:
            continue
        # A few links to links can make a folder appear millions of times.
        PACKED_FILES.require(count := count + len(entries), root)
        for entry in entries:
            name = f"{folder}/{entry.name}"
            if entry.is_symlink() and (why := _why_not_followed(entry, limit, above)):
                listing.unfollowed[name] = why
            elif entry.is_dir():
                waiting.append((name, (*above, Path(os.path.realpath(entry)))))
            elif entry.is_file():
                listing.files.append(name)
    return listing


def _why_not_followed(link: os.DirEntry[str], limit: Path, above: tuple[Path, ...]) -> str:
    """Return why a symbolic link must not be followed, or ""."""
    target = Path(os.path.realpath(link))
    if not os.access(target, os.F_OK):
        return "leads nowhere"
    if any(folder.is_relative_to(target) for folder in above):
        return "leads back to a folder above it"
    if not target.is_relative_to(limit):
        return LEADS_OUT
    kind = private_kind(target.relative_to(limit).as_posix())
    return f"leads to {kind}" if kind else ""
