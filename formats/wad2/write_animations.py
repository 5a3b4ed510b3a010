"""Writing an object's animations, by patching the chunks that they were read from.

What the model does not hold stays: blending, speeds to the side, and the conditions of commands.
A new animation is an empty one, patched.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Animation, Keyframes, Link, Pose, Transition
from engine.model.base import Id, frozen
from engine.model.commands import Command
from engine.model.keyframes import in_playing_order, ticks_of
from engine.model.objects import Object
from formats.chunks import Chunk, chunk, floats, leb, lebs, parent
from formats.errors import Unstorable
from formats.tr.animations import encode_command
from formats.tr.export_conversion import unsupported_features
from formats.tr.ids import id_of, number_of
from formats.wad2.keyframes import KEYFRAME, KeyframeReader, keyframe_chunks
from formats.wad2.patching import counterparts, replaced, with_list, with_numbers
from formats.wad2.read_animations import (
    COMMANDS,
    CONDITION_UNIT,
    DISPATCHES,
    FIELDS,
    HELD_CONDITIONS,
    LARGEST_RATE,
    LARGEST_WORD,
    NAME,
    STATE_CHANGE,
    VELOCITIES,
    StoredAnimation,
    condition_of,
    read_animation,
    read_command,
    read_dispatches,
    stored_animation,
    velocity_ticks,
)
from formats.wad2.sections import split

# The oldest chunks that hold all that we write, so that older Tomb Editors read them too.
_EMPTY = parent(b"W2Ani2", [], lebs(0, 0, 1, 0, 0))
_LARGEST_OPERAND = 0x7FFF


def animation_chunks(obj: Object, old: Object | None, stored: Sequence[Chunk]) -> Iterator[Chunk]:
    """Yield a chunk for each of an object's animations. `old` is what `stored` was read as."""
    if lost := unsupported_features(obj):
        raise Unstorable(f"{obj.name} has {lost[0]}, for which a library has no place")
    as_read = dict(zip((it.id for it in old.animations), stored, strict=True)) if old else {}
    keyframes = KeyframeReader(len(obj.bones))
    for number, (own, new) in enumerate(zip(obj.animations, _as_stored(obj), strict=True)):
        before = old.animations.get(own.id) if old else None
        was = stored_animation(as_read.get(own.id, _EMPTY))
        # Its numbers are compared as they would now be read, since the others may have moved.
        unpatched = read_animation(was, number, len(obj.animations), keyframes)
        unpatched = replace(unpatched, name=before.name if before else "")
        if old and len(old.bones) != len(obj.bones):  # Each keyframe needs other angles.
            unpatched = replace(unpatched, keyframes=None)
        try:
            yield _patched(was, unpatched, new, len(obj.bones))
        except Unstorable as error:
            raise Unstorable(f"{obj.name}'s {own.name}: {error}") from None


def _as_stored(obj: Object) -> Iterator[Animation]:
    """Yield the animations with a frame for each tick, and links that go by position."""
    places = {it.id: (number, it.frame_starts()) for number, it in enumerate(obj.animations)}

    def tick(animation: Id, frame: int) -> int:
        starts = places[animation][1]
        inside = min(max(frame, 0), len(starts) - 1)
        return max(starts[inside] + frame - inside, 0)

    def link(to: Link) -> Link:
        return Link(id_of("animation", places[to.animation][0]), tick(to.animation, to.frame))

    for it in obj.animations:
        held = Link(it.id, it.loop.start if it.loop else len(it.frames) - 1)
        yield replace(
            it,
            next=link(it.next if it.next and it.next.animation in places and not it.loop else held),
            transitions=tuple(
                Transition(
                    way.goal,
                    tick(it.id, way.first),
                    max(tick(it.id, way.last + 1) - 1, 0),
                    link(way.to),
                )
                for way in it.transitions
                if way.to.animation in places
            ),
            frames=tuple(
                frame if frame.delay == 1 else replace(frame, delay=1, commands=commands)
                for frame in it.frames
                for commands in (frame.commands, *[()] * (frame.delay - 1))
            ),
        )


def _patched(was: StoredAnimation, old: Animation, new: Animation, bone_count: int) -> Chunk:
    """Return an animation's chunk with the parts in which `new` differs from `old` rewritten."""
    children, fields = was.children, dict[str, int]()
    rate, key_count = was.rate, len(was.keyframes)
    if new.name != old.name:
        children = replaced(children, [NAME], [chunk(NAME, new.name.encode())])
    if (new.keyframes, ticks_of(new)) != (old.keyframes, ticks_of(old)):
        keyframes = _baked(new, bone_count)
        rate, key_count, length = keyframes.spacing, len(keyframes.roots), max(len(new.frames), 1)
        fields |= {"rate": rate, "last": length - 1, "length": length}
        children = replaced(children, [KEYFRAME], _keyframes(was, old.keyframes, keyframes))
    if new.transitions != old.transitions:
        children = replaced(children, [STATE_CHANGE], _state_changes(children, new))
    if _commands_of(new) != _commands_of(old) or len(new.frames) != len(old.frames):
        children = replaced(children, COMMANDS, _commands(children, len(old.frames), new))
    is_retimed = (rate, key_count) != (was.rate, len(was.keyframes))
    if is_retimed or (new.speed, new.acceleration) != (old.speed, old.acceleration):
        end = new.speed + new.acceleration * velocity_ticks(key_count, rate)
        velocities = chunk(VELOCITIES, floats(new.speed, end, *was.velocities()[2:]))
        children = replaced(children, [VELOCITIES], [velocities])
    if new.state != old.state:
        fields["state"] = new.state
    if new.next and new.next != old.next:
        fields["next"], fields["next frame"] = _link_numbers(new.next)
    _require_words(*fields.values())
    names = FIELDS[was.chunk.name]
    numbers = {n: fields[name] for n, name in enumerate(names) if name in fields}
    return with_numbers(with_list(was.chunk, len(names), children), numbers)


def _baked(animation: Animation, bone_count: int) -> Keyframes:
    """Return keyframes in playing order and as far as the last frame, as the game needs them."""
    if not all(isinstance(frame.picture, Pose) for frame in animation.frames):
        raise Unstorable("it is made of sprites")
    shapes = (1, 3), (1, bone_count, 3), (1, 6)
    given = animation.keyframes or Keyframes(1, *(frozen(np.zeros(shape)) for shape in shapes))
    spacing = 1 if given.spacing > LARGEST_RATE else 0
    return in_playing_order(replace(animation, keyframes=given), spacing).keyframes or given


def _keyframes(was: StoredAnimation, old: Keyframes | None, new: Keyframes) -> Iterator[Chunk]:
    """Yield the keyframes' chunks. A pose that was read keeps its chunk, and so its fractions."""
    old_poses = _poses(old) if old else []
    kept = dict(zip(old_poses, was.keyframes, strict=True)) if old else {}
    for number, (pose, made) in enumerate(zip(_poses(new), keyframe_chunks(new), strict=True)):
        is_in_place = old_poses[number : number + 1] == [pose]
        yield was.keyframes[number] if is_in_place else kept.get(pose, made)


def _poses(keyframes: Keyframes) -> list[bytes]:
    angles = keyframes.angles.reshape(len(keyframes.roots), -1)
    return [row.tobytes() for row in np.hstack([keyframes.roots, keyframes.bounds, angles])]


def _state_changes(children: Sequence[Chunk], new: Animation) -> Iterator[Chunk]:
    """Yield a chunk for each run of transitions to one state."""
    changes = [it for it in children if it.name == STATE_CHANGE]
    old = [(it, way) for change in changes for it, way in read_dispatches(change, LARGEST_WORD)]
    records = [(way.goal, *_dispatch_numbers(way)) if way else (None,) for _, way in old]
    wanted = [(way.goal, *_dispatch_numbers(way)) for way in new.transitions]
    pairs = zip(new.transitions, counterparts(records, wanted, most_changed=3), strict=True)
    for goal, run in groupby(pairs, lambda pair: pair[0].goal):
        _require_words(goal)
        dispatches = [_dispatch(None if n is None else old[n][0], way) for way, n in run]
        change = next((it for it in changes if it.as_int() == goal), None)
        if change is None:
            yield parent(STATE_CHANGE, dispatches, leb(goal))
        else:
            changes.remove(change)
            yield with_list(change, 1, replaced(split(change, 1)[1], DISPATCHES, dispatches))


def _dispatch(stored: Chunk | None, way: Transition) -> Chunk:
    numbers = _dispatch_numbers(way)
    _require_words(*numbers)
    if stored is None:
        return chunk(DISPATCHES[0], lebs(*numbers))
    if stored.name == DISPATCHES[1]:
        # It has a range of frames to go on to, which moves with its first.
        *_, low, high = stored.fields().lebs(5)
        numbers.append(high + way.to.frame - low if high >= low else high)
    return with_numbers(stored, dict(enumerate(numbers)))


def _dispatch_numbers(way: Transition) -> list[int]:
    return [way.first, way.last, *_link_numbers(way.to)]


def _link_numbers(link: Link) -> tuple[int, int]:
    return number_of("animation", link.animation) or 0, link.frame


def _commands_of(animation: Animation) -> list[tuple[int | None, Command]]:
    """Return each command with its frame, or with None for the end."""
    return [
        *((None, command) for command in animation.end_commands),
        *((n, it) for n, frame in enumerate(animation.frames) for it in frame.commands),
    ]


def _commands(children: Sequence[Chunk], old_length: int, new: Animation) -> Iterator[Chunk]:
    """Yield the chunks of an animation's commands, and then those that the model does not hold."""
    held, others = [], []
    for stored in (it for it in children if it.name in COMMANDS):
        frame, command = read_command(stored)
        if command is None:
            others.append(stored)
        elif frame is not None and frame >= old_length:
            # It stays as far out of range as it was.
            moved = frame + len(new.frames) - old_length
            others.append(with_numbers(stored, {1: moved} if frame <= _LARGEST_OPERAND else {}))
        else:
            held.append((stored, (type(command), frame, command)))
    wanted = _commands_of(new)
    records = [(type(command), frame, command) for frame, command in wanted]
    found = counterparts([record for _, record in held], records, most_changed=1)
    for (frame, command), index in zip(wanted, found, strict=True):
        if index is not None and held[index][1][2] == command:
            yield with_numbers(held[index][0], {} if frame is None else {1: frame})
        else:
            yield _command(frame, command, None if index is None else held[index][0])
    yield from others


def _command(frame: int | None, command: Command, edited: Chunk | None) -> Chunk:
    """Return a new chunk for a command, with the condition of the one that it was `edited` from."""
    words, condition = encode_command(frame, command), 0
    if frame is not None:
        condition, words[2] = divmod(words[2] & LARGEST_WORD, CONDITION_UNIT)
        if edited and condition_of(edited) not in HELD_CONDITIONS:
            condition = condition or condition_of(edited)
    if max(map(abs, words)) > _LARGEST_OPERAND:
        raise Unstorable(f"a command has a number over {_LARGEST_OPERAND:,}")
    return parent(COMMANDS[0], [], lebs(*[*words, condition, 0, 0][:4]))


def _require_words(*numbers: int) -> None:
    if not all(0 <= number <= LARGEST_WORD for number in numbers):
        raise Unstorable(f"a state or a frame is not between 0 and {LARGEST_WORD:,}")
