"""A module's own HUD and fonts."""

import numpy as np
import pytest

from editor.render.draw_list import DrawList
from editor.render.fonts import add_text
from editor.render.hud import add_hud
from editor.render.live_stage import draw_running_stage
from engine.game.stage_display import FighterStatus, GameStatus, PlayerStatus
from engine.game.start import start_stage
from engine.model import depths
from engine.model.hud import Label
from engine.model.recording import Setup
from formats.images import encode_png
from formats.opening import open_path
from tests.formats.openbor.modules import write_module

INK, YELLOW, RED, WHITE = (1, 2, 3), (248, 184, 64), (255, 0, 0), (255, 255, 255)


def font():
    """Cells of 10 by 4. `i` is one column wide, a space is empty, and the rest have three."""
    cells = np.zeros((16, 4, 16, 10), np.uint8)
    cells[:, :, :, :3] = 1
    cells[ord("i") // 16, :, ord("i") % 16, 1:] = cells[2, :, 0] = 0
    return encode_png(cells.reshape(64, 160), bytes((255, 0, 255, *INK)))


@pytest.fixture
def module(tmp_path):
    def opened(levels="", **files):
        files |= {"sprites/font.png": font(), "levels.txt": f"{levels}set a\nfile data/yard.txt\n"}
        return open_path(write_module(tmp_path, files)).project

    return opened


def columns_of(pixels, y, colour):
    return np.nonzero((pixels[y, :, :3] == colour).all(axis=1))[0].tolist()


def hud_with(project, health, most):
    hero, things = project.objects["hero"], DrawList(320, 240)
    own = FighterStatus(hero, hero.fighter, "Hero", health, most)
    add_hud(things, project, project.stages.first(), GameStatus([PlayerStatus(own)], 50))
    return things.draw((90, 90, 90))


def test_a_character_is_as_wide_as_its_ink_and_a_tenth_of_its_cell(module):
    project, things = module(), DrawList(20, 8)
    assert [project.hud.font(0).width_of(it) for it in ("a", "i", " ", "ai a")] == [4, 2, 3, 13]
    add_text(things, project, "ai a\ni", 1, 0)
    pixels = things.draw()
    assert columns_of(pixels, 0, INK) == [1, 2, 3, 5, 10, 11, 12]
    assert columns_of(pixels, 4, INK) == [1]


def test_a_monospaced_font_is_as_wide_as_its_cells(module):
    assert module(**{"menu.txt": "fontmonospace 1\n"}).hud.font(0).width_of("ai") == 20


def test_a_box_can_be_put_on_either_side_of_text(module):
    things = DrawList(8, 1)
    things.add_box(0, 0, 1, 1, depths.TEXT + 1, 0x0000FF)
    add_text(things, module(), "a", 0, 0)
    things.add_box(1, 0, 4, 1, depths.TEXT - 1, 0x0000FF)
    assert columns_of(things.draw(), 0, RED) == [0, 3, 4]


def test_what_levels_txt_leaves_out_follows_what_it_sets(module):
    first, second, third, _ = module("p1life 30 14\nlbarsize 60 4\n").hud.players
    assert (first.energy_bar, first.lives) == ((30, 22), Label(101, 2, 3))
    assert (second.life_bar, third.life_bar) == ((200, 10), (30, 214))


def test_a_bar_has_a_pixel_for_each_point_or_else_a_share(module):
    pixels = hud_with(module(), 30, 50)
    assert columns_of(pixels, 12, YELLOW) == [*range(21, 51)]
    assert columns_of(pixels, 12, WHITE)[:2] == [20, 71]
    assert len(columns_of(hud_with(module("lbarsize 80 5 0 1\n"), 30, 50), 12, YELLOW)) == 48


def test_lifebar_txt_gives_a_bar_its_colours(module):
    pixels = hud_with(module(**{"lifebar.txt": "color25 7 8 9\n"}), 10, 50)
    assert len(columns_of(pixels, 12, (7, 8, 9))) == 10


def test_play_shows_the_hud_unless_the_stage_hides_it(module):
    def bar_length(project):
        game = start_stage(project, Setup("data/yard.txt", players=("hero",)), frozenset())
        game.run(frozenset(), 200)
        return len(columns_of(draw_running_stage(game), 12, YELLOW))

    assert bar_length(module()) == 50
    assert bar_length(module(**{"yard.txt": "type 2\npanel data/p.png\norder a\n"})) == 0


def test_a_module_without_fonts_has_no_hud_of_its_own(tmp_path):
    assert open_path(write_module(tmp_path)).project.hud is None
