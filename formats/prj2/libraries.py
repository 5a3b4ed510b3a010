"""Loading the libraries that a project names, with placeholders for what they lack."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.objects import Object, Scenery
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, rename_references, with_dependencies
from formats.errors import FormatError
from formats.prj2.paths import PathResolver
from formats.prj2.records import Kind
from formats.prj2.settings import library_paths
from formats.prj2.stored import StoredProject
from formats.progress import Progress, with_progress
from formats.registry import format_of
from formats.source import MissingFile
from formats.tr.catalogue import HEROINE, static_name
from formats.tr.game_objects import game_object
from formats.tr.games import Game
from formats.tr.ids import id_of, number_of
from formats.tr.missing_objects import PLACEHOLDER_TILE, missing_objects, placeholder_mesh
from formats.tr.skins import with_skin
from formats.wad2.library import combined, read_library

NOT_FOUND = "it was not found"

_LEVEL_ENDINGS = (".phd", ".tub", ".tr2")


class Libraries(NamedTuple):
    """All that a project's libraries hold, where the first to have a slot wins."""

    project: Project
    files: dict[str, Path]
    """The file of each written path that was read."""
    in_first: frozenset[Id]
    """The objects and static meshes of the first of those."""
    missing: list[MissingFile]
    placeholders: frozenset[Id]
    """The objects and static meshes that no library has."""


def load_libraries(stored: StoredProject, paths: PathResolver, progress: Progress) -> Libraries:
    found, missing = Project("", stored.game.rules), []
    files: dict[str, Path] = {}
    in_first = frozenset[Id]()
    for number, written in enumerate(
        with_progress(library_paths(stored), "Reading libraries", progress)
    ):
        file = paths.find(written)
        try:
            if file is None:
                raise FormatError(written, NOT_FOUND)
            if file not in files.values():
                library = _read(file, f"library-{number + 1}", stored.game, found)
                found = combined([found, library])
            if not files:
                in_first = frozenset([*found.objects.mapping, *found.scenery.mapping])
            files[written] = file
        except FormatError as error:
            missing.append(MissingFile("library", written, paths.name_of(written), error.cause))
    found = replace(found, objects=with_skin(found.objects, stored.game))
    return _with_placeholders(Libraries(found, files, in_first, missing, frozenset()), stored)


def _read(file: Path, prefix: str, game: Game, earlier: Project) -> Project:
    ending = file.suffix.lower()
    if ending == ".wad2":
        return read_library(
            file, prefix, game, {*earlier.objects.mapping, *earlier.scenery.mapping}
        )
    if ending in _LEVEL_ENDINGS and (level_format := format_of(file)):
        return _as_library(level_format.open(file).project, prefix, game)
    cause = f"a {ending or 'nameless'} library cannot be read. Save it as a .wad2 in WadTool"
    raise FormatError(file, cause)


def _as_library(level: Project, prefix: str, game: Game) -> Project:
    """Return a level's objects as a library has them, with art under ids of their own."""
    art = (ResourceKind.TILES, ResourceKind.ASSETS)

    def new_id(named: Reference) -> Id:
        return f"{prefix}-{named.id}" if named.kind in art else named.id

    kinds = (ResourceKind.OBJECTS, ResourceKind.SCENERY, ResourceKind.SOUNDS)
    wanted = [Reference(kind, it.id) for kind in kinds for it in kind.table_in(level)]
    used = set(with_dependencies(level, wanted))
    tiles = (it for it in level.tiles if Reference(ResourceKind.TILES, it.id) in used)
    assets = (it for it in level.assets if Reference(ResourceKind.ASSETS, it.id) in used)
    objects = (
        game_object(number, game, it.bones, it.animations, it.billboards, in_library=True)
        for it in rename_references(level.objects, new_id)
        if (number := number_of("object", it.id)) is not None
    )
    return Project(
        level.name,
        game.rules,
        objects=Table(objects),
        scenery=rename_references(level.scenery, new_id),
        sounds=rename_references(level.sounds, new_id),
        tiles=Table(replace(rename_references(it, new_id), id=f"{prefix}-{it.id}") for it in tiles),
        assets=Table(type(it)(f"{prefix}-{it.id}", it.read) for it in assets),
    )


def _with_placeholders(libraries: Libraries, stored: StoredProject) -> Libraries:
    project, game = libraries.project, stored.game

    def lacking(kind: Kind, prefix: str, table: Table[Object] | Table[Scenery]) -> list[int]:
        slots = {it.get("slot") for _, it in stored.records.values() if it.kind is kind}
        return [slot for slot in sorted(slots) if id_of(prefix, slot) not in table]

    slots = lacking(Kind.MOVEABLE, "object", project.objects)
    hero = project.objects.get(id_of("object", HEROINE))
    if (hero is None or not hero.animations) and HEROINE not in slots:
        slots.append(HEROINE)
    objects = list(missing_objects(slots, game, project.objects))
    scenery = [
        Scenery(id_of("scenery", slot), static_name(slot, game), placeholder_mesh())
        for slot in lacking(Kind.STATIC, "scenery", project.scenery)
    ]
    if not (objects or scenery):
        return libraries
    project = replace(
        project,
        objects=project.objects.put(*objects),
        scenery=project.scenery.put(*scenery),
        tiles=project.tiles.put(PLACEHOLDER_TILE),
    )
    names = frozenset([*(it.id for it in objects), *(it.id for it in scenery)])
    return libraries._replace(project=project, placeholders=names)
