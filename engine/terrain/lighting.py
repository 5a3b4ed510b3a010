"""Room lighting: the brightness and colour of the light at a point."""

import math
from typing import Protocol

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import FULL_TURN, NEUTRAL_LIGHT, WHITE, Colour, Ints, Point, frozen
from engine.model.lights import Light, LightKind
from engine.model.posing import Floats
from engine.model.room import Room

_ANY_WAY = 0.7
"""The share of a light that reaches a figure, whose faces point every way."""


class Lit(Protocol):
    """Anything with an ambient light and lights, such as a room."""

    @property
    def ambient(self) -> int: ...

    @property
    def ambient_colour(self) -> Colour: ...

    @property
    def lights(self) -> tuple[Light, ...]: ...


def rgb_at(room: Lit, points: npt.ArrayLike, normals: npt.ArrayLike | None = None) -> Floats:
    """Return the red, green and blue light level at each point. Nothing casts a shadow.

    `normals` are those of the faces at the points, of any length.
    """
    points = np.asarray(points, dtype=float).reshape(-1, 3)
    facing = None if normals is None else _unit(np.asarray(normals, dtype=float).reshape(-1, 3))
    levels = np.full(points.shape, np.divide(room.ambient_colour, 255) * room.ambient)
    for light in room.lights:
        strength = -abs(light.strength) if light.kind is LightKind.SHADOW else light.strength
        levels += _added(light, strength, points, facing)[:, None] * np.divide(light.colour, 255)
    return levels.clip(0, 2 * NEUTRAL_LIGHT)


def levels_and_colours(rgb: Floats) -> tuple[Ints, Ints]:
    """Divide light into a `Mesh`'s `light` and `colours`. White light has no colours."""
    levels = rgb.max(axis=1)
    colours = np.where(rgb == levels[:, None], 255, 255 * rgb / np.maximum(levels, 1)[:, None])
    return frozen(levels), frozen([] if (colours == 255).all() else colours.round())


def rgb_of(mesh: Mesh) -> Floats:
    """Return the red, green and blue light level of each vertex of a mesh that has light."""
    colours = mesh.colours if mesh.colours.size else WHITE
    return np.asarray(mesh.light[:, None] * np.divide(colours, 255), float)


def with_rgb(mesh: Mesh, rgb: Floats) -> Mesh:
    """Return the mesh with this light at its vertices."""
    light, colours = levels_and_colours(rgb)
    return replace(mesh, light=light, colours=colours)


def light_on(room: Lit, mesh: Mesh, origin: Point = (0, 0, 0)) -> Floats:
    """Return the light that a room casts on each vertex of a mesh, in whole levels."""
    return np.asarray(np.floor(rgb_at(room, mesh.vertices + origin, _vertex_normals(mesh))))


def relight(old: Room, new: Room) -> Room:
    """Return the new room with its imported shading changed by as much as its lights have."""
    mesh = new.mesh
    if mesh is None or not mesh.light.size or is_lit_alike(old, new):
        return new
    before, after = (light_on(room, mesh, new.origin) for room in (old, new))
    return replace(new, mesh=with_rgb(mesh, rgb_of(mesh) + after - before))


def is_lit_alike(a: Lit, b: Lit) -> bool:
    return (a.ambient, a.ambient_colour, a.lights) == (b.ambient, b.ambient_colour, b.lights)


def direction_of(light: Light) -> Floats:
    """Return the way that a spot or a sun shines, one unit long."""
    yaw, pitch = _radians((light.yaw, light.pitch))
    return np.array(
        [math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)]
    )


def _added(light: Light, strength: int, points: Floats, normals: Floats | None) -> Floats:
    """Return the level that one light adds at each point."""
    if light.kind is LightKind.SUN:
        return np.asarray(np.full(len(points), strength) * _facing(normals, direction_of(light)))
    away = points - light.position
    squares = (away**2).sum(axis=1)
    if light.inner_reach is None:
        reach = float(max(light.reach, 1)) ** 2
        levels = strength * reach / (reach + squares)
    else:
        levels = strength * _fade(np.sqrt(squares), light.inner_reach, light.reach)
        if light.kind is not LightKind.SHADOW:
            levels *= _facing(normals, _unit(away))
    if light.kind is LightKind.SPOT:
        angles = np.arccos((_unit(away) @ direction_of(light)).clip(-1, 1))
        levels *= _fade(angles, *_radians(light.cone))
    return np.asarray(levels)


def _fade(values: Floats, full: float, none: float) -> Floats:
    return np.asarray(np.interp(values, (min(full, none - 1e-6), none), (1, 0)))


def _facing(normals: Floats | None, rays: Floats) -> Floats | float:
    return _ANY_WAY if normals is None else np.maximum(-(normals * rays).sum(axis=1), 0)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def _radians(angles: tuple[int, int]) -> Floats:
    return np.asarray(np.array(angles, float) * (2 * np.pi / FULL_TURN))


def _vertex_normals(mesh: Mesh) -> Floats:
    a, b, c, d = mesh.vertices.astype(float)[mesh.quads.T]
    normals = np.zeros(mesh.vertices.shape)
    np.add.at(normals, mesh.quads, _unit(np.cross(c - a, d - b))[:, None])
    return normals
