"""Reading and writing the .recording text format.

Every line after the head begins with its tick, so notes that two people pin to different moments
land in different places, and git merges them.
"""

import json
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import pairwise
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.model.base import Point
from engine.model.buttons import GUN_BUTTONS, ROOM_BUTTONS, STAGE_BUTTONS, TR3_BUTTONS
from engine.model.recording import (
    MAX_TICKS,
    Build,
    Defeats,
    Ends,
    Expectation,
    Fires,
    Hold,
    Mark,
    Opens,
    Reaches,
    Recording,
    Remark,
    Setup,
    SpawnKey,
    Start,
    Survives,
)
from formats.errors import FormatError, wrong_version
from formats.io.text import text_of

_WORD = re.compile(r'"(?:[^"\\]|\\.)*"(?!\S)|\S+')
_PLAIN = re.compile(r"[A-Za-z0-9_./:-]+")
_NUMBER = re.compile(r"-?[0-9]+")
_LONGEST_NUMBER, _LONGEST_QUOTED = 9, 40


class RecordingSyntaxError(Exception):
    """A syntax error in a line of a recording."""


def word(text: str) -> str:
    """Return text as one word, quoted only if need be."""
    return text if _PLAIN.fullmatch(text) else quoted(text)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class WordReader:
    """Reads a line word by word. `what` names the expected word in error messages."""

    def __init__(self, line: str) -> None:
        self._left: list[str] = _WORD.findall(line)[::-1]

    def __bool__(self) -> bool:
        return bool(self._left)

    @property
    def starts_with_digit(self) -> bool:
        return self._left[-1].lstrip("-")[:1].isdigit()

    def text(self, what: str) -> str:
        found = self._next(what)
        if found[0] in "“”„'":
            raise RecordingSyntaxError(f'{what} needs straight double quotes, as in "this"')
        if found[0] != '"' and not found.isprintable():
            raise RecordingSyntaxError(f"{what} has an invisible character in it: {_shown(found)}")
        if found[0] != '"':
            return found
        try:
            return str(json.loads(found, strict=False))
        except ValueError:
            raise RecordingSyntaxError(
                f"{what} has no closing quote, or a stray backslash"
            ) from None

    def number(self, what: str, least: int | None = None) -> int:
        found = self._next(what)
        if not _NUMBER.fullmatch(found):
            raise RecordingSyntaxError(f"{what} must be a whole number, and is {_shown(found)}")
        if len(found.lstrip("-")) > _LONGEST_NUMBER:
            raise RecordingSyntaxError(f"{what} has more than {_LONGEST_NUMBER} digits")
        if least is not None and int(found) < least:
            raise RecordingSyntaxError(f"{what} must be {least} or more, and is {found}")
        return int(found)

    def one_of(self, known: Collection[str], what: str) -> str:
        """Read a keyword, which must be among `known`."""
        found = self._next(what)
        if found.lower() in known:
            return found.lower()
        near = get_close_matches(found.lower()[:_LONGEST_QUOTED], list(known), n=1)
        advice = f"Did you mean `{near[0]}`?" if near else f"There is: {', '.join(known)}"
        raise RecordingSyntaxError(f"{_shown(found)} is not {what}. {advice}")

    def accept(self, keyword: str) -> bool:
        """Skip the next word if it is `keyword`, and return whether it was."""
        is_next = bool(self._left) and self._left[-1].lower() == keyword
        if is_next:
            self._left.pop()
        return is_next

    def finish(self) -> None:
        """Raise an error if any word is left."""
        if self._left:
            raise RecordingSyntaxError(
                f"{_shown(self._left[-1])} is one word too many. Text with spaces goes in quotes"
            )

    def _next(self, what: str) -> str:
        if not self._left:
            raise RecordingSyntaxError(f"the line ends where {what} should be")
        return self._left.pop()


def _shown(found: str) -> str:
    """Return a word shortened and escaped for an error message."""
    start = "".join(it if it.isprintable() else ascii(it)[1:-1] for it in found[:_LONGEST_QUOTED])
    return f"`{start}…`" if len(found) > _LONGEST_QUOTED else f"`{start}`"


ENDING = ".recording"
VERSION = 2

_TITLE = "sectorsmith recording"
_HEADS = ("name", "level", "rules", "start", "players", "scrolled", "set", "build")
_EXPECTED = ("reaches", "opens", "fires", "defeats", "survives", "ends")
_BUTTONS = dict.fromkeys((*ROOM_BUTTONS, *STAGE_BUTTONS))
_NEW_BUTTONS = {it for it in STAGE_BUTTONS if it.endswith("start") or it.startswith(("3:", "4:"))}
_NEW_BUTTONS |= {"look", *GUN_BUTTONS, *TR3_BUTTONS}


def encode(recording: Recording) -> bytes:
    """Return a recording as the bytes of its file."""
    timeline, tick = [(mark.tick, _mark_line(mark)) for mark in recording.marks], 0
    for hold in recording.inputs:
        timeline.append((tick, " ".join(("hold", *sorted(hold.buttons)))))
        tick += hold.ticks
    timeline.sort(key=itemgetter(0))
    lines = [*_head_lines(recording), "", *(f"{at} {line}" for at, line in timeline), f"{tick} end"]
    # Bytes of a foreign name that were not UTF-8 come out as JSON escapes.
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")


def decode(content: bytes, path: Path) -> Recording:
    """Parse a .recording file. The file's name is the recording's id."""
    lines = _lines_of(content, path)
    reader, number = _Reader(), 1
    try:
        number, first = lines[0] if lines else (1, "")
        _require_version(first)
        for number, line in lines[1:]:
            reader.read(WordReader(line), number)
    except RecordingSyntaxError as error:
        raise FormatError(path, str(error), number) from None
    if reader.end is None:
        raise FormatError(path, "it stops short: the line `TICK end` is missing", number)
    if late := [(at, tick) for at, tick in reader.ticks if tick > reader.end]:
        raise FormatError(path, f"tick {late[0][1]} is after the end, {reader.end}", late[0][0])
    if "level" not in reader.head:
        raise FormatError(path, "no line says which `level` it was recorded on")
    return reader.recording(path.stem, reader.end)


def _head_lines(recording: Recording) -> Iterator[str]:
    setup = recording.setup
    yield f"{_TITLE} {_version_of(recording)}"
    yield f"name {quoted(recording.name)}"
    yield f"level {word(setup.level)}"
    if setup.rules:
        yield f"rules {word(setup.rules)}"
    if start := setup.start:
        yield f"start {word(start.room)} {_point(start.position)} {start.yaw}"
    if setup.players:
        yield f"players {' '.join(map(word, setup.players))}"
    if setup.scrolled:
        yield f"scrolled {setup.scrolled}"
    if setup.level_set is not None:
        yield f"set {word(setup.level_set)}{' from start' * setup.from_start}"
    if build := recording.build:
        yield f"build {quoted(build.level_name)} {word(build.level)} {word(build.objects)}"


def _version_of(recording: Recording) -> int:
    """Return 1 unless something is new in version 2, so other recordings do not change in git."""
    setup, marks = recording.setup, recording.marks
    is_new = (
        setup.level_set is not None
        or len(setup.players) > 2
        or "" in setup.players
        or any(isinstance(it, Defeats) and (it.key or it.is_deleted) for it in marks)
        or any(it.buttons & _NEW_BUTTONS for it in recording.inputs)
    )
    return VERSION if is_new else 1


def _mark_line(mark: Mark) -> str:
    if isinstance(mark, Remark):
        return f"note {quoted(mark.text)}"
    stage = "" if isinstance(mark, Survives) else mark.stage
    return f"expect {f'on {word(stage)} ' if stage else ''}{_goal(mark)}"


def _goal(mark: Expectation) -> str:
    match mark:
        case Reaches(position=position, within=within, landed=landed):
            line = f"reaches {_point(position)} within {within}"
            return f"{line} landed" if landed else line
        case Defeats(item=named, is_deleted=True):
            return f"defeats {word(named)} deleted"
        case Defeats(item=named, number=number, key=SpawnKey() as key):
            spawn = f"of {key.namesakes} spawn {word(key.id)} {word(key.digest)}"
            return f"defeats {word(named)} number {number} {spawn}"
        case Defeats(item=named, number=number) if number:
            return f"defeats {word(named)} number {number}"
        case Opens(item=named) | Defeats(item=named) | Fires(trigger=named):
            return f"{mark.__struct_config__.tag} {word(named)}"
    return str(mark.__struct_config__.tag)


def _point(position: Point) -> str:
    return " ".join(map(str, position))


def _lines_of(content: bytes, path: Path) -> list[tuple[int, str]]:
    """Return the number and text of each line that is not blank."""
    lines = text_of(content, path).split("\n")
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _require_version(line: str) -> None:
    if line.lower().split()[:2] != _TITLE.split():
        raise RecordingSyntaxError(f"this is no recording: one begins with `{_TITLE} {VERSION}`")
    words = WordReader(" ".join(line.split()[2:]))
    if (version := words.number("the format's version", least=1)) > VERSION:
        raise RecordingSyntaxError(wrong_version("this recording", version, VERSION))
    words.finish()


class _Reader:
    def __init__(self) -> None:
        self.head: dict[str, Any] = {}
        self.end: int | None = None
        self.ticks: list[tuple[int, int]] = []
        """The number of each line that has a tick, and that tick."""
        self._changes: list[tuple[int, frozenset[str]]] = []
        self._marks: list[Mark] = []

    def read(self, words: WordReader, line: int) -> None:
        if words.starts_with_digit:
            tick = words.number("the tick", least=0)
            if tick > MAX_TICKS:
                raise RecordingSyntaxError(
                    f"tick {tick:,} is beyond the limit, which is {MAX_TICKS:,}"
                )
            self.ticks.append((line, tick))
            self._read_tick_line(words, tick)
        elif (key := words.one_of(_HEADS, "a tick, or a line of the head")) in self.head:
            raise RecordingSyntaxError(f"`{key}` is given twice")
        else:
            self.head[key] = _read_head_value(key, words)
        words.finish()

    def recording(self, identifier: str, end: int) -> Recording:
        head, changes = dict(self.head), [(0, frozenset[str]()), *self._changes, (end, frozenset())]
        name, build = head.pop("name", identifier), head.pop("build", None)
        holds = (Hold(held, until - at) for (at, held), (until, _) in pairwise(changes))
        inputs = tuple(hold for hold in holds if hold.ticks)
        marks = tuple(sorted(self._marks, key=attrgetter("tick")))
        head["level_set"], head["from_start"] = head.pop("set", (None, False))
        return Recording(identifier, name, Setup(**head), inputs, marks, build)

    def _read_tick_line(self, words: WordReader, tick: int) -> None:
        """Read the rest of a line that begins with a tick."""
        match words.one_of(("hold", "note", "expect", "end"), "something that a tick can have"):
            case "hold":
                if self._changes and tick <= (last := self._changes[-1][0]):
                    raise RecordingSyntaxError(
                        f"this `hold` is at tick {tick}, but the one before is at {last}"
                    )
                held = set()
                while words:
                    held.add(words.one_of(_BUTTONS, "a button"))
                self._changes.append((tick, frozenset(held)))
            case "note":
                self._marks.append(Remark(tick, words.text("the note")))
            case "expect":
                self._marks.append(_read_expectation(words, tick))
            case _ if self.end is not None:
                raise RecordingSyntaxError("`end` is given twice")
            case _:
                self.end = tick


def _read_head_value(key: str, words: WordReader) -> object:
    match key:
        case "start":
            return Start(words.text("the room"), _read_point(words), words.number("the yaw"))
        case "players":
            players = []
            while words:
                players.append(words.text("a player"))
            return tuple(players)
        case "scrolled":
            return words.number("the distance", least=0)
        case "set":
            name = words.text("the set")
            return name, words.accept("from") and bool(words.one_of(("start",), "`start`"))
        case "build":
            return Build(
                *map(words.text, ("the level's name", "its digest", "the objects' digest"))
            )
    return words.text(f"the {key}")


def _read_expectation(words: WordReader, tick: int) -> Expectation:
    if not words.accept("on"):
        return _read_goal(words, tick)
    stage, goal = words.text("the stage"), _read_goal(words, tick)
    if isinstance(goal, Survives):
        raise RecordingSyntaxError("`survives` cannot be `on` a level or a stage")
    return replace(goal, stage=stage)


def _read_goal(words: WordReader, tick: int) -> Expectation:
    match words.one_of(_EXPECTED, "something to expect"):
        case "reaches":
            position = _read_point(words)
            words.one_of(("within",), "`within`")
            within = words.number("the distance", least=0)
            landed = bool(words and words.one_of(("landed",), "`landed`"))
            return Reaches(tick, position, within, landed)
        case "opens":
            return Opens(tick, words.text("the item"))
        case "fires":
            return Fires(tick, words.text("the trigger"))
        case "defeats":
            return _read_defeats(words, tick)
        case "survives":
            return Survives(tick)
    return Ends(tick)


def _read_defeats(words: WordReader, tick: int) -> Defeats:
    """Parse the rest of an `expect defeats` line."""
    enemy = words.text("the enemy")
    if not words.accept("number"):
        return Defeats(tick, enemy, is_deleted=words.accept("deleted"))
    number = words.number("the enemy's number", least=1)
    if not words.accept("of"):
        return Defeats(tick, enemy, number)
    count = words.number("the count of such enemies", least=1)
    words.one_of(("spawn",), "`spawn`")
    key = SpawnKey(words.text("the spawn's id"), count, words.text("the spawn's digest"))
    return Defeats(tick, enemy, number, key)


def _read_point(words: WordReader) -> Point:
    return words.number("X"), words.number("Y"), words.number("Z")
