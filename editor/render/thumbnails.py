"""Thumbnails of objects and tiles, drawn in software because OpenGL may be busy."""

from contextlib import suppress

import numpy as np
from PIL import Image, ImageDraw

from editor.render.atlas import Surface, atlas_of
from editor.render.camera import Orbit
from editor.render.scene import rest_animation
from engine.model.animation import Animation, Pose, Sprite
from engine.model.base import Id
from engine.model.objects import Object, Scenery
from engine.model.posing import Floats, bone_matrices
from engine.model.project import Project
from formats.errors import FormatError
from formats.images import Pixels, sprite_pixels

SIZE = 96

_AXES = Orbit(yaw=215, pitch=18).view().axes()


def tile_thumbnail(project: Project, tile: Id) -> Pixels:
    return _fit_to_square(atlas_of(project.tiles, project.assets).tile_pixels(tile))


def thumbnail(
    project: Project, obj: Object | Scenery, animation: Animation | None = None
) -> Pixels:
    """Draw an object at rest, or in an animation's first attack frame or else its middle frame."""
    if isinstance(obj, Scenery):
        return _draw_flat_shaded(project, obj.mesh, np.eye(4)[None])
    if obj.billboards:
        return tile_thumbnail(project, obj.billboards[0].tile)
    frames = animation.frames if animation else ()
    frame = next((it for it in frames if it.attacks), frames[len(frames) // 2] if frames else None)
    if animation is None:
        animation = rest_animation(obj)
        frame = animation.frames[0] if animation else None
    picture = frame.picture if frame else None
    if obj.bones:
        tick = picture.tick if isinstance(picture, Pose) else 0
        pose = bone_matrices(obj.bones, animation.keyframes if animation else None, tick)
        return _draw_flat_shaded(project, obj.bones, pose)
    with suppress(FormatError):
        if isinstance(picture, Sprite) and (asset := project.assets.get(picture.image)):
            return _fit_to_square(
                _crop_to_content(sprite_pixels(asset, project.assets.get(obj.palette)))
            )
    return np.zeros((SIZE, SIZE, 4), np.uint8)


def _crop_to_content(pixels: Pixels) -> Pixels:
    image = Image.fromarray(pixels)
    return np.asarray(image.crop(image.getbbox()))


def _fit_to_square(pixels: Pixels) -> Pixels:
    image, square = Image.fromarray(pixels), Image.new("RGBA", (SIZE, SIZE))
    width, height = (max(side * SIZE // max(image.size), 1) for side in image.size)
    corner = ((SIZE - width) // 2, (SIZE - height) // 2)
    square.paste(image.resize((width, height), Image.Resampling.NEAREST), corner)
    return np.asarray(square)


def _draw_flat_shaded(project: Project, surface: Surface, pose: Floats) -> Pixels:
    atlas, image = atlas_of(project.tiles, project.assets), Image.new("RGBA", (SIZE, SIZE))
    vertices = atlas.vertices(surface)
    if not len(vertices):
        return np.asarray(image)
    matrices = pose[vertices[:, -1].astype(int)]
    points = np.einsum("nij,nj->ni", matrices[:, :3, :3], vertices[:, :3]) + matrices[:, :3, 3]
    triangles = (points @ _AXES.T).reshape(-1, 3, 3)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-6)
    u, v = (
        (vertices[:, 6:8].reshape(-1, 3, 2).mean(axis=1) * atlas.pixels.shape[1::-1]).astype(int).T
    )
    texels = atlas.pixels[
        v.clip(0, len(atlas.pixels) - 1), u.clip(0, atlas.pixels.shape[1] - 1), :3
    ]
    colours = texels * vertices[::3, 8:11] * (0.9 + 0.35 * normals @ (0.3, 0.8, -0.5))[:, None]

    flat = triangles[..., :2] * (1, -1)
    low, high = flat.min(axis=(0, 1)), flat.max(axis=(0, 1))
    flat = (flat - (low + high) / 2) * (SIZE - 4) / max((high - low).max(), 1) + SIZE / 2
    pen = ImageDraw.Draw(image)
    order = np.argsort(-triangles[..., 2].mean(axis=1))
    order = order[normals[order, 2] < 0]
    fills = colours[order].clip(0, 255).astype(int).tolist()
    for corners, fill in zip(flat[order].reshape(-1, 6).tolist(), fills, strict=True):
        pen.polygon(corners, tuple(fill))
    return np.asarray(image)
