"""What must hold for any rooms, any buttons and any edit."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from editor.render.chase_camera import ChaseCamera
from engine.game.rooms import RoomGame
from engine.model.base import Table, frozen
from engine.model.buttons import ROOM_BUTTONS
from engine.model.heights import floor_planes
from engine.model.room import Flag
from engine.terrain.sector import WALL
from tests.builders import item, room, starter, trigger
from tests.engine.rigs import Game, action, alternate, awake, level_with, pool, sloped

SIDE = 4
KINDS = [kind.id for kind in starter().objects.by_id() if kind.id != "hero"]

marks = st.sampled_from([".", ".", ".", "1", "2", "3", "5", "7", "n", "#"])
plans = st.lists(marks, min_size=SIDE * SIDE, max_size=SIDE * SIDE)
sectors = st.tuples(st.integers(1, SIDE), st.integers(1, SIDE))
yaws = st.integers(-32768, 32767)
presses = st.sets(st.sampled_from(ROOM_BUTTONS), max_size=3) | st.sampled_from(
    [{"forward"}, {"forward", "jump"}, {"forward", "action"}, {"forward", "left"}]
)
inputs = st.lists(st.tuples(st.integers(1, 40), presses), min_size=6, max_size=14)


@st.composite
def games(draw, kinds=()):
    """Two rooms side by side, a pool under the first, and a pad that flips the map."""

    def any_room(name, x):
        cells = draw(plans)
        cells[-SIDE] = "."
        rows = (" ".join(cells[n : n + SIDE]) for n in range(0, len(cells), SIDE))
        return room("\n".join(rows), name, x)

    parts = [sloped(any_room("room", 1), draw(st.integers(-3, 3)), 2), any_room("east", SIDE + 1)]
    parts.append(item("hero", (1, 1), draw(yaws)))
    changes = [pool(". .\n. .", 3)]
    if kinds:
        for number in range(6):
            kind, at = draw(st.sampled_from(kinds)), draw(sectors)
            parts.append(awake(kind, at, draw(st.integers(-2, 1)) * 16384, name=f"item-{number}"))
            parts.append(trigger("dummy", at, f"item-{number}"))
        parts.append(trigger("pad", (2, 1), action("flip map")))
        changes.append(alternate("east", lambda dry: replace(dry, water=True)))
    return Game(*parts, changes=changes)


def ticks(game, script):
    for count, buttons in script:
        for _ in range(count):
            yield game.hold(1, *buttons)


def is_in_the_open(game, x, y, z, start):
    terrain = game.world.terrain
    name, _, floor, ceiling = terrain.probe(int(x), int(y), int(z), start)
    home = terrain.rooms[name]
    return home.is_inner(home.cell_at(x, z)) and floor != WALL and floor <= y <= ceiling


def summary(game):
    entities = game.world.state.entities.values()
    places = [(e.id, e.x, e.y, e.z, e.yaw, e.animation.id, e.frame, e.health) for e in entities]
    return places, game.world.state.rng.seed, game.blocked_boxes()


@settings(max_examples=80)
@given(games(), inputs)
def test_no_input_takes_the_hero_through_a_wall_or_out_of_the_rooms(game, script):
    hero, before = game.hero, (game.hero.x, game.hero.z)
    for _ in ticks(game, script):
        # Afloat, its position is at the surface. Elsewhere it may be a step into a floor.
        assert any(is_in_the_open(game, hero.x, hero.y + up, hero.z, hero.room) for up in (0, 400))
        assert abs(hero.x - before[0]) + abs(hero.z - before[1]) < 700
        before = (hero.x, hero.z)


@settings(max_examples=15)
@given(games(), inputs)
def test_the_chase_camera_stays_inside_the_rooms(game, script):
    chase = ChaseCamera(RoomGame(game.world), game.hero)
    for _ in ticks(game, script):
        # When the hero drops into the pool, the camera is still in the room above.
        eye = chase.follow(RoomGame(game.world), game.hero).eye
        assert any(is_in_the_open(game, *eye, start) for start in (game.hero.room, "room"))


@given(games(KINDS), inputs, inputs)
def test_a_restored_snapshot_goes_on_as_the_run_did(game, first, then):
    list(ticks(game, first))
    snapshot = game.world.snapshot()
    run = [summary(game) for _ in ticks(game, then)]
    game.world.restore(snapshot)
    assert [summary(game) for _ in ticks(game, then)] == run


def _level(of, **tables):
    return replace(of, levels=Table([replace(of.levels.first(), **tables)]))


def _each_room(change):
    return lambda of: level_with(rooms=map(change, of.levels.first().rooms))(of)


EDITS = [
    _each_room(lambda old: replace(old, x=old.x + 3)),
    _each_room(
        lambda old: replace(old, floor_corners=floor_planes(old.floor + 5, old.floor_slope))
    ),
    _each_room(lambda old: replace(old, water=not old.water)),
    _each_room(lambda old: replace(old, flags=frozen(old.flags | Flag.WALL))),
    lambda of: _level(of, rooms=of.levels.first().rooms.without("room")),
    lambda of: _level(of, rooms=of.levels.first().rooms.without("pool", "east")),
    lambda of: _level(of, items=of.levels.first().items.without("item-0", "item-3")),
    lambda of: _level(of, items=of.levels.first().items.without("hero")),
    lambda of: replace(of, objects=of.objects.without(*KINDS[::2])),
    lambda of: replace(of, objects=Table(replace(k, animations=Table()) for k in of.objects)),
    lambda of: replace(of, objects=Table(replace(k, behaviour="explorer") for k in of.objects)),
    lambda of: replace(of, objects=Table(replace(k, behaviour="boulder") for k in of.objects)),
]


@given(games(KINDS), inputs, st.lists(st.sampled_from(EDITS), min_size=1, max_size=3))
def test_the_game_goes_on_through_any_edit_and_its_undoing(game, script, edits):
    original, count = game.world.project, sum(ticks for ticks, _ in script)
    for edit in (*edits, lambda _: original):
        list(ticks(game, script))
        game.world.set_project(edit(game.world.project))
    assert game.hold(30).world.state.tick == count * (len(edits) + 1) + 30
    assert game.hero.object is original.objects["hero"]


def test_a_hero_who_is_walled_in_is_put_on_the_nearest_floor():
    game = Game(room(". . ."), item("hero", (1, 1))).hold(3)
    game.world.set_project(level_with(rooms=[room("# . .")])(game.world.project))
    assert game.hold(3).sector_of("hero") == (2, 1)
