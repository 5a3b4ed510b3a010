"""Putting a World together."""

from engine.behaviours import BEHAVIOURS
from engine.model.base import Id
from engine.model.project import Project
from engine.rules import RULE_SETS
from engine.sim.room_site import RoomSite, Start
from engine.sim.world import World


class CannotPlay(Exception):
    """Its message says why, in a user's words."""


def play(project: Project, level: Id, rules: str = "", start: Start | None = None) -> World:
    """A level of the project at tick 0, under the project's rule set unless another is named."""
    name = rules or project.rules
    if name not in RULE_SETS:
        raise CannotPlay(f"There is no rule set called {name}. There is: {', '.join(RULE_SETS)}.")
    if level not in project.levels:
        raise CannotPlay(f"{project.name} has no level of rooms called {level}.")
    return World(project, RoomSite(project.levels[level], start), RULE_SETS[name], BEHAVIOURS)
