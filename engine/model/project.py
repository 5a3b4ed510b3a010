"""The root of the model: everything that one document holds."""

import msgspec
from msgspec.structs import replace

from engine.model.art import Asset, Sound, Tile
from engine.model.base import Frozen, Id, Table
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.recording import Recording
from engine.model.stage import Stage


class ModuleLayout(Frozen, frozen=True):
    """What an OpenBOR module held when it was read. Edits do not change it."""

    models: dict[Id, Id] = msgspec.field(default_factory=dict)
    """The path of each model's file, by the object's id."""
    files: tuple[str, ...] = ()
    """Every file's path, as the module spells it."""


class Project(Frozen, frozen=True):
    """Everything in one document: levels, stages, objects, art and recordings."""

    name: str
    rules: str
    levels: Table[Level] = msgspec.field(default_factory=Table)
    stages: Table[Stage] = msgspec.field(default_factory=Table)
    objects: Table[Object] = msgspec.field(default_factory=Table)
    scenery: Table[Scenery] = msgspec.field(default_factory=Table)
    tiles: Table[Tile] = msgspec.field(default_factory=Table)
    sounds: Table[Sound] = msgspec.field(default_factory=Table)
    assets: Table[Asset] = msgspec.field(default_factory=Table)
    recordings: Table[Recording] = msgspec.field(default_factory=Table)
    module: ModuleLayout | None = None
    """The layout of the OpenBOR module that it came from, whose other files are assets."""

    def is_same_game(self, other: "Project") -> bool:
        """Return whether the two differ in nothing but their recordings."""
        parts = (name for name in self.__struct_fields__ if name != "recordings")
        return all(getattr(self, name) is getattr(other, name) for name in parts)


def only_level(project: Project, level: Id) -> Project:
    """Return the project with one level or stage, and only its recordings."""
    return replace(
        project,
        levels=Table(each for each in project.levels if each.id == level),
        stages=Table(each for each in project.stages if each.id == level),
        recordings=Table(each for each in project.recordings if each.setup.level == level),
    )


def players_of(project: Project) -> list[Object]:
    """Return the playable objects, without weapon variants. Those that walk and attack lead."""
    armed = {
        name for it in project.objects if it.fighter for name in it.fighter.weapons if name != it.id
    }
    players = [obj for obj in project.objects if obj.behaviour == "player"]
    unarmed = [obj for obj in players if obj.id not in armed] or players
    return sorted(unarmed, key=lambda obj: not {"walk", "attack1"} <= obj.roles.keys())
