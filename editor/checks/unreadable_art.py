"""Checks for images and sounds in use that Sectorsmith or OpenBOR cannot read.

Each file is decoded once, in the pauses after a document has opened.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec.structs import replace

from editor.checks.objects.missing import MOST_OBJECTS, first_uses
from editor.checks.problem import Problem, ProblemLocation
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.incremental import latest
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in
from engine.model.stage import Stage
from formats.conventions import Conventions
from formats.errors import FormatError
from formats.images import opened_image
from formats.source import Source
from formats.sprites.sounds import mono_wav

_LFS_POINTER = b"version https://git-lfs"
_MAX_FILES = 500_000

_User: TypeAlias = Object | Stage | Table[Any]
"""What uses files: an object, a stage, or the table of tiles or of sounds."""


def check(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield a problem for each such file, and None where an editor can pause."""
    if source is None or not source.has_art_files:
        return
    conventions = source.conventions
    warned, listed = {it.subject for it in source.load_warnings}, set[Id]()
    faults = _error_cache(project.assets, conventions)
    users: list[_User] = [*project.objects, *project.stages, project.tiles]
    users += [] if conventions.has_music_files else [project.sounds]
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
    if content.startswith(_LFS_POINTER):
        return "is only a Git LFS pointer; run `git lfs pull`"
    try:
        if is_sound and (why := conventions.why_not_played(content)):
            return why
        if is_sound:
            mono_wav(Asset.from_bytes(asset.id, content), 8000, bits=8)
        elif not asset.id.lower().endswith(".act"):
            with opened_image(content, asset.id) as image:
                image.load()
    except FormatError as error:
        return error.cause
    return conventions.why_not_drawn(content)
