"""Draws the Reach layer on the map and in the 3D view."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from editor.descriptions import name_in
from editor.level.map_painting import paint_caption, use_small_font
from editor.reach.layer import Mark, ReachLayer
from editor.render import legend
from editor.render.map_outlines import centre_of, cross_at, outline_of
from editor.render.scene import Marks, floor_marks, translucent
from editor.render.sector_map import Channel, Outline, SectorMap, Segment
from engine.model.base import Id, Ints, Point
from engine.model.heights import CLICK, SECTOR
from engine.model.posing import Floats
from engine.model.room import Cell, Room, Side
from engine.reach.report import Place, Report, Stretch
from formats.images import Pixels

_COLOURS = {
    Mark.UNREACHED: legend.UNREACHED,
    Mark.KILLS: legend.KILLS,
    Mark.SOFT_LOCK: legend.SOFT_LOCK,
    Mark.REACHED: legend.REACHED,
}
_WORDS = {
    Mark.UNREACHED: "not reached",
    Mark.KILLS: "kills",
    Mark.SOFT_LOCK: "soft lock",
    Mark.REACHED: "reached",
}
_ARROW = 0.3


def _colour_of(mark: int) -> legend.Rgb:
    if mark >= Mark.NEEDS:
        return legend.NEEDS[(mark - Mark.NEEDS) % len(legend.NEEDS)]
    return _COLOURS.get(Mark(mark), legend.ROOM)


def describe_reach(layer: ReachLayer, sector_map: SectorMap, room: Room, cell: Cell) -> str:
    """Return what the status bar adds about the sector under the cursor."""
    marks = layer.marks_in(room, sector_map.layers.flipped)
    if marks is None or (mark := int(marks[cell])) == Mark.NONE:
        return ""
    if mark >= Mark.NEEDS:
        return f",  needs {name_in(sector_map.level, layer.needs[mark - Mark.NEEDS])}"
    return f",  {_WORDS[Mark(mark)]}"


def marks_on_map(layer: ReachLayer, sector_map: SectorMap) -> Ints:
    """Return the mark of each of the map's sectors."""
    shown, owners = np.zeros(sector_map.size, np.int32), sector_map.sectors[..., Channel.OWNER]
    for number, room in enumerate(sector_map.rooms):
        if (marks := layer.marks_in(room, sector_map.layers.flipped)) is not None:
            x, z = room.x - sector_map.x, room.z - sector_map.z
            area = np.s_[x : x + room.size[0], z : z + room.size[1]]
            np.copyto(shown[area], marks, where=owners[area] == number)
    return shown


def reach_pixels(marks: Ints, sector_map: SectorMap) -> Pixels:
    """Return the map's pixels, with the colours of the marks."""
    palette = np.array([(*_colour_of(it), 255) for it in range(marks.max() + 1)], np.uint8)
    return np.where(marks[..., None] == Mark.NONE, sector_map.pixels, palette[marks])


def paint_needs(
    painter: QPainter,
    layer: ReachLayer,
    marks: Ints,
    sector_map: SectorMap,
    pixel_of: Callable[[float, float], QPointF],
) -> None:
    """Name the item that each part of the level needs, on the sector nearest to its middle."""
    use_small_font(painter)
    for number, item in enumerate(layer.needs, Mark.NEEDS):
        if len(cells := np.argwhere(marks == number)):
            x, z = cells[np.abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()].tolist()
            text = f"needs {name_in(sector_map.level, item)}"
            plate = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-3, 0, 3, 0)
            plate.moveCenter(pixel_of(sector_map.x + x + 0.5, sector_map.z + z + 1))
            paint_caption(painter, plate, text, legend.BOX)


def trail_segments(stretches: Iterable[Stretch], has_arrows: bool = False) -> list[Segment]:
    """Return the moves' paths as seen from above, in sectors."""
    segments = []
    for stretch in stretches:
        points = [(x / SECTOR, z / SECTOR) for x, _, z in stretch.trail]
        steps = [(*a, *b) for a, b in pairwise(points) if a != b]
        segments += steps
        if has_arrows and steps:
            (from_x, from_z), (x, z) = points[0], points[-1]
            heading = math.atan2(z - from_z, x - from_x)
            for side in (heading - 0.6, heading + 0.6):
                segments.append((x - _ARROW * math.cos(side), z - _ARROW * math.sin(side), x, z))
    return segments


def route_segments(route: Sequence[Stretch]) -> list[Segment]:
    """Return a route as one line, since the hero lines up between its moves."""
    return trail_segments([Stretch("", tuple(point for it in route for point in it.trail))])


def report_outlines(report: Report, marks: Ints, sector_map: SectorMap) -> Iterator[Outline]:
    """Yield the route, the points of no return, the soft locks' edges and the frontiers."""

    def shown(places: Iterable[Place]) -> Iterator[tuple[Room, Cell]]:
        for place in places:
            room = sector_map.shown.get(place.room)
            top = room and sector_map.sector_at(*centre_of(room, place.cell))
            if room and top and (top[0] is room or top[1] in top[0].portal_rooms[Side.FLOOR]):
                yield room, place.cell

    crosses = [
        segment
        for room, (x, z) in shown(report.deaths)
        if marks[room.x + x - sector_map.x, room.z + z - sector_map.z] != Mark.KILLS
        for segment in cross_at(centre_of(room, (x, z)), 0.14)
    ]
    yield Outline(crosses, legend.DEATH, 1.5)
    yield Outline(route_segments(report.route), legend.FOUND_ROUTE, 2)
    yield Outline(trail_segments(report.one_way, has_arrows=True), legend.NO_RETURN, 3)
    for lock in report.soft_locks:
        cells = defaultdict[Id, list[Cell]](list)
        for room, cell in shown(lock.places):
            cells[room.id].append(cell)
        for name, area in cells.items():
            edge = outline_of(sector_map.level.rooms[name], area, inset=0.08)
            yield Outline(edge, legend.SOFT_LOCK_EDGE, 2.5, dashed=lock.is_meant)
    obstacles = [report.obstacle, *(it for _, it in (*report.unused, *report.missed_secrets))]
    for room, cell in shown(it.frontier for it in obstacles if it and it.frontier):
        yield Outline(outline_of(room, [cell], inset=0.2), legend.FRONTIER, 2.5)


class ReachMarks:
    """The layer's marks on the floors of the 3D view. Only changed rooms' are made again."""

    def __init__(self) -> None:
        self._rooms: dict[Id, tuple[Room, bytes, dict[int, Floats]]] = {}

    def marks(self, layer: ReachLayer, rooms: Iterable[Room], is_flipped: bool) -> Iterator[Marks]:
        known, self._rooms = self._rooms, {}
        by_colour = defaultdict[legend.Rgb, list[Floats]](list)
        for room in rooms:
            if (marks := layer.marks_in(room, is_flipped)) is None:
                continue
            entry = known.get(room.id)
            if entry is None or entry[0] is not room or entry[1] != marks.tobytes():
                entry = room, marks.tobytes(), _corners_by_mark(room, marks)
            self._rooms[room.id] = entry
            for mark, corners in entry[2].items():
                by_colour[_colour_of(mark)].append(corners)
        for colour, parts in by_colour.items():
            yield Marks(np.concatenate(parts), translucent(colour, 0.6))


def _corners_by_mark(room: Room, marks: Ints) -> dict[int, Floats]:
    cells = defaultdict[int, list[Cell]](list)
    for x, z in np.argwhere(marks).tolist():
        if (x, z) not in room.portal_rooms[Side.FLOOR] or (Side.FLOOR, (x, z)) in room.open_halves:
            cells[int(marks[x, z])].append((x, z))
    return {mark: floor_marks([(room, it)], (0, 0, 0, 0)).corners for mark, it in cells.items()}


def moves_in(room: Room, stretches: Iterable[Stretch]) -> list[Stretch]:
    """Return the moves that begin or end in a room."""
    low, high = (CLICK * it for it in room.heights)

    def is_inside(point: Point) -> bool:
        return low <= point[1] < high and room.is_inner(room.cell_at(point[0], point[2]))

    return [it for it in stretches if any(map(is_inside, it.trail[:1] + it.trail[-1:]))]


def paint_trails(
    painter: QPainter,
    stretches: Sequence[Stretch],
    colour: legend.Rgb,
    pixel_of: Callable[[Point], QPointF | None],
) -> None:
    """Draw the moves' paths over the 3D view, each with a dot at its end."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(*colour), 2))
    painter.setBrush(QColor(*colour))
    for stretch in stretches:
        pixels = list(map(pixel_of, stretch.trail))
        pairs = pairwise(pixels)
        if lines := [QLineF(a, b) for a, b in pairs if a is not None and b is not None]:
            painter.drawLines(lines)
            painter.drawEllipse(lines[-1].p2(), 2, 2)
    painter.restore()
