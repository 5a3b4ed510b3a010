"""Decoding and encoding floor data: a sector's wall portal, slopes, lava and trigger."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.model.base import Id
from engine.model.trigger import ALL_BITS, Action, ActionKind, Shot, Trigger, TriggerKind
from formats.errors import Unstorable
from formats.tr.ids import SavedNumbers, id_of
from formats.tr.layout import flag_if

_PORTAL, _FLOOR_SLANT, _CEILING_SLANT, _TRIGGER, _LAVA = range(1, 6)
_FOLDS, _LAST_FUNCTION = range(7, 19), 21
_LAST = 0x8000
_ONCE = 0x100
_ARGUMENT = 0x3FF
_TRIGGER_KINDS = list(TriggerKind)
_ACTION_KINDS = list(ActionKind)


class FloorData(NamedTuple):
    """The floor data of one sector."""

    portal: Id = ""
    floor_slope: tuple[int, int] = (0, 0)
    ceiling_slope: tuple[int, int] = (0, 0)
    lava: bool = False
    trigger: Trigger | None = None
    """The trigger without its id, room and cells, so that equal ones compare equal."""


def decode(words: Sequence[int], start: int) -> tuple[FloorData, int]:
    """Return the floor data that begins at `start`, and the index after its last word."""
    found, end, _ = _decode(words, start)
    return found, end


def count_triggers(words: Sequence[int], start: int) -> int:
    """Return how many triggers a run has. Only one of them counts."""
    return _decode(words, start)[2]


def _decode(words: Sequence[int], start: int) -> tuple[FloorData, int, int]:
    """Return the floor data, the index after it, and how many triggers it has."""
    found, position, kind, triggers = FloorData(), start, 0, 0

    def next_word() -> int:
        nonlocal position
        position += 1
        return words[position - 1] if position <= len(words) else _LAST

    header = 0 if start else _LAST
    while not header & _LAST:
        header = next_word()
        before, kind = kind, header & 0x1F
        if kind == _PORTAL:
            found = found._replace(portal=id_of("room", next_word()))
        elif kind == _FLOOR_SLANT:
            found = found._replace(floor_slope=_signed_bytes(next_word()))
        elif kind == _CEILING_SLANT:
            along_x, along_z = _signed_bytes(next_word())
            found = found._replace(ceiling_slope=(along_x, -along_z))
        elif kind == _LAVA:
            found = found._replace(lava=True)
        elif kind == _TRIGGER:
            # The game takes the first trigger, unless another comes right after a lava entry.
            trigger, triggers = _decode_trigger(header, next_word), triggers + 1
            if found.trigger is None or before == _LAVA:
                found = found._replace(trigger=trigger)
        elif kind in _FOLDS:
            next_word()
        elif not _LAVA < kind <= _LAST_FUNCTION:
            break  # The game cannot go on from here either.
    return found, position, triggers


def encode(entries: FloorData, numbers: SavedNumbers) -> list[int]:
    """Return a sector's floor data words, in the fixed order that the game reads them in."""
    runs = []
    if entries.floor_slope != (0, 0):
        runs.append([_FLOOR_SLANT, _word(*entries.floor_slope)])
    if entries.ceiling_slope != (0, 0):
        runs.append([_CEILING_SLANT, _word(entries.ceiling_slope[0], -entries.ceiling_slope[1])])
    if entries.portal:
        runs.append([_PORTAL, numbers.rooms[entries.portal]])
    if entries.lava:
        runs.append([_LAVA])
    if entries.trigger:
        runs.append(_encode_trigger(entries.trigger, numbers))
    if runs:
        runs[-1][0] |= _LAST
    return [word for run in runs for word in run]


def length(entries: FloorData) -> int:
    """Return how many words `encode` would give."""
    pairs = (any(entries.floor_slope), any(entries.ceiling_slope), bool(entries.portal))
    words = 2 * pairs.count(True)
    if trigger := entries.trigger:
        cameras = sum(action.kind is ActionKind.CAMERA for action in trigger.actions)
        words += (3 if trigger.kind.has_source else 2) + len(trigger.actions) + cameras
    return words + 1 if entries.lava else words


def _signed_bytes(word: int) -> tuple[int, int]:
    return (word & 0xFF ^ 0x80) - 0x80, (word >> 8 ^ 0x80) - 0x80


def _word(low: int, high: int) -> int:
    return low & 0xFF | (high & 0xFF) << 8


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
