"""Path folding: one spelling for all the ways in which a path may be written."""

import unicodedata
from collections.abc import Sequence
from posixpath import normpath


def normalize_slashes(written: str) -> str:
    """Return a path with single forward slashes, and without `.` and `..` steps."""
    path = written.replace("\\", "/")
    return normpath(path) if "//" in path or "./" in path else path


def fold_path(written: str) -> str:
    """Return a path or a name in lower case, with plain slashes and composed accents.

    A module's stored ids are made with this, so its results must not change.
    """
    key = normalize_slashes(written).lower()
    return key if key.isascii() else unicodedata.normalize("NFC", key)


def fold_paths(paths: Sequence[str]) -> list[str]:
    """Return `fold_path` of each, which is much faster if all of them are plain."""
    joined = "\0".join(paths)
    is_plain = joined.isascii() and not any(mark in joined for mark in ("\\", "//", "./"))
    if is_plain and len(folded := joined.lower().split("\0")) == len(paths):
        return folded
    return list(map(fold_path, paths))


def caseless_path(written: str) -> str:
    """Return a key that is equal for paths that some file system takes for one file.

    It goes further than `fold_path`, as in `ß` and `ss`, and is only for comparing.
    """
    return fold_path(written).casefold()
