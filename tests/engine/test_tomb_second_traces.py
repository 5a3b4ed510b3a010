"""The real engine's recordings of slopes, water, traps and fights, replayed tick for tick."""

import json

import pytest

from formats.opening import open_path
from tests.engine.test_tomb_traces import rows

EXACT = """
    slide_forward slide_jump slide_back_jump slide_back_grab fall_damage fall_death swan_dive_death
    handstand shimmy_to_slope current_drift underwater_pickup underwater_lever underwater_corner
    timer_40_seconds timed_lever trapdoor_underfoot block_push_heavy_timer boulder_crush
    boulder_graze boulder_at_rest boulder_heavy_chain spikes_run spikes_fall crumbling_floor
    darts_graze teeth_graze blade_graze current_two_sinks wolf_attack wolf_shot wolf_door
    wolves_ledge wolves_fight bear_attack bear_shot bear_darts bats_attack bats_shot mixed_fight
""".split()  # noqa: SIM905


def without_sprite_animations(level, items):
    project = open_path(level).project
    placed = next(iter(project.levels)).items
    sprites = {str(n) for n, item in enumerate(placed) if not project.objects[item.object].bones}
    blank = dict.fromkeys(("anim", "frame", "state"))
    return [row | blank if row["item"] in sprites else row for row in items]


@pytest.mark.parametrize("name", EXACT)
def test_every_tick_is_the_real_engines(shared, cli, tmp_path, name):
    scenario = shared / f"tr1/traces-2/{name}.json"
    level = next((shared / "tr1").glob(f"**/levels/{json.loads(scenario.read_text())['level']}"))
    hero, items = tmp_path / "hero.csv", tmp_path / "items.csv"
    status, _, _ = cli("run", level, "--scenario", scenario, "--trace", hero, "--item-trace", items)
    assert status == 0
    assert rows(hero) == rows(scenario.with_suffix(".csv"))
    if (recorded := scenario.with_suffix(".items.csv")).exists():
        ours, theirs = (without_sprite_animations(level, rows(each)) for each in (items, recorded))
        assert ours == theirs
