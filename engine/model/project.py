"""The root of the model: everything that one document holds."""

import msgspec

from engine.model.art import Asset, Sound, Tile
from engine.model.base import Frozen, Table
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.stage import Stage


class Project(Frozen, frozen=True):
    name: str
    rules: str
    levels: Table[Level] = msgspec.field(default_factory=Table)
    stages: Table[Stage] = msgspec.field(default_factory=Table)
    objects: Table[Object] = msgspec.field(default_factory=Table)
    scenery: Table[Scenery] = msgspec.field(default_factory=Table)
    tiles: Table[Tile] = msgspec.field(default_factory=Table)
    sounds: Table[Sound] = msgspec.field(default_factory=Table)
    assets: Table[Asset] = msgspec.field(default_factory=Table)
