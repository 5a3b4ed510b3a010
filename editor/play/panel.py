"""The base class of the tabs under the game."""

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
    """A tab in Play, which may also add actions, inspector fields and time bar pins."""

    title: str

    def action_specs(self) -> Iterable[ActionSpec]:
        return ()

    def fields(self) -> Iterable[Field]:
        """Return the fields that replace the inspector's default ones while this tab is on top."""
        return ()

    def pins(self) -> Iterable[TimePin]:
        """Return pins for the time bar. Called on every paint, whichever tab is on top."""
        return ()

    def refresh(self) -> None:
        """Update from the document and the run. Called only for the tab on top."""
