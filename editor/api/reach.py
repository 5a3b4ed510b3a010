"""What the reach search tells a script, and `sectorsmith reach`."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from editor.locations import Opened
from editor.lookup import unique_names
from editor.reach import wording
from editor.terminal import printable
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import Cell
from engine.reach.report import Report


@dataclass(frozen=True)
class SoftLock:
    room: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Reach:
    finish: str
    reached: tuple[str, ...]
    unreached: tuple[str, ...]
    soft_locks: tuple[SoftLock, ...]
    passes: bool
    is_complete: bool
    verdict: str
    problems: tuple[str, ...]
    notes: tuple[str, ...]
    not_simulated: tuple[str, ...]
    route: tuple[tuple[int, tuple[str, ...]], ...]


def reach_of(opened: Opened, report: Report) -> Reach:
    """Return a report in names and sentences."""
    project = opened.project
    level = project.levels.get(report.level) or Level("", "")
    names = unique_names(level.items)
    lacks = wording.not_simulated(project, report.level, opened.source)
    return Reach(
        str(report.finish),
        tuple(names[it] for it in report.used),
        tuple(names[it] for it, _ in report.unused),
        _soft_locks(level, report),
        wording.passes(report),
        report.is_complete,
        wording.verdict_of(report, len(lacks)),
        tuple(printable(it.message) for it in wording.problems_of(project, report)),
        tuple(printable(it.message) for it in wording.notes_of(project, report)),
        tuple(map(printable, lacks)),
        tuple((hold.ticks, tuple(sorted(map(str, hold.buttons)))) for hold in report.inputs),
    )


def _soft_locks(level: Level, report: Report) -> tuple[SoftLock, ...]:
    """Return one for each room of each soft lock that is not meant."""
    names, found = unique_names(level.rooms), list[SoftLock]()
    for lock in report.soft_locks:
        cells = defaultdict[Id, set[Cell]](set)
        for place in () if lock.is_meant else lock.places:
            cells[place.room].add(place.cell)
        found += [SoftLock(names[room], tuple(sorted(it))) for room, it in cells.items()]
    return tuple(found)
