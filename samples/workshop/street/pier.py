"""The second stage: a short fight along the pier, and its panels."""

from engine.model.backdrop import Layer, Panel
from engine.model.stage import Entrance, Entry, Group, Spawn, Stage, Wait
from samples.workshop.street import buildings as fit
from samples.workshop.street import ground
from samples.workshop.street.assets import AssetCollector
from samples.workshop.street.canvas import Canvas
from samples.workshop.street.ground import DOORSTEP, PANEL
from samples.workshop.street.palette import BLUE, GOLD, GREEN, STEEL, TEAL
from samples.workshop.street.stage import AHEAD, BEHIND

_ENTRIES: tuple[Entry, ...] = (
    # The promenade
    Spawn("pier-crate", 0, "crate", 250, 170, item="noodles"),
    Wait("promenade-fight", 20),
    Spawn("angler", 20, "slinger", AHEAD, 208, alias="Angler", remap=1),
    Spawn("stroller", 20, "thug", AHEAD + 60, 186, remap=2),
    # The ferry
    Wait("ferry-fight", 320),
    Group("two-at-a-time", 320, 2, 2),
    Spawn("deckhand", 320, "thug", BEHIND, 214, faces_right=True),
    Spawn("purser", 320, "slinger", AHEAD, 180),
    Spawn("skipper", 320, "thug", AHEAD, 200, alias="Skipper", health=60, remap=1, boss=True),
)


def pier(collector: AssetCollector, layers: tuple[Layer, ...]) -> Stage:
    panels = []
    for seed, (name, draw) in enumerate((("promenade", _promenade), ("ferry", _ferry)), 10):
        ground.pave(panel := Canvas.blank(*PANEL), seed)
        draw(panel)
        panels.append(Panel(collector.add_image(f"bgs/{name}", panel.pixels)))
    return Stage(
        "pier",
        "Pier",
        far=166,
        near=232,
        lives=5,
        time=0,
        hides_clock=True,
        drops_enemies_in=False,
        entrances=(Entrance(84, 38), Entrance(48, 52)),
        panel_size=PANEL,
        panels=tuple(panels),
        order=(0, 1),
        layers=layers,
        entries=_ENTRIES,
    )


def _promenade(panel: Canvas) -> None:
    fit.railing(panel, 0, PANEL[0])
    fit.notice(panel, "TO THE FERRY", 170, DOORSTEP - 24, BLUE + 1, STEEL + 3)
    fit.shrub(panel, 16)
    ground.drain(panel, 140)
    fit.lamp(panel, 70)
    fit.lamp(panel, 268)


def _ferry(panel: Canvas) -> None:
    fit.railing(panel, 0, 208)
    fit.container(panel, 208, 1, GREEN, "FERRY")
    fit.container(panel, 208, 2, TEAL, "PIER 9")
    fit.notice(panel, "LAST BOAT", 60, DOORSTEP - 24, GOLD + 3)
    fit.dustbin(panel, 184)
    ground.manhole(panel, 90 + 210j)
    fit.lamp(panel, 136)
