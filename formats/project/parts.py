"""Which file of a project folder holds what."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from engine.model.animation import Keyframes
from engine.model.art import Asset, Mesh, Sound, Tile
from engine.model.base import Frozen, Id, Table, natural_order
from engine.model.level import Item, Level
from engine.model.navigation import Navigation
from engine.model.objects import Bone, Object, Scenery
from engine.model.project import Project
from engine.model.room import Room
from engine.model.stage import Stage
from engine.model.trigger import Trigger

VERSION = 1
INDEX = "project.json"

Value = TypeVar("Value")


class Index(Frozen, frozen=True):
    version: int
    name: str
    rules: str


class RoomFile(Frozen, frozen=True):
    room: Room
    items: tuple[Item, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class Rig(Frozen, frozen=True):
    """An object's bulky art, kept apart from the events that people edit and merge."""

    bones: tuple[Bone, ...] = ()
    keyframes: dict[Id, Keyframes] = msgspec.field(default_factory=dict)


class TileFile(Frozen, frozen=True):
    tiles: Table[Tile]


class Folder(Protocol):
    def load(self, name: str, kind: type[Value]) -> Value: ...

    def load_if_there(self, name: str, kind: type[Value]) -> Value | None: ...

    def names(self, pattern: str) -> list[str]: ...

    def refuse(self, name: str, cause: str) -> Exception: ...


def split(project: Project) -> Iterator[tuple[str, object]]:
    """Every file of the project: its path in the folder, and the value or asset that it holds."""
    yield INDEX, Index(VERSION, project.name, project.rules)
    if project.tiles:
        yield "tiles.json", TileFile(project.tiles)
    if project.sounds:
        yield "sounds.json", project.sounds
    for level in project.levels:
        yield from _split_level(level)
    for stage in project.stages:
        yield f"stages/{_file_name(stage.id)}.json", stage
    for scenery in project.scenery:
        yield f"scenery/{_file_name(scenery.id)}.json", scenery
    for kind in project.objects:
        keyframes = {each.id: each.keyframes for each in kind.animations if each.keyframes}
        events = Table(replace(each, keyframes=None) for each in kind.animations)
        yield f"objects/{_file_name(kind.id)}.json", replace(kind, bones=(), animations=events)
        if kind.bones or keyframes:
            yield f"rigs/{_file_name(kind.id)}.json", Rig(kind.bones, keyframes)
    for asset in project.assets:
        yield f"assets/{asset.id}", asset


def join(folder: Folder, assets: Table[Asset]) -> Project:
    index = folder.load(INDEX, Index)
    tiles = folder.load_if_there("tiles.json", TileFile)

    def table(pattern: str, read: Callable[[str], Any]) -> Table[Any]:
        return _table(folder, [(name, read(name)) for name in folder.names(pattern)])

    return Project(
        index.name,
        index.rules,
        levels=table("levels/*/level.json", lambda name: _join_level(folder, name)),
        stages=table("stages/*.json", lambda name: folder.load(name, Stage)),
        objects=table("objects/*.json", lambda name: _join_object(folder, name)),
        scenery=table("scenery/*.json", lambda name: folder.load(name, Scenery)),
        tiles=tiles.tiles if tiles else Table(),
        sounds=folder.load_if_there("sounds.json", Table[Sound]) or Table(),
        assets=assets,
    )


def _file_name(identifier: Id) -> str:
    return quote(identifier, safe="").replace(".", "%2E")


def _table(folder: Folder, rows: list[tuple[str, Any]]) -> Table[Any]:
    """Rows from several files. A copied file would otherwise hide its original."""
    found_in: dict[Id, str] = {}
    for name, row in rows:
        if row.id in found_in:
            raise folder.refuse(name, f"the id {row.id} is also used in {found_in[row.id]}")
        found_in[row.id] = name
    return Table(sorted((row for _, row in rows), key=lambda row: natural_order(row.id)))


def _split_level(level: Level) -> Iterator[tuple[str, object]]:
    folder = f"levels/{_file_name(level.id)}"
    items, triggers = defaultdict(list), defaultdict(list)
    for item in level.items.by_id():
        items[item.room].append(item)
    for trigger in level.triggers.by_id():
        triggers[trigger.room].append(trigger)
    for room in level.rooms:
        name = f"{_file_name(room.id)}.json"
        contents = tuple(items.pop(room.id, ())), tuple(triggers.pop(room.id, ()))
        yield f"{folder}/rooms/{name}", RoomFile(replace(room, mesh=None), *contents)
        if room.mesh:
            yield f"{folder}/meshes/{name}", room.mesh
    if level.navigation:
        yield f"{folder}/navigation.json", level.navigation
    # Whatever names a room that does not exist stays with the level.
    rest = replace(
        level,
        rooms=Table(),
        items=Table(item for lost in items.values() for item in lost),
        triggers=Table(trigger for lost in triggers.values() for trigger in lost),
        navigation=None,
    )
    yield f"{folder}/level.json", rest


def _join_level(folder: Folder, name: str) -> Level:
    level, base = folder.load(name, Level), name.removesuffix("level.json")
    files = {each: folder.load(each, RoomFile) for each in folder.names(f"{base}rooms/*.json")}
    rooms = []
    for each, file in files.items():
        mesh = folder.load_if_there(each.replace(f"{base}rooms/", f"{base}meshes/", 1), Mesh)
        rooms.append((each, replace(file.room, mesh=mesh)))
    holders: dict[str, Level | RoomFile] = {name: level, **files}
    return replace(
        level,
        rooms=_table(folder, rooms),
        items=_table(folder, [(at, row) for at, held in holders.items() for row in held.items]),
        triggers=_table(folder, [(at, t) for at, held in holders.items() for t in held.triggers]),
        navigation=folder.load_if_there(f"{base}navigation.json", Navigation),
    )


def _join_object(folder: Folder, name: str) -> Object:
    kind, rig_name = folder.load(name, Object), name.replace("objects/", "rigs/", 1)
    rig = folder.load_if_there(rig_name, Rig)
    if rig is None:
        return kind
    posed = Table(replace(each, keyframes=rig.keyframes.get(each.id)) for each in kind.animations)
    try:
        return replace(kind, bones=rig.bones, animations=posed)
    except ValueError as error:
        raise folder.refuse(rig_name, str(error)) from error
