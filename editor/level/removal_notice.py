"""Status-bar messages about the items, portals and triggers that an edit removed or left out."""

from collections.abc import Iterable

from editor.descriptions import describe_thing
from editor.document.document import Document
from editor.edits.level.clipboard import CopiedArea
from editor.edits.level.sectors import area_of
from engine.model.base import Id
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import Room, Side
from formats.phrases import counted, first_few, listed

_MAX_NAMED = 3


class RemovalNotice:
    """Reports what each edit removed, since resizing or moving a room can delete things."""

    def __init__(self, document: Document) -> None:
        self._document, self._before = document, document.level
        self._has_reported = False
        document.opened.connect(self._reset)
        document.changed.connect(self._report)

    def _reset(self) -> None:
        self._before = None

    def _report(self) -> None:
        if self._document.is_dragging:
            return
        before, after = self._before, self._document.level
        self._before = after
        if not (before and after) or before is after or before.id != after.id:
            return
        lost = _removed_names(before, after)
        if lost:
            self._document.status_message.emit(f"Removed {_named(lost)}.")
        elif self._has_reported:
            self._document.status_message.emit("")  # An undo has made the last message untrue.
        self._has_reported = bool(lost)


def describe_unpasted(project: Project, room: Room, copied: CopiedArea) -> str:
    """Return a sentence about what a paste at the data's position leaves out, or ""."""
    cells = [room.cell_of(copied.room, cell) for cell in copied.cells]
    outside = sum(not room.is_inner(cell) for cell in cells)
    on_portals = len(cells) - outside - int(area_of(room, cells, *Side).sum())
    strays = [it for it in copied.things if not room.is_inner(room.cell_at(*it.position[::2]))]
    reasons = []
    if outside:
        lost = [counted(outside, "sector"), *(describe_thing(project, it) for it in strays)]
        reasons.append(f"{_named(lost)} would lie outside {room.name}")
    if on_portals:
        reasons.append(f"{counted(on_portals, 'sector')} would cover a portal")
    return f"Not everything was pasted: {listed(reasons)}." if reasons else ""


def _named(names: list[str]) -> str:
    return first_few(names, _MAX_NAMED) if len(names) > _MAX_NAMED else listed(names)


def _removed_names(before: Level, after: Level) -> list[str]:
    lost = [item.name for item in before.items if item.id not in after.items]
    lost += [each.name for each in before.viewpoints if each.id not in after.viewpoints]
    edited = before.rooms.differing(after.rooms)
    cut = _connected_rooms(before, edited) - _connected_rooms(after, edited)
    for a, b in sorted(cut - _connected_rooms(after, {name for pair in cut for name in pair})):
        if a in after.rooms and b in after.rooms:
            lost.append(f"the portal between {after.rooms[a].name} and {after.rooms[b].name}")
    if triggers := sum(trigger.id not in after.triggers for trigger in before.triggers):
        lost.append("a trigger" if triggers == 1 else f"{triggers} triggers")
    return lost


def _connected_rooms(level: Level, names: Iterable[Id]) -> set[tuple[Id, Id]]:
    """Return the pairs of rooms that the portals of the named rooms join."""
    rooms = filter(None, map(level.rooms.get, names))
    pairs = ((room.id, portal.room) for room in rooms for portal in room.portals)
    return {(min(pair), max(pair)) for pair in pairs}
