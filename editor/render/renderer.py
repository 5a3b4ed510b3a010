"""The OpenGL renderer, and the GPU mesh cache that holds uploaded vertex buffers.

Room meshes are built and cached in engine/terrain/faces.py.
"""

from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from editor.render import shaders
from editor.render.atlas import (
    BLENDS,
    MIPMAP_LEVELS,
    VERTEX_FIELDS,
    VERTEX_FORMAT,
    Atlas,
    Pass,
    Surface,
    atlas_of,
)
from editor.render.batches import INSTANCE_FIELDS, INSTANCE_FORMAT, NO_TINT, Batch, instance_rows
from editor.render.camera import View
from editor.render.room_buffer import RoomBuffer
from editor.render.scene import Scene
from engine.model.art import Blend, Mesh
from engine.model.base import NEUTRAL_LIGHT
from engine.model.posing import Floats, rotations

BACKGROUND = (0.085, 0.09, 0.105)

_IN_PLACE = np.array([*np.eye(4)[:3].ravel(), NEUTRAL_LIGHT, *NO_TINT], np.float32)
"""The instance row for rooms, whose vertices are placed already."""
_MATRIX_BYTES = 64
_KEEP_FOR_DRAWS = 600
"""How many draws an unused mesh stays cached: enough for a prop behind the hero's back."""
_SWEEP_EVERY = 60
_TEXTURE_STEPS_A_SECOND = 5
_BLEND_FACTORS = {
    Blend.SUBTRACTIVE: (moderngl.ZERO, moderngl.ONE_MINUS_SRC_COLOR),
    Blend.EXCLUDE: (moderngl.ONE_MINUS_DST_COLOR, moderngl.ONE_MINUS_SRC_COLOR),
    Blend.SCREEN: (moderngl.ONE, moderngl.ONE_MINUS_SRC_COLOR),
    Blend.ALPHA: (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA),
}
"""Blend factors, both one for other modes. The shader has multiplied by alpha already."""


@dataclass
class _CachedMesh:
    """A mesh's vertex buffer on the GPU."""

    source: object
    """The mesh or bones. Kept alive so that its id, the cache key, is not reused."""
    buffer: moderngl.Buffer
    array: moderngl.VertexArray
    extra_passes: set[Pass]
    period: int = 1
    step: int = 0
    """The step of its animated textures that the buffer holds."""
    last_drawn: int = 0

    def release(self) -> None:
        self.array.release()
        self.buffer.release()


class Renderer:
    """Draws a Scene into a framebuffer. The caller owns the context and the framebuffer."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._mesh_program: Any = context.program(shaders.MESH_VERTEX, shaders.MESH_FRAGMENT)
        self._mark_program: Any = context.program(shaders.MARK_VERTEX, shaders.MARK_FRAGMENT)
        self._water_program: Any = context.program(shaders.WATER_VERTEX, shaders.WATER_FRAGMENT)
        self._pose = context.buffer(reserve=shaders.MAX_BONES * _MATRIX_BYTES, dynamic=True)
        self._instances = context.buffer(_IN_PLACE, dynamic=True)
        self._rooms = RoomBuffer(context)
        self._room_array = self._vertex_array(self._rooms.buffer, context.buffer(_IN_PLACE))
        self._atlas: Atlas | None = None
        self._texture = context.texture((1, 1), 4)
        self._mesh_cache: dict[int, _CachedMesh] = {}
        self._draws = 0

    def draw(self, target: moderngl.Framebuffer, scene: Scene, view: View) -> None:
        context, (_, _, width, height) = self._context, target.viewport
        atlas = self._use_atlas(scene)
        self._draws += 1
        target.use()
        water, shown = scene.water, scene.shown
        is_under_water = bool(water and not view.flat_height and water.contains(view.eye, shown))
        target.clear(*(shaders.WATER_COLOUR if is_under_water else BACKGROUND), 1.0)
        self._mesh_program["is_eye_under_water"].value = is_under_water
        self._mesh_program["seconds"].value = scene.seconds
        context.front_face = "cw"
        camera = _column_major_bytes(view.matrix(width / max(height, 1)))
        self._mesh_program["camera"].write(camera)
        self._texture.use(0)
        self._pose.bind_to_uniform_block(0)
        step = int(scene.seconds * _TEXTURE_STEPS_A_SECOND)
        runs = [] if shown is None else self._rooms.load(scene.rooms, shown, atlas, step)
        rows = instance_rows(scene.figures)[:, None]
        batches = [*scene.batches, *map(Batch, scene.figures, rows)]
        for number, each in enumerate((Pass(), *atlas.extra_passes)):
            self._begin_pass(target, each)
            self._mesh_program["posed"].value = False
            for first, length in runs:
                self._room_array.render(vertices=length, first=first)
            own = [it for it in batches if self._is_in_pass(it, each)] if number else batches
            self._draw_batches(own, atlas, step, view)
        if atlas.extra_passes:
            self._begin_pass(target, Pass())

        context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._blend_with(moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
        context.depth_func = "<="
        self._mark_program["camera"].write(camera)
        for marks in scene.marks:
            self._mark_program["colour"].value = marks.colour
            self._draw_triangles(self._mark_program, marks.corners)
        if water and shown is not None and len(surface := water.surface(shown)):
            self._water_program["camera"].write(camera)
            self._water_program["eye"].value = view.eye
            self._water_program["seconds"].value = scene.seconds
            self._draw_triangles(self._water_program, surface)
        if self._draws % _SWEEP_EVERY == 0:
            self._evict_meshes(before=self._draws - _KEEP_FOR_DRAWS)

    def _begin_pass(self, target: moderngl.Framebuffer, faces: Pass) -> None:
        context, mode = self._context, BLENDS[faces.blend]
        is_opaque = mode is Blend.NORMAL
        # Back-face culling also lets the editor look into rooms from outside.
        culled = moderngl.DEPTH_TEST | moderngl.CULL_FACE
        context.enable_only(culled if is_opaque else culled | moderngl.BLEND)
        context.cull_face = "front" if faces.backs else "back"
        equation = moderngl.MAX if mode is Blend.LIGHTEN else moderngl.FUNC_ADD
        context.blend_equation = equation  # type: ignore[assignment]
        self._blend_with(*_BLEND_FACTORS.get(mode, (moderngl.ONE, moderngl.ONE)))
        if target.depth_mask != is_opaque:
            target.depth_mask = is_opaque
        self._mesh_program["blend"].value = faces.blend
        self._mesh_program["backs"].value = faces.backs

    def _blend_with(self, source: int, destination: int) -> None:
        # The framebuffer's own alpha stays at 1, or the window would show through it.
        factors = source, destination, moderngl.ZERO, moderngl.ONE
        self._context.blend_func = factors  # type: ignore[assignment]

    def _is_in_pass(self, batch: Batch, faces: Pass) -> bool:
        cached = self._mesh_cache.get(id(batch.first.surface))
        return cached is not None and faces in cached.extra_passes

    def _use_atlas(self, scene: Scene) -> Atlas:
        atlas = atlas_of(scene.project.tiles, scene.project.assets)
        if atlas is not self._atlas:
            self._atlas = atlas
            self._evict_meshes(before=self._draws + 1)
            self._rooms.clear()
            self._texture.release()
            pixels = atlas.pixels_within(self._context.info["GL_MAX_TEXTURE_SIZE"])
            self._texture = self._context.texture(pixels.shape[1::-1], 4, pixels)
            # Sharp up close, and no shimmer at a distance.
            self._texture.build_mipmaps(0, MIPMAP_LEVELS)
            self._texture.filter = (moderngl.NEAREST_MIPMAP_LINEAR, moderngl.NEAREST)
        return atlas

    def _draw_batches(self, batches: list[Batch], atlas: Atlas, step: int, view: View) -> None:
        """Draw each batch in one call. This is most of a frame's work, so little is set twice."""
        posed, is_posed, bound = self._mesh_program["posed"], None, None
        to_camera = None
        for instance, rows in batches:
            source, pose = instance.surface, instance.pose
            cached = self._mesh_cache.get(id(source)) or self._upload(source, atlas)
            if cached is None:
                continue
            if cached.step != step % cached.period and isinstance(source, Mesh):
                cached.step = step % cached.period
                cached.buffer.write(atlas.vertices(source, cached.step))
            if instance.faces_camera:
                pose = to_camera = _turned_to(view) if to_camera is None else to_camera
            if is_posed != (pose is not None):
                posed.value = is_posed = pose is not None
            if pose is not None and pose is not bound:
                bound = pose
                self._pose.orphan()
                self._pose.write(_column_major_bytes(pose[: shaders.MAX_BONES]))
            self._instances.orphan(rows.nbytes)
            self._instances.write(rows)
            cached.last_drawn = self._draws
            cached.array.render(instances=len(rows))

    def _vertex_array(
        self, vertices: moderngl.Buffer, instances: moderngl.Buffer
    ) -> moderngl.VertexArray:
        content = [
            (vertices, VERTEX_FORMAT, *VERTEX_FIELDS),
            (instances, INSTANCE_FORMAT, *INSTANCE_FIELDS),
        ]
        return self._context.vertex_array(self._mesh_program, content)

    def _upload(self, source: Surface, atlas: Atlas) -> _CachedMesh | None:
        vertices = atlas.vertices(source)
        if not len(vertices):
            return None
        buffer = self._context.buffer(vertices)
        array = self._vertex_array(buffer, self._instances)
        upload = self._mesh_cache[id(source)] = _CachedMesh(
            source, buffer, array, atlas.extra_passes_of(source), atlas.animation_period(source)
        )
        return upload

    def _draw_triangles(self, program: moderngl.Program, corners: Floats) -> None:
        if len(corners):
            buffer = self._context.buffer(corners.astype(np.float32))
            array = self._context.vertex_array(program, [(buffer, "3f", "position")])
            array.render()
            array.release()
            buffer.release()

    def _evict_meshes(self, before: int) -> None:
        for key in [key for key, upload in self._mesh_cache.items() if upload.last_drawn < before]:
            self._mesh_cache.pop(key).release()


def _turned_to(view: View) -> Floats:
    """Return the pose of one bone that turns a billboard to the camera."""
    pose = np.eye(4)
    pose[:3, :3] = rotations((0, view.yaw, 0))
    return pose[None]


def _column_major_bytes(matrices: Floats) -> bytes:
    return matrices.swapaxes(-1, -2).astype(np.float32).tobytes()
