"""What scripts store during a run. All of it is in the snapshots."""

from __future__ import annotations

from typing import ClassVar, Final, final

from engine.model.objects import Object
from engine.model.scripts import Hook
from engine.model.stage import Stage
from engine.script.program import Program
from engine.script.values import Value
from engine.snapshots.journal import Stateful

CELL_BYTES: Final = 16
"""What one stored value counts for in the budget of memory."""
ENTRY_BYTES: Final = 128
"""What a named variable, or an empty array, counts for."""


class Store(Stateful):
    """Something that scripts can fill, and that counts against their budget of memory."""

    def size(self) -> int:
        """Return about how many bytes it holds."""
        raise NotImplementedError


def _size_of(values: list[Value]) -> int:
    size = len(values) * CELL_BYTES
    for value in values:
        if isinstance(value, str):
            size += len(value)
    return size


class Variables(Store):
    """Variables by name and by number: the globals, or those of an entity or a hook."""

    mixed: ClassVar[tuple[str, ...]] = ("named", "indexed")

    def __init__(self) -> None:
        super().__init__()
        self.named: dict[str, Value] = {}
        self.indexed: list[Value] = []

    def get(self, name: str) -> Value:
        return self.named.get(name)

    def set(self, name: str, value: Value) -> None:
        if value is None:
            self.named.pop(name, None)
        else:
            self.named[name] = value

    def clear(self) -> None:
        self.named = {}
        self.indexed = []

    def size(self) -> int:
        names = ENTRY_BYTES * (len(self.named) + 1) + sum([len(name) for name in self.named])
        return names + _size_of(list(self.named.values())) + _size_of(self.indexed)


@final
class Slots(Store):
    """The one storage place of each variable of a function."""

    mixed: ClassVar[tuple[str, ...]] = ("values",)
    unkeyed: ClassVar[tuple[str, ...]] = ("names",)

    def __init__(self) -> None:
        super().__init__()
        self.names: tuple[str, ...] = ()
        self.values: list[Value] = []

    def rearrange(self, names: tuple[str, ...]) -> None:
        """Take on the layout of newly compiled code. Variables keep their values by name."""
        before = dict(zip(self.names, self.values, strict=True))
        self.names = names
        self.values = [before.get(name) for name in names]

    def size(self) -> int:
        return _size_of(self.values)


@final
class Script(Stateful):
    """One hook of one model or stage, in one run. All the model's entities share its variables."""

    unkeyed: ClassVar[tuple[str, ...]] = ("hook", "owner", "program")

    def __init__(self, hook: Hook | None, owner: Object | Stage | None) -> None:
        super().__init__()
        self.hook = hook
        """None for a model's animation script."""
        self.owner = owner
        self.program: Program | None = None
        """None until it is needed, and again after an edit."""
        self.storage: dict[str, Slots] = {}
        self.original: Instance | None = None
        """The instance that the model or stage itself has, once the script is loaded."""
        self.is_running = False

    def slots(self, function: str, names: tuple[str, ...]) -> list[Value]:
        slots = self.storage.get(function)
        if slots is None:
            slots = self.storage[function] = Slots()
        if slots.names is not names:
            slots.rearrange(names)
        return slots.values


@final
class Instance(Variables):
    """A script with the local variables of one entity, which `getlocalvar` reads."""

    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script = script


@final
class Stream(Store):
    """A file that a script has opened or is writing. It exists only in memory."""

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.content = bytearray(content)
        self.position = 0

    def size(self) -> int:
        return ENTRY_BYTES + len(self.content)
