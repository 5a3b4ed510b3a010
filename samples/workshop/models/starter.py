"""The starter set: the objects, static meshes, flat colours and sounds of a new project."""

from engine.model.art import Tile
from engine.model.base import Table
from engine.model.project import Project
from samples.workshop.models.bat import bat
from samples.workshop.models.climber import climber
from samples.workshop.models.enemies import enemies
from samples.workshop.models.guns import guns
from samples.workshop.models.hazards import hazards
from samples.workshop.models.hero import hero
from samples.workshop.models.machinery import machinery
from samples.workshop.models.mechanisms import mechanisms
from samples.workshop.models.relics import relics
from samples.workshop.models.sounds import sound_files, sounds
from samples.workshop.models.static_meshes import static_meshes
from samples.workshop.models.switches_and_pickups import switches_and_pickups
from samples.workshop.models.traps import traps
from samples.workshop.models.wolf import wolf

_COLOURS = {
    "limestone": (222, 196, 150),
    "ochre": (200, 158, 104),
    "umber": (142, 102, 68),
    "turquoise": (44, 186, 178),
    "teal": (26, 112, 120),
    "gold": (236, 178, 54),
    "bronze": (170, 116, 48),
    "indigo": (50, 64, 124),
    "coral": (222, 84, 56),
    "ember": (255, 150, 40),
    "glow": (255, 240, 160),
    "leaf": (84, 158, 84),
    "linen": (228, 218, 194),
    "leather": (108, 66, 42),
    "skin": (196, 136, 96),
    "dark": (34, 30, 40),
    "pelt": (72, 76, 96),
    "fur": (124, 130, 148),
    "mane": (206, 208, 214),
    "plum": (112, 66, 104),
    "steel": (184, 196, 206),
}


def colour_tiles() -> list[Tile]:
    return [Tile(name, colour=colour) for name, colour in _COLOURS.items()]


def starter_set() -> Project:
    heroine = hero()
    characters = [heroine, *guns(), wolf(), bat(), climber(), *enemies(heroine)]
    return Project(
        "Starter set",
        rules="tr1",
        objects=Table(
            [
                *characters,
                *switches_and_pickups(),
                *mechanisms(),
                *traps(),
                *hazards(),
                *machinery(),
                *relics(),
            ]
        ),
        scenery=Table(static_meshes()),
        tiles=Table(colour_tiles()),
        sounds=Table(sounds()),
        assets=Table(sound_files()),
    )
