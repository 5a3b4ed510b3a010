"""Levels under the later rule sets, played by the starter hero or by a game's own heroine."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from editor.locations import open_location
from engine.model.base import frozen
from engine.model.heights import ceiling_planes
from engine.model.lent_moves import with_lent_moves
from tests.builders import starter
from tests.conftest import SHARED
from tests.engine.rigs import Game, objects_with

HERO = "hero"


@cache
def generated(name):
    return open_location(SHARED / "builders/files/generated" / name).project


def hero_of(kind, request):
    """The starter hero, or the heroine of a generated level under the starter's id."""
    if kind == "starter":
        return starter().objects[HERO]
    request.getfixturevalue("shared")
    if kind == "tr1x":
        level = generated("features_tr1x.PHD")
        hero = replace(level.objects["object-0"], id=HERO)
        return with_lent_moves(hero, replace(level.spare_hero, id="spare"), level.game)
    return replace(generated(f"features_{kind}.TR2").objects["object-0"], id=HERO)


def later(hero, *parts, rules="tr3", changes=()):
    def with_rules(of):
        return replace(of, rules=rules)

    return Game(*parts, changes=(objects_with(hero), with_rules, *changes)).hold(2)


def flagged(of, flag, *columns):
    flags = np.array(of.flags)
    flags[list(columns), 1:-1] |= flag
    return replace(of, flags=frozen(flags))


def roofed(of, clicks, *columns):
    ceiling = np.array(of.ceiling)
    ceiling[list(columns)] = clicks
    return replace(of, ceiling_corners=ceiling_planes(ceiling))


def settle(game, *buttons):
    """Hold the buttons until the hero stands."""
    game.until(lambda: game.hero.state == 2 and not game.hero.airborne, *buttons)
    return game.hold(45)


def why(game):
    return " / ".join(str(reason.text) for reason in game.hero.reasons)
