"""Coloured lights of each kind, and the blend modes of faces, in the 3D view."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.render import offscreen
from editor.render.camera import View
from editor.render.level_scene import level_scene
from engine.model.art import Blend, Mesh, Tile
from engine.model.base import Table, frozen
from engine.model.lights import Light, LightKind
from engine.model.objects import Scenery
from engine.model.room import Finish, Prop
from tests.builders import project, room

GREY, RED = Tile("grey", colour=(128, 128, 128)), Tile("red", colour=(100, 0, 0))
HALL = room(". . . . . . .\n" * 7, ambient=2048, finish=Finish("grey", "grey", "grey"))
MIDDLE, EDGE, OVERHEAD = (4608, 0, 4608), (1600, 0, 4608), (4608, 2048, 4608)
STRAIGHT_DOWN = -16384


def colour_at(point, hall=HALL, tiles=(), scenery=()):
    of = replace(project(hall), tiles=Table([GREY, *tiles]), scenery=Table(scenery))
    view = View((point[0], 1500, point[2] - 10), point)
    return offscreen.render(level_scene(of, of.levels.first()), view, (9, 9))[4, 4, :3].astype(int)


def added_by(**fields):
    light = Light(OVERHEAD, 3000, 9000, inner_reach=8000, colour=(255, 0, 0), **fields)
    return [colour_at(it, replace(HALL, lights=(light,))) - colour_at(it) for it in (MIDDLE, EDGE)]


def test_each_kind_of_light_colours_what_it_reaches(opengl):
    for middle, edge in (added_by(), added_by(kind=LightKind.SUN, pitch=STRAIGHT_DOWN)):
        assert middle[0] >= edge[0] > 20 and abs(middle[1:]).max() <= 1
    middle, edge = added_by(kind=LightKind.SPOT, pitch=STRAIGHT_DOWN)
    assert middle[0] > 40 and not edge.any()
    assert added_by(kind=LightKind.SHADOW)[0][0] < -40
    assert not np.any(added_by(kind=LightKind.SUN, pitch=-STRAIGHT_DOWN))


def test_ambient_light_has_a_colour(opengl):
    red, green, blue = colour_at(MIDDLE, replace(HALL, ambient_colour=(0, 128, 255)))
    assert red < 5 < green < blue == colour_at(MIDDLE)[2]


def behind_a_pane(tile, is_upside_down=False):
    corners = [(-400, 0, 400), (400, 0, 400), (400, 0, -400), (-400, 0, -400)]
    faces = frozen([(3, 2, 1, 0) if is_upside_down else (0, 1, 2, 3)])
    mesh = Mesh(frozen(corners), faces, (tile.id,), frozen([4096] * 4), frozen([]))
    hall = replace(HALL, props=(Prop("pane", (4608, 500, 4608)),))
    return colour_at(MIDDLE, hall, [tile], [Scenery("pane", "Pane", mesh)])


@pytest.mark.parametrize(
    ("blend", "red"),
    [
        (Blend.ADDITIVE, lambda floor: floor + 100),
        (Blend.SUBTRACTIVE, lambda floor: floor * 155 / 255),
        (Blend.SCREEN, lambda floor: 100 + floor * 155 / 255),
        (Blend.LIGHTEN, lambda floor: max(floor, 100)),
    ],
)
def test_a_blended_face_mixes_with_what_is_behind_it(opengl, blend, red):
    floor = colour_at(MIDDLE)
    seen = behind_a_pane(replace(RED, blend=blend))
    assert seen.tolist() == pytest.approx([red(floor[0]), *floor[1:]], abs=2)


def test_only_a_double_sided_face_is_seen_from_behind(opengl):
    assert (behind_a_pane(RED, is_upside_down=True) == colour_at(MIDDLE)).all()
    assert behind_a_pane(replace(RED, double_sided=True), True).tolist() == [100, 0, 0]
