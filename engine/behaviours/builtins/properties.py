"""Properties of entities, players and the like, and the built-ins that read and write them.

A table has one `Property` for each name, and serves both directions:

    TABLE = {"aggression": Integer("traits.aggression"), "x": Computed(_x, _set_x)}
    ENTITY = Family("entity property", TABLE, optional_actor, name_at=1)
    {"getentityproperty": ENTITY.reader(), "changeentityproperty": ENTITY.writer()}
"""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Generic, TypeAlias, TypeVar, final

from engine.behaviours.builtins.arguments import (
    float32_at,
    handle_of,
    optional_actor_at,
    world_of,
)
from engine.script.builtins.arguments import integer_at, value_at
from engine.script.builtins.table import ByName, Entry
from engine.script.constants import fixed_constants
from engine.script.machine import Machine
from engine.script.values import Value, is_number
from engine.sim.stage.world import StageWorld

Owner = TypeVar("Owner")
Reader: TypeAlias = Callable[[StageWorld, Owner, list[Value], int], Value]
Writer: TypeAlias = Callable[[StageWorld, Owner, list[Value], int], None]
"""Both take the property's owner, and a call's arguments with the position after the name."""


class Property(Generic[Owner]):
    """One value of an owner, such as an entity's health."""

    def is_writable(self) -> bool:
        return True

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        raise NotImplementedError

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        raise NotImplementedError


class Field(Property[Owner]):
    """An attribute of the owner, by a path such as `traits.speed`."""

    def __init__(self, path: str) -> None:
        part, _, self._name = path.rpartition(".")
        self._part = attrgetter(part) if part else None
        self.get = attrgetter(path)

    def set(self, owner: Owner, value: object) -> None:
        setattr(owner if self._part is None else self._part(owner), self._name, value)


@final
class Integer(Field[Owner]):
    """A whole number. As with all numbers, writing anything else leaves it as it is."""

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return self.get(owner)

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        if is_number(value_at(args, at)):
            self.set(owner, integer_at(args, at))


@final
class Float(Field[Owner]):
    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return float(self.get(owner))

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        if is_number(value_at(args, at)):
            self.set(owner, float32_at(args, at))


@final
class Switch(Field[Owner]):
    """A bool, which scripts read as `on` or 0. With `on` at 0, they read 1 for false."""

    def __init__(self, path: str, on: int = 1) -> None:
        super().__init__(path)
        self._on = on

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return self._on if self.get(owner) else 0 if self._on else 1

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        if is_number(value_at(args, at)):
            self.set(owner, (integer_at(args, at) != 0) == (self._on != 0))


@final
class Bit(Field[Owner]):
    """One flag of a sum, which scripts read as the value of an OpenBOR constant, or 0."""

    def __init__(self, path: str, flag: int, constant: str) -> None:
        super().__init__(path)
        self._flag, self._on = flag, fixed_constants()[constant]

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return self._on if self.get(owner) & self._flag else 0

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        if is_number(value_at(args, at)):
            others = self.get(owner) & ~self._flag
            self.set(owner, others | self._flag if integer_at(args, at) > 0 else others)


@final
class Link(Field[Owner]):
    """An entity, or NULL."""

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return handle_of(self.get(owner))

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        self.set(owner, optional_actor_at(args, at))


@final
class ReadOnly(Field[Owner]):
    """A number or a text that scripts cannot change."""

    def is_writable(self) -> bool:
        return False

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        value = self.get(owner)
        return int(value) if isinstance(value, bool) else value


@final
class Computed(Property[Owner]):
    """A value with functions of its own. Without `read` it is NULL."""

    def __init__(self, read: Reader[Owner] | None, write: Writer[Owner] | None = None) -> None:
        self._read, self._write = read, write

    def is_writable(self) -> bool:
        return self._write is not None

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return None if self._read is None else self._read(world, owner, args, at)

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        if self._write is not None:
            self._write(world, owner, args, at)


@final
class Derived(Property[Owner]):
    """A value that needs no more arguments, and that scripts write as one whole number."""

    def __init__(
        self,
        read: Callable[[StageWorld, Owner], Value],
        write: Callable[[StageWorld, Owner, int], object] | None = None,
    ) -> None:
        self._read, self._write = read, write

    def is_writable(self) -> bool:
        return self._write is not None

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return self._read(world, owner)

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        if self._write is not None and is_number(value_at(args, at)):
            self._write(world, owner, integer_at(args, at))


@final
class Several(Property[Owner]):
    """Writes one property with each argument, as `velocity` does."""

    def __init__(self, *parts: Property[Owner]) -> None:
        self._parts = parts

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        return None

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        for place, part in enumerate(self._parts):
            part.write(world, owner, args, at + place)


@final
class Group(Property[Owner]):
    """Properties of which the next argument names one, as in `aiflag`. "" is for none named."""

    def __init__(self, name: str, members: Mapping[str, Property[Owner]]) -> None:
        self._name, self._members = name, dict(members)

    def read(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> Value:
        member = self._member(world, value_at(args, at))
        return None if member is None else member.read(world, owner, args, at + 1)

    def write(self, world: StageWorld, owner: Owner, args: list[Value], at: int) -> None:
        member = self._member(world, value_at(args, at))
        if member is not None and member.is_writable():
            member.write(world, owner, args, at + 1)
        elif member is not None:
            world.scripts.note_unsupported(f"the change of the property {self._name}")

    def _member(self, world: StageWorld, name: Value) -> Property[Owner] | None:
        key = name.lower() if isinstance(name, str) else ""
        member = self._members.get(key)
        if member is None:
            world.scripts.note_unsupported(f"the property {self._name} {key}".rstrip())
        return member


def of_world(read: Callable[[StageWorld], Value]) -> Property[StageWorld]:
    """Return a value of the World that scripts cannot change."""
    return Derived(lambda world, _: read(world))


def the_world(world: StageWorld, args: list[Value]) -> StageWorld:
    """Return the world, as the `FindOwner` of properties that belong to nothing in particular."""
    return world


FindOwner: TypeAlias = Callable[[StageWorld, list[Value]], Owner | None]
"""Finds the owner of a property in a call's arguments. For None, the call does nothing."""


@final
class Family(Generic[Owner]):
    """A table of properties, and how its built-ins find the owner and the name in a call.

    With a `prefix`, constants such as `ENTITY_PROPERTY_HP` stand for the names too.
    """

    def __init__(
        self,
        what: str,
        table: Mapping[str, Property[Owner]],
        owner: FindOwner[Owner],
        name_at: int,
        prefix: str = "",
    ) -> None:
        self._what, self._owner, self._name_at = what, owner, name_at
        self._table: dict[str | int, Property[Owner]] = {}
        for name, each in table.items():
            self._table[name] = each
            if prefix and (number := fixed_constants().get(prefix + name.upper())) is not None:
                self._table[number] = each

    def reader(self) -> Entry:
        choices: dict[str | int, Entry] = {
            key: _Access(each, self._owner, self._name_at + 1).read
            for key, each in self._table.items()
        }
        return ByName(self._what, self._name_at, choices)

    def writer(self) -> Entry:
        choices: dict[str | int, Entry] = {
            key: _Access(each, self._owner, self._name_at + 1).write
            for key, each in self._table.items()
            if each.is_writable()
        }
        return ByName(f"change of the {self._what}", self._name_at, choices)


@final
class _Access(Generic[Owner]):
    """The two built-ins of one property."""

    def __init__(self, accessed: Property[Owner], owner: FindOwner[Owner], at: int) -> None:
        self._property, self._owner, self._at = accessed, owner, at

    def read(self, machine: Machine, args: list[Value]) -> Value:
        world = world_of(machine)
        owner = self._owner(world, args)
        return None if owner is None else self._property.read(world, owner, args, self._at)

    def write(self, machine: Machine, args: list[Value]) -> Value:
        world = world_of(machine)
        owner = self._owner(world, args)
        if owner is not None:
            self._property.write(world, owner, args, self._at)
        return None
