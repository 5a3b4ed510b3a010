"""How fast a level of rooms runs, in ticks per CPU second, and what a fork of it costs.

The program of `--tr1x` is called as `PROGRAM LEVEL.PHD SCENARIO.json`, with a scenario as for
`sectorsmith run`. It must play that scenario in TR1X with nothing drawn, and print as its last line
the CPU seconds of the ticks alone.
"""

import json
import statistics
import tempfile
import time
from argparse import Namespace
from functools import partial
from itertools import accumulate
from pathlib import Path

from msgspec.structs import replace

from editor import api
from editor.cli.arguments import open_path_argument
from editor.cli.room_traces import start_in_rooms
from editor.cli.scenario import play_scenario
from engine.game.start import start_level
from engine.model.base import Table
from engine.model.buttons import ROOM_BUTTONS
from engine.model.species import Mood
from engine.model.trigger import ALL_BITS
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, cpu_seconds, has_files, in_turns, ratio
from tests.conftest import SHARED

ALONE_TARGET, FIGHT_TARGET, FORK_TARGET = 170_000, 24_000, 50
ROUNDS, HUNTERS, FORKS = 7, 8, 1000
# Ticks, and the buttons held: a minute of running to and fro, rolling and jumping. She first turns
# and runs back, since in one of the real levels a bear's trigger lies just ahead of her.
ABOUT_TURN = ((48, ("left",)), (10, ()), (25, ("forward",)), (20, ()))
ZIGZAG = ((10, ("forward", "left")), (10, ("forward", "right")))
LAP = (*ZIGZAG, (2, ("roll",)), (33, ()), (20, ("jump",)), (35, ()))
HOLDS = ABOUT_TURN + LAP * 15
TICKS = sum(ticks for ticks, _ in HOLDS)


def hunted(project):
    """The wolves nearest to the hero are awake, and it cannot die of them."""
    level = project.levels.first()
    hero = level.items["item-0"]
    wolves = sorted(
        (item for item in level.items if item.object == "wolf"),
        key=lambda item: (
            (item.position[0] - hero.position[0]) ** 2 + (item.position[2] - hero.position[2]) ** 2
        ),
    )
    awake = [replace(wolf, bits=ALL_BITS) for wolf in wolves[:HUNTERS]]
    tough = replace(project.objects["hero"], health=10**9)
    level = replace(level, items=level.items.put(*awake), triggers=Table())
    return replace(project, levels=Table([level]), objects=project.objects.put(tough))


def without_far_items(project):
    """Only the items that the hero can bump into are left: those in her room and the next ones."""
    level = project.levels.first()
    room = level.rooms[level.items["item-0"].room]
    near = {room.id, *(portal.room for portal in room.portals)}
    items = Table(item for item in level.items if item.room in near)
    level = replace(level, items=items, triggers=Table())
    return replace(project, levels=Table([level]))


def run_of(project):
    return api.Run(start_level(project, "level"), ROOM_BUTTONS)


def hold_all(run, holds):
    return [event for ticks, buttons in holds for event in run.hold(ticks, *buttons)]


def seconds_alone(start):
    """The CPU time of the laps, in the run that `start` returns."""
    run = start()
    before = run.entity()
    seconds, events = cpu_seconds(partial(hold_all, run, HOLDS))
    assert run.entity().health > 0 and run.entity().position != before.position
    assert not any(event.kind == "mood" for event in events), "she is meant to be alone"
    return seconds


def seconds_hunted(project, holds):
    game = start_level(project, "level")
    seconds, _ = cpu_seconds(partial(hold_all, api.Run(game, ROOM_BUTTONS), holds))
    moods = [game.ai_of(wolf).mood for wolf in game.awake.values()]
    assert moods == [Mood.ATTACK] * HUNTERS, moods
    return seconds


def fork_microseconds(project):
    """The median time of a snapshot and its restore, each of a state that has moved on."""
    game, buttons, times = start_level(project, "level"), frozenset({"forward", "left"}), []
    for _ in range(FORKS):
        game.step(buttons)
        # Reading the CPU clock is a system call, which is too slow for so short a time.
        start = time.perf_counter()
        snapshot = game.snapshot()
        forking = time.perf_counter() - start
        game.step(buttons)
        start = time.perf_counter()
        game.restore(snapshot)
        times.append(forking + time.perf_counter() - start)
    assert game.tick == FORKS and not game.awake
    return statistics.median(times) * 1e6


def generated_level(times):
    retail = retail_size(times)
    alone = partial(seconds_alone, partial(run_of, retail))
    speed = TICKS / statistics.median(alone() for _ in range(ROUNDS))
    yield Figure(
        "The heroine alone", speed, "ticks/s", at_least=ALONE_TARGET, large_at_least=ALONE_TARGET
    )
    emptied = partial(seconds_alone, partial(run_of, without_far_items(retail)))
    cost = ratio(alone, emptied, ROUNDS)
    what = "Her tick with all sleeping items, against only those near her"
    yield Figure(what, cost, "times", at_most=1.1, large_at_most=1.1)
    fork = fork_microseconds(retail)
    yield Figure("Fork and restore", fork, "µs", at_most=FORK_TARGET, large_at_most=FORK_TARGET)
    # Running in circles keeps the hunters searching.
    chase, circles = hunted(retail), ((20, ("forward", "left")), (40, ("forward",))) * 15
    seconds = statistics.median(seconds_hunted(chase, circles) for _ in range(ROUNDS))
    yield Figure("8 creatures hunting", sum(ticks for ticks, _ in circles) / seconds, "ticks/s")


def real_levels(folder):
    ends = accumulate(ticks for ticks, _ in HOLDS)
    inputs = [(end - ticks + 1, end, held) for end, (ticks, held) in zip(ends, HOLDS, strict=True)]
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        scenario = Path(scratch, "laps.json")
        scenario.write_text(json.dumps({"ticks": TICKS, "inputs": inputs}))
        for level in sorted(folder.glob("*.PHD")):
            alone = partial(seconds_alone, api.load(level).run)
            results.append((*in_turns(alone, ROUNDS, "tr1x", level, scenario), level.stem))
    seconds, against_peer, name = max(results)
    what = f"The heroine alone on the slowest of {len(results)} real levels, {name}"
    yield Figure(what, TICKS / seconds, "ticks/s", at_least=ALONE_TARGET)
    if against_peer:
        yield Figure("The heroine there, against TR1X", against_peer, "times")


def mixed_fight(folder):
    """`editor.api` cannot place the hero, so this plays as `sectorsmith run` does."""
    path = folder / "mixed_fight.json"
    written = json.loads(path.read_text())
    level, ticks = folder / "levels" / written["level"], written["ticks"]
    options = Namespace(path=str(level), scenario=path, ticks=None, rules=None)
    project = open_path_argument(options).project

    def fight():
        game, scenario = start_in_rooms(project, project.levels.first(), options)
        health = game.hero.health
        seconds, _ = cpu_seconds(partial(play_scenario, game, scenario, ticks, None))
        assert game.hero.health < health, "they are meant to fight"
        return seconds

    cold = fight()
    warm, against_peer = in_turns(fight, 3 * ROUNDS, "tr1x", level, path)
    for which, seconds in (("the first run", cold), ("later runs", warm)):
        what = f"Four creatures fighting, {which}"
        yield Figure(what, ticks / seconds, "ticks/s", at_least=FIGHT_TARGET)
    if against_peer:
        yield Figure("The fight, against TR1X", against_peer, "times")


def figures(times):
    # The fight comes first, so that its first run finds every cache empty.
    if times == 1 and has_files(SHARED / "tr1", "the four creatures and the real levels"):
        yield from mixed_fight(SHARED / "tr1/traces-2")
        yield from real_levels(SHARED / "tr1/levels")
    yield from generated_level(times)
