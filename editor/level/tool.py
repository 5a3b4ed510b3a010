"""What a tool is given, whether the press was on the map or in the 3D view."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, Qt

from editor.document.document import Document
from editor.edits.paths import Change, in_level
from editor.render.sector_map import SectorMap
from editor.widgets.drags import Drag, one_step
from engine.model.base import Id
from engine.model.level import Level
from engine.model.navigation import NO_BOX
from engine.model.room import SECTOR, Cell, Paint, Room

if TYPE_CHECKING:
    from editor.level.toolbox import Toolbox

BIG_STEP = 4

_PIXELS_A_SAMPLE, _MOST_SAMPLES = 5, 200


class CursorHit(NamedTuple):
    """What is under the cursor."""

    pixel: QPointF
    x: float
    z: float
    """With `x`, in sectors of the level. In the 3D view, at the height where the drag began."""
    room: Room | None = None
    face: Paint | None = None
    """On the map, the floor."""
    thing: Id = ""

    @property
    def sector(self) -> Cell:
        return int(self.x // 1), int(self.z // 1)

    def cell_in(self, room: Room) -> Cell:
        if (
            self.face
            and self.room
            and room.is_inner(cell := room.cell_of(self.room, self.face.cell))
        ):
            return cell
        return room.cell_at(self.x * SECTOR, self.z * SECTOR)

    def inner_cell(self, room: Room) -> Cell:
        """The nearest one that is inside the room's border."""
        x, z = (
            min(max(n, 1), size - 2) for n, size in zip(self.cell_in(room), room.size, strict=True)
        )
        return x, z


def describe_spot(plan: SectorMap | None, spot: CursorHit) -> str:
    if plan is None or spot.room is None:
        return ""
    room, cell = spot.room, spot.inner_cell(spot.room)
    place = f"{room.name} ({cell[0]}, {cell[1]})"
    if room.is_wall(cell):
        return f"{place}:  wall"
    facts = f"{place}:  floor {room.floor[cell]},  ceiling {room.ceiling[cell]}"
    if (box := plan.box_at(room, cell)) != NO_BOX:
        facts += f",  box {box}"
        if plan.zones:
            facts += f",  zone {plan.zones.zone_of_box[box]}"
    return facts


class ToolDrag(NamedTuple):
    toolbox: Toolbox
    level: Level
    """As it was at the press."""
    start: CursorHit
    spot_of: Callable[[QPointF], CursorHit]
    held: Qt.KeyboardModifier
    is_double: bool

    @property
    def document(self) -> Document:
        return self.toolbox.document

    @property
    def is_shifted(self) -> bool:
        return bool(self.held & Qt.KeyboardModifier.ShiftModifier)

    @property
    def has_control(self) -> bool:
        return bool(self.held & Qt.KeyboardModifier.ControlModifier)

    def apply(self, label: str, change: Change[Level]) -> None:
        self.document.apply(label, in_level(self.level.id, change))

    def between(self, last: CursorHit, spot: CursorHit) -> Iterator[CursorHit]:
        """Spots close enough together that a quick stroke skips no sector."""
        way = spot.pixel - last.pixel
        steps = min(int(way.manhattanLength()) // _PIXELS_A_SAMPLE, _MOST_SAMPLES)
        yield from (self.spot_of(last.pixel + way * (n / steps)) for n in range(1, steps))
        yield spot

    def following(
        self, label: str, change_for: Callable[[CursorHit], Change[Level] | None]
    ) -> Drag:
        """One undo step, which is the change for wherever the cursor is now."""
        with one_step(self.document, label) as gesture:
            spot = self.start
            while True:
                if change := change_for(spot):
                    gesture.update(in_level(self.level.id, change))
                if (at := (yield)) is None:
                    return
                spot = self.spot_of(at)


class Tool(NamedTuple):
    id: str
    title: str
    key: str
    icon: str
    hint: str
    drag: Callable[[ToolDrag], Drag | None]
    starts_group: bool = False
