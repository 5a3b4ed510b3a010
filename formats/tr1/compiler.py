"""Compiling a project to a new .PHD, by patching everything into an empty level."""

from typing import Any

import numpy as np
from construct import Container
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, with_dependencies
from formats.errors import Unstorable
from formats.progress import Progress, no_progress
from formats.tr1 import container, limits
from formats.tr1.container import Sections
from formats.tr1.counters import limit_usage
from formats.tr1.export_conversion import without_unsupported
from formats.tr1.ids import number_of
from formats.tr1.layout import LEVEL, U16, VERSION, Rows
from formats.tr1.slots import NUMBERED
from formats.tr1.writer import as_saved, write_sections

EMPTY_PROJECT = Project("", "tr1", Table([Level("", "")]))
"""The project that an empty level reads as."""


def compile_level(project: Project, progress: Progress = no_progress) -> tuple[Sections, Project]:
    """Return the sections for a project of one level, and the project as they hold it."""
    progress("Making faces, boxes and zones", 0, 0)
    (level,) = project.levels
    runs = Table(it for it in project.recordings if it.setup.level == level.id)
    project = replace(only_needed(project, level), recordings=runs)
    if found := [it.error for it in limit_usage(EMPTY_PROJECT, project, level) if it.error]:
        raise Unstorable("\n".join(found))
    project = as_saved(
        EMPTY_PROJECT, replace(project, objects=Table(map(without_unsupported, project.objects)))
    )
    sections = write_sections(_empty_sections(), EMPTY_PROJECT, project, progress)
    limits.MEMORY.require((len(container.build(sections)) - len(sections.samples)) // 1024)
    return sections, project


def only_needed(project: Project, level: Level) -> Project:
    """Return the project with one level, what it uses, and all that has a game's number."""
    objects = {item.object for item in level.items}
    scenery = {prop.scenery for room in level.rooms for prop in room.props}
    wanted = {Reference(ResourceKind.OBJECTS, name) for name in objects}
    wanted |= {Reference(ResourceKind.SCENERY, name) for name in scenery}
    wanted |= set(references_in(level.sound_sources))
    tables = _needed_tables(project.objects, project.scenery, project.sounds, frozenset(wanted))
    return replace(project, levels=Table([level]), stages=Table(), **tables)


@identity_cache(keep=2)
def _needed_tables(
    objects: Table[Any], scenery: Table[Any], sounds: Table[Any], wanted: frozenset[Reference]
) -> dict[str, Table[Any]]:
    """Return the tables of objects, scenery and sounds, cut down to what `only_needed` keeps."""
    project = replace(EMPTY_PROJECT, objects=objects, scenery=scenery, sounds=sounds)
    built_in = [
        Reference(shelf, row.id)
        for shelf, kind in NUMBERED.items()
        for row in shelf.table_in(project)
        if number_of(kind, row.id) is not None
    ]
    needed = set(with_dependencies(project, [*wanted, *built_in]))
    return {
        shelf.value: Table(row for row in shelf.table_in(project) if (shelf, row.id) in needed)
        for shelf in NUMBERED
    }


def _empty_sections() -> Sections:
    """Return an empty level, whose palette, light map and sound map are still to be made."""
    tables = {it.name: it.subcon for it in LEVEL.subcons if isinstance(it.subcon, Rows)}
    sections = Container({name: np.zeros(0, rows.dtype) for name, rows in tables.items()})
    sections.update({"version": VERSION, "unused": 0, "rooms": [], "trailing": b""})
    sections.update(dict.fromkeys(("early_palette", "late_palette", "light_map", "sound_map")))
    sections.floor_data, sections.animated_textures = np.zeros((2, 1), U16)
    return sections
