"""Room lighting: the light level at a point."""

from typing import Protocol

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.base import NEUTRAL_LIGHT, Ints, frozen
from engine.model.lights import Light
from engine.model.room import Room


class Lit(Protocol):
    """Anything with an ambient level and lights, such as a room."""

    @property
    def ambient(self) -> int: ...

    @property
    def lights(self) -> tuple[Light, ...]: ...


def light_at(room: Lit, points: npt.ArrayLike) -> Ints:
    """Return the light level at each point: the ambient level plus every light."""
    points = np.asarray(points, dtype=float).reshape(-1, 3)
    level = np.full(len(points), float(room.ambient))
    for light in room.lights:
        reach = float(max(light.reach, 1)) ** 2
        level += light.strength * reach / (reach + ((points - light.position) ** 2).sum(axis=1))
    return frozen(level.clip(0, 2 * NEUTRAL_LIGHT))


def relight(old: Room, new: Room) -> Room:
    """Return the new room with its imported shading changed by as much as its lights have."""
    mesh = new.mesh
    if (
        mesh is None
        or not mesh.light.size
        or (old.lights, old.ambient) == (new.lights, new.ambient)
    ):
        return new
    points = mesh.vertices + new.origin
    light = mesh.light + light_at(new, points) - light_at(old, points)
    return replace(new, mesh=replace(mesh, light=frozen(light)))
