"""The tomb's rooms from the Chute to the Vault, in playing order."""

from typing import Any

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.room import Finish
from samples.workshop.room_builder import (
    EAST,
    SKY,
    WEST,
    Lamp,
    PropSpec,
    RoomSpec,
    SectorSpec,
    grid,
    wall,
)
from samples.workshop.tomb.legend import COURSES, LEGEND, TEMPLE, skylight

_BATHS = Finish("marble", "sandstone", "stars")
_UNDER_WATER = Finish("ripples", "mosaic", "mosaic")
_WAVES = ("waves", "sandstone", "frieze")
# Banks are a click over the water, and `~` is open to the room below.
_BANKS = LEGEND | {
    "~": SectorSpec(),
    "*": skylight(22),
    "|": SectorSpec(1, paving="runner"),
    "-": SectorSpec(1, paving="runner", turns=1),
    "D": SectorSpec(1, 8, paving="seal", overhead="gold"),
    "g": wall("waves", "glyphs", "frieze"),
    "J": wall("waves", "jackal", "frieze"),
    "L": wall("waves", "jackal-left", "frieze"),
}


def _slide(floor: int, paving: Id = "", **fields: Any) -> SectorSpec:
    return SectorSpec(floor, slope=(0, 3), paving=paving, turns=2, **fields)


CHUTE = RoomSpec(
    "Chute",
    (28, 8, 8),
    """
    # # # # #
    # # D # #
    # a A a #
    # b B b #
    # c C c #
    # ) O ( #
    # # # # #
    """,
    {
        "D": LEGEND["D"],
        **{symbol: _slide(-3 * n) for n, symbol in enumerate("abc")},
        **{symbol: _slide(-3 * n, "chevrons") for n, symbol in enumerate("ABC")},
        "(": _slide(-9, ceiling=-4, facing=("wing-left", "frieze")),
        "O": _slide(-9, "chevrons", ceiling=-4, facing=("sun", "frieze")),
        ")": _slide(-9, ceiling=-4, facing=("wing-right", "frieze")),
    },
    roof=(9, 11, 11, 9),
    finish=Finish("sand", "sandstone", "stars"),
    courses=("glyphs", "frieze"),
    lamps=(Lamp(2, 3, 2, 4400, 1400), Lamp(2, 0.5, -8, 5000, 1500)),
)

POOL = RoomSpec(
    "Pool",
    (25, -8, 1),
    """
    # # # J # # # L # # #
    # # 1 ~ ~ ~ ~ ~ ~ # #
    g 1 1 ~ ~ ~ ~ ~ ~ 1 g
    ) 1 1 ~ ~ ~ ~ ~ ~ 1 (
    O - - ~ ~ * ~ ~ ~ ~ O
    ( 1 1 ~ ~ ~ ~ ~ ~ 1 )
    g 1 I 1 ~ ~ ~ 1 I 1 g
    # # 1 1 1 1 1 1 1 # #
    # # g J ) O ( L g # #
    """,
    _BANKS,
    roof=(13, 13, 15, 17, 17, 17, 17, 15, 13),
    finish=_BATHS,
    courses=_WAVES,
    lamps=(Lamp(5, 3.5, 5, 4200, 2300),),
    ornaments=(
        *grid("brazier", (1,), (3, 5)),
        PropSpec("statue", 5, 1),
        *grid("plant", (3, 7), (1, 2)),
        *grid("urn", (9,), (3, 5)),
    ),
)

POOL_BED = RoomSpec(
    "Pool bed",
    (25, -16, 1),
    """
    # # # # # # # # # # #
    # # # . . . . . . # #
    # # # . . . . . . # #
    # # # . . . . . . # #
    # # # . . * - - - - #
    # # # . . . . . . # #
    # # # # 2 2 2 # # # #
    # # # # # # # # # # #
    # # # # # # # # # # #
    """,
    {"*": SectorSpec(paving="seal"), "-": SectorSpec(paving="chevrons", turns=1)},
    roof=(8,),
    finish=_UNDER_WATER,
    riser="mosaic",
    ambient=1500,
    lamps=(Lamp(5, 4, 5, 4000, 2200), Lamp(9, 4, 2, 3000, 900)),
    water=True,
)

GROTTO = RoomSpec(
    "Grotto",
    (34, -16, 3),
    """
    # # # # # # #
    # # # . . . #
    # t t . * . #
    # # # . . . #
    # # # # # # #
    """,
    {"t": SectorSpec(ceiling=4), "*": SectorSpec(paving="mosaic")},
    roof=(5, 5, 5, 7, 7, 5),
    finish=Finish("ripples", "mosaic", "stars"),
    courses=("glyphs",),
    lamps=(Lamp(4, 2, 3, 6000, 1500),),
    ornaments=grid("urn", (5,), (1, 3)),
    water=True,
)

_CISTERN = RoomSpec(
    "Cistern",
    (13, -8, 1),
    """
    # O # g S g J g S g # # # #
    # | I ~ ~ ~ ~ ~ ~ ~ I # # #
    g | 1 ~ ~ ~ ~ ~ ~ ~ 1 P # #
    L | 1 ~ ~ ~ ~ ~ ~ ~ 1 1 # #
    g - - ~ ~ ~ * ~ ~ ~ - - D #
    J 1 1 ~ ~ ~ ~ ~ ~ ~ 1 1 # #
    g 1 1 ~ ~ ~ ~ ~ ~ ~ 1 I # #
    # 1 I ~ ~ ~ ~ ~ ~ ~ I # # #
    # # # g S g L g S g # # # #
    """,
    _BANKS | {"S": wall("slate", "slate", "seal")},
    roof=(13,),
    ridge=(0, 3, 5, 6, 6, 5, 3, 0),
    finish=_BATHS,
    courses=_WAVES,
    lamps=(Lamp(6, 4, 5, 4400, 2400), Lamp(11, 4.6, 4, 3200, 1000), Lamp(1, 7, 4, 2000, 900)),
    ornaments=grid("brazier", (1.6,), (2,)),
)
FLOODED_CISTERN = replace(
    _CISTERN, name="Cistern flooded", legend=_BANKS | {"S": wall("cascade", "cascade", "seal")}
)
CISTERN = replace(_CISTERN, flipped=FLOODED_CISTERN)

_BASIN = RoomSpec(
    "Basin",
    (13, -16, 1),
    """
    # # # # # # # # # # # # # #
    # # # . . . . . . . # # # #
    # # # . . . . . . . # # # #
    # # # . . . . . . . # # # #
    # # # . . . * . . . # # # #
    # # # . . . . . . . # # # #
    # # # . . . . . . 6 # # # #
    # # # . . . . 2 4 6 # # # #
    # # # # # # # # # # # # # #
    """,
    {"*": SectorSpec(paving="seal")},
    roof=(8,),
    finish=Finish("sand", "mosaic", "mosaic"),
    lamps=(Lamp(6, 4, 4, 5200, 2000),),
    ornaments=(PropSpec("urn", 4, 6), PropSpec("broken-column", 4.4, 2.4)),
)
BASIN = replace(
    _BASIN,
    flipped=replace(_BASIN, name="Basin flooded", finish=_UNDER_WATER, ambient=1800, water=True),
)

RAMP = RoomSpec(
    "Ramp",
    (13, -8, 8),
    """
    # ( O ) #
    g 8 n 8 g
    J 8 * 8 #
    g 8 h 8 g
    I 7 f 7 I
    # 6 e 6 #
    # 5 d 5 #
    I 4 c 4 I
    # 3 b 3 #
    # 2 a 2 #
    I 1 l 1 I
    # 1 l 1 #
    # D l # #
    # # # # #
    """,
    {symbol: SectorSpec(2 + n, slope=(0, 1), paving="slate") for n, symbol in enumerate("abcdefh")}
    | {
        "*": skylight(26, "slate", floor=8),
        "n": SectorSpec(8, paving="slate"),
        "l": SectorSpec(1, paving="slate"),
        "D": _BANKS["D"],
        "I": wall("fluted", "fluted", "fluted", "capital"),
        "g": wall("", "", "dado", "frieze"),
        "J": wall("", "", "jackal", "frieze"),
        "(": wall("", "", "plinth", "wing-left"),
        "O": wall("", "", "glyphs", "sun"),
        ")": wall("", "", "plinth", "wing-right"),
    },
    roof=(17, 19, 19, 17),
    finish=Finish("marble", "sandstone", "stars"),
    courses=("sandstone", "sandstone", "glyphs", "frieze"),
    lamps=(Lamp(2, 10.4, 12, 5000, 1300), Lamp(2, 2, 4, 3400, 1300)),
    ornaments=(
        PropSpec("brazier", 0.75, 5),
        PropSpec("brazier", 3.25, 7),
        *grid("urn", (0.8,), (8, 12)),
    ),
)

SHAFT = RoomSpec(
    "Shaft",
    (16, 0, 17),
    """
    # # g g g g g #
    # # # # . . 2 #
    # t t t - * 4 g
    # # # # . m 6 #
    # # # # ) o ( #
    """,
    LEGEND
    | {
        "t": SectorSpec(ceiling=8, paving="runner", turns=1),
        "*": skylight(26, "marble"),
        "(": wall("plinth", "fluted", "fluted", "capital", "wing-left"),
        "o": wall("chevrons", "chevrons", "", "", "sun"),
        ")": wall("plinth", "fluted", "fluted", "capital", "wing-right"),
    },
    roof=(20,),
    finish=TEMPLE,
    courses=(*COURSES, "sandstone", "frieze"),
    lamps=(Lamp(5, 2, 4, 4400, 1400), Lamp(5, 1.8, 13, 4000, 1400), Lamp(2, 2, 4, 2000, 900)),
    ornaments=grid("plant", (4,), (3,)),
)

VAULT = RoomSpec(
    "Vault",
    (17, 8, 9),
    """
    # # # # # # # # #
    # # # # D D # # #
    # # . m | m . # #
    L . . m * m . . J
    g . . m | m . . g
    g . 1 1 1 1 1 . g
    # I 1 2 2 2 1 I #
    # # w 3 3 3 w # #
    # # # ) x ( # # #
    # # # # S # # # #
    """,
    LEGEND
    | {str(n): SectorSpec(n, paving="marble") for n in (1, 2, 3)}
    | {
        "*": skylight(22, "seal"),
        "x": SectorSpec(4, 12, paving="gold", overhead="gold", facing=("", "", "", "sun")),
        "(": wall("", "plinth", "capital", "wing-left"),
        ")": wall("", "plinth", "capital", "wing-right"),
        "w": wall("dado", "glyphs", "frieze"),
        "S": wall(SKY, SKY, SKY),
    },
    roof=(13, 13, 17, 19, 19, 17, 13),
    finish=Finish("mosaic", "sandstone", "stars"),
    courses=("dado", "gold", "frieze"),
    lamps=(Lamp(4, 6.6, 4, 3600, 1500), Lamp(4, 0.6, 8, 8000, 1100)),
    ornaments=(
        PropSpec("statue", 1, 6, EAST),
        PropSpec("statue", 7, 6, WEST),
        *grid("obelisk", (2.2, 5.8), (3.6,)),
        *grid("brazier", (1, 7), (4,)),
        *grid("urn", (2, 6), (7.1,)),
    ),
)
