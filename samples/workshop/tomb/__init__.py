"""The tomb sample: one level, built from the starter set."""

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.project import Project
from samples.workshop.models.starter import starter_set
from samples.workshop.tomb.level import level
from samples.workshop.tomb.recordings import with_recordings
from samples.workshop.tomb.textures import textures


def tomb() -> Project:
    starter, (sheet, tiles) = starter_set(), textures()
    project = replace(
        starter,
        name="Tomb",
        levels=Table([level()]),
        tiles=Table([*tiles, *starter.tiles]),
        assets=Table([sheet, *starter.assets]),
    )
    return with_recordings(project)
