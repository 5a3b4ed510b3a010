"""The 3D viewport, drawn in an OpenGL widget or else off-screen, and its orbit camera drags."""

import functools
from collections.abc import Callable
from typing import TypeAlias

import moderngl
from PySide6.QtCore import QElapsedTimer, QPointF, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QOpenGLContext,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QSurfaceFormat,
    QWheelEvent,
)
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget

from editor.render import offscreen
from editor.render.camera import Orbit, View
from editor.render.renderer import Renderer
from editor.render.scene import Scene
from editor.widgets import theme
from editor.widgets.drags import Drag
from formats.images import Pixels

SceneAndView: TypeAlias = tuple[Scene, View]


def opengl_format() -> QSurfaceFormat:
    wanted = QSurfaceFormat()
    wanted.setVersion(3, 3)
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setDepthBufferSize(24)
    return wanted


def to_qimage(pixels: Pixels) -> QImage:
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGBA8888).copy()


def draw_centred_text(
    painter: QPainter, widget: QWidget, text: str, colour: theme.Colour = theme.faint_on_backdrop
) -> None:
    """Draw text in the middle of a widget, such as the message of an empty panel."""
    painter.setPen(colour())
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    painter.drawText(widget.rect().adjusted(24, 0, -24, 0), flags, text)


class Viewport(QWidget):
    """The base class of 3D views. Subclasses return a scene and camera, and may paint over it."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(160, 120)
        # Or every frame would repaint each of the widgets that this one is inside.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._surface = (
            _GlSurface(self) if _has_widget_opengl() else _PaintedLayer(self, self._paint_scene)
        )
        self._overlay = _PaintedLayer(self, self.paint_over)
        for child in (self._surface, self._overlay):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def scene_and_view(self) -> SceneAndView | None:
        return None

    def paint_over(self, painter: QPainter) -> None:
        pass

    def refresh(self) -> None:
        self._surface.update()
        self._overlay.update()

    def draw_now(self) -> int:
        """Repaint at once, and return the milliseconds that it took."""
        clock = QElapsedTimer()
        clock.start()
        self._surface.repaint()
        return clock.elapsed()

    def showEvent(self, event: QShowEvent) -> None:
        if isinstance(self._surface, _GlSurface):
            if not self._surface.isValid():
                self._take_started_surface(self._surface)
            self._surface.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for child in (self._surface, self._overlay):
            child.setGeometry(self.rect())

    def _take_started_surface(self, own: "_GlSurface") -> None:
        """Swap surfaces with a hidden viewport that has its shaders, textures and meshes ready."""
        for surface in self.window().findChildren(_GlSurface):
            other = surface.viewport
            if surface.isValid() and not other.isVisible() and other.window() is self.window():
                self._surface, other._surface = surface, own
                surface.move_to(self)
                own.move_to(other)
                return

    def _paint_scene(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme.backdrop())
        if shot := self.scene_and_view():
            size = self.size() * self.devicePixelRatio()
            try:
                pixels = offscreen.render(*shot, (size.width(), size.height()))
            except offscreen.NoOpenGL as error:
                draw_centred_text(painter, self, f"{error} The map and sprites work without it.")
            else:
                painter.drawImage(self.rect(), to_qimage(pixels))


@functools.cache
def _has_widget_opengl() -> bool:
    if QGuiApplication.platformName() in ("offscreen", "minimal"):
        return False
    context = QOpenGLContext()
    context.setFormat(opengl_format())
    actual = context.format() if context.create() else None
    return actual is not None and (actual.majorVersion(), actual.minorVersion()) >= (3, 3)


class _PaintedLayer(QWidget):
    def __init__(self, parent: QWidget, paint: Callable[[QPainter], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter)


class _QtLoader:
    """Lets moderngl use the context that Qt made, whether by GLX, EGL, WGL or CGL."""

    def load_opengl_function(self, name: str) -> int:
        return int(QOpenGLContext.currentContext().getProcAddress(name.encode()) or 0)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        pass

    def release(self) -> None:
        pass


class _GlSurface(QOpenGLWidget):
    def __init__(self, viewport: Viewport) -> None:
        super().__init__(viewport)
        self.setFormat(opengl_format())
        self.viewport = viewport
        self._has_frame = self._is_resizing = False
        self.hide()  # Until its viewport is shown, since showing starts a context.

    def move_to(self, viewport: Viewport) -> None:
        """Become another viewport's surface. Within one window, Qt keeps the context."""
        self.viewport, self._has_frame = viewport, False
        self.setParent(viewport)
        self.hide()
        self.lower()
        self.setGeometry(viewport.rect())

    def initializeGL(self) -> None:
        moderngl.init_context(_QtLoader())
        self._context = moderngl.get_context()
        self._renderer = Renderer(self._context)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._is_resizing = True
        super().resizeEvent(event)
        self._is_resizing = False
        if not self._has_frame:
            self.update()

    def paintGL(self) -> None:
        target = self._context.detect_framebuffer(self.defaultFramebufferObject())
        # Qt paints on each resize, and a new view has several before it is seen.
        self._has_frame |= not self._is_resizing
        if self._has_frame and (shot := self.viewport.scene_and_view()):
            self._renderer.draw(target, *shot)
        else:
            target.clear(*theme.backdrop().getRgbF())  # type: ignore[misc]


_DEGREES_PER_PIXEL = 0.4


def orbit_drag(view: Viewport, orbit: Orbit, start: QPointF) -> Drag:
    return _camera_drag(
        view, start, lambda x, y: orbit.turn(x * _DEGREES_PER_PIXEL, y * _DEGREES_PER_PIXEL)
    )


def orbit_pan_drag(view: Viewport, orbit: Orbit, start: QPointF) -> Drag:
    return _camera_drag(view, start, lambda x, y: orbit.pan(-x / view.height(), y / view.height()))


def wheel_zoom_factor(event: QWheelEvent) -> float:
    """Return the zoom factor of a wheel event, which is above 1 to zoom in."""
    return float(1.2 ** (event.angleDelta().y() / 120))


def _camera_drag(view: Viewport, last: QPointF, move: Callable[[float, float], None]) -> Drag:
    while (at := (yield)) is not None:
        move(at.x() - last.x(), at.y() - last.y())
        last = at
        view.refresh()
