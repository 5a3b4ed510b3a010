import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from editor.level.map_camera import MapCamera
from editor.widgets.camera_2d import Camera2D


@pytest.fixture
def widget(qtbot):
    qtbot.addWidget(widget := QWidget())
    widget.resize(400, 200)
    return widget


def test_fitting_centres_an_area_with_y_up(widget):
    camera = Camera2D(widget, (1, 100))
    camera.fit(QRectF(10, 10, 10, 10))
    assert camera.to_pixels().map(QPointF(10, 10)) == QPointF(100, 200)
    assert camera.visible_area() == QRectF(5, 10, 20, 10)


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_the_point_under_the_mouse_stays_under_it(widget, y_up, is_mirrored):
    camera, mouse = Camera2D(widget, (1, 4), y_up), QPointF(30, 170)
    camera.is_mirrored = is_mirrored
    point = camera.to_world(mouse)
    camera.zoom(10, mouse)
    assert (camera.scale, camera.to_pixels().map(point)) == (4, mouse)
    camera.pan(QPointF(8, -12))
    assert camera.to_pixels().map(point) == QPointF(38, 158)


def test_a_map_follows_the_levels_size_until_the_user_zooms(widget):
    camera = MapCamera(widget)
    camera.set_level(QRectF(0, 0, 40, 40))
    assert camera.visible_area().contains(QRectF(0, 0, 40, 40))
    camera.zoom(2, QPointF(50, 50))
    seen = camera.visible_area()
    camera.set_level(QRectF(0, 0, 80, 80))
    assert camera.visible_area() == seen
