"""The open document: the project being edited, with undo and redo, selection and saving."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from editor.document.change import Change
from editor.document.selection import Selection, initial_selection
from editor.document.undo import UndoHistory
from editor.edits.paths import Edit, Refused
from editor.edits.spawn_tracking import follow_spawns
from editor.locations import Opened
from engine.model.animation import Animation, Frame
from engine.model.art import Asset
from engine.model.base import Id, OutOfBounds, Table
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Room
from engine.model.stage import Stage
from formats.conventions import Conventions
from formats.io.files import reporting_os_errors
from formats.progress import Progress, no_progress
from formats.registry import native_format
from formats.source import Feature, Source

_NOTHING_IN_LEVEL: dict[str, Any] = {
    "cells": frozenset(),
    "face": None,
    "things": frozenset(),
    "trigger": "",
}
_CACHED_STEPS = 8
"""A replaced room keeps its meshes and boxes for this many more edits, for a quick undo."""


class Document(QObject):
    """The open project with its undo history, its selection and its file, shared by all views.

    Every edit goes through `apply`, which makes an undo step and emits `changed`.
    """

    opened = Signal()
    """Emitted when another file has been loaded. `changed` follows."""
    changed = Signal(Change)
    """Emitted when the project, the selection or the saved state changes."""
    revealed = Signal()
    """Emitted when views should scroll the selection into sight."""
    status_message = Signal(str)
    """Emitted with a status bar message, such as why an edit was refused."""

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.level_loader: Callable[[Project, Level], bool] = lambda project, level: True
        """Preloads a level for display, and returns False if the user cancelled."""
        self._reset(opened, is_saved=True)

    def load(self, opened: Opened, is_saved: bool = True) -> None:
        """Replace the document with another file, and start a new undo history."""
        before = self.project
        self._reset(opened, is_saved)
        self.opened.emit()
        self.changed.emit(Change(before, self.project, saved=True, everything=True))
        # Some cached results refer to the value that they are stored on, so only the collector
        # frees them. It goes through the new document too, which a small old one is not worth.
        is_worth_freeing = 2 * _rough_size(before) >= _rough_size(self.project)
        del before
        if is_worth_freeing:
            gc.collect()

    def _reset(self, opened: Opened, is_saved: bool) -> None:
        project, self.source = opened
        self.history = UndoHistory(project)
        self.saved = project if is_saved else Project(project.name, project.rules)
        """The project as it was last read or saved."""
        self._gesture: Gesture | None = None
        self._folding: Gesture | None = None
        self.selection = initial_selection(opened).within(project)
        self._recent = deque[Project]()

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def folder(self) -> Path:
        """Return the folder that file dialogs start in."""
        return self.source.path.parent if self.source else Path.home()

    @property
    def is_modified(self) -> bool:
        return self.project is not self.saved

    @property
    def is_dragging(self) -> bool:
        """Return whether a drag is under way. `changed` is emitted again when it ends."""
        return self._gesture is not None

    def apply(self, label: str, edit: Edit, gesture: Gesture | None = None) -> None:
        """Apply an edit as one undo step. Within a gesture it replaces the gesture's last edit."""
        if gesture is not None and gesture is not self._gesture:
            return
        base = gesture.start if gesture else self.history
        try:
            project = follow_spawns(base.project, edit(base.project))
        except (Refused, OutOfBounds) as refusal:
            self.status_message.emit(str(refusal))
            if gesture is None:
                self.refresh_views()  # Restores the text of a field that was typed in.
        else:
            gesture = gesture or self._folding
            self._set_history((gesture.start if gesture else base).then(label, project), gesture)

    @contextmanager
    def grouping_into(self, gesture: Gesture) -> Iterator[None]:
        """Make the edits applied in this block part of the gesture's undo step, cumulatively."""
        self._folding = gesture if gesture is self._gesture else None
        try:
            yield
        finally:
            self._folding = None

    def begin(self, label: str) -> Gesture:
        """Start a drag's undo step. It lasts until `end`, or until any other edit."""
        self._gesture = Gesture(self, label)
        return self._gesture

    def end(self, gesture: Gesture) -> None:
        if gesture is self._gesture:
            self._gesture = None
            self.refresh_views()

    def refresh_views(self) -> None:
        """Make every view read the document again, such as a field whose input was refused."""
        self.changed.emit(Change(self.project, self.project, everything=True))

    def undo(self) -> None:
        self.move_in_history(-1)

    def redo(self) -> None:
        self.move_in_history(1)

    def move_in_history(self, steps: int) -> None:
        """Redo this many steps, or undo them if `steps` is negative."""
        history = self.history
        for _ in range(abs(steps)):
            history = history.redone() if steps > 0 else history.undone()
        self._set_history(history)

    def select_only(self, **changes: Any) -> None:
        """Clear the selection inside the level, then set these `Selection` fields."""
        self.select(**(_NOTHING_IN_LEVEL | changes))

    def reveal(self, **changes: Any) -> bool:
        """Select something and scroll to it. Return False if loading its level was cancelled."""
        if not self.preload_level(changes.get("level", "")):
            self.refresh_views()  # The list that asked has to go back to the selection.
            return False
        self.select_only(**changes)
        self.revealed.emit()
        return True

    def preload_level(self, name: Id) -> bool:
        """Preload a level before switching to it, and return False if the user cancelled."""
        level = self.project.levels.get(name)
        return level is None or level is self.level or self.level_loader(self.project, level)

    def select(self, **changes: Any) -> None:
        """Set these `Selection` fields. Going to another level clears the selection inside it."""
        if changes.get("level", self.selection.level) != self.selection.level:
            changes = _NOTHING_IN_LEVEL | changes  # Ids repeat from one level to the next.
        if fields := self._set_selection(self.selection._replace(**changes)):
            self.changed.emit(Change(self.project, self.project, fields))

    def write(self, path: Path, progress: Progress = no_progress) -> Source:
        """Save the project in the format that it was opened in. A sample becomes a project.

        This may run on another thread. Pass the result to `saved_as`.
        """
        with reporting_os_errors(path, "written"):
            if self.source is None:
                return native_format().create(self.project, path, progress)
            self.source.save(self.project, path, progress)
        return self.source

    def mark_saved(self, source: Source) -> None:
        is_new = source is not self.source  # Its format may disable other fields.
        self.source, self.saved = source, self.project
        self.changed.emit(Change(self.project, self.project, saved=True, everything=is_new))

    def rebase(self, source: Source, label: str, project: Project) -> None:
        """Switch to a reloaded `source`, and go to `project` in one undo step."""
        self.source, self.saved = source, source.project
        self._set_history(self.history.then(label, project))
        self.changed.emit(Change(self.project, self.project, saved=True, everything=True))

    def replace_assets(self, fresh: list[Asset]) -> None:
        """Put these in place of the saved assets of the same ids, in every undo step alike.

        One that was not saved before is added to each step that has no asset of its id.
        """
        saved = self.saved.assets
        replacements = {id(saved[it.id]): it for it in fresh if it.id in saved}
        new = [it for it in fresh if it.id not in saved]
        tables: dict[int, Table[Asset]] = {}
        projects: dict[int, Project] = {}

        def convert(old: Project) -> Project:
            if id(old.assets) not in tables:
                rows = [replacements.get(id(it), it) for it in old.assets]
                tables[id(old.assets)] = Table(rows + [it for it in new if it.id not in old.assets])
            return projects.setdefault(id(old), replace(old, assets=tables[id(old.assets)]))

        history, self.saved = self.history.converted(convert), convert(self.saved)
        self._set_history(history)

    def cannot_store(self, feature: Feature) -> str:
        """Return why the open format cannot store this feature, or "" if it can."""
        return self.source.cannot_store.get(feature, "") if self.source else ""

    @property
    def conventions(self) -> Conventions:
        return self.source.conventions if self.source else Source.conventions

    @property
    def level(self) -> Level | None:
        return self.project.levels.get(self.selection.level)

    @property
    def stage(self) -> Stage | None:
        return self.project.stages.get(self.selection.level)

    @property
    def room(self) -> Room | None:
        return self.level.rooms.get(self.selection.room) if self.level else None

    @property
    def object(self) -> Object | None:
        return self.project.objects.get(self.selection.object)

    @property
    def animation(self) -> Animation | None:
        return self.object.animations.get(self.selection.animation) if self.object else None

    @property
    def frame(self) -> Frame | None:
        frames = self.animation.frames if self.animation else ()
        return frames[self.selection.frame] if frames else None

    def _set_history(self, history: UndoHistory, gesture: Gesture | None = None) -> None:
        ends_drag = self.is_dragging and gesture is None
        self._gesture = gesture
        if history is not self.history or ends_drag:
            before, self.history = self.project, history
            self._clear_old_caches(before)
            fields = self._set_selection(self.selection)
            everything = ends_drag or before is self.project
            self.changed.emit(Change(before, self.project, fields, everything=everything))

    def _set_selection(self, wanted: Selection) -> frozenset[str]:
        """Select what exists of `wanted`, and return the names of the fields that changed."""
        old, self.selection = self.selection, wanted.within(self.project)
        pairs = zip(Selection._fields, old, self.selection, strict=True)
        return frozenset(name for name, was, now in pairs if was != now)

    def _clear_old_caches(self, before: Project) -> None:
        """Free the derived data of rooms that only the undo history still holds."""
        self._recent.append(before)
        if len(self._recent) > _CACHED_STEPS:
            oldest = self._recent.popleft()
            gone = set(map(id, Change(oldest, self.project).replaced_rooms()))
            for value in Change(oldest, self._recent[0]).replaced_rooms():
                if id(value) in gone:
                    value.cache.clear()


class Gesture:
    """A drag's undo step, in which each update replaces the one before."""

    def __init__(self, document: Document, label: str) -> None:
        self.start = document.history
        self._document, self._label = document, label

    def update(self, edit: Edit) -> None:
        """Apply `edit` to the project as it was when the gesture began."""
        self._document.apply(self._label, edit, self)

    def cancel(self) -> None:
        self.update(lambda project: project)


def _rough_size(project: Project) -> int:
    sectors = sum(room.flags.size for level in project.levels for room in level.rooms)
    return len(project.objects) + sectors // 32
