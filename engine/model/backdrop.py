"""The pictures of a stage: its panels and layers."""

from typing import Literal, TypeAlias

from engine.model.base import Frozen, Id
from engine.model.depths import FRONT_PANEL_DEPTH

LayerKind: TypeAlias = Literal["background", "bglayer", "fglayer", "layer", "water"]


class Panel(Frozen, frozen=True):
    """One image of a stage's background. The images are given as paths under `assets/`."""

    image: Id
    neon: Id = ""
    """An image drawn over `image`."""
    glow: Id = ""
    """An image drawn over both others, which only brightens them."""


class Layer(Frozen, frozen=True):
    """An image that repeats behind a stage's panels, or at any depth in front of them."""

    image: Id
    lag_x: float = 0.5
    """Horizontal parallax: 0 scrolls with the panels, and 1 stands still on the screen."""
    lag_z: float = 0.5
    """Vertical parallax: 0 scrolls with the panels, and 1 stands still on the screen."""
    x: int = 0
    """Its offset to the right, in pixels."""
    y: int = 0
    """Its offset downwards, in pixels."""
    gap_x: int = 0
    """The pixels between repeats, across."""
    gap_y: int = 0
    """The pixels between repeats, down."""
    columns: int = -1
    """How often it repeats across, or -1 for without end."""
    rows: int = -1
    """How often it repeats down, or -1 for without end."""
    cutout: bool = False
    """Whether the image's transparent colour shows what is behind it."""
    blend: int = 0
    """The blend mode, numbered as `Fighter.blend` is."""
    kind: LayerKind = "bglayer"
    """Its OpenBOR command. `background`, `bglayer` and `water` are behind everything else."""
    z: float = 0
    """The depth of a `layer`. That of an `fglayer` counts from the front panels."""
    water: int = 0
    """How it is distorted: 0 not at all, 3 sheared, and 1 or 2 in waves."""
    amplitude: float = 0
    """How far the waves move a row, in pixels. If sheared, the scale of its top row."""
    wavelength: float = 0
    """The rows from one wave to the next. If sheared, the scale of its bottom row."""
    wave_speed: float = 0
    """The rows that the waves move in a tick. If sheared, its kind of perspective."""
    speed_ratio: float = 0
    """How much of the stage's `bgspeed` and `vbgspeed` moves it."""
    quakes: bool = False
    """Whether it shakes and rocks with the panels."""
    neon: bool = False
    """Whether its colours 128 to 135 cycle."""

    @property
    def in_front(self) -> bool:
        """Return whether it is meant to cover the fighters."""
        return self.z > -FRONT_PANEL_DEPTH if self.kind == "fglayer" else self.z > 0
