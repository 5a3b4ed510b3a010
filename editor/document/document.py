"""The open project, its history and its selection. `apply` is the only way to change it."""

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
from editor.document.selection import Selection, first_selection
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
from formats.io.files import explained
from formats.progress import Progress, unwatched
from formats.registry import native_format
from formats.source import Feature, Source

_CACHED_STEPS = 8
"""A replaced room keeps its meshes and boxes for this many more edits, for a quick undo."""


class Document(QObject):
    """The open project with its undo history, its selection and its file, shared by all views."""

    opened = Signal()
    """Another file has taken this one's place. `changed` follows."""
    changed = Signal(Change)
    """The project, the selection or the saved state is different, as the `Change` says."""
    revealed = Signal()
    """The selection was made from afar, and views should bring it into sight."""
    noted = Signal(str)
    """A word for the status bar: why an edit was refused, or what it cost."""

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.wait_for: Callable[[Project, Level], bool] = lambda project, level: True
        """Makes another level ready to be shown, and says whether the user waited for that."""
        self._start(opened, is_saved=True)

    def load(self, opened: Opened, is_saved: bool = True) -> None:
        """Show another file in this one's place."""
        before = self.project
        self._start(opened, is_saved)
        self.opened.emit()
        self.changed.emit(Change(before, self.project, saved=True, everything=True))
        del before
        gc.collect()  # Some cached results refer to the value that they are stored on.

    def _start(self, opened: Opened, is_saved: bool) -> None:
        project, self.source = opened
        self.history = UndoHistory(project)
        self.saved = project if is_saved else Project(project.name, project.rules)
        """What the file holds."""
        self._gesture: Gesture | None = None
        self._folding: Gesture | None = None
        self.selection = first_selection(opened).within(project)
        self._recent = deque[Project]()

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def folder(self) -> Path:
        """Where file dialogs begin."""
        return self.source.path.parent if self.source else Path.home()

    @property
    def is_modified(self) -> bool:
        return self.project is not self.saved

    @property
    def is_dragging(self) -> bool:
        """Views that are slow to refresh may wait until it is over, when `changed` comes again."""
        return self._gesture is not None

    def apply(self, label: str, edit: Edit, gesture: Gesture | None = None) -> None:
        """An edit that is part of a gesture replaces what the gesture did before."""
        if gesture is not None and gesture is not self._gesture:
            return
        base = gesture.start if gesture else self.history
        try:
            project = follow_spawns(base.project, edit(base.project))
        except (Refused, OutOfBounds) as refusal:
            self.noted.emit(str(refusal))
        else:
            gesture = gesture or self._folding
            self._go_to((gesture.start if gesture else base).then(label, project), gesture)

    @contextmanager
    def folding_into(self, gesture: Gesture) -> Iterator[None]:
        """Plain edits made meanwhile build on each other, and are part of the gesture's step."""
        self._folding = gesture if gesture is self._gesture else None
        try:
            yield
        finally:
            self._folding = None

    def begin(self, label: str) -> Gesture:
        """Start a drag. Any change that is not its own ends it too."""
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
        self.travel(-1)

    def redo(self) -> None:
        self.travel(1)

    def travel(self, steps: int) -> None:
        """Redo this many steps, or below zero undo them."""
        history = self.history
        for _ in range(abs(steps)):
            history = history.redone() if steps > 0 else history.undone()
        self._go_to(history)

    def select_only(self, **changes: Any) -> None:
        """Select in the level, in place of whatever was selected there."""
        nothing: dict[str, object] = {
            "cells": frozenset(),
            "face": None,
            "things": frozenset(),
            "trigger": "",
        }
        self.select(**(nothing | changes))

    def reveal(self, **changes: Any) -> bool:
        """False if that is in another level, and the user would not wait for it."""
        if not self.make_ready(changes.get("level", "")):
            self.refresh_views()  # The list that asked has to go back to the selection.
            return False
        self.select_only(**changes)
        self.revealed.emit()
        return True

    def make_ready(self, name: Id) -> bool:
        """Call it before going to a level. False if the user gave up."""
        level = self.project.levels.get(name)
        return level is None or level is self.level or self.wait_for(self.project, level)

    def select(self, **changes: Any) -> None:
        if fields := self._set_selection(self.selection._replace(**changes)):
            self.changed.emit(Change(self.project, self.project, fields))

    def write(self, path: Path, progress: Progress = unwatched) -> Source:
        """In the format that it was opened in. A sample becomes a project.

        It may run on another thread. Hand what it gives to `saved_as`.
        """
        with explained(path, "written"):
            if self.source is None:
                return native_format().create(self.project, path, progress)
            self.source.save(self.project, path, progress)
        return self.source

    def saved_as(self, source: Source) -> None:
        is_new = source is not self.source  # Its format may disable other fields.
        self.source, self.saved = source, self.project
        self.changed.emit(Change(self.project, self.project, saved=True, everything=is_new))

    def rebase(self, source: Source, label: str, project: Project) -> None:
        """Take a new reading of the file, and go to `project` in one undoable step."""
        self.source, self.saved = source, source.project
        self._go_to(self.history.then(label, project))
        self.changed.emit(Change(self.project, self.project, saved=True, everything=True))

    def replace_assets(self, fresh: list[Asset]) -> None:
        """Put these in place of the saved assets of the same ids, in every undo step alike."""
        successors = {id(self.saved.assets[it.id]): it for it in fresh}
        tables: dict[int, Table[Asset]] = {}
        projects: dict[int, Project] = {}

        def convert(old: Project) -> Project:
            if id(old.assets) not in tables:
                tables[id(old.assets)] = Table(successors.get(id(it), it) for it in old.assets)
            return projects.setdefault(id(old), replace(old, assets=tables[id(old.assets)]))

        history, self.saved = self.history.converted(convert), convert(self.saved)
        self._go_to(history)

    def cannot_store(self, feature: Feature) -> str:
        """Why the open format has no place for this, or nothing if it has."""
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

    def _go_to(self, history: UndoHistory, gesture: Gesture | None = None) -> None:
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
    """Many tries at one edit, which together are one undo step."""

    def __init__(self, document: Document, label: str) -> None:
        self.start = document.history
        self._document, self._label = document, label

    def update(self, edit: Edit) -> None:
        """`edit` gets the project as it was when the gesture began."""
        self._document.apply(self._label, edit, self)

    def cancel(self) -> None:
        self.update(lambda project: project)
