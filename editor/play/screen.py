"""How one kind of game is shown and controlled."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from editor.input.controls import Control, Scheme
from editor.play.painting import PLATE
from editor.render.debug_overlays import Overlay, Shape
from editor.render.scene import Marks
from editor.widgets.fields import Field
from editor.widgets.viewport import Shot
from engine.game.game import Game
from engine.game.views import (
    EntityView,
)
from engine.model.base import Id
from engine.model.events import Event
from engine.model.posing import Floats


class Screen(ABC):
    """Lasts for one run."""

    scheme: Scheme

    def __init__(self, game: Game) -> None:
        self.game = game

    def controls(self) -> list[Control]:
        return self.scheme.controls()

    def shot(self, aspect: float = 1, share: float = 1) -> Shot | None:
        """The 3D part of the picture, if it has one, `share` of the way from the tick before."""
        return None

    @abstractmethod
    def paint(self, painter: QPainter, area: QRectF) -> None:
        """The flat part of the picture."""

    @abstractmethod
    def lens(self, area: QRectF) -> Floats:
        """That of the latest picture."""

    @abstractmethod
    def in_sight(self) -> list[EntityView]:
        """Those who may be in the latest picture."""

    def overlay_shapes(
        self,
        entities: Sequence[EntityView],
        shown: set[Overlay],
        inspected: EntityView | None,
        fired: Iterable[Id],
    ) -> Iterable[Shape]:
        """Return the overlays that only this kind of game has. `fired` lists recent triggers."""
        return ()

    def floor_marks(self, shown: set[Overlay]) -> list[Marks]:
        """Return the overlays on floors that do not change as the game runs."""
        return []

    @abstractmethod
    def follow(self, events: Sequence[Event] = ()) -> None:
        """Called after each tick."""

    @abstractmethod
    def cut(self) -> None:
        """Called after a leap in time."""

    def loudness(self, sound: Event) -> float:
        return 1

    @abstractmethod
    def banner(self) -> str:
        """Why nothing more is going to happen, or nothing while the game is on."""

    @abstractmethod
    def facts(self, entity: EntityView) -> Iterable[Field]:
        """Those that only this kind of game has."""

    def readout(self) -> Iterable[Field]:
        """About the game as a whole."""
        return ()

    @abstractmethod
    def describe(self, event: Event, names: Mapping[Id, str]) -> str:
        """Empty for an event that is better heard or seen than read."""


def paint_gauge(painter: QPainter, frame: QRectF, share: float, colour: QColor) -> None:
    painter.fillRect(frame, PLATE)
    filled = frame.adjusted(2, 2, -2, -2)
    filled.setWidth(filled.width() * min(max(share, 0), 1))
    painter.fillRect(filled, colour)
