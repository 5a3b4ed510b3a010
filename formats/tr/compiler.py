"""Compiling a project to a new .PHD, by patching everything into an empty level."""

import numpy as np
from construct import Container
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.incremental import finish
from engine.model.project import Project
from formats.errors import Unstorable
from formats.progress import Progress, no_progress
from formats.tr import container, limits
from formats.tr.container import Sections
from formats.tr.counters import limit_usage
from formats.tr.export_conversion import without_unsupported
from formats.tr.games import Game
from formats.tr.layout import U16, Rows, layout_of
from formats.tr.needed import EMPTY_PROJECT, only_needed
from formats.tr.writer import as_saved, write_sections


def compile_level(project: Project, progress: Progress = no_progress) -> tuple[Sections, Project]:
    """Return the sections for a project of one level, and the project as they hold it."""
    progress("Making faces, boxes and zones", 0, 0)
    (level,) = project.levels
    runs = Table(it for it in project.recordings if it.setup.level == level.id)
    project = replace(only_needed(project, level), recordings=runs)
    if found := [it.error for it in finish(limit_usage(None, project, level)) if it.error]:
        raise Unstorable("\n".join(found))
    project = as_saved(
        EMPTY_PROJECT, replace(project, objects=Table(map(without_unsupported, project.objects)))
    )
    sections = write_sections(_empty_sections(), EMPTY_PROJECT, project, progress)
    limits.MEMORY.require((len(container.build(sections)) - len(sections.samples)) // 1024)
    return sections, project


def _empty_sections() -> Sections:
    """Return an empty level, whose palette, light map and sound map are still to be made."""
    layout = layout_of(Game.TR1)
    tables = {it.name: it.subcon for it in layout.level.subcons if isinstance(it.subcon, Rows)}
    sections = Container({name: np.zeros(0, rows.dtype) for name, rows in tables.items()})
    sections.update({"version": layout.versions[0], "unused": 0, "rooms": [], "trailing": b""})
    sections.game, sections.trxj = Game.TR1, None
    sections.update(dict.fromkeys(("early_palette", "late_palette", "light_map", "sound_map")))
    sections.floor_data, sections.animated_textures = np.zeros((2, 1), U16)
    return sections
