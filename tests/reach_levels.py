"""Small levels for the tests of the reach search's command, workers and window."""

from engine.model.trigger import Action, ActionKind
from tests.builders import item, project, room, trigger

SOUTH = -32768


def corridor(plan, *parts):
    """A room with the hero in its south-west sector, and the end in its south-east one."""
    end = trigger("pad", (len(plan.splitlines()[-1].split()), 1), Action(ActionKind.END_LEVEL))
    return project(room(plan, height=24), item("hero", (1, 1)), end, *parts)


def with_pit():
    return corridor(". . -9 -9 . .", item("key", (2, 1)))


def with_timed_door(**fields):
    lever = item("lever", (1, 1), SOUTH)
    switch = trigger("switch", (1, 1), "door", source="lever", timer=8, **fields)
    return corridor(". " * 8, item("door", (6, 1)), lever, switch)
