"""Background analysis: rebuilds meshes and navigation, and finds problems, after each edit.

It runs in time slices between input events. A thread would be no better: it holds the GIL for
milliseconds at a time, and painting asks for the GIL hundreds of times.
"""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from editor.checks.problem import Problem
from editor.checks.runner import problems_in
from editor.document.change import Change
from editor.document.document import Document
from editor.edits.level.textures import mesh_of
from engine.model.base import Id
from engine.model.incremental import PerRoom
from engine.model.level import Level
from engine.model.navigation import Navigation
from engine.model.project import Project
from engine.model.room import Room
from engine.nav.build import navigation_build, navigation_of
from formats.format import LimitUsage
from formats.registry import room_format

_SLICE_MS, _PAUSED_MS = 4, 50
_MOST_SECTORS_TO_WAIT_FOR = 20_000
"""Their navigation takes about a tenth of a second to build."""


def is_shown_before_navigation(level: Level) -> bool:
    """Return whether a level's navigation takes so long to build that the map does not wait."""
    sectors = sum(room.floor.size for room in level.rooms)
    return level.navigation is None and sectors > _MOST_SECTORS_TO_WAIT_FOR


class BackgroundAnalyser(QObject):
    """Keeps the selected level's meshes, navigation, problems and limit counters up to date."""

    geometry_ready = Signal()
    """Emitted when meshes and navigation are up to date."""
    finished = Signal()
    """Emitted when the problems are up to date too."""

    def __init__(self, document: Document, should_pause: Callable[[], bool]) -> None:
        super().__init__()
        self._document, self._should_pause = document, should_pause
        self.problems: list[Problem] = []
        self.counters: list[LimitUsage] = []
        self._navigation: tuple[Id, Navigation] | None = None
        self._subject: tuple[Project, Id] | None = None
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._run_slice)
        document.opened.connect(self._reset)
        document.changed.connect(self._on_changed)
        self._schedule()

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def navigation(self) -> Navigation:
        """Return the selected level's navigation, which may be a few edits old.

        That of a very large level is empty until the first analysis has built it.
        """
        level = self._document.level
        assert level is not None
        if self._navigation is None or self._navigation[0] != level.id:
            source = Level("", "") if is_shown_before_navigation(level) else level
            self._navigation = level.id, navigation_of(source, self._document.project.objects)
        return self._navigation[1]

    def _reset(self) -> None:
        self._navigation, self._subject, self.problems = None, None, []
        self._timer.stop()

    def _on_changed(self, change: Change) -> None:
        if self._subject is None or change.edited or "level" in change.selection:
            self._schedule()

    def _schedule(self) -> None:
        self._subject = self._document.project, self._document.selection.level
        # An analysis that is under way goes on, or a long drag would never show its effect.
        if not self.is_busy:
            self._steps = self._analysis_steps()
            self._timer.start(_SLICE_MS)  # The edit is painted first.

    def _run_slice(self) -> None:
        if self._should_pause():
            self._timer.setInterval(_PAUSED_MS)
            return
        clock = QElapsedTimer()
        clock.start()
        self._timer.setInterval(0)
        for _ in self._steps:
            if clock.elapsed() >= _SLICE_MS:
                return
        self._timer.stop()
        self.finished.emit()

    def _analysis_steps(self) -> Iterator[None]:
        while subject := self._subject:
            project, level = subject[0], subject[0].levels.get(subject[1])
            if level is not None:
                yield from _build_meshes.steps(level)
                yield from (build := navigation_build(level, project.objects)).steps()
                self._navigation = level.id, build.finish()
                self.geometry_ready.emit()
            problems = []
            for problem in problems_in(project, self._document.source):
                if self._subject is not subject:
                    break
                problems += [problem] if problem else []
                yield
            counters = []
            if level and self._subject is subject:
                source = self._document.source
                counters = yield from room_format(project).count(project, level, source)
            if self._subject is subject:
                self.problems, self.counters = problems, counters
                return


@PerRoom
def _build_meshes(room: Room, level: Level) -> None:
    mesh_of(level, room.id)
