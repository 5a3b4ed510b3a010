"""The map's colours, and what each means. Where Tomb Editor has a colour, it is near that one."""

Rgb = tuple[int, int, int]

FLOOR, WALL, BORDER, LAVA = (0, 150, 150), (22, 74, 38), (58, 61, 68), (60, 220, 40)
WATER, UNWALKABLE, NO_ZONE = (52, 104, 200), (20, 24, 130), (84, 84, 90)
ROOM, PORTAL, SELECTION = (12, 13, 16), (255, 224, 60), (255, 72, 72)
GRID = (44, 66, 76)
SLOPE, SLIDE, ILLEGAL = (16, 40, 48), (225, 170, 255), (255, 132, 0)
BOX, BLOCKABLE, OVERLAP = (236, 240, 244), (150, 150, 150), (190, 240, 255)
DRAWN_BOX, FORCED, CUT = (40, 240, 255), (90, 255, 130), (255, 60, 60)
TRIGGER, ROUTE = (240, 70, 240), (255, 170, 40)
ITEMS = {"explorer": (255, 255, 255), "creature": (255, 132, 64), "door": (255, 224, 60)}
OTHER_ITEM, VIEWPOINT, SOUND = (150, 210, 255), (200, 160, 255), (130, 230, 170)
LIGHT, PROP = (255, 246, 190), (176, 160, 140)

# Neighbours in this list differ in lightness as well as hue.
ZONES = (
    (52, 132, 150),
    (190, 156, 84),
    (112, 100, 176),
    (104, 168, 120),
    (168, 88, 104),
    (116, 164, 208),
    (132, 128, 56),
    (196, 136, 168),
    (60, 92, 148),
    (180, 112, 68),
    (64, 116, 92),
)

LEGEND: dict[str, tuple[tuple[Rgb, str], ...]] = {
    "Sectors": (
        (FLOOR, "Floor, lighter where higher; the number is its height"),
        (WATER, "Floor in a water room"),
        (WALL, "Wall"),
        (BORDER, "A room's border"),
        (LAVA, "Lava"),
        (PORTAL, "Portal; ↓ is an open floor"),
        (SLOPE, "Arrow: down a slope"),
        (SLIDE, "Arrow: a slide"),
        (ILLEGAL, "Illegal slope"),
        (SELECTION, "Selection"),
    ),
    "Zones": (
        (ZONES[1], "One colour to a zone, which a creature never leaves"),
        (NO_ZONE, "No zone"),
        (UNWALKABLE, "Override: not walkable"),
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
