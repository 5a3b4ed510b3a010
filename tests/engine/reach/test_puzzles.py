"""The reach search among doors, keys, timers, blocks and flips, and their soft locks."""

import pytest
from msgspec.structs import replace

from editor.edits.level.sectors import move_floor
from editor.edits.paths import in_level, setting
from engine.model.heights import ceiling_planes, floor_planes
from engine.play import play_level
from engine.reach.level_reach import LevelReach
from engine.reach.memory import memory_after_edit
from engine.reach.report import Finish, Place
from tests.builders import item, project, reshaped, room, starter, trigger
from tests.engine.reach.levels import HERO, NORTH, SOUTH, course, door, end_at, search, with_room
from tests.engine.rigs import action, alternate, awake


def lever(x, *targets, name="lever", **fields):
    return item("lever", (x, 1), SOUTH, name), trigger(
        "switch", (x, 1), *targets, source=name, **fields
    )


def keyhole(x, target="door"):
    return item("keyhole", (x, 1), SOUTH), trigger("key", (x, 1), target, source="keyhole")


def test_a_key_opens_its_door_unless_it_is_behind_it():
    def level(key_at):
        return course(". " * 8, door(4), *keyhole(3), item("key", (key_at, 1)))

    report = search(level(2))
    assert (report.finish, report.used, report.soft_locks) == (Finish.FOUND, ("key", "keyhole"), ())
    assert {it.place.cell[0] for it in report.reached if it.needs == "keyhole"} == {4, 5, 6, 7}
    assert search(level(6)).obstacle.reason == (
        "The end is behind door. door needs key, which is behind door itself."
    )


def test_a_key_that_is_too_high_is_named():
    report = search(course("9 # # # # #\n. . . . . .", door(4), *keyhole(3), item("key", (1, 2))))
    assert report.obstacle.reason.endswith("needs key, which is 9 clicks up; the hero reaches 7.")
    assert [name for name, _ in report.unused] == ["key", "keyhole"]


def test_a_key_can_be_used_up_in_the_wrong_keyhole():
    other = item("keyhole", (2, 1), SOUTH, "other")
    report = search(course(". " * 7, item("key", (1, 1)), other, *keyhole(3), door(5)))
    assert [it.reason for it in report.soft_locks] == [
        "other can use up a key or a piece that is needed elsewhere."
    ]


def test_the_reason_names_a_lever_behind_its_door_or_a_block_in_the_way():
    ((_, why),) = search(course(". " * 8, door(4), *lever(6, "door"))).unused
    assert why.reason == "lever is behind door. door needs lever itself."
    report = search(course(". " * 6, item("push-block", (3, 1)), height=4))
    assert "behind push-block, which cannot be moved" in report.obstacle.reason


def test_a_door_may_need_several_levers():
    levers = [*lever(1, "door", name="a", bits=3), *lever(2, "door", name="b", bits=12)]
    assert "five code bits" in search(course(". " * 7, door(5), *levers)).obstacle.reason
    assert search(course(". " * 7, door(5), *levers, *lever(3, "door", name="c", bits=16))).inputs


@pytest.mark.parametrize(("seconds", "is_won"), [(9, False), (12, True)])
def test_a_timed_door_is_raced_for(seconds, is_won):
    report = search(course(". " * 16, door(13), *lever(1, "door", timer=seconds)))
    (run,) = report.timed
    assert (report.finish is Finish.FOUND, run.ticks, report.soft_locks) == (
        is_won,
        30 * seconds,
        (),
    )
    if is_won:
        assert 12 * 1024 / 47 < run.best <= run.ticks
    else:
        assert "shuts after 9 s" in report.obstacle.reason


@pytest.mark.parametrize(("seconds", "is_won"), [(5, False), (16, True)])
def test_a_key_is_fetched_from_behind_a_timed_door(seconds, is_won):
    plan = ". . . . . # #\n. # # # # # #\n. . . . . . ."
    closet = (
        door(3, "closet", 3),
        item("key", (5, 3)),
        trigger("pad", (1, 3), "closet", timer=seconds),
    )
    report = search(course(plan, *closet, door(5), *keyhole(3)))
    assert "key" in report.used and (report.finish is Finish.FOUND) == is_won
    assert bool(report.soft_locks) == is_won  # The door can shut with the hero inside.


def test_a_race_may_end_the_level_just_behind_its_door():
    report = search(course(". . . -30 -30 . . . .", door(8), *lever(1, "door", timer=9)))
    assert (report.finish, report.soft_locks) == (Finish.FOUND, ())
    assert report.timed[0].best < 9 * 30


def test_a_race_turns_its_corners_at_a_run():
    plan = ". . . . . # # #\n. # # # . # # #\n. # # # . . . ."
    assert search(course(plan, door(6), *lever(1, "door", timer=9))).finish is Finish.FOUND


def test_a_race_crosses_a_hall_in_a_straight_line():
    plan = ". . . . . . . . . . .\n" + ". . . . . . . . # # #\n" * 7
    parts = HERO, end_at(11, 8), door(9, z=8), *lever(1, "door", timer=11)
    assert search(project(room(plan), *parts)).finish is Finish.FOUND


def test_a_timed_door_is_named_when_it_shuts_the_hero_in():
    level = course(". " * 12, door(4), door(9, "far"), *lever(1, "door", "far", timer=10))
    (lock,) = search(level).soft_locks
    assert "shut in room when the timer of door runs out" in lock.reason


def test_a_pad_that_shuts_the_door_is_jumped_over():
    level = course(". " * 9, door(7), *lever(1, "door"), trigger("antipad", (4, 1), "door"))
    assert search(level).finish is Finish.FOUND


def test_a_one_shot_timed_door_is_a_soft_lock():
    report = search(course(". " * 8, door(5), *lever(1, "door", timer=8, once=True)))
    assert report.finish is Finish.FOUND
    assert [(it.item, "timer" in it.reason) for it in report.soft_locks] == [("door", True)]


@pytest.mark.parametrize(("depth", "cells"), [(7, []), (8, [[(3, 1), (4, 1)]])])
def test_a_pit_with_no_way_out_is_a_soft_lock(depth, cells):
    report = search(course(f". . -{depth} -{depth} . ."))
    assert [sorted(it.cell for it in lock.places) for lock in report.soft_locks] == cells


def test_a_recording_leads_into_a_soft_lock_and_it_can_be_meant():
    level = course(". . -9 -9 . .")
    reach = LevelReach(level, "level")
    (lock,) = reach.run().soft_locks
    world = play_level(level, "level")
    for hold in reach.inputs_into(lock.key):
        world.run(hold.buttons, hold.ticks)
    assert world.state.hero.y == -9 * 256 and world.state.hero.health > 0
    meant = in_level("level", setting(meant_soft_locks=(lock.key,)))(level)
    assert [it.is_meant for it in (lock, *search(meant).soft_locks)] == [False, True]


def test_a_one_way_drop_before_a_key_is_a_soft_lock():
    plan = "9 9 9 . . . . ."
    report = search(course(plan, door(6), *keyhole(5), item("key", (2, 1))))
    assert report.finish is Finish.FOUND and report.one_way
    assert [it.reason for it in report.soft_locks] == [
        "The hero can get into room without taking key, and not back."
    ]


def test_a_block_is_a_step_up_to_a_ledge():
    plan = ". . . . . . 11 11"
    assert search(course(plan)).finish is Finish.NONE_FOUND
    report = search(course(plan, item("push-block", (2, 1))))
    assert "push" in [it.move for it in report.route] and not report.soft_locks


def test_a_block_that_is_pushed_into_a_corner_is_a_soft_lock():
    plan = "# . # # # # #\n. . . . . # #\n. . . # # # #\n. . . . . . ."
    parts = door(5), trigger("heavy", (4, 3), "door"), item("push-block", (2, 3))
    low = with_room(lambda it: replace(it, ceiling_corners=ceiling_planes(it.floor + 4)))
    assert not search(course(plan, *parts, changes=[low])).soft_locks  # It can be pulled out.
    hero = starter().objects["hero"]
    weak = replace(hero, animations=hero.animations.without(hero.roles["pull"].id))
    level = course(plan, *parts, changes=[low])
    report = search(replace(level, objects=level.objects.put(weak)))
    assert report.finish is Finish.FOUND and "push-block" in report.used
    assert [(it.item, "moved back" in it.reason) for it in report.soft_locks] == [
        ("push-block", True)
    ]


def test_a_flip_raises_a_bridge():
    filled = alternate("room", lambda it: replace(it, floor_corners=floor_planes(it.floor * 0)))
    plan = ". . -30 -30 -30 -30 -30 . ."
    assert search(course(plan, changes=[filled])).finish is Finish.NONE_FOUND
    report = search(course(plan, *lever(1, action("flip map")), changes=[filled]))
    assert report.finish is Finish.FOUND
    assert {it.is_flipped for it in report.reached if it.place.cell == (5, 1)} == {True}


def test_a_way_round_a_door_is_a_shortcut():
    report = search(course("4 4 4 4 4 4 4\n. . . . . . .", door(4), *lever(1, "door")))
    assert report.skippable == ("lever",)
    assert not search(course(". " * 7, door(4), *lever(1, "door"))).skippable


def test_the_route_fights_its_way_past_wolves():
    wolves = [awake("wolf", (x, 1), NORTH, name=f"wolf-{x}") for x in (6, 8)]
    report = search(
        course(
            ". " * 12 + "\n" + ". " * 12,
            door(10),
            item("door", (11, 2), name="other"),
            *lever(9, "door"),
            *wolves,
        )
    )
    assert any("draw" in hold.buttons for hold in report.inputs)


def test_an_edit_repeats_only_the_moves_near_it():
    before = course(". " * 20 + "7 7")
    first = LevelReach(before, "level")
    assert first.run().finish is Finish.FOUND
    after = reshaped(before, move_floor, [(21, 1)], 2)
    memory = memory_after_edit(first.memory, before, after, "level")
    kept, known = (sum(map(len, it.values())) for it in (memory, first.memory))
    assert 0.8 * known < kept < known
    assert LevelReach(after, "level", memory).run() == search(after)


def test_the_route_probe_gives_the_moves_or_the_jump_that_fails():
    reach = LevelReach(course(". . -30 -30 . -30 -30 -30 -30 . ."), "level")
    start, island, far = (Place("room", (x, 1), (x * 1024 + 512, 0, 1536)) for x in (1, 5, 10))
    assert reach.route_between(start, island)[0].move == "step"
    failure = reach.route_between(island, far)
    assert "units short" in failure.reason and "jump" in failure.attempt.move
