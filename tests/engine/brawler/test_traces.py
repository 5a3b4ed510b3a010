"""`sectorsmith run` against recordings of the real engine, tick by tick."""

import csv
import gzip
from pathlib import Path

import pytest

TRACES = Path(__file__).parent / "traces"
FLOATS = ("x", "z", "altitude", "base", "vx", "vz", "toss", "camera_x")


def scenarios():
    for index in sorted(TRACES.glob("*/index.csv")):
        for row in csv.DictReader(index.read_text().splitlines()):
            yield pytest.param(index.parent, row, id=f"{index.parent.name}-{row['scenario']}")


def assert_same(found, recorded):
    with (gzip.open if recorded.suffix == ".gz" else open)(recorded, "rt") as file:
        expected = list(csv.DictReader(file))
    rows = list(csv.DictReader(found.read_text().splitlines()))
    for row, wanted in zip(rows, expected, strict=False):
        assert list(row) == list(wanted)
        wrong = {
            name: (row[name], value)
            for name, value in wanted.items()
            if (
                abs(float(row[name]) - float(value)) > 0.01
                if name in FLOATS
                else row[name] != value
            )
        }
        assert not wrong, f"tick {wanted['tick']}, {wanted['entity']} in {wanted['anim']}: {wrong}"
    assert len(rows) == len(expected)


@pytest.mark.parametrize(("folder", "scenario"), list(scenarios()))
def test_a_run_is_the_real_engines(cli, tmp_path, folder, scenario):
    name, trace = scenario["scenario"], tmp_path / "trace.csv"
    options = ["--rules", "openbor-2011"] if folder.name.endswith("2011") else []
    if (folder / f"{name}.json").exists():
        options += ["--scenario", folder / f"{name}.json"]
    else:
        options += ["--level", scenario["level"], "--ticks", scenario["ticks"]]
    assert cli("run", folder / "module", "--trace", trace, *options)[0] == 0
    assert_same(trace, folder / f"{name}.csv.gz")


def test_the_first_stage_of_a_real_module_is_the_real_engines(cli, tmp_path, shared):
    trace, real = tmp_path / "trace.csv", shared / "openbor/game/real"
    module, scenario = shared / "openbor/modules/beats-of-rage", real / "beats-of-rage.json"
    assert cli("run", module, "--scenario", scenario, "--trace", trace)[0] == 0
    assert_same(trace, real / "beats-of-rage.csv")


def test_a_pak_made_by_the_real_packer_runs_alike(cli, tmp_path):
    trace, options = tmp_path / "trace.csv", ("--level", "f_knockdown", "--ticks", 520)
    assert cli("run", TRACES / "4/module.pak", "--trace", trace, *options)[0] == 0
    assert_same(trace, TRACES / "4/f_knockdown.csv.gz")
