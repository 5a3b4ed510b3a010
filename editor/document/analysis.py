"""Works out meshes, navigation and problems after each edit, in slices between input events.

A thread would be no better: it holds Python's lock for milliseconds at a time, and painting asks
for that lock hundreds of times.
"""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from editor.checks.problem import Problem
from editor.checks.runner import build_geometry, problems_in
from editor.document.change import Change
from editor.document.document import Document
from engine.model.base import Id
from engine.model.navigation import Navigation
from engine.model.project import Project
from engine.nav.build import navigation_of
from formats.format import Counter
from formats.registry import room_format

_SLICE, _REST = 4, 50
"""Milliseconds."""


class BackgroundAnalyser(QObject):
    geometry_ready = Signal()
    """Meshes and navigation have caught up."""
    finished = Signal()
    """So have the problems."""

    def __init__(self, document: Document, should_pause: Callable[[], bool]) -> None:
        super().__init__()
        self._document, self._should_pause = document, should_pause
        self.problems: list[Problem] = []
        self.counters: list[Counter] = []
        self._navigation: tuple[Id, Navigation] | None = None
        self._subject: tuple[Project, Id] | None = None
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)
        document.opened.connect(self._forget)
        document.changed.connect(self._follow)
        self._begin()

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def navigation(self) -> Navigation:
        """The selected level's, which may be a few edits old."""
        level = self._document.level
        assert level is not None
        if self._navigation is None or self._navigation[0] != level.id:
            self._navigation = level.id, navigation_of(level, self._document.project.objects)
        return self._navigation[1]

    def _forget(self) -> None:
        self._navigation, self._subject, self.problems = None, None, []
        self._timer.stop()

    def _follow(self, change: Change) -> None:
        if self._subject is None or change.edited or "level" in change.selection:
            self._begin()

    def _begin(self) -> None:
        self._subject = self._document.project, self._document.selection.level
        # A survey that is under way goes on, or a long stroke would never show its effect.
        if not self.is_busy:
            self._steps = self._surveys()
            self._timer.start(_SLICE)  # The edit is painted first.

    def _work(self) -> None:
        if self._should_pause():
            self._timer.setInterval(_REST)
            return
        clock = QElapsedTimer()
        clock.start()
        self._timer.setInterval(0)
        for _ in self._steps:
            if clock.elapsed() >= _SLICE:
                return
        self._timer.stop()
        self.finished.emit()

    def _surveys(self) -> Iterator[None]:
        while subject := self._subject:
            project, level = subject[0], subject[0].levels.get(subject[1])
            if level is not None:
                yield from build_geometry(project, level)
                self._navigation = level.id, navigation_of(level, project.objects)
                self.geometry_ready.emit()
            problems = []
            for problem in problems_in(project, self._document.source, level):
                if self._subject is not subject:
                    break
                problems += [problem] if problem else []
                yield
            if self._subject is subject:
                self.problems = problems
                self.counters = (
                    room_format().counters(project, level, self._document.source) if level else []
                )
                return
