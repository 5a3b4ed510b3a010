"""The street at dusk: two brawler stages, their cast, and their recorded tests."""

from engine.model.base import Table
from engine.model.project import Project
from samples.workshop.street.ada import ada
from samples.workshop.street.assets import AssetCollector
from samples.workshop.street.enemies import enemies
from samples.workshop.street.pier import pier
from samples.workshop.street.props import props
from samples.workshop.street.recordings import with_recordings
from samples.workshop.street.sounds import sound_files, sounds
from samples.workshop.street.stage import stage


def street() -> Project:
    collector = AssetCollector()
    first = stage(collector)
    project = Project(
        "Street",
        "openbor-2011",
        stages=Table([first, pier(collector, first.layers)]),
        objects=Table([ada(collector), *enemies(collector), *props(collector)]),
        sounds=Table(sounds()),
        assets=Table([*collector.assets.values(), *sound_files()]),
    )
    return with_recordings(project)
