"""Snapshots and keys: any moment can be returned to from any other, whatever slept meanwhile."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.buttons import PAD_BUTTONS
from engine.play import begin, play
from tests.builders import EAST, WEST, item, room, starter, trigger
from tests.engine.brawler.arena import RULES, street
from tests.engine.rigs import FLAT, Game
from tests.engine.states import state_of
from tests.engine.test_tomb_properties import EDITS, KINDS, games, presses

steps = st.lists(
    st.one_of(
        st.tuples(st.just("hold"), st.tuples(presses, st.integers(1, 40))),
        st.tuples(st.just("hold"), st.tuples(presses, st.integers(1, 40))),
        st.tuples(st.just("restore"), st.integers(0, 100)),
        st.tuples(st.just("edit"), st.sampled_from(EDITS)),
    ),
    min_size=8,
    max_size=16,
)


@settings(max_examples=30)
@given(games(KINDS), steps)
def test_a_restore_brings_back_the_whole_state_after_any_play_and_any_edit(game, steps):
    world = game.world
    saved = [(world.snapshot(), state_of(world))]
    for what, how in steps:
        if what == "restore":
            snapshot, state = saved[how % len(saved)]
            world.run({"forward", "action"}, how % 7)
            world.restore(snapshot)
            assert state_of(world) == state
        else:
            world.run(*how) if what == "hold" else world.set_project(how(world.project))
            saved.append((world.snapshot(), state_of(world)))
    for snapshot, state in saved:
        world.restore(snapshot)
        assert state_of(world) == state


@pytest.mark.long
def test_every_moment_of_the_samples_recordings_can_be_returned_to_in_any_order():
    """They use levers, keys, blocks, traps and the flip map, which random play seldom does."""
    for recording in starter().recordings:
        world, saved = begin(starter(), recording.setup), []
        for held in recording.buttons():
            world.step(held)
            if world.state.tick % 97 == 0:
                saved.append((world.snapshot(), state_of(world)))
        random.Random(1).shuffle(saved)
        for snapshot, state in saved:
            world.restore(snapshot)
            assert state_of(world) == state
            world.run({"action"}, 5)


@pytest.mark.parametrize("rules", RULES)
def test_a_fork_of_a_stage_goes_on_as_the_run_did(rules):
    world, dice = play(street(), street().stages.first().id, rules), random.Random(2)
    script = [({"right", dice.choice(PAD_BUTTONS)}, dice.randint(1, 60)) for _ in range(60)]
    for held in script:
        world.run(*held)
    fork, first = world.snapshot(), world.key()
    events = [event for held in script for event in world.run(*held)]
    assert any(event.kind == "hit" for event in events)
    ending = state_of(world), world.key()
    assert ending[1] != first
    world.restore(fork)
    assert [event for held in script for event in world.run(*held)] == events
    assert (state_of(world), world.key()) == ending


def test_the_same_place_has_the_same_key_whenever_the_hero_is_there():
    game = Game(room(FLAT), item("hero", (1, 1))).hold(1)
    first, frame = game.world.key(), game.hero.frame
    game.hold(1, "walk").until(lambda: game.hero.frame == frame)
    assert game.world.key() == first
    assert game.hold(1, "left").world.key() != first


def test_the_key_tells_a_sleeping_item_that_has_changed():
    parts = item("hero", (1, 1), EAST), item("door", (8, 1), WEST)
    waits, steps_on = (
        Game(room(FLAT), *parts, trigger("pad", (3, 1), "door", bits=1)) for _ in "ab"
    )
    waits.hold(2)
    steps_on.put("hero", 3, 1).hold(1).put("hero", 1, 1).hold(1)
    assert "door" not in steps_on.world.state.active
    assert waits.world.key() != steps_on.world.key()
    waits.put("hero", 3, 1).hold(1).put("hero", 1, 1).hold(1)
    assert len({waits.world.key(), steps_on.hold(2).world.key()}) == 1


def test_a_snapshot_is_refused_by_another_run():
    one, other = (Game(room(FLAT), item("hero", (1, 1))).world for _ in "ab")
    with pytest.raises(ValueError, match="another run"):
        other.restore(one.snapshot())
