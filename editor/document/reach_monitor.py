"""Keeps the reach search of the selected level or stage up to date, in other processes."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from editor.checks.problem import Problem
from editor.document.change import Change
from editor.document.document import Document
from editor.edits.level.soft_locks import is_meant
from editor.reach import wording
from editor.reach.client import ReachClient
from editor.reach.layer import ReachLayer
from editor.reach.messages import (
    Answer,
    Failure,
    HeroRoute,
    Job,
    LockInputs,
    Partial,
    Result,
    RouteEnds,
    RouteFound,
)
from editor.reach.relevance import can_matter
from engine.reach.report import Obstacle, Report

_AFTER_EDIT_MS, _AFTER_OPENING_MS, _POLL_MS = 80, 500, 40


class ReachMonitor(QObject):
    """The latest findings. An edit that can change them drops all but the layer at once."""

    changed = Signal()
    """Emitted when the verdict, the problems or the hero's route have changed."""
    progressed = Signal()
    """Emitted when the layer or the percentage has changed."""
    lock_played = Signal(object, object)
    """Emitted with a `SoftLock` and the inputs that lead into it, which may be none."""

    def __init__(self, document: Document, is_automatic: bool) -> None:
        super().__init__()
        self._document, self.is_automatic = document, is_automatic
        self.report: Report | None = None
        self.layer: ReachLayer | None = None
        self.failure: Failure | None = None
        self.percent = 0
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self.not_simulated: list[str] = []
        self.client: ReachClient | None = None
        self._job = Job(0, "", False, None, "")
        self._route: HeroRoute | None = None
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._order)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._take_answers)
        document.opened.connect(self.stop)
        document.changed.connect(self._on_changed)
        self._restart(is_automatic)

    @property
    def is_searching(self) -> bool:
        return self._job.searches and self.report is None and self.failure is None

    def verdict(self) -> str:
        """Return the status bar's line, which is empty if no search is wanted."""
        if self.report:
            return wording.verdict_of(self.report, len(self.not_simulated))
        if self.is_searching:
            return f"{wording.SEARCHING} {self.percent}%" if self.percent else wording.SEARCHING
        return self.failure.message if self.failure and self._job.searches else ""

    def set_automatic(self, is_automatic: bool) -> None:
        self.is_automatic = is_automatic
        if not is_automatic:
            self.stop()
        if self.report is None:
            self._restart(is_automatic)

    def search_now(self) -> None:
        self._restart(True)

    def route_between(self, ends: RouteEnds) -> HeroRoute | None:
        """Return the hero's route, or None while it is being searched for."""
        if ends != self._job.route:
            self._route = None
            self._want(self._job._replace(route=ends))
        if self._route is None and self.failure:
            return Obstacle(self.failure.message)
        return self._route

    def play_into(self, soft_lock: str) -> None:
        """Ask for a way into one of the report's soft locks. `lock_played` follows."""
        self._want(self._job._replace(soft_lock=soft_lock))

    def stop(self) -> None:
        """End the worker processes, and forget all that they have found."""
        self._delay.stop()
        self._close_client()
        self._job = Job(self._job.revision + 1, "", False, None, "")
        self.report = self.layer = self.failure = None
        self.problems, self.notes = [], []
        self.changed.emit()

    def _close_client(self) -> None:
        self._poll.stop()
        if self.client:
            self.client.close()
        self.client = None

    def _on_changed(self, change: Change) -> None:
        place = self._document.selection.level
        is_edited = change.edited and can_matter(change.before, change.after, place)
        if place != self._job.place or is_edited:
            self._restart(self.is_automatic)
        elif self.report and change.edited and "levels" in change.parts:
            self._show_report(self.report)
            self.changed.emit()

    def _restart(self, searches: bool) -> None:
        document, was = self._document, (self.verdict(), self._route)
        place = document.selection.level
        searches = searches and bool(document.level or document.stage)
        if place != self._job.place or not searches:
            self.layer = None
        self.report = self.failure = self._route = None
        self.problems, self.notes, self.percent = [], [], 0
        is_at_work = self._poll.isActive()
        self._job = Job(self._job.revision + 1, place, searches, None, "")
        if searches or is_at_work:
            self._want(self._job)
        if was != (self.verdict(), None):
            self.changed.emit()

    def _want(self, job: Job) -> None:
        self._job = job
        self._delay.start(_AFTER_EDIT_MS if self.client or job.route else _AFTER_OPENING_MS)

    def _order(self) -> None:
        if self._document.is_dragging:
            self._delay.start(_AFTER_EDIT_MS)
            return
        if self.client and self.client.has_ended:
            self._close_client()
        try:
            self.client = self.client or ReachClient()
        except OSError as error:
            self._take(Failure(self._job.revision, f"The reach search cannot start: {error}"))
        else:
            self.client.order(self._document.project, self._job)
            self._poll.start()

    def _take_answers(self) -> None:
        for answer in list(self.client.answers()) if self.client else ():
            if answer is None:
                self._close_client()
                answer = Failure(self._job.revision, "The reach search was ended from outside.")
            if answer.revision == self._job.revision:
                self._take(answer)
        is_routing = self._job.route and self._route is None and not self.failure
        if not (self.is_searching or is_routing or self._job.soft_lock):
            self._poll.stop()

    def _take(self, answer: Answer) -> None:
        match answer:
            case Partial():
                self.layer, self.percent = answer.layer, answer.percent
                self.progressed.emit()
                return
            case Result():
                self.layer = answer.layer
                self._show_report(answer.report)
            case RouteFound() if answer.ends == self._job.route:
                self._route = answer.route
            case LockInputs() if self.report and answer.key == self._job.soft_lock:
                self._job = self._job._replace(soft_lock="")
                lock = next(it for it in self.report.soft_locks if it.key == answer.key)
                self.lock_played.emit(lock, answer.inputs)
            case Failure():
                self.failure, self._job = answer, self._job._replace(soft_lock="")
                self.layer = self.layer if self.report else None
        self.changed.emit()

    def _show_report(self, report: Report) -> None:
        """Word a report for the document as it is, whose marks on soft locks may be newer."""
        project = self._document.project
        if level := project.levels.get(report.level):
            locks = (replace(it, is_meant=is_meant(level, it)) for it in report.soft_locks)
            report = replace(report, soft_locks=tuple(locks))
        self.report = report
        self.problems = list(wording.problems_of(project, report))
        self.notes = list(wording.notes_of(project, report))
        self.not_simulated = wording.not_simulated(project, report.level, self._document.source)
