"""Winding a run back and forth, in rooms and on stages, with and without edits on the way."""

import random
from collections import deque
from dataclasses import fields, is_dataclass

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from editor.edits.level.sectors import move_floor
from editor.render.debug_overlays import Overlay, box_shapes
from editor.render.room_overlays import (
    activation_shapes,
    active_trigger_shapes,
    ai_shapes,
    pathfinding_shapes,
)
from engine.model.base import Table
from engine.model.buttons import PAD_BUTTONS, button_of
from engine.model.recording import Hold, Setup
from engine.replay.history import RunHistory
from engine.replay.trails import TICK, Ghost, X
from engine.sim.entity import Entity
from tests.builders import item, project, reshaped, room
from tests.engine.test_tomb_properties import EDITS, KINDS, games, inputs
from tests.small import small

STREET = small("street")
RULES = ["openbor-2011", "openbor-4"]


def leaves(value, path=()):
    """All that is in a state, each with the way there. An entity's parts count once."""
    if isinstance(value, Entity) and path[:-1] != ("entities",):
        yield path, value.id
    elif path[-1:] in (("reached_by",), ("exits",)):  # These are only ever looked up.
        yield path, dict(value)
    elif is_dataclass(value):
        for field in fields(value):
            yield from leaves(getattr(value, field.name, None), (*path, field.name))
    elif isinstance(value, dict | list | tuple):
        keys = list(value) if isinstance(value, dict) else list(range(len(value)))
        yield path, keys
        for key in keys:
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value.copy() if isinstance(value, set | deque) else value


def all_of(world):
    return {
        **dict(leaves({**world.state.__getstate__(), "memory": world.memory})),
        "project": world.project,
    }


def stage_edits(dice):
    stage, kind = STREET.stages["street"], dice.choice(list(STREET.objects))
    half = kind.animations.without(*[each.id for each in kind.animations][::2])
    return dice.choice(
        [
            replace(STREET, objects=STREET.objects.without(kind.id)),
            replace(STREET, objects=STREET.objects.put(replace(kind, animations=half))),
            replace(STREET, stages=Table([replace(stage, entries=stage.entries[::2])])),
            replace(STREET, stages=Table([replace(stage, walls=Table(), gravity=-0.05)])),
            replace(STREET, stages=Table()),
            STREET,
        ]
    )


def check_seeks(history, seen, ticks):
    for tick in ticks:
        history.seek(tick)
        found = all_of(history.game._world)
        differing = [
            at for at, it in seen[tick].items() if not (it is found[at] or it == found[at])
        ]
        assert not differing


@settings(max_examples=8, phases=[Phase.generate])
@given(games(KINDS), inputs, st.lists(st.sampled_from(EDITS), max_size=3), st.randoms())
def test_any_tick_in_rooms_is_found_as_it_was_through_any_edits(game, script, edits, dice):
    original = game.world.project
    history, seen = RunHistory(original, Setup("level")), {}
    wanted = dice.sample(range(1, 6 * 40), 25)
    for count, buttons in script:
        for _ in range(count):
            history.step(buttons)
            if edits and history.tick % 37 == 0:
                history.set_project(dice.choice([*edits, lambda same: same])(original))
            if history.tick in wanted or not seen:
                seen[history.tick] = all_of(history.game._world)
    check_seeks(history, seen, dice.sample(list(seen), len(seen)))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(2))
def test_any_tick_on_a_stage_is_found_as_it_was_through_any_edits(rules, seed):
    dice, every = random.Random(seed), [button_of(n, it) for n in (0, 1) for it in PAD_BUTTONS]
    history, seen = RunHistory(STREET, Setup("street", rules, players=("ada", "ada"))), {}
    for _ in range(100):
        held = {"right", "2:right"} ^ set(dice.sample(every, 3))
        for _ in range(19):
            history.step(held)
        if seed and dice.random() < 0.1:
            history.set_project(stage_edits(dice))
        seen[history.tick] = all_of(history.game._world)
    check_seeks(history, seen, dice.sample(list(seen), 15))


@settings(max_examples=8, phases=[Phase.generate])
@given(games(KINDS), inputs, st.randoms())
def test_playing_winding_and_editing_in_any_order_leaves_a_run_that_can_be_shown(
    game, script, dice
):
    original = game.world.project
    history = RunHistory(original, Setup("level"))
    for count, buttons in script:
        for _ in range(count):
            history.step(dice.choice([buttons, None]))
        history.seek(dice.randint(0, history.length))
        history.set_project(dice.choice(EDITS)(original) if count % 2 else original)
        world, entities = history.game, list(history.game.entities.values())
        shapes = [box_shapes(world, entities, set(Overlay)), active_trigger_shapes(world, ())]
        shapes += [activation_shapes(world, entities), ai_shapes(world, entities)]
        for each in (*shapes, *(pathfinding_shapes(world, entity) for entity in entities)):
            list(each)
        assert history.tick <= history.reached <= history.length
        assert all(event.tick <= history.reached for event in history.events)
        assert history.trails.rows()[:, TICK].max() <= history.reached


@pytest.fixture
def corridor():
    return project(room(". . . . . . . ."), item("hero", (1, 1)))


def running(of, ticks=90):
    history = RunHistory(of, Setup("level"), [Hold(frozenset({"forward"}), ticks)])
    history.seek(ticks)
    return history


def test_the_input_ahead_is_played_until_a_button_takes_over(corridor):
    history = running(corridor)
    end = history.game.hero.x
    history.seek(40)
    for _ in range(50):
        history.step()
    assert (history.game.hero.x, history.length) == (end, 90)
    history.seek(40)
    history.step({"left"})
    assert history.inputs() == (Hold({"forward"}, 40), Hold({"left"}, 1))


def test_an_edit_after_a_rewind_keeps_the_input_and_a_ghost_shows_where_that_now_differs(corridor):
    history = running(corridor)
    ghost = Ghost(history.trails)
    history.seek(10)
    history.set_project(reshaped(corridor, move_floor, [(4, 1)], 6))
    assert (history.reached, history.length, ghost.divergence_tick(history.trails)) == (
        10,
        90,
        None,
    )
    history.seek(90)
    parting, old, new = (
        ghost.divergence_tick(history.trails),
        ghost.rows[:, X],
        history.trails.rows()[:, X],
    )
    assert old[parting - 1] == new[parting - 1] < 4 * 1024
    assert old[parting] > new[parting]
    history.seek(10)
    history.set_project(corridor)
    history.seek(90)
    assert ghost.divergence_tick(history.trails) is None


def test_saving_a_recording_is_no_edit_to_the_run(corridor):
    history = running(corridor)
    history.seek(10)
    history.set_project(replace(corridor, recordings=Table()))
    assert (history.reached, history.edits) == (90, [])


def test_a_long_run_keeps_few_snapshots_and_still_finds_every_tick(corridor, monkeypatch):
    monkeypatch.setattr("engine.replay.history.MAX_SNAPSHOTS_IN_ROOMS", 20)
    history, seen = RunHistory(corridor, Setup("level")), {}
    for _ in range(1500):
        history.step({"forward", "left"})
        if history.tick == 205:
            history.set_project(reshaped(corridor, move_floor, [(7, 1)], 1))
        seen[history.tick] = history.game.hero.x, history.game.hero.yaw, history.game.project
    assert len(history._checkpoints) == 20
    for tick in (1400, 204, 205, 700, 206, 1, 1500):
        history.seek(tick)
        assert (history.game.hero.x, history.game.hero.yaw, history.game.project) == seen[tick]
        assert tick - history._checkpoints.before(tick).tick < 150


def test_of_more_edits_than_snapshots_some_are_skipped_and_none_is_shown_wrongly(
    corridor, monkeypatch
):
    monkeypatch.setattr("engine.replay.history.MAX_SNAPSHOTS_IN_ROOMS", 20)
    history, seen = RunHistory(corridor, Setup("level")), {0: corridor}
    for _ in range(120):
        history.step({"left"})
        if history.tick % 3 == 0:
            history.set_project(reshaped(corridor, move_floor, [(7, 1)], history.tick % 2 + 1))
        seen[history.tick] = history.game.project
    back, forth = [], []
    while history.tick:
        history.seek(history.tick - 1)
        back.append(history.tick)
        assert history.game.project is seen[history.tick]
    while history.tick < 120:
        forth.append(history.tick)
        history.step() if history.tick % 2 else history.seek(history.tick + 1)
        assert history.game.project is seen[history.tick]
    assert back[::-1] == forth
    assert len(forth) == 19 * 3
