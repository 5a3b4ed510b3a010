"""How things look and sound: files, texture tiles, meshes and sounds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from engine.model.base import Frozen, FrozenArrays, HasCache, Id, Ints

NORMAL_LENGTH = 16384


@dataclass(frozen=True, eq=False, repr=False)
class Asset(HasCache):
    """An image or sound, read only when it is needed. A file that has changed is a new Asset."""

    id: Id
    """A relative path."""
    read: Callable[[], bytes]

    @classmethod
    def holding(cls, path: Id, content: bytes) -> Self:
        return cls(path, lambda: content)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Asset) and self.id == other.id and self.read() == other.read()
        )

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"Asset({self.id!r})"


class Tile(Frozen, frozen=True):
    """What covers a face: a patch of an image, or without one a flat colour."""

    id: Id
    image: Id = ""
    corners: tuple[tuple[float, float], ...] = ()
    """In pixels from the image's top left, one for each corner of the face."""
    colour: tuple[int, int, int] = (255, 255, 255)
    cutout: bool = False
    """Whether the image's transparent pixels are holes."""
    next: Id = ""
    """For an animated texture: the tile that takes its place."""


class Mesh(FrozenArrays, frozen=True):
    """Faces are seen from the side where their corners run clockwise."""

    vertices: Ints
    faces: Ints
    """Four vertex numbers to a row. A triangle's fourth is -1."""
    tiles: tuple[Id, ...]
    light: Ints
    """A light level for each vertex, or empty if the mesh is lit by its surroundings."""
    normals: Ints
    """One for each vertex, 16384 long, or empty."""
    ball: tuple[int, int, int, int] | None = None
    """The centre and radius by which a bone is touched. Without it, one is fitted to the mesh."""

    def __post_init__(self) -> None:
        self._require_shape("vertices", -1, 3)
        self._require_shape("faces", len(self.tiles), 4)
        self._require_shape("light", len(self.vertices) if self.light.size else 0)
        self._require_shape("normals", len(self.vertices) if self.normals.size else 0, 3)
        if self.faces.size and (
            self.faces.max() >= len(self.vertices)
            or self.faces[:, :3].min() < 0
            or self.faces.min() < -1
        ):
            raise ValueError("a face uses a vertex that the mesh does not have")

    @property
    def quads(self) -> Ints:
        """Its faces with four vertex numbers each: a triangle repeats its first."""
        return np.where(self.faces < 0, self.faces[:, :1], self.faces)


class Billboard(Frozen, frozen=True):
    """A flat picture that turns to face the camera. Its edges count from where it stands."""

    tile: Id
    left: int
    right: int
    bottom: int
    top: int


class Sound(Frozen, frozen=True):
    id: Id
    name: str
    files: tuple[Id, ...]
    """Takes of the same sound. One of them is played."""
    volume: float = 1.0
    chance: float = 1.0
    again: Literal["wait", "restart", "loop"] = "wait"
    """What asking for it does while it still sounds. Like the rest, this is for the real game."""
    varies_pitch: bool = False
    varies_volume: bool = False
    is_centred: bool = False
    """Whether it is heard in both ears alike, wherever it comes from."""
