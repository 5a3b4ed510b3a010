"""The map's colours, and what each means. Where Tomb Editor has a colour, it is near that one."""

Rgb = tuple[int, int, int]

FLOOR, WALL, BORDER, LAVA = (0, 150, 150), (22, 60, 36), (128, 132, 142), (60, 220, 40)
WATER, UNWALKABLE, NO_ZONE = (52, 104, 200), (20, 24, 130), (70, 70, 76)
ROOM, PORTAL, SELECTION = (12, 13, 16), (255, 224, 60), (255, 72, 72)
GRID = (44, 66, 76)
BORDER_OPACITY = 70
"""Out of 255, so that it suits a dark ground and a light one."""
SLOPE, SLIDE, ILLEGAL = (16, 40, 48), (225, 170, 255), (255, 132, 0)
BOX, BLOCKABLE, OVERLAP = (236, 240, 244), (150, 150, 150), (190, 240, 255)
DRAWN_BOX, FORCED, CUT = (40, 240, 255), (90, 255, 130), (255, 60, 60)
TRIGGER, ROUTE = (240, 70, 240), (255, 170, 40)
ITEMS = {"explorer": (255, 255, 255), "creature": (255, 132, 64), "door": (255, 224, 60)}
OTHER_ITEM, VIEWPOINT, SOUND = (150, 210, 255), (200, 160, 255), (130, 230, 170)
LIGHT, PROP = (255, 246, 190), (176, 160, 140)

ZONE_EDGE = HATCH = ROOM

ZONES = (
    (44, 126, 149),
    (190, 164, 84),
    (92, 92, 171),
    (174, 91, 64),
    (132, 172, 224),
    (216, 138, 146),
)
"""They stay apart under protanopia, deuteranopia and tritanopia."""

LEGEND: dict[str, tuple[tuple[Rgb, str], ...]] = {
    "Sectors": (
        (FLOOR, "Floor, lighter where higher; the number is its height"),
        (WATER, "Floor in a water room"),
        (WALL, "Wall"),
        (BORDER, "A room's border"),
        (LAVA, "Lava, hatched"),
        (PORTAL, "Portal; ↓ is an open floor"),
        (SLOPE, "Arrow: down a slope"),
        (SLIDE, "Arrow: a slide"),
        (ILLEGAL, "Illegal slope"),
        (SELECTION, "Selection"),
    ),
    "Zones": (
        (ZONES[1], "A zone, which a creature never leaves; z3 is zone 3"),
        (ZONE_EDGE, "Thick line: the edge of a zone or a room"),
        (NO_ZONE, "No zone"),
        (UNWALKABLE, "Override: not walkable, hatched"),
    ),
    "Boxes and overlaps": (
        (BOX, "Box"),
        (BLOCKABLE, "Cross: a blockable box"),
        (OVERLAP, "Overlap: a link between boxes"),
        (DRAWN_BOX, "Override: a drawn or blockable box"),
        (FORCED, "Override: a forced link"),
        (CUT, "Override: a cut link"),
        (ROUTE, "Route"),
    ),
    "Triggers and things": (
        (TRIGGER, "Trigger, with a dotted line to each target"),
        (ITEMS["explorer"], "Hero"),
        (ITEMS["creature"], "Enemy"),
        (ITEMS["door"], "Door"),
        (OTHER_ITEM, "Other item"),
        (VIEWPOINT, "Camera or current"),
        (SOUND, "Sound source"),
        (LIGHT, "Light"),
        (PROP, "Static mesh"),
    ),
}
