"""What scripts draw, as Play shows it."""

import numpy as np
import pytest

from editor.render.live_stage import draw_running_stage
from engine.game.start import start_stage
from engine.model.recording import Setup
from engine.script.errors import ScriptError
from formats.images import encode_png
from formats.opening import open_path
from tests.editor.render.test_hud import INK, font
from tests.formats.openbor.modules import write_module

MAGENTA, RED, GREEN, BLUE, GREY = (255, 0, 255), (200, 0, 0), (0, 200, 0), (0, 0, 200), (9, 9, 9)
LETTERS = {RED: "r", GREEN: "g", BLUE: "b", GREY: ".", INK: "i", (0, 0, 0): "k"}
HERO = """name Hero\ntype player\nhealth 50\npalette data/s.png\nalternatepal data/blue.png
anim idle\ndelay 10\noffset 0 0\nbbox 0 0 20 40\nframe data/s.png\n"""
KNOWN = """void hero = getplayerproperty(0, "entity");
int now = openborvariant("elapsed_time");
void sprite = loadsprite("DATA\\\\S");
int red = rgbcolor(200, 0, 0), green = rgbcolor(0, 200, 0), blue = rgbcolor(0, 0, 200);
changeentityproperty(hero, "position", 100, 204, 0);
"""
FEET = (100, 200)


def image(rows, colours=(MAGENTA, RED, GREEN, BLUE)):
    return encode_png(np.array(rows, np.uint8), bytes(part for it in colours for part in it))


@pytest.fixture
def play(tmp_path):
    """Return a game that has run `code` at the end of each of a few ticks."""

    def started(code, level="", hero="", ticks=3, **files):
        files |= {
            "scripts/updated.c": f"void main() {{\n{KNOWN}{code}\n}}",
            "s.png": image([[1, 0, 2, 0]]),
            "blue.png": image([[1]], (MAGENTA, BLUE, RED)),
            "sprites/font.png": font(),
            "hero.txt": HERO + hero,
            "yard.txt": f"type 2\npanel data/p.png\norder aa\n{level}",
        }
        project = open_path(write_module(tmp_path, files)).project
        game = start_stage(project, Setup("data/yard.txt", players=("hero",)))
        game.run(frozenset(), ticks)
        return game

    return started


def row(game, x=0, y=0, length=8):
    pixels = draw_running_stage(game)[y, x : x + length, :3].tolist()
    return "".join(LETTERS.get(tuple(it), "?") for it in pixels)


def method(**settings):
    return "".join(f'changedrawmethod(NULL(), "{name}", {it});' for name, it in settings.items())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("drawsprite(sprite, 1, 0, 500);", ".r.g...."),
        ("drawsprite(sprite, 1, 0, 0);", "........"),
        ("drawsprite(sprite, 0, 0, 500, 2); drawsprite(sprite, -2, 0, 500, 1);", "r.g....."),
        ("drawbox(1, 0, 3, 1, 501, red); drawbox(2, 0, 3, 1, 500, blue);", ".rrrb..."),
        ("drawline(5, 0, 2, 0, 500, green); drawdot(0, 0, 500, red);", "r.gggg.."),
        ('drawstring(1, 0, 0, "i" + 7);', ".i.iii.."),
        ('drawdot(strwidth("ai", 0), 0, 500, red);', "......r."),
        (method(flipx=1) + "drawsprite(sprite, 4, 0, 500);", ".g.r...."),
        (method(scalex=512) + "drawsprite(sprite, 0, 0, 500);", "rr..gg.."),
        (method(scalex=512, enabled=0) + "drawsprite(sprite, 0, 0, 500);", "r.g....."),
        (method(centerx=2, fillcolor="blue") + "drawsprite(sprite, 4, 0, 500);", "..b.b..."),
        (method(clipx=3, clipw=4, cliph=1) + "drawsprite(sprite, 2, 0, 500);", "....g..."),
        (
            method(reset=1) + "drawsprite(sprite, 0, 0, 500);" + method(fillcolor="blue"),
            "r.g.....",
        ),
        ("setdrawmethod(NULL(), 1, 256, 256, 1); drawsprite(sprite, 4, 0, 500);", ".g.r...."),
        (
            method(table='getentityproperty(hero, "colourtable", 0)')
            + 'drawsprite(getentityproperty(hero, "sprite"), 0, 0, 500);',
            "b.r.....",
        ),
        ('drawdot(getgfxproperty(sprite, "srcwidth"), 0, 500, red);', "...r...."),
        ('drawdot(getgfxproperty(sprite, "pixel", 2, 0), 0, 500, red);', "..r....."),
    ],
)
def test_a_script_draws(play, code, expected):
    assert row(play(code)) == expected


def test_a_box_is_blended_and_a_mask_makes_a_sprite_translucent(play):
    mask = image([[1, 0, 1, 0]], (MAGENTA, (128, 128, 128)))
    code = (
        'drawbox(0, 0, 1, 1, 500, red, 6); drawsprite(loadsprite("data/s", "data/m"), 1, 0, 500);'
    )
    pixels = draw_running_stage(play(code, **{"m.png": mask}))
    assert pixels[0, :2, 0].tolist() == pytest.approx([104, 104], abs=1)


def test_a_screen_keeps_its_picture_until_it_is_cleared_and_a_rewind_brings_it_back(play):
    game = play("""if (now == 1) setglobalvar("screen", allocscreen(4, 1));
        void screen = getglobalvar("screen");
        if (now == 2) drawspritetoscreen(sprite, screen, 0, 0);
        if (now == 9) clearscreen(screen);
        drawscreen(screen, 0, 0, 500);
        drawscreen(screen, 4, 0, 500, 0);""")
    before = game.snapshot()
    assert row(game) == "rkgkr.g."
    game.run(frozenset(), 10)
    assert row(game) == "kkkk...."
    game.restore(before)
    assert row(game) == "rkgkr.g."


def test_a_script_zooms_the_stage_and_leaves_what_is_in_front_of_it(play):
    code = f"""void screen = allocscreen(320, 240);
        drawdot(1, 0, 2000, blue);
        drawspriteq(screen, 0, openborconstant("MIN_INT"), 1000, 0, 0);
        {method(scalex=512, scaley=512, centerx=100, centery=200)}
        drawscreen(screen, 0, 0, 1001);
        drawspriteq(openborvariant("vscreen"), 0, 1001, 3000, 0, 0);
        clearspriteq();"""
    assert row(play(code)) == "rb..gg.."


def test_screens_that_show_each_other_are_drawn_in_bounded_time(play):
    code = """int n;
        for (n = 0; n < 500; n++) {
            void screen = allocscreen(8, 1);
            drawscreen(screen, 0, 0, 500, 0);
            drawspriteq(screen, 0, 500, 500, 0, 0);
        }
        drawdot(0, 0, 600, red);"""
    assert row(play(code, ticks=0)) == "r......."


def test_a_text_object_stays_until_its_time_or_until_it_is_cleared(play):
    game = play("""if (now == 1) settextobj(7, 0, 0, 0, 1, "i", 10);
        if (now == 1) settextobj(2, 3, 0, 0, 1, "i");
        if (now == 12) changetextobjproperty(2, "x", gettextobjproperty(2, "x") + 2);
        if (now == 22) cleartextobj(2);""")
    shown = []
    for _ in range(3):
        shown.append(row(game))
        game.run(frozenset(), 12)
    assert shown == ["i..i....", ".....i..", "........"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("", "r.g....."),
        ('changeentityproperty(hero, "map", 1);', "b.r....."),
        ('changeentityproperty(hero, "setlayer", -10);', "........"),
        ('changedrawmethod(hero, "scalex", 512);', "r.g....."),
        ("setdrawmethod(hero, 1, 512, 256, 0, 0, 0, 0, 1);", "bb..rr.."),
        (
            """void own = get_entity_property(hero, "drawmethod");
            copy_drawmethod(own, openborvariant("drawmethod_default"));
            set_drawmethod_property(own, "fill_color", blue);
            set_drawmethod_property(own, openborconstant("DRAWMETHOD_PROPERTY_CENTER_X"), -1);""",
            ".b.b....",
        ),
    ],
)
def test_a_script_changes_how_an_entity_looks(play, code, expected):
    assert row(play(code), *FEET) == expected


def test_a_script_moves_and_hides_a_layer(play):
    level = "fglayer data/s.png 0 0 0 0 0 0 0 1 1 1\n"
    code = """if (now == 1) changelayerproperty("fglayer", 0, "xoffset", 2);
        if (now == 9) changelayerproperty("fglayer", 0, "enabled", 0);
        drawdot(getlayerproperty("fglayer", 0, "xoffset") + 5, 0, 500, blue);"""
    game = play(code, level)
    assert row(game) == "..r.g..b"
    game.run(frozenset(), 10)
    assert row(game) == ".......b"


def test_a_quake_moves_the_fighters_and_dies_down(play):
    game = play('if (now == 3) changelevelproperty("quake", 4);')
    heights = []
    for _ in range(4):
        heights.append(np.argmax(draw_running_stage(game)[:, FEET[0], 0] == RED[0]) - FEET[1])
        game.run(frozenset(), 8)
    assert heights == [4, 2, 1, 0]


def test_any_animation_that_begins_ends_a_quake(play):
    game = play("""if (now == 3) changelevelproperty("quake", 4);
        if (now == 3) updateframe(hero, 0);""")
    assert row(game, *FEET) == "r.g....."


def test_a_background_drifts_and_its_first_colour_is_black(play):
    level = "bglayer data/s.png 0 0 0 0 0 0 -1 -1 0 0 0 0 0 0 1\nbgspeed 7.5\n"
    game = play('changelayerproperty("panel", 0, "enabled", 0);', level, ticks=1)
    assert row(game) == "kgkrkgkr"


@pytest.mark.parametrize("path", ["../outside.png", "data/../../outside.png", "data/none.png"])
def test_a_script_loads_nothing_from_outside_its_module(play, tmp_path, path):
    (tmp_path / "outside.png").write_bytes(image([[1]]))
    code = f'if (!loadsprite("{path}") && loadsample("{path}") == -1) drawdot(0, 0, 500, red);'
    assert row(play(code)) == "r......."


def test_what_is_drawn_on_screens_counts_against_the_memory(play):
    with pytest.raises(ScriptError, match="MB of memory"):
        play("while (1) drawspritetoscreen(sprite, allocscreen(4, 4), 0, 0);")


def test_any_numbers_can_be_drawn(play):
    names = "alpha amplitude centerx centery clipw cliph rotate scalex scaley shiftx tintmode"
    names += " watermode wavelength wavespeed wavetime xrepeat xspan yrepeat transbg"
    code = "".join(f'changedrawmethod(NULL(), "{it}", ANY);' for it in names.split())
    code += """void screen = allocscreen(8, 8);
        drawspritetoscreen(sprite, screen, ANY, ANY); drawscreen(screen, ANY, ANY, 500);
        drawspriteq(screen, 0, ANY, ANY, ANY, ANY); drawsprite(sprite, ANY, ANY, 500);
        drawline(ANY, ANY, ANY, ANY, 500, ANY, ANY); drawbox(ANY, ANY, ANY, ANY, 500, ANY, ANY);
        drawstring(ANY, ANY, ANY, ANY, ANY); drawdot(0, 0, openborconstant("MAX_INT"), 0);
        copy_drawmethod(hero, NULL()); changeentityproperty(hero, "gfxshadow", 1);"""
    game = play(
        code.replace("ANY", "(rand() >> 9 & 1 ? rand() >> 29 : rand() / (1 << (rand() >> 27)))")
    )
    for _ in range(150):
        game.step(frozenset())
        assert draw_running_stage(game).shape == (240, 320, 4)
