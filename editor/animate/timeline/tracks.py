"""The timeline's tracks: the bars that each shows, and the drag that a press starts."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from editor.animate import colours
from editor.animate.command_kinds import MARKER_HINTS
from editor.animate.context import AnimateContext, Tool
from editor.animate.graph.labels import describe_condition, link_of, name_of
from editor.animate.timeline.track_drags import (
    FrameAt,
    drag_commands,
    drag_marker,
    drag_playhead,
    drag_range,
)
from editor.descriptions import describe_command
from editor.edits.objects import boxes, frames
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.objects.frames import MarkerKind
from editor.edits.objects.platforms import platform_run
from editor.edits.objects.transitions import (
    Connection,
    change_connection,
    connections_by_source,
    connections_from,
)
from editor.edits.paths import Change, Edit, in_object, setting
from editor.widgets import theme
from editor.widgets.drags import Drag
from engine.model.animation import Animation, Motion, Transition
from engine.model.fighter import Cancel
from engine.model.objects import Object
from formats.source import Feature

_BOX_HINTS = {BoxKind.BODY: "Where it can be hit.", BoxKind.ATTACK: "Where it hits others."}
_EXTEND_HINT = "Drag an end to extend or shorten it."
_LOOP_HINT = "What follows the last frame. Drag an end of a loop to move it."


class Bar(NamedTuple):
    """A range of frames that is drawn as one bar on a track."""

    first: int
    last: int
    text: str = ""
    is_selected: bool = False
    remove: Change[Animation] | None = None

    @property
    def frames(self) -> range:
        return range(self.first, self.last + 1)


class Track(NamedTuple):
    """One row of the timeline."""

    title: str
    colour: theme.Colour
    bars: list[Bar]
    press: Callable[[Bar | None, int, FrameAt], Drag]
    """Starts a drag, given the bar that was pressed, if any, and the frame."""
    hint: str
    when_empty: str = ""

    def bar_on(self, frame: int) -> Bar | None:
        return next((bar for bar in self.bars if frame in bar.frames), None)


class Tracks:
    """Builds an animation's tracks, leaving out those that the open format cannot store."""

    def __init__(self, context: AnimateContext, obj: Object, animation: Animation) -> None:
        self._context, self._document = context, context.document
        self._object, self._animation = obj, animation

    def __iter__(self) -> Iterator[Track]:
        cannot_store, animation = self._document.cannot_store, self._animation
        if not cannot_store(Feature.MARKERS):
            yield from map(self._marker_track, MarkerKind)
        yield self._loop_track()
        if not cannot_store(Feature.BOXES):
            for kind in BoxKind:
                most = max(len(boxes.boxes_of(frame, kind)) for frame in animation.frames)
                yield from (
                    self._box_track(BoxSlot(kind, position)) for position in range(max(most, 1))
                )
            yield self._platform_track()
            if (motion := self._motion_track()).bars or not self._context.is_skeletal:
                yield motion
        yield self._command_track()
        for position, connection in enumerate(connections_from(self._object, animation.id)):
            if isinstance(connection.part, Transition | Cancel):
                yield self._transition_track(position, connection, connection.part)
        if entrances := self._entry_bars():
            yield Track(
                "Entered from",
                theme.faint,
                entrances,
                self._scrub,
                "Where other animations lead into this one.",
            )

    def _marker_track(self, kind: MarkerKind) -> Track:
        marker, remove = kind.of(self._animation), partial(frames.remove_marker, kind=kind)
        bars = (
            [Bar(marker.frame, marker.frame, f"frame {marker.frame}", remove=remove)]
            if marker
            else []
        )
        return Track(
            kind.capitalize(),
            colours.MARKER_COLOURS[kind],
            bars,
            lambda _, frame, frame_at: drag_marker(self._context, kind, frame, frame_at),
            f"{MARKER_HINTS[kind]} Drag it, or remove it with a right click.",
            "Click to place it",
        )

    def _loop_track(self) -> Track:
        animation, context, last = self._animation, self._context, len(self._animation.frames) - 1
        span, following = frames.loop_of(animation), animation.next
        if span is None and following:
            then = f"Next: {name_of(self._object, following.animation)}, frame {following.frame}"
            return Track("Loop", colours.LOOP, [], self._scrub, _LOOP_HINT, then)

        def set_range(first: int, last: int) -> Edit:
            return context.edit(partial(frames.place_loop, first=first, last=last))

        def press(_: Bar | None, frame: int, frame_at: FrameAt) -> Drag:
            is_whole = span is None or not animation.loop
            held = (frame, last) if span is None else span
            return drag_range(
                context, "Change loop", held, frame, frame_at, set_range, from_start=is_whole
            )

        remove = setting(loop=None) if animation.loop else None
        bars = [Bar(*span, f"back to frame {span[0]}", remove=remove)] if span else []
        return Track(
            "Loop", colours.LOOP, bars, press, _LOOP_HINT, "Click the frame that the loop starts on"
        )

    def _box_track(self, slot: BoxSlot) -> Track:
        animation, selection = self._animation, self._document.selection

        def bar(run: range) -> Bar:
            frame = animation.frames[run[0]]
            box = boxes.boxes_of(frame, slot.kind)[slot.position]
            is_attack = slot.kind is BoxKind.ATTACK
            words = [f"{frame.attacks[slot.position].damage} damage"] if is_attack else []
            text = ", ".join([*words, f"on {box.bone}"] if box.bone else words)
            is_selected = selection.box == slot and selection.frame in run
            remove = partial(boxes.remove_box, frames=run, slot=slot)
            return Bar(run[0], run[-1], text, is_selected, remove)

        runs = self._runs(partial(boxes.box_run, slot=slot))
        return Track(
            f"{slot.kind.capitalize()} {slot.position + 1 if slot.position else ''}".strip(),
            colours.BOX_COLOURS[slot.kind],
            [bar(run) for run in runs if boxes.box_in(animation.frames[run[0]], slot)],
            partial(self._drag_run, f"{slot.kind} box", partial(boxes.extend_box, slot=slot), slot),
            f"{_BOX_HINTS[slot.kind]} {_EXTEND_HINT}",
            f"Draw one with the {slot.kind.capitalize()} Box tool",
        )

    def _platform_track(self) -> Track:
        def press(bar: Bar | None, frame: int, frame_at: FrameAt) -> Drag:
            if bar:
                self._context.set_tool(Tool.PLATFORM)
            spread = partial(frames.extend_frame_field, field="platform")
            return self._drag_run("platform", spread, None, bar, frame, frame_at)

        bars = [
            Bar(run[0], run[-1], f"{area.height:g} high", remove=_clear_field("platform", run))
            for run in self._runs(platform_run)
            if (area := self._animation.frames[run[0]].platform)
        ]
        return Track(
            "Platform", colours.PLATFORM, bars, press, f"What others can stand on. {_EXTEND_HINT}"
        )

    def _motion_track(self) -> Track:
        same = partial(frames.frame_run, is_same=lambda one, other: one.motion == other.motion)
        bars = [
            Bar(run[0], run[-1], _describe_motion(motion), remove=_clear_field("motion", run))
            for run in self._runs(same)
            if (motion := self._animation.frames[run[0]].motion)
        ]
        press = partial(
            self._drag_run, "motion", partial(frames.extend_frame_field, field="motion"), None
        )
        return Track(
            "Motion",
            colours.MOTION,
            bars,
            press,
            f"How far it moves on entering each frame. {_EXTEND_HINT}",
        )

    def _command_track(self) -> Track:
        def press(bar: Bar | None, frame: int, frame_at: FrameAt) -> Drag:
            return (drag_commands if bar else drag_playhead)(self._context, frame, frame_at)

        describe = partial(describe_command, self._document.project)
        count = len(self._animation.frames)
        bars = [
            Bar(
                n,
                n,
                ", ".join(map(describe, frame.commands)),
                remove=_clear_field("commands", [n], ()),
            )
            for n, frame in enumerate(self._animation.frames)
            if frame.commands
        ]
        if at_end := ", ".join(map(describe, self._animation.end_commands)):
            bars.append(Bar(count, count, f"At the end: {at_end}"))
        return Track(
            "Commands",
            colours.COMMAND,
            bars,
            press,
            "Sounds and other commands. Add them in the inspector, and drag them to another frame.",
        )

    def _transition_track(
        self, position: int, connection: Connection, part: Transition | Cancel
    ) -> Track:
        def set_range(first: int, last: int) -> Edit:
            return in_object(
                self._object.id,
                partial(change_connection, connection=connection, first=first, last=last),
            )

        def press(_: Bar | None, frame: int, frame_at: FrameAt) -> Drag:
            self._document.select(box=None, transition=position)
            label = f"Change {connection.kind} range"
            return drag_range(
                self._context, label, (part.first, part.last), frame, frame_at, set_range
            )

        link, cue = link_of(connection), describe_condition(self._object, connection)
        text = name_of(self._object, connection.target) + (f", frame {link.frame}" if link else "")
        bar = Bar(part.first, part.last, text, position == self._document.selection.transition)
        title = f"→ {cue}" if link else f"Cancel {cue}"
        return Track(
            title,
            colours.CONNECTION_COLOURS[connection.kind],
            [bar],
            press,
            "The frames on which this transition can happen. Drag an end, or the middle.",
        )

    def _entry_bars(self) -> list[Bar]:
        """Return a bar for each frame, other than the first, that another animation jumps to."""
        name = self._animation.id
        links = sorted(
            (link.frame, name_of(self._object, source))
            for source, connections in connections_by_source(self._object).items()
            for connection in connections
            if connection.target == name != source and (link := link_of(connection)) and link.frame
        )
        return [
            Bar(frame, frame, ", ".join(dict.fromkeys(source for _, source in group)))
            for frame, group in groupby(links, lambda link: link[0])
        ]

    def _runs(self, run_round: Callable[[Animation, int], range]) -> Iterator[range]:
        """Yield the consecutive runs of frames that `frame_run` divides the animation into."""
        number = 0
        while number < len(self._animation.frames):
            yield (run := run_round(self._animation, number))
            number = run.stop

    def _scrub(self, _: Bar | None, frame: int, frame_at: FrameAt) -> Drag:
        return drag_playhead(self._context, frame, frame_at)

    def _drag_run(
        self,
        noun: str,
        spread: Callable[..., Animation],
        slot: BoxSlot | None,
        bar: Bar | None,
        frame: int,
        frame_at: FrameAt,
    ) -> Drag:
        context = self._context
        if bar is None:
            return drag_playhead(context, frame, frame_at)

        def set_range(first: int, last: int) -> Edit:
            return context.edit(partial(spread, run=bar.frames, onto=range(first, last + 1)))

        if slot:
            context.set_tool(Tool.SELECT)
        context.document.select(frame=frame, box=slot, transition=None)
        return drag_range(
            context, f"Extend {noun}", (bar.first, bar.last), frame, frame_at, set_range
        )


def _clear_field(field: str, numbers: range | list[int], empty: object = None) -> Change[Animation]:
    return partial(frames.change_frames, frames=numbers, change=setting(**{field: empty}))


def _describe_motion(motion: Motion) -> str:
    steps = ((motion.forward, "→", "←"), (motion.up, "↑", "↓"), (motion.right, "near ", "far "))
    words = [f"{more if by > 0 else less}{abs(by)}" for by, more, less in steps if by]
    return " ".join(words if motion.hover is None else [*words, f"at {motion.hover}"])
