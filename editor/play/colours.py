"""The colours shared by the event list, the time bar and the plots."""

from editor.widgets import theme
from editor.widgets.theme import Colour
from engine.model.events import EventKind

HEIGHT, SPEED, HEALTH = Colour("#50aaff", "#1463b8"), theme.good, theme.bad
GHOST = Colour("#c8beff", "#7b5cd6")

_EVENTS = {
    EventKind.TRIGGER: Colour("#f046f0", "#b01cb0"),
    EventKind.MOOD: Colour("#ffaa28", "#b86a00"),
    EventKind.HIT: HEALTH,
    EventKind.BLOCK: HEIGHT,
    EventKind.DEATH: theme.text,
}


def event_colour(kind: EventKind) -> Colour:
    return _EVENTS.get(kind, theme.good)
