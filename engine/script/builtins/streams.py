"""The built-ins of file streams. They read assets, and save only to the run's memory."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.builtins.strings import decoded, encoded
from engine.script.builtins.table import Entry
from engine.script.files import file_key
from engine.script.literals import leading_float, leading_integer
from engine.script.state import ENTRY_BYTES, Stream
from engine.script.values import Value

if TYPE_CHECKING:
    from engine.script.machine import Machine

_LINE: Final = re.compile(rb"([^\0\r\n]*)[\r\n]*")
_WORD: Final = re.compile(r"[^ \t]+")
_BYTES_PER_STEP: Final = 4
_STEPS_TO_OPEN: Final = 2000
_NEW_LINE: Final = 0
_SPACED: Final = 1


def _stream_in(machine: Machine, args: list[Value]) -> Stream:
    handle = integer_at(args, 0)
    stream = machine.streams[handle] if 0 <= handle < len(machine.streams) else None
    if stream is None:
        raise wrong_argument(args, 0, "an open file stream")
    return stream


def _new_stream(machine: Machine, content: bytes) -> int:
    machine.spend_memory(ENTRY_BYTES + len(content))
    machine.spend_steps(len(machine.streams))
    if None not in machine.streams:
        machine.streams.append(None)
    handle = machine.streams.index(None)
    machine.streams[handle] = Stream(content)
    return handle


def _open(machine: Machine, args: list[Value]) -> Value:
    """Open a file, or give -1. A second argument of 1 opens what `savefilestream` has saved."""
    path = text_at(args, 0)
    machine.spend_steps(_STEPS_TO_OPEN + len(path))
    if len(args) > 1 and integer_at(args, 1):
        saved = machine.saved_files.get(file_key(path))
        return -1 if saved is None else _new_stream(machine, bytes(saved.content))
    content = machine.library.files.read(path)
    return -1 if content is None else _new_stream(machine, content)


def _create(machine: Machine, args: list[Value]) -> Value:
    return _new_stream(machine, b"")


def _close(machine: Machine, args: list[Value]) -> Value:
    handle = integer_at(args, 0)
    if 0 <= handle < len(machine.streams):
        machine.streams[handle] = None
    return None


def _save(machine: Machine, args: list[Value]) -> Value:
    content = bytes(_stream_in(machine, args).content) + (b"" if len(args) > 3 else b"\r\n")
    path = (text_at(args, 2) if len(args) > 2 else "") + text_at(args, 1)
    machine.spend_memory(ENTRY_BYTES + len(path) + len(content))
    machine.saved_files[file_key(path)] = Stream(content)
    return None


def _append(machine: Machine, args: list[Value]) -> Value:
    stream = _stream_in(machine, args)
    layout = integer_at(args, 2) if len(args) > 2 else -1
    if len(args) > 3:
        added = bytes([integer_at(args, 1) & 255])
    else:
        start, end = "\r\n" * (layout == _NEW_LINE), " " * (layout in (_NEW_LINE, _SPACED))
        added = encoded(start + machine.text_of(value_at(args, 1)) + end)
    machine.spend_memory(len(added))
    stream.content.extend(added)
    return None


def _line_at_position(machine: Machine, stream: Stream) -> re.Match[bytes]:
    found = _LINE.match(stream.content, stream.position)
    assert found is not None
    machine.spend_steps(len(found[0]) // _BYTES_PER_STEP)
    return found


def _line(machine: Machine, args: list[Value]) -> Value:
    found = _line_at_position(machine, _stream_in(machine, args))
    return machine.new_text(decoded(bytes(found[1])))


def _next_line(machine: Machine, args: list[Value]) -> Value:
    stream = _stream_in(machine, args)
    stream.position = _line_at_position(machine, stream).end()
    return None


def _argument(machine: Machine, args: list[Value]) -> Value:
    stream, index = _stream_in(machine, args), integer_at(args, 1)
    kind = text_at(args, 2).lower()
    if kind == "byte":
        return stream.content[stream.position] if stream.position < len(stream.content) else 0
    words: list[str] = _WORD.findall(decoded(bytes(_line_at_position(machine, stream)[1])))
    word = words[index] if 0 <= index < len(words) else ""
    if kind == "string":
        return machine.new_text(word)
    if kind == "int":
        return leading_integer(word)
    if kind == "float":
        return leading_float(word)
    raise wrong_argument(args, 2, '"string", "int", "float" or "byte"')


def _position(machine: Machine, args: list[Value]) -> Value:
    return _stream_in(machine, args).position


def _set_position(machine: Machine, args: list[Value]) -> Value:
    _stream_in(machine, args).position = max(integer_at(args, 1), 0)
    return None


STREAMS: Final[dict[str, Entry]] = {
    "openfilestream": _open,
    "createfilestream": _create,
    "closefilestream": _close,
    "savefilestream": _save,
    "filestreamappend": _append,
    "getfilestreamline": _line,
    "filestreamnextline": _next_line,
    "getfilestreamargument": _argument,
    "getfilestreamposition": _position,
    "setfilestreamposition": _set_position,
}
