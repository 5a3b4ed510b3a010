"""Stages as pictures."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import asdict, replace
from PIL import Image

from editor.render.draw_list import DrawList
from editor.render.figures import PlacedSprite
from editor.render.scenery_state import SceneryState
from editor.render.stage import StageRect, add_stage, draw_stage, render_whole_stage
from engine.model.animation import Sprite, Style
from engine.model.art import Asset
from engine.model.backdrop import Layer, Panel
from engine.model.base import Table
from engine.model.fighter import Fighter
from engine.model.objects import Object, Remap
from engine.model.project import Project
from engine.model.rocking import vertical_shift
from engine.model.stage import PaletteChange, Patch, Stage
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


def in_state(stage, *figures, rows=1, **state):
    things = DrawList(8, rows)
    add_stage(things, PROJECT, stage, SceneryState(**state), figures)
    return [
        "".join(LETTERS.get(tuple(it), ".") for it in row)
        for row in things.draw()[:, :, :3].tolist()
    ]


def test_a_front_layer_covers_only_the_fighters_behind_its_z():
    stage = replace(EMPTY, layers=(Layer("sky", kind="fglayer", z=-82),))
    assert drawn(standing(remap=1)._replace(y=199, z=199), stage=stage) == "rgggrggg"
    assert drawn(standing(remap=1)._replace(y=201, z=201), stage=stage) == "rgggbggg"


def test_a_layer_drifts_and_only_the_panels_shake():
    stage = replace(EMPTY, layers=(Layer("sky", speed_ratio=1),))
    assert in_state(stage, drift_x=2) == ["gggrgggr"]
    stage = replace(stage, panel_size=(4, 1), panels=(Panel("panel"),), order=(0,))
    assert in_state(stage, rows=2, shift_y=1) == ["rgggrggg", "bbggrggg"]
    assert [vertical_shift(stage, 0, 0), vertical_shift(replace(stage, rock=1), 250, 4)] == [-4, -9]


def test_water_moves_its_rows_with_time():
    stage = replace(EMPTY, layers=(Layer("sky", water=2, amplitude=1, wavelength=4, wave_speed=1),))
    assert [in_state(stage, tick=it)[0] for it in (0, 64, 192)] == [
        "rgggrggg",
        "grgggrgg",
        "gggrgggr",
    ]


def test_a_palette_entry_recolours_the_scenery():
    stage = replace(EMPTY, layers=(Layer("sky"),), palettes=("swapped",))
    assert drawn(stage=replace(stage, entries=(PaletteChange("a", 0, 1),))) == "grrrgrrr"


def test_a_mirror_reflects_a_fighter_about_its_line():
    stage, figure = replace(EMPTY, far=7, has_mirror=True), standing()._replace(z=3)
    assert in_state(stage, figure, rows=4) == ["........", "....r.g.", "........", "....r.g."]


def test_a_cast_shadow_lies_along_the_light_and_leaves_a_jumper():
    caster = standing()._replace(obj=replace(KIND, fighter=Fighter(casts_shadow=True)), y=1, z=1)
    light = {"light_x": 256, "light_z": -256, "shadow_color": 200 << 16, "shadow_alpha": 0}
    assert in_state(EMPTY, caster, rows=2, **light) == ["....r.g.", "...b.b.."]
    assert in_state(EMPTY, caster._replace(shadows=()), rows=2, **light)[1] == "........"


@pytest.mark.parametrize(
    ("blend", "level"), [(1, 222), (2, 78), (3, 156), (4, 188), (5, 255), (6, 150)]
)
def test_each_blend_mode_rounds_as_openbor_does(blend, level):
    things = DrawList(1, 1)
    things.add_box(0, 0, 1, 1, 0, 200, blend)
    assert things.draw((100, 0, 0))[0, 0, 0] == level


def test_any_numbers_in_a_layer_or_a_drawmethod_can_be_drawn():
    dice, numbers = Random(1), (0, 0, 1, -1, 2, 3, 6, 7, 256, -300, 999999999, -999999999)

    def scrambled(value):
        fields = [name for name, it in asdict(value).items() if type(it) in (int, float)]
        return replace(value, **{it: dice.choice(numbers) for it in dice.sample(fields, 6)})

    for _ in range(400):
        layer = scrambled(
            Layer("sky", kind=dice.choice(("layer", "water")), water=dice.randrange(4))
        )
        stage = replace(EMPTY, layers=(layer,), rock=dice.randrange(3), has_mirror=True, far=0)
        caster = replace(KIND, fighter=Fighter(casts_shadow=True))
        figure = standing(scrambled(Style()))._replace(obj=caster)
        state = {it: dice.choice(numbers) for it in dice.sample(SceneryState._fields[:-1], 4)}
        assert len(in_state(stage, figure, rows=3, **state)) == 3


def test_the_map_outlines_a_hole_that_has_no_size():
    stage = replace(EMPTY, holes=Table([Patch(10, 0, 0, 0, 0, 0, 0, 0, "hole")]))
    assert tuple(render_whole_stage(PROJECT, stage, marked=True)[195, 100, :3]) == (255, 92, 72)


def test_the_command_line_draws_a_whole_stage_and_its_map(cli, tmp_path):
    for view in ("3d", "map"):
        assert cli("render", SMALL_STREET, tmp_path / f"{view}.png", "--view", view)[0] == 0
    plain, marked = (Image.open(tmp_path / f"{view}.png") for view in ("3d", "map"))
    assert plain.size == marked.size == (1280, 240)
    assert plain.tobytes() != marked.tobytes()
