"""The street: three fights, a loading dock to jump on, and a trench to jump over."""

from functools import partial

from engine.model.art import Asset, Sound
from engine.model.base import Table
from engine.model.project import Project
from engine.model.recording import Defeats, Setup, Survives
from engine.model.stage import Entrance, Entry, Group, Layer, Panel, Patch, Spawn, Stage, Wait
from samples.workshop.figures.sounds import sound_files
from samples.workshop.runs import hold, with_test
from samples.workshop.street.art import INDEX, Pen, Studio
from samples.workshop.street.fighters import ada, ada_with_pipe, thug
from samples.workshop.street.things import things

_WIDTH, _HEIGHT, _KERB = 320, 240, 156
_DOCK = Patch(_WIDTH + 120, 182, 16, 2, 116, 102, 30, 24, "dock")
_TRENCH = Patch(2 * _WIDTH + 130, 244, 30, 2, 78, 50, 48, 0, "trench")
_SOUNDS = {"step": "beat1", "land": "fall", "leap": "jump", "swish": "punch"}
"""The workshop's sounds, and the names by which a stage plays them."""


def street() -> Project:
    studio = Studio()
    objects = [ada(studio), ada_with_pipe(studio), thug(studio), *things(studio)]
    stage, recorded = _stage(studio), {asset.id: asset.read() for asset in sound_files()}
    files = {
        name: Asset.holding(f"data/sounds/{name}.wav", recorded[f"sounds/{source}.wav"])
        for source, name in _SOUNDS.items()
    }
    project = Project(
        "Street",
        "openbor-2011",
        stages=Table([stage]),
        objects=Table(objects),
        sounds=Table(Sound(file.id, name, (file.id,)) for name, file in files.items()),
        assets=Table([*studio.assets.values(), *files.values()]),
    )
    punch = [hold(10, "attack"), hold(50)]
    return with_test(
        project,
        "Beats the lookout",
        Setup("street", players=("ada",)),
        [hold(250, "right"), hold(180), *punch * 3, hold(140, "right"), hold(200), *punch * 4],
        Defeats(1190, "Lookout", 1),
        Survives(1190),
    )


def _stage(studio: Studio) -> Stage:
    panels = [
        Panel(studio.picture(f"bgs/panel-{number}", (_WIDTH, _HEIGHT), partial(_panel, number)))
        for number in range(4)
    ]
    return Stage(
        "street",
        "Street",
        far=164,
        drops_enemies_in=False,
        entrances=(Entrance(60, 36), Entrance(36, 52)),
        panels=tuple(panels),
        order=tuple(range(len(panels))),
        layers=(Layer(studio.picture("bgs/skyline", (_WIDTH, _HEIGHT), _skyline)),),
        walls=Table([_DOCK]),
        holes=Table([_TRENCH]),
        entries=_entries(),
    )


def _entries() -> tuple[Entry, ...]:
    return (
        Spawn("first-crate", 0, "crate", 230, 176, item="pipe"),
        Spawn("lookout", 20, "thug", 340, 206, alias="Lookout"),
        Wait("first-fight", 60),
        Spawn("dock-crate", 150, "crate", 345, 168, 24, item="bun"),
        Wait("dock-fight", 330),
        Group("two-at-a-time", 330, 2, 2),
        Spawn("docker-1", 330, "thug", 340, 214, remap=1),
        Spawn("docker-2", 330, "thug", -20, 222, faces_right=True),
        Spawn("docker-3", 330, "thug", 340, 196, remap=1),
        Group("all-at-once", 700),
        Spawn("last-crate", 700, "crate", 350, 172, item="bun"),
        Wait("last-fight", 940),
        Spawn("minder", 940, "thug", 340, 220),
        Spawn(
            "boss",
            940,
            "thug",
            350,
            186,
            alias="Boss",
            health=80,
            remap=2,
            boss=True,
            dying_remap=1,
            dying_slowly=30,
            dying_fast=12,
        ),
    )


def _skyline(pen: Pen) -> None:
    pen.rectangle((0, 0, _WIDTH, _HEIGHT), INDEX["sky"])
    for number, left in enumerate(range(0, _WIDTH, 40)):
        top = 14 + number * 37 % 50
        pen.rectangle((left + 3, top, left + 36, _KERB), INDEX["tower"])
        for window in range(number % 3, 24, 5):
            x, y = left + 8 + window % 3 * 9, top + 6 + window // 3 * 9
            pen.rectangle((x, y, x + 2, y + 3), INDEX["light"])


def _panel(number: int, pen: Pen) -> None:
    top = 64 + number % 2 * 20
    pen.rectangle((0, top, _WIDTH, _KERB), INDEX["brick"])
    for row, y in enumerate(range(top, _KERB, 8)):
        pen.line((0, y, _WIDTH, y), INDEX["mortar"])
        for x in range(row % 2 * 10, _WIDTH, 20):
            pen.line((x, y, x, y + 8), INDEX["mortar"])
    for x in (36, 252):
        pen.rectangle(
            (x, top + 14, x + 30, top + 44),
            INDEX["light" if (x + number) % 3 else "sky"],
            INDEX["ink"],
            2,
        )
    pen.rectangle((0, _KERB, _WIDTH, 190), INDEX["pavement"])
    pen.rectangle((0, 190, _WIDTH, _HEIGHT), INDEX["road"])
    pen.line((0, 190, _WIDTH, 190), INDEX["steel"])

    def outline(patch: Patch, height: float) -> list[tuple[float, float]]:
        x, near, far = patch.x - number * _WIDTH, patch.z - height, patch.z - patch.depth - height
        edges = (patch.near_left, patch.near_right, patch.far_right, patch.far_left)
        return [(x + edge, y) for edge, y in zip(edges, (near, near, far, far), strict=True)]

    pen.polygon(outline(_TRENCH, 0), INDEX["ink"], INDEX["light"])
    foot, deck = outline(_DOCK, 0), outline(_DOCK, _DOCK.height)
    pen.polygon([*foot[:3], *deck[2::-1]], INDEX["dark wood"], INDEX["ink"])
    pen.polygon(deck, INDEX["wood"], INDEX["ink"])
