"""Every type of trigger and every action, and the bits and timers between them."""

import pytest
from msgspec.structs import replace

from engine.model.explorer import HeroState
from engine.model.heights import ceiling_planes
from engine.model.level import Viewpoint
from engine.model.objects import Object
from engine.model.trigger import Shot
from engine.sim.entity import Status
from tests.builders import EAST, NORTH, WEST, item, room, trigger
from tests.engine.rigs import (
    FLAT,
    Game,
    action,
    alternate,
    awake,
    level_with,
    moved,
    objects_with,
    pool,
)

HALL, HERO, DOOR = room(FLAT), item("hero", (1, 1)), item("door", (7, 1), WEST)
CAMERA = level_with(viewpoints=[Viewpoint("camera", "Camera", (5000, 2000, 1500), "room")])


def is_open(game):
    return game["door"].goal == 1 or game["door"].animation.name == "opening"


def visit(game, *columns):
    for x in columns:
        game.put("hero", x, 1).hold(2)
    return game


@pytest.mark.parametrize(("kind", "fires"), [("trigger", True), ("pad", False)])
def test_a_pad_needs_feet_on_the_floor(kind, fires):
    game = Game(HALL, HERO, DOOR, trigger(kind, (1, 1), "door"), changes=[moved("hero", up=900)])
    assert is_open(game.hold(5)) == fires
    assert is_open(game.hold(20))


@pytest.mark.parametrize("kind", ["heavy", "dummy", "combat"])
def test_some_triggers_ignore_a_hero_who_only_stands_there(kind):
    assert not is_open(Game(HALL, HERO, DOOR, trigger(kind, (1, 1), "door")).hold(30))


def test_a_combat_trigger_fires_once_the_pistols_are_out():
    game = Game(HALL, HERO, DOOR, trigger("combat", (1, 1), "door")).hold(1, "draw")
    assert not is_open(game.hold(17))
    assert is_open(game.hold(2))


def test_a_door_waits_for_all_five_bits_and_an_antipad_clears_one():
    pads = (
        trigger("pad", (2, 1), "door", bits=0b00011),
        trigger("pad", (3, 1), "door", bits=0b11100),
    )
    game = Game(HALL, HERO, DOOR, *pads, trigger("antipad", (4, 1), "door", bits=1))
    assert not is_open(visit(game, 2))
    assert is_open(visit(game, 3).hold(40))
    assert not is_open(visit(game, 4))


def test_a_one_shot_trigger_cannot_be_undone():
    pads = trigger("pad", (2, 1), "door", once=True), trigger("antipad", (3, 1), "door")
    assert is_open(visit(Game(HALL, HERO, DOOR, *pads), 2, 3).hold(90))


def test_a_reversed_door_starts_open_and_is_shut_by_its_trigger():
    game = Game(HALL, HERO, awake("door", (7, 1), WEST), trigger("pad", (2, 1), "door"))
    assert is_open(game.hold(40))
    assert not is_open(visit(game, 2))


@pytest.mark.parametrize("with_camera", [False, True])
def test_a_timer_runs_from_the_last_tick_on_its_pad_whatever_a_camera_does(with_camera):
    shot = [action("camera", "camera", shot=Shot(timer=2))] * with_camera
    game = Game(HALL, HERO, DOOR, trigger("pad", (1, 1), *shot, "door", timer=8), changes=[CAMERA])
    game.hold(100).put("hero", 2, 1)
    assert game.until(lambda: not is_open(game)) == 8 * 30 + 1


def test_a_camera_shows_for_its_time_and_only_from_its_sectors():
    shot = action("camera", "camera", shot=Shot(timer=2)), action("look at", "door")
    game = Game(HALL, HERO, DOOR, trigger("trigger", (1, 1), *shot), changes=[CAMERA]).hold(1)
    camera = game.world.memory.camera
    assert (camera.shown.viewpoint, camera.shown.subject) == ("camera", "door")
    assert game.until(lambda: not camera.shown.viewpoint) == 60
    assert visit(game, 2, 1) and camera.shown.viewpoint == "camera"
    assert visit(game, 2) and not camera.shown.viewpoint


def test_a_camera_that_is_for_once_is_not_shown_again():
    shot = action("camera", "camera", shot=Shot(once=True))
    game = Game(HALL, HERO, trigger("trigger", (1, 1), shot), changes=[CAMERA])
    assert game.hold(50).world.memory.camera.shown.viewpoint == "camera"
    assert not visit(game, 2, 1).world.memory.camera.shown.viewpoint


def at_a_lever(*targets, changes=(), **fields):
    switch = trigger("switch", (1, 1), *targets, source="lever", **fields)
    parts = item("hero", (1, 1), NORTH), item("lever", (1, 1), NORTH), DOOR, switch
    return Game(HALL, *parts, changes=changes).walk_up()


def test_a_lever_opens_a_door_and_shuts_it_again():
    game = at_a_lever("door")
    assert is_open(game.use().hold(30))
    assert not is_open(game.use())


def test_a_timed_lever_springs_back_and_can_be_pulled_again():
    game = at_a_lever("door", timer=3).use()
    assert is_open(game.hold(30))
    game.until(lambda: game["lever"].animation.name == "up")
    assert not is_open(game)
    assert is_open(game.hold(30).use())


def test_a_lever_under_water_is_swum_to():
    switch = replace(trigger("switch", (1, 1), "door", source="lever"), room="pool")
    sunk = [moved(name, up=-1000, room="pool") for name in ("hero", "lever")]
    parts = item("hero", (1, 1), NORTH), item("underwater-lever", (1, 1), NORTH, name="lever")
    game = Game(HALL, *parts, DOOR, changes=[pool(". .", 1), *sunk, level_with(triggers=[switch])])
    game.until(lambda: is_open(game), "action", limit=60)
    assert game.hero.z == 1536 + 108


@pytest.mark.parametrize(("lock", "key"), [("keyhole", "key"), ("puzzle-slot", "puzzle-piece")])
def test_a_lock_takes_only_its_own_key_and_keeps_it(lock, key):
    parts = item("hero", (1, 1), NORTH), item(lock, (1, 1), NORTH), item(key, (2, 1)), DOOR
    game = Game(HALL, *parts, trigger("key", (1, 1), "door", source=lock))
    assert not is_open(game.walk_up().use())
    assert game.put("hero", 2, 1).use().hero.explorer.inventory == [key]
    assert is_open(game.put("hero", 1, 1).walk_up().use().hold(10))
    assert game.hero.explorer.inventory == []
    assert game[lock].object.id == {"puzzle-slot": "filled-slot"}.get(lock, lock)


def test_a_medipack_sets_off_its_trigger_when_taken_and_heals_when_used():
    taken = trigger("pickup", (1, 1), "door", source="pack")
    game = Game(HALL, HERO, DOOR, item("small-medipack", (1, 1), name="pack"), taken)
    assert not is_open(game.hold(10))
    assert is_open(game.use()) and not game.world.is_shown(game["pack"])
    game.hold(1, "heal").hold(1).hero.health = 300
    assert game.hold(1, "heal").hold(1).hold(1, "heal").hero.health == 800


def test_a_lever_floods_the_room_and_drains_it():
    flood = alternate("room", lambda dry: replace(dry, water=True))
    game = at_a_lever(action("flip map"), action("effect", number=5), changes=[flood])
    game.reach(HeroState.DIVE, "action")
    assert (game.told("flip"), game.told("effect"), game.told("quake")) == (["on"], ["5"], [""])


def test_flip_on_and_flip_off_need_a_full_slot():
    lower = alternate(
        "room", lambda old: replace(old, ceiling_corners=ceiling_planes(old.ceiling - 4))
    )
    kinds = ("flip on", "flip map", "flip off")
    pads = [trigger("pad", (x, 1), action(kind)) for x, kind in enumerate(kinds, 2)]
    game = Game(HALL, HERO, *pads, changes=[lower])
    ceilings = [
        visit(game, x).world.terrain.ceiling_at(1500, 1, 1500, "room") for x in (2, 3, 4, 2)
    ]
    assert ceilings == [3072, 2048, 3072, 2048]


def test_an_effect_needs_a_flip_and_a_secret_or_a_track_counts_once():
    deeds = (action(kind, number=3) for kind in ("effect", "secret", "music", "end level"))
    game = Game(HALL, HERO, trigger("pad", (1, 1), *deeds)).hold(5)
    assert [game.told(kind) for kind in ("effect", "secret", "music")] == [[], ["3"], ["3"]]
    assert game.world.state.ended


def test_an_object_that_is_not_simulated_appears_when_triggered():
    parts = item("statue", (4, 1), EAST, hidden=True), trigger("pad", (2, 1), "statue")
    game = Game(HALL, HERO, *parts, changes=[objects_with(Object("statue", "Statue"))])
    assert game.hold(2)["statue"].status is Status.HIDDEN
    assert game.world.is_shown(visit(game, 2)["statue"])
