"""Checks of enemies and pathfinding: missing triggers, missing boxes and bad imported zones."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.checks.footing import footings
from editor.checks.placement import to_nearest_floor
from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation, is_later_game
from editor.edits.level.sectors import Area
from editor.edits.level.triggers import add_trigger_under
from editor.edits.paths import setting
from engine.model.incremental import latest
from engine.model.navigation import NO_BOX, Navigation
from engine.model.room import Room
from engine.model.trigger import ALL_BITS, TriggerKind
from engine.nav.boxes import solid_floor
from formats.phrases import counted


def check_enemies(subject: LevelContext) -> Iterator[Problem | None]:
    """Report enemies that no trigger activates, or that stand on no box."""
    grids, hero = subject.navigation.rooms.mapping, next(iter(subject.items("explorer")), None)
    footing_of, triggered = (yield from footings(subject.level)), subject.triggers_by_target

    def boxed(room: Room) -> Area:
        return solid_floor(room) & np.not_equal(grids[room.id].of_sector, NO_BOX)

    for enemy in subject.items("creature"):
        if enemy.id not in triggered and enemy.bits != ALL_BITS:
            wake = partial(
                add_trigger_under, item=hero or enemy, kind=TriggerKind.TRIGGER, target=enemy.id
            )
            fix = Fix("Trigger it at the start", wake)
            message = f"No trigger activates {enemy.name}{subject.unless_scripted}."
            yield Problem(message, subject.at_item(enemy), fix)
        ground = footing_of[enemy.id].ground
        if ground and (grid := grids.get(ground[0])) and grid.of_sector.item(ground[1]) == NO_BOX:
            fix = Fix("Move it onto a box", partial(to_nearest_floor, item=enemy, usable=boxed))
            message = f"{enemy.name} stands on no box, so it cannot move."
            yield Problem(message, subject.at_item(enemy), fix)


_REBUILD = Fix("Rebuild boxes and zones", setting(navigation=None))


def check_imported_boxes(subject: LevelContext) -> Iterator[Problem]:
    """Report imported pathfinding data with no boxes, no zones or one-way overlaps."""
    level, navigation = subject.level, subject.level.navigation
    if navigation and level.rooms:
        is_later = is_later_game(subject.project)
        found = _navigation_problems(navigation, ProblemLocation(level.id), is_later)
        yield from latest(level, check_imported_boxes, (navigation, is_later), lambda: list(found))


def _navigation_problems(
    navigation: Navigation, where: ProblemLocation, is_later: bool
) -> Iterator[Problem]:
    boxes = navigation.boxes
    if not boxes:
        yield Problem("The level has no boxes, so enemies cannot move.", where, _REBUILD)
    elif len(boxes) > 1 and not any(any(zones.of_box) for zones in navigation.zones):
        message = "Every zone is 0, so enemies treat every box as reachable."
        yield Problem(message, where, _REBUILD)
    if is_later:
        return  # Their compiler makes one-way overlaps, as for jumps and monkey swings.
    links = {(number, other) for number, box in enumerate(boxes) for other in box.overlaps}
    if one_way := sorted((a, b) for a, b in links if (b, a) not in links):
        message = "Box {} overlaps box {}, but not the other way round.".format(*one_way[0])
        if len(one_way) > 1:
            message += f" The same goes for {counted(len(one_way) - 1, 'more pair')}."
        yield Problem(message, where, _REBUILD)
