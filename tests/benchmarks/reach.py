"""The reach search on all cores: the tomb sample, an edit to it, and a level of retail size."""

import time
from contextlib import closing

from msgspec.structs import replace

from editor.edits.level.sectors import move_floor
from editor.reach.probe_pool import ProbePool
from editor.reach.searching import LevelSearch, search
from engine.model.base import Table
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind
from engine.reach.memory import memory_after_edit
from engine.reach.report import Finish
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure
from tests.builders import reshaped, starter


def seconds_to_find(run):
    start = time.perf_counter()
    report = run()
    assert report.finish is Finish.FOUND and report.is_complete
    return time.perf_counter() - start


def with_an_end(project):
    """The end is in the room that is furthest from the hero."""
    level = project.levels.first()
    cells, action = ((5, 1), (6, 1), (6, 2)), Action(ActionKind.END_LEVEL)
    end = Trigger("end", TriggerKind.PAD, level.rooms.by_id()[-1].id, cells, (action,))
    return replace(project, levels=Table([replace(level, triggers=level.triggers.put(end))]))


def figures(times):
    if times > 1:
        return
    tomb = starter()
    with closing(ProbePool(0)) as pool:
        first = LevelSearch(tomb, "tomb", pool)
        took = seconds_to_find(lambda: first.run(600, lambda _: None))
        yield Figure("The tomb: route, items and soft locks", took, "s", at_most=20)
        edited = reshaped(tomb, move_floor, [(4, 6)], 1, room="hall")
        memory = memory_after_edit(first.reach.memory, tomb, edited, "tomb")
        again = LevelSearch(edited, "tomb", pool, memory)
        took = seconds_to_find(lambda: again.run(600, lambda _: None))
        yield Figure("All of it again after a sector's edit", took, "s")
    large = with_an_end(retail_size())
    took = seconds_to_find(lambda: search(large, "level"))
    yield Figure("A level of retail size, with 20 doors in any order", took, "s", at_most=120)
