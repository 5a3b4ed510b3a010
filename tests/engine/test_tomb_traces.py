"""The recordings of the real engine, replayed through the command line."""

import csv
import json

import pytest

EXACT = """
    climb_4_clicks flip_lever flip_pads hop_back jump_forward_back jump_forward_grab
    jump_left_right_up jump_up_grab_shimmy_pull_up key_keyhole lava_death lever_door long_drop
    pickup push_block_heavy_antipad roll run_off_ledge running_jump sidestep stand_run_stop
    step_up_down surface_swim timed_pad_teeth trapdoor_trigger_antipad turn vault_2_clicks
    vault_3_clicks walk_stop_at_edge wall_at_angle wall_head_on water_swim_climb_out bear_ledge
    bear_water bear_reachable
""".split()  # noqa: SIM905
SPRITES = {"2", "3", "10", "11"}


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def replay(shared, cli, tmp_path):
    def run(name):
        scenario = shared / f"tr1/traces/{name}.json"
        level = shared / "tr1/levels" / json.loads(scenario.read_text())["level"]
        hero, items = tmp_path / "hero.csv", tmp_path / "items.csv"
        status, _, _ = cli(
            "run", level, "--scenario", scenario, "--trace", hero, "--item-trace", items
        )
        assert status == 0
        return level.stem, rows(hero), rows(items)

    return run


def comparable(level, items):
    """Without the animation columns of sprites."""
    if level != "rando_TEST1":
        return items
    blank = dict.fromkeys(("anim", "frame", "state"))
    return [row | blank if row["item"] in SPRITES else row for row in items]


@pytest.mark.parametrize("name", EXACT)
def test_every_tick_is_the_real_engines(shared, replay, name):
    level, hero, items = replay(name)
    assert hero == rows(shared / f"tr1/traces/{name}.csv")
    if (recorded := shared / f"tr1/traces/{name}.items.csv").exists():
        assert comparable(level, items) == comparable(level, rows(recorded))
