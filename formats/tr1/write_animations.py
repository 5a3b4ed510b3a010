"""Putting changed animations back into a level's tables."""

from itertools import groupby

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Link
from engine.model.base import Table
from engine.model.objects import Object
from formats.source import Unstorable
from formats.tr1.animations import (
    SPEED_UNIT,
    Numbering,
    decode_command,
    encode_command,
    owned_animations,
    split_commands,
)
from formats.tr1.container import Sections
from formats.tr1.ids import id_of
from formats.tr1.layout import DISPATCH, I16, STATE_CHANGE, Records

_Change = tuple[int, list[tuple[int, ...]]]
"""A goal state and its dispatches."""


def write_animations(sections: Sections, before: Table[Object], after: Table[Object]) -> None:
    edited: dict[int, tuple[Animation, Numbering]] = {}
    for model, owned in zip(sections.models, owned_animations(sections), strict=True):
        name, numbering = id_of("object", model["id"]), Numbering(sections, owned)
        for number, old in zip(owned, before[name].animations, strict=True):
            new = after[name].animations[old.id]
            if new != old:
                _require_storable(after[name], old, new)
                edited[number] = (new, numbering)
    if not edited:
        return

    # The lists lie end to end, so one that grows moves all that follow it.
    words, rows = sections.commands.tolist(), sections.animations.copy()
    commands, changes, dispatches = list[int](), list[tuple[int, ...]](), list[tuple[int, ...]]()
    for number, row in enumerate(rows):
        start, count = int(row["first_command"]), int(row["command_count"])
        its_commands = [list(each) for each in split_commands(words, start, count)]
        its_changes = _stored_changes(sections, row)
        if number in edited:
            its_changes = _encode(*edited[number], row)
            its_commands = _encode_commands(edited[number][0], row, its_commands)
        row["first_command"], row["command_count"] = len(commands), len(its_commands)
        row["first_change"], row["change_count"] = len(changes), len(its_changes)
        commands += [word for command in its_commands for word in command]
        for goal, its_dispatches in its_changes:
            changes.append((goal, len(its_dispatches), len(dispatches)))
            dispatches += [tuple(word & 0xFFFF for word in each) for each in its_dispatches]
    sections.animations = rows
    sections.commands = np.array(commands, np.int32).astype(I16)
    sections.state_changes = np.array(changes, STATE_CHANGE)
    sections.dispatches = np.array(dispatches, DISPATCH)


def _require_storable(kind: Object, old: Animation, new: Animation) -> None:
    def bare(animation: Animation) -> tuple[Frame, ...]:
        return tuple(replace(frame, commands=()) for frame in animation.frames)

    if bare(old) != bare(new) or old.keyframes != new.keyframes:
        raise Unstorable(f"the frames of {kind.name}'s {new.name} have boxes, delays or new poses")
    if new.jumpframe or new.dropframe or new.landframe or new.loop:
        raise Unstorable(f"{kind.name}'s {new.name} has frame markers")


def _stored_changes(sections: Sections, row: Records) -> list[_Change]:
    changes = sections.state_changes[row["first_change"] :][: row["change_count"]].tolist()
    return [(goal, sections.dispatches[at : at + n].tolist()) for goal, n, at in changes]


def _encode(animation: Animation, numbering: Numbering, row: Records) -> list[_Change]:
    row["state"] = animation.state
    row["speed"] = round(animation.speed * SPEED_UNIT)
    row["acceleration"] = round(animation.acceleration * SPEED_UNIT)
    following = animation.next or Link(animation.id, len(animation.frames) - 1)
    row["next_animation"], row["next_frame"] = numbering.unlink(following)
    first = int(row["first_frame"])
    return [
        (goal, [(first + w.first, first + w.last, *numbering.unlink(w.to)) for w in ways])
        for goal, ways in groupby(animation.transitions, lambda way: way.goal)
    ]


def _encode_commands(animation: Animation, row: Records, old: list[list[int]]) -> list[list[int]]:
    first = int(row["first_frame"])
    encoded = [encode_command(None, command) for command in animation.end_commands]
    for number, frame in enumerate(animation.frames, first):
        encoded += [encode_command(number, command) for command in frame.commands]
    # The model has no place for a command of no known kind, or on a frame that does not exist.
    for words in old:
        at, command = decode_command(words)
        if command is None or not (at is None or 0 <= at - first < len(animation.frames)):
            encoded.append(words)
    return encoded
