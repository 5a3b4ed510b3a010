"""A tab under the game, and all else that it adds to the Play workspace."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.widgets.actions import ActionSpec
from editor.widgets.fields import Field
from editor.widgets.theme import Colour


class TimePin(NamedTuple):
    """A mark on the time bar. A click on it goes to its tick."""

    tick: int
    text: str
    icon: str
    colour: Colour


class Panel(QWidget):
    title: str

    def acts(self) -> Iterable[ActionSpec]:
        return ()

    def fields(self) -> Iterable[Field]:
        """For the inspector while this tab is on top, in place of the usual ones."""
        return ()

    def pins(self) -> Iterable[TimePin]:
        """Asked for whenever the time bar is painted, whichever tab is on top."""
        return ()

    def refresh(self) -> None:
        """Catch up with the document and the run. Only the tab on top is asked to."""
