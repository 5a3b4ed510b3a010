"""game.json, which holds the options, sets and scenes where they are not as the lists say.

A project that came from a module has its lists among its assets, where they can be edited as text.
"""

from typing import Self

import msgspec
from msgspec.structs import asdict, replace

from engine.model.art import Asset
from engine.model.base import Frozen, Table
from engine.model.cache import identity_cache
from engine.model.options import GameOptions
from engine.model.project import ModuleLayout, Project
from engine.model.sets import LevelSet, Scene
from formats.registry import text_format


class GameFile(Frozen, frozen=True):
    """The contents of game.json. Without it, they are read from a module's lists."""

    options: GameOptions = msgspec.field(default_factory=GameOptions)
    sets: tuple[LevelSet, ...] = ()
    scenes: Table[Scene] = msgspec.field(default_factory=Table)

    @classmethod
    def of(cls, project: Project) -> Self:
        return cls(*(getattr(project, name) for name in cls.__struct_fields__))

    def apply_to(self, project: Project) -> Project:
        return replace(project, **asdict(self))


def listed_game(project: Project) -> GameFile:
    """Return what a project without game.json has."""
    return _listed_game(project.assets, project.module) if project.module else GameFile()


@identity_cache(keep=4)
def _listed_game(assets: Table[Asset], module: ModuleLayout) -> GameFile:
    return GameFile.of(
        text_format().with_listed_game(Project("", "", assets=assets, module=module))
    )
