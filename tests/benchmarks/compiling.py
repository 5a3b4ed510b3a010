"""A project of the original game's largest size, compiled to a Tomb Raider 1 level."""

import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from editor.edits.level.textures import add_sheet, with_mirrored
from engine.model.art import Mesh
from engine.model.base import Table, frozen
from engine.model.objects import Scenery
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.images import encode_png
from formats.progress import no_progress
from formats.tr.export import TR1_LEVEL
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds

TEXTURES, ANIMATIONS = 1277, 350
SHEET, SIDE = (1024, 896), 32
"""Fourteen pages of pixels."""


def with_retail_art(project):
    """True-colour noise, which is the worst case for the palette, and every tile of it in use."""
    noise = np.random.RandomState(1).randint(0, 256, (*SHEET[::-1], 3)).astype(np.uint8)
    project = add_sheet(project, "noise", encode_png(noise), SHEET, SIDE)
    tiles = [tile.id for tile in project.tiles if tile.id.startswith("noise")]
    for name in tiles[: TEXTURES - len(tiles)]:
        project, mirrored = with_mirrored(project, name)
        tiles.append(mirrored)
    square, none = frozen([(0, 0, 0), (0, 9, 0), (9, 9, 0), (9, 0, 0)]), frozen([])
    mesh = Mesh(square, frozen([range(4)] * len(tiles)), tuple(tiles), none, none)
    wolf = project.objects["wolf"]
    pack = (
        replace(wolf, id=f"object-{8 + n}") for n in range(ANIMATIONS // 2 // len(wolf.animations))
    )
    scenery = Table([Scenery("scenery-0", "Mosaic", mesh)])
    return replace(project, scenery=scenery, objects=project.objects.put(*pack))


def figures(times):
    with tempfile.TemporaryDirectory() as folder:

        def fresh():
            """Nothing about it is cached: not its faces, and not its boxes."""
            return ExportJob(with_retail_art(retail_size(times)))

        def export(cargo):
            TR1_LEVEL.write(cargo, Path(folder, "level.phd"), no_progress)

        def refuse(cargo):
            with suppress(FormatError):
                export(cargo)

        if times == 1:
            took = milliseconds(export, 3, fresh) / 1000
            yield Figure("Compiling a level", took, "s", at_most=3)
        else:  # The format cannot hold that much.
            yield Figure("Compiling a level", milliseconds(refuse, 1, fresh) / 1000, "s to refuse")
