"""The options for a run (playing on; on a stage also players, start and rules) and their fields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from editor.document.document import Document
from editor.widgets.fields import Choice, Field, Heading, Note, Number, Toggle
from engine.game.rulesets import STAGE_RULE_SETS
from engine.model.base import Id
from engine.model.buttons import MAX_PLAYERS
from engine.model.project import Project, level_after, players_of, sets_of
from engine.model.recording import Setup
from engine.model.sets import LevelSet, first_stage, plays

_STOP, _PLAY_ON = "", "set "


@dataclass
class StageSetup:
    """The user's choices for this run. An empty value means the default."""

    players: list[Id] = field(default_factory=lambda: [""] * MAX_PLAYERS)
    rules: str = ""
    scrolled: dict[Id, int] = field(default_factory=dict)
    plays_on: bool = True
    set_name: str = ""
    from_start: bool = False

    def level_set(self, project: Project, stage: Id) -> LevelSet:
        """Return the chosen set if it plays the stage, or else the first that does."""
        return min(_sets_with(project, stage), key=lambda it: it.name != self.set_name)

    def player_ids(self, project: Project, stage: Id) -> tuple[Id, ...]:
        chosen = self.players[: self.most_players(project, stage)]
        names = [name if name in project.objects else "" for name in chosen]
        names[0] = names[0] or next((obj.id for obj in players_of(project)), "")
        while names and not names[-1]:
            names.pop()
        return tuple(names)

    def most_players(self, project: Project, stage: Id) -> int:
        return self.level_set(project, stage).max_players if project.module else MAX_PLAYERS

    def setup(self, project: Project, stage: Id, scrolled: int | None = None) -> Setup:
        """Return how a run begins. Given a scroll position, it begins there on this stage."""
        level_set = self.level_set(project, stage)
        name = level_set.name if self.plays_on else None
        if self.plays_on and self.from_start and scrolled is None:
            return Setup(first_stage(level_set), self.rules, level_set=name, from_start=True)
        scrolled = self.scrolled.get(stage, 0) if scrolled is None else scrolled
        return Setup(stage, self.rules, None, self.player_ids(project, stage), scrolled, name)


def stage_setup_fields(
    document: Document, setup: StageSetup, restart: Callable[[], None]
) -> Iterator[Field]:
    project, stage = document.project, document.selection.level

    def choose_stage(chosen: str) -> None:
        setup.from_start = False
        document.select(level=chosen)
        restart()

    def choose_set(key: str) -> None:
        setup.plays_on, setup.set_name = key != _STOP, key.removeprefix(_PLAY_ON)
        restart()

    def set_from_start(is_on: bool) -> None:
        setup.from_start = is_on
        restart()

    def choose_rules(name: str) -> None:
        setup.rules = name
        restart()

    yield Heading("This run")
    stages = {each.id: each.name for each in project.stages}
    yield Choice("Stage", value=stage, options=stages, set=choose_stage)
    sets = {_PLAY_ON + it.name: f"Play on: {it.name}" for it in _sets_with(project, stage)}
    chosen = _PLAY_ON + setup.level_set(project, stage).name if setup.plays_on else _STOP
    yield Choice("After it", value=chosen, options=sets | {_STOP: "Stop"}, set=choose_set)
    if setup.plays_on:
        hint = "Begin with the set's select screen and its first scenes."
        yield Toggle("Whole set", value=setup.from_start, set=set_from_start, hint=hint)
    if not (setup.plays_on and setup.from_start):
        yield from _start_fields(project, stage, setup, restart)
    rules = {name: name for name in STAGE_RULE_SETS}
    yield Choice("Rules", value=setup.rules or project.rules, options=rules, set=choose_rules)
    yield Note("A change starts the stage again, and is not saved.")


def level_setup_fields(
    document: Document, setup: StageSetup, restart: Callable[[], None]
) -> Iterator[Field]:
    """Yield the choice of playing on after a level of rooms, if another follows it."""

    def choose(key: str) -> None:
        setup.plays_on = key != _STOP
        restart()

    if following := level_after(document.project, document.selection.level):
        options = {_PLAY_ON: f"Play on: {following.name}", _STOP: "Stop"}
        yield Heading("This run")
        yield Choice(
            "After it", value=_PLAY_ON if setup.plays_on else _STOP, options=options, set=choose
        )
        yield Note("A change starts the level again, and is not saved.")


def _start_fields(
    project: Project, stage: Id, setup: StageSetup, restart: Callable[[], None]
) -> Iterator[Field]:
    def choose_player(number: int, name: str) -> None:
        setup.players[number] = name
        restart()

    def start_at(scrolled: int) -> None:
        setup.scrolled[stage] = scrolled
        restart()

    players = {obj.id: obj.name for obj in players_of(project)}
    party = setup.player_ids(project, stage)
    for number in range(setup.most_players(project, stage) if players else 0):
        yield Choice(
            f"Player {number + 1}",
            value=party[number] if number < len(party) else "",
            options={"": "Nobody"} | players if number else players,
            set=partial(choose_player, number),
        )
    yield Number("Start at", value=setup.scrolled.get(stage, 0), set=start_at, low=0, unit="px")


def _sets_with(project: Project, stage: Id) -> list[LevelSet]:
    return [it for it in sets_of(project) if plays(it, stage)]
