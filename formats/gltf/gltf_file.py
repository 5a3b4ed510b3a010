"""An opened glTF file: its JSON, accessors and images.

Nothing in it is trusted. Every index is checked by `at`, and every count is checked against a limit
before anything is allocated.
"""

import base64
import binascii
import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

import msgspec
import numpy as np
import numpy.typing as npt

from engine.model.posing import Floats
from formats.errors import FormatError
from formats.gltf import schema
from formats.gltf.container import unpack_glb
from formats.io.files import path_inside, read_file
from formats.io.text import parse_json
from formats.limits import LARGEST_FILE, MEGABYTE

Part = TypeVar("Part")
Indices = npt.NDArray[np.int64]

_LIMITS = {
    "nodes": 10_000,
    "triangles": 100_000,
    "numbers": 30_000_000,
    "animations": 2_000,
    "seconds in one animation": 300,
    "poses of a node": 2_000_000,
    "pixels": 64 * MEGABYTE,
}

_SUPPORTED_EXTENSIONS = re.compile(
    rf"KHR_(materials_.*|lights_.*|texture_transform|mesh_quantization)|.*webp|{schema.INSTANCING}"
)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_LARGEST_NUMBER = 1e12


class _Version(msgspec.Struct):
    asset: schema.AssetInfo


class GltfFile:
    """A glTF file that is being imported, with its limits and warnings."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: dict[str, None] = {}
        """What the import changes or leaves out, in order and without repeats."""
        self._totals, self._bytes_read = dict.fromkeys(_LIMITS, 0), 0
        self._buffer, self._file = cache(self._read_buffer), cache(self._read_file)
        text, self._chunk = unpack_glb(read_file(path), path)
        self.gltf = self._decode_json(text.removeprefix(codecs.BOM_UTF8))
        for name in self.gltf.extensions_required:
            if not _SUPPORTED_EXTENSIONS.fullmatch(name):
                raise self.error(f"needs the extension {name}. Export it without compression")
        for name in self.gltf.extensions_used:
            if not _SUPPORTED_EXTENSIONS.fullmatch(name):
                self.warn(f"The extension {name[:200]} is ignored.")

    def error(self, cause: str) -> FormatError:
        """Return an error about this file, for the caller to raise."""
        return FormatError(self.path, cause)

    def warn(self, sentence: str) -> None:
        self.warnings[sentence] = None

    def require(self, count: float, what: str) -> None:
        """Raise `FormatError` if `count` is over the limit for `what`."""
        if count > _LIMITS[what]:
            raise self.error(f"has more than {_LIMITS[what]:,} {what}, which is the limit")

    def count_towards_limit(self, count: int, what: str) -> None:
        """Add to the running total of `what`, and raise `FormatError` past its limit."""
        self._totals[what] += count
        self.require(self._totals[what], what)

    def at(self, parts: Sequence[Part], number: int, what: str) -> Part:
        """Return `parts[number]`, or raise `FormatError` if the index is out of range."""
        if number >= len(parts):
            raise self.error(f"is damaged: it names {what} {number}, but has only {len(parts)}")
        return parts[number]

    def count(self, accessor: int) -> int:
        """Return the number of rows in an accessor."""
        return self.at(self.gltf.accessors, accessor, "accessor").count

    def read_accessor(self, number: int, *widths: int) -> Floats:
        """Return an accessor's rows, whose length must be one of `widths`."""
        accessor = self.at(self.gltf.accessors, number, "accessor")
        if (width := schema.WIDTHS.get(accessor.type, 0)) not in widths:
            raise self.error(f"is damaged: accessor {number} cannot be {accessor.type} here")
        self.count_towards_limit(accessor.count * width, "numbers")
        code, rows = accessor.component_type, np.zeros((accessor.count, width))
        if accessor.buffer_view is not None:
            rows = self._rows(accessor.buffer_view, accessor.byte_offset, code, *rows.shape)
        if sparse := accessor.sparse:
            where, what, count = sparse.indices, sparse.values, sparse.count
            self.count_towards_limit(count * width, "numbers")
            places = self._rows(
                where.buffer_view, where.byte_offset, where.component_type, count, 1
            )
            changed = self.checked_indexes(
                places[:, 0], accessor.count, f"sparse accessor {number}"
            )
            rows[changed] = self._rows(what.buffer_view, what.byte_offset, code, count, width)
        if not (np.abs(rows) < _LARGEST_NUMBER).all():
            raise self.error(f"is damaged: accessor {number} holds a number that is out of range")
        if accessor.normalized and (kind := self._type(code)).kind != "f":
            rows = np.maximum(rows / np.iinfo(kind).max, -1)
        return rows

    def checked_indexes(self, numbers: Floats, count: int, owner: str) -> Indices:
        """Return the numbers as indexes, or raise `FormatError` if one is not below `count`."""
        if not ((numbers >= 0) & (numbers < count)).all():
            raise self.error(f"is damaged: {owner} points past the {count} that there are")
        return numbers.astype(np.int64)

    def image(self, number: int) -> bytes:
        """Return the bytes of an image, embedded or not."""
        image = self.at(self.gltf.images, number, "image")
        if image.buffer_view is not None:
            return bytes(self._view(image.buffer_view))
        return self._read_uri(image.uri or "")

    def image_error(self, number: int) -> str:
        """Return why an image's file is not read, or nothing if it is there or is embedded."""
        image = self.at(self.gltf.images, number, "image")
        if image.buffer_view is not None or not image.uri or image.uri[:5].lower() == "data:":
            return ""
        name = unquote(image.uri)
        with suppress(FormatError, OSError):
            if not _SCHEME.match(image.uri):
                is_there = path_inside(self.path.parent, name).is_file()
                return "" if is_there else f"The texture {name[:200]} is missing"
        return f"The texture {name[:200]} is not in or below the file's own folder"

    def _decode_json(self, text: bytes) -> schema.Gltf:
        try:
            version = msgspec.json.decode(text, type=_Version).asset.version
            if version.partition(".")[0] != "2":
                raise self.error(f"is glTF {version}, and only glTF 2 can be read")
            # glTF allows a whole number to be written as 3.0.
            return msgspec.json.decode(text, type=schema.Gltf, strict=False)
        except msgspec.ValidationError as error:
            raise self.error(f"is not valid glTF: {error}") from error
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._syntax_error(text, error) from error

    def _syntax_error(self, text: bytes, error: Exception) -> FormatError:
        """Return a JSON syntax error with its line, where msgspec gives only the byte."""
        cause, line = str(error), None
        try:
            parse_json(text.decode(errors="replace"), self.path)
        except FormatError as found:
            cause, line = found.cause, found.line
        return FormatError(self.path, f"is not glTF, or is damaged: {cause}", line)

    def _type(self, code: int) -> np.dtype[np.int_]:
        if code not in schema.NUMBER_TYPES:
            raise self.error(f"is damaged: {code} is not a type of number")
        return np.dtype(schema.NUMBER_TYPES[code])

    def _rows(self, view: int, offset: int, code: int, count: int, width: int) -> Floats:
        content, kind = self._view(view), self._type(code)
        size = width * kind.itemsize
        stride = self.gltf.buffer_views[view].byte_stride or size
        if offset + stride * (count - 1) + size > len(content):
            raise self.error(f"is damaged: an accessor reaches past the end of buffer view {view}")
        with np.errstate(invalid="ignore"):  # The caller refuses a NaN.
            rows = np.ndarray((count, width), kind, content, offset, (stride, kind.itemsize))
            return rows.astype(float)

    def _view(self, number: int) -> memoryview:
        view = self.at(self.gltf.buffer_views, number, "buffer view")
        content = memoryview(self._buffer(view.buffer))[view.byte_offset :][: view.byte_length]
        if len(content) < view.byte_length:
            raise self.error(f"is cut short or damaged: buffer {view.buffer} ends too soon")
        return content

    def _read_buffer(self, number: int) -> bytes:
        uri = self.at(self.gltf.buffers, number, "buffer").uri
        return self._chunk if uri is None else self._read_uri(uri)

    def _read_uri(self, uri: str) -> bytes:
        """Return the bytes of a data URI, or of a file in or below the glTF's folder."""
        if uri[:5].lower() == "data:":
            try:
                return base64.b64decode(uri.partition(";base64,")[2], validate=True)
            except (binascii.Error, ValueError) as error:
                raise self.error("is damaged: its embedded data is not base64") from error
        if _SCHEME.match(uri):
            raise self.error(f"names {uri[:200]}, and only files in its own folder are read")
        return self._file(path_inside(self.path.parent, unquote(uri)))

    def _read_file(self, path: Path) -> bytes:
        content = read_file(path)
        self._bytes_read += len(content)
        if self._bytes_read > LARGEST_FILE:
            limit = LARGEST_FILE // MEGABYTE
            raise self.error(f"names files of more than {limit} MB together, which is the limit")
        return content
