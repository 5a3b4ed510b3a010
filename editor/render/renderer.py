"""The one renderer. It is handed a context and a framebuffer, and owns neither."""

from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from editor.render import shaders
from editor.render.atlas import HALVINGS, VERTEX_FIELDS, VERTEX_FORMAT, Atlas, Surface, atlas_of
from editor.render.camera import View
from editor.render.scene import Marks, Scene
from engine.model.art import Mesh
from engine.model.posing import Floats, rotations

BACKGROUND = (0.085, 0.09, 0.105)

_FIGURE_UNIFORMS = ("placement", "figure_light", "tint", "posed")
_MATRIX = 64
"""Bytes."""
_KEEP_FOR_DRAWS = 600
"""Long enough for a room that the hero has turned its back on."""
_SWEEP_EVERY = 60
_TEXTURE_STEPS_A_SECOND = 5


@dataclass
class _Upload:
    source: object
    """Held so that its id, which is the key, is not given to anything else."""
    buffer: moderngl.Buffer
    array: moderngl.VertexArray
    period: int = 1
    step: int = 0
    """Of its animated textures."""
    last_drawn: int = 0

    def release(self) -> None:
        self.array.release()
        self.buffer.release()


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._figures: Any = context.program(shaders.FIGURE_VERTEX, shaders.FIGURE_FRAGMENT)
        self._marks: Any = context.program(shaders.MARK_VERTEX, shaders.MARK_FRAGMENT)
        self._pose = context.buffer(reserve=shaders.MOST_BONES * _MATRIX, dynamic=True)
        self._atlas: Atlas | None = None
        self._texture = context.texture((1, 1), 4)
        self._uploads: dict[int, _Upload] = {}
        self._draws = 0

    def draw(self, target: moderngl.Framebuffer, scene: Scene, view: View) -> None:
        context, (_, _, width, height) = self._context, target.viewport
        atlas = self._use_atlas(scene)
        self._draws += 1
        target.use()
        target.clear(*BACKGROUND, 1.0)
        # Back faces are left out, which is also what lets the editor look into rooms from outside.
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.front_face = "cw"
        camera = _columns(view.matrix(width / max(height, 1)))
        self._figures["camera"].write(camera)
        self._texture.use(0)
        self._pose.bind_to_uniform_block(0)
        self._draw_figures(scene, atlas, view)

        context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        # The framebuffer's own alpha stays at 1, or the window would show through it.
        mixing = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE)
        context.blend_func = mixing  # type: ignore[assignment]
        context.depth_func = "<="
        self._marks["camera"].write(camera)
        for marks in scene.marks:
            self._draw_marks(marks)
        if self._draws % _SWEEP_EVERY == 0:
            self._forget(before=self._draws - _KEEP_FOR_DRAWS)

    def _use_atlas(self, scene: Scene) -> Atlas:
        atlas = atlas_of(scene.project.tiles, scene.project.assets)
        if atlas is not self._atlas:
            self._atlas = atlas
            self._forget(before=self._draws + 1)
            self._texture.release()
            pixels = atlas.within(self._context.info["GL_MAX_TEXTURE_SIZE"])
            self._texture = self._context.texture(pixels.shape[1::-1], 4, pixels)
            # Crisp from near, and from afar without the shimmer.
            self._texture.build_mipmaps(0, HALVINGS)
            self._texture.filter = (moderngl.NEAREST_MIPMAP_LINEAR, moderngl.NEAREST)
        return atlas

    def _draw_figures(self, scene: Scene, atlas: Atlas, view: View) -> None:
        """This loop is most of a frame's work, so a uniform is only set when it changes."""
        placement, light, tint, posed = (self._figures[name] for name in _FIGURE_UNIFORMS)
        step, look, pose = int(scene.seconds * _TEXTURE_STEPS_A_SECOND), None, None
        matrices = np.array([figure.placement for figure in scene.figures]).reshape(-1, 4, 4)
        if cards := [number for number, it in enumerate(scene.figures) if it.faces_camera]:
            matrices[cards, :3, :3] = rotations((0, view.yaw, 0))
        columns = _columns(matrices)
        for number, figure in enumerate(scene.figures):
            source = figure.surface
            upload = self._uploads.get(id(source)) or self._upload(source, atlas)
            if upload is None:
                continue
            if upload.step != step % upload.period and isinstance(source, Mesh):
                upload.step = step % upload.period
                upload.buffer.write(atlas.vertices(source, upload.step))
            placement.write(columns[number * _MATRIX : (number + 1) * _MATRIX])
            if look != (look := (figure.light, figure.tint, figure.pose is not None)):
                light.value, tint.value, posed.value = look
            if figure.pose is not None and figure.pose is not pose:
                pose = figure.pose
                self._pose.orphan()
                self._pose.write(_columns(figure.pose[: shaders.MOST_BONES]))
            upload.last_drawn = self._draws
            upload.array.render()

    def _upload(self, source: Surface, atlas: Atlas) -> _Upload | None:
        vertices = atlas.vertices(source)
        if not len(vertices):
            return None
        buffer = self._context.buffer(vertices)
        array = self._context.vertex_array(self._figures, [(buffer, VERTEX_FORMAT, *VERTEX_FIELDS)])
        upload = self._uploads[id(source)] = _Upload(source, buffer, array, atlas.period_of(source))
        return upload

    def _draw_marks(self, marks: Marks) -> None:
        if len(marks.corners):
            buffer = self._context.buffer(marks.corners.astype(np.float32))
            array = self._context.vertex_array(self._marks, [(buffer, "3f", "position")])
            self._marks["colour"].value = marks.colour
            array.render()
            array.release()
            buffer.release()

    def _forget(self, before: int) -> None:
        for key in [key for key, upload in self._uploads.items() if upload.last_drawn < before]:
            self._uploads.pop(key).release()


def _columns(matrices: Floats) -> bytes:
    return matrices.swapaxes(-1, -2).astype(np.float32).tobytes()
