"""A small module with three fighters and a set of several stages, for tests of the whole game."""

import io

from PIL import Image

from editor.locations import open_location
from engine.game.start import start_game
from engine.model.project import sets_of
from engine.model.recording import Setup
from engine.model.sets import first_stage
from tests.formats.openbor.modules import IDLE, YARD, picture, write_module

_MOVES = "".join(
    IDLE.replace("idle", it) for it in ("idle", "walk", "pain", "fall", "rise", "victory")
)
_FIGHTER = "type player\nhealth 50\nmp 40\nspeed 20\nremap data/s.png data/r.png\n" + _MOVES
_DOOR = "name {0}\ntype endlevel\nbranch {1}\n" + IDLE

OPEN = YARD + "settime 0\nspawn Door\ncoords 200 165\nat 0\n"
"""A stage that ends when a player has walked right to its door."""
RED, BLUE = (200, 0, 0), (0, 0, 200)


def gif():
    """Red for half a second, and blue for a quarter."""
    red, blue, stream = (
        Image.new("RGB", (320, 240), RED),
        Image.new("RGB", (320, 240), BLUE),
        io.BytesIO(),
    )
    red.save(stream, "GIF", save_all=True, append_images=[blue], duration=[500, 250])
    return stream.getvalue()


def write_game(folder, steps, files=None, options=""):
    """`steps` are the lines of the set Easy, parted by commas. The stages are a, b and c."""
    names = ("Ann", "Bob", "Cid", "Door", "Hatch", "Boss")
    usual = {
        "models.txt": options
        + "\n"
        + "".join(f"load {it} data/{it}.txt\n" for it in names).lower(),
        "levels.txt": "set Easy\n" + steps.replace(", ", "\n").replace("@", "data/") + "\n",
        **{f"{it.lower()}.txt": f"name {it}\n{_FIGHTER}" for it in names[:3]},
        "boss.txt": "name Boss\ntype enemy\nhealth 5\n" + _MOVES,
        "door.txt": _DOOR.format("Door", "").replace("branch \n", ""),
        "hatch.txt": _DOOR.format("Hatch", "cellar"),
        **dict.fromkeys(("a.txt", "b.txt", "c.txt"), OPEN),
        "r.png": picture(),
        "film.gif": gif(),
        "film.txt": "music data/tune 1\nanimation data/film.gif 0 0\n",
    }
    return write_module(folder, usual | (files or {}))


def start(folder, steps, files=None, options="", **setup):
    project = open_location(write_game(folder, steps, files, options)).project
    usual = {"level": first_stage(sets_of(project)[0]), "players": ("ann",), "level_set": "Easy"}
    return start_game(project, Setup(**usual | setup))


def run_until(game, condition, *buttons, limit=5000):
    """Return how many ticks it took."""
    began = game.tick
    game.run(set(buttons), limit, until=lambda: bool(condition()))
    assert condition(), f"it did not happen within {limit} ticks"
    return game.tick - began


def tap(game, *buttons):
    game.run(set(buttons), 2)
    game.run(set(), 2)


def win(game):
    """Walk to the stage's door, and run the tick on which the next step begins."""
    count = len(game.cleared)
    run_until(game, lambda: len(game.cleared) > count, "right")
    game.step()
