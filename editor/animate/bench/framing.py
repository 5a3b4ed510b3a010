"""The area that the bench's camera frames."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF

from editor.animate.bench.bench import Bench
from editor.animate.bench.fixtures import SidePoint
from editor.animate.bench.trial import DUMMY, EntityPose, Fixture
from editor.animate.canvas.figures import frame_bounds


def framed_area(bench: Bench, grips: Iterable[SidePoint]) -> QRectF:
    """Return the (forward, up) bounds of the trajectory and its ghost, or of a driven start."""
    assert bench.trajectory
    setup, stature = bench.setup, bench.simulation_class.character_height
    points = [(0.0, 0.0), *grips]
    if setup.is_driven:
        _, tall = _vertical_span(bench.trajectory.samples[0].subject, bench)
        points += [(-stature, 0), (2 * stature, 1.2 * stature + max(stature, tall))]
    else:
        for arc in filter(None, (bench.trajectory, bench.ghost)):
            subjects = [moment.subject for moment in arc.samples]
            dummies = (it for moment in arc.samples for it in moment.others if it.obj.id == DUMMY)
            points += _heads_and_feet([*subjects, *dummies, *arc.samples[0].others], bench)
    forwards, ups = zip(*points, strict=True)
    has_bottom = setup.fixture in (Fixture.SLOPE, Fixture.WATER)
    low = min(ups) if has_bottom else max(min(ups), -stature)
    extent = QRectF(QPointF(min(forwards), low), QPointF(max(forwards), max(ups)))
    return extent.adjusted(-0.7 * stature, 0, 0.7 * stature, 0.15 * stature)


def _heads_and_feet(poses: Iterable[EntityPose], bench: Bench) -> Iterator[SidePoint]:
    spans: dict[tuple[int, int], tuple[float, float]] = {}
    for pose in poses:
        key = id(pose.obj), id(pose.animation.keyframes or pose.posed_frame)
        if key not in spans:
            spans[key] = _vertical_span(pose, bench)
        yield from ((pose.forward, pose.up + height) for height in spans[key])


def _vertical_span(pose: EntityPose, bench: Bench) -> tuple[float, float]:
    """Return a pose's bottom and top. A sprite counts as at least one character high."""
    simulation, keyframes = bench.simulation_class, pose.animation.keyframes
    scale = pose.obj.scale if simulation.is_scaled else 1
    if keyframes and len(keyframes.bounds):
        heights = keyframes.bounds[:, 2:4] * scale
        return min(float(heights.min()), 0), float(heights.max())
    outline = frame_bounds(bench.document.project, pose.obj, pose.animation, pose.posed_frame)
    return 0, max(simulation.character_height, outline.top * scale if outline else 0)
