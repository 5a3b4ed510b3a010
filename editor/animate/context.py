"""State shared by the Animate panes: the current tool, playback and common edits."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.animate.graph.actions import delete_connection
from editor.animate.playback import Playback
from editor.document.document import Document
from editor.document.selection import SelectedFrames
from editor.edits.objects import boxes, frames
from editor.edits.objects.boxes import BoxSlot
from editor.edits.objects.call_frames import in_frames
from editor.edits.objects.platforms import platform_run
from editor.edits.paths import Change, Edit, in_animation, setting
from editor.widgets.audio import AudioPlayer
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation, Frame, Pose
from engine.model.base import Id
from engine.model.commands import Command
from engine.model.features import feature_of
from engine.model.objects import Object
from formats.source import Feature


class Tool(StrEnum):
    """What a drag on the Animate canvas edits: a box, the platform, the offset or the pose."""

    SELECT = "select"
    BODY = "body"
    ATTACK = "attack"
    PLATFORM = "platform"
    OFFSET = "offset"
    POSE = "pose"


class CurrentFrame(NamedTuple):
    """The current frame, with its animation and object."""

    obj: Object
    animation: Animation
    frame: Frame


class AnimateContext(QObject):
    """Gives each Animate pane the document, the current tool, playback and common edits."""

    changed = Signal()

    def __init__(self, document: Document, audio: AudioPlayer) -> None:
        super().__init__()
        self.document, self._audio = document, audio
        self.playback = Playback(document, self.play_sound)
        self.one_frame_only = False
        self.open_groups: set[str] = set()
        """The titles of the inspector's folded groups that are open."""
        self._tool = Tool.SELECT
        self.playback.changed.connect(self.changed)
        document.opened.connect(partial(self.set_tool, Tool.SELECT))

    @property
    def current(self) -> CurrentFrame | None:
        """Return the current object, animation and frame, or None if there is no frame."""
        document = self.document
        obj, animation, frame = document.object, document.animation, document.frame
        return CurrentFrame(obj, animation, frame) if obj and animation and frame else None

    @property
    def is_playing(self) -> bool:
        return self.playback.is_on

    @property
    def is_skeletal(self) -> bool:
        frame = self.document.frame
        return frame is not None and isinstance(frame.picture, Pose)

    @property
    def tool(self) -> Tool:
        """Return the current tool, or Select while that tool is disabled on this frame."""
        return Tool.SELECT if self.tool_disabled_reason(self._tool) else self._tool

    def set_tool(self, tool: Tool) -> None:
        self._tool = tool
        if tool in (Tool.PLATFORM, Tool.OFFSET, Tool.POSE):
            self.document.select(box=None, transition=None)
        self.changed.emit()

    def toggle_group(self, title: str) -> None:
        """Open or close one of the inspector's folded groups."""
        self.open_groups ^= {title}
        self.changed.emit()

    def stop(self) -> None:
        self.playback.stop()

    def play_sound(self, sound: Id) -> None:
        self._audio.play(self.document.project, sound)

    def edit(self, change: Change[Animation]) -> Edit:
        """Return a project edit that applies `change` to the selected animation."""
        selection = self.document.selection
        return in_animation(selection.object, selection.animation, change)

    def apply(self, label: str, change: Change[Animation]) -> None:
        self.document.apply(label, self.edit(change))

    def object_edit(self, change: Callable[..., Object], **arguments: Any) -> Edit:
        """Return an edit that calls `change` on the whole object, whose links may need updating."""
        selection = self.document.selection
        return in_frames(
            selection.object,
            selection.animation,
            partial(change, animation=selection.animation, **arguments),
        )

    def select_frames(self, numbers: Iterable[int], frame: int | None = None) -> None:
        """Select frames. The playhead goes to `frame`, or stays; if not selected, to the first."""
        selection, ordered = self.document.selection, tuple(sorted(numbers))
        frame = selection.frame if frame is None else frame
        picked = SelectedFrames(selection.object, selection.animation, ordered) if ordered else None
        is_among = not ordered or frame in ordered
        self.document.select(picked=picked, frame=frame if is_among else ordered[0])

    def selected_or_all_frames(self, at_least: int = 2) -> tuple[int, ...]:
        """Return the selected frames if there are `at_least` that many, or else all frames."""
        picked, animation = self.document.selection.picked, self.document.animation
        if picked and len(picked.frames) >= at_least:
            return picked.frames
        return tuple(range(len(animation.frames) if animation else 0))

    def frames_of_box(self, slot: BoxSlot) -> list[int]:
        """Return the frames that an edit to this box of the current frame applies to."""
        animation, frame = self.document.animation, self.document.selection.frame
        if animation is None:
            return []
        span = self._frames_to_edit(boxes.box_run(animation, frame, slot))
        return [number for number in span if boxes.box_in(animation.frames[number], slot)]

    def frames_of_platform(self) -> Iterable[int]:
        animation = self.document.animation
        return (
            self._frames_to_edit(platform_run(animation, self.document.selection.frame))
            if animation
            else ()
        )

    def new_launch_speed(self) -> float:
        """Return the upward speed for a new jumpframe: about enough to jump its own height."""
        return 100 if self.is_skeletal else 3

    def frame_disabled_reason(self, feature: Feature | None = None) -> str:
        if self.document.frame is None:
            return "Select an animation first."
        return self.document.cannot_store(feature) if feature else ""

    def tool_disabled_reason(self, tool: Tool) -> str:
        animation = self.document.animation
        match tool:
            case Tool.SELECT:
                return ""
            case Tool.OFFSET:
                return (
                    "Only a sprite has an offset."
                    if self.is_skeletal
                    else self.frame_disabled_reason()
                )
            case Tool.POSE:
                is_posed = self.is_skeletal and animation and animation.keyframes
                return self.frame_disabled_reason() or (
                    "" if is_posed else "It has no keyframes to pose."
                )
            case _:
                return self.frame_disabled_reason(Feature.BOXES)

    def why_no_command(self, animation: Animation, frame: int | None, command: Command) -> str:
        """Return why the file cannot store a command there, or the rule set would not run it."""
        reason = self.document.conventions.command_disabled_reason(animation, frame, command)
        return reason or why_not_run(self.document.project.rules, feature_of(command))

    def delete_selected(self) -> None:
        if slot := self.document.selection.box:
            span = self.frames_of_box(slot)
            self.document.select(box=None)
            self.apply(f"Delete {slot.kind} box", partial(boxes.remove_box, frames=span, slot=slot))
        else:
            delete_connection(self.document)

    def delete_platform(self) -> None:
        span, change = self.frames_of_platform(), setting(platform=None)
        self.apply("Delete platform", partial(frames.change_frames, frames=span, change=change))

    def _frames_to_edit(self, run: range) -> Iterable[int]:
        """Return the selected frames if there are several, or else `run`."""
        selection = self.document.selection
        if self.one_frame_only:
            return [selection.frame]
        return selection.frames if len(selection.frames) > 1 else run
