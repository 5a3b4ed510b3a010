"""Builders of .prj2 files, field by field, without the package's own layouts."""

import struct

import numpy as np

from formats.chunks import chunk, floats, leb, lebs, new_file, parent, sized_text
from formats.images import encode_png

TR1, TR3, TRNG, TOMB_ENGINE = 1, 3, 16, 18
FLOOR, CEILING, NORTH, SOUTH, EAST, WEST = range(6)
PAD, SWITCH, HEAVY, CONDITION = 1, 2, 5, 12
OBJECT, CAMERA, FLIP_MAP, MUSIC, FLYBY, PARAMETER = 0, 1, 3, 8, 12, 13
LEVER, DOOR, MEDIPACK = 55, 57, 108
WHITE = floats(1, 1, 1)
SHEET = "$(LevelDirectory)\\Art\\Sheet.PNG"


def sheet_png():
    return encode_png(np.random.default_rng(1).integers(0, 255, (256, 256, 3), np.uint8))


def texture(face, tile=0):
    x, y = 64 * (tile % 4), 64 * (tile // 4 % 4)
    corners = floats(x, y, x + 64, y, x + 64, y + 64, x, y + 64)
    return chunk(b"\x12", leb(face), corners, floats(0, 0, 0, 0), lebs(0, 0))


def sector(floor=0, ceiling=3072, flags=0, diagonal=1, more=()):
    """A floor or ceiling is one height, or four."""
    floors, ceilings = (it if isinstance(it, tuple) else (it,) * 4 for it in (floor, ceiling))
    return [
        chunk(b"\0", leb(flags)),
        chunk(b"\x07", lebs(diagonal, *floors)),
        chunk(b"\x08", lebs(1, *ceilings)),
        *more,
    ]


def room(number, *contents, size=(6, 5), at=(0, 0, 0), sectors=None, more=()):
    width, depth = size
    cells = [(x, z) for z in range(depth) for x in range(width)]

    def stored(x, z):
        is_border = x in (0, width - 1) or z in (0, depth - 1)
        usual = sector(flags=int(is_border), more=[texture(25, x)])
        return parent(b"TeS", (sectors or {}).get((x, z), usual), struct.pack("<i", x + z * width))

    parts = [
        chunk(b"TeI", leb(number)),
        chunk(b"TeName", f"Room {number}".encode()),
        chunk(b"TePos2", floats(*at), width=3),
        parent(b"TeSecs", [stored(*cell) for cell in cells]),
        chunk(b"TeAmbient", floats(0.5, 0.25, 0.25)),
        *more,
        parent(b"TeObjects", contents),
    ]
    return parent(b"TeRoom", parts, lebs(*size))


def flips_to(number, group=0):
    return parent(b"TeAlternate", [chunk(b"TeGroup", leb(group)), chunk(b"TeRoom", leb(number))])


def project(*rooms, game=TR1, libraries=(), textures=(SHEET,), settings=(), sheet_parts=()):
    wads = (parent(b"TeWad", [chunk(b"TePath", it.encode())]) for it in libraries)
    sheets = (
        parent(
            b"TeLvlTexture", [chunk(b"TeI", leb(n)), chunk(b"TePath", it.encode()), *sheet_parts]
        )
        for n, it in enumerate(textures)
    )
    parts = [
        chunk(b"TeGameDirectory", b"$(LevelDirectory)\\..\\Game"),
        chunk(b"TeGameVersion", leb(game)),
        parent(b"TeWads", wads),
        parent(b"TeTextures", sheets),
        *settings,
    ]
    return new_file(b"PRJ2", [parent(b"TeSettings", parts), parent(b"TeRooms", rooms)])


def place(cell, y=0):
    return floats(cell[0] * 1024 + 512, y, cell[1] * 1024 + 512)


def moveable(number, slot, cell, yaw=0, name=b"TeMov4", tail=WHITE):
    fields = struct.pack("<Ih3B", slot, 7, 0, 0, 0)
    return chunk(name, leb(number), place(cell), floats(yaw), leb(-1), fields, tail)


def static(number, slot, cell):
    fields = struct.pack("<I3fh", slot, 1, 0.5, 0.5, 0)
    return chunk(b"TeSta3", leb(number), place(cell), floats(90), leb(-1), fields)


def camera(number, cell, glide=3, mode=0):
    return chunk(b"TeCam3", leb(number), place(cell, 1000), leb(-1), bytes([mode, glide, 0]))


def sound_source(number, sound, cell):
    fields = struct.pack("<2i", sound, 3)
    return chunk(b"TeSoundRealFinal", leb(number), place(cell), fields, leb(-1))


def light(number, kind, cell, intensity=0.5):
    fields = floats(90, -45, intensity, 2, 1, 0, 1, 5, 20, 25)
    return chunk(b"TeLig5", lebs(number, kind), place(cell, 1000), fields, bytes([1] * 5 + [0, 0]))


def flyby(number, cell):
    fields = floats(90, 10, 0), leb(-1), floats(1, 80), lebs(0, 2, 1, 0)
    return chunk(b"TeFly", leb(number), place(cell, 500), *fields)


def ghost_block(number, cell):
    """Its floor is raised at the north-west corner only."""
    return chunk(b"TeGhost2", lebs(number, *cell, 0, 256, 0, 0, 0, 0, 0, 0))


def volume(number, cell):
    box = b"\0", floats(1024, 1024, 2048, 0, 0, 0)
    rest = b"\1\0", struct.pack("<i", -1), sized_text("trap")
    return chunk(b"TeVolume4", leb(number), *box, place(cell), *rest)


def portal(number, area, to, direction, opacity=0):
    return chunk(b"TePor", lebs(number, *area, to), bytes([direction, opacity]))


def trigger(number, area, action, target, kind=0, timer=0):
    is_object = action in (OBJECT, CAMERA, FLYBY)
    parts = {
        b"TeTy": leb(kind),
        b"TeTaTy": leb(action),
        b"TeTa": lebs(int(is_object), target),
        b"TeTi": lebs(0, timer),
        b"TeEx": leb(-1),
        b"TeCo": leb(31),
        b"TeOS": b"\0",
        b"TePl": lebs(0, 9),
    }
    return parent(b"TeTri3", [chunk(*it) for it in parts.items()], lebs(number, *area))


def everything(game=TRNG, **settings):
    """A hall with a flipping annex to its east and a cellar below, and one of each record."""
    hall = room(
        0,
        moveable(0, 0, (1, 1)),
        moveable(1, LEVER, (2, 3), name=b"TeMov2", tail=b"surplus"),
        moveable(2, DOOR, (4, 2), yaw=90.3),
        static(3, 10, (3, 3)),
        camera(4, (1, 3)),
        light(5, 2, (2, 2)),
        flyby(6, (3, 2)),
        ghost_block(7, (1, 2)),
        volume(8, (4, 3)),
        chunk(b"TeFuture", b"\x09 from a later editor"),
        trigger(10, (2, 3, 3, 3), CAMERA, 4, timer=2),
        trigger(11, (2, 3, 3, 3), OBJECT, 2),
        trigger(12, (2, 3, 2, 3), OBJECT, 1, SWITCH, timer=5),
        trigger(13, (1, 2, 1, 2), FLYBY, 6, PAD),
        portal(14, (5, 1, 5, 3), 1, EAST),
        portal(15, (3, 1, 4, 1), 5, FLOOR),
        sound_source(16, 60, (2, 1)),
        light(17, 5, (2, 2)),
        sectors={(2, 2): sector(flags=1 << 5, more=[chunk(b"\x30", b"unknown")])},
        at=(10, 0, 10),
    )
    annex = room(1, portal(20, (0, 1, 0, 3), 0, WEST), at=(14, 0, 10), more=[flips_to(2, 3)])
    flipped = room(2, portal(21, (0, 1, 0, 3), 0, WEST), at=(14, 0, 10))
    cellar = room(5, portal(22, (3, 1, 4, 1), 0, CEILING), at=(10, -3072, 10))
    events = parent(b"TeGlobalEventSets", [parent(b"TeEventSet", [])])
    return project(hall, annex, flipped, cellar, game=game, settings=[events], **settings)


def large():
    """100 rooms of 140 sectors in rows of ten, with folds, textures, portals and things."""
    dice, rooms = np.random.default_rng(1), []
    for number in range(100):
        first, (row, column) = 20 * number, divmod(number, 10)
        sectors = {
            (x, z): sector(
                tuple((256 * dice.integers(0, 3, 4)).tolist()),
                flags=int(x in (0, 13) or z in (0, 9)),
                more=[texture(face, dice.integers(16)) for face in (0, 1, 2, 3, 10, 25, 26, 27)],
            )
            for x in range(14)
            for z in range(10)
        }
        contents = [
            moveable(first, MEDIPACK if number else 0, (2, 2)),
            moveable(first + 1, DOOR, (5, 5)),
            *(light(first + 2 + n, 0, (3 + 6 * n, 4)) for n in range(2)),
            *(static(first + 4 + n, n, (2 + n, 7)) for n in range(5)),
            trigger(first + 9, (3, 3, 4, 4), OBJECT, first + 1),
            *[portal(first + 10, (13, 2, 13, 6), number + 1, EAST)] * (column < 9),
            *[portal(first + 11, (0, 2, 0, 6), number - 1, WEST)] * (column > 0),
        ]
        at = (12 * column, 0, 8 * row)
        rooms.append(room(number, *contents, size=(14, 10), at=at, sectors=sectors))
    return project(*rooms)


def written(folder, content, name="level.prj2"):
    """Write a project with its texture, which is named in another letter case."""
    (folder / "art").mkdir(parents=True, exist_ok=True)
    (folder / "art/sheet.png").write_bytes(sheet_png())
    (folder / name).write_bytes(content)
    return folder / name
