"""A reach report in sentences: the verdict, the problems, and the notes that are no problems."""

from collections.abc import Iterator
from functools import partial

from editor.checks.problem import Fix, Problem, ProblemLocation
from editor.checks.unsimulated import unsimulated_in
from editor.descriptions import name_in
from editor.edits.level.soft_locks import mark_as_meant, unmark_as_meant
from engine.model.base import Id
from engine.model.level import Level
from engine.model.project import Project
from engine.reach.report import Finish, Obstacle, Place, Report, SoftLock, TimedRun
from formats.phrases import counted
from formats.source import Source

SEARCHING = "Searching for a way to the end…"
_VERDICTS = {
    Finish.NONE_FOUND: "No way to the end was found",
    Finish.OUT_OF_TIME: "No way to the end was found in time",
    Finish.NO_EXIT: "Nothing ends the level",
    Finish.SEARCHING: SEARCHING,
}


def passes(report: Report) -> bool:
    """Return whether a route was found, and no soft lock but those that are meant."""
    return report.finish is Finish.FOUND and all(it.is_meant for it in report.soft_locks)


def not_simulated(project: Project, place: Id, source: Source | None) -> list[str]:
    """Return what the real game does in a level or on a stage, and the search does not."""
    if stage := project.stages.get(place):
        return [f"{it} is kept, but has no effect." for it in stage.unsimulated]
    return [it.message for it in unsimulated_in(project, project.levels[place], source)]


def verdict_of(report: Report, unsimulated: int = 0) -> str:
    """Return a line such as "Can be finished in 2:41, with 1 soft lock"."""
    if report.finish is Finish.FOUND:
        minutes, seconds = divmod(-(-report.ticks // report.tick_rate), 60)
        verdict = f"Can be finished in {minutes}:{seconds:02}"
    else:
        verdict = _VERDICTS[report.finish]
    if locks := sum(not it.is_meant for it in report.soft_locks):
        verdict += f", with {counted(locks, 'soft lock')}"
    caveats = []
    if not report.is_complete and report.finish in (Finish.FOUND, Finish.NO_EXIT):
        caveats.append("the search ran out of time")
    if unsimulated:
        caveats.append(f"{counted(unsimulated, 'thing')} not simulated")
    return f"{verdict} ({'; '.join(caveats)})" if caveats else verdict


def problems_of(project: Project, report: Report) -> Iterator[Problem]:
    """Yield what is wrong. What a search that was cut short has not reached is left out."""
    level = project.levels.get(report.level)
    if level is None:
        if report.obstacle:
            yield _stage_problem(project, report.level, report.obstacle)
        return
    if report.obstacle:
        yield _obstacle_problem(level, "No way to the end was found.", report.obstacle)
    for lock in report.soft_locks:
        if not lock.is_meant:
            fix = Fix("Mark as meant", partial(mark_as_meant, key=lock.key))
            yield _lock_problem(level, "Soft lock", lock, fix)
    if report.is_complete:
        for _, obstacle in (*report.unused, *report.missed_secrets):
            yield _obstacle_problem(level, "Never reached:", obstacle)


def notes_of(project: Project, report: Report) -> Iterator[Problem]:
    """Yield the timed doors' slack, the shortcuts, and the soft locks that are meant."""
    if (level := project.levels.get(report.level)) is None:
        return
    for run in report.timed:
        text = f"{name_in(level, run.item)} {describe_timed_run(run, report.tick_rate)}"
        yield Problem(text, _at_item(level, run.item), is_warning=True)
    for name in report.skippable:
        text = f"Shortcut: the level can be finished without {name_in(level, name)}."
        yield Problem(text, _at_item(level, name), is_warning=True)
    for lock in report.soft_locks:
        if lock.is_meant:
            fix = Fix("Unmark as meant", partial(unmark_as_meant, lock=lock))
            yield _lock_problem(level, "Meant soft lock", lock, fix)._replace(is_warning=True)


def describe_timed_run(run: TimedRun, tick_rate: int) -> str:
    """Return the words that follow a timed item's name."""
    timer = f"is timed for {run.ticks / tick_rate:g} s"
    if run.best is None:
        return f"{timer}, and every run came too late."
    best, slack = run.best / tick_rate, (run.ticks - run.best) / tick_rate
    if slack < 0:
        return f"{timer}. The best run takes {best:.1f} s, and gets through as it closes."
    return f"{timer}. The best run takes {best:.1f} s, with {slack:.1f} s to spare."


def _describe_place(level: Level, place: Place) -> str:
    return f"{level.rooms[place.room].name} ({place.cell[0]}, {place.cell[1]})"


def _at_item(level: Level, name: Id) -> ProblemLocation:
    return ProblemLocation(level.id, level.items[name].room, things=frozenset([name]))


def _obstacle_problem(level: Level, heading: str, obstacle: Obstacle) -> Problem:
    text, frontier = f"{heading} {obstacle.reason}", obstacle.frontier
    if frontier and frontier.room in level.rooms:
        where = ProblemLocation(level.id, frontier.room, frozenset([frontier.cell]))
        return Problem(f"{text} The hero gets as far as {_describe_place(level, frontier)}.", where)
    is_placed = obstacle.item in level.items
    return Problem(text, _at_item(level, obstacle.item) if is_placed else ProblemLocation(level.id))


def _lock_problem(level: Level, heading: str, lock: SoftLock, fix: Fix) -> Problem:
    room = lock.places[0].room
    cells = frozenset(it.cell for it in lock.places if it.room == room)
    where = ProblemLocation(level.id, room, cells)
    return Problem(
        f"{heading} from {_describe_place(level, lock.entrance)}: {lock.reason}",
        _at_item(level, lock.item) if lock.key == lock.item else where,
        fix,
        soft_lock=lock.key,
    )


def _stage_problem(project: Project, place: Id, obstacle: Obstacle) -> Problem:
    stage = project.stages[place]
    parts = {it.id for it in (*stage.entries, *stage.walls, *stage.holes)}
    where = ProblemLocation(place, things=frozenset(parts & {obstacle.item}))
    return Problem(f"No way to the end was found. {obstacle.reason}", where)
