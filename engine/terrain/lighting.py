"""How bright a room is at a point."""

from typing import Protocol

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.base import NEUTRAL_LIGHT, Ints, frozen
from engine.model.room import Light, Room


class Lit(Protocol):
    @property
    def ambient(self) -> int: ...

    @property
    def lights(self) -> tuple[Light, ...]: ...


def light_at(room: Lit, points: npt.ArrayLike) -> Ints:
    """The ambient level plus every light, each of which is at half strength at its reach."""
    points = np.asarray(points, dtype=float).reshape(-1, 3)
    level = np.full(len(points), float(room.ambient))
    for light in room.lights:
        reach = float(max(light.reach, 1)) ** 2
        level += light.strength * reach / (reach + ((points - light.position) ** 2).sum(axis=1))
    return frozen(level.clip(0, 2 * NEUTRAL_LIGHT))


def relit(old: Room, new: Room) -> Room:
    """Imported shading is kept, and brightened or dimmed by as much as the lights have changed."""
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
