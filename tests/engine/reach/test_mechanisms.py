"""The reach search among moving floors, traps, water and rooms that lie on each other."""

import pytest
from msgspec.structs import replace

from editor.locations import open_location
from engine.model.heights import floor_planes
from engine.reach.report import Finish
from samples.workshop.sector_maps import link_floors
from tests.builders import item, project, room, trigger
from tests.engine.reach.levels import EAST, HERO, NORTH, SOUTH, WEST, course, door, end_at, search
from tests.engine.rigs import awake, changed, level_with, moved, objects_with, pool

pytestmark = pytest.mark.long
CHASM = ". . " + "-30 " * 6 + ". ."


def finish(level):
    report = search(level)
    return report.finish if report.finish is Finish.FOUND else report.obstacle.reason


def over_chasm(kind, up, trigger_kind):
    names = {x: f"{kind}-{x}" for x in range(3, 9)}
    parts = [item(kind, (x, 1), name=name) for x, name in names.items()]
    parts += [trigger(trigger_kind, (x, 1), name) for x, name in names.items()]
    return course(CHASM, *parts, changes=[moved(name, up) for name in names.values()])


def test_a_bridge_is_walked_and_crumbling_floors_are_run_over():
    assert finish(over_chasm("bridge", 30 * 256, "dummy")) is Finish.FOUND
    assert finish(over_chasm("crumbling-floor", 28 * 256, "trigger")) is Finish.FOUND


def test_a_lift_carries_the_hero_to_a_ledge():
    lift = item("lift", (3, 1)), trigger("trigger", (3, 1), "lift")
    assert finish(course(". . . 13 13", *lift)) is Finish.FOUND


def test_a_lever_puts_out_a_flame_in_a_low_passage():
    flame = awake("flame-emitter", (4, 1), NORTH)
    lever = item("lever", (1, 1), SOUTH), trigger("switch", (1, 1), "flame-emitter", source="lever")
    assert finish(course(". " * 7, flame, height=4)) is not Finish.FOUND
    assert finish(course(". " * 7, flame, *lever, height=4)) is Finish.FOUND


@pytest.mark.parametrize("trap", ["blade", "teeth", "dart-emitter"])
def test_the_route_gets_through_a_row_of_traps(trap):
    traps = [
        awake(trap, (x, 1), NORTH if "dart" in trap else EAST, name=f"{x}") for x in (3, 5, 7, 9)
    ]
    assert finish(course(". " * 11, *traps)) is Finish.FOUND


def test_the_route_steps_aside_for_a_boulder():
    plan = "# # . # # # # # # # # #\n. . . . . . . . . . . ."
    boulder = item("boulder", (11, 1), WEST), trigger("trigger", (3, 1), "boulder")
    assert finish(course(plan, *boulder, height=5)) is Finish.FOUND


def test_a_pad_opens_a_timed_door_beyond_a_pit():
    level = course(". . . . -30 -30 . . . . .", door(9), trigger("pad", (2, 1), "door", timer=6))
    assert finish(level) is Finish.FOUND


def test_an_underwater_lever_and_a_pick_up_on_the_bed_are_used():
    level = changed(course(". " * 9, door(7)), [pool(". . .", 2)])
    lever = replace(
        item("underwater-lever", (0, 0), SOUTH), room="pool", position=(3584, -1280, 1536)
    )
    treasure = replace(item("treasure", (0, 0)), room="pool", position=(2560, -2048, 1536))
    switch = replace(trigger("switch", (2, 1), "door", source=lever.id), room="pool")
    report = search(level_with(items=[lever, treasure], triggers=[switch])(level))
    assert (report.finish, set(report.used)) == (Finish.FOUND, {"underwater-lever", "treasure"})


@pytest.mark.parametrize(("height", "is_found"), [(7, True), (8, False)])
def test_the_room_above_is_climbed_into_through_its_floor(height, is_found):
    lower = room(". . .", height=height)
    upper = room(". . . .", "upper", 3, height=20)
    upper = replace(upper, floor_corners=floor_planes(upper.floor + height))
    exit_above = replace(end_at(4), room="upper")
    level = level_with(rooms=link_floors(upper, lower), triggers=[exit_above])(project(lower, HERO))
    assert (finish(level) is Finish.FOUND) == is_found


def test_a_relic_on_a_pedestal_is_taken():
    level = course(". . . .", item("scion", (3, 1)), changes=[moved("scion", 640)])
    assert search(level).used == ("scion",)


def test_the_route_fetches_a_medipack_that_it_cannot_do_without():
    plan = ". # # # # # # # #\n. -16 -32 -48 -64 -80 -96 -112 -112"
    medipack = item("large-medipack", (1, 2))
    assert finish(course(plan)) is not Finish.FOUND
    assert any("heal" in it.buttons for it in search(course(plan, medipack)).inputs)


def test_the_real_heroine_stops_short_of_a_trapdoor_that_opens_under_her(shared):
    objects = open_location(shared / "tr1/levels/rando_TEST1.PHD").project.objects
    heroine = replace(next(it for it in objects if it.behaviour == "explorer"), id="hero")
    opens = replace(trigger("trigger", (1, 1), "trapdoor"), room="pool")
    changes = [pool(".", 3, 9, water=False), level_with(triggers=[opens]), objects_with(heroine)]
    assert finish(course(". " * 8, item("trapdoor", (3, 1)), changes=changes)) is Finish.FOUND
