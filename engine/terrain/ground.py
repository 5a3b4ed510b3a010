"""The one question that the shared steps ask of any terrain."""

from typing import Protocol

from engine.model.base import Id


class Terrain(Protocol):
    """`room` is where the search for a point starts. Terrain without rooms ignores it."""

    def floor_at(self, x: float, y: float, z: float, room: Id) -> float: ...

    def ceiling_at(self, x: float, y: float, z: float, room: Id) -> float: ...
