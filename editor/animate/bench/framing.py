"""How much of the bench must be in sight."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF

from editor.animate.bench.bench import Bench
from editor.animate.bench.fixtures import Spot
from editor.animate.bench.trial import DUMMY, Figure, Fixture
from editor.animate.canvas.figures import outline_of


def extent_of(bench: Bench, grips: Iterable[Spot]) -> QRectF:
    """As (forward, up): round the arc and its ghost, or while it is driven round its start."""
    assert bench.arc
    rig, stature = bench.rig, bench.place.stature
    spots = [(0.0, 0.0), *grips]
    if rig.is_driven:
        _, tall = _span(bench.arc.moments[0].subject, bench)
        spots += [(-stature, 0), (2 * stature, 1.2 * stature + max(stature, tall))]
    else:
        for arc in filter(None, (bench.arc, bench.ghost)):
            subjects = [moment.subject for moment in arc.moments]
            dummies = (it for moment in arc.moments for it in moment.others if it.kind.id == DUMMY)
            spots += _heads_and_feet([*subjects, *dummies, *arc.moments[0].others], bench)
    forwards, ups = zip(*spots, strict=True)
    has_bottom = rig.fixture in (Fixture.SLOPE, Fixture.WATER)
    low = min(ups) if has_bottom else max(min(ups), -stature)
    extent = QRectF(QPointF(min(forwards), low), QPointF(max(forwards), max(ups)))
    return extent.adjusted(-0.7 * stature, 0, 0.7 * stature, 0.15 * stature)


def _heads_and_feet(figures: Iterable[Figure], bench: Bench) -> Iterator[Spot]:
    spans: dict[tuple[int, int], tuple[float, float]] = {}
    for figure in figures:
        key = id(figure.kind), id(figure.animation.keyframes or figure.shown)
        if key not in spans:
            spans[key] = _span(figure, bench)
        yield from ((figure.forward, figure.up + height) for height in spans[key])


def _span(figure: Figure, bench: Bench) -> tuple[float, float]:
    """A skeleton may be far from its position, as a swimmer is. A sprite gets a person's room."""
    place, keyframes = bench.place, figure.animation.keyframes
    scale = figure.kind.scale if place.is_scaled else 1
    if keyframes and len(keyframes.bounds):
        heights = keyframes.bounds[:, 2:4] * scale
        return min(float(heights.min()), 0), float(heights.max())
    outline = outline_of(bench.document.project, figure.kind, figure.animation, figure.shown)
    return 0, max(place.stature, outline.top * scale if outline else 0)
