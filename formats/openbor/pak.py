"""Reading and writing .pak files: the contents back to back, and then their directory."""

import re
import struct
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from engine.model.base import Id
from formats.errors import FormatError
from formats.io.file_tracker import stamp_of
from formats.io.files import recover_interrupted_save, reporting_os_errors
from formats.limits import LARGEST_FILE, MEGABYTE, PACKED_FILES, SHARED_SIZE
from formats.openbor.asset_checks import HEAD_SIZE
from formats.openbor.folder import ModuleFiles, as_windows_1252
from formats.openbor.mentions import files_named, is_text, mentions_in
from formats.paths import fold_path

PAK_ENDING = ".pak"

_HEADER = b"PACK\0\0\0\0"
_RECORD = struct.Struct("<3I")
"""A directory record's length, and its file's offset and size. The name follows."""
_OFFSET = struct.Struct("<I")
_UNTIDY = re.compile(rb"[/\\.][/\\]")
_LARGEST = 0xFFFFFFFF


class Pak(ModuleFiles):
    """The files of a module that is a .pak."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        recover_interrupted_save(path)
        self.path = path
        self.tracker.watch(path)
        self.index()

    def index(self) -> None:
        """Read the directory. The contents stay on the disk until they are asked for."""
        stamp, records = stamp_of(self.path), list(islice(self._records(), PACKED_FILES.most + 1))
        PACKED_FILES.require(len(records), self.path)
        self._stamp = stamp
        places: dict[str, tuple[int, int]] = {}
        owners: dict[tuple[int, int], set[Id]] = {}
        for name, offset, size in records:
            keys = owners.setdefault((offset, size), set())
            if not _is_respelling(name := name.replace("\\", "/"), keys):
                places.setdefault(name, (offset, size))  # Of one name, OpenBOR reads the first.
                keys.add(fold_path(name))
        surplus = sum(size for _, size in places.values()) - self.path.stat().st_size
        SHARED_SIZE.require(surplus // MEGABYTE, self.path)
        self.set_names(places)
        self._places = {key: places[name] for key, name in self.names.items()}

    def refresh(self) -> None:
        """Read the directory again if the pak has changed on disk."""
        if stamp_of(self.path) not in (self._stamp, None):
            self.index()

    def moved_to(self, path: Path) -> None:
        if path != self.path and path.is_file():
            self.path = path
            self.index()

    def read(self, key: Id) -> bytes:
        return self._read_bytes(*self._place_of(key))

    def head(self, key: Id) -> bytes:
        offset, size = self._place_of(key)
        return self._read_bytes(offset, min(size, HEAD_SIZE))

    def _place_of(self, key: Id) -> tuple[int, int]:
        """Return a file's offset and size in the pak as it is now."""
        self.refresh()
        if key not in self._places:
            raise FormatError(self.path, f"no longer holds {key}")
        return self._places[key]

    def _read_bytes(self, offset: int, size: int) -> bytes:
        if size > LARGEST_FILE:
            limit = LARGEST_FILE // MEGABYTE
            raise FormatError(self.path, f"has a part of more than {limit} MB, which is the limit")
        with reporting_os_errors(self.path, "read"), self.path.open("rb") as stream:
            stream.seek(offset)
            return stream.read(size)

    def _records(self) -> Iterator[tuple[str, int, int]]:
        """Yield the name, offset and size of each file in the directory."""
        end = self.path.stat().st_size - _OFFSET.size
        if self._read_bytes(0, len(_HEADER)) != _HEADER or end < len(_HEADER):
            raise FormatError(self.path, "is not an OpenBOR pak: it does not begin with PACK")
        (start,) = _OFFSET.unpack(self._read_bytes(end, _OFFSET.size))
        if not len(_HEADER) <= start <= end:
            raise FormatError(self.path, "is cut short or damaged: its directory cannot be found")
        directory, position = self._read_bytes(start, end - start), 0
        while position < len(directory):
            record = directory[position : position + _RECORD.size].ljust(_RECORD.size, b"\0")
            length, offset, size = _RECORD.unpack(record)
            if not _RECORD.size < length <= len(directory) - position or offset + size > start:
                raise FormatError(self.path, f"has a damaged directory at byte {start + position}")
            name = directory[position + _RECORD.size : position + length].partition(b"\0")[0]
            yield name.decode(errors="surrogateescape"), offset, size
            position += length


def pack(path: Path, contents: Mapping[str, bytes]) -> bytes:
    """Return the bytes of a pak of these files. `path` is only for error messages."""
    if sum(map(len, contents.values())) + len(_HEADER) > _LARGEST:
        raise FormatError(path, "would be larger than the 4 GB that a pak can hold")
    places, offset = {}, len(_HEADER)
    for name, content in contents.items():
        places[name] = offset, len(content)
        offset += len(content)
    directory = []
    for written, name in {**{name: name for name in contents}, **_respellings(contents)}.items():
        spelling = written.replace("/", "\\").encode(errors="surrogateescape") + b"\0"
        directory.append(_RECORD.pack(_RECORD.size + len(spelling), *places[name]) + spelling)
    return b"".join([_HEADER, *contents.values(), *directory, _OFFSET.pack(offset)])


def _respellings(contents: Mapping[str, bytes]) -> dict[str, str]:
    """Return the files' names by the other spellings that the texts have for them.

    A folder forgives doubled slashes and another encoding. In a pak, OpenBOR compares the bytes.
    """
    files, found = ModuleFiles(), {}
    files.set_names(contents)
    for name, content in contents.items():
        if is_text(name) and (not content.isascii() or _UNTIDY.search(content)):
            for written, key in files_named(mentions_in(name, content).words, files):
                if _comparable(written) != _comparable(files.names[key]):
                    found[written.replace("\\", "/")] = files.names[key]
    return dict(sorted(found.items()))


def _comparable(path: str) -> bytes:
    """Return a path as OpenBOR compares it in a pak."""
    return path.replace("\\", "/").encode(errors="surrogateescape").lower()


def _is_respelling(name: str, keys: set[Id]) -> bool:
    """Return whether a name is one of `_respellings`, given the keys of the same bytes."""
    is_plain = name.isascii() and name.lower() == fold_path(name)
    return not is_plain and (fold_path(name) in keys or fold_path(as_windows_1252(name)) in keys)
