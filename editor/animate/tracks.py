"""The rows of the timeline: what each shows, and what a press on it does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from editor.animate.canvas import BOX_COLOURS
from editor.animate.desk import Desk
from editor.edits.boxes import BoxKind, Slot, boxes_of, run_of
from editor.edits.frames import MarkerKind, place_marker
from editor.edits.transitions import change_transition
from editor.shell.drags import Drag, one_step
from editor.wording import describe_command
from engine.model.animation import Animation, Transition
from engine.model.objects import Object
from formats.source import Feature

FrameAt = Callable[[QPointF], int]

MARKER_COLOURS = {
    MarkerKind.JUMP: QColor(110, 205, 130),
    MarkerKind.DROP: QColor(245, 190, 70),
    MarkerKind.LAND: QColor(200, 140, 250),
}
_COMMAND, _TRANSITION = QColor(190, 200, 215), QColor(70, 175, 190)


class Bar(NamedTuple):
    first: int
    last: int
    text: str = ""
    is_selected: bool = False


class Track(NamedTuple):
    title: str
    colour: QColor
    bars: list[Bar]
    press: Callable[[int, FrameAt], Drag]
    """Is given the frame that was pressed."""
    when_empty: str = ""


def tracks_of(desk: Desk, kind: Object, animation: Animation) -> Iterator[Track]:
    document = desk.document
    if not document.cannot_store(Feature.MARKERS):
        for marker_kind, colour in MARKER_COLOURS.items():
            marker = marker_kind.of(animation)
            bars = [Bar(marker.frame, marker.frame, f"frame {marker.frame}")] if marker else []
            press = partial(_placing, desk, marker_kind)
            yield Track(marker_kind.capitalize(), colour, bars, press, "Click to place it")
    if not document.cannot_store(Feature.BOXES):
        for box_kind, colour in BOX_COLOURS.items():
            bars = list(_box_bars(desk, animation, box_kind))
            yield Track(box_kind.capitalize(), colour, bars, partial(_picking_box, desk, box_kind))
    commands = [
        Bar(
            number, number, ", ".join(describe_command(document.project, c) for c in frame.commands)
        )
        for number, frame in enumerate(animation.frames)
        if frame.commands
    ]
    yield Track("Commands", _COMMAND, commands, partial(scrubbing, desk))
    for position, way in enumerate(animation.transitions):
        target = kind.animations.get(way.to.animation)
        text = f"{target.name if target else way.to.animation}, frame {way.to.frame}"
        bar = Bar(way.first, way.last, text, position == document.selection.transition)
        press = partial(_ranging, desk, position, way, len(animation.frames) - 1)
        yield Track(f"→ {kind.state_name(way.goal)}", _TRANSITION, [bar], press)


def scrubbing(desk: Desk, frame: int, frame_at: FrameAt) -> Drag:
    desk.document.select(frame=frame, transition=None)
    while (at := (yield)) is not None:
        desk.document.select(frame=frame_at(at))


def _box_bars(desk: Desk, animation: Animation, kind: BoxKind) -> Iterator[Bar]:
    selection, number = desk.document.selection, 0
    while number < len(animation.frames):
        frame, run = animation.frames[number], run_of(animation, number, Slot(kind, 0))
        if boxes_of(frame, kind):
            is_selected = bool(
                selection.box and selection.box.kind is kind and selection.frame in run
            )
            text = f"{frame.attacks[0].damage} damage" if kind is BoxKind.ATTACK else ""
            yield Bar(run[0], run[-1], text, is_selected)
        number = run.stop


def _picking_box(desk: Desk, kind: BoxKind, frame: int, frame_at: FrameAt) -> Drag:
    desk.document.select(frame=frame, box=Slot(kind, 0))
    yield from scrubbing(desk, frame, frame_at)


def _placing(desk: Desk, kind: MarkerKind, frame: int, frame_at: FrameAt) -> Drag:
    """The playhead goes along, to show the picture that the marker is on."""
    place = partial(place_marker, kind=kind, rise=desk.new_launch_speed())
    with one_step(desk.document, f"Place {kind}") as gesture:
        while True:
            gesture.update(desk.edit(partial(place, frame=frame)))
            desk.document.select(frame=frame, box=None, transition=None)
            if (at := (yield)) is None:
                return
            frame = frame_at(at)


def _ranging(
    desk: Desk, position: int, way: Transition, last_frame: int, frame: int, frame_at: FrameAt
) -> Drag:
    """Drags whichever end of the range is nearer."""
    desk.document.select(box=None, transition=position)
    takes_first = abs(frame - way.first) < abs(frame - min(way.last, last_frame))
    fixed, has_moved = way.last if takes_first else way.first, False
    with one_step(desk.document, "Change transition range") as gesture:
        while (at := (yield)) is not None:
            if has_moved := has_moved or frame_at(at) != frame:
                first, last = sorted((fixed, frame_at(at)))
                ranged = partial(replace, first=first, last=last)
                gesture.update(
                    desk.edit(partial(change_transition, position=position, change=ranged))
                )
