"""The options for playing a stage (players, start position, rule set) and their fields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from editor.document.document import Document
from editor.widgets.fields import Choice, Field, Heading, Note, Number
from engine.game.rulesets import STAGE_RULE_SETS
from engine.model.base import Id
from engine.model.buttons import MAX_PLAYERS
from engine.model.project import Project, players_of


@dataclass
class StageSetup:
    """The user's choices for this run. An empty value means the default."""

    players: list[Id] = field(default_factory=lambda: [""] * MAX_PLAYERS)
    rules: str = ""
    scrolled: int = 0

    def player_ids(self, project: Project) -> tuple[Id, ...]:
        first, *others = (name if name in project.objects else "" for name in self.players)
        first = first or next((obj.id for obj in players_of(project)), "")
        return tuple(name for name in (first, *others) if name)


def stage_setup_fields(
    document: Document, setup: StageSetup, restart: Callable[[], None]
) -> Iterator[Field]:
    project = document.project

    def choose_stage(stage: str) -> None:
        setup.scrolled = 0
        document.select(level=stage)
        restart()

    def choose_player(number: int, name: str) -> None:
        setup.players[number] = name
        restart()

    def choose_rules(name: str) -> None:
        setup.rules = name
        restart()

    def start_at(scrolled: int) -> None:
        setup.scrolled = scrolled
        restart()

    yield Heading("This run")
    stages = {stage.id: stage.name for stage in project.stages}
    yield Choice("Stage", value=document.selection.level, options=stages, set=choose_stage)
    players, party = {obj.id: obj.name for obj in players_of(project)}, setup.player_ids(project)
    for number in range(len(setup.players) if players else 0):
        yield Choice(
            f"Player {number + 1}",
            value=party[number] if number < len(party) else "",
            options={"": "Nobody"} | players if number else players,
            set=partial(choose_player, number),
        )
    yield Number("Start at", value=setup.scrolled, set=start_at, low=0, unit="px")
    rules = {name: name for name in STAGE_RULE_SETS}
    yield Choice("Rules", value=setup.rules or project.rules, options=rules, set=choose_rules)
    yield Note("A change starts the stage again, and is not saved.")
