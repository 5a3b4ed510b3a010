"""A stage's layers and panels as scripts name them, each at its depth."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model import depths
from engine.model.backdrop import Layer
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.depths import Depths
from engine.model.stage import Stage

LayerChanges: TypeAlias = Mapping[tuple[str, int, str], float]
"""What scripts have set, by a layer's kind and number and a field of it or of its `Layer`."""

ENDLESS = 20000
"""How many copies OpenBOR puts on each side of an endless layer's place."""
_FRONT_PANEL_LAG = -0.4
_SCREEN_BLEND = 1


class PlacedLayer(NamedTuple):
    """A layer, a front panel, or one of the three images of a panel."""

    kind: str
    """Its type for `getlayerproperty`."""
    number: int
    """Its place among those of its kind."""
    layer: Layer
    depth: int
    is_shown: bool = True


@identity_cache(keep=4)
def placed_layers(stage: Stage) -> list[PlacedLayer]:
    """Return the layers and front panels, in the order that decides between those at one depth."""
    at = Depths.between(stage.far, stage.near)
    usual = {"fglayer": at.front_panel, "layer": 0, "water": depths.WATER}
    placed: list[PlacedLayer] = []
    for layer in sorted(stage.layers, key=lambda it: it.kind != "background"):
        kind = "generic" if layer.kind == "layer" else layer.kind
        own = layer.z if layer.kind in ("fglayer", "layer") else 0
        depth = int(usual.get(layer.kind, depths.BACKGROUND) + own)
        placed.append(PlacedLayer(kind, sum(it.kind == kind for it in placed), layer, depth))
    for number, image in enumerate(stage.front_panels):
        layer = replace(_panel(image, 0, _FRONT_PANEL_LAG, 1), columns=2 * ENDLESS)
        placed.append(PlacedLayer("frontpanel", number, layer, at.front_panel))
    return placed


def placed_panel(stage: Stage, place: int) -> Iterator[PlacedLayer]:
    """Yield the images of the panel at one place in the stage's order."""
    if not (0 <= place < len(stage.order) and 0 <= stage.order[place] < len(stage.panels)):
        return
    panel, at = stage.panels[stage.order[place]], Depths.between(stage.far, stage.near)
    layer = _panel(panel.image, place * stage.panel_size[0], 0, stage.direction in ("up", "down"))
    yield PlacedLayer("panel", place, layer, at.panel)
    if panel.neon:
        yield PlacedLayer("neon", place, replace(layer, image=panel.neon, neon=True), at.neon)
    if panel.glow:
        glow = replace(layer, image=panel.glow, blend=_SCREEN_BLEND)
        yield PlacedLayer("screen", place, glow, at.glow)


def layer_named(stage: Stage, kind: str, number: int) -> PlacedLayer | None:
    number = 0 if kind == "background" else number
    candidates = *placed_layers(stage), *placed_panel(stage, number)
    return next((it for it in candidates if (it.kind, it.number) == (kind, number)), None)


def changed_layer(placed: PlacedLayer, changes: LayerChanges) -> PlacedLayer:
    """Return a layer with what scripts have set for it."""
    for (kind, number, field), value in changes.items():
        if (kind, number) != (placed.kind, placed.number):
            continue
        if field == "depth":
            placed = placed._replace(depth=int(value))
        elif field == "is_shown":
            placed = placed._replace(is_shown=bool(value))
        else:
            typed = Layer.__annotations__[field](value)
            placed = placed._replace(layer=replace(placed.layer, **{field: typed}))
    return placed


def layer_setting(placed: PlacedLayer, field: str) -> float:
    return float(getattr(placed if field in ("depth", "is_shown") else placed.layer, field))


def _panel(image: Id, x: int, lag_x: float, lag_z: float) -> Layer:
    return Layer(image, lag_x, lag_z, x, columns=1, rows=1, cutout=True, quakes=True)
