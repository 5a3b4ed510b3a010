"""Putting a World together."""

from engine.behaviours.brawler import STAGE_BEHAVIOURS
from engine.behaviours.in_rooms import ROOM_BEHAVIOURS
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.recording import Setup, Start
from engine.rules import RULE_SETS
from engine.sim.rooms.world import RoomSite
from engine.sim.ruleset import Rules
from engine.sim.stage.pads import MOST_PLAYERS
from engine.sim.stage.rules import StageRules
from engine.sim.stage.world import Party, StageSite, StageWorld
from engine.sim.world import World


class CannotPlay(Exception):
    """Its message says why, in a user's words."""


def begin(project: Project, setup: Setup) -> World:
    if setup.level in project.stages:
        party = Party(setup.players, scrolled=setup.scrolled)
        return play_stage(project, setup.level, setup.rules, party)
    return play(project, setup.level, setup.rules, setup.start)


def play(project: Project, level: Id, rules: str = "", start: Start | None = None) -> World:
    """A level of the project at tick 0, under the project's rule set unless another is named.

    A stage is played by the first of the project's players.
    """
    if level in project.stages:
        return play_stage(project, level, rules, Party([it.id for it in players_of(project)[:1]]))
    if level not in project.levels:
        raise CannotPlay(f"{project.name} has no level called {level}.")
    place = project.levels[level]
    chosen = _rules_for(place.name, rules or project.rules, on_stage=False)
    return World(project, RoomSite(place, start), chosen, ROOM_BEHAVIOURS)


def play_stage(
    project: Project, stage: Id, rules: str = "", party: Party | None = None
) -> StageWorld:
    """Without a party, nobody plays."""
    if stage not in project.stages:
        raise CannotPlay(f"{project.name} has no stage called {stage}.")
    place, party = project.stages[stage], party or Party()
    chosen = _rules_for(place.name, rules or project.rules, on_stage=True)
    assert isinstance(chosen, StageRules)
    if len(party.players) > MOST_PLAYERS:
        raise CannotPlay(f"A stage has room for {MOST_PLAYERS} players.")
    for name in party.players:
        if name not in project.objects:
            known = ", ".join(obj.name for obj in players_of(project)) or "none"
            raise CannotPlay(f"{project.name} has no player called {name}. It has: {known}.")
    return StageWorld(project, StageSite(place, party), chosen, STAGE_BEHAVIOURS)


def players_of(project: Project) -> list[Object]:
    """Those who can walk first, and none that is only another with a weapon in its hands."""
    armed = {
        name for it in project.objects if it.fighter for name in it.fighter.weapons if name != it.id
    }
    players = [obj for obj in project.objects if obj.behaviour == "player"]
    unarmed = [obj for obj in players if obj.id not in armed] or players
    return sorted(unarmed, key=lambda obj: not {"walk", "attack1"} <= obj.roles.keys())


def _rules_for(place: str, name: str, on_stage: bool) -> Rules:
    if name not in RULE_SETS:
        raise CannotPlay(f"There is no rule set called {name}. There is: {', '.join(RULE_SETS)}.")
    fitting = [it.name for it in RULE_SETS.values() if isinstance(it, StageRules) == on_stage]
    if name not in fitting:
        kind = "a side-scrolling stage" if on_stage else "a level of rooms"
        raise CannotPlay(
            f"{place} is {kind}, which {name} cannot play. Use {' or '.join(fitting)}."
        )
    return RULE_SETS[name]
