"""The HUD and the captions of a project that has no fonts of its own."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.play.screen import paint_gauge
from editor.render.set_screens import captions
from editor.render.sprites import remapped_image
from editor.widgets.viewport import to_qimage
from engine.game.stage import StageGame
from engine.game.views import ActorView, PlayerView
from engine.model.objects import Object
from engine.model.sets import Phase

_Align = Qt.AlignmentFlag

_HEALTH, _ENERGY, _OPPONENT = QColor(245, 190, 70), QColor(80, 170, 255), QColor(226, 84, 62)
_ICON = 30
_LOWER_ROW = 80
_CAPTION_SIZE, _TITLE_SIZE = 10, 18
"""In the game's pixels."""


def paint_plain_hud(painter: QPainter, game: StageGame, frame: QRectF) -> None:
    if game.progress.phase != Phase.STAGE:
        _paint_captions(painter, game, frame)
        return
    inner, rows = frame.adjusted(12, 8, -12, -8), game.scoreboard()
    for player in rows:
        _paint_status(painter, game, _row_of(inner, player.number), player)
    for pad in game.progress.pads():
        if pad.is_choosing and pad.fighter:
            row = _row_of(inner, pad.number)
            row = _paint_icon(painter, game, row, pad.fighter, pad.remap)
            _draw_text(painter, row, f"← {pad.fighter.name} →", _Align.AlignLeft)
            _draw_text(painter, row.translated(0, 18), "Any button joins", _Align.AlignLeft)
    if game.stage.time and rows and not game.stage.hides_clock:
        _draw_text(painter, inner, str(game.time_left), _Align.AlignHCenter | _Align.AlignTop)
    side = _Align.AlignLeft if game.stage.runs_left else _Align.AlignRight
    _draw_text(painter, inner, go_arrow_text(game), side | _Align.AlignVCenter)


def go_arrow_text(game: StageGame) -> str:
    """Return the GO arrow's text while no enemy is left and the screen is free to scroll."""
    if not game.is_way_clear:
        return ""
    return {"right": "GO →", "left": "← GO"}.get(game.stage.direction, "")


def _paint_captions(painter: QPainter, game: StageGame, frame: QRectF) -> None:
    zoom, font = frame.width() / game.stage.screen[0], painter.font()
    painter.save()
    for caption in captions(game):
        font.setPixelSize(max(round((_TITLE_SIZE if caption.font else _CAPTION_SIZE) * zoom), 1))
        painter.setFont(font)
        area = frame.translated(caption.x * zoom, caption.y * zoom)
        area.translate(-frame.width() / 2 if caption.is_centred else 0, 0)
        side = _Align.AlignHCenter if caption.is_centred else _Align.AlignLeft
        _draw_text(painter, area, caption.text, side)
    painter.restore()


def _row_of(inner: QRectF, player: int) -> QRectF:
    width = min(inner.width() * 0.4, 220)
    x = inner.right() - width if player % 2 else inner.left()
    return QRectF(x, inner.bottom() - _LOWER_ROW if player > 1 else inner.top(), width, 18)


def _paint_status(painter: QPainter, game: StageGame, row: QRectF, player: PlayerView) -> None:
    if (actor := player.actor) is None:
        return
    left, remap_of = row.left(), game.display.own_remap
    row = _paint_icon(painter, game, row, actor.object, remap_of(actor))
    _draw_text(painter, row, str(player.score), _Align.AlignRight)
    row = _paint_health(painter, row, f"{actor.name}  x{player.lives}", actor, _HEALTH)
    if actor.fighter.energy:
        gauge = QRectF(row.left(), row.top(), row.width(), 8)
        paint_gauge(painter, gauge, actor.energy / actor.fighter.energy, _ENERGY)
        row = row.translated(0, 10)
    if (opponent := player.opponent) and not opponent.fighter.hides_health:
        if left < row.left():
            beside = row.translated(left - row.left(), 0)
            _paint_icon(painter, game, beside, opponent.object, remap_of(opponent))
        _paint_health(painter, row, opponent.name, opponent, _OPPONENT)


def _paint_icon(painter: QPainter, game: StageGame, row: QRectF, obj: Object, remap: int) -> QRectF:
    """Paint a fighter's icon if it has one, and return what is left of the row."""
    icon = remapped_image(game.project, obj, obj.fighter.icon, remap) if obj.fighter else None
    if icon is None:
        return row
    painter.drawImage(QRectF(row.left(), row.top(), _ICON, _ICON), to_qimage(np.asarray(icon)))
    return row.adjusted(_ICON + 4, 0, 0, 0)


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
