"""Painting the faces of a Tomb Editor project."""

from editor.edits.level.textures import faces_of
from engine.model.room import INVISIBLE, Paint, Surface
from formats.opening import open_path
from tests.formats.prj2 import projects as p
from tests.journeys.user import differs

TILE = "sheet-0-sheet-192-192-64x64"
FOLD = Paint((2, 2), Surface.FLOOR, "")
SOUTH_EAST, NORTH_WEST = (2.8 * 1024, 0, 2.2 * 1024), (2.3 * 1024, 100, 2.7 * 1024)


def fold_tiles(project):
    faces = faces_of(project.levels.first(), "room-0")
    return [faces.mesh.tiles[face] for face in faces.faces_at(FOLD)]


def test_halves_of_a_fold_are_painted_hidden_and_saved(launch, tmp_path):
    fold = p.sector((256, 0, 0, 0), more=[p.texture(25), p.texture(26)])
    path = p.written(tmp_path, p.project(p.room(0, sectors={(2, 2): fold})))
    user = launch(path)
    palette, view = user.window.level.texture_palette, user.window.level.view
    user.take_from(palette, "Invisible: hides a face")
    whole = user.look_at(view)
    user.drag_in_3d(NORTH_WEST)
    assert fold_tiles(user.project) == [INVISIBLE, "sheet-0-sheet-0-0-64x64"]
    assert differs(whole, user.look_at(view))

    user.take_from(palette, TILE)
    user.drag_in_3d(NORTH_WEST)
    user.drag_in_3d(SOUTH_EAST)
    user.command("Toggle Double-Sided")
    user.press("Ctrl+S")
    user.wait_until(lambda: not user.document.is_modified)
    project = open_path(path).project
    assert [project.tiles[it].double_sided for it in fold_tiles(project)] == [False, True]
    assert fold_tiles(project)[0] == TILE
