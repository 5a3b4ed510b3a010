"""A module's files, found as the engine finds them: whatever the case and the slashes."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from posixpath import dirname, split
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import Id
from formats.errors import FormatError
from formats.images import IMAGE_ENDINGS
from formats.io.file_tracker import FileTracker
from formats.io.files import path_inside, read_file, read_inside, recover_interrupted_save
from formats.limits import LARGEST_TEXT, PACKED_FILES
from formats.openbor.asset_checks import CHECKED_ENDINGS, HEAD_SIZE, load_error_of
from formats.openbor.private_files import private_kind
from formats.openbor.text import Line, split_lines
from formats.paths import fold_path, fold_paths, normalize_slashes
from formats.sprites.sounds import SOUND_ENDINGS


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
            elif entry.is_file():
                listing.files.append(name)
            elif entry.is_dir():
                waiting.append((name, (*above, Path(os.path.realpath(entry)))))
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


MODEL_LIST = "data/models.txt"
LEVEL_LIST = "data/levels.txt"
VIDEO = "data/video.txt"
SCRIPT_SETTINGS = "data/script.txt"

ART_ENDINGS = (*IMAGE_ENDINGS, ".act", *SOUND_ENDINGS)
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def as_windows_1252(written: str) -> str:
    """Return the text that a word's bytes spell in Windows-1252."""
    return written.encode(errors="surrogateescape").decode("cp1252", "replace")


def find_root(path: Path) -> Path | None:
    """Return the folder that holds `data`, for a file or folder of a module, or None."""
    path = path.resolve()
    for folder in (path, *path.parents) if path.is_file() else (path,):
        data = folder if folder.name.lower() == "data" else _child(folder, "data")
        if data and _child(data, "models.txt"):
            return data.parent
    return None


class ModuleFiles:
    """A module's files by key. This base has none; folders, paks and projects subclass it."""

    def __init__(self) -> None:
        self.names: dict[Id, str] = {}
        """Each file's path as the module spells it."""
        self.unfollowed_links: dict[str, str] = {}
        """The reason for each symbolic link that was not followed."""
        self._is_plain = True
        """Whether `fold_path` alone finds every file."""
        self.tracker = FileTracker()
        self._load_errors: dict[Id, str] = {}

    def set_names(self, names: Iterable[str]) -> None:
        """Give each file a key of its own.

        Of paths that differ only in case, one has the lower-case key and the others their path.
        """
        paths = list(names)
        keys = fold_paths(paths)
        keyed = owners = dict(zip(keys, paths, strict=True))
        if len(owners) < len(paths):
            pairs = list(zip(keys, paths, strict=True))
            # The spelling that is nearest to the key gets it.
            owners = dict(sorted(pairs, key=lambda pair: (pair[0] == pair[1], pair[1])))
            keyed = {key if owners[key] == name else name: name for key, name in pairs}
        self.names = keyed
        self._is_plain = len(keyed) == len(owners) and all(map(str.isascii, keyed))

    def key(self, written: str) -> Id:
        """Return the key of the file that a path names. An exact match comes first.

        Bytes that are not UTF-8 may name a file in Windows-1252, as they do on Windows.
        """
        if (path := normalize_slashes(written)) in self.names:
            return path
        if not path.isascii() and self.image(fold_path(path)) not in self.names:
            decoded = as_windows_1252(path)
            if (
                self.image(key := decoded if decoded in self.names else fold_path(decoded))
                in self.names
            ):
                return key
        return fold_path(path)

    def with_resolver(self, lines: Sequence[Line]) -> Sequence[Line]:
        """Return the lines, set up so that `key_at` finds their files as `key` does."""
        return lines if self._is_plain else [replace(it, resolve=self.key) for it in lines]

    def read(self, key: Id) -> bytes:
        raise KeyError(key)

    @cached_property
    def model_list(self) -> bytes:
        """Return models.txt as it was first read, or nothing if it is missing."""
        return self.read(MODEL_LIST) if MODEL_LIST in self.names else b""

    def outside_files(self) -> dict[str, Callable[[], bytes]]:
        """Return a reader for each file in the linked folders that are outside the module."""
        return {}

    def moved_to(self, path: Path) -> None:
        """Read from `path` from now on, since the old place may be deleted after Save As."""

    def head(self, key: Id) -> bytes:
        """Return a file's first `HEAD_SIZE` bytes."""
        return self.read(key)[:HEAD_SIZE]

    def load_error(self, key: Id) -> str:
        """Return why OpenBOR cannot load an image or a palette, or "" if it can."""
        if key not in self._load_errors:
            try:
                is_checked = key.lower().endswith(CHECKED_ENDINGS)
                self._load_errors[key] = (
                    load_error_of(key.lower(), self.head(key)) if is_checked else ""
                )
            except (OSError, FormatError):
                self._load_errors[key] = "cannot be read"
        return self._load_errors[key]

    def lines_of(self, content: bytes, within: tuple[Id, ...] = ()) -> list[Line]:
        """Split a text into lines, with each included file's lines after its `@include`."""
        lines = list(self.with_resolver(split_lines(content)))
        if b"@" not in content or b"@include" not in content.lower():
            return lines
        expanded = []
        for line in lines:
            expanded.append(line)
            key = self.key(line.word(1))
            if line.command == "@include" and key in self.names and key not in within:
                included = self.lines_of(self.read(key), (*within, key))
                expanded += [replace(it, number=line.number, is_included=True) for it in included]
        return expanded

    def paths_of(self, keys: Iterable[Id]) -> dict[Id, str]:
        """Return each key's path in the module's own letter case.

        New files go into the existing folders, as OpenBOR sees only one of `Chars` and `chars`.
        """
        folders = {fold_path(it): it for it in {dirname(name) for name in self.names.values()}}
        for folder in [*folders.values()]:
            while folder != (folder := dirname(folder)):
                folders.setdefault(fold_path(folder), folder)

        def spell(path: str) -> str:
            folder, name = split(path)
            if not folder:
                return name
            return f"{folders.setdefault(fold_path(folder), spell(folder))}/{name}"

        return {key: self.names.get(key) or spell(key) for key in keys}

    def image(self, key: Id) -> Id:
        """Return the key of an image whose file ending may have been left out."""
        if not key or key in self.names:
            return key
        return next((key + end for end in IMAGE_ENDINGS if key + end in self.names), key)


class ModuleFolder(ModuleFiles):
    """The files of a module that is a folder on disk."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        recover_interrupted_save(root)
        self.root = root
        if data := _child(root, "data"):
            found, self.unfollowed_links = list_files(root, data.name)
            self.set_names(sorted(found))

    def outside_files(self) -> dict[str, Callable[[], bytes]]:
        found: dict[str, Callable[[], bytes]] = {}
        for link, why in self.unfollowed_links.items():
            target = Path(os.path.realpath(self.root / link))
            if why == LEADS_OUT and target.is_dir() and not private_kind(target.name):
                names = sorted(list_files(self.root, link, target).files)
                found |= {name: partial(read_file, self.root / name) for name in names}
        return found

    def read(self, key: Id) -> bytes:
        if key.lower().endswith(".txt"):
            return self.tracker.read(path_inside(self.root, self.names[key]), LARGEST_TEXT)
        return read_inside(self.root, self.names[key])

    def moved_to(self, path: Path) -> None:
        if path.is_dir():
            self.root = path

    def head(self, key: Id) -> bytes:
        # Paths and file objects would cost more than the reading, for every sprite.
        descriptor = os.open(f"{self.root}/{self.names[key]}", _READ_BYTES)
        try:
            return os.read(descriptor, HEAD_SIZE)
        finally:
            os.close(descriptor)


def _child(folder: Path, name: str) -> Path | None:
    """Return the entry of a folder that has a lower-case name, in any case, or None."""
    try:
        return next((entry for entry in folder.iterdir() if entry.name.lower() == name), None)
    except OSError:
        return None
