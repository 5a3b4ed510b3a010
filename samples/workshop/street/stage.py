"""The first stage: four fights that grow harder, a trench to cross, and the boss."""

from engine.model.base import Table
from engine.model.stage import Entrance, Entry, Group, Spawn, Stage, Wait
from samples.workshop.street.assets import AssetCollector
from samples.workshop.street.ground import PANEL
from samples.workshop.street.panels import DOCK, TRENCH, panels
from samples.workshop.street.skyline import skyline

AHEAD, BEHIND = 350, -30
"""Just off the screen."""

_ENTRIES: tuple[Entry, ...] = (
    # The noodle bar
    Spawn("first-crate", 0, "crate", 206, 170, item="noodles"),
    Spawn("lookout", 2, "thug", AHEAD, 204, alias="Lookout", health=24),
    Wait("first-fight", 12),
    Spawn("latecomer", 12, "thug", AHEAD + 150, 220, remap=1),
    # The hotel
    Wait("hotel-fight", 310),
    Group("two-at-a-time", 310, 2, 2),
    Spawn("hotel-slinger", 310, "slinger", AHEAD, 214),
    Spawn("hotel-thug", 310, "thug", BEHIND, 196, faces_right=True, remap=2),
    Spawn("porter", 310, "thug", AHEAD, 184),
    # The depot
    Group("all-at-once", 420),
    Spawn("dock-crate", 420, "crate", 356, 172, DOCK.height, item="noodles"),
    Wait("dock-fight", 630),
    Spawn("docker-1", 630, "thug", AHEAD, 220, remap=1),
    Spawn("docker-2", 630, "thug", AHEAD + 20, 198),
    Spawn("dock-slinger", 630, "slinger", BEHIND, 210, faces_right=True, remap=1),
    # The roadworks
    Spawn("hoist", 690, "hoist", 390, 226, faces_right=True),
    # The arcade
    Wait("arcade-fight", 1280),
    Group("three-at-a-time", 1280, 3, 3),
    Spawn("arcade-thug", 1280, "thug", AHEAD, 190, remap=2),
    Spawn("arcade-slinger", 1280, "slinger", AHEAD + 30, 222),
    Spawn("bouncer", 1280, "thug", BEHIND, 212, faces_right=True, remap=1),
    Spawn("straggler", 1280, "thug", AHEAD, 176),
    # The yard
    Spawn("yard-crate", 1320, "crate", AHEAD, 172, item="noodles"),
    Wait("boss-fight", 1600),
    Spawn(
        "boss",
        1600,
        "foreman",
        AHEAD,
        200,
        boss=True,
        dying_remap=1,
        dying_slowly=50,
        dying_fast=20,
    ),
    Spawn("minder", 1600, "thug", BEHIND - 120, 220, faces_right=True),
)


def stage(collector: AssetCollector) -> Stage:
    pictures = panels(collector)
    return Stage(
        "street",
        "Street",
        far=166,
        near=232,
        lives=5,
        time=0,
        hides_clock=True,
        drops_enemies_in=False,
        entrances=(Entrance(84, 38), Entrance(48, 52)),
        panel_size=PANEL,
        panels=pictures,
        order=tuple(range(len(pictures))),
        layers=skyline(collector),
        walls=Table([DOCK]),
        holes=Table([TRENCH]),
        entries=_ENTRIES,
    )
