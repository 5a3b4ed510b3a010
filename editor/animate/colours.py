"""The colours of an animation's parts, shared by the canvas, the timeline and the bench."""

from PySide6.QtGui import QColor

from editor.edits.objects.boxes import BoxKind
from editor.edits.objects.frames import MarkerKind
from editor.edits.objects.transitions import ConnectionKind
from editor.widgets.theme import Colour

BOX_COLOURS = {
    BoxKind.BODY: Colour("#50aaff", "#1463b8"),
    BoxKind.ATTACK: Colour("#ff6e5c", "#bf2f1c"),
}
MARKER_COLOURS = {
    MarkerKind.JUMP: Colour("#6ecd82", "#1d7234"),
    MarkerKind.DROP: Colour("#f5be46", "#875a00"),
    MarkerKind.LAND: Colour("#c88cfa", "#7b3cb8"),
}
CONNECTION_COLOURS = {
    ConnectionKind.TRANSITION: Colour("#46afbe", "#0d6e7e"),
    ConnectionKind.NEXT: Colour("#9098a6", "#5f6675"),
    ConnectionKind.CANCEL: Colour("#e6824f", "#a8480f"),
    ConnectionKind.FOLLOW_UP: Colour("#b585eb", "#7b3cb8"),
    ConnectionKind.CHAIN: Colour("#d6a028", "#875a00"),
    ConnectionKind.SEQUENCE: Colour("#649cf2", "#1f5cc0"),
}
LOOP = Colour("#eb8cb9", "#ab3070")
PLATFORM = Colour("#afc350", "#5b6b0c")
MOTION = Colour("#f09b5a", "#a34c08")
COMMAND = Colour("#a0acc0", "#505c72")
BONE = Colour("#f5be46", "#9a6700")
RANGE = Colour("#d6a028", "#875a00")
FORWARD_SPEED, UPWARD_SPEED = Colour("#4db8d0", "#0d6e7e"), Colour("#d6a028", "#9a6700")
EARLIER, LATER = Colour("#ff7a50", "#b8401a"), Colour("#5ab4ff", "#1463b8")
"""Onion skin tints: orange and blue, which are safe for red-green colour blindness."""
ON_COLOUR = Colour("#141519", "#ffffff")
"""The colour of text drawn on any of these colours."""


def on_backdrop(colour: Colour, alpha: int = 255) -> QColor:
    """Return a colour's dark-theme value. The canvas and the bench are dark in both themes."""
    return Colour(colour.dark, colour.dark)(alpha)
