"""The temple's rooms, in playing order."""

from engine.model.angles import DEGREE
from engine.model.base import WHITE, Colour
from engine.model.heights import Corner
from engine.model.lights import LightKind
from engine.model.room import Finish, Flag
from samples.workshop.room_builder import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Lamp,
    PropSpec,
    RoomSpec,
    SectorSpec,
    grid,
    wall,
)

_FIRE, _DAY, _JADE, _MOON = (255, 150, 60), (255, 238, 190), (70, 255, 170), (120, 170, 255)
_LEAF_LIGHT = (240, 255, 170)
_CORNERS = {
    "◤": Corner.NORTH_WEST,
    "◥": Corner.NORTH_EAST,
    "◢": Corner.SOUTH_EAST,
    "◣": Corner.SOUTH_WEST,
}
_STEPS = dict(zip("◸◹◿◺", _CORNERS.values(), strict=True))

_STONE, _COURSES = Finish("paving", "basalt", "basalt"), ("fret", "basalt", "cornice")
_LADDER = ("rungs",) * 4
_TRACK = SectorSpec(paving="track", turns=2)
_LEGEND = {
    **{symbol: SectorSpec(corner=corner) for symbol, corner in _CORNERS.items()},
    ",": SectorSpec(is_rough=True),
    "M": wall("fret", "mask", "cornice"),
    "D": SectorSpec(ceiling=8, paving="sun-stone", overhead="jade", facing=("", "", "cornice")),
}


def _diagonal_steps(low: SectorSpec, step: int) -> dict[str, SectorSpec]:
    return {symbol: low._replace(corner=corner, step=step) for symbol, corner in _STEPS.items()}


def _glow(x: float, z: float, height: int, colour: Colour, strength: int, reach: int) -> Lamp:
    return Lamp(x, z, height, strength, reach, colour, inner_reach=reach // 4)


def _fires(bowls: tuple[PropSpec, ...]) -> tuple[Lamp, ...]:
    return tuple(_glow(it.x, it.z, 4, _FIRE, 4600, 3400) for it in bowls)


def _spot(x: float, z: float, height: int, colour: Colour, yaw: int, down: int) -> Lamp:
    return Lamp(x, z, height, 5200, 12000, colour, LightKind.SPOT, 8000, yaw, -down * DEGREE)


_PALMS = (
    PropSpec("palm", 2.6, 2.6, EAST),
    PropSpec("palm", 8.6, 3.2, WEST),
    PropSpec("palm", 2, 8.4, EAST),
    PropSpec("palm", 10.3, 8, WEST),
)
_FACADE = ("fret", "basalt", "cornice", "mask", "overgrown", "foliage")

CLEARING = RoomSpec(
    "Clearing",
    (1, 0, 13),
    """
    # # # # # # # # # # # # #
    # # # # # A d A # # # # #
    # # F F R r T t A F F # #
    # ◤ 4 ◸ h w . . ◹ 4 4 ◥ #
    # 4 ◸ p p . . . . ◹ 4 4 #
    # , , p , . . . . , , , #
    # , , p , . . . . . , , #
    # , , . , . . . . . . . #
    # . . . . . . . . . . . #
    # . . . . . . . , , , , #
    # , , . , , , , , , , , #
    # , , p p p , , , , , , #
    # ◣ , , , p p , , , , ◢ #
    # # ◣ , , , p , , , ◢ # #
    # # # # # # # # # # # # #
    """,
    _LEGEND
    | _diagonal_steps(SectorSpec(paving="paving", riser="fret"), 4)
    | {
        "◤": SectorSpec(4, paving="paving", corner=Corner.NORTH_WEST),
        "◥": SectorSpec(4, paving="paving", corner=Corner.NORTH_EAST),
        "4": SectorSpec(4, paving="paving", riser="fret"),
        "p": SectorSpec(paving="path"),
        "h": SectorSpec(paving="path", flags=Flag.CLIMB_NORTH),
        "w": SectorSpec(flags=Flag.CLIMB_NORTH),
        "F": wall("basalt", "overgrown", "cornice", "creepers", "foliage", "foliage"),
        "A": wall(*_FACADE),
        "R": wall("rungs", "rungs", "rungs", *_FACADE[3:]),
        "r": SectorSpec(12, paving="paving", facing=_LADDER, riser="rungs"),
        "t": SectorSpec(12, paving="paving", facing=_FACADE, riser="cornice"),
        "T": SectorSpec(12, paving="paving", facing=("fret", "mask"), riser="cornice"),
        "d": SectorSpec(12, 20, paving="sun-stone", overhead="jade"),
    },
    roof=(24,),
    sag=2,
    finish=Finish("grass", "foliage", "canopy"),
    courses=("cliff", "cliff", "creepers"),
    riser="bank",
    ambient=3200,
    ambient_colour=(205, 235, 225),
    lamps=(
        Lamp(6, 6, 18, 2800, 0, _DAY, LightKind.SUN, None, 25 * DEGREE, -45 * DEGREE),
        *(Lamp(it.x, it.z, 0, 2000, 2200, WHITE, LightKind.SHADOW, 500) for it in _PALMS),
        _glow(6, 7, 14, _LEAF_LIGHT, 2600, 11000),
        _glow(6, 13, 15, _JADE, 4000, 2400),
    ),
    ornaments=(
        *_PALMS,
        *grid("fire-bowl", (2, 10), (11,)),
        *(PropSpec("fern", x, z) for x, z in ((4.6, 4.2), (7.4, 2), (4.2, 8), (8, 4.8), (9, 9))),
        *(PropSpec("fern", x, z) for x, z in ((1.2, 4), (1.4, 7.2), (10.6, 4.6), (3.6, 1.6))),
    ),
)

STREAM = RoomSpec(
    "Stream",
    (1, -8, 16),
    """
    # # # # # F F F # # # # #
    # # # # # w . . # # # # #
    # # # # # . . . ◥ # # # #
    # # # # # . . . . # # # #
    # # # # # . . . . ◥ # # #
    # # # 7 # 3 3 3 3 6 6 6 #
    # 6 6 6 6 6 6 6 6 6 6 6 #
    # 6 6 6 6 6 6 ◢ # # # # #
    # # # 7 # # # # # # # # #
    # # # # # # # # # # # # #
    """,
    {
        "◥": SectorSpec(corner=Corner.NORTH_EAST),
        "◢": SectorSpec(6, corner=Corner.SOUTH_EAST),
        "w": SectorSpec(flags=Flag.CLIMB_NORTH),
        "F": wall("mask", "basalt"),
    },
    roof=(8,),
    finish=Finish("pebbles", "bank", "cliff"),
    courses=("cliff",),
    riser="cliff",
    ambient=4400,
    lamps=(_glow(6, 7, 3, _JADE, 2400, 3000),),
    water=True,
)

WELL = RoomSpec(
    "Well",
    (5, 0, 26),
    """
    # # M # #
    # ◤ n ◥ #
    M . h . #
    # ◣ v ◢ #
    # # b # #
    # # # # #
    """,
    _LEGEND
    | {
        "b": SectorSpec(12, 20, facing=_LADDER, riser="rungs"),
        "v": SectorSpec(flags=Flag.CLIMB_SOUTH),
        "h": SectorSpec(ceiling=26, paving="sun-stone", overhead="canopy", flags=Flag.CLIMB_NORTH),
        "n": SectorSpec(ceiling=8, facing=("rungs",) * 6),
    },
    roof=(24,),
    finish=_STONE,
    courses=("fret", "basalt", "cornice", "basalt", "mask", "overgrown"),
    ambient=2300,
    ambient_colour=_MOON,
    lamps=(_spot(2, 3, 25, _MOON, NORTH, 90), _glow(2, 2.6, 17, _DAY, 3600, 3600)),
    ornaments=(PropSpec("fern", 1, 3), PropSpec("fern", 2, 4.2)),
)

_BEAM = SectorSpec(ceiling=7, overhead="rungs", turns=1, facing=_COURSES, flags=Flag.MONKEY)
_BOG_FIRES = (PropSpec("fire-bowl", 2, 2), PropSpec("fire-bowl", 9.2, 4))

BOG = RoomSpec(
    "Bog",
    (8, 0, 26),
    """
    # # # # # M # # # # # #
    # # # # ◤ p ◥ # # # # #
    # # ◤ . . . . # # # # #
    # # , , . . . . , ◥ # #
    # # , , . . . . , , M #
    # D p + = = = = + p M #
    # # , , . . . . , p # #
    # # # # # # # # # p # #
    # # # # # # # # # M # #
    """,
    _LEGEND
    | {
        ".": SectorSpec(paving="mud"),
        "p": SectorSpec(paving="paving"),
        "+": _BEAM._replace(paving="paving"),
        "=": _BEAM._replace(paving="mud"),
    },
    roof=(13,),
    sag=2,
    finish=Finish("path", "creepers", "cliff"),
    courses=("cliff", "cliff"),
    riser="bank",
    ambient=1900,
    ambient_colour=(170, 220, 200),
    lamps=(
        *_fires(_BOG_FIRES),
        _glow(5, 6.6, 5, _JADE, 3600, 2600),
        _glow(5.5, 3.6, 4, _DAY, 3400, 4600),
        _glow(9, 1.4, 5, _JADE, 3600, 2000),
    ),
    ornaments=(*_BOG_FIRES, PropSpec("fern", 2.2, 5), PropSpec("fern", 8.4, 4.8)),
)

QUICKSAND = RoomSpec(
    "Quicksand",
    (10, -8, 27),
    """
    # # # # # # #
    # 7 6 6 . # #
    # # 6 . . . #
    # # . . . . #
    # # = = = = #
    # # . . . . #
    # # # # # # #
    """,
    # The game reads a monkey swing, like a ladder, from the lowest floor under the hero.
    {"=": SectorSpec(flags=Flag.MONKEY)},
    roof=(8,),
    finish=Finish("mud", "mud", "mud"),
    riser="mud",
    ambient=3800,
    quicksand=True,
)

CRAWLWAY = RoomSpec(
    "Crawlway",
    (16, 6, 24),
    """
    # # # #
    # . # #
    # . . #
    # # # #
    """,
    {},
    roof=(2,),
    finish=Finish("jade", "basalt", "basalt"),
    ambient=2000,
    ambient_colour=(170, 220, 200),
    lamps=(_glow(1.2, 1.2, 1, _JADE, 3600, 2000),),
)

_GALLERY_FIRES = grid("fire-bowl", (1, 5), (4, 8, 12))

GALLERY = RoomSpec(
    "Gallery",
    (15, 0, 9),
    """
    # # # # # # #
    # # ◤ . ◥ # #
    # ◤ . . . ◥ #
    # . . * . . #
    M . . | . . M
    # ◣ . | . ◢ #
    # # . | . # #
    # ◤ . | . ◥ #
    M . . | . . M
    # ◣ . | . ◢ #
    # # . | . # #
    # ◤ . | . ◥ #
    M . . | . . M
    # ◣ . | . ◢ #
    # # ◣ | ◢ # #
    # # # D # # #
    # # # # # # #
    """,
    _LEGEND | {"*": SectorSpec(paving="sun-stone"), "|": _TRACK},
    roof=(12, 12, 16, 16, 12),
    finish=_STONE,
    courses=_COURSES,
    ambient=2100,
    ambient_colour=_MOON,
    lamps=(
        *_fires(_GALLERY_FIRES),
        _spot(3, 13, 15, _DAY, NORTH, 90),
        _glow(3, 15, 7, _JADE, 3600, 2200),
        _glow(3, 2, 5, _JADE, 4200, 2600),
    ),
    ornaments=_GALLERY_FIRES,
)

_SANCTUM_FIRES = grid("fire-bowl", (1.4, 6.6), (4,))

SANCTUM = RoomSpec(
    "Sanctum",
    (14, 0, 1),
    """
    # # # # # # # # #
    # # # ◤ | ◥ # # #
    # # ◤ . | . ◥ # #
    # ◤ . . | . . ◥ #
    M . . ◿ 1 ◺ . . M
    # . . 1 x 1 . . #
    M . . ◹ 2 ◸ . . M
    # ◣ . . . . . ◢ #
    # # ◣ . . . ◢ # #
    # # # M M M # # #
    """,
    _LEGEND
    | _diagonal_steps(SectorSpec(), 1)
    | {"|": _TRACK, "x": SectorSpec(1, 22, paving="sun-stone", overhead="canopy")},
    roof=(12, 12, 14, 16, 16, 14, 12),
    ridge=(0, 0, 1, 2, 2, 1, 0),
    finish=_STONE,
    courses=(*_COURSES, "overgrown", "overgrown"),
    riser="jade",
    ambient=2000,
    ambient_colour=(150, 220, 200),
    lamps=(
        *_fires(_SANCTUM_FIRES),
        _spot(4, 4, 21, _DAY, SOUTH, 84),
        _glow(4, 1.4, 8, _JADE, 4400, 2600),
    ),
    ornaments=(*_SANCTUM_FIRES, PropSpec("idol", 4, 3), *grid("fern", (2.4, 5.6), (2,))),
)

ROOMS = (CLEARING, STREAM, WELL, BOG, QUICKSAND, CRAWLWAY, GALLERY, SANCTUM)
