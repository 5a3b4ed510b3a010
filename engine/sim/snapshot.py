"""A copy of what changes while playing: quick to take, small to keep, and never put in a file."""

import io
import pickle
import zlib
from typing import Any, Generic, TypeVar, cast

from engine.model.base import Frozen, Table
from engine.sim.behaviour import Behaviour

Value = TypeVar("Value")

_IMMUTABLE = (Frozen, Table, Behaviour)


class Snapshot(Generic[Value]):
    """The model is shared and not copied, so it comes back with its identity."""

    __slots__ = ("_packed", "_shared")

    def __init__(self, value: Value) -> None:
        stream = io.BytesIO()
        packer = _Packer(stream)
        packer.dump(value)
        self._packed, self._shared = zlib.compress(stream.getbuffer(), 1), tuple(packer.shared)

    def copy(self) -> Value:
        stream = io.BytesIO(zlib.decompress(self._packed))
        return cast(Value, _Unpacker(stream, self._shared).load())


def _shared_value(number: int) -> object:
    """Only its name is packed. `_Unpacker` puts a look-up in its place."""
    raise NotImplementedError


class _Packer(pickle.Pickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self.shared: list[object] = []

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, _IMMUTABLE):
            return NotImplemented
        self.shared.append(value)
        return _shared_value, (len(self.shared) - 1,)


class _Unpacker(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, shared: tuple[object, ...]) -> None:
        super().__init__(stream)
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        return self._shared.__getitem__ if module == __name__ else super().find_class(module, name)
