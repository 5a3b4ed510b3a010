"""A scenario's seed, against the real engine's recordings."""

import csv
import json

import pytest


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("seed", [-747505337, 0xD371F947, 1776273837])
def test_a_signed_or_unsigned_seed_turns_the_creatures_as_they_load(shared, cli, tmp_path, seed):
    traces, scenario, items = shared / "tr1/traces-2", tmp_path / "s.json", tmp_path / "i.csv"
    recorded = next(
        path
        for path in sorted(traces.glob("*.json"))
        if (json.loads(path.read_text()).get("seed", 0) - seed) % 2**32 == 0
    )
    level = traces / "levels" / json.loads(recorded.read_text())["level"]
    scenario.write_text(json.dumps({"ticks": 0, "seed": seed}))
    assert cli("run", level, "--scenario", scenario, "--item-trace", items)[0] == 0
    real = [row["yaw"] for row in rows(recorded.with_suffix(".items.csv")) if row["tick"] == "0"]
    assert [row["yaw"] for row in rows(items)] == real
