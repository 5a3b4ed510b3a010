"""Problems for moves that a level needs and lacks, and the moves that TR1X's heroine borrows."""

from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.locations import open_location
from engine.model.base import Table
from engine.model.room import Flag
from engine.play import play
from formats.registry import room_format
from formats.tr.games import Game, game_of
from formats.tr.skeletons import EMPTY_MESH
from formats.tr.skins import with_skin
from tests.builders import item, project, room, starter
from tests.engine.behaviours.later_rigs import HERO, flagged, generated


def about_moves(of):
    problems = filter(None, problems_in(of, None))
    return [it for it in problems if it.message.startswith(("The ladd", "The monk", "The quick"))]


def test_a_fix_chooses_the_first_rule_set_that_has_the_move():
    place = flagged(room(". . 9", quicksand=True), Flag.CLIMB_EAST, 2)
    level = project(place, item(HERO, (1, 1)))
    ladders, quicksand = about_moves(level)
    assert ladders.message == "The ladders in room: the tr1 rules have none."
    assert ladders.where.cells == {(2, 1)}
    assert [it.fix.label for it in about_moves(ladders.apply_fix(level))] == ["Use the tr3 rules"]
    assert not about_moves(quicksand.apply_fix(level))


def test_a_hero_that_lacks_the_animations_is_a_problem():
    level = project(flagged(room(". ."), Flag.MONKEY, 2), item(HERO, (1, 1)))
    hero = level.objects[HERO]
    hero = replace(hero, animations=Table(it for it in hero.animations if "monkey" not in it.name))
    (problem,) = about_moves(replace(level, rules="tr3", objects=level.objects.put(hero)))
    assert problem.message.endswith("Hero has no animation called “monkey idle”.")


def test_other_rules_leave_a_games_object_numbers_as_they_were(shared):
    changed = room_format().with_rules(generated("features_tr2.TR2"), "tr3")
    assert (changed.rules, game_of(changed)) == ("tr3", Game.TR2)


def test_borrowed_moves_are_in_the_running_game_and_in_no_file(shared, tmp_path):
    file = shared / "builders/files/generated/features_tr1x.PHD"
    level, source = open_location(file)
    hero = play(level, level.levels.first().id).state.hero
    assert hero.has_role("ladder up") and hero.has_role("monkey idle")
    assert len(level.objects["object-0"].animations) == 160
    assert not about_moves(level)
    source.save(level, tmp_path / file.name)
    assert (tmp_path / file.name).read_bytes() == file.read_bytes()


def test_a_librarys_heroine_is_shown_in_her_skin_and_saved_without_it(shared, tmp_path):
    file = shared / "builders/files/generated/tr3.wad2"
    library, source = open_location(file)
    lara, skin = library.objects["object-0"], library.objects["object-315"]
    assert lara.bones[14].mesh == skin.bones[14].mesh
    source.save(library, tmp_path / file.name)
    assert (tmp_path / file.name).read_bytes() == file.read_bytes()


def test_a_later_games_heroine_has_her_joints_too():
    hero = starter().objects[HERO]
    parts = Table(replace(hero, id=f"object-{number}") for number in (8, 9))
    bare = replace(
        hero, id="object-0", bones=tuple(replace(it, mesh=EMPTY_MESH) for it in hero.bones)
    )
    drawn = with_skin(parts.put(bare), Game.TRNG)["object-0"]
    assert [len(it.mesh.faces) for it in drawn.bones[:2]] == [
        len(hero.bones[0].mesh.faces),
        2 * len(hero.bones[1].mesh.faces),
    ]
