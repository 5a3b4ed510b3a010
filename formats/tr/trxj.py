"""The TRXJ block that follows a level made for TR1X or TR2X, as parts that are kept as bytes.

It is a zlib stream of chunks. Each chunk is a list of parts, and a part is a count and its records.
"""

import zlib
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from construct import (
    Array,
    Check,
    Const,
    ConstructError,
    GreedyBytes,
    Int32ul,
    Prefixed,
    Struct,
    this,
)

from formats.errors import FormatError
from formats.limits import LARGEST_LEVEL, MEGABYTE, Limit

MAGIC = b"TRXJ"
_VERSION = 6
_SIZE = Limit(LARGEST_LEVEL // MEGABYTE, "MB in its TRXJ block")
_MOST_PARTS = 64


class PartKind(IntEnum):
    """The parts that Tomb Editor writes."""

    SOUNDS = 14
    SECTOR_EDITS = 17
    TEXTURE_EDITS = 20


_SOUND_CHUNK, _EDIT_CHUNK = 5, 6

_FRAME = Struct(
    Const(MAGIC),
    "version" / Int32ul,
    "option" / Int32ul,
    "size" / Int32ul,
    "zipped" / Prefixed(Int32ul, GreedyBytes),
    "rest" / GreedyBytes,
)
_PART = Struct("kind" / Int32ul, "count" / Int32ul, "data" / Prefixed(Int32ul, GreedyBytes))
_FEW = Check(this.count <= _MOST_PARTS)
_CHUNK = Struct(
    "kind" / Int32ul, "count" / Int32ul, _FEW, "parts" / Prefixed(Int32ul, Array(this.count, _PART))
)
_CONTENT = Struct(
    "test_count" / Int32ul,
    "tests" / Prefixed(Int32ul, GreedyBytes),
    "count" / Int32ul,
    _FEW,
    "chunks" / Array(this.count, _CHUNK),
)


class Part(NamedTuple):
    """The records of one kind, end to end."""

    kind: int
    records: int
    """How many records `data` holds."""
    data: bytes


class Chunk(NamedTuple):
    kind: int
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Block:
    """A TRXJ block. Parts of kinds that are not known are kept."""

    chunks: tuple[Chunk, ...] = ()
    version: int = _VERSION
    option: int = 0
    """The engine's setting that turns it on, or 0 for always."""
    test_count: int = 0
    tests: bytes = b""
    """The conditions that a level must meet for it to apply."""
    as_read: bytes = field(default=b"", compare=False)
    """Its bytes in the file, until it is changed."""

    @property
    def parts(self) -> list[Part]:
        return [part for chunk in self.chunks for part in chunk.parts]

    def part(self, kind: PartKind) -> Part:
        """Return all the records of one kind, which may be none."""
        found = [it for it in self.parts if it.kind == kind]
        return Part(kind, sum(it.records for it in found), b"".join(it.data for it in found))

    def with_part(self, kind: PartKind, records: int, data: bytes) -> "Block":
        """Return the block with these records in place of all those of their kind."""
        new = Part(kind, records, data)
        if new == self.part(kind):
            return self
        home = _SOUND_CHUNK if kind is PartKind.SOUNDS else _EDIT_CHUNK
        chunks = [
            Chunk(it.kind, tuple(p for p in it.parts if p.kind != kind)) for it in self.chunks
        ]
        if all(it.kind != home for it in chunks):
            chunks.append(Chunk(home, ()))
        if records:
            at = [it.kind for it in chunks].index(home)
            chunks[at] = Chunk(home, tuple(sorted([*chunks[at].parts, new], key=lambda p: p.kind)))
        return replace(self, chunks=tuple(it for it in chunks if it.parts), as_read=b"")


def parse(trailing: bytes, path: Path) -> tuple[Block | None, bytes]:
    """Return the block that these bytes begin with, if any, and the bytes that are left."""
    if not trailing.startswith(MAGIC):
        return None, trailing
    try:
        frame = _FRAME.parse(trailing)
        _SIZE.require(frame.size // MEGABYTE, path)
        content = _CONTENT.parse(zlib.decompressobj().decompress(frame.zipped, frame.size + 1))
    except (ConstructError, zlib.error) as error:
        raise FormatError(path, "its TRXJ block is cut short or damaged") from error
    chunks = tuple(
        Chunk(chunk.kind, tuple(Part(it.kind, it["count"], it.data) for it in chunk.parts))
        for chunk in content.chunks
    )
    as_read = trailing[: len(trailing) - len(frame.rest)]
    block = Block(chunks, frame.version, frame.option, content.test_count, content.tests, as_read)
    return block, frame.rest


def build(block: Block) -> bytes:
    """Return a block's bytes: those that were read, unless it has changed."""
    if block.as_read:
        return block.as_read
    chunks = [
        {
            "kind": chunk.kind,
            "count": len(chunk.parts),
            "parts": [
                {"kind": it.kind, "count": it.records, "data": it.data} for it in chunk.parts
            ],
        }
        for chunk in block.chunks
    ]
    tests = {"test_count": block.test_count, "tests": block.tests}
    content = _CONTENT.build(tests | {"count": len(chunks), "chunks": chunks})
    header = {"version": block.version, "option": block.option, "size": len(content)}
    return bytes(_FRAME.build(header | {"zipped": zlib.compress(content), "rest": b""}))
