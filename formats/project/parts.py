"""Which file of a project folder holds what.

Git takes two additions at the end of one list for a conflict, but never two new files. So whatever
people add side by side has a file of its own.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any, Protocol, TypeVar
from urllib.parse import quote
from zlib import crc32

import msgspec
from msgspec.structs import asdict, astuple, replace

from engine.model.animation import Keyframes
from engine.model.art import Asset, Sound, Tile
from engine.model.base import Frozen, Id, Table, natural_order
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.navigation import LinkOverride
from engine.model.objects import Bone, Object, Scenery
from engine.model.project import ModuleLayout, Project, levels_in_order
from engine.model.recording import Recording
from engine.model.room import Room
from engine.model.trigger import Trigger
from formats.project.game_file import GameFile
from formats.project.imported import MeshFile, NavigationFile
from formats.project.migration import VERSION as VERSION
from formats.project.stage_order import StageFile, in_order, stage_files
from formats.recordings import folder as recordings
from formats.registry import room_format, text_format

INDEX = "project.json"
_MODULE, _GAME = "module.json", "game.json"

Value = TypeVar("Value")

_LONGEST_NAME = 120
_NOT_PORTABLE = re.compile(r"[A-Z]|^(con|prn|aux|nul|com\d|lpt\d|)$")
"""Capitals, the names of Windows's devices, and no name at all."""

_IN_LEVEL: dict[str, type] = {
    "items": Item,
    "triggers": Trigger,
    "viewpoints": Viewpoint,
    "sound_sources": SoundSource,
    "links": LinkOverride,
}
"""A level's tables, each of which is a folder with a file to a row."""


class Index(Frozen, frozen=True):
    """The contents of project.json."""

    version: int
    name: str
    rules: str
    game: str = ""
    """The game whose numbers its objects have, such as `TR1X` or `TR4`. Empty is its rule set's."""


class ObjectFile(Object, frozen=True):
    """An object as it is stored."""

    source_version: int = 1
    """2 if the fields hold all that version 2 reads from the `source` texts, or from a level. With
    1 the texts are read again, and a level's object gets the game's rules where it has none."""


class Rig(Frozen, frozen=True):
    """An object's bulky art, kept apart from the events that people edit and merge."""

    bones: tuple[Bone, ...] = ()
    keyframes: dict[Id, Keyframes] = msgspec.field(default_factory=dict)


class TileFile(Frozen, frozen=True):
    tiles: Table[Tile]


KINDS: dict[str, type] = {
    INDEX: Index,
    _MODULE: ModuleLayout,
    _GAME: GameFile,
    "levels/*/level.json": Level,
    "levels/*/rooms/*.json": Room,
    **{f"levels/*/{field}/*.json": kind for field, kind in _IN_LEVEL.items()},
    "levels/*/meshes/*.json": MeshFile,
    "levels/*/navigation.json": NavigationFile,
    "stages/*.json": StageFile,
    "objects/*.json": ObjectFile,
    "rigs/*.json": Rig,
    "scenery/*.json": Scenery,
    "tiles/*.json": TileFile,
    "sounds/*.json": Sound,
}


class Folder(Protocol):
    """What `join` reads a project's files from."""

    def load(self, name: str, kind: type[Value]) -> Value: ...

    def load_if_there(self, name: str, kind: type[Value]) -> Value | None: ...

    def names(self, pattern: str) -> list[str]: ...

    def refuse(self, name: str, cause: str) -> Exception: ...


def kind_of(name: str) -> type | None:
    """Return the type that a file holds, from its path in or above the project's folder."""
    path = PurePosixPath(name)
    # Longer patterns first: an object may be called `module` or `project`.
    patterns = sorted(KINDS, key=lambda pattern: "/" not in pattern)
    return next((KINDS[pattern] for pattern in patterns if path.match(pattern)), None)


def split(project: Project) -> Iterator[tuple[str, object]]:
    """Yield each file of a project: its path in the folder, and its value or asset."""
    yield INDEX, Index(VERSION, project.name, project.rules, project.game)
    if project.module:
        yield _MODULE, project.module
    if game := GameFile.of(project):
        yield _GAME, game
    yield from _split_tiles(project.tiles)
    for sound in project.sounds:
        yield f"sounds/{_file_name(sound.id)}.json", sound
    for level in project.levels:
        yield from _split_level(level)
    for stage in stage_files(project.stages):
        yield f"stages/{_file_name(stage.id)}.json", stage
    for scenery in project.scenery:
        yield f"scenery/{_file_name(scenery.id)}.json", scenery
    for obj in project.objects:
        keyframes = {each.id: each.keyframes for each in obj.animations if each.keyframes}
        events = Table(replace(each, keyframes=None) for each in obj.animations)
        bare = replace(obj, bones=(), animations=events)
        # The mark keeps the next opening from putting back what the user has taken away.
        version = 2 if _has_source(obj) or _upgraded(project, obj) is not obj else 1
        yield (
            f"objects/{_file_name(obj.id)}.json",
            ObjectFile(**asdict(bare), source_version=version),
        )
        if obj.bones or keyframes:
            yield f"rigs/{_file_name(obj.id)}.json", Rig(obj.bones, keyframes)
    for recording in project.recordings:
        yield recordings.file_name(recording), recording
    for asset in project.assets:
        yield f"assets/{asset.id}", asset


def join(folder: Folder, assets: Table[Asset]) -> Project:
    """Put a project together from its files."""
    index = folder.load(INDEX, Index)

    def table(pattern: str, read: Callable[[str], Any]) -> Table[Any]:
        return _sorted_table(folder, [(name, read(name)) for name in folder.names(pattern)])

    stages = table("stages/*.json", lambda name: folder.load(name, StageFile))
    objects = table("objects/*.json", lambda name: _join_object(folder, name))
    project = Project(
        index.name,
        index.rules,
        levels=table("levels/*/level.json", lambda name: _join_level(folder, name)),
        stages=in_order(stages),
        objects=Table(map(_plain_object, objects)),
        scenery=table("scenery/*.json", lambda name: folder.load(name, Scenery)),
        tiles=_join_tiles(folder),
        sounds=table("sounds/*.json", lambda name: folder.load(name, Sound)),
        assets=assets,
        recordings=table(recordings.PATTERN, lambda name: folder.load(name, Recording)),
        module=folder.load_if_there(_MODULE, ModuleLayout),
        game=index.game,
    )
    unread = [project.objects[it.id] for it in objects if it.source_version < 2]
    reread = [_upgraded(project, obj) for obj in unread]
    project = replace(project, objects=project.objects.put(*reread))
    project = replace(project, levels=Table(levels_in_order(project)))
    older = [project.stages[it.id] for it in stages if it.source and it.source_version < 2]
    upgraded = [text_format().with_newer_stage_fields(project, stage) for stage in older]
    game = folder.load_if_there(_GAME, GameFile) or GameFile()
    return game.apply_to(replace(project, stages=project.stages.put(*upgraded)))


def _upgraded(project: Project, obj: Object) -> Object:
    """Return an object of version 1 with what version 2 reads from its text or its level."""
    if _has_source(obj):
        return text_format().with_newer_object_fields(project, obj)
    is_from_level = obj.id.startswith("object-")  # Other projects need not load that format.
    return room_format().with_built_in_rules(project, obj) if is_from_level else obj


def _has_source(obj: Object) -> bool:
    return bool(obj.source) or any(each.source for each in obj.animations)


def _file_name(identifier: Id) -> str:
    """Return a file name for an id that is valid and unique on every system."""
    name = quote(identifier, safe="", errors="surrogatepass").replace(".", "%2E")
    if len(name) > _LONGEST_NAME or _NOT_PORTABLE.search(identifier):
        return f"{name[:_LONGEST_NAME]}+{crc32(name.encode()):08x}"
    return name


def _sorted_table(folder: Folder, rows: list[tuple[str, Any]]) -> Table[Any]:
    return Table(_merge_rows(folder, rows).by_id())


def _merge_rows(folder: Folder, rows: list[tuple[str, Any]]) -> Table[Any]:
    """Return rows from several files as a table. Of two with one id, the copy is refused."""
    found_in: dict[Id, str] = {}
    for name, row in rows:
        if row.id in found_in:
            original, copy = sorted((found_in[row.id], name), key=partial(_copy_likelihood, row.id))
            raise folder.refuse(copy, f"the id {row.id} is also used in {original}")
        found_in[row.id] = name
    return Table(row for _, row in rows)


def _copy_likelihood(identifier: Id, name: str) -> tuple[bool, int]:
    """Return a sort key that puts an original file before a copy, whose name is longer."""
    return _file_name(identifier) not in PurePosixPath(name).with_suffix("").parts[-2:], len(name)


def _split_tiles(tiles: Table[Tile]) -> Iterator[tuple[str, object]]:
    """Yield a file of tiles for each image, and one for each variant such as a mirror image."""
    sheets = defaultdict(list)
    for tile in tiles:
        is_variant = tile.id.rpartition("-")[0] in tiles
        sheet = tile.id if is_variant else PurePosixPath(tile.image).stem or "colours"
        sheets[sheet.lower()].append(tile)
    for sheet, rows in sheets.items():
        yield f"tiles/{_file_name(sheet)}.json", TileFile(Table(rows))


def _join_tiles(folder: Folder) -> Table[Tile]:
    names = sorted(folder.names("tiles/*.json"), key=natural_order)
    rows = [(name, tile) for name in names for tile in folder.load(name, TileFile).tiles]
    return _merge_rows(folder, rows)


def _split_level(level: Level) -> Iterator[tuple[str, object]]:
    folder = f"levels/{_file_name(level.id)}"
    for room in level.rooms:
        name = f"{_file_name(room.id)}.json"
        yield f"{folder}/rooms/{name}", replace(room, mesh=None) if room.mesh else room
        if room.mesh:
            yield f"{folder}/meshes/{name}", MeshFile.of(room, room.mesh)
    for field in _IN_LEVEL:
        for row in getattr(level, field):
            yield f"{folder}/{field}/{_file_name(row.id)}.json", row
    if level.navigation:
        yield f"{folder}/navigation.json", NavigationFile.of(level, level.navigation)
    emptied = dict.fromkeys(("rooms", *_IN_LEVEL), Table[Any]())
    yield f"{folder}/level.json", replace(level, navigation=None, **emptied)


def _join_level(folder: Folder, name: str) -> Level:
    level, base = folder.load(name, Level), name.removesuffix("level.json")

    def table(field: str, read: Callable[[str], Any]) -> Table[Any]:
        rows = [(each, read(each)) for each in folder.names(f"{base}{field}/*.json")]
        return _sorted_table(folder, [*((name, row) for row in getattr(level, field)), *rows])

    def room(each: str) -> Room:
        bare = folder.load(each, Room)
        faces = folder.load_if_there(each.replace(f"{base}rooms/", f"{base}meshes/", 1), MeshFile)
        return faces.apply_to(bare) if faces else bare

    tables = {f: table(f, partial(folder.load, kind=kind)) for f, kind in _IN_LEVEL.items()}
    whole = replace(level, rooms=table("rooms", room), **tables)
    boxes = folder.load_if_there(f"{base}navigation.json", NavigationFile)
    return boxes.apply_to(whole) if boxes else whole


def object_in(folder: Folder, name: Id) -> Object:
    """Read one object of a project in the newest format, without the rest."""
    return _plain_object(_join_object(folder, f"objects/{_file_name(name)}.json"))


def _plain_object(stored: ObjectFile) -> Object:
    return Object(*astuple(stored)[: len(Object.__struct_fields__)])


def _join_object(folder: Folder, name: str) -> ObjectFile:
    obj, rig_name = folder.load(name, ObjectFile), name.replace("objects/", "rigs/", 1)
    rig = folder.load_if_there(rig_name, Rig)
    if rig is None:
        return obj
    posed = Table(replace(each, keyframes=rig.keyframes.get(each.id)) for each in obj.animations)
    try:
        return replace(obj, bones=rig.bones, animations=posed)
    except ValueError as error:
        raise folder.refuse(rig_name, str(error)) from error
