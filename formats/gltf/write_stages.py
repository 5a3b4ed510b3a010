"""Writing a stage as a glTF scene. It has glTF's axes: X right, Y up, Z towards the viewer.

The game draws a point at row `z - y`. So a panel is folded at the far limit, into a floor and a
wall, and from 45 degrees above, with no perspective, the scene is the game's picture.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil

import numpy as np

from engine.model.art import Asset
from engine.model.backdrop import Layer
from engine.model.base import Id
from engine.model.posing import Floats
from engine.model.stage import Patch, Spawn, Stage
from formats.gltf.extras import as_json
from formats.gltf.space import PIXELS_PER_METRE
from formats.gltf.write_meshes import MeshWriter, rectangle, stem_of, upright
from formats.gltf.write_objects import ObjectWriter
from formats.images import Pixels, sprite_pixels, texture_pixels
from formats.progress import Progress, with_progress

_WALL, _HOLE = (245, 190, 70), (12, 12, 16)
_GAP = 0.25
"""Pixels between things that would otherwise lie in one plane."""
_MOST_COPIES = 256
_HALF_TURN = (0, 1, 0, 0)
_SETTINGS = ("screen", "width", "far", "near", "direction", "gravity", "time")


def write_stage(meshes: MeshWriter, stage: Stage, progress: Progress) -> None:
    file, objects = meshes.file, ObjectWriter(meshes)

    @cache
    def panel(image: Id) -> int | None:
        return _add_panel(meshes, image, stage.far)

    behind = [layer for layer in stage.layers if not layer.in_front]
    for depth, layer in enumerate(reversed(behind), 1):
        mesh, extras = (
            _add_layer(meshes, layer, stage, depth * _GAP),
            {"kind": "layer"} | as_json(layer),
        )
        file.node(stem_of(layer.image), file.group("Layers"), extras, mesh=mesh)
    for place, number in enumerate(stage.order):
        if 0 <= number < len(stage.panels):
            image, at = stage.panels[number].image, _metres(place * stage.panel_size[0], 0, 0)
            file.node(stem_of(image), file.group("Panels"), mesh=panel(image), translation=at)
    for sort, patches, colour in (("wall", stage.walls, _WALL), ("hole", stage.holes, _HOLE)):
        for patch in patches:
            mesh = meshes.solid(sort, np.array([*_prism(patch, sort == "wall")]), colour)
            extras = {"kind": sort} | as_json(patch)
            file.node(patch.id, file.group(f"{sort.capitalize()}s"), extras, mesh=mesh)
    for spawn in with_progress(stage.entries, "Writing spawns", progress):
        if isinstance(spawn, Spawn):
            obj = meshes.project.objects.get(spawn.object)
            node = file.node(
                spawn.alias or (obj.name if obj else spawn.object),
                file.group("Spawns"),
                {"kind": "spawn"} | as_json(spawn, "is"),
                translation=_metres(stage.camera_at(spawn.at) + spawn.x, spawn.y, spawn.z),
                rotation=None if spawn.faces_right else _HALF_TURN,
            )
            if obj:
                objects.place(obj, node)
    settings = {name: getattr(stage, name) for name in _SETTINGS}
    entries = [as_json(entry) for entry in stage.entries]
    units = {"kind": "stage", "pixels_per_metre": PIXELS_PER_METRE}
    objects.finish(units | settings | {"entries": entries})


def _metres(*pixels: float) -> Floats:
    return np.array([each / PIXELS_PER_METRE for each in pixels])


def _add_panel(meshes: MeshWriter, image: Id, far: int) -> int | None:
    """Add a panel's mesh, folded into a wall and a floor at `far`."""
    if (picture := meshes.picture(image, sprite_pixels, "")) is None:
        return None
    width, height = picture.size
    fold = min(max(far, 0), height)
    wall, floor = rectangle(0, 0, width, fold), rectangle(0, fold, width, height)
    corners = np.array([upright(wall * (1, -1) + (0, far), far), np.insert(floor, 1, 0, axis=1)])
    return meshes.cards(
        stem_of(image), picture, corners / PIXELS_PER_METRE, np.array([wall, floor])
    )


def _opaque(asset: Asset) -> Pixels:
    return texture_pixels(asset) | np.array([0, 0, 0, 255], np.uint8)


def _add_layer(meshes: MeshWriter, layer: Layer, stage: Stage, behind: float) -> int | None:
    """Add one row of a background layer's copies, as they are before any scrolling."""
    decode, use = (sprite_pixels, "") if layer.cutout else (_opaque, None)
    if not layer.columns or (picture := meshes.picture(layer.image, decode, use)) is None:
        return None
    step, places = max(picture.size[0] + layer.gap_x, 1), rectangle(0, 0, *picture.size)
    copies = layer.columns if layer.columns > 0 else max(ceil((stage.width - layer.x) / step), 1)
    z = stage.far - behind
    shifts = [[(layer.x + copy * step, z - layer.y)] for copy in range(min(copies, _MOST_COPIES))]
    corners = upright(places * (1, -1) + shifts, z) / PIXELS_PER_METRE
    return meshes.cards(stem_of(layer.image), picture, corners, np.array([places] * len(shifts)))


def _prism(patch: Patch, has_sides: bool) -> Iterator[Floats]:
    """Yield the quads of a wall's or hole's top, and of its sides if it has them."""
    far = patch.z - patch.depth
    edges = (patch.far_left, patch.far_right, patch.near_right, patch.near_left)
    ring = list(zip(edges, (far, far, patch.z, patch.z), strict=True))
    top, foot = (
        np.array([_metres(patch.x + x, y, z) for x, z in ring])
        for y in (max(patch.height, _GAP), 0)
    )
    yield top
    for side in range(4 if has_sides else 0):
        yield np.array([top[side], top[side - 1], foot[side - 1], foot[side]])
