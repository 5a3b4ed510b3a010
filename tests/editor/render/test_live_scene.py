"""The running game's 3D picture."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level.sectors import move_floor
from editor.locations import open_location
from editor.render import offscreen, room_buffer
from editor.render.camera import View
from editor.render.live_scene import LiveScene
from engine.game.rooms import RoomGame
from engine.game.start import start_level
from engine.model.base import Table
from engine.model.effects import DRAW_PISTOL
from engine.replay.history import RunHistory
from tests.builders import Run, item, project, reshaped, room
from tests.engine.rigs import FLAT, Game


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


@pytest.mark.parametrize("spare", [0, 1000])
def test_after_each_edit_the_picture_is_that_of_a_fresh_start(opengl, monkeypatch, spare):
    def with_level(of, change):
        return replace(of, levels=Table([change(of.levels.first())]))

    def changed(field, name, **changes):
        def change(level):
            table = getattr(level, field)
            return replace(level, **{field: table.put(replace(table[name], **changes))})

        return lambda of: with_level(of, change)

    monkeypatch.setattr(room_buffer, "_SPARE", spare)
    rooms = room(". . .", "a"), room(". . .", "b", 4)
    of = project(*rooms, item("hero", (1, 1)), item("door", (3, 1), facing=-4000))
    edits = [
        lambda it: it,
        *(lambda it, x=x: reshaped(it, move_floor, [(x, 1)], x, room="b") for x in (1, 2, 3)),
        changed("rooms", "a", ambient=1000),
        changed("rooms", "b", water=True),
        changed("items", "door", light=8000),
        changed("items", "door", yaw=-12000),
        lambda it: with_level(it, lambda level: replace(level, rooms=level.rooms.without("b"))),
    ]
    view, game = View((1100, 1500, 1536), (4000, 600, 1536)), start_level(of, "level")
    scene, shots = LiveScene(game), []
    for edit in edits:
        game.set_project(of := edit(of))
        shots.append((of, offscreen.render(*scene.interpolate(view, 1), (64, 64))))
    assert len({picture.tobytes() for _, picture in shots}) == len(edits)
    for number, (of, picture) in enumerate(shots):
        # New rooms and a new atlas, so that nothing is reused.
        fresh = with_level(of, lambda it: replace(it, rooms=Table(map(replace, it.rooms))))
        game = start_level(replace(fresh, tiles=Table(of.tiles)), "level")
        again = offscreen.render(*LiveScene(game).interpolate(view, 1), (64, 64))
        assert np.array_equal(picture, again), number


def test_no_sleeping_entity_is_drawn_as_it_was_before():
    def drawn(scene):
        picture, _ = scene.interpolate(outside, 1)
        return sorted(
            (it.first.shape.id, row.tobytes())
            for it in picture.batches
            if it.first.pose is not None
            for row in it.rows
        )

    of, outside = open_location("sample:tomb").project, View((0, 10**6, 0), (9, 0, 9))
    recording = max(of.recordings, key=lambda it: it.ticks)
    history = RunHistory(of, recording.setup, recording.inputs)
    scene, pictures = LiveScene(history.game), set()
    for tick in (*range(0, recording.ticks, 7), 500, 0, recording.ticks):
        history.seek(tick)
        assert drawn(scene) == drawn(LiveScene(history.game)), tick
        pictures.add(tuple(drawn(scene)))
    assert len(pictures) > 10


def test_an_effect_puts_a_pistol_in_the_right_hand_and_takes_it_back():
    world = Game(room(FLAT), item("hero", (1, 1))).world
    scene, counts = LiveScene(RoomGame(world)), []
    for _ in range(3):
        world.step()
        counts.append(len(scene.interpolate(View((0, 0, 0), (0, 0, 1)), 1)[0].figures))
        world.run_effect(world.state.hero, DRAW_PISTOL)
    assert counts == [1, 2, 1]
