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
    bear_water
""".split()  # noqa: SIM905
BEAR, WOLF = "1", "12"
SPRITES = {"2", "3", "10", "11"}
BORED, ATTACK, STALK = "0", "1", "3"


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
    """Without what is random, and without the animation columns of sprites."""
    if level != "rando_TEST1":
        return items
    blank = dict.fromkeys(("anim", "frame", "state"))
    kept = (row for row in items if row["item"] not in (BEAR, WOLF))
    return [row | blank if row["item"] in SPRITES else row for row in kept]


@pytest.mark.parametrize("name", EXACT)
def test_every_tick_is_the_real_engines(shared, replay, name):
    level, hero, items = replay(name)
    assert hero == rows(shared / f"tr1/traces/{name}.csv")
    if (recorded := shared / f"tr1/traces/{name}.items.csv").exists():
        assert comparable(level, items) == comparable(level, rows(recorded))


@pytest.mark.parametrize(
    ("name", "woken", "gives_up"),
    [("bear_reachable", 20, None), ("bear_ledge", 1, 144), ("bear_water", 15, 60)],
)
def test_the_bears_mood_changes_on_the_real_ticks(replay, name, woken, gives_up):
    _, _, items = replay(name)
    moods = {int(row["tick"]): row["mood"] for row in items if row["item"] == BEAR and row["mood"]}
    assert min(moods.items()) == (woken, BORED)
    attacking = [tick for tick, mood in moods.items() if mood == ATTACK]
    assert attacking == [tick for tick in moods if woken < tick < (gives_up or 9999)]
    if gives_up:
        assert gives_up in moods
        assert {mood for tick, mood in moods.items() if tick >= gives_up} == {BORED, STALK}


def test_the_bear_that_reaches_her_hurts_her(shared, replay):
    _, hero, _ = replay("bear_reachable")
    assert hero[:148] == rows(shared / "tr1/traces/bear_reachable.csv")[:148]
    assert 471 <= int(hero[-1]["health"]) <= 709
