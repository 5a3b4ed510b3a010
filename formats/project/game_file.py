"""game.json, which holds the options, sets and scenes where they are not as the lists say.

A project that came from a module has its lists among its assets, where they can be edited as text.
"""

from typing import Self

from msgspec.structs import asdict, replace

from engine.model.art import Asset
from engine.model.base import Frozen, Table
from engine.model.cache import identity_cache
from engine.model.hud import Hud
from engine.model.options import GameOptions
from engine.model.project import ModuleLayout, Project
from engine.model.sets import LevelSet, Scene
from formats.registry import text_format


class GameFile(Frozen, frozen=True):
    """The contents of game.json. What it leaves out is read from a module's lists."""

    options: GameOptions | None = None
    sets: tuple[LevelSet, ...] | None = None
    scenes: Table[Scene] | None = None

    @classmethod
    def of(cls, project: Project) -> Self | None:
        """Return what a project has that its lists do not say, or None if they say it all."""
        listed = _listed_game(project.assets, project.module)[0]
        own = {
            name: getattr(project, name)
            for name in cls.__struct_fields__
            if getattr(project, name) != getattr(listed, name)
        }
        return cls(**own) if own else None

    def apply_to(self, project: Project) -> Project:
        """Return the project with these values, and with its lists' for the rest and the HUD."""
        listed, hud = _listed_game(project.assets, project.module)
        own = {name: value for name, value in asdict(self).items() if value is not None}
        return replace(project, hud=hud, **asdict(listed) | own)


@identity_cache(keep=4)
def _listed_game(assets: Table[Asset], module: ModuleLayout | None) -> tuple[GameFile, Hud | None]:
    listed = Project("", "", assets=assets, module=module)
    listed = text_format().with_listed_game(listed) if module else listed
    return GameFile(listed.options, listed.sets, listed.scenes), listed.hud
