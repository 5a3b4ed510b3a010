"""Drawing a whole level in the Level workspace's 3D view."""

import moderngl
import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.locations import Opened
from editor.render import offscreen
from editor.render.atlas import atlas_of
from editor.render.batches import MeshInstance, instance_rows
from editor.render.camera import Orbit
from editor.render.framing import room_corners
from editor.render.level_scene import level_scene
from editor.render.renderer import Renderer
from editor.widgets.theme import apply_theme
from tests.benchmarks.level_editing import settle
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds, ratio


def without_gl():
    """The renderer does all of its own work, but no triangle is drawn and no pixel is copied."""
    context = moderngl.create_context(330, standalone=True, backend="egl")
    renderer, target = Renderer(context), context.simple_framebuffer((1, 1))
    moderngl.VertexArray.render = lambda *_, **__: None

    def render(scene, view, size):
        renderer.draw(target, scene, view)
        return np.zeros((1, 1, 4), np.uint8)

    offscreen.render = render


def placed_vertices(scene):
    """Every triangle of a scene, already posed and placed."""
    atlas = atlas_of(scene.project.tiles, scene.project.assets)
    for room in scene.rooms:
        vertices = atlas.vertices(room.mesh).copy()
        vertices[:, :3] += room.origin
        yield vertices
    for first, rows in scene.batches:
        posed = atlas.vertices(first.surface).copy()
        bones = (np.eye(4)[None] if first.pose is None else first.pose)[posed[:, -1].astype(int)]
        posed[:, :3] = np.einsum("nij,nj->ni", bones[:, :3, :3], posed[:, :3]) + bones[:, :3, 3]
        for placement in rows[:, :12].reshape(-1, 3, 4):
            vertices = posed.copy()
            vertices[:, :3] = posed[:, :3] @ placement[:, :3].T + placement[:, 3]
            yield vertices


def against_one_draw(project, rounds):
    level = project.levels.first()
    context = moderngl.create_context(330, standalone=True, backend="egl")
    target, renderer, orbit = context.simple_framebuffer((900, 600)), Renderer(context), Orbit()
    orbit.frame(room_corners(level.rooms))
    scene = level_scene(project, level)

    def frame():
        renderer.draw(target, scene, orbit.view())
        context.finish()

    # The same triangles and the same shader, in one buffer and one call.
    array = renderer._vertex_array(
        context.buffer(np.concatenate(list(placed_vertices(scene)))),
        context.buffer(instance_rows([MeshInstance(None, np.eye(4))])),
    )

    def bare():
        renderer._mesh_program["posed"].value = False
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        target.clear()
        array.render()
        context.finish()

    frame()
    return ratio(lambda: milliseconds(frame, 3), lambda: milliseconds(bare, 3), rounds)


def own_work(project):
    """The view makes its scene and draws it, while the camera circles the whole level."""
    without_gl()
    apply_theme(QApplication.instance() or QApplication([]))
    window = Window(Opened(project, None))
    window.show()
    QTest.qWaitForWindowExposed(window)
    settle(window.analyser)
    view = window.level.view
    view.frame_all()

    def frame():
        view.orbit.turn(1, 0)
        offscreen.render(*view.scene_and_view(), (1, 1))
        dict(view._pins())

    frame()
    took = milliseconds(frame, 51)
    window.hide()
    return took


def figures(times):
    project = retail_size(times)
    cost = against_one_draw(project, 21 // times)
    what = "The editor's own work for a 3D frame in Level"
    yield Figure(what, own_work(project), "ms", at_most=1, large_at_most=3)
    yield Figure("That frame against one bare draw of its triangles", cost, "times")
