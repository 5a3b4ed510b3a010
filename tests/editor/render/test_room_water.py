"""Water in the 3D renderer: its surface, its tint and its bubbles."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.locations import open_location
from editor.play.room_screen import RoomScreen
from editor.render import offscreen
from editor.render.camera import View
from editor.render.level_scene import level_meshes, level_scene
from engine.game.rooms import RoomGame
from engine.model.events import Event, EventKind
from tests.builders import item, project, room
from tests.engine.rigs import Game, alternate, changed, pool

PLAN = ". . . . . .\n" * 4
HALL, HERO, BASIN = room(PLAN, height=16), item("hero", (1, 1)), ". . . .\n" * 4
ABOVE, BELOW = (4096, 1500, 3000), (4096, -1500, 3000)
DOWN, UP = View(ABOVE, (4096, -2000, 3200)), View(BELOW, (4096, 2000, 3200))


def pooled(water=True, *changes):
    return changed(project(HALL, HERO), [pool(BASIN, 2, water=water), *changes])


def picture(of, view, seconds=0, **options):
    scene = level_scene(of, of.levels.first(), **options)._replace(seconds=seconds)
    return offscreen.render(scene, view, (64, 64))[..., :3].astype(int)


def blueness(pixels):
    return (pixels[..., 2] - pixels[..., 0]).mean()


@pytest.mark.parametrize("view", [DOWN, UP], ids=["from above", "from below"])
def test_the_surface_is_blue_and_ripples(opengl, view):
    wet, dry = pooled(), pooled(water=False)
    assert blueness(picture(wet, view)) > blueness(picture(dry, view)) + 40
    assert np.abs(picture(wet, view) - picture(wet, view, seconds=1)).mean() > 3
    assert (picture(dry, view) == picture(dry, view, seconds=1)).all()


def test_a_flip_that_floods_a_pit_brings_its_water(opengl):
    flooding = pooled(False, alternate("pool", lambda it: replace(it, water=True)))
    assert blueness(picture(flooding, DOWN, flipped=True)) > blueness(picture(flooding, DOWN)) + 40


def test_a_pool_that_is_shown_alone_has_its_surface():
    wet = pooled()
    meshes = level_meshes(wet, wet.levels.first(), False)
    sizes = [len(meshes.water.surface(meshes.mask_of(it))) for it in (["pool"], ["room"], [])]
    assert sizes == [16 * 6, 16 * 6, 0]
    assert meshes.water.contains(BELOW) and not meshes.water.contains(ABOVE)
    assert not meshes.water.contains((4096, -3000, 3000))


def test_an_opened_level_has_its_surface(shared):
    level = open_location(shared / "tr1/levels/rando_TEST1.PHD").project
    meshes = level_meshes(level, level.levels.first(), False)
    squares = meshes.water.surface(meshes.mask_of(meshes.names)).reshape(-1, 6, 3).mean(axis=1)
    assert len(squares)
    for x, y, z in squares:
        assert meshes.water.contains((x, y - 50, z)) and not meshes.water.contains((x, y + 50, z))


def test_bubbles_rise_and_burst_at_the_surface():
    game = Game(HALL, HERO, changes=[pool(BASIN, 2)])
    game.hero.room, game.hero.x, game.hero.y, game.hero.z = "pool", *BELOW
    screen = RoomScreen(RoomGame(game.hold(60).world))

    def heights(ticks):
        for _ in range(ticks):
            screen.update_camera()
        return np.concatenate([[], *(it.corners[:, 1] for it in screen.scene_and_view()[0].marks)])

    screen.update_camera([Event(0, EventKind.BUBBLES, game.hero.id)] * 5)
    assert heights(1).mean() + 90 < heights(10).mean() < 0
    assert not len(heights(250))
