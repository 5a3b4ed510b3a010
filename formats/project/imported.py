"""The files for an imported level's room meshes and pathfinding boxes.

Each records what it was made for, so that a merge or a hand edit of only a room's file cannot leave
it out of date.
"""

from typing import Self

from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import WHITE, Colour
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.lights import Light
from engine.model.navigation import Navigation
from engine.model.room import Room
from engine.nav.fingerprint import ground_fingerprint
from engine.terrain.lighting import light_on, relight, rgb_of, with_rgb
from formats.format import DerivedFile


class MeshFile(DerivedFile, frozen=True):
    """A room's imported mesh, with the lighting that it was shaded by."""

    ambient: int
    lights: tuple[Light, ...]
    """The lights that the mesh is shaded by, measured from the room's corner."""
    mesh: Mesh
    ambient_colour: Colour = WHITE

    @classmethod
    def of(cls, room: Room, mesh: Mesh) -> Self:
        return cls(room.ambient, _shifted(room.lights, -room.x, -room.z), mesh, room.ambient_colour)

    def edited_part(self) -> Mesh:
        """Return the mesh with only the shading that the lights do not account for."""
        mesh = self.mesh
        if not mesh.light.size:
            return mesh
        return with_rgb(mesh, rgb_of(mesh) - light_on(self, mesh))

    def apply_to(self, room: Room) -> Room:
        """Return the room with this mesh, relit if the room's lights have changed."""
        room, lights = replace(room, mesh=self.mesh), _shifted(self.lights, room.x, room.z)
        old = replace(room, ambient=self.ambient, ambient_colour=self.ambient_colour, lights=lights)
        return relight(old, room)


class NavigationFile(DerivedFile, frozen=True):
    """A level's imported boxes, with a fingerprint of the floors that they fit."""

    ground: str
    navigation: Navigation

    @classmethod
    def of(cls, level: Level, navigation: Navigation) -> Self:
        return cls(ground_fingerprint(level), navigation)

    def apply_to(self, level: Level) -> Level:
        """Return the level with these boxes, unless its floors have changed."""
        is_current = self.ground == ground_fingerprint(level)
        return replace(level, navigation=self.navigation) if is_current else level


def _shifted(lights: tuple[Light, ...], along_x: int, along_z: int) -> tuple[Light, ...]:
    return tuple(
        replace(light, position=(x + along_x * SECTOR, y, z + along_z * SECTOR))
        for light in lights
        for x, y, z in [light.position]
    )
