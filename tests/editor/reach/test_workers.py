"""The search in worker processes."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from editor.edits.level.sectors import move_floor
from editor.reach.patches import for_search, patch_between, patched
from editor.reach.probe_pool import ProbePool
from editor.reach.searching import LevelSearch
from engine.reach.level_reach import LevelReach
from tests.builders import reshaped
from tests.reach_levels import with_pit, with_timed_door

ROOT = Path(__file__).parents[3]


def search(project, pool):
    return LevelSearch(project, "level", pool).run(60, lambda so_far: None)


def warm(pool):
    deadline = time.monotonic() + 120
    while not pool.shared_probes:
        assert time.monotonic() < deadline, "no worker has started"
        search(with_pit(), pool)


def test_a_small_level_starts_no_worker(monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert search(with_pit(), ProbePool(jobs=2)).inputs


@pytest.mark.long
@pytest.mark.parametrize("jobs", [2, 3])
def test_workers_give_the_same_report_as_one_process_and_follow_edits(jobs):
    door = with_timed_door(once=True)
    with closing(ProbePool(jobs, seconds_alone=0)) as pool:
        warm(pool)
        for project in (door, reshaped(door, move_floor, [(3, 1)], 9), with_pit()):
            before = pool.shared_probes
            assert search(project, pool) == LevelReach(project, "level").run()
            assert pool.shared_probes > before


@pytest.mark.long
def test_the_search_goes_on_when_its_workers_die():
    with closing(ProbePool(2, seconds_alone=0)) as pool:
        warm(pool)
        for helper in pool._helpers:
            helper.worker._process.kill()
        assert search(with_pit(), pool) == LevelReach(with_pit(), "level").run()


SCRIPT = """
from editor.reach.probe_pool import ProbePool
from editor.reach.searching import LevelSearch
from tests.reach_levels import with_pit

print("started", flush=True)
pool = ProbePool(2, seconds_alone=0)
while not pool.shared_probes:
    LevelSearch(with_pit(), "level", pool).run(60, lambda so_far: None)
print("shared", flush=True)
input()
"""


@pytest.mark.long
def test_a_script_needs_no_guard_and_its_workers_end_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        [sys.executable, "script.py"], cwd=tmp_path, env=environment, text=True, **pipes
    ) as script:
        assert [script.stdout.readline() for _ in range(2)] == ["started\n", "shared\n"]
        script.kill()
        # The workers hold the script's error stream open for as long as they live.
        assert script.communicate(timeout=30) == ("", "")


def test_a_search_stops_within_a_batch_when_its_time_is_over(monkeypatch):
    calls = iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(calls))
    report = LevelSearch(with_pit(), "level", ProbePool(1)).run(5, lambda so_far: None)
    assert (report.finish, report.is_complete, report.soft_locks) == ("out of time", False, ())


def test_a_patch_holds_only_what_an_edit_changed():
    before = for_search(with_pit())
    after = reshaped(before, move_floor, [(3, 1)], 1)
    patch = patch_between(before, after)
    assert list(patch.changed) == ["levels"]
    assert patched(before, patch) == after
    assert patched(before, patch).levels.first().items is before.levels.first().items


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="the mock program is a shell script")
def test_a_frozen_program_is_its_own_worker(monkeypatch, tmp_path):
    program = tmp_path / "sectorsmith"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -P -m editor "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    with closing(ProbePool(2, seconds_alone=0)) as pool:
        warm(pool)
        assert search(with_pit(), pool).inputs
