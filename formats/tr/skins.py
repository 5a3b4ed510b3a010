"""The heroine's skin: from Tomb Raider 3 on, another object holds the meshes that are drawn."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.objects import Object
from formats.tr.catalogue import HEROINE
from formats.tr.games import Game
from formats.tr.ids import id_of

_SKINS = {Game.TR3: 315, Game.TR4: 8, Game.TR5: 8, Game.TombEngine: 12}


def with_skin(objects: Table[Object], game: Game) -> Table[Object]:
    """Return the objects with the heroine in the meshes that the game draws her with."""
    names = (id_of("object", it) for it in (HEROINE, _SKINS.get(game.original, HEROINE)))
    hero, skin = map(objects.get, names)
    if not (hero and skin and len(skin.bones) == len(hero.bones)) or _look_alike(hero, skin):
        return objects
    pairs = zip(hero.bones, skin.bones, strict=True)
    return objects.put(replace(hero, bones=tuple(replace(a, mesh=b.mesh) for a, b in pairs)))


def skin_for(hero: Object, objects: Table[Object], game: Game) -> Iterator[Object]:
    """Yield a skin with the heroine's meshes, if the game needs one and `objects` has no such."""
    if game.original in _SKINS:
        name = id_of("object", _SKINS[game.original])
        skin = objects.get(name) or Object(name, f"{hero.name}'s skin")
        if not _look_alike(hero, skin):
            yield replace(skin, bones=hero.bones, animations=Table())


def _look_alike(hero: Object, skin: Object) -> bool:
    return [it.mesh for it in hero.bones] == [it.mesh for it in skin.bones]
