"""How fast a crowded fight runs, in ticks per CPU second.

The program of `--openbor` is called as `PROGRAM MODULE SCENARIO.json`, with a module's folder and a
scenario as for `sectorsmith run`. It must play the scenario's `level` in OpenBOR 4 for its `ticks`,
with no player and nothing drawn, and print as its last line the CPU seconds of those ticks alone.
"""

import json
from functools import partial

from msgspec.structs import replace

from editor import api
from engine.game.start import start_stage
from engine.model.base import Table
from engine.model.buttons import STAGE_BUTTONS
from engine.model.recording import Setup
from engine.model.stage import Group, Spawn, Stage
from tests.benchmarks.measure import Figure, cpu_seconds, has_files, in_turns, ratio
from tests.conftest import SHARED
from tests.small import small

WARM_UP, SPACING = 600, 30
# Fighters, rounds, the target in times OpenBOR's speed, and that speed as published with the
# module. One round of the largest crowd takes OpenBOR over half a minute.
CROWDS = ((10, 5, 1, 97_400), (100, 3, 4, 2_470), (1000, 1, 11, 28))


def brawl(count, rules):
    """Two gangs of the sample's thugs, mixed along a street, who have been fighting for 3 s."""
    street = small("street")
    thug = replace(street.objects["thug"], health=30_000)
    # With any other `aimove`, they would all walk onto the screen.
    fighter = replace(thug.fighter, offscreen_limit=1_000_000, walking=("chase",))
    thug = replace(thug, fighter=fighter)
    gangs = [
        replace(thug, fighter=replace(thug.fighter, hunts=("npc",), hurts=("npc",))),
        replace(thug, id="rival", behaviour="npc"),
    ]
    spawns = [
        Spawn(str(n), 0, gangs[n % 2].id, n * SPACING, 170 + n * 17 % 60) for n in range(count)
    ]
    everyone = Group("all", 0, count, count)
    stage = Stage("brawl", "Brawl", drops_enemies_in=False, entries=(everyone, *spawns))
    effects = [
        replace(it, fighter=replace(it.fighter, offscreen_limit=1_000_000))
        for it in map(street.objects.get, ("flash", "dust"))
    ]
    project = replace(street, objects=Table([*gangs, *effects]), stages=Table([stage]))
    game = start_stage(project, Setup("brawl", rules))
    assert hits(game.run(frozenset(), WARM_UP)) > count / 4, "they are meant to fight"
    return game


def hits(events):
    return sum(event.kind == "hit" for event in events)


def seconds_of_crowd(module, level, ticks, count):
    run = module.run(level, players=[])
    seconds, events = cpu_seconds(partial(run.hold, ticks))
    assert len(run.entities()) == count and hits(events) > count, "all are meant to fight on"
    return seconds


def crowds(folder):
    """Each crowd is on one screen. Given the peer, the target is the ratio and not the speed."""
    module = api.load(folder / "module")
    for count, rounds, target, published in CROWDS:
        path = folder / f"crowd_{count}.json"
        scenario = json.loads(path.read_text())
        fight = partial(seconds_of_crowd, module, scenario["level"], scenario["ticks"], count)
        seconds, against_peer = in_turns(fight, rounds, "openbor", folder / "module", path)
        what, speed = f"{count:,} fighters", scenario["ticks"] / seconds
        yield Figure(what, speed, "ticks/s", at_least=None if against_peer else target * published)
        if against_peer:
            yield Figure(f"{what}, against OpenBOR", against_peer, "times", at_least=target)


def growth(rules):
    """The cost of a tick of 1,000 fighters against one of 100, over the same ticks of the fight."""

    def seconds(run):
        return cpu_seconds(partial(run.hold, 40))[0]

    large, usual = (api.Run(brawl(count, rules), STAGE_BUTTONS) for count in (1000, 100))
    return ratio(partial(seconds, large), partial(seconds, usual), 21)


def figures(times):
    if times == 1:
        folder = SHARED / "openbor/game/crowd"
        if has_files(folder, "10, 100 and 1,000 fighters"):
            yield from crowds(folder)
        for rules in ("openbor-2011", "openbor-4"):
            what = f"1,000 fighters against 100 at the same density, `{rules}`"
            yield Figure(what, growth(rules), "times", at_most=12)
