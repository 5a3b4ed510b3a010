"""The available recordings: the project's, recent runs, and opened files."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from editor.document.document import Document
from editor.edits.recordings import new_recording_id
from editor.play.session import Session
from editor.runs.verdicts import Verdict
from engine.model.base import Id
from engine.model.project import Project
from engine.model.recording import Hold, Recording
from formats.recordings.build import build_of

_MAX_PAST_RUNS = 30


class _Unsaved(NamedTuple):
    recording: Recording
    played_in: Project | None
    """The project of a recent run. Its build digest is computed lazily, to keep F5 quick."""


class _TestResult(NamedTuple):
    project: Project
    recording: Recording
    verdict: Verdict


class RecordingStore(QObject):
    """Lists recordings and caches their test results, without changing the document."""

    changed = Signal()

    def __init__(self, document: Document, session: Session) -> None:
        super().__init__(session)
        self._document, self._session = document, session
        self._unsaved: dict[Id, _Unsaved] = {}
        self._results: dict[Id, _TestResult] = {}
        self._opened_id: Id = ""
        self._numbers = count(1)
        session.ended.connect(self._close)
        session.forked.connect(self._add_past_run)
        document.opened.connect(self._reset)

    def all_recordings(self) -> list[Recording]:
        """Return the project's recordings by name, then the others, newest first."""
        kept = self._document.project.recordings
        unsaved = (self._with_build(name) for name in reversed(self._unsaved) if name not in kept)
        return [*sorted(kept, key=lambda each: (each.name.casefold(), each.id)), *unsaved]

    def count_for_level(self, level: Id) -> int:
        every = {each.id: each for each, _ in self._unsaved.values()}
        every.update((each.id, each) for each in self._document.project.recordings)
        return sum(each.setup.level == level for each in every.values())

    def get(self, recording_id: Id) -> Recording | None:
        kept = self._document.project.recordings.get(recording_id)
        return kept or (self._with_build(recording_id) if recording_id in self._unsaved else None)

    def is_in_project(self, recording: Recording) -> bool:
        return recording.id in self._document.project.recordings

    def add(self, recording: Recording) -> Recording:
        """Add a recording under a new id and return it, or return an equal one already listed."""
        for each in self.all_recordings():
            if replace(each, id="") == replace(recording, id=""):
                return each
        added = replace(recording, id=new_recording_id(recording.name))
        self._unsaved[added.id] = _Unsaved(added, None)
        self.changed.emit()
        return added

    def remove(self, recording_id: Id) -> None:
        self._unsaved.pop(recording_id, None)
        self.changed.emit()

    def open(self, recording: Recording, tick: int) -> None:
        self._session.replay(recording, tick)
        self.set_opened(recording)

    def set_opened(self, recording: Recording) -> None:
        """Make this the recording that the running game follows."""
        self._opened_id = recording.id
        self.changed.emit()

    def opened(self) -> Recording | None:
        """Return the recording that the run began as, even if its input has since diverged."""
        return self.get(self._opened_id) if self._session.history else None

    def followed(self) -> Recording | None:
        """Return the opened recording, if the run's input still agrees with it."""
        run = self._session.recording()
        return self._origin_of(run) if run else None

    def current(self) -> Recording | None:
        """Return the run as a recording, which is unnamed unless it follows one."""
        if (run := self._session.recording()) is None:
            return None
        origin = self._origin_of(run)
        if origin and origin.ticks >= run.ticks:
            return origin
        build = build_of(self._document.project, run.setup)
        return replace(origin or run, inputs=run.inputs, build=build)

    def with_name(self, run: Recording, name: str = "") -> Recording:
        """Return a run with an id and a name: its own, or `name`, or the next "Run N"."""
        if run.id:
            return run
        taken = {each.name for each in self._document.project.recordings}
        name = name or next(it for n in self._numbers if (it := f"Run {n}") not in taken)
        return replace(run, id=new_recording_id(name), name=name)

    def store_verdicts(
        self, project: Project, recordings: Sequence[Recording], verdicts: Sequence[Verdict]
    ) -> None:
        for recording, verdict in zip(recordings, verdicts, strict=True):
            self._results[recording.id] = _TestResult(project, recording, verdict)
        self.changed.emit()

    def verdict_on(self, recording: Recording) -> tuple[Verdict | None, bool]:
        """Return the latest test result, and whether the game is unchanged since that test."""
        result = self._results.get(recording.id)
        if result is None or _test_key(result.recording) != _test_key(recording):
            return None, False
        return result.verdict, result.project.is_same_game(self._document.project)

    def _with_build(self, recording_id: Id) -> Recording:
        recording, played_in = self._unsaved[recording_id]
        if played_in and recording.build is None:
            recording = replace(recording, build=build_of(played_in, recording.setup))
            self._unsaved[recording_id] = _Unsaved(recording, played_in)
        return recording

    def _origin_of(self, run: Recording) -> Recording | None:
        origin = self.get(self._opened_id)
        if origin is None or origin.setup != run.setup:
            return None
        agrees = _starts_with(run.inputs, origin.inputs) or _starts_with(origin.inputs, run.inputs)
        return origin if agrees else None

    def _close(self, run: Recording) -> None:
        self._add_past_run(run)
        self._opened_id = ""

    def _add_past_run(self, run: Recording) -> None:
        origin = self._origin_of(run)
        if self._session.history and (origin is None or origin.ticks < run.ticks):
            run = self.with_name(run)
            self._unsaved[run.id] = _Unsaved(run, self._session.history.game.project)
            own = [name for name, each in self._unsaved.items() if each.played_in]
            for name in own[:-_MAX_PAST_RUNS]:
                del self._unsaved[name]
        self.changed.emit()

    def _reset(self) -> None:
        self._unsaved, self._results, self._opened_id, self._numbers = {}, {}, "", count(1)


def _test_key(recording: Recording) -> object:
    return recording.setup, recording.inputs, recording.expectations


def _starts_with(whole: tuple[Hold, ...], part: tuple[Hold, ...]) -> bool:
    if not part:
        return True
    last = len(part) - 1
    return (
        len(whole) > last
        and whole[:last] == part[:last]
        and whole[last].buttons == part[last].buttons
        and whole[last].ticks >= part[last].ticks
    )
