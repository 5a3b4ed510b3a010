"""Small pictures of objects and tiles. They are drawn flat, without OpenGL, which may be busy."""

from contextlib import suppress

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from editor.render.atlas import atlas_of
from editor.render.camera import Orbit
from engine.model.animation import Sprite
from engine.model.art import Mesh
from engine.model.base import Id
from engine.model.objects import Object, Scenery
from engine.model.posing import Floats, bone_matrices
from engine.model.project import Project
from formats.images import Pixels, sprite_pixels
from formats.source import FormatError

SIZE = 96

_AXES = Orbit(yaw=215, pitch=18).view().axes()


def tile_thumbnail(project: Project, tile: Id) -> Pixels:
    return _fitted(atlas_of(project.tiles, project.assets).patch(tile))


def thumbnail(project: Project, kind: Object | Scenery) -> Pixels:
    if isinstance(kind, Scenery):
        return _flat_shaded(project, [kind.mesh], np.eye(4)[None])
    if kind.billboards:
        return tile_thumbnail(project, kind.billboards[0].tile)
    animation = (
        kind.roles.get("stand") or kind.roles.get("idle") or next(iter(kind.roles.values()), None)
    )
    if kind.bones:
        pose = bone_matrices(kind.bones, animation.keyframes if animation else None, 0)
        return _flat_shaded(project, [bone.mesh for bone in kind.bones], pose)
    picture = animation.frames[0].picture if animation else None
    with suppress(FormatError):
        if isinstance(picture, Sprite) and (asset := project.assets.get(picture.image)):
            return _fitted(sprite_pixels(asset, project.assets.get(kind.palette)))
    return np.zeros((SIZE, SIZE, 4), np.uint8)


def _fitted(pixels: Pixels) -> Pixels:
    image = ImageOps.contain(Image.fromarray(pixels), (SIZE, SIZE), Image.Resampling.NEAREST)
    return np.asarray(ImageOps.pad(image, (SIZE, SIZE)))


def _flat_shaded(project: Project, meshes: list[Mesh], pose: Floats) -> Pixels:
    atlas, image = atlas_of(project.tiles, project.assets), Image.new("RGBA", (SIZE, SIZE))
    vertices = atlas.vertices(meshes)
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
    for number in np.argsort(-triangles[..., 2].mean(axis=1)):
        if normals[number, 2] < 0:
            pen.polygon(
                flat[number].ravel().tolist(), tuple(colours[number].clip(0, 255).astype(int))
            )
    return np.asarray(image)
