"""Turning the graph's spots and edges into the places and stretches of a report."""

from engine.model.base import Id, Point
from engine.model.level import Level
from engine.reach.edges import Edge
from engine.reach.graph import Node
from engine.reach.moves import OnSlope
from engine.reach.report import Place, Stretch


def place_at(level: Level, room: Id, point: Point) -> Place:
    return Place(room, level.rooms[room].cell_at(point[0], point[2]), point)


def place_of(level: Level, node: Node) -> Place:
    return place_at(level, node.pose.room, node.spot.point)


def stretches_of(edge: Edge) -> list[Stretch]:
    """Return an edge as a stretch, or a race as one for each of its moves."""
    if edge.legs:
        return [it for _, leg in edge.legs for it in stretches_of(leg)]
    move = edge.move
    words = str(move.kind)
    if move.on_slope is not OnSlope.SLIDE:
        words += f", slide and {move.on_slope}"
    return [Stretch(words + " and grab" * move.grabs, edge.trail)]
