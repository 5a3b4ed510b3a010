"""The Animate workspace: library, canvas, side tabs and timeline, and their actions."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from editor.animate.actions.clipboard import FrameClipboard
from editor.animate.actions.commands import command_acts
from editor.animate.actions.frames import frame_acts, picking_acts
from editor.animate.actions.playback import playback_acts
from editor.animate.actions.poses import pose_acts
from editor.animate.actions.tools import TOOL_HINTS, box_acts, tool_acts
from editor.animate.actions.transitions import transition_acts
from editor.animate.actions.view import view_acts
from editor.animate.canvas.pane import CanvasPane
from editor.animate.canvas.view import Canvas
from editor.animate.context import AnimateContext, Tool
from editor.animate.graph.ranges import RangeOverlay
from editor.animate.library.panel import Library
from editor.animate.properties import animation_fields
from editor.animate.properties.pictures import PictureFields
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
        self._pictures = PictureFields(self.context, self)
        self._clipboard = FrameClipboard(self.context)
        self.canvas.overlays.append(RangeOverlay(document, self.canvas))
        self.pages = SidePane(self.context, speaker)
        top = split(
            "CanvasPane-SidePane", Qt.Orientation.Horizontal, (self.canvas_pane, 1), (self.pages, 1)
        )
        self.fill_with(
            split(
                "QSplitter-TimelinePane", Qt.Orientation.Vertical, (top, 4), (self.timeline_pane, 3)
            )
        )
        self.setFocusProxy(self.canvas)
        self.context.changed.connect(self.stale)
        self.canvas.pointed.connect(self.pointed)
        self.timeline.pointed.connect(self.pointed)

    def acts(self) -> Iterator[ActionSpec]:
        yield from self.outliner.acts()
        yield from tool_acts(self.context)
        yield from command_acts(self.context)
        yield from transition_acts(self.context)
        yield from box_acts(self.context, lambda: self.canvas.camera.faces_left)
        yield from picking_acts(self.context)
        yield from self._clipboard.acts()
        yield from frame_acts(self.context, self)
        yield from pose_acts(self.context)
        yield from playback_acts(self.context)
        yield from self.pages.acts()
        yield from view_acts(self.context, self.canvas, self.timeline)

    def place_acts(self, registry: ActionRegistry) -> None:
        self.outliner.place_acts(registry)
        self.canvas_pane.place_acts(registry)
        self.timeline_pane.place_acts(registry)
        self.pages.place_acts(registry)
        # Anywhere else, these keys move through a list or change a number.
        for action in (registry["first-frame"], registry["last-frame"]):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.canvas.addAction(action)
            self.timeline.addAction(action)

    def fields(self) -> Iterable[Field]:
        return animation_fields(self.context, self._pictures, self.outliner.shows_object)

    def hint(self) -> str:
        tool = self.context.tool
        is_about_side = tool is Tool.SELECT or self.pages.bench.bench.rig.is_driven
        return (self.pages.hint() if is_about_side else "") or TOOL_HINTS[tool]

    def refresh(self) -> None:
        self.outliner.refresh()
        self.canvas_pane.refresh()
        self.timeline_pane.refresh()
        self.pages.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.stop()
