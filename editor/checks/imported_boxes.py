"""The boxes and zones that a level came with may be of no use to its creatures."""

from collections.abc import Iterator

from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation
from editor.edits.paths import setting
from formats.phrases import counted

_REBUILD = Fix("Rebuild boxes and zones", setting(navigation=None))


def check_imported_boxes(subject: LevelContext) -> Iterator[Problem]:
    """Report imported pathfinding data with no boxes, no zones or one-way overlaps."""
    level, navigation = subject.level, subject.level.navigation
    if navigation is None or not level.rooms:
        return
    boxes, where = navigation.boxes, ProblemLocation(level.id)
    if not boxes:
        yield Problem("The level has no boxes, so enemies cannot move.", where, _REBUILD)
    elif len(boxes) > 1 and not any(any(zones.of_box) for zones in navigation.zones):
        message = "Every zone is 0, so enemies treat every box as reachable."
        yield Problem(message, where, _REBUILD)
    links = {(number, other) for number, box in enumerate(boxes) for other in box.overlaps}
    if one_way := sorted((a, b) for a, b in links if (b, a) not in links):
        message = "Box {} overlaps box {}, but not the other way round.".format(*one_way[0])
        if len(one_way) > 1:
            message += f" The same goes for {counted(len(one_way) - 1, 'more pair')}."
        yield Problem(message, where, _REBUILD)
