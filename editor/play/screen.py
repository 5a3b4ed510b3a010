"""How one kind of game is shown and controlled."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from editor.shell.fields import Field
from editor.shell.viewport import Shot
from engine.sim.events import Event
from engine.sim.world import World


class Binding(NamedTuple):
    label: str
    does: str
    buttons: dict[int, str]
    """The game's button for each Qt key."""


class Screen(ABC):
    """Lasts for one run."""

    bindings: tuple[Binding, ...]

    def __init__(self, world: World) -> None:
        self.world = world

    def shot(self) -> Shot | None:
        """The 3D part of the picture, if it has one."""
        return None

    @abstractmethod
    def paint(self, painter: QPainter, area: QRectF) -> None:
        """The flat part of the picture."""

    @abstractmethod
    def follow(self) -> None:
        """Called after each tick."""

    @abstractmethod
    def banner(self) -> str:
        """Why nothing more is going to happen, or nothing while the game is on."""

    @abstractmethod
    def readout(self) -> Iterable[Field]: ...

    @abstractmethod
    def describe(self, event: Event) -> str:
        """Empty for an event that is better heard or seen than read."""


def paint_gauge(painter: QPainter, frame: QRectF, share: float, colour: QColor) -> None:
    painter.fillRect(frame, QColor(0, 0, 0, 170))
    filled = frame.adjusted(2, 2, -2, -2)
    filled.setWidth(filled.width() * min(max(share, 0), 1))
    painter.fillRect(filled, colour)
