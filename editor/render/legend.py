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
BOX, BLOCKABLE, OVERLAP = (236, 240, 244), (205, 205, 205), (190, 240, 255)
DRAWN_BOX, FORCED, CUT = (40, 240, 255), (90, 255, 130), (255, 60, 60)
TRIGGER, ROUTE = (240, 70, 240), (255, 170, 40)
ITEMS = {"explorer": (255, 255, 255), "creature": (255, 132, 64), "door": (255, 224, 60)}
OTHER_ITEM, VIEWPOINT, SOUND = (150, 210, 255), (200, 160, 255), (130, 230, 170)
LIGHT, PROP = (255, 246, 190), (176, 160, 140)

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


class Form(Enum):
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


class Entry(NamedTuple):
    form: Form
    colour: Rgb
    meaning: str


LEGEND = {
    "Sectors": (
        Entry(Form.FILL, FLOOR, "Floor; the number is its height"),
        Entry(Form.FILL, WATER, "Floor in a water room"),
        Entry(Form.FILL, WALL, "Wall"),
        Entry(Form.HATCHED, LAVA, "Lava"),
        Entry(Form.DOTS, PORTAL, "Portal; ↓ is an open floor"),
        Entry(Form.ARROW, SLOPE, "Slope, pointing downhill"),
        Entry(Form.ARROW, SLIDE, "Slide direction"),
        Entry(Form.FRAME, ILLEGAL, "Illegal slope"),
        Entry(Form.FRAME, SELECTION, "Selection"),
    ),
    "Triggers and objects": (
        Entry(Form.FRAME, TRIGGER, "Trigger, with dots to its targets"),
        Entry(Form.FIGURE, ITEMS["explorer"], "Hero"),
        Entry(Form.FIGURE, ITEMS["creature"], "Enemy"),
        Entry(Form.FIGURE, ITEMS["door"], "Door"),
        Entry(Form.FIGURE, OTHER_ITEM, "Other item"),
        Entry(Form.FIXTURE, VIEWPOINT, "Camera or sink"),
        Entry(Form.FIXTURE, SOUND, "Sound source"),
        Entry(Form.FIXTURE, LIGHT, "Light"),
        Entry(Form.FIXTURE, PROP, "Static mesh"),
    ),
    "Pathfinding": (
        Entry(Form.FILL, ZONES[2], "Zone: enemies stay in it; z3 is zone 3"),
        Entry(Form.LINE, ZONE_EDGE, "Edge of a zone or a room"),
        Entry(Form.FILL, NO_ZONE, "No zone"),
        Entry(Form.LINE, BOX, "Edge of a box"),
        Entry(Form.CROSS, BLOCKABLE, "Blockable box (door or pushable block)"),
        Entry(Form.LINE, OVERLAP, "Overlap: a link between boxes"),
        Entry(Form.LINE, ROUTE, "Route"),
    ),
    "Pathfinding overrides": (
        Entry(Form.HATCHED, UNWALKABLE, "Not walkable"),
        Entry(Form.FRAME, DRAWN_BOX, "Drawn or blockable box"),
        Entry(Form.LINE, FORCED, "Forced link"),
        Entry(Form.CROSS, CUT, "Cut link"),
    ),
}
