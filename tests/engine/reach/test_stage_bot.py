"""The bot on small stages whose answers are known, on both sides of each limit."""

from functools import cache

import pytest
from msgspec.structs import replace

from engine.model.animation import Motion, Platform
from engine.model.base import Table
from engine.model.buttons import PAD_BUTTONS
from engine.model.scripts import Hook
from engine.model.stage import Entrance, Group, Limit, Patch, Spawn, Stage, Wait
from engine.play import play
from engine.reach.report import Finish
from engine.reach.stage import search_stage
from engine.sim.stage.flags import ITEM, OBSTACLE
from formats.opening import open_path
from samples import FOLDER
from tests.engine.brawler.arena import DUMMY, RULES, animation, figure, street

long = pytest.mark.long
FLAT = {"far": 200, "near": 200}
LAST = Spawn("last", 300, "thug", 250, 200, health=1)
"""An enemy that comes only once the hero is at X 460."""


def stage(*parts, rules="openbor-4", **fields):
    """A project with one stage of two screens. Thugs are dummies unless another thug is given."""
    objects = [it for it in parts if hasattr(it, "animations")]
    entries = tuple(it for it in parts if not hasattr(it, "animations"))
    usual = {"time": 0, "drops_enemies_in": False, "order": (0, 0), "entrances": (Entrance(100),)}
    made = Stage("test", "Test", entries=entries, **usual | fields)
    objects = street().objects.put(figure("thug", **DUMMY)).put(*objects)
    return replace(street(), rules=rules, objects=objects, stages=Table([made]))


def patch(x, width, height=0, z=240, depth=100, name="patch"):
    """A rectangle. The rules of 2011 would take a corner at 0 for one that is not given."""
    return Patch(x, z, 1, 1, width + 1, width + 1, depth, height, name)


def search(project, name="test"):
    return search_stage(project, name, lambda: False, lambda _: None)


def finished(project, name="test"):
    """Search, and return the World after the buttons that were found have won it."""
    report = search(project, name)
    assert report.finish is Finish.FOUND, report.obstacle
    world = play(project, name)
    for hold in report.inputs:
        assert not world.state.ended and hold.buttons <= set(PAD_BUTTONS)
        world.run(hold.buttons, hold.ticks)
    assert world.progress.cleared == (name,)
    return world


def obstacle(project):
    report = search(project)
    assert (report.finish, report.is_complete, report.inputs) == (Finish.NONE_FOUND, True, ())
    return report.obstacle


def walker():
    return figure("ada", run_speed=0)


@cache
def jump_of(rules, is_running):
    """Return the height and the length of Ada's jump on level ground, played by hand."""
    world = play(stage(LAST, rules=rules, **FLAT), "test")
    hero = world.pads[0].actor
    world.run(set(), 200)
    for buttons in ({"right"}, set(), {"right"}) if is_running else ():
        world.run(buttons, 6)
    world.run({"right", "jump"}, 100, until=lambda: hero.vy > 0)
    start, top = hero.x, 0
    while hero.y > 0 or hero.vy > 0:
        world.step({"right"})
        top = max(top, hero.y)
    return top, hero.x - start


@pytest.mark.parametrize("rules", RULES)
def test_a_wall_just_below_the_top_of_the_jump_is_passed(rules):
    height = int(jump_of(rules, False)[0]) - 1
    finished(stage(LAST, walls=Table([patch(200, 60, height)]), rules=rules, **FLAT))


@pytest.mark.parametrize("rules", [pytest.param(RULES[0], marks=long), RULES[1]])
def test_a_wall_just_above_it_is_named_with_both_heights(rules):
    top = jump_of(rules, False)[0]
    height = int(top) + 2
    found = obstacle(stage(LAST, walls=Table([patch(200, 60, height)]), rules=rules, **FLAT))
    assert (
        found.reason == f"The wall at 200 is {height} px high; Ada's best jump rose {top:.0f} px."
    )
    assert found.item == "patch" and 35 <= found.at <= 41


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("is_running", [False, True])
def test_a_hole_just_within_the_jump_is_passed(rules, is_running):
    width, hero = int(jump_of(rules, is_running)[1]) - 3, figure("ada") if is_running else walker()
    finished(stage(LAST, hero, holes=Table([patch(200, width)]), rules=rules, **FLAT))


@pytest.mark.parametrize("rules", [pytest.param(RULES[0], marks=long), RULES[1]])
@pytest.mark.parametrize("is_running", [False, pytest.param(True, marks=long)])
def test_a_hole_just_beyond_it_is_named_with_both_lengths(rules, is_running):
    length, hero = jump_of(rules, is_running)[1], figure("ada") if is_running else walker()
    width = int(length) + 8
    found = obstacle(stage(LAST, hero, holes=Table([patch(200, width)]), rules=rules, **FLAT))
    start = f"The hole at 200 is {width} px wide at its narrowest; Ada's best jump went "
    assert found.reason.startswith(start) and found.item == "patch"
    assert float(found.reason.split()[-2]) == pytest.approx(length, abs=4)


@pytest.mark.parametrize("field", ["walls", "holes"])
@pytest.mark.parametrize("gap", [160, 190, 226])
def test_the_bot_goes_round_through_a_gap_of_six_pixels(field, gap):
    height = 500 * (field == "walls")
    behind = patch(200, 220, height, gap - 0.5, name="behind")
    before = patch(200, 220, height, gap + 106.5, name="before")
    finished(stage(LAST, **{field: Table([behind, before])}))


def test_a_wall_is_climbed_by_a_lower_one():
    walls = [patch(200, 40, 50, name="step"), patch(240, 60, 100)]
    finished(stage(LAST, walls=Table(walls), **FLAT))


@long
def test_the_bot_goes_back_for_stairs_that_have_scrolled_off_the_screen():
    stairs = [patch(150, 40, 50, 180, 30, "step"), patch(190, 400, 100, 180, 30, "ledge")]
    walls = Table([*stairs, patch(590, 30, 130)])
    last = replace(LAST, at=600)
    finished(stage(last, walls=walls, order=(0, 0, 0), entrances=(Entrance(100, 50),)))


def raft(trip):
    """A platform that rests, goes `trip` pixels, rests and comes back."""
    idle = animation("crate", "idle")
    rest = replace(idle.frames[0], bodies=(), platform=Platform(0, 20, -30, -30, 30, 30, 40, 8))
    going = [replace(rest, delay=4, motion=Motion(way)) for way in (2, -2)]
    rest = replace(rest, delay=100)
    frames = (rest, *[going[0]] * (trip // 2), rest, *[going[1]] * (trip // 2))
    loop = animation("ada", "idle").loop
    moving = replace(idle, frames=frames, loop=loop)
    return figure("crate", moving, id="raft", behaviour="none")


def test_a_moving_platform_carries_the_hero_over_a_hole():
    ferry = Spawn("raft", 0, "raft", 240, 200, faces_right=True)
    last = replace(LAST, at=420)
    holes = Table([patch(200, 340)])
    finished(stage(ferry, last, raft(260), walker(), holes=holes, order=(0, 0, 0), **FLAT))


def test_a_crate_in_the_way_is_broken_by_a_hero_who_cannot_jump():
    ada = figure("ada")
    jumps = [it.id for it in ada.animations if "jump" in it.known_as]
    ada = replace(ada, animations=ada.animations.without(*jumps))
    world = finished(stage(Spawn("box", 0, "crate", 200, 200), LAST, ada, **FLAT))
    assert "Crate" not in [it.name for it in world.actors()]


@pytest.mark.parametrize("direction", ["left", "both", "leftright", "up", "down", "in", "out"])
def test_a_stage_is_played_whichever_way_it_scrolls(direction):
    is_deep = direction in ("in", "out")
    fields = {"panel_size": (320, 720), "far": 100, "near": 700} if is_deep else {}
    entrance = Entrance(100, {"in": 650, "out": 120}.get(direction, 0))
    last = replace(LAST, z=120 if is_deep else 200)
    world = finished(stage(last, direction=direction, entrances=(entrance,), **fields))
    assert world.memory.scrolled >= 300


def door():
    return figure("crate", id="door", behaviour="endlevel")


def test_the_bot_walks_to_an_endlevel():
    world = finished(stage(Spawn("exit", 0, "door", 500, 225), door(), goal=2))
    assert world.memory.at_exit == {0}


@long
def test_an_endlevel_out_of_reach_is_named():
    found = obstacle(stage(Spawn("exit", 0, "door", 200, 100), door(), order=(0,), **FLAT))
    assert found.item == "exit" and "at X 200, Z 100" in found.reason


@long
def test_a_stage_that_nothing_ends_has_no_exit():
    assert search(stage(goal=2, order=(0,), **FLAT)).finish is Finish.NO_EXIT


def test_a_bonus_stage_is_cleared_of_its_obstacles_and_items():
    things = Spawn("box", 0, "crate", 200, 220), Spawn("food", 0, "bun", 40, 180)
    assert not finished(stage(*things, goal=1)).index.members(ITEM | OBSTACLE)


def waiting_for(thug, x=250, z=200, *, boss=False, health=0, **fields):
    spawn = Spawn("guard", 20, "thug", x, z, boss=boss, health=health)
    return stage(Wait("wait", 20), spawn, LAST, thug, **FLAT | fields)


def test_a_wait_is_cleared_by_beating_its_enemy():
    assert finished(waiting_for(figure("thug"))).pads[0].score > 0


@long
def test_an_enemy_that_stays_off_the_screen_is_named():
    found = obstacle(waiting_for(figure("thug", **DUMMY), 520))
    assert found.reason == (
        "The wait at 20 never clears: Thug never appears, "
        "and stays 200 px beyond the edge of the screen."
    )
    assert (found.item, found.at) == ("guard", 20)


@long
def test_an_enemy_behind_a_wall_is_named_with_the_wall():
    found = obstacle(waiting_for(figure("thug", **DUMMY), 310, walls=Table([patch(200, 20, 300)])))
    assert found.reason.startswith("The wait at 20 never clears: Thug cannot be reached.")
    assert "The wall at 200 is 300 px high" in found.reason and found.item == "guard"


def bodiless():
    thug = figure("thug", **DUMMY)
    animations = [
        replace(it, frames=tuple(replace(frame, bodies=()) for frame in it.frames))
        for it in thug.animations
    ]
    return replace(thug, animations=Table(animations))


@long
def test_an_enemy_without_a_body_box_cannot_be_hurt():
    found = obstacle(waiting_for(bodiless()))
    assert found.reason.startswith("The wait at 20 never clears: Thug cannot be hurt")


@long
def test_a_group_that_never_empties_is_named():
    parts = Group("group", 0, 1, 1), Spawn("guard", 0, "thug", 200, 200), LAST, bodiless()
    assert obstacle(stage(*parts, **FLAT)).reason.startswith(
        "The group holds back the entry at 300"
    )


@long
def test_a_boss_that_outlasts_the_clock_could_not_be_beaten():
    found = obstacle(waiting_for(figure("thug", **DUMMY), boss=True, health=5000, time=3, lives=1))
    assert "the boss Thug could not be beaten" in found.reason and "of its 5000" in found.reason


def test_a_hurt_hero_eats():
    food = Spawn("food", 0, "bun", 40, 180)
    hurt = Hook("levelscript", code=SCRIPT % 'changeentityproperty(hero, "health", 20);')
    assert finished(stage(food, LAST, scripts=(hurt,))).pads[0].actor.health > 20


@long
def test_a_limit_that_stops_the_camera_is_named():
    found = obstacle(stage(Limit("limit", 0, "x", 0, 100), LAST, **FLAT))
    assert "a limit keeps its X between 0 and 100" in found.reason and found.at == 100


SCRIPT = 'void main() { void hero = getplayerproperty(0, "entity"); %s }'


def test_a_script_error_is_the_cause():
    broken = Hook("spawnscript", code=SCRIPT % "main();")
    found = obstacle(stage(replace(LAST, at=1, script=broken), **FLAT))
    assert found.reason.startswith("A script stops the game:")


def test_a_project_without_a_player_says_so():
    project = stage(LAST)
    project = replace(project, objects=project.objects.without("ada", "ada_pipe"))
    assert obstacle(project).reason.endswith("has no player.")


def test_a_search_that_is_stopped_is_out_of_time():
    shares = []
    project = stage(replace(LAST, id="first", at=0), LAST)
    report = search_stage(project, "test", lambda: bool(shares), shares.append)
    assert (report.finish, report.is_complete) == (Finish.OUT_OF_TIME, False)
    assert 0 < shares[0] < 1


@long
@pytest.mark.parametrize("name", ["street", "pier"])
def test_the_street_sample_can_be_finished(name):
    finished(open_path(FOLDER / "street").project, name)
