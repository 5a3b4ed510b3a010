"""The one selection, shared by every view."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from editor.edits.boxes import Slot, box_in
from engine.model.base import Id, Identified, Table
from engine.model.project import Project
from engine.model.room import Cell

Row = TypeVar("Row", bound=Identified)


class Selection(NamedTuple):
    level: Id = ""
    """A level of rooms, or a stage."""
    room: Id = ""
    cells: frozenset[Cell] = frozenset()
    item: Id = ""
    trigger: Id = ""

    object: Id = ""
    animation: Id = ""
    frame: int = 0
    box: Slot | None = None
    transition: int | None = None

    def within(self, project: Project) -> Selection:
        """What is left of the selection in a project, so that no view meets an id that is gone."""
        return self._within_levels(project)._within_objects(project)

    def _within_levels(self, project: Project) -> Selection:
        level = None if self.level in project.stages else _or_first(project.levels, self.level)
        place = level or _or_first(project.stages, self.level)
        room = _or_first(level.rooms, self.room) if level else None
        return self._replace(
            level=place.id if place else "",
            room=room.id if room else "",
            cells=frozenset(
                filter(room.holds, self.cells) if room and room.id == self.room else ()
            ),
            item=self.item if level and self.item in level.items else "",
            trigger=self.trigger if level and self.trigger in level.triggers else "",
        )

    def _within_objects(self, project: Project) -> Selection:
        kind = _or_first(project.objects, self.object)
        animation = _or_first(kind.animations, self.animation) if kind else None
        frames = animation.frames if animation else ()
        frame = max(min(self.frame, len(frames) - 1), 0)
        transitions = range(len(animation.transitions) if animation else 0)
        return self._replace(
            object=kind.id if kind else "",
            animation=animation.id if animation else "",
            frame=frame,
            box=self.box if self.box and frames and box_in(frames[frame], self.box) else None,
            transition=self.transition if self.transition in transitions else None,
        )


def _or_first(table: Table[Row], identifier: Id) -> Row | None:
    return table.get(identifier) or table.first()
