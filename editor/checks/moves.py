"""Checks that the hero can use a level's ladders, monkey swings and quicksand."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.checks.problem import Fix, Problem, ProblemLocation
from engine.game.rulesets import ROOM_RULE_SETS, lacking_roles, moves_of
from engine.model.explorer import HeroMove
from engine.model.incremental import PerRoom
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import CLIMB_FLAGS, Flag, Room
from formats.phrases import first_few, listed
from formats.registry import room_format
from formats.source import Source

_FLAGS = {HeroMove.LADDERS: sum(CLIMB_FLAGS), HeroMove.MONKEY_SWINGS: int(Flag.MONKEY)}
_MOST_ROOMS = 4


def check(project: Project, level: Level, source: Source | None) -> Iterator[Problem | None]:
    """Report each move that a level needs, and that its rule set or its hero lacks."""
    rooms: dict[HeroMove, list[Room]] = defaultdict(list)
    for name, moves in (yield from _needed_moves.steps(level)).items():
        for move in moves:
            rooms[move].append(level.rooms[name])
    if not rooms:
        return
    placed = (project.objects.get(item.object) for item in level.items)
    hero = next((it for it in placed if it and it.behaviour == "explorer"), None)
    for move, found in rooms.items():
        what = f"The {move} in {first_few((it.name for it in found), _MOST_ROOMS)}"
        cells = np.argwhere(found[0].flags & _FLAGS.get(move, 0)).tolist()
        where = ProblemLocation(level.id, found[0].id, frozenset((x, z) for x, z in cells))
        if move not in moves_of(project.rules, project.game):
            fix = _rules_fix(project, move) if source is None or source.is_native else None
            yield Problem(f"{what}: the {project.rules} rules have none.", where, fix)
        elif hero and (roles := lacking_roles(project, hero, move)):
            names = listed(f"“{role}”" for role in roles)
            yield Problem(f"{what}: {hero.name} has no animation called {names}.", where)


def _rules_fix(project: Project, move: HeroMove) -> Fix:
    rules = next(it for it in ROOM_RULE_SETS if move in moves_of(it))
    change = partial(room_format(project).with_rules, rules=rules)
    return Fix(f"Use the {rules} rules", change, is_project_wide=True)


@PerRoom
def _needed_moves(room: Room, level: Level) -> tuple[HeroMove, ...]:
    flagged = (move for move, bits in _FLAGS.items() if (room.flags & bits).any())
    return (*flagged, *([HeroMove.QUICKSAND] if room.quicksand else []))
