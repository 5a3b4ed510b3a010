"""A brawl on a side-scrolling stage."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.animate.notices import describe_unsimulated
from editor.play.screen import Binding, Screen, paint_gauge
from editor.render.live_stage import game_picture
from editor.render.sprites import figure
from editor.shell.fields import Fact, Field, Heading, Note
from editor.shell.viewport import as_image
from engine.model.objects import SCRIPTS, Object
from engine.model.stage import Stage
from engine.sim.events import Event, EventKind
from engine.sim.stage.actor import Actor
from engine.sim.stage.pads import DEFEAT_ENEMIES, Pad, button_of
from engine.sim.stage.world import CLOCK_UNIT, StageWorld

_Key, _Align = Qt.Key, Qt.AlignmentFlag

_WAYS = ("left", "right", "up", "down")
_FIRST = (
    Binding(
        "← → ↑ ↓",
        "Walk; twice to run",
        dict(zip((_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down), _WAYS, strict=True)),
    ),
    Binding("Z", "Attack, pick up", {_Key.Key_Z: "attack"}),
    Binding("Space", "Jump", {_Key.Key_Space: "jump"}),
    Binding("X", "Block or special", {_Key.Key_X: "special"}),
    Binding(
        "C  V  B",
        "Attacks 2 to 4",
        {_Key.Key_C: "attack2", _Key.Key_V: "attack3", _Key.Key_B: "attack4"},
    ),
    Binding("K", "Defeat all enemies", {_Key.Key_K: DEFEAT_ENEMIES}),
)
_SECOND = tuple(
    Binding(
        " ".join(keys),
        f"Player 2: {does}",
        {ord(k): button_of(1, b) for k, b in zip(keys, buttons, strict=True)},
    )
    for keys, does, buttons in (
        ("ADWS", "walk", _WAYS),
        ("FGH", "attack, jump, special", ("attack", "jump", "special")),
        ("RTY", "attacks 2 to 4", ("attack2", "attack3", "attack4")),
    )
)
_HEALTH, _ENERGY, _OPPONENT = QColor(245, 190, 70), QColor(80, 170, 255), QColor(226, 84, 62)
_ICON = 30
_QUAKE_TIME = 32
_MOST_LISTED = 8


class StageScreen(Screen):
    world: StageWorld

    def __init__(self, world: StageWorld) -> None:
        super().__init__(world)
        self.bindings = _FIRST + _SECOND * (len(world.memory.pads) > 1)
        self._quake = (0, 0)
        """Its strength, and the tick at which it is over."""
        self._names: dict[str, str] = {}
        self._created = -1
        self.follow()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        world, (strength, end) = self.world, self._quake
        left = max(end - world.state.tick, 0)
        image = as_image(game_picture(world, strength * left // _QUAKE_TIME * (left // 8 % 2)))
        zoom = min(area.width() / image.width(), area.height() / image.height())
        # Whole steps keep the pixels square, unless that would waste much of the pane.
        zoom = int(zoom) if int(zoom) > 0.8 * zoom else zoom
        frame = QRectF(0, 0, image.width() * zoom, image.height() * zoom)
        frame.moveCenter(area.center())
        painter.drawImage(frame, image)
        inner = frame.adjusted(12, 8, -12, -8)
        for number, pad in enumerate(world.memory.pads):
            width = min(inner.width() * 0.4, 220)
            x = inner.right() - width if number else inner.left()
            self._paint_status(painter, QRectF(x, inner.top(), width, 18), pad)
        if world.stage.time and world.memory.pads and not world.stage.hides_clock:
            time = str(world.memory.time_left // CLOCK_UNIT)
            _write(painter, inner, time, _Align.AlignHCenter | _Align.AlignTop)
        if self._is_scripted():
            _write(painter, inner, "Scripts are not run", _Align.AlignRight | _Align.AlignBottom)

    def follow(self) -> None:
        """An event may name someone who is gone by the time that it is told."""
        if self._created != self.world.state.created:
            self._created = self.world.state.created
            self._names |= {actor.id: actor.name for actor in self.world.actors()}

    def banner(self) -> str:
        pads = self.world.memory.pads
        if self.world.state.ended:
            return "The stage is cleared. F5 plays it again."
        if not pads:
            return "There is no player to control."
        return "" if any(pad.actor for pad in pads) else "No lives are left. F5 starts again."

    def readout(self) -> Iterator[Field]:
        world = self.world
        yield Fact("Scrolled", f"{world.memory.scrolled}{', waiting' * world.memory.is_waiting}")
        fighters = [actor for actor in world.actors() if actor.behaviour.can_be_held]
        for actor in fighters[:_MOST_LISTED]:
            yield Note(f"{actor.name}: {actor.animation.name}, {max(actor.health, 0)} health")
        kinds = {actor.object.id: actor.object for actor in world.actors() if not actor.is_effect}
        everything: list[Stage | Object] = [world.stage, *kinds.values()]
        lacking = [each for each in everything if each.unsimulated]
        if lacking:
            yield Heading("Not simulated")
        for each in lacking[:_MOST_LISTED]:
            yield Note(f"{each.name}: {describe_unsimulated(each.unsimulated)}")

    def describe(self, event: Event) -> str:
        if event.kind is EventKind.QUAKE:
            self._quake = (abs(int(event.subject)), event.tick + _QUAKE_TIME)
        who, whom = (self._names.get(each, "Someone") for each in (event.entity, event.subject))
        return {
            EventKind.HIT: f"{who} hits {whom}",
            EventKind.BLOCK: f"{whom} blocks {who}",
            EventKind.DEATH: f"{who} is defeated",
            EventKind.PICKUP: f"{who} picks up {whom}",
            EventKind.END: "The stage is cleared",
        }.get(event.kind, "")

    def _is_scripted(self) -> bool:
        lists = (
            self.world.stage.unsimulated,
            *(it.object.unsimulated for it in self.world.actors()),
        )
        return any(SCRIPTS in each for each in lists)

    def _paint_status(self, painter: QPainter, row: QRectF, pad: Pad) -> None:
        if (actor := pad.actor) is None:
            return
        self._paint_icon(painter, row, actor)
        row = row.adjusted(_ICON + 4, 0, 0, 0) if actor.fighter.icon else row
        _write(painter, row, str(pad.score), _Align.AlignRight)
        row = _paint_health(painter, row, f"{actor.name}  x{pad.lives}", actor, _HEALTH)
        if actor.fighter.energy:
            gauge = QRectF(row.left(), row.top(), row.width(), 8)
            paint_gauge(painter, gauge, actor.energy / actor.fighter.energy, _ENERGY)
            row = row.translated(0, 10)
        opponent = self.world.state.entities.get(pad.opponent)
        if isinstance(opponent, Actor) and not opponent.fighter.hides_health:
            if actor.fighter.icon:
                self._paint_icon(painter, row.translated(-_ICON - 4, 0), opponent)
            _paint_health(painter, row, opponent.name, opponent, _OPPONENT)

    def _paint_icon(self, painter: QPainter, row: QRectF, actor: Actor) -> None:
        if icon := figure(self.world.project, actor.object, actor.fighter.icon, actor.remap):
            painter.drawImage(
                QRectF(row.left(), row.top(), _ICON, _ICON), as_image(np.asarray(icon))
            )


def _paint_health(
    painter: QPainter, row: QRectF, title: str, actor: Actor, colour: QColor
) -> QRectF:
    """Gives the row below."""
    _write(painter, row, title, _Align.AlignLeft)
    gauge = QRectF(row.left(), row.bottom(), row.width(), 12)
    paint_gauge(painter, gauge, actor.shown_health / max(actor.most_health, 1), colour)
    return row.translated(0, row.height() + 14)


def _write(painter: QPainter, area: QRectF, text: str, align: Qt.AlignmentFlag) -> None:
    for offset, colour in ((1, "black"), (0, "white")):
        painter.setPen(QColor(colour))
        painter.drawText(area.translated(offset, offset), align, text)
