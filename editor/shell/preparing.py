"""Works out a document's first picture beforehand, so that the window does not stall over it."""

from editor.edits.level.looks import mesh_of
from editor.locations import Opened
from engine.model.memo import forget_everything
from engine.nav.build import building_of
from formats.progress import Progress, tracked


def prepare(opened: Opened, progress: Progress) -> None:
    """Fills the caches, in place of what they held."""
    forget_everything()
    if level := opened.project.levels.first():
        for room in tracked(level.rooms, "Shaping the rooms", progress):
            mesh_of(level, room.id)
        for _ in building_of(level, opened.project.objects).steps():
            progress("Finding the boxes and zones", 0, 0)
