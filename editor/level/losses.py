"""Saying what an edit took away, since resizing or moving a room can cost more than was meant."""

from editor.shell.document import Document
from engine.model.level import Level

_MOST_NAMED = 3


class LossTeller:
    def __init__(self, document: Document) -> None:
        self._document, self._before = document, document.level
        document.opened.connect(self._forget)
        document.changed.connect(self._tell)

    def _forget(self) -> None:
        self._before = None

    def _tell(self) -> None:
        if self._document.is_dragging:
            return
        before, after = self._before, self._document.level
        self._before = after
        if before and after and before is not after and before.id == after.id:
            lost = _losses(before, after)
            if len(lost) > _MOST_NAMED:
                lost[_MOST_NAMED:] = [f"and {len(lost) - _MOST_NAMED} more"]
            if lost:
                self._document.noted.emit(f"Removed {', '.join(lost)}.")


def _losses(before: Level, after: Level) -> list[str]:
    lost = [item.name for item in before.items if item.id not in after.items]
    lost += [each.name for each in before.viewpoints if each.id not in after.viewpoints]
    for a, b in sorted(_joined(before) - _joined(after)):
        if a in after.rooms and b in after.rooms:
            lost.append(f"the portal between {after.rooms[a].name} and {after.rooms[b].name}")
    if triggers := sum(trigger.id not in after.triggers for trigger in before.triggers):
        lost.append("a trigger" if triggers == 1 else f"{triggers} triggers")
    return lost


def _joined(level: Level) -> set[tuple[str, str]]:
    pairs = ((room.id, portal.room) for room in level.rooms for portal in room.portals)
    return {(min(pair), max(pair)) for pair in pairs}
