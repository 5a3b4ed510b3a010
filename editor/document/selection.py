"""The one selection, shared by every view."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple, TypeVar

from editor.edits.level.things import things_of
from editor.edits.objects.boxes import BoxSlot, box_in
from editor.edits.objects.transitions import connections_from
from editor.locations import Opened
from engine.model.base import Id, Identified, Table
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import Cell, Paint
from engine.model.stage import Stage

Row = TypeVar("Row", bound=Identified)

LEVEL_FIELDS = ("room", "cells", "face", "things", "trigger")
"""The fields of a `Selection` that say what is selected inside the level."""
OBJECT_FIELDS = ("object", "animation", "frame", "picked", "box", "bone", "transition")
"""The fields of a `Selection` that say what is selected in Animate."""


class SelectedFrames(NamedTuple):
    """Several selected frames of one animation."""

    object: Id
    animation: Id
    frames: tuple[int, ...]


class Selection(NamedTuple):
    """What is selected in the level and in Animate, by id."""

    level: Id = ""
    """A level of rooms, or a stage."""
    room: Id = ""
    cells: frozenset[Cell] = frozenset()
    face: Paint | None = None
    """The selected face of the room. Its `tile` is ignored."""
    things: frozenset[Id] = frozenset()
    """Items, cameras, lights and the like, or the parts of a stage."""
    trigger: Id = ""

    object: Id = ""
    animation: Id = ""
    frame: int = 0
    picked: SelectedFrames | None = None
    """The selected frames. They are deselected when `frame` leaves their range."""
    box: BoxSlot | None = None
    bone: int | None = None
    transition: int | None = None
    """An index into the animation's outgoing connections, in which transitions come first."""

    @property
    def frames(self) -> tuple[int, ...]:
        """Return the frames to edit, in order: the selected ones, or else the current one."""
        return self.picked.frames if self.picked else (self.frame,)

    def within(self, project: Project) -> Selection:
        """Return the selection without whatever the project no longer has."""
        return self._within_levels(project)._within_objects(project)

    def _within_levels(self, project: Project) -> Selection:
        level = None if self.level in project.stages else _get_or_first(project.levels, self.level)
        place = level or _get_or_first(project.stages, self.level)
        room = _get_or_first(level.rooms, self.room) if level else None
        return self._replace(
            level=place.id if place else "",
            room=room.id if room else "",
            cells=frozenset(
                filter(room.has_cell, self.cells) if room and room.id == self.room else ()
            ),
            face=self.face if room and room.id == self.room else None,
            things=frozenset(self.things & _selectable_ids(place) if self.things else ()),
            trigger=self.trigger if level and self.trigger in level.triggers else "",
        )

    def _within_objects(self, project: Project) -> Selection:
        obj = _get_or_first(project.objects, self.object)
        animation = _get_or_first(obj.animations, self.animation) if obj else None
        frames = animation.frames if animation else ()
        frame = max(min(self.frame, len(frames) - 1), 0)
        connections = connections_from(obj, animation.id) if obj and animation else ()
        return self._replace(
            object=obj.id if obj else "",
            animation=animation.id if animation else "",
            frame=frame,
            picked=self.picked if animation and self._is_picked_valid(frame, len(frames)) else None,
            bone=self.bone if obj and self.bone in range(len(obj.bones)) else None,
            box=self.box if self.box and frames and box_in(frames[frame], self.box) else None,
            transition=self.transition if self.transition in range(len(connections)) else None,
        )

    def _is_picked_valid(self, frame: int, count: int) -> bool:
        is_here = self.picked is not None and self.picked[:2] == (self.object, self.animation)
        return is_here and self.frames[0] <= frame <= self.frames[-1] < count


def initial_selection(opened: Opened) -> Selection:
    """Return the initial selection: the hero and its room, or the model that the path named."""
    project, source = opened
    heroes = [it for it in project.objects if it.behaviour in ("explorer", "player")]
    # A module may have a blank player that only serves its menus.
    hero = next((it.id for it in sorted(heroes, key=lambda it: "walk" not in it.roles)), "")
    level = project.levels.first()
    room = next((item.room for item in level.items if item.object == hero), "") if level else ""
    return Selection(room=room, object=(source.focus if source else "") or hero, animation="idle")


def _selectable_ids(place: Level | Stage | None) -> Set[Id]:
    if isinstance(place, Stage):
        return {part.id for parts in (place.walls, place.holes, place.entries) for part in parts}
    return things_of(place).keys() if place else set()


def _get_or_first(table: Table[Row], identifier: Id) -> Row | None:
    return table.get(identifier) or table.first()
