"""The heroine's skin: from Tomb Raider 3 on, another object holds the meshes that are drawn."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Table, frozen
from engine.model.objects import Object
from formats.tr.catalogue import HEROINE
from formats.tr.games import Game
from formats.tr.ids import id_of

_SKINS = {Game.TR3: 315, Game.TR4: 8, Game.TR5: 8, Game.TombEngine: 12}
_JOINTS = {Game.TR4: 9, Game.TR5: 9, Game.TombEngine: 13}


def with_skin(objects: Table[Object], game: Game) -> Table[Object]:
    """Return the objects with the heroine in the meshes that the game draws her with."""
    names = (id_of("object", it) for it in (HEROINE, _SKINS.get(game.original, HEROINE)))
    hero, skin = map(objects.get, names)
    if not (hero and skin and len(skin.bones) == len(hero.bones)) or _look_alike(hero, skin):
        return objects
    meshes = [it.mesh for it in skin.bones]
    joints = objects.get(id_of("object", _JOINTS.get(game.original, HEROINE)))
    if joints and joints is not hero and len(joints.bones) == len(meshes):
        # The games stretch a joint between two bones, and draw none for the hips.
        meshes[1:] = map(merged_meshes, meshes[1:], (it.mesh for it in joints.bones[1:]))
    pairs = zip(hero.bones, meshes, strict=True)
    return objects.put(replace(hero, bones=tuple(replace(a, mesh=b) for a, b in pairs)))


def merged_meshes(first: Mesh, second: Mesh) -> Mesh:
    """Return two bones' meshes as one, with normals if both have them."""
    if not (first.tiles and second.tiles):
        return first if first.tiles else second
    faces = np.where(second.faces < 0, second.faces, second.faces + len(first.vertices))
    has_normals = first.normals.size and second.normals.size
    return Mesh(
        frozen(np.vstack([first.vertices, second.vertices])),
        frozen(np.vstack([first.faces, faces])),
        first.tiles + second.tiles,
        frozen([]),
        frozen(np.vstack([first.normals, second.normals]) if has_normals else []),
    )


def skin_for(hero: Object, objects: Table[Object], game: Game) -> Iterator[Object]:
    """Yield a skin with the heroine's meshes, if the game needs one and `objects` has no such."""
    if game.original in _SKINS:
        name = id_of("object", _SKINS[game.original])
        skin = objects.get(name) or Object(name, f"{hero.name}'s skin")
        if not _look_alike(hero, skin):
            yield replace(skin, bones=hero.bones, animations=Table())


def _look_alike(hero: Object, skin: Object) -> bool:
    return [it.mesh for it in hero.bones] == [it.mesh for it in skin.bones]
