"""The inspector's fields for a stage: which one is played, by whom, and under which rules."""

from collections.abc import Iterator
from functools import partial

from editor.play.session import Session
from editor.shell.document import Document
from editor.shell.fields import Choice, Field, Heading, Note, Number
from engine.play import players_of
from engine.rules import RULE_SETS
from engine.sim.stage.rules import StageRules


def cast_fields(document: Document, session: Session) -> Iterator[Field]:
    project = document.project

    def choose_stage(stage: str) -> None:
        session.scrolled = 0
        document.select(level=stage)
        session.start()

    def choose_player(number: int, name: str) -> None:
        session.players[number] = name
        session.start()

    def choose_rules(name: str) -> None:
        session.rules = name
        session.start()

    def start_at(scrolled: int) -> None:
        session.scrolled = scrolled
        session.start()

    yield Heading("This run")
    stages = {stage.id: stage.name for stage in project.stages}
    yield Choice("Stage", value=document.selection.level, options=stages, set=choose_stage)
    players, party = {kind.id: kind.name for kind in players_of(project)}, session.party()
    for number in range(len(session.players) if players else 0):
        yield Choice(
            f"Player {number + 1}",
            value=party[number] if number < len(party) else "",
            options={"": "Nobody"} | players if number else players,
            set=partial(choose_player, number),
        )
    yield Number("Start at", value=session.scrolled, set=start_at, low=0, unit="px")
    rules = {name: name for name, it in RULE_SETS.items() if isinstance(it, StageRules)}
    yield Choice("Rules", value=session.rules or project.rules, options=rules, set=choose_rules)
    yield Note("A change starts the stage again, and is not saved.")
