"""The rows for Tomb Raider's creatures, each played by a stand-in figure."""

import pytest
from msgspec.structs import replace

from engine.model.animation import Link, Transition
from engine.model.base import Table
from engine.model.commands import Deactivate
from engine.model.objects import Object
from engine.sim.entity import Status
from formats.tr1.catalogue import entry_for
from samples.workshop.models.foot_placement import Pace
from samples.workshop.models.rig import Rig, bone
from samples.workshop.models.shapes import box
from tests.builders import WEST, item, room, starter
from tests.engine.rigs import Game, awake, objects_with

BLOWS = {
    7: {50, 100},
    8: {3, 200, 400},
    9: {2},
    10: {100},
    11: {100},
    12: {150, 250},
    13: {150, 250},
    14: {150, 250},
    15: {200},
    16: {20},
    17: {20},
    18: {1, 10, 10000},
    19: {100},
    27: {50},
    28: {50},
}


def stand_in(number):
    """One animation for each state, all joined, on a body that reaches past its snout."""
    entry = entry_for(number)
    species = replace(
        entry.species, strikes=tuple(replace(s, bones=0) for s in entry.species.strikes)
    )
    body = box("fur", 500, 1800 if species.swims else 700, 500).at(z=species.snout)
    puppet = Rig((bone("body", -1, (0, 0, 0), body),))
    animations = [
        puppet.animate(name, state, {0: {}, 10: {}}, pace=Pace(30), **_links(name, entry.states))
        for state, name in entry.states.items()
        if name != "climb"
    ]
    return Object(
        "beast",
        entry.name,
        "creature",
        entry.health,
        species=species,
        bones=puppet.bones,
        animations=Table(animations),
    )


def _links(name, ways):
    if name == "death":
        return {"end_commands": (Deactivate(),)}
    return {
        "transitions": tuple(
            Transition(goal, 9, 10, Link(to.replace(" ", "-"))) for goal, to in ways.items()
        )
    }


@pytest.mark.parametrize("number", BLOWS)
def test_it_hunts_the_hero_deals_its_own_damage_and_dies(number):
    beast = stand_in(number)
    arena = room("\n".join([". . . . . . . . ."] * 9), height=4, water=beast.species.swims)
    parts = arena, item("hero", (4, 5)), awake("beast", (8, 5), WEST)
    hero = replace(starter().objects["hero"], health=50000)
    game = Game(*parts, changes=[objects_with(beast, hero)])
    game.until(lambda: game.hero.health < 50000, limit=1500)
    assert 50000 - game.hero.health in BLOWS[number]
    game["beast"].health = 0
    game.until(lambda: game["beast"].status is Status.SPENT)
    assert game["beast"].animation.name == "death"
