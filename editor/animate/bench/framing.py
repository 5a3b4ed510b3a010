"""The area that the bench's camera frames."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF

from editor.animate.bench.bench import Bench
from editor.animate.bench.fixtures import Spot
from editor.animate.bench.trial import DUMMY, Figure, Fixture
from editor.animate.canvas.figures import outline_of


def extent_of(bench: Bench, grips: Iterable[Spot]) -> QRectF:
    """Return the (forward, up) bounds of the trajectory and its ghost, or of a driven start."""
    assert bench.arc
    setup, stature = bench.rig, bench.place.stature
    points = [(0.0, 0.0), *grips]
    if setup.is_driven:
        _, tall = _vertical_span(bench.arc.moments[0].subject, bench)
        points += [(-stature, 0), (2 * stature, 1.2 * stature + max(stature, tall))]
    else:
        for arc in filter(None, (bench.arc, bench.ghost)):
            subjects = [moment.subject for moment in arc.moments]
            dummies = (it for moment in arc.moments for it in moment.others if it.kind.id == DUMMY)
            points += _heads_and_feet([*subjects, *dummies, *arc.moments[0].others], bench)
    forwards, ups = zip(*points, strict=True)
    has_bottom = setup.fixture in (Fixture.SLOPE, Fixture.WATER)
    low = min(ups) if has_bottom else max(min(ups), -stature)
    extent = QRectF(QPointF(min(forwards), low), QPointF(max(forwards), max(ups)))
    return extent.adjusted(-0.7 * stature, 0, 0.7 * stature, 0.15 * stature)


def _heads_and_feet(poses: Iterable[Figure], bench: Bench) -> Iterator[Spot]:
    spans: dict[tuple[int, int], tuple[float, float]] = {}
    for pose in poses:
        key = id(pose.kind), id(pose.animation.keyframes or pose.shown)
        if key not in spans:
            spans[key] = _vertical_span(pose, bench)
        yield from ((pose.forward, pose.up + height) for height in spans[key])


def _vertical_span(pose: Figure, bench: Bench) -> tuple[float, float]:
    """Return a pose's bottom and top. A sprite counts as at least one character high."""
    simulation, keyframes = bench.place, pose.animation.keyframes
    scale = pose.kind.scale if simulation.is_scaled else 1
    if keyframes and len(keyframes.bounds):
        heights = keyframes.bounds[:, 2:4] * scale
        return min(float(heights.min()), 0), float(heights.max())
    outline = outline_of(bench.document.project, pose.kind, pose.animation, pose.shown)
    return 0, max(simulation.stature, outline.top * scale if outline else 0)
