"""The game's picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.play.session import Session
from editor.shell.viewport import Shot, Viewport, write_centred

_MOST_FRAMES_A_SECOND = 60


class GameView(Viewport):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.ticked.connect(self._ticked)

    def shot(self) -> Shot | None:
        return self._session.screen.shot() if self._session.screen else None

    def paint_over(self, painter: QPainter) -> None:
        session = self._session
        if session.screen is None:
            write_centred(painter, self, session.trouble or "Press F5 to play.")
            return
        session.screen.paint(painter, QRectF(self.rect()))
        paused = "" if session.is_running else "Paused. F6 goes on, and F7 steps one tick."
        if banner := session.screen.banner() or paused:
            plate = QRectF(0, self.height() - 34, self.width(), 34)
            painter.fillRect(plate, QColor(0, 0, 0, 170))
            painter.setPen(QColor("white"))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, banner)

    def _ticked(self) -> None:
        world = self._session.world
        every = max(world.rules.tick_rate // _MOST_FRAMES_A_SECOND, 1) if world else 1
        if not (world and self._session.is_running and world.state.tick % every):
            self.refresh()
