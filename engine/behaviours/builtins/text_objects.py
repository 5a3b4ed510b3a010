"""The built-ins for text objects, which stay on the screen from tick to tick."""

from typing import Final

from engine.behaviours.builtins.arguments import integer_or, world_of
from engine.script.builtins.arguments import integer_at, value_at, wrong_argument
from engine.script.builtins.table import Builtin, ByName, Entry
from engine.script.machine import Machine
from engine.script.state import ENTRY_BYTES
from engine.script.values import Value
from engine.sim.stage.output import LONGEST_TEXT, TextObject

_MAX_TEXTS: Final = 10_000
_FIELDS: Final = {"x": "x", "y": "y", "a": "y", "z": "layer", "font": "font", "time": "until"}


def _existing(machine: Machine, args: list[Value]) -> TextObject | None:
    return world_of(machine).memory.scenery.texts.get(integer_at(args, 0))


def _made(machine: Machine, args: list[Value]) -> TextObject:
    found = _existing(machine, args)
    if found is None:
        if not 0 <= integer_at(args, 0) < _MAX_TEXTS:
            raise wrong_argument(args, 0, f"from 0 to {_MAX_TEXTS - 1}")
        machine.spend_memory(ENTRY_BYTES + LONGEST_TEXT)
        found = world_of(machine).memory.scenery.texts[integer_at(args, 0)] = TextObject()
    return found


def _set(machine: Machine, args: list[Value]) -> Value:
    it = _made(machine, args)
    it.x, it.y = integer_at(args, 1), integer_at(args, 2)
    it.font, it.layer = integer_at(args, 3), integer_at(args, 4)
    it.text, it.until = machine.text_of(value_at(args, 5))[:LONGEST_TEXT], integer_or(args, 6, 0)
    return None


def _clear(machine: Machine, args: list[Value]) -> Value:
    world_of(machine).memory.scenery.texts.pop(integer_at(args, 0), None)
    return None


def _reader(field: str) -> Builtin:
    def read(machine: Machine, args: list[Value]) -> Value:
        found = _existing(machine, args)
        value: Value = getattr(found, field) if found else 0
        return value

    return read


def _writer(field: str) -> Builtin:
    def write(machine: Machine, args: list[Value]) -> Value:
        setattr(_made(machine, args), field, integer_at(args, 2))
        return None

    return write


def _write_text(machine: Machine, args: list[Value]) -> Value:
    _made(machine, args).text = machine.text_of(value_at(args, 2))[:LONGEST_TEXT]
    return None


_READERS: Final[dict[str, Entry]] = {
    "text": _reader("text"),
    **{name: _reader(field) for name, field in _FIELDS.items()},
}
_WRITERS: Final[dict[str, Entry]] = {
    "text": _write_text,
    **{name: _writer(field) for name, field in _FIELDS.items()},
}

TEXT_OBJECTS: Final[dict[str, Entry]] = {
    "settextobj": _set,
    "cleartextobj": _clear,
    "gettextobjproperty": ByName("text object property", 1, _READERS),
    "changetextobjproperty": ByName("text object property", 1, _WRITERS),
}
