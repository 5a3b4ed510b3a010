"""Reading and writing the chunk container of Tomb Editor's .prj2 and .wad2 files.

A chunk is a name and a payload. A payload is fields, a list of chunks, or fields and then a list,
and only the chunk's name and parent tell which. So a `Chunk` is just a place in the file's bytes,
and is parsed when it is asked. A chunk that is not replaced is written back as it was read.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from formats.errors import LFS_POINTER, ONLY_LFS_POINTER, FormatError
from formats.limits import LARGEST_FILE

MAX_UNPACKED_BYTES = LARGEST_FILE
"""The most that a compressed file may unpack to."""
MAX_LIST_LENGTH = 300_000
"""The most chunks in one list."""
VECTOR = struct.Struct("<3f")

_COMPRESSED = 0x80000000
_HEADER_SIZE = 8
_LONGEST_NUMBER = 10
_FLOAT = struct.Struct("<f")
_DOUBLE = struct.Struct("<d")
_INT32 = struct.Struct("<i")


class DamagedChunk(Exception):
    """The bytes are not what their chunk should hold. `reading` makes a `FormatError` of it."""


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turn a `DamagedChunk` into a `FormatError` that names the file."""
    try:
        yield
    except DamagedChunk as damage:
        raise FormatError(path, f"the file is cut short or damaged: {damage}") from None


class Chunk(NamedTuple):
    """A chunk in `data`: its header starts at `head`, and its payload is `data[start:end]`."""

    name: bytes
    data: bytes
    head: int
    start: int
    end: int

    def __repr__(self) -> str:
        return f"<{self.label} of {self.end - self.start} bytes at {self.head}>"

    @property
    def label(self) -> str:
        """The chunk's name, for messages."""
        if not self.name:
            return "the file"
        text = self.name[:32].decode("latin-1")
        return f"chunk {text if text.isascii() and text.isalnum() else self.name[:8].hex()}"

    @property
    def payload(self) -> bytes:
        """The payload's bytes."""
        return self.data[self.start : self.end]

    @property
    def raw(self) -> bytes:
        """The header's and the payload's bytes."""
        return self.data[self.head : self.end]

    def fields(self) -> "Cursor":
        """Return a cursor at the start of the payload."""
        return Cursor(self)

    def children(self, skip: int = 0) -> list["Chunk"]:
        """Return the list of chunks that starts after `skip` bytes of fields."""
        return _read_list(self, self.start + skip)[0]

    def by_name(self, skip: int = 0) -> dict[bytes, "Chunk"]:
        """Return the last child of each name."""
        return {child.name: child for child in self.children(skip)}

    def as_int(self) -> int:
        """Return the payload as one LEB128 number."""
        return Cursor(self).leb()

    def as_bool(self) -> bool:
        """Return the payload as one flag."""
        return Cursor(self).flag()

    def as_float(self) -> float:
        """Return the payload as one float, of four bytes or of eight."""
        return float(self.unpack(_FLOAT if self.end - self.start < 8 else _DOUBLE)[0])

    def as_text(self) -> str:
        """Return the payload as text."""
        return self.payload.decode(errors="replace")

    def unpack(self, layout: struct.Struct) -> tuple[Any, ...]:
        """Return the fields that the payload starts with."""
        if self.start + layout.size > self.end:
            raise _too_short(self)
        return layout.unpack_from(self.data, self.start)

    def with_payload(self, payload: bytes) -> "Chunk":
        """Return a chunk of this name with another payload, its length padded as this one's is."""
        if len(payload) == self.end - self.start and payload == self.payload:
            return self
        if not self.name:
            return Chunk(b"", payload, 0, 0, len(payload))
        name_end = self.head + 1
        while self.data[name_end - 1] & 0x80:
            name_end += 1
        return chunk(self.name, payload, width=self.start - name_end - len(self.name))

    def with_children(
        self, children: Iterable["Chunk"], skip: int = 0, fields: bytes | None = None
    ) -> "Chunk":
        """Return this chunk with another list, keeping the bytes that follow the list.

        The `skip` bytes before the list are kept too, unless `fields` replaces them.
        """
        old = self.children(skip)
        before = self.data[self.start : self.start + skip] if fields is None else fields
        after = self.data[old[-1].end if old else self.start + skip : self.end]
        return self.with_payload(b"".join([before, *(child.raw for child in children), after]))


class Cursor:
    """Reads a chunk's fields in order, and raises `DamagedChunk` at the payload's end."""

    __slots__ = ("at", "chunk", "data", "end")

    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        _, self.data, _, self.at, self.end = chunk

    @property
    def used(self) -> int:
        """How many bytes have been read: the `skip` of a list that starts here."""
        return self.at - self.chunk.start

    @property
    def left(self) -> int:
        """How many bytes have not been read."""
        return self.end - self.at

    def leb(self) -> int:
        """Read a signed LEB128 number."""
        at = self.at
        if at < self.end and (byte := self.data[at]) < 0x40:
            self.at = at + 1
            return byte
        value, self.at = _read_leb(self.chunk, at)
        return value

    def lebs(self, count: int) -> list[int]:
        """Read `count` signed LEB128 numbers."""
        if count > self.end - self.at:
            raise _too_short(self.chunk)
        return [self.leb() for _ in range(count)]

    def take(self, size: int) -> bytes:
        """Read `size` bytes."""
        if not 0 <= size <= self.end - self.at:
            raise _too_short(self.chunk)
        self.at += size
        return self.data[self.at - size : self.at]

    def unpack(self, layout: struct.Struct) -> tuple[Any, ...]:
        """Read fields of fixed sizes."""
        at = self.at
        self.at += layout.size
        if self.at > self.end:
            raise _too_short(self.chunk)
        return layout.unpack_from(self.data, at)

    def byte(self) -> int:
        """Read an unsigned byte."""
        return self.take(1)[0]

    def flag(self) -> bool:
        """Read a byte as true or false."""
        return self.take(1) != b"\0"

    def int32(self) -> int:
        """Read a signed 32-bit number."""
        return int(self.unpack(_INT32)[0])

    def float32(self) -> float:
        """Read a 32-bit float."""
        return float(self.unpack(_FLOAT)[0])

    def text(self) -> str:
        """Read text that follows its 32-bit length."""
        return self.take(self.int32()).decode(errors="replace")

    def children(self) -> list[Chunk]:
        """Read a list of chunks."""
        found, self.at = _read_list(self.chunk, self.at)
        return found

    def rest(self) -> bytes:
        """Read all that is left."""
        return self.take(self.left)


class ChunkFile(NamedTuple):
    """A file's bytes, and `root`, a chunk without a name whose children are the file's chunks."""

    content: bytes
    root: Chunk

    def with_root(self, root: Chunk) -> bytes:
        """Return the file's bytes with another root, compressed if this file is."""
        if root is self.root:
            return self.content
        header = self.content[:_HEADER_SIZE]
        if self.root.data is self.content:
            return header + root.payload
        packed = zlib.compress(root.payload)
        return header + _INT32.pack(len(packed)) + packed


def read_file(content: bytes, magic: bytes, path: Path | str) -> ChunkFile:
    """Check a file's header, and unpack the rest if it is compressed."""
    if not content:
        raise FormatError(path, "the file is empty")
    if content.startswith(LFS_POINTER):
        raise FormatError(path, ONLY_LFS_POINTER)
    if not content.startswith(magic):
        raise FormatError(path, f"it does not start with {magic.decode()}, as such a file must")
    if len(content) <= _HEADER_SIZE:
        raise FormatError(path, "the file is cut short: it ends in its header")
    word = int.from_bytes(content[4:_HEADER_SIZE], "little")
    if version := word & ~_COMPRESSED:
        raise FormatError(path, f"its container has version {version}, and only 0 is known")
    with reading(path):
        if word & _COMPRESSED:
            body = _unpack(content[_HEADER_SIZE + _INT32.size :], path)
            root = Chunk(b"", body, 0, 0, len(body))
        else:
            root = Chunk(b"", content, _HEADER_SIZE, _HEADER_SIZE, len(content))
        # A file that is cut between two chunks shows only by its list having no end.
        found = root.children()
        if (found[-1].end if found else root.start) == root.end:
            raise DamagedChunk("its list of chunks has no end")
    return ChunkFile(content, root)


def new_file(magic: bytes, children: Iterable[Chunk]) -> bytes:
    """Return the bytes of an uncompressed file of these chunks."""
    return b"".join([magic, bytes(4), *(child.raw for child in children), b"\0"])


def chunk(name: bytes, *fields: bytes, width: int = 1) -> Chunk:
    """Make a chunk of `fields`, whose length takes at least `width` bytes."""
    payload = b"".join(fields)
    header = leb(len(name)) + name + leb(len(payload), width)
    return Chunk(name, header + payload, 0, len(header), len(header) + len(payload))


def parent(name: bytes, children: Iterable[Chunk], fields: bytes = b"") -> Chunk:
    """Make a chunk of `fields` and then a list."""
    return chunk(name, fields, *(child.raw for child in children), b"\0")


def leb(value: int, width: int = 1) -> bytes:
    """Return a number as signed LEB128, padded to at least `width` bytes."""
    encoded = bytearray()
    while not -0x40 <= value < 0x40 or len(encoded) < width - 1:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value & 0x7F)
    return bytes(encoded)


def lebs(*values: int) -> bytes:
    """Return several numbers as signed LEB128."""
    return b"".join(map(leb, values))


def floats(*values: float) -> bytes:
    """Return numbers as 32-bit floats."""
    return struct.pack(f"<{len(values)}f", *values)


def sized_text(text: str) -> bytes:
    """Return text as it is stored among fields: after its 32-bit length."""
    encoded = text.encode()
    return _INT32.pack(len(encoded)) + encoded


def _unpack(packed: bytes, path: Path | str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(packed, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise DamagedChunk("its compressed data cannot be unpacked") from None
    if len(body) > MAX_UNPACKED_BYTES:
        raise FormatError(path, f"it unpacks to over {MAX_UNPACKED_BYTES >> 20:,} MB, the limit")
    if not unpacker.eof:
        raise DamagedChunk("it ends in its compressed data")
    return body


def _too_short(short: Chunk) -> DamagedChunk:
    return DamagedChunk(f"{short.label} at byte {short.head:,} ends before its contents do")


def _read_leb(inside: Chunk, at: int) -> tuple[int, int]:
    """Return the number at `at`, and where it ends."""
    value = shift = 0
    for byte in inside.data[at : min(inside.end, at + _LONGEST_NUMBER)]:
        value |= (byte & 0x7F) << shift
        shift += 7
        at += 1
        if byte < 0x80:
            return (value - (1 << shift) if byte & 0x40 else value), at
    raise _too_short(inside)


def _read_list(inside: Chunk, at: int) -> tuple[list[Chunk], int]:
    """Return the chunks from `at` to a zero byte or the payload's end, and where they end.

    Opening a large project runs this loop 100,000 times, so lengths of one or two bytes are
    decoded in it, and the tuples are made without `Chunk`'s constructor.
    """
    data, end, make = inside.data, inside.end, tuple.__new__
    found: list[Chunk] = []
    for _ in range(MAX_LIST_LENGTH + 1):
        if at >= end:
            return found, at
        head = at
        size = data[at]
        at += 1
        if size >= 0x40:
            size, at = _read_leb(inside, head)
        if not size:
            return found, at
        name = data[at : at + size]
        at += size
        if size < 0 or at >= end:
            raise DamagedChunk(f"{inside.label} has no chunk at byte {head:,}, where one should be")
        size = data[at]
        if size < 0x40:
            start = at + 1
        elif size >= 0x80 and at + 1 < end and (high := data[at + 1]) < 0x40:
            size, start = size - 0x80 + (high << 7), at + 2
        else:
            size, start = _read_leb(inside, at)
        at = start + size
        found.append(make(Chunk, (name, data, head, start, at)))
        if not start <= at <= end:
            raise DamagedChunk(
                f"{found[-1].label} at byte {head:,} runs past the end of {inside.label}"
            )
    raise DamagedChunk(f"{inside.label} lists over {MAX_LIST_LENGTH:,} chunks, which is the limit")
