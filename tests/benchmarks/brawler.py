"""A crowded fight."""

import statistics
from functools import partial

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.stage import Group, Spawn, Stage
from engine.play import play_stage
from tests.benchmarks.measure import Figure, milliseconds, ratio
from tests.small import small

TICKS = 600
SPACING = 30


def brawl(count, rules):
    """Two gangs of the sample's thugs, mixed along a street, who have been fighting for 3 s."""
    street = small("street")
    thug = replace(street.objects["thug"], health=30_000)
    thug = replace(thug, fighter=replace(thug.fighter, offscreen_limit=1_000_000))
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
    world = play_stage(project, "brawl", rules)
    hits = sum(event.kind == "hit" for _ in range(TICKS) for event in world.step())
    assert hits > count / 4, "they are meant to fight"
    return world


def time_of_a_tick(world, ticks):
    return milliseconds(lambda: [world.step() for _ in range(ticks)], repeat=1) / ticks


def figures(times):
    for rules in ("openbor-2011", "openbor-4"):
        tick = partial(time_of_a_tick, brawl(100 * times, rules), 200 // times)
        speed = 1000 / statistics.median(tick() for _ in range(9))
        yield Figure(f"100 fighting entities, `{rules}`", speed, "ticks/s", at_least=500)
        if times == 1:
            growth = ratio(partial(time_of_a_tick, brawl(1000, rules), 20), tick, 31)
            yield Figure(f"1,000 against 100, `{rules}`", growth, "times", at_most=12)
