"""Checks for images and sounds in use that Sectorsmith or OpenBOR cannot read.

Each file is decoded once, in the pauses after a document has opened.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from typing import Any, TypeAlias

from msgspec.structs import replace

from editor.checks.objects.missing import MOST_OBJECTS, first_uses
from editor.checks.problem import Problem, ProblemLocation
from editor.runs.workers import SPAWN, core_count, init_worker
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.incremental import latest
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in
from engine.model.stage import Stage
from formats.conventions import Conventions
from formats.errors import LFS_POINTER, ONLY_LFS_POINTER, FormatError
from formats.images import opened_image
from formats.source import Source
from formats.sprites.sounds import mono_wav

_MAX_FILES = 500_000
_MIN_FILES_PER_PROCESS = 4000
"""This many small pictures take about as long to decode as a process takes to start."""
_MOST_PROCESSES, _BATCH = 8, 200
"""More processes would wait for the one that reads the files."""

_User: TypeAlias = Object | Stage | Table[Any]
"""What uses files: an object, a stage, or the table of tiles or of sounds."""


def check(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield a problem for each such file, and None where an editor can pause."""
    if source is None or not source.has_art_files:
        return
    conventions = source.conventions
    warned, listed = {it.subject for it in source.load_warnings}, set[Id]()
    faults = _error_cache(project.assets, conventions)
    users = _users(project, conventions)
    # Those whose files can all be read, by their identity.
    inputs = project.sounds, project.assets, conventions, warned
    passed = latest(project.assets, check, inputs, dict[int, _User])
    for gone in passed.keys() - map(id, users):
        passed.pop(gone, None)
    for user in [it for it in users if id(it) not in passed]:
        is_faultless = True
        for file, is_sound, where in _files_of(user, project):
            # Other checks list the files that are missing.
            if file in warned or not (asset := project.assets.get(file)):
                continue
            if file not in faults:
                faults[file] = _read_error(asset, is_sound, conventions)
                yield None
            if fault := faults[file]:
                is_faultless, what = False, "sound" if is_sound else "picture"
                if file not in listed:
                    listed.add(file)
                    message = f"The {what} {file} {fault}."
                    yield Problem(message, where, subject=file, cause=f"{what} {fault}", place=file)
        if is_faultless:
            passed[id(user)] = user
        yield None


def decode_on_all_cores(project: Project, source: Source | None) -> None:
    """Decode a document's files in other processes if they are many, so that `check` need not."""
    jobs = min(core_count(), len(project.assets) // _MIN_FILES_PER_PROCESS, _MOST_PROCESSES)
    if source is None or not source.has_art_files or jobs < 2:
        return
    from concurrent.futures import ProcessPoolExecutor  # Slow to import.

    conventions, is_sound = source.conventions, dict[Id, bool]()
    for user in _users(project, conventions):
        for file, as_sound, _ in _files_of(user, project):
            is_sound.setdefault(file, as_sound)
    faults, files = _error_cache(project.assets, conventions), list(is_sound)
    # `check` does whatever is left, and so reports the files that cannot be read.
    with suppress(OSError, BrokenExecutor), ProcessPoolExecutor(jobs, SPAWN, init_worker) as pool:
        running = deque[Future[dict[Id, str]]]()
        for start in range(0, len(files), _BATCH):
            batch = []
            for file in files[start : start + _BATCH]:
                with suppress(KeyError, FormatError):
                    batch.append((file, project.assets[file].read(), is_sound[file]))
            running.append(pool.submit(_decode_errors, batch, conventions))
            if len(running) > 2 * jobs:
                faults.update(running.popleft().result())
        for each in running:
            faults.update(each.result())


def _decode_errors(files: list[tuple[Id, bytes, bool]], conventions: Conventions) -> dict[Id, str]:
    return {file[0]: _decode_error(*file, conventions) for file in files}


def _users(project: Project, conventions: Conventions) -> list[_User]:
    users: list[_User] = [*project.objects, *project.stages, project.tiles]
    return users if conventions.has_music_files else [*users, project.sounds]


def _files_of(user: _User, project: Project) -> Iterator[tuple[Id, bool, ProblemLocation]]:
    """Yield each file that is used, whether it is a sound, and where."""
    nowhere = ProblemLocation()
    if isinstance(user, Object | Stage):
        for named, where in _file_references(user):
            if named.kind is ResourceKind.ASSETS:
                yield named.id, False, where
            elif sound := project.sounds.get(named.id):
                yield from ((file, True, where) for file in sound.files)
    elif user is project.tiles:
        yield from ((tile.image, False, nowhere) for tile in user if tile.image)
    else:
        yield from ((file, True, nowhere) for sound in user for file in sound.files)


@identity_cache(keep=MOST_OBJECTS)
def _file_references(part: Object | Stage) -> list[tuple[Reference, ProblemLocation]]:
    if isinstance(part, Stage):
        uses = [(named, ProblemLocation(part.id)) for named in references_in(part)]
    else:
        uses = [
            (it, ProblemLocation(object=part.id, animation=at.id))
            for it, at in first_uses(part).items()
        ]
        header = replace(part, animations=Table(), bones=())
        uses += [(named, ProblemLocation(object=part.id)) for named in references_in(header)]
    return [
        (named, where)
        for named, where in uses
        if named.kind in (ResourceKind.ASSETS, ResourceKind.SOUNDS)
    ]


@identity_cache(keep=2)
def _error_cache(assets: Table[Asset], conventions: Conventions) -> dict[Id, str]:
    """Return a dict for `check` to fill with each asset's read error, kept while `assets` is.

    A lookup in it is faster than a hit in `_read_error`'s own cache.
    """
    return {}


@identity_cache(keep=_MAX_FILES)
def _read_error(asset: Asset, is_sound: bool, conventions: Conventions) -> str:
    """Return why a file cannot be read, as the end of a sentence, or "" if it can."""
    try:
        content = asset.read()
    except FormatError as error:
        return "is behind a link that leads out" if "leads out" in error.cause else error.cause
    return _decode_error(asset.id, content, is_sound, conventions)


def _decode_error(file: Id, content: bytes, is_sound: bool, conventions: Conventions) -> str:
    if content.startswith(LFS_POINTER):
        return ONLY_LFS_POINTER
    try:
        if is_sound and (why := conventions.why_not_played(content)):
            return why
        if is_sound:
            mono_wav(Asset.from_bytes(file, content), 8000, bits=8)
        elif not file.lower().endswith(".act"):
            with opened_image(content, file) as image:
                image.load()
    except FormatError as error:
        return error.cause
    return conventions.why_not_drawn(content)
