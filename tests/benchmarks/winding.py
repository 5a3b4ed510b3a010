"""Seeking in a long run, all of which has to be played first."""

import gc
import random
import sys
from itertools import pairwise
from types import FunctionType, ModuleType

from msgspec.structs import replace

from engine.model.recording import Hold, Setup
from engine.replay.history import RunHistory
from engine.rules import RULE_SETS
from tests.benchmarks.brawler import brawl
from tests.benchmarks.measure import Figure, milliseconds
from tests.benchmarks.playing import with_ten_live

MINUTES, LIVE = 30, 10


def megabytes(history, project):
    """Of all that it holds on to, but for the project and the code."""

    def reach(root, known):
        waiting, size = [root], 0
        while waiting:
            each = waiting.pop()
            if id(each) not in known and not isinstance(each, type | ModuleType | FunctionType):
                known[id(each)] = each
                size += sys.getsizeof(each)
                waiting += gc.get_referents(each)
        return size

    known = {}
    reach(project, known)
    return reach(history, known) / 1e6


def winding(where, project, setup, moves):
    dice = random.Random(1)
    rate = RULE_SETS[setup.rules or project.rules].tick_rate
    holds = [Hold(frozenset(dice.choice(moves)), rate // 2) for _ in range(MINUTES * 120)]
    history = RunHistory(project, setup, holds)
    history.seek(history.length)
    state = history.game._world.state
    assert len({*state.active.values(), *filter(None, [state.hero])}) >= LIVE
    size = megabytes(history, project)
    # Just before a snapshot, after the longest gaps, is where the most has to be run again.
    kept = [it.tick for it in history._checkpoints._kept]
    gaps = sorted(pairwise(kept), key=lambda gap: (gap[0] - gap[1], dice.random()))
    ticks = [end - 1 for _, end in gaps[:9]]
    worst = max(
        milliseconds(lambda _, at=at: history.seek(at), 3, lambda: history.seek(0) or 1)
        for at in ticks
    )
    yield Figure(f"The longest seek in 30 minutes {where}", worst, "ms", at_most=100)
    yield Figure(f"The history of 30 minutes {where}", size, "MB")


def figures(times):
    if times == 1:
        moves = ({"forward"}, {"forward", "left"}, {"forward", "jump"}, {"right"})
        yield from winding("in rooms", with_ten_live(1), Setup("level"), moves)
        street = brawl(LIVE, "openbor-4").project
        tough = (replace(it, health=10**9) if it.health > 1000 else it for it in street.objects)
        street = replace(street, objects=street.objects.put(*tough))
        yield from winding("on a stage", street, Setup("brawl", "openbor-4"), [()])
