"""The interface through which Play draws and describes one kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from editor.input.controls import Control, ControlScheme
from editor.play.painting import LABEL_BACKGROUND
from editor.render.debug_overlays import Overlay, Shape
from editor.render.scene import Marks
from editor.widgets.audio import MusicFile
from editor.widgets.fields import Field
from editor.widgets.viewport import SceneAndView
from engine.game.game import Game
from engine.game.views import EntityView
from engine.model.audio import Track, Voice
from engine.model.base import Id
from engine.model.events import Event
from engine.model.posing import Floats


class Screen(ABC):
    """Draws and describes the game for the length of one run."""

    scheme: ControlScheme
    has_voices_for_events = False
    """Whether `voices` includes the sounds that events report."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def controls(self) -> list[Control]:
        return self.scheme.controls()

    def pads_in_play(self) -> set[int]:
        """Return the numbers of the players whose controls count. `controls` changes with it."""
        return {0}

    def scene_and_view(self, aspect: float = 1, share: float = 1) -> SceneAndView | None:
        """Return the 3D scene and view, if any, interpolated by `share` from the previous tick."""
        return None

    @abstractmethod
    def paint(self, painter: QPainter, area: QRectF) -> None:
        """Paint the 2D part of the frame."""

    @abstractmethod
    def projection(self, area: QRectF) -> Floats:
        """Return the matrix from world positions to pixels in `area`, as last drawn."""

    @abstractmethod
    def visible_entities(self) -> list[EntityView]:
        """Return the entities that may be visible in the latest frame."""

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

    def update_camera(self, events: Sequence[Event] = ()) -> None:  # noqa: B027
        """Update the camera after a tick, if the game has none of its own."""

    def reset_camera(self) -> None:  # noqa: B027
        """Reset the camera after a seek."""

    def music(self) -> Track | MusicFile | None:
        """Return the music that should be playing."""
        return None

    def is_music_paused(self) -> bool:
        return False

    def voices(self) -> Mapping[int, Voice]:
        """Return the samples that are playing, by their channels."""
        return {}

    def loudness(self, sound: Event) -> float:
        return 1

    @abstractmethod
    def banner(self) -> str:
        """Return why play cannot continue, or an empty string while it can."""

    @abstractmethod
    def entity_fields(self, entity: EntityView) -> Iterable[Field]:
        """Return an entity's inspector fields that only this kind of game has."""

    def game_fields(self) -> Iterable[Field]:
        """Return the inspector fields about the game as a whole."""
        return ()

    @abstractmethod
    def describe(self, event: Event, names: Mapping[Id, str]) -> str:
        """Return an event's text for the event list, or an empty string if it is not listed."""


def paint_gauge(painter: QPainter, frame: QRectF, share: float, colour: QColor) -> None:
    painter.fillRect(frame, LABEL_BACKGROUND)
    filled = frame.adjusted(2, 2, -2, -2)
    filled.setWidth(filled.width() * min(max(share, 0), 1))
    painter.fillRect(filled, colour)
