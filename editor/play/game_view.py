"""The view of the running game, with its overlays, status banner and full-screen window."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QMouseEvent, QPainter, QShortcut
from PySide6.QtWidgets import QMenuBar, QWidget

from editor.input.controls import Control
from editor.play.control_strip import ControlStrip
from editor.play.painting import LABEL_BACKGROUND, paint_shapes, project_point
from editor.play.screen import Screen
from editor.play.watch import Watch
from editor.render.debug_overlays import Overlay, Shape, name_tag
from editor.render.scene import Marks
from editor.widgets.layouts import column
from editor.widgets.viewport import SceneAndView, Viewport, draw_centred_text
from engine.game.views import EntityView

_BOX_OVERLAYS = {Overlay.BODIES, Overlay.ATTACKS, Overlay.PLATFORMS}
_GHOST_SECONDS = 2
_CRASH_BACKGROUND = QColor(130, 26, 26, 230)
_CLICK_REACH = 70
_IDLE = "Press F5 to play from the start.\nCtrl+F5 plays from where the mouse points on the map."


class GameView(Viewport):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch, self._session = watch, watch.session
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def banner(self) -> str:
        session = self._session
        history, screen = session.history, session.screen
        if session.crash and session.crash.script_error:
            go_on = "F6 resumes" if history else "F5 starts again"
            return f"Script error: {session.crash.message}\nCorrect it and save, and {go_on}."
        if session.crash:
            return f"The game has failed: {session.crash.message}. The run is kept up to here."
        if session.paused_on:
            return f"Paused on: {session.paused_on}. F6 resumes."
        if history and history.is_full:
            return "The run is at its longest. Drag the time bar back, or start again with F5."
        if history and session.is_replaying:
            if session.is_running:
                return "Replaying. Any of the game's controls takes over."
            edited = "" if session.is_up_to_date else ", in the project as it is now"
            return f"F6 replays from here{edited}, until any control takes over."
        paused = "" if session.is_running else "Paused. F6 resumes, and F7 steps one tick."
        return (screen.banner() or paused) if screen else ""

    def scene_and_view(self) -> SceneAndView | None:
        session, overlays = self._session, self._watch.overlays
        with session.catching_crashes():
            # Boxes are where the engine has them, so the meshes must not be interpolated.
            fraction = 1 if overlays & _BOX_OVERLAYS else session.tick_fraction
            screen, aspect = session.screen, self.width() / max(self.height(), 1)
            if screen and (shot := screen.scene_and_view(aspect, fraction)):
                scene, view = shot
                return scene._replace(marks=(*self._marks(screen), *scene.marks)), view
        return None

    def paint_over(self, painter: QPainter) -> None:
        session, area = self._session, QRectF(self.rect())
        if screen := session.screen:
            with session.catching_crashes():
                screen.paint(painter, area)
                if shapes := [it for it in self._shapes(screen) if not isinstance(it, Marks)]:
                    paint_shapes(painter, shapes, screen.projection(area))
        else:
            draw_centred_text(painter, self, session.start_error or _IDLE)
        if banner := self.banner():
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            inner = area.adjusted(8, 0, -8, -5)
            inner.setTop(inner.bottom() - painter.boundingRect(inner, flags, banner).height())
            painter.fillRect(
                inner.adjusted(-8, -5, 8, 5),
                _CRASH_BACKGROUND if session.crash else LABEL_BACKGROUND,
            )
            painter.setPen(QColor("white"))
            painter.drawText(inner, flags, banner)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Inspect the entity nearest to the click."""
        screen = self._session.screen
        near = [
            ((at - event.position()).manhattanLength(), entity.id)
            for entity in (screen.visible_entities() if screen else ())
            if not entity.is_effect and (at := self.pixel_of(entity)) is not None
        ]
        if near and min(near)[0] < _CLICK_REACH:
            self._watch.inspect(min(near)[1])

    def pixel_of(self, entity: EntityView) -> QPointF | None:
        """Return the pixel position of an entity's centre, or None if it is behind the camera."""
        if (screen := self._session.screen) is None:
            return None
        x, top, z = name_tag(screen.game, entity, "").at
        middle = (x, (entity.y + top) / 2, z)
        return project_point(screen.projection(QRectF(self.rect())), middle)

    def _shapes(self, screen: Screen) -> list[Shape]:
        overlays = self._watch.overlays
        entities = screen.visible_entities() if overlays else ()
        return [*self._watch.shapes(entities, overlays), *self._watch.ghost_shapes(_GHOST_SECONDS)]

    def _marks(self, screen: Screen) -> list[Marks]:
        overlays = self._watch.overlays
        on_floors = self._watch.shapes((), overlays & {Overlay.TRIGGERS, Overlay.SEARCH})
        return screen.floor_marks(overlays) + [
            shape for shape in on_floors if isinstance(shape, Marks)
        ]


class GamePane(QWidget):
    """The game view above its control strip."""

    def __init__(self, watch: Watch, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = watch.session
        self.view, self.strip = GameView(watch), ControlStrip()
        column(self, self.view, self.strip, growing=0)
        self.setFocusProxy(self.view)

    def refresh(self) -> None:
        self.strip.show_controls(self._session.controller.controls)
        self.show_frame()

    def show_frame(self) -> None:
        game = self._session.game
        self.strip.show_held(game.buttons if game else frozenset())
        self.view.refresh()


class FullScreen(GamePane):
    closed = Signal()

    def __init__(self, watch: Watch, workspace: QWidget) -> None:
        super().__init__(watch, workspace)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Sectorsmith")
        self.strip.extras = (Control("editor", "", "Back to the editor", ("Esc",)),)
        QShortcut(Qt.Key.Key_Escape, self, self.close)

    def open_over(self, window: QWidget) -> None:
        """Fill the window's screen, keeping its menu shortcuts working."""
        if menus := window.findChild(QMenuBar):
            self.addActions(menus.actions())
        self.setGeometry(window.screen().geometry())
        self.showFullScreen()
        self.activateWindow()
        self.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.closed.emit()
