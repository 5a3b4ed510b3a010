"""Checks of enemies and pathfinding: missing triggers, missing boxes and bad imported zones."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.checks.placement import to_nearest_floor
from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation
from editor.edits.level.sectors import Area
from editor.edits.level.triggers import add_trigger_under
from editor.edits.paths import setting
from engine.model.navigation import NO_BOX
from engine.model.room import CLICK, Room
from engine.model.trigger import ALL_BITS, TriggerKind
from engine.nav.boxes import solid_floor
from engine.terrain.sector import WALL
from formats.phrases import counted


def check_enemies(subject: LevelContext) -> Iterator[Problem]:
    """Report enemies that no trigger activates, or that stand on no box."""
    grids, hero = subject.navigation.rooms, next(subject.items("explorer"), None)

    def boxed(room: Room) -> Area:
        return solid_floor(room) & np.not_equal(grids[room.id].of_sector, NO_BOX)

    for enemy in subject.items("creature"):
        where, (x, y, z) = subject.at_item(enemy), enemy.position
        if enemy.id not in subject.triggers_by_target and enemy.bits != ALL_BITS:
            wake = partial(
                add_trigger_under, item=hero or enemy, kind=TriggerKind.TRIGGER, target=enemy.id
            )
            yield Problem(
                f"No trigger activates {enemy.name}.", where, Fix("Trigger it at the start", wake)
            )
        room, sector = subject.terrain.ground(x, y + CLICK, z, enemy.room)
        if sector.floor != WALL and room in grids and grids[room].of_sector[sector.cell] == NO_BOX:
            fix = Fix("Move it onto a box", partial(to_nearest_floor, item=enemy, usable=boxed))
            yield Problem(f"{enemy.name} stands on no box, so it cannot move.", where, fix)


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
