"""Stages as pictures."""

import numpy as np
from msgspec.structs import replace
from PIL import Image

from editor.render.stage import PlacedSprite, StageRect, draw_stage
from engine.model.animation import Sprite, Style
from engine.model.art import Asset
from engine.model.backdrop import Layer, Panel
from engine.model.base import Table
from engine.model.fighter import Fighter
from engine.model.objects import Object, Remap
from engine.model.project import Project
from engine.model.stage import Stage
from formats.images import encode_png
from tests.small import SMALL_STREET

MAGENTA, RED, GREEN, BLUE = (255, 0, 255), (200, 0, 0), (0, 200, 0), (0, 0, 200)
LETTERS = {RED: "r", GREEN: "g", BLUE: "b"}


def picture(name, indexes, colours=(MAGENTA, RED, GREEN, BLUE)):
    table = bytes(part for colour in colours for part in colour)
    return Asset.from_bytes(name, encode_png(np.array([indexes], np.uint8), table))


ASSETS = [
    picture("sprite", [1, 0, 2]),
    picture("repainted", [3, 0, 2]),
    picture("swapped", [0], (MAGENTA, GREEN, RED, BLUE)),
    picture("panel", [3, 3, 0, 0]),
    picture("sky", [1, 2, 2, 2]),
]
PROJECT = Project("", "", assets=Table(ASSETS))
KIND = Object(
    "it", "It", fighter=Fighter(), remaps=(Remap("repainted", "sprite"), Remap("swapped"))
)
EMPTY = Stage("", "")


def drawn(*figures, stage=EMPTY, left=0):
    [row] = draw_stage(PROJECT, stage, StageRect(left, 0, 8, 1), figures)[:, :, :3].tolist()
    return "".join(LETTERS.get(tuple(pixel), ".") for pixel in row)


def standing(style=None, **fields):
    return PlacedSprite(KIND, Sprite("sprite", style=style), 4, 0, 0, **fields)


def test_a_sprite_is_cut_out_mirrored_and_remapped():
    assert drawn(standing()) == "....r.g."
    assert drawn(standing(faces_right=False)) == ".g.r...."
    assert drawn(standing(remap=1)) == "....b.g."
    assert drawn(standing(remap=2)) == "....g.r."


def test_a_style_sizes_and_mirrors_it_about_its_position():
    assert drawn(standing(Style(width=512))) == "....rr.."
    assert drawn(standing(Style(mirrored=True, remap=1))) == ".g.b...."


def test_a_figures_layer_counts_from_behind_the_stages_far_edge():
    def over_one_at(z, layer):
        obj = replace(KIND, fighter=Fighter(layer=layer))
        figures = (PlacedSprite(obj, Sprite("repainted"), 4, 0, 0), standing()._replace(y=z, z=z))
        return drawn(*figures, stage=replace(EMPTY, far=160))[4] == "b"

    assert over_one_at(160, layer=47) and not over_one_at(160, layer=45)
    assert over_one_at(230, layer=156)


def test_a_layer_lags_behind_the_panels():
    stage = replace(EMPTY, panel_size=(4, 1), panels=(Panel("panel"),), order=(0, 0, 0))
    stage = replace(stage, layers=(Layer("sky"),))
    assert drawn(stage=stage) == "bbggbbgg"
    assert drawn(stage=stage, left=4) == "bbrgbbrg"


def test_the_command_line_draws_a_whole_stage_and_its_map(cli, tmp_path):
    for view in ("3d", "map"):
        assert cli("render", SMALL_STREET, tmp_path / f"{view}.png", "--view", view)[0] == 0
    plain, marked = (Image.open(tmp_path / f"{view}.png") for view in ("3d", "map"))
    assert plain.size == marked.size == (1280, 240)
    assert plain.tobytes() != marked.tobytes()
