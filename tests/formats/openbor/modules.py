"""Small modules for tests, written from a few lines of text."""

import io

from PIL import Image

IDLE = "anim idle\ndelay 10\noffset 10 40\nbbox 0 0 20 40\nframe data/s.png\n"
HERO = "name Hero\ntype player\nhealth 50\n" + IDLE
CRATE = "name Crate\ntype obstacle\nhealth 5\n" + IDLE
YARD = "panel data/p.png\norder aa\n"


def picture(size=(20, 40), kind="PNG", **options):
    image, stream = Image.new("P", size, 1), io.BytesIO()
    image.putpalette([255, 0, 255, 9, 9, 9] + [0] * 762)
    image.save(stream, kind, **options)
    return stream.getvalue()


def write_module(folder, files=None):
    """Write a module with one player and one level. `files` are by their paths under data."""
    usual = {
        "models.txt": "load Hero data/hero.txt\n",
        "levels.txt": "set one\nfile data/yard.txt\n",
        "hero.txt": HERO,
        "yard.txt": YARD,
        "s.png": picture(),
        "p.png": picture((640, 244)),
    }
    for name, content in (usual | (files or {})).items():
        file = folder / "game/data" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / "game"
