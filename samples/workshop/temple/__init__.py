"""The temple sample: a level that needs Tomb Raider 3's moves. It borrows the tomb's objects."""

from engine.model.base import Table
from engine.model.project import Project
from samples import with_borrowed
from samples.workshop.models.starter import starter_set
from samples.workshop.temple.level import level
from samples.workshop.temple.recordings import with_recordings
from samples.workshop.temple.static_meshes import static_meshes
from samples.workshop.temple.textures import textures


def temple() -> Project:
    sheet, tiles = textures()
    own = Project(
        "Temple",
        rules="tr3",
        levels=Table([level()]),
        scenery=Table(static_meshes()),
        tiles=Table(tiles),
        assets=Table([sheet]),
    )
    return with_recordings(with_borrowed(own, starter_set()))
