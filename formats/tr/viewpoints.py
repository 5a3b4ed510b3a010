"""Reading and writing cameras, sinks, sound sources, the cut-scene camera and the demo."""

from collections.abc import Container, Iterator
from itertools import groupby, takewhile

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id
from engine.model.cinema import CameraFrame, Demo
from engine.model.level import Level, SoundSource, Viewpoint, room_at
from engine.model.navigation import NO_BOX, Navigation
from engine.model.recording import Start
from engine.model.trigger import Action, ActionKind
from formats.errors import Unstorable
from formats.tr.ids import SavedNumbers, id_of, number_of
from formats.tr.layout import CAMERA, I16, I32, SOUND_SOURCE, Records, flag_if
from formats.tr.space import flip_point

_WHEN_NORMAL, _WHEN_FLIPPED = 0x80, 0x40


def read_viewpoints(rows: Records, currents: Container[Id]) -> Iterator[Viewpoint]:
    """Yield the cameras and sinks, which share a table. `currents` has the sinks' ids."""
    for number, (position, room_or_strength, _) in enumerate(rows.tolist()):
        name, at = id_of("viewpoint", number), flip_point(position)
        if name in currents:
            yield Viewpoint(name, f"Current {number}", at, strength=room_or_strength)
        else:
            yield Viewpoint(name, f"Camera {number}", at, id_of("room", room_or_strength))


def with_camera_rooms(before: Level, after: Level) -> Level:
    """Return the level with a room for each camera that has none: the one that it is in."""
    as_read = _cameras(before)
    placed = [
        replace(it, room=room_at(after, it.position) or home)
        for name, home in _cameras(after).items()
        if (it := after.viewpoints.get(name)) and not it.room
        # A row that the file had as both is read as a current, whose strength is also the room.
        if not (name in as_read and it == before.viewpoints.get(name))
    ]
    return replace(after, viewpoints=after.viewpoints.put(*placed)) if placed else after


def _cameras(level: Level) -> dict[Id, Id]:
    """Return the room of a trigger for each viewpoint that is used as a camera."""
    actions = ((it, trigger.room) for trigger in level.triggers for it in trigger.actions)
    return {it.target: room for it, room in actions if it.kind is ActionKind.CAMERA}


def with_currents_apart(level: Level) -> Level:
    """Return the level with no room in any viewpoint that a current pulls towards.

    A row of the file holds a camera's room or a current's strength, so one that is both is doubled.
    """
    actions = [action for trigger in level.triggers for action in trigger.actions]
    currents = {it.target for it in actions if it.kind is ActionKind.CURRENT}
    cameras = _cameras(level)
    with_room = [it for it in level.viewpoints if it.room and it.id in currents]
    if not with_room:
        return level
    doubled = {it.id: f"{it.id}-current" for it in with_room if it.id in cameras}

    def apart(old: Viewpoint) -> Viewpoint:
        name = f"{old.name} (current)" if old.id in doubled else old.name
        return replace(old, id=doubled.get(old.id, old.id), name=name, room="")

    def aimed(action: Action) -> Action:
        is_moved = action.kind is ActionKind.CURRENT and action.target in doubled
        return replace(action, target=doubled[action.target]) if is_moved else action

    triggers = (replace(it, actions=tuple(map(aimed, it.actions))) for it in level.triggers)
    return replace(
        level,
        viewpoints=level.viewpoints.put(*map(apart, with_room)),
        triggers=level.triggers.put(*triggers),
    )


def write_viewpoints(
    as_read: Records, before: Level, after: Level, navigation: Navigation, numbers: SavedNumbers
) -> Records:
    """Return the table of cameras and sinks, with each changed sink's box updated."""
    rows = []
    for each in after.viewpoints.by_id():
        old = number_of("viewpoint", each.id)
        word = int(as_read[old]["flags_or_box"]) if old is not None and old < len(as_read) else 0
        is_as_read = each == before.viewpoints.get(each.id) and navigation is before.navigation
        if not each.room and not is_as_read:
            word = _box_of_sink(each, after, navigation)
        room_or_strength = numbers.rooms[each.room] if each.room else each.strength
        rows.append((flip_point(each.position), room_or_strength, word))
    return np.array(rows, CAMERA)


def _box_of_sink(sink: Viewpoint, level: Level, navigation: Navigation) -> int:
    """Return the box that a sink pulls towards. Of Tomb Editor's, which overlap, its sector's."""
    (x, _, z), room = sink.position, level.rooms.get(room_at(level, sink.position))
    own = (
        navigation.box_at(room.id, room.cell_at(x, z))
        if room and room.splits is not None
        else NO_BOX
    )
    return own if own != NO_BOX else max(navigation.box_under(sink.position), 0)


def read_sound_sources(rows: Records) -> Iterator[SoundSource]:
    for number, (position, sound, flags) in enumerate(rows.tolist()):
        when = bool(flags & _WHEN_NORMAL), bool(flags & _WHEN_FLIPPED)
        yield SoundSource(
            id_of("source", number), id_of("sound", sound), flip_point(position), *when
        )


def write_sound_sources(level: Level) -> Records:
    rows = []
    for each in level.sound_sources.by_id():
        if (sound := number_of("sound", each.sound)) is None:
            raise Unstorable(f"the level has no sound {each.sound}")
        flags = flag_if(_WHEN_NORMAL, each.when_normal) | flag_if(_WHEN_FLIPPED, each.when_flipped)
        rows.append((flip_point(each.position), sound, flags))
    return np.array(rows, SOUND_SOURCE)


_DEMO_HEADER, _DEMO_END = 7, -1


def read_cutscene(rows: Records) -> tuple[CameraFrame, ...]:
    return tuple(
        CameraFrame(flip_point(r[:3]), flip_point(r[3:6]), r[6], r[7]) for r in rows.tolist()
    )


def write_cutscene(level: Level) -> Records:
    rows = [
        (*flip_point(f.target), *flip_point(f.position), f.field_of_view, f.roll)
        for f in level.cutscene
    ]
    return np.array(rows, I16).reshape(-1, 8)


def read_demo(content: Records) -> Demo | None:
    """Return the demo, stored as a position, three angles, a room and each tick's buttons."""
    words = np.frombuffer(content.tobytes(), I32, len(content) // 4).tolist()
    if len(words) <= _DEMO_HEADER:
        return None
    *position, _, yaw, _, room = words[:_DEMO_HEADER]
    ticks = takewhile(lambda buttons: buttons != _DEMO_END, words[_DEMO_HEADER:])
    inputs = tuple((buttons, len(list(held))) for buttons, held in groupby(ticks))
    return Demo(Start(id_of("room", room), flip_point(position), yaw), inputs)


def write_demo(demo: Demo | None, numbers: SavedNumbers) -> Records:
    if demo is None:
        return np.zeros(0, np.uint8)
    header = [
        *flip_point(demo.start.position),
        0,
        demo.start.yaw,
        0,
        numbers.rooms[demo.start.room],
    ]
    ticks = (np.full(min(count, 1 << 16), buttons) for buttons, count in demo.inputs)
    return np.concatenate([header, *ticks, [_DEMO_END]]).astype(I32).view(np.uint8)
