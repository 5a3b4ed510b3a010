"""Naming one of a stage's enemies in a way that lasts.

A module's entries are known only by their places, so any line that is added would give the ids of
those below it to others. A name, and a number among those of that name, outlast most edits.
"""

from editor.wording import describe_entry
from engine.model.project import Project
from engine.model.recording import Defeats
from engine.model.stage import Spawn, Stage


def namesakes(project: Project, stage: Stage, name: str) -> list[Spawn]:
    spawns = (entry for entry in stage.entries if isinstance(entry, Spawn))
    return [spawn for spawn in spawns if describe_entry(project, spawn) == name]


def defeat_of(project: Project, stage: Stage, spawn: Spawn, tick: int) -> Defeats:
    name = describe_entry(project, spawn)
    return Defeats(tick, name, namesakes(project, stage, name).index(spawn) + 1)


def spawn_of(project: Project, stage: Stage, expected: Defeats) -> Spawn | None:
    numbered = dict(enumerate(namesakes(project, stage, expected.item), 1))
    return numbered.get(expected.number)
