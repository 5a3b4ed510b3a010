import csv
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from editor.cli.scenario import Scenario
from editor.locations import open_location
from engine.game.game import Game
from tests.small import SMALL_TOMB


def test_info_counts_what_a_level_holds(cli, shared):
    status, output, _ = cli("info", shared / "tr1/levels/rando_TEST1.PHD", "--json")
    expected = {"levels": 1, "rooms": 10, "sectors": 345, "boxes": 40, "items": 14}
    assert status == 0
    assert json.loads(output).items() >= (expected | {"objects": 39, "animations": 263}).items()


def test_the_sample_converts_to_a_project_with_the_same_counts(cli, tomb, tmp_path):
    assert cli("convert", SMALL_TOMB, tmp_path / "copy")[0] == 0
    assert open_location(tmp_path / "copy").project == tomb
    facts = json.loads(cli("info", tmp_path / "copy", "--json")[1])
    assert (facts["rooms"], facts["sectors"]) == (3, 11 * 13 + 8 * 7 + 7 * 6)


def test_run_plays_a_scenario_and_writes_both_traces(cli, tmp_path):
    scenario, trace, items = (tmp_path / name for name in ("s.json", "t.csv", "i.csv"))
    start = {"room": 1, "x": 6656, "y": -1000, "z": 3584, "yaw": 0}
    inputs = [[1, 120, ["forward"]]]
    scenario.write_text(json.dumps({"start": start, "ticks": 99, "inputs": inputs}))
    arguments = ("--scenario", scenario, "--ticks", 120, "--trace", trace, "--item-trace", items)
    assert cli("run", SMALL_TOMB, *arguments)[0] == 0
    rows = list(csv.DictReader(trace.read_text().splitlines()))
    assert [row["tick"] for row in rows] == [str(tick) for tick in range(121)]
    assert (rows[0]["y"], rows[-1]["y"], rows[-1]["speed"]) == ("-1000", "0", "47")
    assert list(csv.DictReader(items.read_text().splitlines()))[-1]["mood"] == "1"


@pytest.mark.parametrize("view", ["map", "3d"])
def test_render_draws_the_level(cli, tmp_path, view, opengl):
    assert cli("render", SMALL_TOMB, tmp_path / "out.png", "--view", view)[0] == 0
    pixels = np.asarray(Image.open(tmp_path / "out.png").convert("RGB"))
    assert (pixels != pixels[0, -1]).any(axis=2).mean() > 0.15


def test_rebuild_nav_replaces_stored_zones(cli, shared, tmp_path):
    level = shared / "tr1/levels/opentomb_altroom1.PHD"
    assert cli("convert", level, tmp_path / "new.phd", "--rebuild-nav")[0] == 0
    old, new = (
        open_location(path).project.levels.first() for path in (level, tmp_path / "new.phd")
    )
    assert set(old.navigation.zones[0].of_box) == {0}
    assert {1, 2} <= set(new.navigation.zones[0].of_box)
    assert new.rooms == old.rooms


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["info", "{}/nothing.phd"], "nothing.phd: there is no such file"),
        (["info", "{}"], "not a Sectorsmith project"),
        (["info", "sample:moon"], "no such sample"),
        (["info", "{}/lone.txt"], "no data/models.txt is above it"),
        (["convert", "sample:tomb", "{}/out.xyz"], "choose one with --to"),
        (["run", "sample:tomb", "--level", "attic"], "no level called attic"),
        (["run", "sample:tomb", "--rules", "chess"], "chess"),
        (["run", "sample:tomb", "--scenario", "{}/s.json"], "s.json: froward is no button"),
        (["run", "sample:tomb", "--scenario", "{}/s.json", "--trace", "{}/s.json"], "named twice"),
        (["render", "sample:tomb", "{}/s.json/out.png", "--view", "map"], "cannot be written"),
    ],
)
def test_unusable_input_gets_a_message_and_status_2(cli, tmp_path, arguments, cause):
    (tmp_path / "s.json").write_text('{"inputs": [[1, 2, ["froward"]]]}')
    (tmp_path / "lone.txt").write_text("name Lone")
    status, _, errors = cli(*(argument.format(tmp_path) for argument in arguments))
    assert status == 2
    assert cause in errors


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"input": []}, 'Is it "inputs"?'),
        ({"weather": "rain"}, '"weather" is no key of a scenario. There is: level, '),
        ({"player": "Ada"}, '"player" is no key'),
        ({"inputs": [[4, 2, ["forward"]]]}, "ends on tick 2, before it starts on 4"),
        ({"start": {"room": 0, "x": -9000, "y": 0, "z": 0}}, "outside room 0"),
    ],
)
def test_a_scenario_that_cannot_be_meant_is_refused(cli, tmp_path, scenario, cause):
    (tmp_path / "s.json").write_text(json.dumps(scenario))
    status, _, errors = cli("run", SMALL_TOMB, "--scenario", tmp_path / "s.json")
    assert status == 2
    assert cause in errors


def test_the_commands_do_not_import_qt():
    script = (
        "import sys; from editor.cli.main import main;"
        "main(['info', 'sample:tomb']); main(['run', 'sample:tomb', '--ticks', '1']);"
        "import editor.cli.convert, editor.cli.render; sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_without_a_display_the_editor_says_so(cli, monkeypatch):
    for name in {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        monkeypatch.delenv(name)
    status, _, errors = cli()
    assert status == 2
    assert "no display" in errors or "apt-get install" in errors


def test_a_run_that_is_stopped_leaves_the_old_trace(cli, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    (trace := tmp_path / "trace.csv").write_text("tick\n0\n")
    monkeypatch.setattr(Game, "run", interrupt)
    cli("run", SMALL_TOMB, "--ticks", 10, "--trace", trace)
    assert [(it, it.read_text()) for it in tmp_path.iterdir()] == [(trace, "tick\n0\n")]


def test_a_scenario_holds_overlapping_inputs_together():
    inputs = ((-3, 2, ("a",)), (0, 0, ("c",)), (2, 3000, ("b", "a")), (5, 9, ("b",)))
    scenario = Scenario(inputs=inputs)
    held = [buttons for buttons, ticks in scenario.holds(3100) for _ in range(ticks)]
    assert held == [scenario.buttons(tick) for tick in range(1, 3101)]
    assert not list(scenario.holds(0))
