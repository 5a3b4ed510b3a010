from itertools import pairwise

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editor.animate.timeline.painting import TITLES, TimelinePainter
from editor.animate.timeline.scale import TimeScale
from editor.document.selection import Selection


class NumberRecorder(QPainter):
    def __init__(self, image):
        super().__init__(image)
        self.spans = []

    def drawText(self, place, flags, text):
        if text.isdigit():
            half = self.fontMetrics().horizontalAdvance(text) / 2
            self.spans.append((place.center().x() - half, place.center().x() + half))


@pytest.mark.parametrize(("count", "width"), [(165, 4.5), (1100, 0.5)])
def test_the_rulers_numbers_stand_apart(qapp, tomb, count, width):
    image = QImage(900, 200, QImage.Format.Format_RGB32)
    scale = TimeScale(list(range(count + 1)), TITLES, width)
    with NumberRecorder(image) as painter:
        timeline = TimelinePainter(painter, QRectF(image.rect()), scale, Selection())
        timeline.paint_background(tomb.objects["hero"].animations["run"])
    gaps = [after[0] - before[1] for before, after in pairwise(sorted(painter.spans))]
    assert len(gaps) > 4 and min(gaps) >= 6
