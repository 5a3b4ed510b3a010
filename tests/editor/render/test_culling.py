"""Portal culling leaves out the rooms that cannot be seen, and nothing else."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from editor.locations import open_location
from editor.render import offscreen, portal_culling
from editor.render.camera import View
from editor.render.level_scene import level_meshes
from editor.render.live_scene import LiveScene
from editor.render.portal_culling import PortalCuller, Visible
from engine.game.start import start_level
from engine.model.base import Table
from engine.model.heights import CLICK
from tests.builders import item, project, room

LEVELS = ("opentomb_altroom1", "opentomb_altroom2", "opentomb_heavy1", "rando_TEST1", "rando_TEST2")


def seen_from(of, x, z, towards, near=()):
    eye = (x * 1024 + 512, 500, z * 1024 + 512)
    view = View(eye, (eye[0] + towards[0], 500, eye[2] + towards[1]))
    meshes = level_meshes(of, of.levels.first(), False)
    return set(np.array(meshes.names)[PortalCuller(meshes).visible(view, 1.5, near).rooms])


def test_only_the_rooms_behind_portals_in_view_are_drawn():
    parts = [room(". . .", name, 1 + 3 * n) for n, name in enumerate("abc")]
    of = project(*parts, room(".\n.", "round the corner", 9, 2))
    assert seen_from(of, 5, 1, (-9, 0)) == {"a", "b"}
    assert seen_from(of, 9, 3, (0, -9)) == {"round the corner", "c"}
    assert seen_from(of, 50, 50, (0, 9)) == {"a", "b", "c", "round the corner"}


def test_of_two_rooms_in_one_place_only_the_heros_is_drawn():
    of = project(room(". . .", "a"))
    level = of.levels.first()
    level = replace(level, rooms=level.rooms.put(replace(level.rooms["a"], id="b")))
    assert seen_from(replace(of, levels=Table([level])), 1, 1, (9, 0), near=["b"]) == {"b"}


def test_an_entity_that_reaches_in_from_an_unseen_room_is_drawn():
    rooms = room(". . .", "a"), room(". . .", "b", 4)
    of = project(*rooms, item("wolf", (3, 1)))
    view = View((4 * 1024 + 5, 300, 1536), (9000, 300, 1536))
    scene, _ = LiveScene(start_level(of, "level")).interpolate(view, 1)
    assert scene.shown.tolist() == [False, True]
    assert [batch.first.shape.id for batch in scene.batches] == ["wolf"]


def random_views(layout, count):
    """Yields a room, and a camera anywhere in one of its open sectors."""
    dice = random.Random(1)
    while count:
        name, home = dice.choice(list(layout.items()))
        cell = tuple(dice.randrange(1, size - 1) for size in home.size)
        floor, ceiling = (int(heights[cell]) for heights in home.extremes())
        low, high = 2 * home.floor[cell] - floor, 2 * home.ceiling[cell] - ceiling
        if not home.is_wall(cell) and high - low > 2:
            x, z = (at + dice.uniform(-420, 420) for at in home.centre_of(cell))
            eye = (x, dice.uniform(low + 1, high - 1) * CLICK, z)
            towards = (dice.uniform(-9, 9), dice.uniform(-4, 4), dice.uniform(-9, 9))
            yield name, View(eye, tuple(np.add(eye, towards)))
            count -= 1


def pictures(of, count, monkeypatch, size=(96, 64)):
    """Yields the game's picture with culling and without, and the share of rooms in the first."""

    def everything(*_):
        return Visible(*np.ones((2, len(layout)), bool))

    game = start_level(of, of.levels.first().id)
    layout, culled, whole = game.level.layout(), LiveScene(game), LiveScene(game)
    for name, view in random_views(layout, count):
        game.rooms_around = lambda _, name=name: (name,)
        culled.reset()
        some, _ = culled.interpolate(view, size[0] / size[1])
        with monkeypatch.context() as patch:
            patch.setattr(PortalCuller, "visible", everything)
            every, _ = whole.interpolate(view, size[0] / size[1])
        yield *(offscreen.render(it, view, size) for it in (some, every)), some.shown.mean()


@pytest.mark.parametrize("most_followed", [3, portal_culling._MOST_FOLLOWED])
@pytest.mark.parametrize("name", ["sample:tomb", *LEVELS])
def test_the_picture_is_the_same_without_culling(request, opengl, monkeypatch, name, most_followed):
    monkeypatch.setattr(portal_culling, "_MOST_FOLLOWED", most_followed)
    if name in LEVELS:
        name = request.getfixturevalue("shared") / "tr1" / "levels" / f"{name}.PHD"
    of, shares = open_location(name).project, []
    for culled, whole, share in pictures(of, 60, monkeypatch):
        assert np.array_equal(culled, whole)
        shares.append(share)
    assert min(shares) < 1 or len(of.levels.first().layout()) == 1
