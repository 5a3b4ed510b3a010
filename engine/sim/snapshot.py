"""Snapshots of a running game for rewind. They stay in memory, and are never put in a file."""

import io
import pickle
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter

from engine.model.base import Frozen, Table
from engine.sim.behaviour import Behaviour
from engine.sim.entity import HasReasons

Arguments = tuple[object, ...]
_IMMUTABLE = (Frozen, Table, Behaviour)


class Snapshot:
    """A World's state, pickled in memory. The model is shared, so it keeps its identity."""

    __slots__ = ("_packed", "_shared")

    def __init__(self, values: list[object]) -> None:
        stream = io.BytesIO()
        pickler = _Pickler(stream)
        pickler.dump(values)
        self._packed, self._shared = zlib.compress(stream.getbuffer(), 1), tuple(pickler.shared)

    def copy(self) -> list[object]:
        """Return a fresh copy of the saved values."""
        return list(_Unpickler(io.BytesIO(zlib.decompress(self._packed)), self._shared).load())


def _shared_value(number: int) -> object:
    """Stand for a shared model value in the pickle. `_Unpickler` replaces it with a look-up."""
    raise NotImplementedError


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self.shared: list[object] = []

    def reducer_override(self, value: object) -> tuple[Callable[[int], object] | type, Arguments]:
        cls: type = type(value)
        if arguments := _arguments(cls):
            return cls, arguments(value)
        if not isinstance(value, _IMMUTABLE):
            return NotImplemented  # type: ignore[no-any-return]
        self.shared.append(value)
        return _shared_value, (len(self.shared) - 1,)


@cache
def _arguments(cls: type) -> Callable[[object], Arguments] | None:
    """Return a getter for a plain dataclass's fields. It pickles more quickly as a call."""
    if not is_dataclass(cls) or issubclass(cls, HasReasons) or hasattr(cls, "__setstate__"):
        return None
    return attrgetter(*names) if len(names := [it.name for it in fields(cls)]) > 1 else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, shared: tuple[object, ...]) -> None:
        super().__init__(stream)
        self._shared = shared

    def find_class(self, module: str, name: str) -> object:
        return self._shared.__getitem__ if module == __name__ else super().find_class(module, name)
