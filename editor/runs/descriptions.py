"""Describing recordings: expectations, times, places and whether they still fit the project."""

from typing import NamedTuple

from editor.descriptions import describe_trigger, name_in
from editor.edits.spawn_tracking import defeat_expectation, expected_spawn, spawns_named
from engine.game.rulesets import (
    tick_rate_of,
)
from engine.model.base import Id, Point
from engine.model.heights import CLICK
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import (
    Defeats,
    Ends,
    Expectation,
    Fires,
    Opens,
    Reaches,
    Recording,
    Setup,
    Survives,
    stage_of,
)
from formats.recordings.build import build_of


class Compatibility(NamedTuple):
    """Whether a recording fits a project. All fields are empty if nothing has changed since."""

    disabled_reason: str = ""
    """Why the recording cannot be played in this project."""
    warning: str = ""
    """A warning that the recording plays, but seems to be for another level."""
    change: str = ""


def compatibility_of(project: Project, recording: Recording) -> Compatibility:
    recorded, current = recording.build, build_of(project, recording.setup)
    if current is None:
        wanted = recorded.level_name if recorded else recording.setup.level
        names = [each.name for each in (*project.levels, *project.stages)]
        has = f"It has: {', '.join(names)}." if names else "It has no levels."
        return Compatibility(
            f"It was recorded on {wanted}, and {project.name} has no such level. {has}"
        )
    start, level = recording.setup.start, project.levels.get(recording.setup.level)
    if recorded and recorded.level != current.level and recorded.level_name != current.level_name:
        doubt = f"It was recorded on {recorded.level_name}, and this level is {current.level_name}."
    else:
        doubt = ""
    if start and level and start.room not in level.rooms:
        return Compatibility(
            f"{doubt} It starts in a room that {level.name} does not have.".lstrip()
        )
    if recorded is None or (recorded.level, recorded.objects) == (current.level, current.objects):
        return Compatibility()
    if recorded.objects == current.objects:
        what = "The level has"
    else:
        what = (
            "Its objects have"
            if recorded.level == current.level
            else "The level and its objects have"
        )
    return Compatibility(warning=doubt, change=f"{what} changed since it was recorded.")


def tick_rate(project: Project, setup: Setup) -> int:
    return tick_rate_of(setup.rules or project.rules) or 1


def describe_time(project: Project, setup: Setup, tick: int) -> str:
    return f"{tick / tick_rate(project, setup):.1f} s"


def describe_expectation(project: Project, setup: Setup, expected: Expectation) -> str:
    """Describe an expectation with its deadline, such as "Door 1 opens by 4.2 s"."""
    until = "until" if isinstance(expected, Survives) else "by"
    deadline = describe_time(project, setup, expected.tick)
    return f"{describe_goal(project, setup, expected)} {until} {deadline}"


def describe_goal(project: Project, setup: Setup, expected: Expectation) -> str:
    """Describe an expectation without its deadline, such as "Door 1 opens"."""
    place = stage_of(expected, setup)
    if place == setup.level:
        return _describe_goal_in(project, place, expected)
    found = project.levels.get(place) or project.stages.get(place)
    name = found.name if found else f"{place} (missing)"
    if isinstance(expected, Ends):
        return f"Ends {name}"
    return f"{_describe_goal_in(project, place, expected)} on {name}"


def _describe_goal_in(project: Project, place: Id, expected: Expectation) -> str:
    level = project.levels.get(place)
    match expected:
        case Reaches(position=position):
            return f"Reaches {describe_place(level, position)}"
        case Opens(item=item):
            return f"{name_in(level, item) if level else item} opens"
        case Defeats(item=name, number=number) if stage := project.stages.get(place):
            if spawn := expected_spawn(project, stage, expected):
                current = defeat_expectation(project, stage, spawn, expected.tick)
                name, number = current.item, current.number
            elif expected.key or expected.is_deleted:
                return f"Defeats {name} (deleted)"
            if (count := len(spawns_named(project, stage, name))) <= 1 and number <= 1:
                return f"Defeats {name}"
            return f"Defeats {name} ({number} of {count})" if number else f"Defeats any {name}"
        case Defeats(item=item):
            return f"Defeats {name_in(level, item) if level else item}"
        case Fires(trigger=named):
            if level and (trigger := level.triggers.get(named)):
                return f"“{describe_trigger(project, level, trigger)}” fires"
            return f"{named} (missing) fires"
        case Survives():
            return "Survives"
    return "Ends the level"


def describe_place(level: Level | None, position: Point) -> str:
    """Describe a position as a room and sector, or in stage pixels if `level` is None."""
    x, y, z = position
    if level is None:
        return f"x {x}, z {z}, {y} up" if y > 0 else f"x {x}, z {z}"
    around = [
        (max(room.floor[cell] * CLICK - y, y - room.ceiling[cell] * CLICK, 0), room.name, cell)
        for room in level.layout().values()
        if room.is_inner(cell := room.cell_at(x, z))
    ]
    if not around:
        return f"a place outside every room ({x}, {y}, {z})"
    _, name, (column, row) = min(around)
    return f"{name} ({column}, {row})"
