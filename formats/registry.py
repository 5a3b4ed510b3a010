"""The list of formats. Each is imported when it is first asked for."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from engine.model.base import Id, Table
from engine.model.project import Project
from formats.exporter import Exporter
from formats.format import Format, NativeFormat, RoomFormat, TextFormat
from formats.real_game import RealGame

_PACKAGES = (
    "project",
    "tr",
    "prj2",
    "wad2",
    "openbor",
    "gltf",
)
"""Each has a `format.py` with a `FORMAT`. The first that recognizes a path opens it."""


def all_formats() -> Iterator[Format]:
    return (import_module(f"formats.{name}.format").FORMAT for name in _PACKAGES)


def format_of(path: Path) -> Format | None:
    """Return the format that opens a file or folder."""
    return next((it for it in all_formats() if it.recognizes(path)), None)


@cache
def native_format() -> NativeFormat:
    return next(it for it in all_formats() if isinstance(it, NativeFormat))


def room_format(project: Project | None = None) -> RoomFormat:
    """Return the level format of a project's game. With none, ask only what all games share."""
    return _any_room_format() if project is None else _any_room_format().for_project(project)


@cache
def _any_room_format() -> RoomFormat:
    return next(it for it in all_formats() if isinstance(it, RoomFormat))


@cache
def text_format() -> TextFormat:
    return next(it for it in all_formats() if isinstance(it, TextFormat))


@cache
def exporters() -> Table[Exporter]:
    """Return all that `sectorsmith convert` and File > Export can write."""
    return Table(exporter for each in all_formats() for exporter in each.exporters())


def exporter_for(path: Path, project: Project | None = None) -> Exporter | None:
    """Return the exporter for a path's ending: the project's game's, if several have it.

    No ending means a project.
    """
    if ending := path.suffix.lower():
        own = [it.suggested_exporter(project) for it in all_formats()] if project else []
        found = [it for it in exporters() if ending in it.endings]
        return min(found, key=lambda it: it.id not in own, default=None)
    return native_format().exporters()[0]


def game_exporter(project: Project) -> Exporter:
    """Return the exporter whose output the project's own game plays."""
    wanted = (it.suggested_exporter(project) for it in all_formats())
    return exporters()[next(filter(None, wanted))]


def real_game_for(project: Project, level: Id) -> RealGame:
    """Return the real game that plays one of the project's levels or stages."""
    return next(filter(None, (it.real_game(project, level) for it in all_formats())))
