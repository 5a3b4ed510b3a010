"""Path folding: one spelling for all the ways in which a path may be written."""

import unicodedata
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


def caseless_path(written: str) -> str:
    """Return a key that is equal for paths that some file system takes for one file.

    It goes further than `fold_path`, as in `ß` and `ss`, and is only for comparing.
    """
    return fold_path(written).casefold()
