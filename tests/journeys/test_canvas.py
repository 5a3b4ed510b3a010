"""Offsets, boxes, platforms and poses, with the mouse on the canvas."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from editor.edits.objects.frames import change_frames
from editor.edits.objects.poses import bounds_of
from editor.edits.paths import setting
from editor.render.sprites import styled_sprite
from engine.model.animation import Box, Platform, Style
from engine.model.bone_boxes import as_posed
from tests.journeys.user import differs
from tests.small import SMALL_TOMB


@pytest.fixture
def ada(animating):
    return animating("Ada", "attack1")


@pytest.fixture
def hero(animating):
    return animating("Hero", "run", path=SMALL_TOMB)


def pull(user, layer, moves, by):
    """Drag a handle by so many of the figure's units, across and down."""
    canvas = user.window.animate.canvas
    lens = canvas.camera.projection()
    (at,) = [it.at for it in getattr(canvas, layer).handles(lens) if it.moves == moves]
    user.drag(canvas, at, at + QPointF(*by) * lens.scale)


def lit_columns(user):
    """Where the figure's head is, from its position."""
    canvas = user.window.animate.canvas
    origin, zoom = canvas.camera.projection().origin.toPoint(), canvas.camera.zoom
    pixels = user.look_at(canvas)[origin.y() - 50 * zoom]
    return np.flatnonzero(pixels[:, 0] > 120) - origin.x()


def test_a_sprite_is_shown_pixel_for_pixel_in_its_style(ada):
    user, canvas = ada, ada.window.animate.canvas
    user.drag_on_timeline("", 1)
    user.window.animate.context.apply(
        "Bare", lambda old: change_frames(old, [1], setting(bodies=(), attacks=()))
    )
    look = styled_sprite(user.project, user.document.object, user.document.frame.picture)
    origin, zoom = canvas.camera.projection().origin.toPoint(), canvas.camera.zoom
    large = np.asarray(look.picture).repeat(zoom, 0).repeat(zoom, 1)
    rows, columns = np.nonzero(large[..., 3])
    seen = user.look_at(canvas)[
        rows + origin.y() - look.y * zoom, columns + origin.x() - look.x * zoom
    ]
    assert zoom > 1 and (seen == large[rows, columns, :3]).all()

    facing_right = lit_columns(user)
    user.press("X")
    assert (lit_columns(user) == -1 - facing_right[::-1]).all()
    flipped = setting(picture=replace(user.document.frame.picture, style=Style(mirrored=True)))
    user.window.animate.context.apply("Flip", lambda old: change_frames(old, [1], flipped))
    assert (lit_columns(user) == facing_right).all()


def test_onion_skin_and_remaps_change_only_the_picture(animating):
    user = animating("Thug", "walk")
    before, looks = user.project, [user.look_at(user.window.animate.canvas)]
    for key in ("N", "R", "R"):
        user.press(key)
        looks.append(user.look_at(user.window.animate.canvas))
        assert differs(*looks[-2:])
    assert user.window.animate.canvas_pane.palettes.currentText() == "2: thug-gold"
    assert user.project is before


def test_the_offset_of_the_selected_frames_is_dragged_and_nudged(ada):
    ada.drag_on_timeline("Frames", 0, 1)
    ada.click_button("Offset")
    ada.drag_on_canvas((0, 30), (3, 31), (5, 28))
    ada.press("Ctrl+Left")
    frames = ada.document.animation.frames
    assert [(it.picture.x, it.picture.y) for it in frames] == [(48, 88), (48, 88), (52, 90)]
    assert frames[0].bodies == (Box(-6, 16, -2, 64),)


def test_a_second_box_is_given_depth_and_carried_and_a_body_is_fitted(ada):
    ada.drag_on_timeline("", 1)
    ada.press("3")
    ada.drag_on_canvas((-30, 10), (-14, 30))
    pull(ada, "boxes", ("left",), (0, -5))
    pull(ada, "boxes", ("right",), (0, 8))
    pull(ada, "boxes", ("top", "back"), (-2, -4))
    ada.press("C")
    frames = ada.document.animation.frames
    assert [len(frame.attacks) for frame in frames] == [0, 2, 1]
    assert frames[1].attacks[1].box == frames[2].attacks[0].box == Box(-32, -14, 10, 34, -5, 8)

    ada.press("Ctrl+A", "B")
    for frame in ada.document.animation.frames:
        look, (body,) = styled_sprite(ada.project, ada.document.object, frame.picture), frame.bodies
        drawn = (body.back + look.x, look.y - body.top, body.front + look.x, look.y - body.bottom)
        assert drawn == look.picture.getbbox()


def test_a_platform_is_drawn_and_shaped_by_its_handles(ada):
    ada.click_button("Platform")
    ada.drag_on_canvas((-20, 0), (20, 30))
    pull(ada, "platform", ("far_left",), (6, 0))
    pull(ada, "platform", ("far_right",), (9, 0))
    pull(ada, "platform", ("height",), (0, -10))
    pull(ada, "platform", ("near",), (0, 3))
    ada.drag_on_timeline("Platform", 0, 1)
    wanted = Platform(-20, 13, 6, 0, 49, 40, 23, 40)
    assert [frame.platform for frame in ada.document.animation.frames] == [wanted, wanted, None]
    ada.press("Del")
    assert not any(frame.platform for frame in ada.document.animation.frames)


def test_a_bone_is_turned_on_the_nearest_keyframe_and_the_bounds_follow(hero):
    user, canvas, kind = hero, hero.window.animate.canvas, hero.document.object
    before, arm = user.document.animation.keyframes, 7
    user.drag_on_timeline("", 4)
    user.click_button("Pose")
    user.choose("Bone", "right arm")
    lever = canvas.bones.bone_lines(canvas.camera.projection())[arm]
    user.drag(canvas, lever.p2(), lever.p1() + QPointF(60, 0))

    lever, after = (
        canvas.bones.bone_lines(canvas.camera.projection())[arm],
        user.document.animation.keyframes,
    )
    assert abs(lever.dy()) < 2 < lever.dx()
    assert np.argwhere((after.angles != before.angles).any(axis=2)).tolist() == [[2, arm]]
    assert after.bounds[2, 5] == bounds_of(kind.bones, after, 4).front > before.bounds[2, 5]
    user.drag_on_timeline("", 7)
    user.enter("Pitch", "45")
    assert user.document.selection.frame == 8
    assert user.document.animation.keyframes.angles[4, arm, 0] == 8192

    posed = user.look_at(canvas)
    user.click(canvas, QPointF(5, 5))
    user.press("M")
    assert differs(posed, user.look_at(canvas))
    user.drag_on_timeline("Frames", 0, 8)
    user.press("Ctrl+I")
    roots = user.document.animation.keyframes.roots
    assert np.allclose(roots[2], (roots[0] + roots[4]) / 2, atol=1)


def test_a_box_is_widened_from_the_front_and_put_on_a_bone(hero):
    def seen(number):
        animation = user.document.animation
        return as_posed(user.document.object, animation, animation.frames[number]).attacks[0].box

    user = hero
    user.press("Ctrl+A", "3")
    user.drag_on_canvas((0, 0), (200, 150))
    drawn = seen(0)
    user.press("Shift+F")
    pull(user, "boxes", ("right",), (-100, 0))
    assert seen(9).right == pytest.approx(drawn.right + 100, abs=4)
    user.press("F")
    user.choose("Follows bone", "left shin")
    assert abs(seen(11).front - seen(0).front) > 100
    user.drag_on_timeline("", 11)
    before = seen(11)
    pull(user, "boxes", ("top",), (0, -80))
    assert (seen(11).top, seen(11).bottom) == pytest.approx((before.top + 80, before.bottom), abs=4)
