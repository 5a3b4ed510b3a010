"""Folds, diagonal steps and walls, and half-open portals, as the game meets them."""

from functools import partial

import pytest
from msgspec.structs import replace

from editor.edits.level.corners import set_corner, set_diagonal, set_diagonal_wall
from editor.edits.level.portal_settings import set_opacity, set_open_half
from editor.edits.level.rooms import move_room
from editor.edits.paths import in_level
from engine.model.heights import Corner, Diagonal
from engine.model.navigation import NO_BOX, ZoneKind
from engine.model.room import Flag, Opacity, Side
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL
from tests.builders import item, navigation, project, reshaped, room, trigger
from tests.engine.rigs import Game, action, alternate, changed, pool

HALL, HERO, MIDDLE = room(". . .\n" * 3), item("hero", (1, 1)), [(2, 2)]
NEAR = {
    Corner.NORTH_WEST: (2048 + 128, 3072 - 128),
    Corner.NORTH_EAST: (3072 - 128, 3072 - 128),
    Corner.SOUTH_EAST: (3072 - 128, 2048 + 128),
    Corner.SOUTH_WEST: (2048 + 128, 2048 + 128),
}
"""A point near each corner of the middle sector."""


def floors(of):
    terrain = RoomTerrain(of.levels.first().layout())
    return [terrain.floor_at(x, 2000, z, "room") for x, z in NEAR.values()]


def raised(corner, height=512, of=None):
    return reshaped(of or project(HALL, HERO), set_corner, MIDDLE, Side.FLOOR, corner, height)


def over_a_pit():
    return changed(project(HALL, HERO), [pool(".\n.", 2, water=False)])


def half_open(half):
    edit = partial(set_open_half, room_id="room", cells=MIDDLE, side=Side.FLOOR, half=half)
    return in_level("level", edit)(over_a_pit())


def test_a_raised_corner_lifts_its_own_half_until_the_fold_is_turned():
    folded = raised(Corner.NORTH_EAST)
    assert floors(folded) == pytest.approx([0, 384, 0, 0], abs=2)
    turned = reshaped(folded, set_diagonal, MIDDLE, Side.FLOOR, Diagonal.FOLD_SW_NE)
    assert floors(turned) == pytest.approx([64, 448, 64, 64], abs=2)


def test_a_floor_can_lie_between_clicks():
    level = project(HALL, HERO)
    for corner in Corner:
        level = raised(corner, 96, level)
    assert floors(level) == [96] * 4
    assert not level.levels.first().rooms["room"].floor_diagonal.any()


@pytest.mark.parametrize("half", Corner)
def test_a_step_a_wall_and_a_portal_take_just_their_half(half):
    flat = project(HALL, HERO)
    step = raised(half, 512, reshaped(flat, set_diagonal, MIDDLE, Side.FLOOR, Diagonal.step(half)))
    wall = reshaped(flat, set_diagonal_wall, MIDDLE, half)
    for level, height in ((step, 512), (wall, WALL), (half_open(half), -2048)):
        assert (floors(level)[half], floors(level)[half.opposite]) == (height, 0)
        assert navigation(level).box_at("room", (2, 2)) != NO_BOX


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_shapes_turn_with_their_room(quarters, mirror):
    ladder = replace(HALL, flags=HALL.flags | Flag.CLIMB_EAST)
    shapes = (
        raised(Corner.NORTH_EAST, of=project(ladder, HERO)),
        reshaped(project(ladder, HERO), set_diagonal_wall, MIDDLE, Corner.NORTH_EAST),
    )
    corner = Corner(((Corner.NORTH_WEST if mirror else Corner.NORTH_EAST) + quarters) % 4)
    ladders = [Flag.CLIMB_EAST, Flag.CLIMB_SOUTH, Flag.CLIMB_WEST, Flag.CLIMB_NORTH]
    for level in shapes:
        turn = partial(move_room, room_id="room", quarters=quarters, mirror=mirror)
        turned = in_level("level", turn)(level)
        assert floors(turned)[corner] == pytest.approx(floors(level)[Corner.NORTH_EAST], abs=2)
        assert floors(turned)[corner.opposite] == 0
        flags = turned.levels.first().rooms["room"].flags
        assert flags[1, 1] == ladders[(quarters + 2 * mirror) % 4]


def test_a_solid_portal_carries_the_hero():
    level = over_a_pit()
    (portal,) = level.levels.first().rooms["room"].portals
    shut = partial(set_opacity, room_id="room", portal=portal, opacity=Opacity.SOLID)
    assert (floors(level), floors(in_level("level", shut)(level))) == ([-2048] * 4, [0] * 4)


def test_each_ground_zone_climbs_one_click_more():
    stairs = navigation(project(room("0 1 3 6 10", height=20)))
    counts = {kind: len(set(stairs.zones_of(kind))) for kind in ZoneKind}
    assert list(counts.values()) == [4, 3, 2, 1, 1]


def test_a_flip_slot_swaps_only_its_own_group():
    rooms = [replace(room(". .", name, x), flip_group=x) for name, x in (("a", 1), ("b", 3))]
    floods = [alternate(name, partial(replace, quicksand=True)) for name in "ab"]
    pad = trigger("pad", (2, 1), action("flip map", number=3))
    game = Game(*rooms, HERO, pad, changes=floods)
    game.until(lambda: game.told("flip"), "forward")
    game.hold(5)
    assert game.told("flip") == ["on"]
    assert [game.world.terrain.rooms[name].id for name in "ab"] == ["a", "b-flipped"]
