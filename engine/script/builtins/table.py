"""The table of built-ins, through which scripts reach everything that is not their own.

A built-in takes the machine and a list of arguments, which it reads with `arguments`, and returns a
value. It raises `ScriptError` where OpenBOR would stop.

    def health(machine: Machine, args: list[Value]) -> Value:
        return actor_in(args, 0).health

    STANDARD.with_added({"getentityproperty": ByName("entity property", 1, {"health": health})})
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeAlias, final

from engine.script.calls import CallBuiltin, Unsupported
from engine.script.errors import Place
from engine.script.expressions import Constant, Node
from engine.script.numbering import Numbering
from engine.script.values import Value, is_number, to_int

if TYPE_CHECKING:
    from engine.script.machine import Machine

Builtin: TypeAlias = "Callable[[Machine, list[Value]], Value]"


@final
class CallSite:
    """A call that is being compiled."""

    def __init__(
        self, name: str, arguments: list[Node], place: Place, numbering: Numbering
    ) -> None:
        self.name = name
        self.arguments = arguments
        self.place = place
        self.numbering = numbering

    def literal(self, position: int) -> Value:
        """Return an argument if it is known by now, and otherwise None."""
        node = self.arguments[position] if position < len(self.arguments) else None
        return node.constant if isinstance(node, Constant) else None


class Specialised:
    """A built-in that can do part of its work as the script is compiled."""

    def call(self, machine: Machine, args: list[Value]) -> Value:
        """Do all the work, for arguments that are computed."""
        raise NotImplementedError

    def specialise(self, site: CallSite) -> Node | None:
        """Return a faster node for one call, or None to use `call`."""
        raise NotImplementedError


Entry: TypeAlias = "Builtin | Specialised"


@final
class Shortcut(Specialised):
    """A built-in, and a function that may compile a call of it to a faster node."""

    def __init__(self, general: Builtin, shortcut: Callable[[CallSite], Node | None]) -> None:
        self._general = general
        self._shortcut = shortcut

    def call(self, machine: Machine, args: list[Value]) -> Value:
        return self._general(machine, args)

    def specialise(self, site: CallSite) -> Node | None:
        return self._shortcut(site)


@final
class ByName(Specialised):
    """A built-in that is one of several, chosen by an argument such as a property's name.

    The keys are lower-case names, or the numbers of constants. Each choice is given all the
    arguments, and may be a `ByName` itself. A key that is not there gives NULL, and is listed as
    unsupported.
    """

    def __init__(
        self,
        what: str,
        position: int,
        choices: Mapping[str, Entry] | Mapping[int, Entry] | Mapping[str | int, Entry],
    ) -> None:
        self._what = what
        self._position = position
        self._choices: dict[object, Entry] = {key: entry for key, entry in choices.items()}  # noqa: C416

    def call(self, machine: Machine, args: list[Value]) -> Value:
        key = _key_of(args[self._position] if self._position < len(args) else None)
        entry = self._choices.get(key)
        if entry is None:
            machine.note_unsupported(f"the {self._what} {key}")
            return None
        return entry.call(machine, args) if isinstance(entry, Specialised) else entry(machine, args)

    def specialise(self, site: CallSite) -> Node | None:
        literal = site.literal(self._position)
        if literal is None:
            return None
        key = _key_of(literal)
        entry = self._choices.get(key)
        if entry is None:
            return Unsupported(f"the {self._what} {key}", site.arguments, site.place, self._choices)
        return compile_call(entry, site)


def _key_of(value: Value) -> object:
    if isinstance(value, str):
        return value.lower()
    return to_int(value) if is_number(value) else "NULL"


@final
class Builtins:
    """A table of built-ins by name. Make one once: compiled scripts are cached by its identity."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.entries: dict[str, Entry] = dict(entries)

    def with_added(self, entries: Mapping[str, Entry]) -> Builtins:
        return Builtins({**self.entries, **entries})


def compile_call(entry: Entry, site: CallSite) -> Node:
    if isinstance(entry, Specialised):
        node = entry.specialise(site)
        return node or CallBuiltin(site.name, entry.call, site.arguments, site.place)
    return CallBuiltin(site.name, entry, site.arguments, site.place)
