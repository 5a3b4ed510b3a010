"""Pictures and sounds in use that Sectorsmith or OpenBOR cannot read.

Each file is decoded once, in the pauses after a document has opened.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from editor.checks.objects.missing import MOST_OBJECTS, first_uses
from editor.checks.problem import Problem, Where
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, Shelf, named_by
from engine.model.stage import Stage
from formats.errors import FormatError
from formats.images import opened_image
from formats.openbor.asset_checks import has_local_palette
from formats.source import Source
from formats.sprites.sounds import is_playable_wav, mono_wav

_LFS_POINTER = b"version https://git-lfs"
_MOST_FILES = 500_000
_BETWEEN_PAUSES = 500


def check(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield a problem for each such file, and None where an editor can pause."""
    # A Tomb Raider 1 level's art is made by its reader.
    if source is None or source.format == "tr1":
        return
    is_module = source.format == "openbor"
    seen = {it.subject for it in source.load_warnings}
    faults = _faults(project.assets, is_module)
    for count, (file, is_sound, where) in enumerate(_uses(project, is_module)):
        if count % _BETWEEN_PAUSES == 0:
            yield None
        # Other checks list the files that are missing.
        if file in seen or not (asset := project.assets.get(file)):
            continue
        seen.add(file)
        if file not in faults:
            faults[file] = _fault(asset, is_sound, is_module)
            yield None
        if fault := faults[file]:
            what = "sound" if is_sound else "picture"
            message = f"The {what} {file} {fault}."
            yield Problem(message, where, subject=file, cause=f"{what} {fault}", place=file)


def _uses(project: Project, is_module: bool) -> Iterator[tuple[Id, bool, Where]]:
    """Yield each file that is used, whether it is a sound, and where."""
    for part in (*project.objects, *project.stages):
        for named, where in _named_in(part):
            if named.shelf is Shelf.ASSETS:
                yield named.id, False, where
            elif sound := project.sounds.get(named.id):
                yield from ((file, True, where) for file in sound.files)
    yield from ((tile.image, False, Where()) for tile in project.tiles if tile.image)
    if not is_module:  # In a module, the rest is music.
        yield from ((file, True, Where()) for sound in project.sounds for file in sound.files)


@identity_cache(keep=MOST_OBJECTS)
def _named_in(part: Object | Stage) -> list[tuple[Reference, Where]]:
    if isinstance(part, Stage):
        uses = [(named, Where(part.id)) for named in named_by(part)]
    else:
        uses = [(it, Where(object=part.id, animation=at.id)) for it, at in first_uses(part).items()]
        header = replace(part, animations=Table(), bones=())
        uses += [(named, Where(object=part.id)) for named in named_by(header)]
    return [(named, where) for named, where in uses if named.shelf in (Shelf.ASSETS, Shelf.SOUNDS)]


@identity_cache(keep=2)
def _faults(assets: Table[Asset], is_module: bool) -> dict[Id, str]:
    """Return the results so far for these assets, which are quicker to look up than `_fault`'s."""
    return {}


@identity_cache(keep=_MOST_FILES)
def _fault(asset: Asset, is_sound: bool, is_module: bool) -> str:
    """Return the end of a sentence about the file, or nothing if it can be read."""
    try:
        content = asset.read()
    except FormatError as error:
        return "is behind a link that leads out" if "leads out" in error.cause else error.cause
    if content.startswith(_LFS_POINTER):
        return "is only a Git LFS pointer; run `git lfs pull`"
    try:
        if is_sound and is_module and not is_playable_wav(content):
            return "is not a whole PCM WAV of 8 or 16 bits, so OpenBOR does not play it"
        if is_sound:
            mono_wav(Asset.holding(asset.id, content), 8000, bits=8)
        elif not asset.id.lower().endswith(".act"):
            with opened_image(content, asset.id) as image:
                image.load()
    except FormatError as error:
        return error.cause
    if is_module and content.startswith(b"GIF") and has_local_palette(content):
        return "is a GIF with a local colour table, which OpenBOR refuses"
    return ""
