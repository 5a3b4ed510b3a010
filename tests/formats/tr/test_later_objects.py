"""A project's own objects in the slots of Tomb Raider 2 and 3, and what is said of a real level."""

import json

import pytest

from engine.model.explorer import HeroState
from engine.play import play
from formats.project.source import ProjectSource
from formats.tr.source import open_level
from tests.builders import NORTH, item, project, room, starter, trigger
from tests.engine.rigs import FLAT, Game

PARTS = ("lever", "door", "key", "keyhole", "push-block", "boulder", "wolf", "shotgun")


@pytest.mark.parametrize(
    ("game", "numbers"),
    [
        ("tr2", [104, 106, 193, 201, 67, 60, 15, 136]),
        ("tr3", [129, 131, 224, 232, 97, 88, 22, 161]),
    ],
)
def test_own_objects_take_the_games_slots_and_still_work(cli, tmp_path, game, numbers):
    items = [item(kind, (x, 1), NORTH) for x, kind in enumerate(PARTS, 1)]
    hall = room(FLAT, finish=starter().levels.first().rooms["hall"].finish)
    wire = trigger("switch", (1, 1), "door", source="lever")
    ProjectSource.create(project(hall, item("hero", (1, 1), NORTH), *items, wire), tmp_path / "a")
    assert cli("convert", tmp_path / "a", tmp_path / "a.TR2", "--to", game)[::2] == (0, "")
    read = open_level(tmp_path / "a.TR2").project
    level = read.levels.first()
    in_a_row = sorted((it for it in level.items if it.name != "hero"), key=lambda it: it.position)
    assert [it.object for it in in_a_row] == [f"object-{number}" for number in numbers]
    # The game starts these by number, and takes the arms with the shotgun from object 3.
    moves = list(read.objects["object-0"].animations)
    on, off = HeroState.SWITCH_ON, HeroState.SWITCH_OFF
    assert [moves[number].state for number in (63, 64, 195, 196, 197)] == [on, off, on, off, on]
    assert len(read.objects["object-3"].bones) >= 15
    run = Game()
    run.world = play(read, level.id)
    assert run.walk_up().use().hold(60)[in_a_row[1].id].state == 1


@pytest.mark.long
def test_check_lists_what_a_real_level_lacks_apart_from_its_problems(cli, shared):
    path = shared / "builders/files/golden-skull/Engine/data/The_Venice_Return.tr2"
    found = json.loads(cli("check", path, "--json")[1])
    caveat, *rest = found["not_simulated"]
    assert caveat == "The tr2 rules are not checked tick for tick against the real game."
    assert "Boat (2): vehicles cannot be ridden." in rest
    assert any(it.startswith("Dog (4), ") and "general species row" in it for it in rest)
    assert not [it for it in found["problems"] if "frame" in it["message"]]


@pytest.mark.long
@pytest.mark.parametrize("name", ["aod-trng/Maps/Demo/demo2.prj2", "tomb-editor/test5.prj2"])
def test_a_project_is_not_faulted_for_sounds_hand_doors_or_its_stand_in_hero(cli, shared, name):
    problems, lacks = cli("check", shared / "builders/files" / name)[1].split("Not simulated:")
    assert not [it for it in ("sound", "Hand door", "Jump switch", "Lara") if it in problems]
    assert "tick for tick" in lacks
