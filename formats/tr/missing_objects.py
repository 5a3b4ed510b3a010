"""Placeholders for the objects of a Tomb Editor project whose library is missing.

Each is a plain box with plain animations, so that it works as its slot does.
"""

from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from engine.model.art import Mesh, Tile
from engine.model.base import Id, frozen
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.objects import Bone, Object
from engine.model.species import Species
from engine.model.stand_in_animations import with_stand_in_animations
from formats.tr.game_objects import game_object
from formats.tr.games import Game
from formats.tr.ids import number_of

PLACEHOLDER_TILE = Tile("placeholder", colour=(230, 90, 200))

_Extent = tuple[int, int, int, int, int]
"""A box's half width, then its bottom, top, back and front."""
_PLAIN: _Extent = (192, 0, 384, -192, 192)
_ON_THE_WALL: _Extent = (64, 480, 720, 448, 512)
_EXTENTS: dict[str, _Extent] = {
    "door": (512, 0, 2048, -512, -448),
    "trapdoor": (512, -64, 0, -512, 1536),
    "drawbridge": (512, 0, 2048, -512, -448),
    "bridge": (512, -64, 0, -512, 512),
    "crumbling floor": (512, 448, 512, -512, 512),
    "push block": (510, 0, 1024, -510, 510),
    "boulder": (448, 0, 896, -448, 448),
    "spikes": (448, 0, 320, -448, 448),
    "pick-up": (80, 0, 128, -80, 80),
    "dart": (16, -16, 16, -96, 96),
    "dart emitter": (64, 448, 576, -512, -480),
    "creature": (128, 0, 640, -192, 192),
    "underwater lever": (64, -128, 128, 448, 512),
    **dict.fromkeys(("lever", "keyhole", "puzzle slot"), _ON_THE_WALL),
}
_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


def missing_objects(numbers: Iterable[int], game: Game, present: Container[Id]) -> Iterator[Object]:
    """Yield placeholders for these slots, and for what they need that is not `present` either.

    That is a dart emitter's dart, and what a puzzle slot becomes.
    """
    waiting = list(numbers)
    for number in waiting:
        yield (obj := _missing_object(number, game))
        row = obj.mechanism or DEFAULT_MECHANISM
        needed = {"dart emitter": row.partner, "puzzle slot": row.becomes}.get(obj.behaviour, "")
        other = number_of("object", needed)
        if other is not None and other not in waiting and needed not in present:
            waiting.append(other)


def placeholder_mesh(extent: _Extent = _PLAIN, lift: int = 0) -> Mesh:
    half, bottom, top, back, front = extent
    corners = [
        (x, y + lift, z) for x in (-half, half) for y in (bottom, top) for z in (back, front)
    ]
    tiles = (PLACEHOLDER_TILE.id,) * len(_FACES)
    return Mesh(frozen(corners), frozen(_FACES), tiles, frozen([]), frozen([]))


def _missing_object(number: int, game: Game) -> Object:
    obj = game_object(number, game, in_library=True)
    lift = obj.mechanism.height if obj.mechanism and obj.behaviour == "crumbling floor" else 0
    mesh = placeholder_mesh(_EXTENTS.get(obj.behaviour, _PLAIN), lift)
    obj = replace(obj, bones=(Bone("box", -1, (0, 0, 0), mesh),))
    if obj.species:
        obj = replace(obj, species=_general(obj.species), states={})
    return with_stand_in_animations(obj)


def _general(species: Species) -> Species:
    """Return the general row for a creature's body, since its own rules need its own states."""
    if species.is_general:
        return species
    kept = ("temper", "step", "drop", "fly", "radius", "is_bulky", "swims")
    return Species(is_general=True, **{field: getattr(species, field) for field in kept})
