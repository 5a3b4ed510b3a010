"""sectorsmith reach, and the same answers for a script."""

import json
from dataclasses import asdict

import pytest
from msgspec.structs import replace

from editor import api
from editor.edits.paths import in_level, setting
from engine.model.base import Table
from formats.registry import native_format
from tests.builders import item, project, room
from tests.reach_levels import corridor, with_pit, with_timed_door
from tests.small import SMALL_STREET


@pytest.fixture
def saved(tmp_path):
    def save(level):
        native_format().create(replace(level, assets=Table()), tmp_path / "game")
        return tmp_path / "game"

    return save


def play(run, scenario):
    """Play a scenario's inputs through the API, and return whether the level has ended."""
    for first, last, buttons in scenario["inputs"]:
        run.hold(first - 1 - run.tick)
        run.hold(last + 1 - first, *buttons)
    run.hold(scenario["ticks"] - run.tick)
    return run.has_ended


def test_a_pit_fails_the_command_and_a_script_hears_the_same(cli, saved):
    path = saved(with_pit())
    status, output, _ = cli("reach", path, "--json")
    lock = {"room": "room", "cells": [[3, 1], [4, 1]]}
    answer = {"finish": "found", "reached": ["key"], "unreached": [], "soft_locks": [lock]}
    assert (status, json.loads(output)) == (1, answer)
    told = []
    reach = api.load(path).reach(progress=lambda *it: told.append(it))
    assert json.loads(json.dumps({key: asdict(reach)[key] for key in answer})) == answer
    assert not reach.passes and reach.verdict.endswith("with 1 soft lock")
    assert told and all(0 < done <= total == 6 for _, done, total in told)


def test_a_soft_lock_that_is_meant_passes(cli, saved):
    path = saved(in_level("level", setting(meant_soft_locks=("room 4,1",)))(with_pit()))
    status, output, _ = cli("reach", path)
    assert status == 0 and "Meant soft lock from room" in output


def test_the_route_of_a_second_level_is_a_scenario_that_ends_it(cli, saved, tmp_path):
    game = with_timed_door()
    first = replace(corridor(". 9").levels.first(), id="first", name="First", order=-1)
    path, route = saved(replace(game, levels=Table([first, *game.levels]))), tmp_path / "s.json"
    status, output, _ = cli("reach", path, "--level", "level", "--route", route)
    assert status == 0 and "Can be finished in 0:" in output and "s to spare" in output
    scenario = json.loads(route.read_text())
    assert play(api.load(path).run("level"), scenario)
    ran = f"Ran {game.levels.first().name} for {scenario['ticks']} ticks.\n"
    assert cli("run", path, "--scenario", route) == (0, ran, "")


def test_no_route_is_explained_and_writes_no_scenario(cli, saved, tmp_path):
    path = saved(corridor(". . 8 8", item("key", (3, 1))))
    status, output, errors = cli("reach", path, "--route", tmp_path / "s.json")
    assert status == 1 and "no route to write" in errors and not (tmp_path / "s.json").exists()
    assert "The end is 8 clicks up; the hero reaches 7. The hero gets as far as room" in output
    assert "Never reached: key is 8 clicks up" in output


def test_the_other_ways_to_fail(cli, saved):
    path = saved(project(room(". ."), item("hero", (1, 1), ocb=3)))
    status, output, _ = cli("reach", path, "--json")
    assert (status, json.loads(output)["finish"]) == (1, "no exit")
    assert "Nothing ends the level (1 thing not simulated)" in cli("reach", path)[1]
    assert cli("reach", path, "--route", path / "project.json")[0] == 2
    assert '"out of time"' in cli("reach", SMALL_STREET, "--seconds", 0, "--json")[1]
    with pytest.raises(api.Error, match="not a number of seconds"):
        api.load(path).reach(seconds="soon")


def test_a_level_without_a_hero_cannot_be_used(cli, saved):
    status, _, errors = cli("reach", saved(project(room(". ."))))
    assert status == 2 and "has no hero" in errors


@pytest.mark.long
def test_a_stage_is_played_to_its_end(cli, tmp_path):
    assert cli("reach", SMALL_STREET, "--route", tmp_path / "s.json")[0] == 0
    scenario = json.loads((tmp_path / "s.json").read_text())
    assert play(api.load(SMALL_STREET).run(), scenario)
    # A stage's run stops at its end, however many ticks it is given.
    output = cli("run", SMALL_STREET, "--scenario", tmp_path / "s.json", "--ticks", 10**5)[1]
    assert output == f"Ran Street for {scenario['ticks']} ticks.\n"
