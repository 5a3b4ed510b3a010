"""The map legend and textures that the tomb's rooms share."""

from engine.model.base import Id
from engine.model.room import Finish
from samples.workshop.room_builder import SKY, SectorSpec, wall

TEMPLE = Finish("flagstones", "sandstone", "stars")
COURSES = ("dado", "sandstone", "frieze")


def skylight(ceiling: int, paving: Id = "", floor: int = 0) -> SectorSpec:
    return SectorSpec(floor, ceiling, paving=paving, overhead=SKY)


LEGEND = {
    "I": wall("plinth", "fluted", "capital"),
    "g": wall("dado", "glyphs", "frieze"),
    "J": wall("dado", "jackal", "frieze"),
    "L": wall("dado", "jackal-left", "frieze"),
    "P": wall("panel", "fluted", "capital"),
    # A doorway, real or false, under a winged sun. A square bracket has a panel for a lever.
    "(": wall("plinth", "glyphs", "wing-left"),
    "[": wall("panel", "glyphs", "wing-left"),
    "O": wall("glyphs", "glyphs", "sun"),
    ")": wall("plinth", "glyphs", "wing-right"),
    "D": SectorSpec(ceiling=8, paving="seal", overhead="gold", facing=("", "", "frieze")),
    "|": SectorSpec(paving="runner"),
    "-": SectorSpec(paving="runner", turns=1),
    "m": SectorSpec(paving="marble"),
}
