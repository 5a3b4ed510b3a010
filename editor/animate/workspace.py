"""The Animate workspace: library, canvas, side tabs and timeline, and their actions."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from editor.animate.actions.clipboard import FrameClipboard
from editor.animate.actions.commands import command_actions, transition_actions
from editor.animate.actions.frames import frame_actions, frame_selection_actions, pose_actions
from editor.animate.actions.playback import playback_actions
from editor.animate.actions.tools import TOOL_HINTS, box_actions, tool_actions
from editor.animate.actions.view import view_actions
from editor.animate.canvas.pane import CanvasPane
from editor.animate.canvas.view import Canvas
from editor.animate.context import AnimateContext, Tool
from editor.animate.graph.ranges import RangeOverlay
from editor.animate.library.panel import Library
from editor.animate.properties import animation_fields
from editor.animate.properties.images import ImageFields
from editor.animate.side_pane import SidePane
from editor.animate.timeline.pane import TimelinePane
from editor.animate.timeline.view import Timeline
from editor.document.document import Document
from editor.document.selection import LEVEL_FIELDS
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.audio import AudioPlayer
from editor.widgets.fields import Field
from editor.widgets.workspace import Workspace, split


class AnimateWorkspace(Workspace):
    """The workspace in which objects and their animations are edited."""

    title, icon = "Animate", "run"
    purpose = "Edit objects: their frames, boxes, events and states."
    manual_page = "docs/animate.md"
    ignored_changes = ("recordings", *LEVEL_FIELDS)
    outliner: Library

    def __init__(self, document: Document, speaker: AudioPlayer) -> None:
        super().__init__(document)
        self.context = AnimateContext(document, speaker)
        self.outliner = Library(self.context, self)
        self.canvas, self.timeline = Canvas(self.context), Timeline(self.context)
        self.canvas_pane = CanvasPane(document, self.canvas)
        self.timeline_pane = TimelinePane(self.context, self.timeline)
        self._pictures = ImageFields(self.context, self)
        self._clipboard = FrameClipboard(self.context)
        self.canvas.overlays.append(RangeOverlay(document, self.canvas))
        self.pages = SidePane(self.context, speaker)
        top = split(
            "CanvasPane-SidePane", Qt.Orientation.Horizontal, (self.canvas_pane, 1), (self.pages, 1)
        )
        self.set_content(
            split(
                "QSplitter-TimelinePane", Qt.Orientation.Vertical, (top, 4), (self.timeline_pane, 3)
            )
        )
        self.setFocusProxy(self.canvas)
        self.context.changed.connect(self.refresh_requested)
        self.canvas.pointed.connect(self.hover_changed)
        self.timeline.pointed.connect(self.hover_changed)

    def action_specs(self) -> Iterator[ActionSpec]:
        yield from self.outliner.action_specs()
        yield from tool_actions(self.context)
        yield from command_actions(self.context)
        yield from transition_actions(self.context)
        yield from box_actions(self.context, lambda: self.canvas.camera.faces_left)
        yield from frame_selection_actions(self.context)
        yield from self._clipboard.action_specs()
        yield from frame_actions(self.context, self)
        yield from pose_actions(self.context)
        yield from playback_actions(self.context)
        yield from self.pages.action_specs()
        yield from view_actions(self.context, self.canvas, self.timeline)

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        self.outliner.add_action_buttons(registry)
        self.canvas_pane.add_action_buttons(registry)
        self.timeline_pane.add_action_buttons(registry)
        self.pages.add_action_buttons(registry)
        # Anywhere else, these keys move through a list or change a number.
        for action in (registry["first-frame"], registry["last-frame"]):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.canvas.addAction(action)
            self.timeline.addAction(action)

    def fields(self) -> Iterable[Field]:
        return animation_fields(self.context, self._pictures, self.outliner.shows_object)

    def hint(self) -> str:
        tool = self.context.tool
        is_about_side = tool is Tool.SELECT or self.pages.bench.bench.setup.is_driven
        return (self.pages.hint() if is_about_side else "") or TOOL_HINTS[tool]

    def refresh(self) -> None:
        self.outliner.refresh()
        self.canvas_pane.refresh()
        self.timeline_pane.refresh()
        self.pages.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.stop()
