"""A figure on its canvas, over the timeline of its animation."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QScrollArea

from editor.animate.canvas import Canvas
from editor.animate.desk import Desk
from editor.animate.properties import animation_fields
from editor.animate.timeline import Timeline
from editor.edits.boxes import BoxKind
from editor.shell.actions import Act
from editor.shell.document import Document
from editor.shell.fields import Field
from editor.shell.outliner import Key, Node, Outliner
from editor.shell.speaker import Speaker
from editor.shell.workspace import Workspace, split
from engine.model.base import Table
from engine.model.memo import by_identity
from engine.model.objects import Object
from formats.source import Feature

_SELECTING = (
    "Drag a box or its handles. On the timeline, drag to scrub, or drag a marker. Space plays."
)
_TOOLS = (
    (None, "Select", "1", "cursor-default-outline"),
    (BoxKind.BODY, "Body Box", "2", "human-handsdown"),
    (BoxKind.ATTACK, "Attack Box", "3", "sword"),
)


class AnimateWorkspace(Workspace):
    title, icon = "Animate", "run"
    outliner: Outliner

    def __init__(self, document: Document, speaker: Speaker) -> None:
        super().__init__(document)
        self.desk = Desk(document, speaker)
        self.outliner = Outliner("objects, animations", self._pick)
        document.opened.connect(self.outliner.search.clear)
        self.canvas, self.timeline = Canvas(self.desk), Timeline(self.desk)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.timeline)
        self.fill_with(split(Qt.Orientation.Vertical, (self.canvas, 5), (scroller, 3)))
        self.setFocusProxy(self.canvas)
        self.desk.changed.connect(self.stale)

    def acts(self) -> Iterator[Act]:
        desk, act = self.desk, partial(Act, menu="Animate", obstacle=self.desk.why_no_frame)
        for kind, title, key, icon in _TOOLS:
            yield act(
                f"draw-{kind or 'nothing'}",
                title,
                partial(desk.take, kind),
                keys=(key,),
                icon=icon,
                hint=_hint(kind),
                obstacle=partial(desk.why_no_frame, Feature.BOXES) if kind else str,
                is_on=partial(lambda each: desk.drawing is each, kind),
            )
        yield act(
            "add-sound",
            "Add Sound",
            desk.add_sound,
            keys=("S",),
            icon="volume-plus",
            hint="Play a sound on this frame.",
            obstacle=desk.why_no_sound,
            starts_group=True,
        )
        yield act(
            "add-transition",
            "Add Transition",
            desk.add_transition,
            keys=("T",),
            icon="arrow-decision-outline",
            hint="Open a way to another state, from this frame on.",
            obstacle=partial(desk.why_no_frame, Feature.STATES),
        )
        yield act(
            "insert-frame",
            "Insert Frame",
            desk.duplicate_frame,
            keys=("Ins",),
            hint="Put a copy of this frame after it. Markers and ranges stay on their frames.",
            obstacle=partial(desk.why_no_frame, Feature.DELAYS),
        )
        yield act(
            "delete-frame",
            "Delete Frame",
            desk.delete_frame,
            keys=("Shift+Del",),
            obstacle=desk.why_no_deleting,
        )
        yield act(
            "delete-part",
            "Delete Box or Transition",
            desk.delete_selected,
            keys=("Del",),
            obstacle=self._why_no_part,
        )
        yield act(
            "preview",
            "Preview",
            desk.toggle_playing,
            keys=("Space",),
            icon="motion-play-outline",
            hint="Play this animation over and over.",
            is_on=lambda: desk.is_playing,
            starts_group=True,
        )
        yield act("previous-frame", "Previous Frame", partial(desk.step, -1), keys=("Left",))
        yield act("next-frame", "Next Frame", partial(desk.step, 1), keys=("Right",))
        yield Act(
            "side-view",
            "Side View",
            self.canvas.frame_figure,
            "View",
            ("F",),
            "image-filter-center-focus",
            "Fit the figure into the canvas, seen from its side.",
        )

    def fields(self) -> Iterable[Field]:
        return animation_fields(self.desk)

    def hint(self) -> str:
        return _hint(self.desk.drawing)

    def refresh(self) -> None:
        selection = self.document.selection
        self.outliner.show_nodes(
            _nodes(self.document.project.objects), (selection.object, selection.animation)
        )
        self.canvas.refresh()
        self.timeline.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.desk.stop()

    def _why_no_part(self) -> str:
        selection = self.document.selection
        is_selected = selection.box or selection.transition is not None
        return "" if is_selected else "Select a box or a transition first."

    def _pick(self, key: Key) -> None:
        kind, animation = key
        self.document.select(object=kind, animation=animation, frame=0, box=None, transition=None)


def _hint(drawing: BoxKind | None) -> str:
    return (
        f"Drag on the canvas to draw a new {drawing} box on this frame." if drawing else _SELECTING
    )


@by_identity(keep=1)
def _nodes(objects: Table[Object]) -> list[Node]:
    return [
        Node(
            (kind.id, ""),
            kind.name,
            "human" if kind.bones else "image-outline",
            tuple(Node((kind.id, each.id), each.name, "filmstrip") for each in kind.animations),
        )
        for kind in objects
    ]
