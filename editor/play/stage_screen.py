"""Draws and describes a game on a side-scrolling stage, with its HUD."""

from collections.abc import Iterator, Mapping
from itertools import islice

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from editor.input.controls import STAGE_CONTROLS, Control
from editor.play.painting import flat_projection
from editor.play.plain_hud import paint_plain_hud
from editor.play.screen import Screen
from editor.render.live_stage import draw_running_stage, scenery_state
from editor.widgets.fields import Field, Heading, Note, ReadOnlyField
from editor.widgets.viewport import to_qimage
from engine.game.stage import StageGame
from engine.game.views import EntityView
from engine.model.audio import Track, Voice
from engine.model.base import Id
from engine.model.buttons import button_of
from engine.model.events import Event, EventKind
from engine.model.objects import Object
from engine.model.posing import Floats
from engine.model.sets import Phase
from engine.model.stage import Stage
from formats.phrases import first_few

_ENDINGS = {
    Phase.FINISHED: "The set is finished.",
    Phase.LOST: "The game is over.",
    Phase.QUIT: "A script has shut the game down.",
}
_MAX_LOG = 1000
_MAX_LISTED = 8


class StageScreen(Screen):
    game: StageGame
    scheme = STAGE_CONTROLS

    def controls(self) -> list[Control]:
        """Return the controls of those who play, and the others' Start."""
        playing, room = self.pads_in_play(), len(self.game.progress.pads())
        return [
            it
            for it in self.scheme.controls(room)
            if it.player in playing or it.button == button_of(it.player, "start")
        ]

    def pads_in_play(self) -> set[int]:
        pads = self.game.progress.pads()
        return {0, *(pad.number for pad in pads if pad.lives > 0 or pad.is_choosing)}

    def paint(self, painter: QPainter, area: QRectF) -> None:
        game, frame = self.game, self._screen_rect(area)
        painter.drawImage(frame, to_qimage(draw_running_stage(game)))
        if not game.project.hud:
            paint_plain_hud(painter, game, frame)

    def music(self) -> Track | None:
        return self.game.display.track()

    def is_music_paused(self) -> bool:
        return self.game.display.is_music_paused

    def voices(self) -> Mapping[int, Voice]:
        return self.game.display.voices()

    def projection(self, area: QRectF) -> Floats:
        frame, (x, y) = self._screen_rect(area), scenery_state(self.game).corner(self.game.stage)
        zoom = frame.width() / self.game.stage.screen[0]
        left, top = frame.left() - int(x) * zoom, frame.top() - int(y) * zoom
        return flat_projection((zoom, 0, 0, left), (0, -zoom, zoom, top))

    def visible_entities(self) -> list[EntityView]:
        left, width = self.game.camera[0], self.game.stage.screen[0]
        return [it for it in self.game.actors() if left - width < it.x < left + 2 * width]

    def banner(self) -> str:
        game, progress = self.game, self.game.progress
        if progress.phase in _ENDINGS:
            return f"{_ENDINGS[progress.phase]} F5 starts again."
        if progress.is_lost and not progress.plays_on:
            return "The game is over. F5 starts again."
        if game.has_ended:
            return "The stage is cleared. F5 plays it again."
        if progress.phase != Phase.STAGE or game.players():
            return ""
        if game.display.status() is None:
            return "There is no player to control."
        pads = progress.pads()
        keys = next(it.keys for it in self.scheme.controls(1) if it.button == "start")
        start = keys[0] if keys else "Start"
        if any(pad.is_choosing for pad in pads):
            return ""
        if not game.scoreboard():
            return f"Nobody is playing. Press {start} to join."
        if any(pad.lives for pad in pads):
            return ""
        if not (progress.can_join and (credits := pads[0].credits) > 0):
            return "No lives are left. F5 starts again."
        return f"No lives are left. Press {start} to continue (credits: {credits})."

    def entity_fields(self, entity: EntityView) -> Iterator[Field]:
        entity = self.game.entities[entity.id]
        yield ReadOnlyField("Facing", "right" if entity.facing > 0 else "left")
        yield ReadOnlyField("Action", entity.action)
        yield ReadOnlyField("Type", entity.side or "none")
        if entity.fighter.energy:
            yield ReadOnlyField("MP", f"{entity.energy} of {entity.fighter.energy}")

    def game_fields(self) -> Iterator[Field]:
        game = self.game
        if (progress := game.progress).plays_on:
            yield Heading("Set")
            yield ReadOnlyField("Set", progress.level_set.name)
            yield ReadOnlyField("Showing", progress.scene or progress.phase.capitalize())
            yield ReadOnlyField("Stage number", str(progress.stage_number))
            yield ReadOnlyField("Credits", str(progress.pads()[0].credits))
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
        stage = self.game.project.stages.get(event.subject) if self.game.progress.plays_on else None
        return {
            EventKind.HIT: f"{who} hits {whom}",
            EventKind.BLOCK: f"{whom} blocks {who}",
            EventKind.DEATH: f"{who} is defeated",
            EventKind.PICKUP: f"{who} picks up {whom}",
            EventKind.MUSIC: f"{event.subject} starts" if event.subject else "The music stops",
            EventKind.END: f"{stage.name if stage else 'The stage'} is cleared",
        }.get(event.kind, "")

    def _screen_rect(self, area: QRectF) -> QRectF:
        width, height = self.game.stage.screen
        zoom = min(area.width() / width, area.height() / height)
        # Whole steps keep the pixels square, unless that would waste much of the pane.
        zoom = int(zoom) if int(zoom) > 0.8 * zoom else zoom
        frame = QRectF(0, 0, width * zoom, height * zoom)
        frame.moveCenter(area.center())
        return frame
