"""Building a glTF file. Each method that adds something returns its index."""

import base64
import json
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
import numpy as np
import numpy.typing as npt

from formats.gltf import schema
from formats.gltf.container import pack_glb

Part = TypeVar("Part")

_CODES = {np.dtype(name): code for code, name in schema.NUMBER_TYPES.items()}
_SHAPES = {width: shape for shape, width in schema.WIDTHS.items()}


def append_index(parts: list[Part], part: Part) -> int:
    """Append a part to a list, and return its index."""
    parts.append(part)
    return len(parts) - 1


def wrap_extras(extras: schema.Json | None) -> schema.Json | None:
    """Wrap extras in the `sectorsmith` key, so that other tools' keys can stand beside it."""
    return {"sectorsmith": extras} if extras else None


class GltfBuilder:
    """The JSON and the binary buffer of a glTF file that is being written."""

    def __init__(self, name: str) -> None:
        self.scene = schema.Scene(name=name)
        self.gltf = schema.Gltf(
            schema.AssetInfo("2.0", "Sectorsmith"), scene=0, scenes=[self.scene]
        )
        self._buffer = bytearray()
        self._accessors: dict[object, int] = {}
        self._groups: dict[str, int] = {}

    def view(self, content: bytes, target: int | None = None) -> int:
        """Add bytes as a buffer view."""
        view = schema.BufferView(0, len(content), len(self._buffer), target=target)
        self._buffer += content + bytes(-len(content) % 4)
        return append_index(self.gltf.buffer_views, view)

    def accessor(self, values: npt.ArrayLike, target: int | None = None, kind: str = "<f4") -> int:
        """Add an array as an accessor. Equal arrays are stored once."""
        array = np.asarray(values).astype(kind)
        rows, content = array.reshape(len(array), -1), array.tobytes()
        key = (content, rows.shape, kind, target)
        if key not in self._accessors:
            width, view = rows.shape[1], self.view(content, target)
            accessor = schema.Accessor(_CODES[rows.dtype], len(rows), _SHAPES[width], view)
            if width in (1, 3):  # Times and positions must state their range.
                accessor.min, accessor.max = rows.min(axis=0).tolist(), rows.max(axis=0).tolist()
            self._accessors[key] = append_index(self.gltf.accessors, accessor)
        return self._accessors[key]

    def node(
        self, name: str, parent: int | None, extras: schema.Json | None = None, **fields: Any
    ) -> int:
        """Add a node under `parent`, or at the top of the scene."""
        plain = {
            key: it.tolist() if isinstance(it, np.ndarray) else it for key, it in fields.items()
        }
        number = append_index(
            self.gltf.nodes, schema.Node(name, extras=wrap_extras(extras), **plain)
        )
        (self.scene.nodes if parent is None else self.gltf.nodes[parent].children).append(number)
        return number

    def group(self, name: str) -> int:
        """Return the top-level node of this name, adding it on first use."""
        if name not in self._groups:
            self._groups[name] = self.node(name, None)
        return self._groups[name]

    def animation(
        self,
        name: str,
        times: npt.ArrayLike,
        tracks: Sequence[tuple[schema.Target, npt.ArrayLike]],
        is_stepped: bool,
    ) -> None:
        """Add an animation whose tracks all have keys at `times`."""
        clock = self.accessor(times)
        curves = [
            schema.AnimationSampler(
                clock, self.accessor(values), "STEP" if is_stepped else "LINEAR"
            )
            for _, values in tracks
        ]
        channels = [schema.Channel(number, target) for number, (target, _) in enumerate(tracks)]
        self.gltf.animations.append(schema.Animation(channels, curves, name))

    def encode(self, as_text: bool) -> bytes:
        """Return the self-contained file: .gltf if `as_text`, or else .glb."""
        numbers, uri = bytes(self._buffer), None
        if as_text:
            uri = "data:application/octet-stream;base64," + base64.b64encode(numbers).decode()
        self.gltf.buffers = [schema.Buffer(len(numbers), uri)] if numbers else []
        # A name from a foreign file may hold bytes that are not UTF-8, on which msgspec gives up.
        plain = msgspec.to_builtins(self.gltf)
        text = json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
        return text if as_text else pack_glb(text, numbers)
