"""The tool in hand, the map's layers and the sector keys, which Level and Play share."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QPointF, Qt, Signal

from editor.edits.paths import in_level
from editor.edits.sectors import move_ceiling, move_floor, reshape
from editor.edits.triggers import remove_trigger
from editor.level.tools import BIG_STEP, TOOLS, Spot, Stroke, Tool
from editor.render.plan import Layers, Plan
from editor.shell.actions import Act
from editor.shell.document import Document
from editor.shell.drags import Drag
from engine.model.memo import by_identity
from engine.model.room import Room

_HEIGHT_KEYS = (
    ("Q", "Raise floor", move_floor, 1),
    ("A", "Lower floor", move_floor, -1),
    ("W", "Raise ceiling", move_ceiling, 1),
    ("S", "Lower ceiling", move_ceiling, -1),
)

_plan_of = by_identity(keep=1)(
    lambda level, objects, room, layers: Plan(level, objects, room, layers)
)


class Toolbox(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.tool = TOOLS[0]
        self._layers = Layers()
        document.opened.connect(lambda: self.show(flipped=False))

    @property
    def layers(self) -> Layers:
        """The flip state follows the selected room, if that exists in only one."""
        level, room = self.document.level, self.document.room
        if level and room and (room.id in level.alternates or room.alternate in level.alternates):
            return self._layers._replace(flipped=room.id in level.alternates)
        return self._layers

    def show(self, **layers: Any) -> None:
        self._layers = self._layers._replace(**layers)
        if "flipped" in layers and (level := self.document.level):
            twins = zip(*(level.layout(state).values() for state in (False, True)), strict=True)
            for pair in twins:
                if self.document.room in pair:
                    self.document.select(room=pair[layers["flipped"]].id)
                    break
        self.changed.emit()

    def plan(self) -> Plan | None:
        document = self.document
        if document.level is None or not document.level.rooms:
            return None
        return _plan_of(
            document.level, document.project.objects, document.selection.room, self.layers
        )

    def begin(
        self, pixel: QPointF, spot_of: Callable[[QPointF], Spot], held: Qt.KeyboardModifier
    ) -> Drag | None:
        plan, is_shifted = self.plan(), bool(held & Qt.KeyboardModifier.ShiftModifier)
        if plan is None:
            return None
        return self.tool.drag(Stroke(self.document, plan, spot_of(pixel), spot_of, is_shifted))

    def hint(self) -> str:
        level = self.document.level
        trigger = level.triggers.get(self.document.selection.trigger) if level else None
        if self.tool.id == "trigger" and trigger and not trigger.actions:
            return "Now click the item that this trigger sets off."
        return self.tool.hint

    def reshape_selection(
        self, label: str, change: Callable[..., Room], **arguments: object
    ) -> None:
        selection = self.document.selection
        change = partial(change, cells=selection.cells, **arguments)
        edit = in_level(selection.level, lambda level: reshape(level, selection.room, change))
        self.document.apply(label, edit)

    def delete_trigger(self) -> None:
        selection = self.document.selection
        edit = in_level(selection.level, partial(remove_trigger, trigger=selection.trigger))
        self.document.apply("Delete trigger", edit)

    def acts(self) -> Iterator[Act]:
        document = self.document
        for tool in TOOLS:
            yield Act(
                f"tool-{tool.id}",
                tool.title,
                partial(self._take, tool),
                "Level",
                (tool.key,),
                tool.icon,
                tool.hint,
                obstacle=lambda: "" if document.room else "This file has no rooms.",
                is_on=partial(lambda each: each is self.tool, tool),
            )
        for held, clicks in (("", 1), ("Shift+", BIG_STEP)):
            for key, label, change, sign in _HEIGHT_KEYS:
                yield Act(
                    f"height-{held}{key}",
                    f"{label.title()} {clicks} Clicks" if held else label.title(),
                    partial(self.reshape_selection, label, change, clicks=sign * clicks),
                    "Level",
                    (held + key,),
                    obstacle=lambda: "" if document.selection.cells else "Select sectors first.",
                    starts_group=key == "Q",
                )
        yield Act(
            "delete-trigger",
            "Delete Trigger",
            self.delete_trigger,
            "Level",
            ("Del",),
            obstacle=lambda: "" if document.selection.trigger else "Select a trigger first.",
            starts_group=True,
        )

    def _take(self, tool: Tool) -> None:
        self.tool = tool
        self.changed.emit()
