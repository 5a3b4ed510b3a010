"""The .glb container: a header, a JSON chunk and a binary chunk."""

import struct
from pathlib import Path

from formats.errors import FormatError

GLTF_ENDINGS = (".glb", ".gltf")

_MAGIC, _VERSION = b"glTF", 2
_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_JSON, _BINARY = b"JSON", b"BIN\0"


def pack_glb(text: bytes, binary: bytes) -> bytes:
    """Return a .glb file of the JSON and the binary buffer."""
    body = b""
    for kind, chunk, filler in ((_JSON, text, b" "), (_BINARY, binary, b"\0")):
        if padded := chunk + filler * (-len(chunk) % 4):
            body += _CHUNK.pack(len(padded), kind) + padded
    return _HEADER.pack(_MAGIC, _VERSION, _HEADER.size + len(body)) + body


def unpack_glb(content: bytes, path: Path) -> tuple[bytes, bytes]:
    """Return a file's JSON and its binary buffer. A .gltf file has only JSON."""
    if not content.startswith(_MAGIC):
        return content, b""
    _, version, size = _HEADER.unpack_from(content.ljust(_HEADER.size, b"\xff"))
    if size > len(content):
        raise FormatError(path, f"is cut short, after {len(content):,} bytes")
    if version != _VERSION:
        raise FormatError(path, f"is glTF {version}, and only glTF 2 can be read")
    chunks, position = dict[bytes, bytes](), _HEADER.size
    while position + _CHUNK.size <= size and len(chunks) < 2:
        length, kind = _CHUNK.unpack_from(content, position)
        start, position = position + _CHUNK.size, position + _CHUNK.size + length
        if position > size or kind in chunks:
            raise FormatError(path, f"has a damaged chunk at byte {start - _CHUNK.size}")
        chunks[kind] = content[start:position]
    if _JSON not in chunks:
        raise FormatError(path, "is damaged: it has no JSON chunk")
    return chunks[_JSON], chunks.get(_BINARY, b"")
