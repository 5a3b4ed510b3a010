"""What the faces of a room look like, whatever images and tiles they are made of."""

from functools import cache

import numpy as np

from engine.terrain.faces import room_mesh
from formats.images import texture_pixels

_SHARES = np.random.default_rng(1).dirichlet((1, 1, 1), 24) * 0.94 + 0.02
"""Some points of a triangle, clear of its edges."""


class FaceColours:
    def __init__(self, project):
        self.tiles, self.level = project.tiles, project.levels.first()
        self.pixels = cache(lambda image: texture_pixels(project.assets[image]))

    def laid(self, room):
        """Each textured face's image and its pixel at each corner, by those from the lowest on."""
        mesh, found = room_mesh(room, self.level.layout_containing(room.id)), {}
        for name, face, laid in zip(mesh.tiles, mesh.faces, mesh.tile_corners, strict=True):
            if (tile := self.tiles.get(name)) and tile.corners:
                points = map(tuple, (mesh.vertices[face[face >= 0]] + room.origin).tolist())
                corners = (*tile.corners, *tile.corners[-1:] * 3)
                ring = list({at: corners[it] for at, it in zip(points, laid, strict=False)}.items())
                first = ring.index(min(ring))
                places, pixels = zip(*ring[first:], *ring[:first], strict=True)
                found[places] = tile.image, np.array(pixels)
        return found

    def colours(self, image, corners):
        """A face's colours at fixed points."""
        x, y = (_SHARES @ corners[[(0, 1, 2), (0, -2, -1)],]).reshape(-1, 2).astype(int).T
        colours = self.pixels(image)[y, x].astype(int)
        return colours[:, :3] * (colours[:, 3:] > 127)

    def of_all(self):
        return {
            (face, room.id in self.level.alternates): self.colours(*laid).tolist()
            for room in self.level.rooms
            for face, laid in self.laid(room).items()
        }
