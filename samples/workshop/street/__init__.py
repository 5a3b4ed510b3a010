"""The street at dusk: a brawler stage, its cast, and its recorded tests."""

from engine.model.base import Table
from engine.model.project import Project
from samples.workshop.street.ada import ada
from samples.workshop.street.assets import AssetCollector
from samples.workshop.street.enemies import enemies
from samples.workshop.street.props import props
from samples.workshop.street.recordings import with_recordings
from samples.workshop.street.sounds import sound_files, sounds
from samples.workshop.street.stage import stage


def street() -> Project:
    collector = AssetCollector()
    project = Project(
        "Street",
        "openbor-2011",
        stages=Table([stage(collector)]),
        objects=Table([ada(collector), *enemies(collector), *props(collector)]),
        sounds=Table(sounds()),
        assets=Table([*collector.assets.values(), *sound_files()]),
    )
    return with_recordings(project)
