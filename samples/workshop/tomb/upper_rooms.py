"""The tomb's rooms from the Hall to the Colonnade, in playing order."""

from engine.model.room import Finish
from samples.workshop.room_builder import (
    EAST,
    SOUTH,
    WEST,
    Lamp,
    PropSpec,
    RoomSpec,
    SectorSpec,
    grid,
    wall,
)
from samples.workshop.tomb.legend import COURSES, LEGEND, TEMPLE, skylight

HALL = RoomSpec(
    "Hall",
    (1, 0, 1),
    """
    # # # J [ O ) L # # #
    # # . . m | m . . # #
    # . . . m | m . . . #
    I I . . m | m . . I I
    g . . . m | m . . . g
    J . . . m * m . . . L
    g . . . m | m . . . g
    I I . . m | m . . I I
    # . . . m | m . . . #
    # 2 . . m | m . . . #
    g 4 . . m | m . . 1 g
    # 8 6 . m m m . 1 2 #
    # # # g ( O ) g # # #
    """,
    LEGEND | {"*": skylight(20, "seal")},
    roof=(12, 12, 12, 14, 16, 16, 14, 12),
    finish=TEMPLE,
    courses=COURSES,
    ambient=600,
    lamps=(
        Lamp(5, 7, 3, 3600, 1500),
        Lamp(5, 10, 10, 3400, 1400),
        Lamp(5, 1.8, 5, 2800, 1900),
        Lamp(1.6, 7, 6, 2400, 900),
        Lamp(8.4, 7, 6, 2400, 900),
    ),
    ornaments=(
        *grid("tall-column", (2.4, 7.6), (5, 9)),
        *grid("brazier", (3, 7), (10.9,)),
        PropSpec("statue", 1, 7, EAST),
        PropSpec("statue", 9, 7, WEST),
        *grid("plant", (1.1, 8.9), (6, 8)),
        *grid("urn", (0.9, 9.1), (10.1,)),
    ),
)

GALLERY = RoomSpec(
    "Gallery",
    (3, 0, 12),
    """
    # # # # # # #
    # # # d # # #
    # # 6 6 6 # #
    g 2 2 2 2 2 g
    J . . | . . L
    # . . | . . #
    # I m m m I #
    g _ _ _ _ _ g
    g a b _ _ _ g
    # c m m m I #
    g . . | . . g
    # # . | . # #
    # # # D # # #
    # # # # # # #
    """,
    LEGEND
    | {
        "_": SectorSpec(-8, paving="sand"),
        "b": SectorSpec(-6),
        "a": SectorSpec(-4),
        "c": SectorSpec(-2),
        "d": SectorSpec(6, 12),
    },
    roof=(12, 12, 15, 15, 12),
    finish=TEMPLE,
    courses=COURSES,
    lamps=(
        Lamp(3, 3, 4, 3800, 1400),
        Lamp(3, 7.4, 5, 2000, 1200),
        Lamp(3, 10.2, 9, 4000, 1200),
        Lamp(1.5, 5, -2, 1500, 900),
    ),
    ornaments=(
        *grid("brazier", (1.2, 4.8), (8,)),
        PropSpec("broken-column", 4.8, 5.6),
        PropSpec("urn", 5, 3),
    ),
)

DEN = RoomSpec(
    "Den",
    (1, 4, 24),
    """
    # # # # # J L # # # # # #
    # # # 1 . . . # 1 # # # #
    # # 1 . . . . . . . I g #
    # . . . . . . . f f e E #
    # . . # . . . f f . e I #
    # . . . . . * f . . . # #
    # 1 . . . f f . . . . . #
    # # . . . f . . . . # 1 #
    # # 1 . e e e . . . 1 1 #
    # # # I e e e I # 1 # # #
    # # # # g g g # # # # # #
    """,
    LEGEND
    | {
        "f": SectorSpec(paving="flagstones"),
        "e": SectorSpec(2, paving="marble", riser="ledge"),
        "E": SectorSpec(3, paving="marble", riser="ledge"),
        "*": skylight(22),
        "I": wall("plinth", "fluted"),
        "g": wall("sandstone", "glyphs"),
        "J": wall("dado", "jackal"),
        "L": wall("dado", "jackal-left"),
    },
    roof=(7, 9, 10, 12, 12, 14, 14, 13, 11, 11, 10, 10),
    ridge=(-2, 0, 1, 3, 3, 3, 2, 2, 0, -3),
    finish=Finish("sand", "rock", "rock"),
    riser="rock",
    ambient=700,
    lamps=(Lamp(6, 5, 3, 5000, 1700), Lamp(5.5, 8.5, 6, 2400, 1000), Lamp(2, 5, 5, 1200, 1200)),
    ornaments=(
        PropSpec("brazier", 10.1, 5.9),
        PropSpec("broken-column", 3, 8.2),
        PropSpec("broken-column", 8.6, 3.4, EAST),
        PropSpec("obelisk", 8, 9),
        PropSpec("plant", 6.2, 5.4),
        PropSpec("plant", 5.5, 5.6, EAST),
        PropSpec("plant", 7.4, 3.8, SOUTH),
    ),
)

TERRACES = RoomSpec(
    "Terraces",
    (12, 8, 24),
    """
    # # # # # # < o > # # # # #
    # # . 2 4 6 6 K 6 6 4 2 . #
    # # . 2 4 4 6 6 6 4 4 2 . g
    # d . 2 2 4 4 4 4 4 2 2 . #
    # # . . 2 2 2 2 2 2 2 . . #
    # # . . . . m | m . . . . #
    # g . . . . m | m m m m m [
    # J . . . . m * - - - - - O
    # # I . . . m m m m m m m )
    # # # I . . . . . . . I # #
    # # # # g J ( O ) L g # # #
    """,
    LEGEND
    | {
        "*": skylight(24, "seal"),
        "K": SectorSpec(9, paving="mosaic"),
        "d": SectorSpec(0, 6),
        "<": wall("", "glyphs", "glyphs", "wing-left"),
        "o": wall("", "", "panel", "sun"),
        ">": wall("", "glyphs", "glyphs", "wing-right"),
    },
    roof=(12, 12, 12, 14, 17, 20, 20, 20, 20, 17, 14, 12),
    finish=TEMPLE,
    courses=COURSES,
    lamps=(
        Lamp(7, 7.6, 13, 3000, 1400),
        Lamp(11, 7.4, 5, 3000, 1300),
        Lamp(7, 3, 4, 4400, 2000),
        Lamp(2, 6, 4, 3000, 1300),
    ),
    ornaments=(
        *grid("brazier", (5, 9), (9,)),
        *grid("obelisk", (4, 10), (6,)),
        PropSpec("brazier", 12, 2),
        PropSpec("brazier", 12, 5),
        PropSpec("statue", 7, 1),
        *grid("plant", (6, 8), (1,)),
    ),
)

YARD = RoomSpec(
    "Yard",
    (24, 8, 24),
    """
    # # # # J g L # # #
    # # I . . . . . I #
    # # . m m m m m . g
    # D - t t t * s s O
    # # . m m m m m . g
    # # I . . m | m # #
    # # # # g ) O ( # #
    """,
    LEGEND
    | {
        "s": SectorSpec(9, facing=("dado", "glyphs")),
        "t": SectorSpec(-1, paving="chevrons", turns=1),
        "*": skylight(20, "seal", floor=-1),
    },
    roof=(16,),
    ridge=(-3, -1, 0, 0, -1, -3),
    finish=TEMPLE,
    courses=COURSES,
    lamps=(Lamp(5.4, 3, 5, 4400, 1700), Lamp(2.6, 3, 4, 3200, 1200), Lamp(8, 3, 12, 2000, 900)),
    ornaments=(
        PropSpec("brazier", 4.6, 0.9),
        PropSpec("broken-column", 4, 5),
        PropSpec("urn", 7, 5),
        PropSpec("plant", 6, 5),
    ),
)

COLONNADE = RoomSpec(
    "Colonnade",
    (27, 8, 13),
    """
    # # # # # # #
    # # # D # # #
    # . . | . . #
    g . . | . . g
    # P . ^ . I #
    L . . ^ . . J
    g . m m m . g
    # _ _ _ _ _ #
    g . m m m . g
    L . . ^ . . J
    g . . ^ . . g
    # . . ^ . . #
    # J ) O ( L #
    """,
    LEGEND | {"_": SectorSpec(-3, paving="sand"), "^": SectorSpec(paving="chevrons", turns=2)},
    roof=(12, 12, 12, 12),
    finish=TEMPLE,
    courses=COURSES,
    lamps=(Lamp(2, 9.6, 4, 5000, 1200), Lamp(3, 6.4, 4, 4400, 1500), Lamp(3, 1, 9, 2000, 1000)),
    ornaments=(
        *grid("tall-column", (1.8, 4.2), (2.5, 4, 6, 7.2)),
        *grid("brazier", (1.8, 4.2), (1,)),
    ),
)
