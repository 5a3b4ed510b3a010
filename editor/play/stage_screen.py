"""Draws and describes a game on a side-scrolling stage, with its HUD."""

from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.input.controls import STAGE_CONTROLS, Control
from editor.play.painting import flat_projection
from editor.play.screen import Screen, paint_gauge
from editor.render.live_stage import draw_running_stage, scenery_state
from editor.render.sprites import remapped_image
from editor.widgets.fields import Field, Heading, Note, ReadOnlyField
from editor.widgets.viewport import to_qimage
from engine.game.stage import StageGame
from engine.game.views import ActorView, EntityView, PlayerView
from engine.model.audio import Track, Voice
from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.model.objects import Object
from engine.model.posing import Floats
from engine.model.stage import Stage
from formats.phrases import first_few

_Align = Qt.AlignmentFlag

_HEALTH, _ENERGY, _OPPONENT = QColor(245, 190, 70), QColor(80, 170, 255), QColor(226, 84, 62)
_ICON = 30
_LOWER_ROW = 80
_MAX_LOG = 1000
_MAX_LISTED = 8


class StageScreen(Screen):
    game: StageGame
    scheme = STAGE_CONTROLS

    def controls(self) -> list[Control]:
        return self.scheme.controls(max(len(self.game.scoreboard()), 1))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        game, frame = self.game, self._screen_rect(area)
        painter.drawImage(frame, to_qimage(draw_running_stage(game)))
        if not game.project.hud:
            self._paint_plain_hud(painter, frame)

    def music(self) -> Track | None:
        return self.game.display.track()

    def is_music_paused(self) -> bool:
        return self.game.display.is_music_paused

    def voices(self) -> Mapping[int, Voice]:
        return self.game.display.voices()

    def _paint_plain_hud(self, painter: QPainter, frame: QRectF) -> None:
        game = self.game
        inner = frame.adjusted(12, 8, -12, -8)
        for number, player in enumerate(game.scoreboard()):
            width = min(inner.width() * 0.4, 220)
            x = inner.right() - width if number % 2 else inner.left()
            y = inner.bottom() - _LOWER_ROW if number > 1 else inner.top()
            self._paint_status(painter, QRectF(x, y, width, 18), player)
        if game.stage.time and game.scoreboard() and not game.stage.hides_clock:
            time = str(game.time_left)
            _draw_text(painter, inner, time, _Align.AlignHCenter | _Align.AlignTop)
        side = _Align.AlignLeft if game.stage.runs_left else _Align.AlignRight
        _draw_text(painter, inner, go_arrow_text(game), side | _Align.AlignVCenter)

    def projection(self, area: QRectF) -> Floats:
        frame, (x, y) = self._screen_rect(area), scenery_state(self.game).corner(self.game.stage)
        zoom = frame.width() / self.game.stage.screen[0]
        left, top = frame.left() - int(x) * zoom, frame.top() - int(y) * zoom
        return flat_projection((zoom, 0, 0, left), (0, -zoom, zoom, top))

    def visible_entities(self) -> list[EntityView]:
        left, width = self.game.camera[0], self.game.stage.screen[0]
        return [it for it in self.game.actors() if left - width < it.x < left + 2 * width]

    def banner(self) -> str:
        players = self.game.scoreboard()
        if self.game.has_ended:
            return "The stage is cleared. F5 plays it again."
        if not players:
            return "There is no player to control."
        return (
            "" if any(player.actor for player in players) else "No lives are left. F5 starts again."
        )

    def entity_fields(self, entity: EntityView) -> Iterator[Field]:
        entity = self.game.entities[entity.id]
        yield ReadOnlyField("Facing", "right" if entity.facing > 0 else "left")
        yield ReadOnlyField("Action", entity.action)
        yield ReadOnlyField("Type", entity.side or "none")
        if entity.fighter.energy:
            yield ReadOnlyField("MP", f"{entity.energy} of {entity.fighter.energy}")

    def game_fields(self) -> Iterator[Field]:
        game = self.game
        yield Heading("Stage")
        waiting = ", waiting" if game.is_waiting else ""
        yield ReadOnlyField("Scroll position", f"{game.scrolled}{waiting}")
        objects = {actor.object.id: actor.object for actor in game.actors() if not actor.is_effect}
        everything: list[Stage | Object] = [game.stage, *objects.values()]
        lacking = [each for each in everything if each.unsimulated]
        uses = game.unsupported_uses()
        if lacking or uses:
            yield Heading("Not simulated")
        for what, place in islice(uses.items(), _MAX_LISTED):
            yield Note(f"{place}: Sectorsmith lacks {what}")
        for each in lacking[:_MAX_LISTED]:
            yield Note(f"{each.name}: {first_few(each.unsimulated, 12)}")
        if log := game.script_log():
            yield Heading("Script log")
            yield Note("\n".join("".join(log).splitlines()[-_MAX_LISTED:])[-_MAX_LOG:])

    def describe(self, event: Event, names: Mapping[Id, str]) -> str:
        who, whom = (names.get(each, "Someone") for each in (event.entity, event.subject))
        return {
            EventKind.HIT: f"{who} hits {whom}",
            EventKind.BLOCK: f"{whom} blocks {who}",
            EventKind.DEATH: f"{who} is defeated",
            EventKind.PICKUP: f"{who} picks up {whom}",
            EventKind.END: "The stage is cleared",
        }.get(event.kind, "")

    def _screen_rect(self, area: QRectF) -> QRectF:
        width, height = self.game.stage.screen
        zoom = min(area.width() / width, area.height() / height)
        # Whole steps keep the pixels square, unless that would waste much of the pane.
        zoom = int(zoom) if int(zoom) > 0.8 * zoom else zoom
        frame = QRectF(0, 0, width * zoom, height * zoom)
        frame.moveCenter(area.center())
        return frame

    def _paint_status(self, painter: QPainter, row: QRectF, player: PlayerView) -> None:
        if (actor := player.actor) is None:
            return
        self._paint_icon(painter, row, actor)
        row = row.adjusted(_ICON + 4, 0, 0, 0) if actor.fighter.icon else row
        _draw_text(painter, row, str(player.score), _Align.AlignRight)
        row = _paint_health(painter, row, f"{actor.name}  x{player.lives}", actor, _HEALTH)
        if actor.fighter.energy:
            gauge = QRectF(row.left(), row.top(), row.width(), 8)
            paint_gauge(painter, gauge, actor.energy / actor.fighter.energy, _ENERGY)
            row = row.translated(0, 10)
        if (opponent := player.opponent) and not opponent.fighter.hides_health:
            if actor.fighter.icon:
                self._paint_icon(painter, row.translated(-_ICON - 4, 0), opponent)
            _paint_health(painter, row, opponent.name, opponent, _OPPONENT)

    def _paint_icon(self, painter: QPainter, row: QRectF, actor: ActorView) -> None:
        if icon := remapped_image(
            self.game.project, actor.object, actor.fighter.icon, self.game.display.own_remap(actor)
        ):
            painter.drawImage(
                QRectF(row.left(), row.top(), _ICON, _ICON), to_qimage(np.asarray(icon))
            )


def go_arrow_text(game: StageGame) -> str:
    """Return the GO arrow's text while no enemy is left and the screen is free to scroll."""
    if not game.is_way_clear:
        return ""
    return {"right": "GO →", "left": "← GO"}.get(game.stage.direction, "")


def _paint_health(
    painter: QPainter, row: QRectF, title: str, actor: ActorView, colour: QColor
) -> QRectF:
    """Paint a name and a health bar, and return the row below them."""
    _draw_text(painter, row, title, _Align.AlignLeft)
    gauge = QRectF(row.left(), row.bottom(), row.width(), 12)
    paint_gauge(painter, gauge, actor.shown_health / max(actor.max_health, 1), colour)
    return row.translated(0, row.height() + 14)


def _draw_text(painter: QPainter, area: QRectF, text: str, align: Qt.AlignmentFlag) -> None:
    for offset, colour in ((1, "black"), (0, "white")):
        painter.setPen(QColor(colour))
        painter.drawText(area.translated(offset, offset), align, text)
