"""Static meshes to furnish rooms with."""

from collections.abc import Iterator

from engine.model.animation import Box
from engine.model.objects import Scenery
from samples.workshop.figures.puppets import Block, bone

_PIECES = {
    "Column": (
        Block("slate", (520, 128, 520), (0, 64, 0)),
        Block("sandstone", (360, 1792, 360), (0, 1024, 0)),
        Block("slate", (520, 128, 520), (0, 1984, 0), taper=0.7),
    ),
    "Altar": (
        Block("rubble", (640, 320, 360), (0, 160, 0)),
        Block("slate", (800, 80, 500), (0, 360, 0)),
    ),
    "Urn": (
        Block("mosaic", (300, 280, 300), (0, 140, 0), taper=0.5),
        Block("mosaic", (150, 100, 150), (0, 330, 0), taper=2),
        Block("ember", (200, 40, 200), (0, 400, 0), taper=0.75),
    ),
}


def scenery() -> Iterator[Scenery]:
    for name, blocks in _PIECES.items():
        mesh = bone(name, -1, (0, 0, 0), *blocks).mesh
        right, top, front = map(int, mesh.vertices.max(axis=0))
        yield Scenery(name.lower(), name, mesh, Box(-front, front, 0, top, -right, right))
