"""The game, from behind the hero."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.play.session import Session
from editor.render.camera import Orbit, View
from editor.render.chase import Chase
from editor.render.scene import room_corners, world_scene
from editor.shell.viewport import Shot, Viewport, write_centred
from engine.sim.room_site import rooms_of
from engine.sim.world import World


class GameView(Viewport):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chase: Chase | None = None
        self._view: View | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.started.connect(self._begin)
        session.ticked.connect(self._follow)

    def shot(self) -> Shot | None:
        world = self._session.world
        return (world_scene(world), self._view) if world and self._view else None

    def paint_over(self, painter: QPainter) -> None:
        world = self._session.world
        if world is None:
            write_centred(painter, self, self._session.trouble or "Press F5 to play.")
            return
        if (hero := world.state.hero) and hero.object.health > 0:
            painter.fillRect(QRectF(12, 12, 164, 12), QColor(0, 0, 0, 170))
            share = min(max(hero.health / hero.object.health, 0), 1)
            painter.fillRect(QRectF(14, 14, 160 * share, 8), QColor(226, 84, 62))
        if banner := self._banner(world):
            plate = QRectF(0, self.height() - 34, self.width(), 34)
            painter.fillRect(plate, QColor(0, 0, 0, 170))
            painter.setPen(QColor("white"))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, banner)

    def _banner(self, world: World) -> str:
        hero = world.state.hero
        if hero is None:
            return "This level has no hero to control."
        if world.state.ended:
            return "The level is finished. F5 plays it again."
        if hero.health <= 0 < hero.object.health:
            return f"{hero.name} is dead. F5 starts again."
        return "" if self._session.is_running else "Paused. F6 goes on, and F7 steps one tick."

    def _begin(self) -> None:
        self._chase = None
        self._follow()

    def _follow(self) -> None:
        if (world := self._session.world) is None:
            return
        terrain = rooms_of(world).terrain
        if hero := world.state.hero:
            self._chase = self._chase or Chase(hero)
            self._view = self._chase.follow(hero, terrain)
        else:
            overview = Orbit()
            overview.frame(room_corners(terrain.rooms.values()))
            self._view = overview.view()
        self.refresh()
