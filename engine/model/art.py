"""Art and sound: asset files, texture tiles, meshes, billboards and sounds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Self

import numpy as np

from engine.model.base import Frozen, FrozenArrays, HasCache, Id, Ints, frozen

NORMAL_LENGTH = 16384
MIRRORED = "-mirrored"
"""What the id of a tile's mirror image ends with."""
_NONE = frozen(np.zeros((0, 3)))


@dataclass(frozen=True, eq=False, repr=False)
class Asset(HasCache):
    """An image or sound, read only when it is needed. A file that has changed is a new Asset."""

    id: Id
    """The file's relative path."""
    read: Callable[[], bytes]

    @classmethod
    def from_bytes(cls, path: Id, content: bytes) -> Self:
        """Make an asset whose content is in memory."""
        return cls(path, lambda: content)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Asset) and self.id == other.id and self.read() == other.read()
        )

    def __hash__(self) -> int:
        return id(self)

    def __getstate__(self) -> dict[str, object]:
        return {"id": self.id, "read": self.read}

    def __repr__(self) -> str:
        return f"Asset({self.id!r})"


class Blend(StrEnum):
    """How a face's colour is combined with what is behind it."""

    NORMAL = "normal"
    ADDITIVE = "additive"
    SUBTRACTIVE = "subtractive"
    EXCLUDE = "exclude"
    SCREEN = "screen"
    LIGHTEN = "lighten"
    ALPHA = "alpha"


class Tile(Frozen, frozen=True):
    """The texture of a face: a part of an image, or a flat colour."""

    id: Id
    image: Id = ""
    """The image's path under `assets/`. Empty for a flat colour."""
    corners: tuple[tuple[float, float], ...] = ()
    """The position in the image of each corner of the face, in pixels from the top left."""
    colour: tuple[int, int, int] = (255, 255, 255)
    """The red, green and blue of a tile that has no image, from 0 to 255."""
    cutout: bool = False
    """Whether the image's transparent pixels are holes."""
    next: Id = ""
    """For an animated texture, the id of the tile that is shown next."""
    blend: Blend = Blend.NORMAL
    double_sided: bool = False
    """Whether its faces are seen from behind too."""


class Mesh(FrozenArrays, frozen=True):
    """Textured triangles and quads. A face is seen from where its corners run clockwise."""

    vertices: Ints
    """The X, Y and Z of each vertex."""
    faces: Ints
    """Four vertex numbers for each face. A triangle's fourth is -1, or -2 to -4 if it starts at
    its tile's second to fourth corner."""
    tiles: tuple[Id, ...]
    """The id of each face's tile."""
    light: Ints
    """The light level of each vertex (0 black, 4096 normal). Empty uses the room's light."""
    normals: Ints
    """The normal of each vertex, 16384 long. May be empty."""
    ball: tuple[int, int, int, int] | None = None
    """A bone's collision sphere: X, Y, Z and radius. Null fits one to the mesh."""
    colours: Ints = _NONE
    """The red, green and blue of each vertex's light, from 0 to 255. Empty is white."""

    def __post_init__(self) -> None:
        self._require_shape("vertices", -1, 3)
        self._require_shape("faces", len(self.tiles), 4)
        self._require_shape("light", len(self.vertices) if self.light.size else 0)
        self._require_shape("colours", len(self.vertices) if self.colours.size else 0, 3)
        self._require_shape("normals", len(self.vertices) if self.normals.size else 0, 3)
        if self.faces.size and (
            self.faces.max() >= len(self.vertices)
            or self.faces[:, :3].min() < 0
            or self.faces.min() < -4
        ):
            raise ValueError("a face uses a vertex that the mesh does not have")

    @property
    def quads(self) -> Ints:
        """Return the faces with four vertex numbers each: a triangle repeats its first."""
        return np.where(self.faces < 0, self.faces[:, :1], self.faces)

    @property
    def tile_corners(self) -> Ints:
        """Return the number of the tile's corner that each of a face's four corners takes."""
        first = np.maximum(-1 - self.faces[:, 3:], 0)
        return np.asarray((first + np.arange(4)) % 4, np.int32)


class Billboard(Frozen, frozen=True):
    """A sprite that turns to face the camera. Its edges are measured from its position."""

    tile: Id
    """The id of the tile that it shows."""
    left: int
    right: int
    bottom: int
    top: int


class Sound(Frozen, frozen=True):
    """A sound effect. Only levels of rooms use `chance` and the fields after it."""

    id: Id
    name: str
    files: tuple[Id, ...]
    """The paths of its samples under `assets/`. One of them is played each time."""
    volume: float = 1.0
    """The volume, from 0 to 1."""
    chance: float = 1.0
    """The chance that it plays when asked for, from 0 to 1."""
    again: Literal["wait", "restart", "loop"] = "wait"
    """What happens if it is asked for while it is still playing."""
    varies_pitch: bool = False
    varies_volume: bool = False
    is_centred: bool = False
    """Whether it is heard in both ears alike, wherever it comes from."""
