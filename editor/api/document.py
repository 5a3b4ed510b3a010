"""An opened project, level file or module."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Real
from pathlib import Path

from editor.api.animation import Animation
from editor.api.common import Draft, Error, as_api_errors, named, unknown_name_error
from editor.api.level import Level
from editor.api.reach import Reach, reach_of
from editor.api.run import Run
from editor.checks.runner import problems_in
from editor.compare.differences import differences
from editor.compare.versions import baseline, open_whole
from editor.importing import import_files
from editor.locations import Opened
from editor.lookup import export_job_for, level_named, object_named, unique_names
from editor.reach.searching import search
from editor.terminal import printable
from engine.game.start import start_level, start_stage
from engine.model.buttons import ROOM_BUTTONS, STAGE_BUTTONS
from engine.model.objects import Object
from engine.model.recording import Setup
from formats.outputs import export, save_path
from formats.progress import no_progress
from formats.registry import exporter_for, exporters, native_format


def load(path: str | Path) -> Document:
    """Read a project, a Tomb Raider or Tomb Editor file, an OpenBOR module or `sample:NAME`."""
    with as_api_errors():
        return Document(open_whole(path))


class Document:
    """A project, level file or module to read, edit, play and save. `load` returns one."""

    def __init__(self, opened: Opened) -> None:
        self._draft, self._source = Draft(opened.project), opened.source

    def levels(self) -> list[str]:
        """Return the names of the levels of rooms, and of the stages."""
        project = self._draft.project
        return list(unique_names([*project.levels, *project.stages]).values())

    def objects(self) -> list[str]:
        return list(unique_names(self._draft.project.objects).values())

    def animations(self, object: str) -> list[str]:
        obj = self._object(object)
        return list(unique_names(obj.animations).values())

    def level(self, name: str | None = None) -> Level:
        """Return the level of rooms with this name, or by default the first."""
        return Level(self._draft, named(self._draft.project.levels, name, "level of rooms").id)

    def animation(self, object: str, name: str) -> Animation:
        obj = self._object(object)
        return Animation(self._draft, obj.id, named(obj.animations, name, "animation").id)

    def import_files(self, *paths: str | Path, objects: Iterable[str] = ()) -> list[str]:
        """Import as `sectorsmith import` does, without saving, and return what it would print."""
        names = [objects] if isinstance(objects, str) else list(objects)
        if not paths:
            raise Error("Give a file to import.")
        with as_api_errors():
            files = [Path(path).absolute() for path in paths]
            self._draft.project, report = import_files(self._opened, files, names)
        return list(map(printable, report))

    def run(self, level: str | None = None, *, players: Iterable[str] | None = None) -> Run:
        """Start the game from the document as it is now. Later edits do not affect the run."""
        project = self._draft.project
        with as_api_errors():
            place = level_named(project, level)
            if players is None:
                game = start_level(project, place.id)
            else:
                names = [players] if isinstance(players, str) else players
                chosen = tuple(self._object(name).id for name in names)
                game = start_stage(project, Setup(place.id, players=chosen))
        return Run(game, STAGE_BUTTONS if place.id in project.stages else ROOM_BUTTONS)

    def reach(
        self,
        level: str | None = None,
        *,
        seconds: float | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> Reach:
        """Search for a way to the end, and for soft locks, as `sectorsmith reach` does."""
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise Error(f"{seconds!r} is not a number of seconds.")
        project = self._draft.project
        with as_api_errors():
            place = level_named(project, level).id
            return reach_of(self._opened, search(project, place, seconds, progress or no_progress))

    def problems(self) -> list[str]:
        problems = problems_in(self._draft.project, self._source)
        return [printable(it.message) for it in problems if it]

    def changes_since(self, other: Document) -> list[str]:
        old = baseline(other._opened, self._opened)
        return [printable(str(it)) for it in differences(old, self._draft.project)]

    def save(self, path: str | Path | None = None) -> list[str]:
        """Save in the format that it was read in, and return what was left out or will not work.

        A sample needs a path, and becomes a project.
        """
        with as_api_errors():
            if self._source:
                place = save_path(Path(path or self._source.path).absolute(), self._source)
                self._source.save(self._draft.project, place)
            elif path:
                self._source = native_format().create(self._draft.project, Path(path).absolute())
            else:
                raise Error("A sample is never saved over. Give a path.")
        warnings = self._source.save_warnings(self._draft.project)
        return list(map(printable, [*self._source.left_out, *warnings]))

    def export(
        self,
        path: str | Path,
        format: str | None = None,
        *,
        level: str | None = None,
        object: str | None = None,
        allow_hang: bool = False,
    ) -> list[str]:
        """Export as `sectorsmith convert` does, and return what the output lacks."""
        project = self._opened.project
        exporter = exporters().get(format) if format else exporter_for(Path(path), project)
        if exporter is None:
            raise unknown_name_error(
                "format", format or Path(path).suffix, (each.id for each in exporters())
            )
        with as_api_errors():
            job = export_job_for(self._opened, exporter, level, object)._replace(
                allow_hang=allow_hang
            )
            if reason := exporter.disabled_reason(job):
                raise Error(reason)
            losses = exporter.review(job)
            export(exporter, job, Path(path).absolute())
        return list(map(printable, losses))

    def _object(self, name: str) -> Object:
        with as_api_errors():
            return object_named(self._opened, name)

    @property
    def _opened(self) -> Opened:
        return Opened(self._draft.project, self._source)
