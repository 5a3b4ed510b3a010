"""Boxes, overlaps and zones, from sectors."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from editor.edits.level.portals import Opening, open_portals
from editor.edits.level.rooms import add_flip_room, change_room
from editor.edits.level.sectors import move_floor
from editor.locations import open_location
from engine.model.base import Table, frozen
from engine.model.navigation import NO_ZONE, ZoneKind
from engine.model.room import NEIGHBOURS, Flag, Side
from engine.nav.build import navigation_of
from engine.nav.zones import ZONE_STEPS, join_groups, zone_numbers
from tests.builders import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Run,
    item,
    navigation,
    project,
    reshaped,
    room,
    trigger,
)

MARKS = st.sampled_from([".", ".", ".", "1", "2", "3", "-2", "#"])


def plans(width):
    rows = st.lists(st.lists(MARKS, min_size=width, max_size=width), min_size=4, max_size=4)
    return rows.map(lambda rows: "\n".join(" ".join(row) for row in rows))


def zone_of(of, name, cell, kind=ZoneKind.GROUND_1, flipped=False):
    return navigation(of).zones_of(kind, flipped)[navigation(of).box_at(name, cell)]


@given(plans(5), plans(3), st.booleans())
def test_boxes_and_zones_agree_with_the_sectors(west, east, is_wet):
    level = project(room(west, "west"), room(east, "east", x=6, water=is_wet))
    found = navigation(level)
    floors = {
        (each.x + x, each.z + z): (int(each.floor[x, z]), each.water, found.box_at(each.id, (x, z)))
        for each in level.levels.first().rooms
        for x, z in np.ndindex(*each.size)
        if each.is_inner((x, z)) and not each.is_wall((x, z))
    }
    covered = [
        ((x, z), number, box.height)
        for number, box in enumerate(found.boxes)
        for x in range(box.min_x // 1024, box.max_x // 1024 + 1)
        for z in range(box.min_z // 1024, box.max_z // 1024 + 1)
    ]
    assert sorted(covered) == sorted((at, box, 256 * y) for at, (y, _, box) in floors.items())
    assert all(
        a in found.boxes[b].overlaps for a, box in enumerate(found.boxes) for b in box.overlaps
    )

    for kind, most in ZONE_STEPS.items():
        for start, (_, wet, box) in floors.items():
            reached = [start]
            for x, z in reached:
                for step in ((x + i, z + k) for i, k in NEIGHBOURS):
                    is_way = step in floors and floors[step][1] == wet and step not in reached
                    if is_way and 256 * abs(floors[step][0] - floors[x, z][0]) <= most:
                        reached.append(step)
            zones = found.zones_of(kind)
            assert set(reached) == {at for at in floors if zones[floors[at][2]] == zones[box]}


@given(plans(3), plans(3), st.sampled_from([(1, 1), (1, 3), (3, 2)]), st.integers(-3, 12))
def test_an_edit_gives_the_navigation_that_starting_afresh_would(west, east, cell, clicks):
    rooms = room(west, "west"), room(east, "east", x=4), room(west, "far", x=7)
    navigation(level := project(*rooms))
    edited = reshaped(level, move_floor, [cell], clicks, room="east")
    found = navigation(edited)
    assert found == navigation(pickle.loads(pickle.dumps(edited)))  # A copy has empty caches.


def test_twenty_levels_of_the_same_rooms_each_keep_their_navigation():
    base = project(room(". " * 22))
    levels = [
        replace(base.levels.first(), id=f"level-{n}", items=Table([door]))
        for n in range(20)
        for door in project(room(". " * 22), item("door", (n + 2, 1), EAST)).levels.first().items
    ]
    first, again = ([navigation_of(level, base.objects) for level in levels] for _ in range(2))
    assert all(a is b for a, b in zip(first, again, strict=True))
    doorways = [box.min_x // 1024 for it in first for box in it.boxes if box.blockable]
    assert doorways == list(range(1, 21))


def test_a_door_gets_a_blockable_box_that_does_not_split_its_zone():
    corridor = project(room(". . . ."), item("door", (3, 1)))
    assert [box.blockable for box in navigation(corridor).boxes] == [False, True, False]
    assert set(navigation(corridor).zones_of(ZoneKind.GROUND_1)) == {1}


CORRIDOR = room(". . . . . . . . .", "corridor")
SIDE_ROOMS = {"narrow": ". . .\n# . #", "wide": ". . .\n. . ."}
DOORS = {"outside": item("door", (5, 1), SOUTH), "inside": item("door", (5, 2), NORTH)}


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("plan", SIDE_ROOMS)
def test_a_shut_side_door_leaves_the_corridor_to_creatures(plan, door):
    side = room(SIDE_ROOMS[plan], "side", 4, 2)
    wolf = item("wolf", (9, 1), WEST), trigger("trigger", (1, 1), "wolf")
    game = Run(CORRIDOR, side, DOORS[door], item("hero", (1, 1)), *wolf)
    assert game.blocked_boxes() == {game.world.graph().box_of("side", (2, 1))}
    game.until(lambda: game.hero.health < 1000)


@pytest.mark.parametrize("door", DOORS)
def test_a_side_door_keeps_a_creature_in_until_it_opens(door):
    parts = CORRIDOR, room(SIDE_ROOMS["narrow"], "side", 4, 2), DOORS[door], item("wolf", (4, 3))
    triggers = trigger("trigger", (1, 1), "wolf"), trigger("pad", (2, 1), "door")
    game = Run(*parts, item("hero", (1, 1)), *triggers)
    assert {game.hold(1).sector_of("wolf")[1] for _ in range(400)} == {3}
    game.until(lambda: game.sector_of("hero") == (2, 1), "forward")
    game.until(lambda: game.hero.health < 1000)


def test_a_door_uses_the_side_that_is_marked_blockable():
    flags = np.array(CORRIDOR.flags)
    flags[5, 1] |= Flag.BLOCKABLE
    side = room(SIDE_ROOMS["narrow"], "side", 4, 2)
    found = navigation(project(replace(CORRIDOR, flags=frozen(flags)), side, DOORS["outside"]))
    blockable = [number for number, box in enumerate(found.boxes) if box.blockable]
    assert blockable == [found.box_at("corridor", (5, 1))]


def test_an_open_floor_has_the_box_under_it_and_a_flood_gives_that_its_own_zone():
    upper, lower = room(". . .", "upper"), room("-1", "lower", x=2, height=0)
    start = project(upper)
    level = replace(start.levels.first(), rooms=Table([upper, lower]))
    level = open_portals(level, "upper", [Opening(Side.FLOOR, (2, 1), "lower")])
    level = change_room(add_flip_room(level, "lower", "flooded"), "flooded", water=True)
    built = replace(start, levels=Table([level]))

    assert navigation(built).box_at("upper", (2, 1)) == navigation(built).box_at("lower", (1, 1))
    assert zone_of(built, "upper", (1, 1)) == zone_of(built, "upper", (3, 1))
    assert zone_of(built, "flooded", (1, 1)) == NO_ZONE
    places = (("upper", (1, 1)), ("flooded", (1, 1)), ("upper", (3, 1)))
    assert len({zone_of(built, *place, flipped=True) for place in places}) == 3


@pytest.mark.parametrize("name", ["rando_TEST1", "rando_TEST2"])
def test_tomb_editors_parameters_give_the_zones_that_it_stored(shared, name):
    level = open_location(shared / f"tr1/levels/{name}.PHD").project.levels.first()
    boxes, is_wet, is_steep = level.navigation.boxes, {}, {}
    for each in level.rooms:  # Tomb Editor goes by the first room that lists a box.
        for cell, box in np.ndenumerate(level.navigation.rooms[each.id].of_sector):
            is_wet.setdefault(box, each.water)
            is_steep.setdefault(box, np.abs(each.floor_slope[cell]).max() > 2)
    # Its walkers step one click and keep off steep floors, and its fliers go anywhere.
    links = [(a, b) for a, box in enumerate(boxes) for b in box.overlaps]
    walks = [
        (a, b)
        for a, b in links
        if abs(boxes[a].height - boxes[b].height) <= 256 and is_wet[a] == is_wet[b]
        if not (is_steep[a] or is_steep[b])
    ]
    on_foot, in_flight = (
        zone_numbers(join_groups(np.arange(len(boxes)), *np.array(it).T), np.ones(len(boxes), bool))
        for it in (walks, links)
    )
    for stored in level.navigation.zones:
        assert stored.of_box == (in_flight if stored.kind is ZoneKind.FLY else on_foot)
