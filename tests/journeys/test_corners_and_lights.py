"""Shaping corners and colouring light in the inspector, on the tomb sample."""

from PySide6.QtGui import QColor

from editor.render import legend
from engine.model.heights import Diagonal
from engine.model.room import Flag
from tests.journeys.user import differs, shows


def hall(user):
    return user.document.level.rooms["hall"]


def test_a_builder_folds_a_floor_and_adds_a_diagonal_wall_and_a_ladder(launch):
    user = launch()
    before = user.look_at(user.window.level.view)
    user.drag_on_map("hall", (4, 6))
    user.enter("Floor north-east", "1.5")
    assert hall(user).floor_corners[4, 6].tolist() == [0, 384, 0, 0]
    assert hall(user).floor_diagonal[4, 6] == Diagonal.FOLD_NW_SE
    user.choose("Floor diagonal", "Step, NE flat")
    assert hall(user).floor_diagonal[4, 6] == Diagonal.STEP_NE
    assert differs(before, user.look_at(user.window.level.view))

    user.drag_on_map("hall", (5, 7))
    user.choose("Diagonal wall", "South-west")
    user.tick("Ladder north")
    assert hall(user).flags[5, 7] == Flag.HALF_WALL | Flag.CLIMB_NORTH
    assert shows(user.look_at(user.window.level.map), legend.LADDER)
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not user.document.is_modified


def test_a_builder_colours_a_room_and_turns_a_light_into_a_spot(launch):
    def blue(dialog):
        dialog.setCurrentColor(QColor(40, 80, 255))
        dialog.accept()

    user = launch()
    before = user.look_at(user.window.level.view)
    with user.answering(blue):
        user.click(user.field("Ambient colour"))
    after = user.look_at(user.window.level.view)
    assert hall(user).ambient_colour == (40, 80, 255)
    assert after[..., 0].mean() < before[..., 0].mean() - 5

    user.document.select(things=frozenset([hall(user).lights[0].id]))
    user.choose("Type", "Spot")
    user.enter("Tilt", -90)
    user.enter("Outer angle", 45)
    assert (hall(user).lights[0].pitch, hall(user).lights[0].cone[1]) == (-16384, 8192)
    assert differs(after, user.look_at(user.window.level.view))
