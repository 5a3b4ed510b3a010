"""The interface of the level tools, which is the same on the map and in the 3D view."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, Qt

from editor.document.document import Document
from editor.edits.paths import Change, in_level
from editor.level.reach_painting import describe_reach
from editor.reach.layer import ReachLayer
from editor.render.sector_map import SectorMap
from editor.widgets.drags import Drag, undo_step
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.navigation import NO_BOX
from engine.model.room import Cell, Paint, Room

if TYPE_CHECKING:
    from editor.level.toolbox import Toolbox

BIG_STEP = 4
"""The clicks that a height changes by with Shift."""

_PIXELS_PER_SAMPLE, _MAX_SAMPLES = 5, 200


class CursorHit(NamedTuple):
    """The position, room, face and object under the cursor."""

    pixel: QPointF
    x: float
    z: float
    """`x` and `z` are in level sectors. In the 3D view they are at the drag's starting height."""
    room: Room | None = None
    face: Paint | None = None
    """The face under the cursor. On the map it is always the floor."""
    thing: Id = ""

    @property
    def sector(self) -> Cell:
        return int(self.x // 1), int(self.z // 1)

    def cell_in(self, room: Room) -> Cell:
        """Return the cell under the cursor in a room's own coordinates. It may be outside it."""
        if (
            self.face
            and self.room
            and room.is_inner(cell := room.cell_of(self.room, self.face.cell))
        ):
            return cell
        return room.cell_at(self.x * SECTOR, self.z * SECTOR)

    def inner_cell(self, room: Room) -> Cell:
        """Return the cell nearest the cursor that is inside the room's border."""
        x, z = (
            min(max(n, 1), size - 2) for n, size in zip(self.cell_in(room), room.size, strict=True)
        )
        return x, z


def describe_hit(sector_map: SectorMap | None, hit: CursorHit, reach: ReachLayer | None) -> str:
    """Return the status bar's text for the sector under the cursor."""
    if sector_map is None or hit.room is None:
        return ""
    room, cell = hit.room, hit.inner_cell(hit.room)
    place = f"{room.name} ({cell[0]}, {cell[1]})"
    if room.is_wall(cell):
        return f"{place}:  wall"
    facts = f"{place}:  floor {room.floor[cell]},  ceiling {room.ceiling[cell]}"
    if (box := sector_map.box_at(room, cell)) != NO_BOX:
        facts += f",  box {box}"
        if sector_map.zones:
            facts += f",  zone {sector_map.zones.zone_of_box[box]}"
    return facts + (describe_reach(reach, sector_map, room, cell) if reach else "")


class ToolDrag(NamedTuple):
    """The context of one mouse drag, which a tool's `drag` function receives."""

    toolbox: Toolbox
    level: Level
    """The level as it was when the button was pressed."""
    start: CursorHit
    hit_at: Callable[[QPointF], CursorHit]
    modifiers: Qt.KeyboardModifier
    is_double: bool

    @property
    def document(self) -> Document:
        return self.toolbox.document

    @property
    def has_shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def has_control(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)

    def apply(self, label: str, change: Change[Level]) -> None:
        self.document.apply(label, in_level(self.level.id, change))

    def hits_between(self, last: CursorHit, hit: CursorHit) -> Iterator[CursorHit]:
        """Yield hits along a mouse move, close enough together that a fast drag skips no sector."""
        offset = hit.pixel - last.pixel
        steps = min(int(offset.manhattanLength()) // _PIXELS_PER_SAMPLE, _MAX_SAMPLES)
        yield from (self.hit_at(last.pixel + offset * (n / steps)) for n in range(1, steps))
        yield hit

    def edit_while_dragging(
        self, label: str, change_for: Callable[[CursorHit], Change[Level] | None]
    ) -> Drag:
        """Apply the change for the cursor's latest position, all as one undo step."""
        with undo_step(self.document, label) as gesture:
            hit = self.start
            while True:
                if change := change_for(hit):
                    gesture.update(in_level(self.level.id, change))
                if (at := (yield)) is None:
                    return
                hit = self.hit_at(at)


class Tool(NamedTuple):
    """A toolbar tool. Its `drag` function is called when the left button is pressed."""

    id: str
    title: str
    key: str
    icon: str
    hint: str
    drag: Callable[[ToolDrag], Drag | None]
    starts_group: bool = False
