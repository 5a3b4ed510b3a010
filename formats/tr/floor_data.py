"""Decoding and encoding floor data: a sector's slopes, wall portal, flags and trigger."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.model.base import Id
from engine.model.room import CLIMB_FLAGS, Flag
from engine.model.trigger import ALL_BITS, Action, ActionKind, Shot, Trigger, TriggerKind
from formats.errors import Unstorable
from formats.tr.games import Game
from formats.tr.ids import SavedNumbers, id_of
from formats.tr.layout import flag_if
from formats.tr.surfaces import FUNCTION, SIDE_OF_FUNCTION, Words
from formats.tr.trigger_kinds import action_kinds, trigger_kinds

LADDERS = sum(CLIMB_FLAGS)

_PORTAL, _TRIGGER, _LAVA, _CLIMB = 1, 4, 5, 6
_FLAGS = {
    _LAVA: int(Flag.LAVA),
    _CLIMB: LADDERS,
    19: int(Flag.MONKEY),
    20: int(Flag.MINE_CART_LEFT),
    21: int(Flag.MINE_CART_RIGHT),
}
"""The functions that are only a header, with the sector flags that each stands for."""
_FIELDS = {_PORTAL: "portal", _TRIGGER: "trigger", **dict.fromkeys(_FLAGS, "flags")} | {
    number: side.value for number, side in SIDE_OF_FUNCTION.items()
}
"""The field of `FloorData` that each function belongs to."""
_LAST = 0x8000
_ONCE = 0x100
_ARGUMENT = 0x3FF
_TRIGGER_KINDS, _ACTION_KINDS = trigger_kinds(Game.TR5), action_kinds(Game.TR3)
"""The kinds of the games that have the most. The numbers are the same in every game."""


class FloorData(NamedTuple):
    """The floor data of one sector, in the fixed order that the game reads it in."""

    floor: Words = ()
    """The floor's slant or fold."""
    ceiling: Words = ()
    portal: Id = ""
    flags: int = 0
    """The sector's flags for lava, ladders, the monkey swing and mine carts."""
    trigger: Trigger | None = None
    """The trigger without its id, room and cells, so that equal ones compare equal."""


def flags_in(game: Game) -> int:
    """Return the sector flags that a game's floor data can hold."""
    lava = _FLAGS[_LAVA]
    return {Game.TR1: lava, Game.TR2: lava | LADDERS}.get(game.original, sum(_FLAGS.values()))


def ladder_bits(flags: int) -> int:
    """Return a sector's ladders as four bits: north, east, south and west."""
    return (flags & LADDERS) // Flag.CLIMB_NORTH


def ladder_flags(bits: int) -> int:
    """Return the sector flags for four bits of ladders."""
    return bits * Flag.CLIMB_NORTH & LADDERS


def decode(words: Sequence[int], start: int) -> tuple[FloorData, int]:
    """Return the floor data that begins at `start`, and the index after its last word."""
    functions = list(_functions(words, start))
    found, flags = _by_field(functions), 0
    for (header,) in found["flags"]:
        kind = header & FUNCTION
        flags |= ladder_flags(header >> 8) if kind == _CLIMB else _FLAGS[kind]
    floor, ceiling, portal, trigger = (
        found[field][0] if found[field] else ()
        for field in ("floor", "ceiling", "portal", "trigger")
    )
    return FloorData(
        floor,
        ceiling,
        id_of("room", portal[1]) if portal else "",
        flags,
        _decode_trigger(trigger[0], iter(trigger[1:]).__next__) if trigger else None,
    ), start + sum(map(len, functions))


def count_triggers(words: Sequence[int], start: int) -> int:
    """Return how many triggers a run has. Only one of them counts."""
    return sum(it[0] & FUNCTION == _TRIGGER for it in _functions(words, start))


def functions_by_field(words: Sequence[int], start: int) -> dict[str, list[Words]]:
    """Return the functions of a run that count, by their field of `FloorData`."""
    return _by_field(list(_functions(words, start)))


def _by_field(functions: list[Words]) -> dict[str, list[Words]]:
    found: dict[str, list[Words]] = {field: [] for field in FloorData._fields}
    for before, function in pairwise([(0,), *functions]):
        field = _FIELDS.get(function[0] & FUNCTION)
        if field == "flags":
            found[field].append(function)
        # The game takes the first trigger, unless another comes right after a lava entry.
        elif field and (field != "trigger" or not found[field] or before[0] & FUNCTION == _LAVA):
            found[field] = [function]
    return found


def _functions(words: Sequence[int], start: int) -> Iterator[Words]:
    """Yield the functions of the run that begins at `start`."""
    position, taken = start, list[int]()

    def next_word() -> int:
        nonlocal position
        position += 1
        taken.append(words[position - 1] if position <= len(words) else _LAST)
        return taken[-1]

    header = 0 if start else _LAST
    while not header & _LAST:
        taken.clear()
        header = next_word()
        field = _FIELDS.get(header & FUNCTION)
        if field == "trigger":
            _decode_trigger(header, next_word)
        elif field and field != "flags":
            next_word()
        yield header & ~_LAST, *taken[1:]
        if field is None:
            return  # The game cannot go on from here either.


def encode(entries: FloorData, numbers: SavedNumbers, kept: Mapping[str, list[Words]]) -> list[int]:
    """Return a sector's floor data words. The fields in `kept` get those functions as they are."""

    def made(field: str) -> list[Words]:
        if field == "portal":
            return [(_PORTAL, numbers.rooms[entries.portal])]
        if field == "flags":
            return _flag_functions(entries.flags)
        if field == "trigger" and entries.trigger:
            return [tuple(_encode_trigger(entries.trigger, numbers))]
        return [getattr(entries, field)]

    functions = [
        list(function)
        for field, value in entries._asdict().items()
        for function in (kept[field] if field in kept else made(field) if value else ())
    ]
    if functions:
        functions[-1][0] |= _LAST
    return [word for function in functions for word in function]


def length(entries: FloorData) -> int:
    """Return how many words `encode` would give."""
    words = len(entries.floor) + len(entries.ceiling) + 2 * bool(entries.portal)
    if trigger := entries.trigger:
        cameras = sum(action.kind is ActionKind.CAMERA for action in trigger.actions)
        words += (3 if trigger.kind.has_source else 2) + len(trigger.actions) + cameras
    return words + len(_flag_functions(entries.flags))


def _flag_functions(flags: int) -> list[Words]:
    return [
        (kind | flag_if(ladder_bits(flags) << 8, kind == _CLIMB),)
        for kind, bits in _FLAGS.items()
        if flags & bits
    ]


def _decode_trigger(header: int, next_word: Callable[[], int]) -> Trigger:
    number = header >> 8 & 0x3F
    kind = _TRIGGER_KINDS[number] if number < len(_TRIGGER_KINDS) else TriggerKind.TRIGGER
    setup = next_word()
    word = next_word() if kind.has_source else 0
    source = id_of("item", word & _ARGUMENT) if kind.has_source else ""
    actions = []
    while not word & _LAST:
        word = next_word()
        if (number := word >> 10 & 0xF) >= len(_ACTION_KINDS):
            continue
        action, argument, shot = _ACTION_KINDS[number], word & _ARGUMENT, None
        if action is ActionKind.CAMERA:
            word = next_word()
            shot = Shot(word & 0xFF, bool(word & _ONCE), word >> 9 & ALL_BITS)
        if action.aims_at_item or action.aims_at_viewpoint:
            target = id_of("item" if action.aims_at_item else "viewpoint", argument)
            actions.append(Action(action, target, shot=shot))
        else:
            actions.append(Action(action, number=argument))
    timer, bits, once = setup & 0xFF, setup >> 9 & ALL_BITS, bool(setup & _ONCE)
    return Trigger("", kind, "", (), tuple(actions), source, timer, bits, once)


def _encode_trigger(trigger: Trigger, numbers: SavedNumbers) -> list[int]:
    if trigger.kind is TriggerKind.OTHER or ActionKind.OTHER in (it.kind for it in trigger.actions):
        raise Unstorable("a trigger has a type or an action that only later games have")
    if trigger.kind.has_source and not trigger.source:
        raise Unstorable(f"a {trigger.kind} trigger needs the item that sets it off")
    if not trigger.actions and not trigger.kind.has_source:
        raise Unstorable(f"a {trigger.kind} trigger needs a target")
    words = [_TRIGGER | _TRIGGER_KINDS.index(trigger.kind) << 8]
    words.append(_setup(trigger.timer, trigger.once, trigger.bits))
    if trigger.kind.has_source:
        words.append(_argument(numbers.items[trigger.source]))
    for action in trigger.actions:
        words.append(_ACTION_KINDS.index(action.kind) << 10 | _argument(numbers.argument(action)))
        if action.kind is ActionKind.CAMERA:
            shot = action.shot or Shot()
            words.append(_setup(shot.timer, shot.once, shot.glide))
    words[-1] |= _LAST
    return words


def _setup(timer: int, once: bool, bits: int) -> int:
    """Return a trigger's or a camera's word of timer, one-shot flag and five bits."""
    if not 0 <= timer <= 0xFF:
        raise Unstorable(f"a timer is at most 255 seconds, not {timer}")
    return timer | flag_if(_ONCE, once) | (bits & ALL_BITS) << 9


def _argument(number: int) -> int:
    if not 0 <= number <= _ARGUMENT:
        raise Unstorable(f"a trigger can name numbers up to {_ARGUMENT}, not {number}")
    return number
