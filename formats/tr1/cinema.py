"""Reading and writing the cut-scene camera and the demo."""

from itertools import groupby, takewhile

import numpy as np

from engine.model.cinema import CameraFrame, Demo
from engine.model.level import Level
from engine.model.recording import Start
from formats.tr1.ids import SavedNumbers, id_of
from formats.tr1.layout import I16, I32, Records
from formats.tr1.space import flip_point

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
