"""The bench shows what the game does."""

from itertools import cycle

import pytest
from msgspec.structs import replace

from editor.animate.bench.report import describe_travel, run_warnings
from editor.animate.bench.simulation import BenchSetup, Fixture
from editor.animate.bench.trajectory import fit_setup_to_move, trace_move
from editor.edits.paths import in_animation, setting
from engine.model.animation import Marker
from engine.model.commands import Script
from engine.model.scripts import Hook
from engine.play import play
from formats.opening import open_path
from tests.builders import NORTH, Run, item, room
from tests.small import small


@pytest.fixture(scope="module", params=["openbor-2011", "openbor-4"])
def street(request):
    return replace(small("street"), rules=request.param)


def fired(arc):
    return {mark.label: mark.moment for mark in arc.marks}


@pytest.fixture(scope="module")
def level(shared):
    return open_path(shared / "tr1/levels/rando_TEST1.PHD").project


def benched(project, kind, animation):
    return trace_move(project, fit_setup_to_move(project, BenchSetup(kind, animation, dummy=0)))


def ticks_in(arc, animation):
    return sum(moment.subject.animation.id == animation for moment in arc.samples)


def flight(heights):
    return [height for height in heights if height > 0]


def test_a_fighters_arc_is_the_jump_that_the_button_gives_in_the_game(street):
    world = play(street, street.stages.first().id)
    for _ in range(200):
        world.step()
    heights = []
    for _ in range(200):
        world.step({"jump"})
        heights.append(world.state.hero.y)
    arc = trace_move(street, BenchSetup(world.state.hero.object.id, "jump"))
    assert len(flight(heights)) > 100
    # The bench records the half pixel of the take-off as a moment of its own.
    assert flight(up for _, up in arc.path)[-100:] == flight(heights)[-100:]


def test_an_explorers_arc_is_the_jump_that_the_buttons_give_in_the_game(tomb):
    run = Run(room(".\n.\n.\n."), item("hero", (1, 1), NORTH)).hold(5)
    run.until(lambda: run.hero.airborne, "jump")
    heights = [run.hero.y]
    while run.hero.airborne:
        heights.append(run.hold(1).hero.y)
    arc = trace_move(tomb, BenchSetup("hero", "jump-up"))
    assert flight(up for _, up in arc.path) == flight(heights) != []


def test_markers_and_hits_are_marked_where_they_fire(street):
    arc = trace_move(street, fit_setup_to_move(street, BenchSetup("ada", "freespecial", dummy=0)))
    marks, animation = fired(arc), street.objects["ada"].animations["freespecial"]
    assert marks["jumpframe"].tick <= marks["hit"].tick < marks["dropframe"].tick
    assert marks["dropframe"].subject.frame == animation.dropframe.frame
    assert marks["dropframe"].subject.up == pytest.approx(max(up for _, up in arc.path), abs=0.1)
    assert marks["landframe"].subject.up == 0


def test_an_enemys_arc_ends_with_its_attack_and_has_no_retreat(street):
    arc = benched(street, "thug", "attack1")
    assert "hit" in fired(arc)
    assert describe_travel(arc, 0) == "It stays where it is"


def test_the_dummy_runs_none_of_its_models_scripts(street):
    def with_call(animation):
        first, *others = animation.frames
        return replace(animation, frames=(replace(first, commands=(Script("flinch"),)), *others))

    ada = street.objects["ada"]
    fighter = replace(ada.fighter, scripts=(Hook("animationscript", code="void flinch() {}"),))
    ada = replace(ada, fighter=fighter, animations=ada.animations.put(with_call(ada.roles["pain"])))
    assert "hit" in fired(
        benched(replace(street, objects=street.objects.put(ada)), "ada", "attack1")
    )


def test_a_marker_that_never_fires_is_told_of(street):
    early = in_animation("ada", "freespecial", setting(dropframe=Marker(0)))(street)
    rig = BenchSetup("ada", "freespecial")
    assert list(run_warnings(early, rig, trace_move(early, rig))) == ["Its dropframe never fires"]


@pytest.mark.parametrize("ahead, told", [(30, []), (300, ["It misses the dummy"])])
def test_an_attack_that_falls_short_is_told_of(street, ahead, told):
    rig = BenchSetup("ada", "attack1", dummy=ahead)
    assert list(run_warnings(street, rig, trace_move(street, rig))) == told


@pytest.mark.parametrize("sample, kind", [("street", "ada"), ("tomb", "hero")])
def test_a_ledge_a_pit_and_a_ceiling_are_in_the_way(sample, kind):
    project = small(sample)
    rigs = {
        each: fit_setup_to_move(project, BenchSetup(kind, "jump", fixture=each)) for each in Fixture
    }
    rigs[Fixture.PIT] = rigs[Fixture.PIT]._replace(size=3 * rigs[Fixture.PIT].size)
    heights = {each: [up for _, up in trace_move(project, rig).path] for each, rig in rigs.items()}
    assert heights[Fixture.NONE][-1] == 0
    assert heights[Fixture.LEDGE][-1] == rigs[Fixture.LEDGE].size > 0
    assert heights[Fixture.PIT][-1] < -100
    assert 0 < max(heights[Fixture.CEILING]) < 0.8 * max(heights[Fixture.NONE])


def test_a_weapons_move_is_played_by_its_wielder(street):
    (weapon, *_) = street.objects["ada"].fighter.weapons
    assert "hit" in fired(
        trace_move(street, fit_setup_to_move(street, BenchSetup(weapon, "attack1", dummy=0)))
    )


def test_a_creature_strikes_the_dummy_but_keeps_to_a_gait(tomb):
    assert "hit" in fired(
        trace_move(tomb, fit_setup_to_move(tomb, BenchSetup("wolf", "pounce", dummy=0)))
    )
    walk = trace_move(tomb, fit_setup_to_move(tomb, BenchSetup("wolf", "walk", dummy=0)))
    assert {moment.subject.animation.id for moment in walk.samples} == {"walk"}


def test_every_move_of_an_explorer_but_a_flight_or_a_turn_is_seen_whole(tomb, level):
    for project, kind in ((tomb, "hero"), (level, "object-0")):
        for animation in project.objects[kind].animations:
            arc = trace_move(project, BenchSetup(kind, animation.id))
            if ticks_in(arc, animation.id) < len(animation.frames):
                has_landed = ticks_in(arc, animation.id) and "lands" in fired(arc)
                assert has_landed or "turn" in animation.name, animation.name
                assert ticks_in(arc, animation.id) > 8, animation.name


@pytest.mark.parametrize(
    "animation, fixture, told",
    [
        ("animation-42", Fixture.LEDGE, "128 forward, 768 up"),
        ("animation-97", Fixture.LEDGE, "200 forward, 740 up"),
        ("animation-136", Fixture.LEDGE, "576 to the left"),
        ("animation-67", Fixture.NONE, "657 to the right"),
        ("animation-116", Fixture.WATER, "1046 forward"),
        ("animation-70", Fixture.SLOPE, "2250 forward"),
        ("animation-2", Fixture.NONE, "It stays where it is"),
    ],
)
def test_a_move_gets_the_place_that_it_needs(level, animation, fixture, told):
    rig = fit_setup_to_move(level, BenchSetup("object-0", animation))
    assert (rig.fixture, describe_travel(trace_move(level, rig), least=7)) == (fixture, told)


@pytest.mark.parametrize("animation", ["pull-lever", "push-lever", "lever-swimming"])
def test_a_lever_is_thrown_by_the_move_that_is_for_it(tomb, animation):
    moments = benched(tomb, "hero", animation).samples
    (before,), (after,) = moments[0].others, moments[-1].others
    assert before.animation.state != after.animation.state


def test_a_block_is_pushed_and_a_thing_is_picked_up(tomb):
    moments = benched(tomb, "hero", "push").samples
    assert moments[-1].others[0].forward - moments[0].others[0].forward == 1024
    for animation in ("pick-up", "pick-up-swimming"):
        moments = benched(tomb, "hero", animation).samples
        assert (len(moments[0].others), len(moments[-1].others)) == (1, 0)


def test_a_trap_is_switched_on_for_its_stroke(tomb):
    working = next(it for it in tomb.objects["blade"].animations if it.name == "working")
    assert ticks_in(benched(tomb, "blade", working.id), working.id) >= len(working.frames)


def test_a_hold_has_the_dummy_in_hand(street):
    strike, throw = (
        trace_move(street, BenchSetup("ada", role)) for role in ("grabattack", "throw")
    )
    assert strike.samples[0].others[0].animation.id == "grabbed"
    assert "hit" in fired(strike)
    assert throw.samples[-1].others[0].forward < 0


def test_the_heroines_flight_is_begun_from_its_take_off(level):
    arc = trace_move(level, BenchSetup("object-0", "animation-77"))
    assert arc.samples[0].subject.animation.id == "animation-76"
    assert max(up for _, up in arc.path) == 784


@pytest.mark.parametrize("sample", ["tomb", "street"])
@pytest.mark.parametrize("rules", ["tr1", "openbor-4"])
def test_every_object_runs_under_either_kind_of_rules(sample, rules):
    project = replace(small(sample), rules=rules)
    kinds = (each for each in project.objects if each.roles)
    for kind, fixture in zip(kinds, cycle(Fixture)):
        animation = list(kind.roles.values())[-1]
        arc = trace_move(project, BenchSetup(kind.id, animation.id, 100, fixture, -200, 40), 0.2)
        assert len(arc.samples) == arc.tick_rate // 5 + 1
