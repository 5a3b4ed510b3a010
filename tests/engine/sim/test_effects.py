"""The numbered effects, from triggers and from animations, and the music that triggers ask for."""

import pytest
from msgspec.structs import replace

from engine.game.rooms import RoomGame
from engine.model import effects
from engine.model.commands import Effect
from engine.model.explorer import Hands, HeroState
from engine.sim.rng import TombRng
from tests.builders import NORTH, item, room, starter, trigger
from tests.engine.rigs import FLAT, Game, action, awake, objects_with

HALL, HERO = room(FLAT), item("hero", (1, 1))


def flipping(number, *more):
    actions = action("flip map"), action("effect", number=number)
    return Game(HALL, HERO, trigger("trigger", (1, 1), *actions), *more)


def timeline(game, kind):
    return [(it.tick - 1, it.subject) for it in game.events if it.kind == kind]


def draws(game):
    """Count the numbers that the logic has drawn."""
    rng, count = TombRng(), 0
    while rng.seed != game.world.state.rng.seed:
        rng.roll()
        count += 1
    return count


def with_effect(name, number, animation=None):
    """A change that puts an effect on frame 3 of an animation, by default the first."""
    obj = starter().objects[name]
    old = obj.roles[animation] if animation else obj.animations.first()
    frames = list(old.frames)
    frames[3] = replace(frames[3], commands=(Effect(number),))
    animations = obj.animations.put(replace(old, frames=tuple(frames)))
    return objects_with(replace(obj, animations=animations))


@pytest.mark.parametrize(
    ("number", "ticks", "sounds", "drawn"),
    [
        (5, 105, [(0, 99), (3, 147), (20, 70), (35, 99), (50, 70), (70, 70)], 150),
        (6, 122, [], 0),
        (7, 1, [(0, 117)], 0),
        (8, 6, [(5, 119)], 0),
        (9, 122, [(0, 161)], 0),
        (10, 122, [], 0),
        (11, 1, [(0, 170)], 45),
        (15, 55, [(0, 173), (54, 33)], 0),
        (16, 127, [], 0),
    ],
)
def test_a_flip_effect_keeps_its_timetable(number, ticks, sounds, drawn):
    game = flipping(number).hold(1).put("hero", 3, 1)
    game.until(lambda: RoomGame(game.world).flip_effect() is None)
    assert game.world.state.tick == ticks
    assert timeline(game, "sound") == [(tick, f"sound-{it}") for tick, it in sounds]
    assert draws(game.hold(60)) == drawn


def test_a_shake_begins_a_tick_after_its_effect_and_dies_down():
    game = flipping(effects.EXPLOSION).hold(1)
    assert draws(game) == 0
    offsets = [RoomGame(game.hold(1).world).camera_offset() for _ in range(16)]
    assert 5 < max(map(abs, offsets[0])) <= 38
    assert max(map(abs, offsets[14])) <= 3 and offsets[15] == (0, 0, 0)


def test_flicker_flips_five_more_times_and_so_ends_unflipped():
    game = flipping(effects.FLICKER).hold(1).put("hero", 3, 1).hold(200)
    assert [tick for tick, _ in timeline(game, "flip")] == [0, 90, 92, 105, 107, 126]
    assert not game.world.memory.flipped


def test_a_flood_comes_nearer_for_a_second_and_then_goes_away():
    game = flipping(effects.FLOOD)
    distances = [RoomGame(game.hold(1).world).drone_distance() for _ in range(130)]
    assert (distances[0], distances[30], distances[120]) == (3000, 0, 9000)
    assert len(game.told("drone")) == 121


def test_an_effect_with_no_end_runs_on_every_tick():
    game = flipping(effects.FLIP_MAP).hold(1).put("hero", 3, 1).hold(9)
    assert len(game.told("flip")) == 11
    game = flipping(effects.FREE_HANDS).hold(2, "draw").hold(40)
    assert game.hero.explorer.hands is Hands.FREE


def test_an_effect_needs_a_flip_and_the_why_panel_says_so():
    game = Game(HALL, HERO, trigger("trigger", (1, 1), action("effect", number=5))).hold(5)
    reasons = RoomGame(game.world).why_trigger(game.world.level.triggers.first())
    assert any("effect Earthquake: that needs a flip" in it for it in reasons)
    assert not game.told("sound")


def test_a_rewind_takes_an_effect_back():
    game = flipping(effects.EARTHQUAKE).hold(10)
    before = game.world.snapshot()
    first = game.world.run(set(), 100), game.world.state.rng.seed
    game.world.restore(before)
    assert (game.world.run(set(), 100), game.world.state.rng.seed) == first


def test_stand_normally_ends_the_move_that_it_is_in():
    game = Game(HALL, HERO, changes=[with_effect("hero", effects.STAND_NORMALLY, "roll")])
    game.hold(2).hold(1, "roll").hold(4)
    assert (game.hero.state, game.hero.animation.name) == (HeroState.STAND, "stand")
    assert game.hero.yaw == HERO.yaw


@pytest.mark.parametrize(("number", "kind"), [(1, "quake"), (3, "bubbles"), (4, "end")])
def test_an_object_with_no_behaviour_runs_its_effects_and_draws_nothing(number, kind):
    def inert(of):
        return objects_with(replace(of.objects["blade"], behaviour=""))(of)

    def looping(of):
        blade = of.objects["blade"]
        first = blade.animations.first()
        frame = replace(first.frames[0], commands=(Effect(number),))
        animations = blade.animations.put(replace(first, frames=(first.frames[0], frame)))
        return objects_with(replace(blade, animations=animations))(of)

    game = Game(HALL, HERO, awake("blade", (5, 1), NORTH), changes=[inert, looping]).hold(10)
    assert game.told(kind) and draws(game) == 0


def music(kind, x, number, **fields):
    return trigger(kind, (x, 1), action("music", number=number), **fields)


def tracks_at(game, *columns):
    heard = (RoomGame(game.put("hero", x, 1).hold(2).world).music() for x in columns)
    return [it and it[0] for it in heard]


def test_no_track_plays_twice_in_a_row_even_after_a_secret():
    secret = trigger("trigger", (4, 1), action("secret"))
    game = Game(HALL, HERO, music("trigger", 2, 7), music("trigger", 3, 8), secret)
    assert tracks_at(game, 1, 2, 1, 2, 3, 2, 4, 2) == [None, 7, 7, 7, 8, 7, 13, 13]
    assert game.told("music") == ["7", "8", "7"]


def test_an_antipad_stops_its_track_and_track_0_stops_any():
    pads = music("antipad", 3, 8), music("antipad", 4, 7), music("antipad", 5, 0)
    game = Game(HALL, HERO, music("trigger", 2, 7), *pads, music("trigger", 6, 5))
    assert tracks_at(game, 2, 3, 4, 2, 5, 6, 2) == [7, 7, None, None, None, None, 7]


def test_the_last_hint_waits_for_the_climb_out_and_then_ends_the_level():
    game = Game(HALL, HERO, music("trigger", 1, 50, once=True)).hold(200)
    assert not game.told("music")
    game.world.memory.tracks.edit(50).one_shot_fired = True
    assert not game.hold(119).told("end") and game.hold(1).told("end")
