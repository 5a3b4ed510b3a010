"""Preloading a level's meshes, navigation and textures, so that its first paint does not stall."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.document.analysis import is_shown_before_navigation
from editor.edits.level.textures import mesh_of
from editor.locations import Opened
from editor.render.atlas import atlas_of
from editor.render.level_scene import level_scene, surfaces_of
from editor.widgets.jobs import run_job
from engine.model.level import Level
from engine.model.project import Project
from engine.nav.build import navigation_build
from formats.progress import Cancelled, Progress, with_progress


def preload_first_level(opened: Opened, progress: Progress) -> Opened:
    """Fill the caches that the first level's first picture needs, and return `opened`."""
    if level := opened.project.levels.first():
        prepare_level(opened.project, level, progress)
    return opened


def prepare_level(project: Project, level: Level, progress: Progress) -> None:
    for room in with_progress(level.rooms, "Building room meshes", progress):
        mesh_of(level, room.id)
    if not is_shown_before_navigation(level):
        for _ in navigation_build(level, project.objects).steps():
            progress("Building boxes and zones", 0, 0)
    progress("Reading the textures", 0, 0)
    surfaces = surfaces_of(level_scene(project, level))
    atlas_of(project.tiles, project.assets).precompute_vertices(
        with_progress(surfaces, "Texturing the rooms", progress)
    )


def preload_with_dialog(parent: QWidget, project: Project, level: Level) -> bool:
    """Preload a level with a progress dialog, and return False if the user cancelled."""
    try:
        run_job(parent, f"Opening {level.name}", partial(prepare_level, project, level))
    except Cancelled:
        return False
    return True
