"""Creating a World from a project, for `engine.game` and the engine's own tests."""

from typing import TypeAlias, TypeVar

from engine.model.base import Id
from engine.model.buttons import MAX_PLAYERS
from engine.model.project import Project, players_of
from engine.model.recording import CannotPlay, Setup, Start
from engine.rules import RULE_SETS
from engine.sim.rooms.ruleset import RoomRules
from engine.sim.rooms.world import RoomWorld
from engine.sim.stage.ruleset import StageRules
from engine.sim.stage.state import Party
from engine.sim.stage.world import StageWorld

AnyWorld: TypeAlias = RoomWorld | StageWorld
_Rules = TypeVar("_Rules", RoomRules, StageRules)


def begin(project: Project, setup: Setup) -> AnyWorld:
    """Return a level or stage at tick 0, set up as a recording's `Setup` says."""
    if setup.level in project.stages:
        return play_stage(project, setup.level, setup.rules, party_of(setup))
    world = play_level(project, setup.level, setup.rules, setup.start)
    world.plays_on = setup.level_set is not None
    return world


def party_of(setup: Setup) -> Party:
    from_start = setup.from_start and setup.level_set is not None
    scrolled = 0 if from_start else setup.scrolled
    return Party(setup.players, scrolled=scrolled, level_set=setup.level_set, from_start=from_start)


def play(project: Project, level: Id, rules: str = "", start: Start | None = None) -> AnyWorld:
    """Return a level or stage at tick 0, under the project's rule set unless another is named.

    A stage is played by the first of the project's players.
    """
    if level in project.stages:
        return play_stage(project, level, rules, Party([it.id for it in players_of(project)[:1]]))
    return play_level(project, level, rules, start)


def play_level(
    project: Project,
    level: Id,
    rules: str = "",
    start: Start | None = None,
    seed: int | None = None,
) -> RoomWorld:
    """Return a level of rooms at tick 0. `seed` starts the random numbers before it is loaded."""
    if level not in project.levels:
        raise CannotPlay(f"{project.name} has no level called {level}.")
    place = project.levels[level]
    chosen = _rules_for(place.name, rules or project.rules, RoomRules)
    return chosen.world(project, place, chosen, start, seed)


def play_stage(
    project: Project, stage: Id, rules: str = "", party: Party | None = None
) -> StageWorld:
    """Return a stage at tick 0. Without a party, nobody plays."""
    if stage not in project.stages:
        raise CannotPlay(f"{project.name} has no stage called {stage}.")
    place, party = project.stages[stage], party or Party()
    chosen = _rules_for(place.name, rules or project.rules, StageRules)
    if len(party.players) > MAX_PLAYERS:
        raise CannotPlay(f"A stage has room for {MAX_PLAYERS} players.")
    for name in party.players:
        if name and name not in project.objects:
            known = ", ".join(obj.name for obj in players_of(project)) or "none"
            raise CannotPlay(f"{project.name} has no player called {name}. It has: {known}.")
    return chosen.world(project, place, chosen, party)


def _rules_for(place: str, name: str, wanted: type[_Rules]) -> _Rules:
    """Return the rule set of this name, or raise `CannotPlay` if it does not suit the level."""
    if name not in RULE_SETS:
        raise CannotPlay(f"There is no rule set called {name}. There is: {', '.join(RULE_SETS)}.")
    suitable = {it.name: it for it in RULE_SETS.values() if isinstance(it, wanted)}
    if name not in suitable:
        kind = "a side-scrolling stage" if wanted is StageRules else "a level of rooms"
        raise CannotPlay(
            f"{place} is {kind}, which {name} cannot play. Use {' or '.join(suitable)}."
        )
    return suitable[name]
