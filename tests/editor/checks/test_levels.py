"""Each problem is found, and its fix makes it go away."""

import json
from functools import partial

import pytest
from msgspec.structs import replace

from editor.checks import CHECKS
from editor.checks.runner import problems_in
from editor.edits.level.rooms import add_flip_room
from editor.edits.level.sectors import reshape, set_flag, set_wall
from editor.edits.paths import in_item, in_level, in_object, setting
from engine.model.events import EventKind
from engine.model.room import Finish, Flag
from engine.play import play
from tests.builders import item, project, reshaped, room, trigger
from tests.small import SMALL_STREET, SMALL_TOMB

FINISH = Finish("slate", "slate", "slate")
HALL, HERO = room(". . . .\n. . . .", finish=FINISH), item("hero", (1, 1))
WOLF, WAKE = item("wolf", (4, 2)), trigger("trigger", (2, 1), "wolf")


def problems(of):
    return list(filter(None, problems_in(of, None)))


def one_way():
    joined = project(HALL, HERO, room(".", "cell", x=5, finish=FINISH))
    return in_level("level", partial(reshape, room="cell", change=setting(portals=())))(joined)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (project(HALL), "no start"),
        (project(HALL, HERO, item("hero", (2, 1), name="twin")), "twin is a second hero"),
        (reshaped(project(HALL, HERO), set_wall, [(1, 1)], True), "hero is in a wall"),
        (
            in_item("level", "hero", setting(position=(1536, -900, 1536)))(project(HALL, HERO)),
            "under the floor",
        ),
        (project(HALL, HERO, trigger("pad", (2, 1))), "pad trigger in room has no target"),
        (project(HALL, HERO, trigger("pad", (2, 1), "ghost")), "does not exist"),
        (project(HALL, HERO, item("door", (3, 1))), "Nothing opens door"),
        (
            project(HALL, HERO, item("door", (3, 1)), trigger("pad", (2, 2), "door", bits=0b101)),
            "only 2 of 5 code bits",
        ),
        (project(HALL, HERO, item("lever", (3, 1))), "lever has no trigger"),
        (project(HALL, HERO, WOLF), "No trigger activates wolf"),
        (
            reshaped(project(HALL, HERO, WOLF, WAKE), set_flag, [(4, 2)], Flag.UNWALKABLE, True),
            "wolf stands on no box",
        ),
        (project(HALL, HERO, WOLF, WAKE, trigger("pad", (2, 1), "wolf")), "cannot be merged"),
        (one_way(), "portal from room to cell has no way back"),
        (project(replace(HALL, finish=replace(FINISH, floor="")), HERO), "8 untextured faces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_problem_is_found_and_fixed(broken, message):
    (problem,) = problems(broken)
    assert message in problem.message
    fixed = in_level("level", problem.fix.change)(broken)
    assert not any(message in each.message for each in problems(fixed))


def test_an_empty_slot_needs_a_trigger_and_a_filled_one_does_not():
    slots = item("puzzle-slot", (2, 1)), item("filled-slot", (3, 1))
    (problem,) = problems(project(HALL, HERO, *slots))
    assert problem.message.startswith("puzzle-slot has no trigger")


def test_a_limit_of_the_real_game_is_reported():
    (problem,) = problems(project(room(". " * 31, finish=FINISH), HERO))
    assert problem.message.startswith(
        "room has 33 sectors along one side, and Tomb Raider 1 takes 32"
    )


def test_check_prints_the_same_list(cli, tomb):
    status, output, _ = cli("check", SMALL_TOMB, "--json")
    assert status == 1
    assert [each["message"] for each in json.loads(output)["problems"]] == [
        each.message for each in problems(tomb)
    ]
    assert cli("check", SMALL_STREET)[:2] == (0, "No problems.\n")


ALTROOM_PROBLEMS = ["Every zone is 0", *(f"sound-{n} is missing" for n in (61, 145, 65))]


@pytest.mark.parametrize(
    ("name", "true_problems"),
    [
        ("rando_TEST1", []),
        ("rando_TEST2", ["No trigger activates Pierre"]),
        ("opentomb_heavy1", ["sound-145 is missing"]),
        ("opentomb_altroom1", ["Nothing opens Door A", *ALTROOM_PROBLEMS]),
        ("opentomb_altroom2", ALTROOM_PROBLEMS),
    ],
)
def test_an_unedited_real_level_lists_only_what_is_wrong_with_it(cli, shared, name, true_problems):
    found = json.loads(cli("check", shared / f"tr1/levels/{name}.PHD", "--json")[1])["problems"]
    assert len(found) == len(true_problems)
    assert all(words in it["message"] for words, it in zip(true_problems, found, strict=True))


@pytest.mark.parametrize(
    ("height", "side"), [(183, "floor"), (184, ""), (3072 - 184, ""), (3072 - 183, "ceiling")]
)
def test_an_underwater_lever_is_a_problem_just_where_it_cannot_be_pulled(height, side):
    def is_pulled(built):
        world = play(built, "level")
        events = (event for _ in range(150) for event in world.step({"action"}))
        return any(event.kind is EventKind.TRIGGER for event in events)

    lever, switch = item("underwater-lever", (1, 1)), trigger("switch", (1, 1), "wolf")
    built = project(replace(HALL, water=True), HERO, WOLF, lever, replace(switch, source=lever.id))
    for name, y in ((lever.id, height), (HERO.id, min(max(height, 400), 2600))):
        built = in_item("level", name, setting(position=(1536, y, 1536)))(built)
    assert is_pulled(built) == (not side)
    found = [each for each in problems(built) if "no swimmer" in each.message]
    assert [side in each.message for each in found] == ([True] if side else [])
    assert all(is_pulled(each.apply_fix(built)) for each in found)


def test_an_edit_has_only_its_own_level_checked_again(monkeypatch):
    one, checked = project(HALL, HERO), []
    others = (replace(one.levels.first(), id=f"level-{n}", name=f"No. {n}") for n in range(8))
    many = replace(one, levels=one.levels.put(*others))
    assert problems(many) == []
    spying = (*CHECKS, lambda subject: checked.append(subject.level.id) or ())
    monkeypatch.setattr("editor.checks.runner.CHECKS", spying)
    (problem,) = problems(reshaped(many, set_wall, [(1, 1)], True))
    assert "hero is in a wall" in problem.message and checked == ["level"]
    untextured = problems(replace(many, tiles=many.tiles.without("slate")))
    assert len({it.where.level for it in untextured}) == 9


def test_only_an_edit_to_what_levels_use_of_an_object_has_them_checked_again(monkeypatch):
    one, checked = project(HALL, HERO, item("wolf", (2, 1))), []
    others = (replace(one.levels.first(), id=f"level-{n}", name=f"No. {n}") for n in range(19))
    many = replace(one, levels=one.levels.put(*others))
    assert len(problems(many)) == 20
    spying = (*CHECKS, lambda subject: checked.append(subject.level.id) or ())
    monkeypatch.setattr("editor.checks.runner.CHECKS", spying)
    assert len(problems(in_object("wolf", setting(health=1, name="Dog"))(many))) == 20
    assert checked == []
    assert problems(in_object("wolf", setting(behaviour=""))(many)) == []


def test_a_new_flip_room_is_not_a_second_room_of_its_name():
    flip = partial(add_flip_room, room_id=HALL.id, identifier="flipped")
    assert problems(in_level("level", flip)(project(HALL, HERO))) == []
