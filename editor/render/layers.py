"""Adds a stage's panels, front panels and layers to a draw list, each at its own depth."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace
from PIL import Image

from editor.render import water
from editor.render.draw_list import DrawList
from editor.render.scenery_state import SceneryState
from engine.model.art import Asset
from engine.model.backdrop import Layer
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.placed_layers import (
    ENDLESS,
    PlacedLayer,
    changed_layer,
    placed_layers,
    placed_panel,
)
from engine.model.project import Project
from engine.model.stage import Stage
from engine.terrain.float32 import f32
from formats.errors import FormatError
from formats.images import colour_table, image_size, layer_pixels

_MANY_COPIES = 64
"""From how many copies on the screen it is quicker to join them and draw once."""
_NEON, _NEON_TICKS, _NEON_STEPS = slice(128, 136), 66, 4
_ROCKING_WATER_ROWS, _ROCKING_WATER_SPEED = 11, 2


def add_scenery(
    things: DrawList, project: Project, stage: Stage, state: SceneryState, front: bool = True
) -> None:
    """Add the layers and panels. Without `front`, leave out those that cover the fighters."""
    for order, placed in enumerate(_visible_layers(project, stage, state, things.width)):
        it = changed_layer(placed, state.layer_changes) if state.layer_changes else placed
        if it.is_shown and (front or it.depth <= stage.far):
            _add_layer(things, project, stage, state, it.layer, it.depth, order)


def _visible_layers(
    project: Project, stage: Stage, state: SceneryState, width: int
) -> Iterator[PlacedLayer]:
    """Yield the layers, with what follows from their images' sizes, and the panels in view."""
    for placed in placed_layers(stage):
        layer = placed.layer
        if placed.kind == "water":
            layer = _water_layer(project, stage, layer)
        elif placed.kind == "frontpanel":
            step = _size_of(project, layer.image)[0]
            layer = replace(
                layer, x=placed.number * step, gap_x=(len(stage.front_panels) - 1) * step
            )
        yield placed._replace(layer=layer)
    step = stage.panel_size[0]
    first = max(int(state.camera_x - state.shift_x) // step - 1, 0)
    for place in range(first, first + width // step + 3):
        yield from placed_panel(stage, place)


def _water_layer(project: Project, stage: Stage, layer: Layer) -> Layer:
    """Return a `water` line's layer: under the background, and sheared if the stage rocks."""
    sky = next((it for it in stage.layers if it.kind == "background"), stage.layers[0])
    layer = replace(layer, y=_size_of(project, sky.image)[1])
    if not stage.rock:
        return layer
    return replace(
        layer,
        water=water.SHEARED,
        amplitude=1,
        wavelength=1 + _size_of(project, layer.image)[1] / _ROCKING_WATER_ROWS,
        wave_speed=0,
        speed_ratio=_ROCKING_WATER_SPEED,
    )


def _add_layer(
    things: DrawList,
    project: Project,
    stage: Stage,
    state: SceneryState,
    layer: Layer,
    z: int,
    order: int,
) -> None:
    if (picture := _picture(project, stage, state, layer)) is None:
        return
    scrolled_x = _scrolled(state.camera_x, state.drift_x, layer.speed_ratio, layer.lag_x)
    scrolled_y = _scrolled(state.camera_y, state.drift_y, layer.speed_ratio, layer.lag_z)
    shift = (state.shift_x, state.shift_y) if layer.quakes else (0, 0)
    across = _copies(layer.x - scrolled_x, shift[0], picture.width, layer.gap_x, layer.columns)
    down = _copies(layer.y - scrolled_y, shift[1], picture.height, layer.gap_y, layer.rows)
    xs, ys = _visible(across, things.width), _visible(down, things.height)
    is_seamless = (xs.step, ys.step) == picture.size and not water.is_distorted(layer)
    if is_seamless and len(xs) * len(ys) > _MANY_COPIES:
        tiled = Image.fromarray(np.tile(np.asarray(picture), (len(ys), len(xs), 1)))
        things.add_image(tiled, xs.start, ys.start, z, order, layer.blend)
        return
    for y in ys:
        if water.is_distorted(layer):
            rows = water.distorted(
                picture, layer, across, y, things.width, things.height, state.tick
            )
            things.add_image(rows, 0, max(y, 0), z, order, layer.blend)
        else:
            for x in xs:
                things.add_image(picture, x, y, z, order, layer.blend)


def _scrolled(camera: float, drift: float, speed_ratio: float, lag: float) -> float:
    """Return how far a layer has moved along one axis, with OpenBOR's rounding."""
    return f32(camera + f32(drift * f32(speed_ratio))) * (1 - f32(lag))


def _copies(start: float, shift: int, size: int, gap: int, count: int) -> range:
    """Return where each copy of an image begins along one axis. A negative count is endless."""
    if count < 0:
        start, count = start - size * ENDLESS, 2 * ENDLESS
    # Copies that overlap almost wholly would take long, and look no different.
    step, first = max(size + gap, size // 4, 1), int(start) + shift
    return range(first, first + count * step, step)


def _visible(copies: range, extent: int) -> range:
    """Return the copies from the one at the screen's edge to the last that is on the screen."""
    skipped = max(-copies.start // copies.step, 0)
    return range(copies.start + skipped * copies.step, min(copies.stop, extent), copies.step)


def _picture(
    project: Project, stage: Stage, state: SceneryState, layer: Layer
) -> Image.Image | None:
    assets = project.assets
    if (asset := assets.get(layer.image)) is None:
        return None
    palette, turn = None, 0
    if layer.neon:
        sky = next((it.image for it in stage.layers if it.kind == "background"), layer.image)
        palette, turn = assets.get(sky), (state.tick // _NEON_TICKS + 1) % _NEON_STEPS
    elif 0 < state.palette <= len(stage.palettes):
        palette = assets.get(stage.palettes[state.palette - 1])
    # OpenBOR loads some layers as sprites, and cuts the others to a multiple of 4 pixels wide.
    is_sprite = (layer.cutout or layer.blend > 0) and not layer.water and layer.kind != "background"
    return _decode(asset, layer.cutout or is_sprite, palette, turn, 1 if is_sprite else 4)


@identity_cache(keep=128)
def _decode(
    asset: Asset, cutout: bool, palette: Asset | None, neon_turn: int, width_step: int
) -> Image.Image | None:
    try:
        colours = np.frombuffer(colour_table(palette or asset), np.uint8).reshape(256, 3).copy()
        colours[_NEON] = np.roll(colours[_NEON], -2 * neon_turn, axis=0)
        pixels = layer_pixels(asset, colours, cutout)
    except FormatError:
        return None
    return Image.fromarray(pixels[:, : pixels.shape[1] // width_step * width_step or None])


def _size_of(project: Project, image: Id) -> tuple[int, int]:
    return _size(asset) if (asset := project.assets.get(image)) else (0, 0)


@identity_cache(keep=128)
def _size(asset: Asset) -> tuple[int, int]:
    try:
        return image_size(asset)
    except FormatError:
        return 0, 0
