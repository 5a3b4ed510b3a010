"""Each part of an animation has one colour, on the canvas and on the timeline."""

from PySide6.QtGui import QColor

from editor.edits.boxes import BoxKind
from editor.edits.frames import MarkerKind

BOX_COLOURS = {BoxKind.BODY: QColor(80, 170, 255), BoxKind.ATTACK: QColor(255, 92, 72)}
MARKER_COLOURS = {
    MarkerKind.JUMP: QColor(110, 205, 130),
    MarkerKind.DROP: QColor(245, 190, 70),
    MarkerKind.LAND: QColor(200, 140, 250),
}
LOOP, PLATFORM, MOTION = QColor(235, 140, 185), QColor(175, 195, 80), QColor(240, 155, 90)
COMMAND, WINDOW, BONE = QColor(160, 172, 192), QColor(70, 175, 190), QColor(245, 190, 70)
EARLIER, LATER = QColor(255, 110, 90), QColor(90, 220, 150)
ON_COLOUR = QColor(20, 21, 25)
"""For words on any of these."""


def faded(colour: QColor | str, alpha: int) -> QColor:
    fainter = QColor(colour)
    fainter.setAlpha(alpha)
    return fainter
