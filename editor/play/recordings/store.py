"""Every recording at hand: the project's, the runs of this sitting, and files from testers."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from editor.document.document import Document
from editor.edits.recordings import id_for
from editor.play.session import Session
from editor.runs.verdicts import Verdict
from engine.model.base import Id
from engine.model.project import Project
from engine.model.recording import Hold, Recording
from formats.recordings.build import build_of

_MOST_PAST_RUNS = 30


class _Loose(NamedTuple):
    recording: Recording
    played_in: Project | None
    """For a run of this sitting. Its build is worked out when it is wanted, so that F5 is quick."""


class _Judged(NamedTuple):
    project: Project
    recording: Recording
    verdict: Verdict


class RecordingStore(QObject):
    """Only the project's are in the document, so playing never changes that."""

    changed = Signal()

    def __init__(self, document: Document, session: Session) -> None:
        super().__init__(session)
        self._document, self._session = document, session
        self._loose: dict[Id, _Loose] = {}
        self._judged: dict[Id, _Judged] = {}
        self._open: Id = ""
        self._numbers = count(1)
        session.ended.connect(self._close)
        session.forked.connect(self._put_by)
        document.opened.connect(self._forget)

    def every(self) -> list[Recording]:
        """The project's first, and then the others from the latest back."""
        kept = self._document.project.recordings
        loose = (self._stamped(name) for name in reversed(self._loose) if name not in kept)
        return [*sorted(kept, key=lambda each: (each.name.casefold(), each.id)), *loose]

    def count_on(self, level: Id) -> int:
        every = {each.id: each for each, _ in self._loose.values()}
        every.update((each.id, each) for each in self._document.project.recordings)
        return sum(each.setup.level == level for each in every.values())

    def get(self, identifier: Id) -> Recording | None:
        kept = self._document.project.recordings.get(identifier)
        return kept or (self._stamped(identifier) if identifier in self._loose else None)

    def is_kept(self, recording: Recording) -> bool:
        return recording.id in self._document.project.recordings

    def add(self, recording: Recording) -> Recording:
        """A file's recording, under an id of its own unless the same one is here already."""
        for each in self.every():
            if replace(each, id="") == replace(recording, id=""):
                return each
        added = replace(recording, id=id_for(recording.name))
        self._loose[added.id] = _Loose(added, None)
        self.changed.emit()
        return added

    def drop(self, identifier: Id) -> None:
        self._loose.pop(identifier, None)
        self.changed.emit()

    def open(self, recording: Recording, tick: int) -> None:
        self._session.replay(recording, tick)
        self.adopt(recording)

    def adopt(self, recording: Recording) -> None:
        """The running game is this recording, from now on."""
        self._open = recording.id
        self.changed.emit()

    def opened(self) -> Recording | None:
        """The recording that the running game began as. It may have left it since."""
        return self.get(self._open) if self._session.history else None

    def followed(self) -> Recording | None:
        """The opened recording, as long as the running game has had no other input than that."""
        run = self._session.recording()
        return self._origin_of(run) if run else None

    def current(self) -> Recording | None:
        """The running game as a recording. One that follows none has no name yet."""
        if (run := self._session.recording()) is None:
            return None
        origin = self._origin_of(run)
        if origin and origin.ticks >= run.ticks:
            return origin
        build = build_of(self._document.project, run.setup)
        return replace(origin or run, inputs=run.inputs, build=build)

    def named(self, run: Recording, name: str = "") -> Recording:
        if run.id:
            return run
        taken = {each.name for each in self._document.project.recordings}
        name = name or next(it for n in self._numbers if (it := f"Run {n}") not in taken)
        return replace(run, id=id_for(name), name=name)

    def note_verdicts(
        self, project: Project, recordings: Sequence[Recording], verdicts: Sequence[Verdict]
    ) -> None:
        for recording, verdict in zip(recordings, verdicts, strict=True):
            self._judged[recording.id] = _Judged(project, recording, verdict)
        self.changed.emit()

    def verdict_on(self, recording: Recording) -> tuple[Verdict | None, bool]:
        """The latest, and whether the game is still the one that it was reached in."""
        judged = self._judged.get(recording.id)
        if judged is None or _as_tested(judged.recording) != _as_tested(recording):
            return None, False
        return judged.verdict, judged.project.is_same_game(self._document.project)

    def _stamped(self, identifier: Id) -> Recording:
        recording, played_in = self._loose[identifier]
        if played_in and recording.build is None:
            recording = replace(recording, build=build_of(played_in, recording.setup))
            self._loose[identifier] = _Loose(recording, played_in)
        return recording

    def _origin_of(self, run: Recording) -> Recording | None:
        origin = self.get(self._open)
        if origin is None or origin.setup != run.setup:
            return None
        agrees = _begins(run.inputs, origin.inputs) or _begins(origin.inputs, run.inputs)
        return origin if agrees else None

    def _close(self, run: Recording) -> None:
        self._put_by(run)
        self._open = ""

    def _put_by(self, run: Recording) -> None:
        origin = self._origin_of(run)
        if self._session.history and (origin is None or origin.ticks < run.ticks):
            run = self.named(run)
            self._loose[run.id] = _Loose(run, self._session.history.game.project)
            own = [name for name, each in self._loose.items() if each.played_in]
            for name in own[:-_MOST_PAST_RUNS]:
                del self._loose[name]
        self.changed.emit()

    def _forget(self) -> None:
        self._loose, self._judged, self._open, self._numbers = {}, {}, "", count(1)


def _as_tested(recording: Recording) -> object:
    return recording.setup, recording.inputs, recording.expectations


def _begins(whole: tuple[Hold, ...], part: tuple[Hold, ...]) -> bool:
    if not part:
        return True
    last = len(part) - 1
    return (
        len(whole) > last
        and whole[:last] == part[:last]
        and whole[last].buttons == part[last].buttons
        and whole[last].ticks >= part[last].ticks
    )
