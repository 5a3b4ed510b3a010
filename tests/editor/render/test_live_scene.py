"""The running game's 3D picture."""

import random

import pytest
from msgspec.structs import replace

from editor.locations import open_location
from editor.render import offscreen
from editor.render.camera import View
from editor.render.live_scene import LiveScene
from editor.render.portal_culling import PortalCuller
from editor.render.scene import Scene, room_instances
from engine.game.rooms import RoomGame
from engine.model.room import CLICK
from tests.builders import Run, item, project, room
from tests.small import SMALL_TOMB


def seen_from(level, x, z, towards, near=()):
    eye = (x * 1024 + 512, 500, z * 1024 + 512)
    view = View(eye, (eye[0] + towards[0], 500, eye[2] + towards[1]))
    return set(PortalCuller(level.layout()).visible_rooms(view, 1.5, near))


def test_only_the_rooms_behind_portals_in_view_are_drawn():
    parts = [room(". . .", name, 1 + 3 * n) for n, name in enumerate("abc")]
    level = project(*parts, room(".\n.", "round the corner", 9, 2)).levels.first()
    assert seen_from(level, 5, 1, (-9, 0)) == {"a", "b"}
    assert seen_from(level, 9, 3, (0, -9)) == {"round the corner", "c"}
    assert seen_from(level, 50, 50, (0, 9)) == {"a", "b", "c", "round the corner"}


def test_of_two_rooms_in_one_place_only_the_heros_is_drawn():
    level = project(room(". . .", "a")).levels.first()
    level = replace(level, rooms=level.rooms.put(replace(level.rooms["a"], id="b")))
    assert seen_from(level, 1, 1, (9, 0), near=["b"]) == {"b"}


@pytest.mark.parametrize("path", [SMALL_TOMB, "tr1/levels/rando_TEST2.PHD"])
def test_nothing_that_can_be_seen_is_left_out(request, opengl, path):
    is_real = path != SMALL_TOMB
    of = open_location(request.getfixturevalue("shared") / path if is_real else path).project
    layout, dice = of.levels.first().layout(), random.Random(1)
    sightlines, everything = PortalCuller(layout), list(room_instances(of, layout))
    for _ in range(25):
        name = dice.choice(list(layout))
        home = layout[name]
        cell = tuple(dice.randrange(1, size - 1) for size in home.size)
        if home.is_wall(cell) or home.ceiling[cell] - home.floor[cell] < 2:
            continue
        x, z = home.centre_of(cell)
        eye = (x, int(home.floor[cell] + home.ceiling[cell]) * CLICK / 2, z)
        view = View(eye, tuple(at + dice.uniform(-9, 9) for at in eye))
        some = list(room_instances(of, layout, sightlines.visible_rooms(view, 1, [name])))
        whole, part = (offscreen.render(Scene(of, it), view, (64, 64)) for it in (everything, some))
        assert (whole != part).any(axis=2).mean() < 0.01


def test_the_picture_moves_on_between_two_ticks():
    run = Run(room(". . . . . ."), item("hero", (1, 1))).hold(30, "forward")
    scene = LiveScene(RoomGame(run.world))

    def shot(share):
        eye = (run.hero.x - 500, 700, run.hero.z)
        picture, view = scene.interpolate(View(eye, (9000, 700, run.hero.z)), 1, share)
        return picture.figures[-1].placement[0, 3], view.eye[0] + 500

    before = shot(1)[0]
    after = run.hold(1, "forward").hero.x
    places = [shot(share) for share in (0, 0.5, 1)]
    assert after > before
    assert places == [(x, x) for x in (before, (before + after) / 2, after)]
