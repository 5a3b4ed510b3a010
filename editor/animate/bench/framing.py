"""How much of the bench must be in sight."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF

from editor.animate.bench.bench import Bench
from editor.animate.bench.fixtures import Spot
from editor.animate.bench.trial import DUMMY, Figure, Fixture, Trial


def extent_of(bench: Bench, grips: Iterable[Spot]) -> QRectF:
    """As (forward, up): round the arc and its ghost, or while it is driven round its start."""
    assert bench.arc
    rig, place, stature = bench.rig, bench.place, bench.place.stature
    spots = [(0.0, 0.0), *grips]
    if rig.is_driven:
        spots += [(-stature, 0), (2 * stature, 2.2 * stature)]
    else:
        for arc in filter(None, (bench.arc, bench.ghost)):
            subjects = [moment.subject for moment in arc.moments]
            dummies = (it for moment in arc.moments for it in moment.others if it.kind.id == DUMMY)
            spots += _heads_and_feet([*subjects, *dummies, *arc.moments[0].others], place)
    forwards, ups = zip(*spots, strict=True)
    has_bottom = rig.fixture in (Fixture.SLOPE, Fixture.WATER)
    low = min(ups) if has_bottom else max(min(ups), -stature)
    extent = QRectF(QPointF(min(forwards), low), QPointF(max(forwards), max(ups)))
    return extent.adjusted(-0.7 * stature, 0, 0.7 * stature, 0.15 * stature)


def _heads_and_feet(figures: Iterable[Figure], place: type[Trial]) -> Iterator[Spot]:
    """A skeleton may be far from its position, as a swimmer is. A sprite is as tall as a person."""
    spans: dict[int, tuple[float, float]] = {}
    for figure in figures:
        if id(keyframes := figure.animation.keyframes) not in spans:
            span = (0.0, place.stature)
            if keyframes and len(keyframes.bounds):
                heights = keyframes.bounds[:, 2:4] * (figure.kind.scale if place.is_scaled else 1)
                span = (min(float(heights.min()), 0), float(heights.max()))
            spans[id(keyframes)] = span
        yield from ((figure.forward, figure.up + height) for height in spans[id(keyframes)])
