"""Small levels of each game, which the tests compile themselves."""

from functools import cache

from msgspec.structs import replace

from editor.edits.level.corners import set_corner
from editor.edits.level.sectors import set_flag
from engine.model.heights import Corner
from engine.model.room import Finish, Flag, Side
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.registry import exporters
from tests.builders import item, project, room, trigger
from tests.small import small


def with_fold_and_ladder(of, cells):
    folded = set_corner(of, cells, Side.FLOOR, Corner.NORTH_EAST, 256)
    return set_flag(folded, cells, Flag.CLIMB_NORTH, True)


@cache
def cave():
    made = project(
        room(". . .\n. . .\n. . .", finish=Finish("flagstones", "sandstone", "slate")),
        item("hero", (1, 1)),
        item("door", (3, 3)),
        trigger("pad", (2, 1), "door"),
    )
    return replace(small("tomb"), levels=made.levels, recordings=made.recordings)


def compiled(of, to, folder, source=None):
    """Exports a project, and gives the opened level and what the export listed."""
    exporter, job = exporters()[to], ExportJob(of, source, allow_hang=True)
    path = folder / f"{to}{exporter.endings[0]}"
    losses = exporter.review(job)
    exporter.write(job, path, no_progress)
    return open_path(path), " ".join(losses)
