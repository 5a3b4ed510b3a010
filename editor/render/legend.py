"""The sector map's colours and legend. Colours are close to Tomb Editor's where it has one."""

from enum import Enum, auto
from typing import NamedTuple

Rgb = tuple[int, int, int]

FLOOR, WALL, BORDER, LAVA = (0, 150, 150), (22, 60, 36), (128, 132, 142), (60, 220, 40)
WATER, UNWALKABLE, NO_ZONE = (52, 104, 200), (44, 52, 190), (70, 70, 76)
ROOM, PORTAL, SELECTION = (12, 13, 16), (255, 224, 60), (255, 72, 72)
GRID = (44, 66, 76)
BORDER_OPACITY = 70
"""Out of 255. Partly transparent, to suit both dark and light themes."""
SLOPE, SLIDE, ILLEGAL = (16, 40, 48), (225, 170, 255), (255, 132, 0)
DIAGONAL, LADDER, MONKEY = (10, 30, 36), (0, 200, 0), (255, 128, 128)
BOX, BLOCKABLE, OVERLAP = (236, 240, 244), (205, 205, 205), (190, 240, 255)
DRAWN_BOX, FORCED, CUT = (40, 240, 255), (90, 255, 130), (255, 60, 60)
TRIGGER, ROUTE = (240, 70, 240), (255, 170, 40)
ITEMS = {"explorer": (255, 255, 255), "creature": (255, 132, 64), "door": (255, 224, 60)}
OTHER_ITEM, VIEWPOINT, SOUND = (150, 210, 255), (200, 160, 255), (130, 230, 170)
LIGHT, PROP, MARKER = (255, 246, 190), (176, 160, 140), (110, 245, 235)

REACHED, UNREACHED, KILLS, SOFT_LOCK = (64, 160, 120), (52, 52, 60), (190, 44, 44), (214, 110, 220)
NEEDS = ((200, 170, 70), (84, 130, 210), (176, 212, 96), (150, 190, 232), (160, 116, 60))
"""The colours of the parts that need a lever, lock or block, in turn."""
FOUND_ROUTE, NO_RETURN, FRONTIER = (255, 255, 255), (255, 140, 30), (255, 255, 90)
DEATH, SOFT_LOCK_EDGE = (110, 0, 0), (255, 200, 255)

ZONE_EDGE = HATCH = ROOM

ZONES = (
    (44, 126, 149),
    (92, 92, 171),
    (190, 164, 84),
    (132, 172, 224),
    (174, 91, 64),
    (216, 138, 146),
)
"""Zone colours, largest zone first. Distinct under protanopia, deuteranopia and tritanopia."""


class Symbol(Enum):
    """How a legend entry is drawn."""

    FILL = auto()
    HATCHED = auto()
    LINE = auto()
    DOTS = auto()
    FRAME = auto()
    CROSS = auto()
    ARROW = auto()
    FIGURE = auto()
    FIXTURE = auto()


class LegendEntry(NamedTuple):
    """One row of the sector map's legend: a symbol, its colour and what it means."""

    form: Symbol
    colour: Rgb
    meaning: str


LEGEND = {
    "Sectors": (
        LegendEntry(Symbol.FILL, FLOOR, "Floor; the number is its height"),
        LegendEntry(Symbol.FILL, WATER, "Floor in a water room"),
        LegendEntry(Symbol.FILL, WALL, "Wall"),
        LegendEntry(Symbol.HATCHED, LAVA, "Lava"),
        LegendEntry(Symbol.DOTS, PORTAL, "Portal; ↓ is an open floor"),
        LegendEntry(Symbol.ARROW, SLOPE, "Slope, pointing downhill"),
        LegendEntry(Symbol.ARROW, SLIDE, "Slide direction"),
        LegendEntry(Symbol.FRAME, ILLEGAL, "Illegal slope"),
        LegendEntry(Symbol.LINE, DIAGONAL, "Fold or diagonal step"),
        LegendEntry(Symbol.LINE, LADDER, "Ladder"),
        LegendEntry(Symbol.FRAME, MONKEY, "Monkey swing"),
        LegendEntry(Symbol.FRAME, SELECTION, "Selection"),
    ),
    "Triggers and objects": (
        LegendEntry(Symbol.FRAME, TRIGGER, "Trigger, with dots to its targets"),
        LegendEntry(Symbol.FIGURE, ITEMS["explorer"], "Hero"),
        LegendEntry(Symbol.FIGURE, ITEMS["creature"], "Enemy"),
        LegendEntry(Symbol.FIGURE, ITEMS["door"], "Door"),
        LegendEntry(Symbol.FIGURE, OTHER_ITEM, "Other item"),
        LegendEntry(Symbol.FIXTURE, VIEWPOINT, "Camera or sink"),
        LegendEntry(Symbol.FIXTURE, SOUND, "Sound source"),
        LegendEntry(Symbol.FIXTURE, LIGHT, "Light"),
        LegendEntry(Symbol.FIXTURE, PROP, "Static mesh"),
        LegendEntry(Symbol.FIXTURE, MARKER, "Marker: kept, but not simulated"),
    ),
    "Pathfinding": (
        LegendEntry(Symbol.FILL, ZONES[2], "Zone: enemies stay in it; z3 is zone 3"),
        LegendEntry(Symbol.LINE, ZONE_EDGE, "Edge of a zone or a room"),
        LegendEntry(Symbol.FILL, NO_ZONE, "No zone"),
        LegendEntry(Symbol.LINE, BOX, "Edge of a box"),
        LegendEntry(Symbol.CROSS, BLOCKABLE, "Blockable box (door or pushable block)"),
        LegendEntry(Symbol.LINE, OVERLAP, "Overlap: a link between boxes"),
        LegendEntry(Symbol.LINE, ROUTE, "Route"),
    ),
    "Pathfinding overrides": (
        LegendEntry(Symbol.HATCHED, UNWALKABLE, "Not walkable"),
        LegendEntry(Symbol.FRAME, DRAWN_BOX, "Drawn or blockable box"),
        LegendEntry(Symbol.LINE, FORCED, "Forced link"),
        LegendEntry(Symbol.CROSS, CUT, "Cut link"),
    ),
    "Reach": (
        LegendEntry(Symbol.FILL, REACHED, "The hero can get here"),
        LegendEntry(Symbol.FILL, NEEDS[0], "Needs the named lever, lock or block"),
        LegendEntry(Symbol.FILL, UNREACHED, "Not reached"),
        LegendEntry(Symbol.FILL, KILLS, "Kills"),
        LegendEntry(Symbol.FILL, SOFT_LOCK, "Soft lock: no way out"),
    ),
    "Reach: moves": (
        LegendEntry(Symbol.LINE, FOUND_ROUTE, "The found route"),
        LegendEntry(Symbol.ARROW, NO_RETURN, "Point of no return"),
        LegendEntry(Symbol.CROSS, DEATH, "Some moves that end here kill"),
        LegendEntry(Symbol.FRAME, SOFT_LOCK_EDGE, "Any soft lock; dotted if it is meant"),
        LegendEntry(Symbol.FRAME, FRONTIER, "As near as the hero gets to a goal"),
    ),
}
