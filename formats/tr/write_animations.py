"""Writing a project's animations into a level's tables.

The tables lie end to end, so one animation that grows moves the rows of all that follow it. Those
keep the frame numbers, keyframes and commands that they were read with.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Animation, Keyframes, Link, Pose
from engine.model.base import Id, Table, frozen
from engine.model.keyframes import in_playing_order, ticks_of
from engine.model.objects import Object
from formats.errors import Unstorable
from formats.tr.animations import (
    SPEED_UNIT,
    decode_command,
    encode_command,
    split_commands,
)
from formats.tr.catalogue import HEROINE
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.heroine import FIRST_FRAMES
from formats.tr.ids import id_of, number_of
from formats.tr.keyframes import encode_keyframes
from formats.tr.layout import ANIMATION, DISPATCH, I16, NONE_16, STATE_CHANGE, Records

_MOST_FRAMES = 0x7FFF


@dataclass
class _Entry:
    """An animation, and its place in the tables."""

    obj: Object
    animation: Animation
    place: int
    """Its index among its object's animations."""
    old: Animation | None = None
    """The animation as it was read, or None if it is new."""
    old_row: int | None = None
    """The row that it was read from, or None if it is new."""
    number: int = 0
    first_frame: int = 0

    @cached_property
    def starts(self) -> list[int]:
        return self.animation.frame_starts()

    def frame(self, number: int) -> int:
        """Return the file's number for one of its frames, which may be out of range."""
        inside = min(max(number, 0), len(self.starts) - 1)
        return self.first_frame + self.starts[inside] + number - inside

    @property
    def is_posed_as_read(self) -> bool:
        """Whether the keyframes that were read can be kept."""
        old, new = self.old, self.animation
        return (
            old is not None
            and (old.keyframes, ticks_of(old)) == (new.keyframes, ticks_of(new))
            and self.starts[-1] == len(old.frames)
        )


def write_animations(sections: Sections, before: Table[Object], after: Table[Object]) -> None:
    """Write the animation tables of all models. `before` has the objects as read."""
    names = [id_of("object", number) for number in sections.models["id"].tolist()]
    firsts = dict(zip(names, sections.models["animation"].tolist(), strict=True))
    order = sorted(names, key=lambda name: firsts[name] if name in before else NONE_16)
    entries = [it for name in order for it in _entries(after[name], before.get(name), firsts[name])]
    is_same_list = [each.old_row for each in entries] == list(range(len(sections.animations)))
    if is_same_list and all(each.animation == each.old for each in entries):
        return
    _assign_numbers(entries, sections.animations)
    rows = np.zeros(len(entries), ANIMATION)
    for entry in entries:
        if entry.old_row is not None:
            rows[entry.number] = sections.animations[entry.old_row]
        if entry.animation != entry.old:
            _require_storable(entry)
    _write_commands(sections, entries, rows)
    _write_links(sections, entries, rows)
    if not (is_same_list and all(each.is_posed_as_read for each in entries)):
        _write_keyframes(sections, entries, rows)
        _point_models(sections, entries, rows, before)
    sections.animations = rows


def _entries(obj: Object, old: Object | None, first: int) -> Iterator[_Entry]:
    read = {it.id: (it, row) for row, it in enumerate(old.animations if old else (), first)}
    for place, each in enumerate(obj.animations):
        yield _Entry(obj, each, place, *read.get(each.id, (None, None)))


def _assign_numbers(entries: list[_Entry], as_read: Records) -> None:
    """Assign each animation its number and its first frame's. Old ones keep their frames.

    The original game has many of the heroine's frame numbers built in, so those animations start
    where it expects them. It only ever compares frames within one animation, so it does no harm if
    one that has grown overlaps the next.
    """
    firsts, following = as_read["first_frame"].tolist(), 0
    highest = int(as_read["last_frame"].max(initial=_MOST_FRAMES))
    for number, entry in enumerate(entries):
        if not entry.place:
            following = 0
        if entry.obj.id == id_of("object", HEROINE):
            following = FIRST_FRAMES.get(entry.place, following)
        entry.number = number
        entry.first_frame = following if entry.old_row is None else firsts[entry.old_row]
        following = entry.first_frame + entry.starts[-1]
        if following > highest + 1:
            raise Unstorable(f"{entry.obj.name} has more than {_MOST_FRAMES:,} frames")


def _require_storable(entry: _Entry) -> None:
    animation, name = entry.animation, f"{entry.obj.name}'s {entry.animation.name}"
    if animation.jumpframe or animation.dropframe or animation.landframe or animation.loop:
        raise Unstorable(f"{name} has frame markers")
    if not all(isinstance(frame.picture, Pose) for frame in animation.frames):
        raise Unstorable(f"{name} is made of sprites")
    if any(it.bodies or it.attacks or it.platform or it.motion for it in animation.frames):
        raise Unstorable(f"the frames of {name} have boxes, a platform or motion")


def _write_commands(sections: Sections, entries: list[_Entry], rows: Records) -> None:
    as_read, words = sections.commands.tolist(), list[int]()
    for entry, row in zip(entries, rows, strict=True):
        old = split_commands(as_read, int(row["first_command"]), int(row["command_count"]))
        commands = list(_commands(entry, [*map(list, old)], int(row["first_frame"])))
        row["first_command"], row["command_count"] = len(words), len(commands)
        words += [word for command in commands for word in command]
    sections.commands = np.array(words, np.int32).astype(I16)


def _commands(entry: _Entry, as_read: list[list[int]], first_was: int) -> Iterator[list[int]]:
    """Yield the words of an animation's commands, with any that the model could not hold."""
    animation, count = entry.animation, len(entry.old.frames) if entry.old else 0
    is_edited = animation != entry.old
    if is_edited:
        yield from (encode_command(None, command) for command in animation.end_commands)
        for number, frame in enumerate(animation.frames):
            yield from (encode_command(entry.frame(number), each) for each in frame.commands)
    for words in as_read:
        at, command = decode_command(words)
        if at is None:
            # The model has no place for a command of no known kind,
            if command is None or not is_edited:
                yield words
        elif not (is_edited and 0 <= at - first_was < count):
            # or for one on a frame that does not exist. It stays as far out of range as it was.
            past = at - first_was - count
            number = len(animation.frames) + past if past >= 0 else at - first_was
            yield [words[0], entry.frame(number), *words[2:]]


def _write_links(sections: Sections, entries: list[_Entry], rows: Records) -> None:
    """Write the state changes, dispatches, next animations, frame ranges and speeds."""
    by_id = {(each.obj.id, each.animation.id): each for each in entries}

    def target(entry: _Entry, link: Link) -> tuple[int, int]:
        if (number := number_of("foreign", link.animation)) is not None:
            return number, link.frame
        owner, _, name = link.animation.rpartition("/")
        found = by_id.get((entry.obj.id, link.animation)) or by_id.get((owner, name))
        if found is None and owner:  # It went on to an object that was left behind.
            return entry.number, entry.frame(len(entry.animation.frames) - 1)
        if found is None:
            name = f"{entry.obj.name}'s {entry.animation.name}"
            raise Unstorable(f"{name} goes on to {link.animation}, which does not exist")
        return found.number, found.frame(link.frame)

    changes, dispatches = list[tuple[int, int, int]](), list[tuple[int, ...]]()
    for entry, row in zip(entries, rows, strict=True):
        animation, first_change = entry.animation, len(changes)
        for goal, group in groupby(animation.transitions, lambda change: change.goal):
            spans = [
                (
                    entry.frame(change.first),
                    entry.frame(change.last + 1) - 1,
                    *target(entry, change.to),
                )
                for change in group
            ]
            changes.append((goal, len(spans), len(dispatches)))
            dispatches += [tuple(word & 0xFFFF for word in change) for change in spans]
        row["first_change"], row["change_count"] = first_change, len(changes) - first_change
        following = animation.next or Link(animation.id, len(animation.frames) - 1)
        row["next_animation"], row["next_frame"] = (n & 0xFFFF for n in target(entry, following))
        row["first_frame"] = entry.first_frame
        row["last_frame"] = max(entry.frame(len(animation.frames)) - 1, 0)
        row["state"] = animation.state
        row["speed"] = round(animation.speed * SPEED_UNIT)
        row["acceleration"] = round(animation.acceleration * SPEED_UNIT)
    sections.state_changes = np.array(changes, STATE_CHANGE)
    sections.dispatches = np.array(dispatches, DISPATCH)


def _write_keyframes(sections: Sections, entries: list[_Entry], rows: Records) -> None:
    """Write the keyframes end to end, as TR1X counts them by where the next ones start."""
    starts = [*(sections.animations["keyframes"] // 2).tolist(), len(sections.keyframes)]
    parts, length = [np.zeros(0, I16)], 0
    for entry, row in zip(entries, rows, strict=True):
        words = parts[0]
        if entry.old_row is not None and entry.is_posed_as_read:
            words = sections.keyframes[starts[entry.old_row] : starts[entry.old_row + 1]]
        if entry.animation.frames and not len(words):
            keyframes = _baked_keyframes(entry)
            poses = encode_keyframes(keyframes, entry.starts[-1], sections.game)
            row["spacing"], words = keyframes.spacing, poses.ravel()
            if sections.game.original is not Game.TR1:
                row["keyframe_size"] = poses.shape[1]
        row["keyframes"], length = 2 * length, length + len(words)
        parts.append(words)
    sections.keyframes = np.concatenate(parts)


def _baked_keyframes(entry: _Entry) -> Keyframes:
    """Return keyframes in playing order, since the game shows pose n on tick n."""
    animation, shapes = entry.animation, ((1, 3), (1, len(entry.obj.bones), 3), (1, 6))
    ticks = tuple(frame for frame in animation.frames for _ in range(max(frame.delay, 1)))
    at_rest = Keyframes(1, *(frozen(np.zeros(shape)) for shape in shapes))
    return in_playing_order(replace(animation, frames=ticks)).keyframes or at_rest


def _point_models(
    sections: Sections, entries: list[_Entry], rows: Records, before: Table[Object]
) -> None:
    """Point each model at its first animation and keyframe."""
    firsts: dict[Id, int] = {each.obj.id: each.number for each in reversed(entries)}
    owners = {each.old_row: each.obj.id for each in entries}
    sections.models = models = sections.models.copy()
    for model in models:
        name = id_of("object", model["id"])
        # One that was read without animations may stand in the first pose of another's.
        lender = owners.get(int(model["animation"]), "") if name in before else ""
        first = firsts.get(name, firsts.get(lender))
        model["animation"] = NONE_16 if first is None else first
        model["keyframes"] = 0 if first is None else rows["keyframes"][first]
