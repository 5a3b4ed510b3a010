"""The starter set: the objects, static meshes, flat colours and sounds of a new project."""

from engine.model.base import Table
from engine.model.project import Project
from samples.workshop.figures.bat import bat
from samples.workshop.figures.climber import climber
from samples.workshop.figures.decorations import static_meshes
from samples.workshop.figures.hero import hero
from samples.workshop.figures.hero.body import pistols
from samples.workshop.figures.locks import switches_and_pickups
from samples.workshop.figures.mechanisms import mechanisms
from samples.workshop.figures.palette import colour_tiles
from samples.workshop.figures.sounds import sound_files, sounds
from samples.workshop.figures.traps import traps
from samples.workshop.figures.wolf import wolf


def starter_set() -> Project:
    characters = [hero(), pistols(), wolf(), bat(), climber()]
    return Project(
        "Starter set",
        rules="tr1",
        objects=Table([*characters, *switches_and_pickups(), *mechanisms(), *traps()]),
        scenery=Table(static_meshes()),
        tiles=Table(colour_tiles()),
        sounds=Table(sounds()),
        assets=Table(sound_files()),
    )
