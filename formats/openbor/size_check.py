"""Counting a module's lines without reading their words, so that too many are refused at once."""

import re
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.model.base import Id
from formats import limits
from formats.openbor.folder import MODEL_LIST, ModuleFiles
from formats.openbor.text import split_lines

_INCLUDE = re.compile(rb"@include[^\r\n]*")
_MODEL = re.compile(rb"(?:^|[\r\n])[ \t]*+(?:load|know)[ \t]")


class _Size(NamedTuple):
    lines: int = 0
    frames: int = 0
    includes: int = 0


class SizeCheck:
    """Counts a module's lines, frames and includes against the limits."""

    def __init__(self, module: Path, files: ModuleFiles, read: Callable[[Id], bytes]) -> None:
        self._module, self._names, self._read = module, files.names, read
        self._key = files.key
        self._own, self._whole = cache(self._own_size), cache(self._whole_size)
        self._lines = self._frames = 0

    def count_files(self, keys: Collection[Id]) -> None:
        """Count files that are about to be read, and raise `FormatError` past a limit."""
        for key in keys:
            if key in self._names:
                size = self._whole(key)
                self._lines, self._frames = self._lines + size.lines, self._frames + size.frames
                limits.MODULE_LINES.require(self._lines, self._module)
                limits.FRAMES.require(self._frames, self._module)

    def _whole_size(self, key: Id) -> _Size:
        """Return a file's size with all that it includes, as often as each is included."""
        lines = frames = includes = 0
        waiting: list[tuple[Id, ...]] = [(key,)]
        while waiting:
            chain = waiting.pop()
            size, included = self._own(chain[-1])
            lines, frames = lines + size.lines, frames + size.frames
            includes += size.includes
            limits.FILE_LINES.require(lines, self._module / key)
            limits.INCLUDES.require(includes, self._module / key)
            waiting += [(*chain, each) for each in included if each not in chain]
        return _Size(lines, frames, includes)

    def _own_size(self, key: Id) -> tuple[_Size, list[Id]]:
        """Return a file's own size, and the files that it includes."""
        text = self._read(key).lower()
        lines = text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n") + 1
        limits.FILE_LINES.require(lines, self._module / key)
        if key == MODEL_LIST:
            limits.OBJECTS.require(len(_MODEL.findall(text)), self._module)
        found = _INCLUDE.findall(text) if b"@include" in text else []
        limits.INCLUDES.require(len(found), self._module / key)
        named = (self._key(line.word(1)) for line in split_lines(b"\n".join(found)))
        frames = text.count(b"frame ") + text.count(b"frame\t")
        return _Size(lines, frames, len(found)), [it for it in named if it in self._names]
