"""Holding buttons for many ticks in one call."""

import pytest

from editor.locations import open_location
from engine.game.start import start_level


def start(name):
    project = open_location(f"sample:{name}").project
    return start_level(project, (project.levels or project.stages).first().id)


@pytest.mark.parametrize(("name", "button"), [("tomb", "forward"), ("street", "right")])
def test_a_run_is_the_same_as_its_steps(name, button):
    stepped, ran = start(name), start(name)
    events = [event for _ in range(1000) for event in stepped.step({button})]
    assert events
    assert ran.run({button}, 1000) == events
    assert (ran.tick, ran.hero.x, ran.hero.z) == (1000, stepped.hero.x, stepped.hero.z)


def test_a_run_stops_after_the_tick_that_makes_an_entity():
    stepped, ran = start("street"), start("street")
    created = stepped.created
    known = set(stepped.entities)
    while stepped.created == created:
        stepped.step({"right"})
    ran.run({"right"}, 5000, stop_at_new_entity=True)
    assert ran.tick == stepped.tick
    assert {it.id for it in ran.created_since(created)} == set(stepped.entities) - known != set()


def test_a_run_stops_when_it_is_told_to():
    game = start("tomb")
    game.run({"forward"}, 100, until=lambda: game.tick == 7)
    assert game.tick == 7
