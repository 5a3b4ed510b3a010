"""The reach search on both sides of each of the hero's limits."""

import pytest
from msgspec.structs import replace

from engine.model.heights import ceiling_planes, floor_planes
from engine.reach.level_reach import LevelReach
from engine.reach.report import Finish
from samples.workshop.sector_maps import link_floors
from tests.builders import item, project, room
from tests.engine.reach.levels import HERO, course, end_at, search, with_room
from tests.engine.rigs import level_with, molten, sloped


def reason(report):
    assert report.finish is Finish.NONE_FOUND and not report.inputs
    return report.obstacle.reason


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_gap_of_up_to_three_sectors_is_jumped(width):
    report = search(course(f". . {'-30 ' * width} . ."))
    assert report.finish is Finish.FOUND and not report.soft_locks
    assert any("jump" in it.move for it in report.route)
    assert report.deaths


def test_a_gap_of_four_sectors_is_not():
    report = search(course(". . -30 -30 -30 -30 . ."))
    assert "gap of 4 sectors; the best jump falls" in reason(report)
    assert report.obstacle.frontier.cell == (2, 1)


@pytest.mark.parametrize("clicks", range(1, 8))
def test_a_ledge_of_up_to_seven_clicks_is_climbed(clicks):
    assert search(course(f". . {clicks} {clicks}")).finish is Finish.FOUND


def test_a_ledge_of_eight_clicks_is_not():
    assert reason(search(course(". . 8 8"))) == "The end is 8 clicks up; the hero reaches 7."


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        (". . 8 . . . .", "The end is beyond a ledge that is 8 clicks up"),
        (". . -40 -40 6 6", "across a gap of 2 sectors, and 6 clicks up"),
        (". . -40 -40 -40 -40 -8 -8", "across a gap of 4 sectors, and 8 clicks down"),
        (". " + "-19 " * 7 + "-38 " * 7, "too little health"),
    ],
)
def test_the_reason_names_what_stops_the_hero(plan, words):
    assert words in reason(search(course(plan, height=12)))


def test_a_long_drop_is_survived_only_from_a_hang():
    report = search(course(". . -20 -20 -20 -20 -20 -20"))
    assert [it.move for it in report.route if it.move != "step"] == ["hop back and grab", "drop"]
    assert "22 clicks down" in reason(search(course(". . -22 -22 -22 -22 -22 -22")))


def test_a_jump_goes_from_corner_to_corner():
    report = search(course("-30 -30 . -30\n-30 -30 -30 -30\n. -30 -30 -30", end_at(3, 3)))
    assert report.finish is Finish.FOUND


def test_a_shimmy_passes_what_no_jump_does():
    def crevice(hall):
        ceilings = hall.ceiling.copy()
        ceilings[:, 2] = 7
        return replace(hall, ceiling_corners=ceiling_planes(ceilings))

    plan = "6 " * 9 + "\n. . -30 -30 -30 -30 -30 . ."
    report = search(course(plan, changes=[with_room(crevice)]))
    assert sum(it.move == "shimmy" for it in report.route) == 6


def test_a_jump_off_a_slide_clears_a_pit():
    slide = with_room(lambda it: sloped(it, -4, 2, 3))
    report = search(course("8 8 4 -30 -30 . .", changes=[slide]))
    assert report.finish is Finish.FOUND


def test_a_slide_into_a_wall_is_a_soft_lock():
    slide = with_room(lambda it: sloped(it, 4, 3))
    (lock,) = search(course(". . . . . .", changes=[slide])).soft_locks
    assert "sliding or falling for ever" in lock.reason


def test_a_steep_top_is_climbed_onto_from_a_hang():
    slope = with_room(lambda it: sloped(it, -4, 3))
    assert search(course(". . 7 . . .", changes=[slope])).finish is Finish.FOUND


def test_lava_is_jumped_and_spikes_are_walked_through():
    for width, finish in ((2, Finish.FOUND), (4, Finish.NONE_FOUND)):
        lava = with_room(lambda it, width=width: molten(it, *range(3, 3 + width)))
        assert search(course(". " * (width + 4), changes=[lava])).finish is finish
    spikes = [item("spikes", (x, 1), name=f"spikes-{x}") for x in range(2, 9)]
    report = search(course(". " * 10, *spikes))
    assert "walk" in [it.move for it in report.route]


def tunnel(length):
    """Two shafts that a flooded tunnel joins."""
    shaft = room(f". . {'# ' * (length - 2)} . .", height=12)
    water = room(". " * length, "water", 2, height=0, water=True)
    water = replace(water, floor_corners=floor_planes(water.floor - 4))
    level = project(shaft, HERO, end_at(length + 2))
    return level_with(rooms=link_floors(level.levels.first().rooms["room"], water))(level)


def test_a_tunnel_is_swum_only_while_the_air_lasts():
    assert search(tunnel(70)).finish is Finish.FOUND
    assert "than the hero's air lasts" in reason(search(tunnel(110)))


def test_the_hero_climbs_out_where_the_water_goes_on_under_the_bank():
    water = room(". " * 10, "water", height=0, water=True)
    water = replace(water, floor_corners=floor_planes(water.floor - 8))
    level = course("1 1 . # # # # . 1 1")
    level = level_with(rooms=link_floors(level.levels.first().rooms["room"], water))(level)
    report = search(level)
    assert (report.finish, report.soft_locks) == (Finish.FOUND, ())


def test_a_level_without_an_end_still_says_what_is_reached():
    report = search(
        project(room(". . 9"), HERO, item("key", (2, 1)), item("key", (3, 1), name="far"))
    )
    assert (report.finish, report.used) == (Finish.NO_EXIT, ("key",))
    assert [it.reason for _, it in report.unused] == ["far is 9 clicks up; the hero reaches 7."]


def test_time_can_run_out():
    report = LevelReach(course(". . . ."), "level").run(lambda: True)
    assert (report.finish, report.is_complete) == (Finish.OUT_OF_TIME, False)
