"""A module's options, sets and scenes."""

import pytest
from msgspec.structs import replace

from editor.edits.objects.library import rename_object
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.options import GameOptions
from engine.model.project import listed_objects, on_demand_ids, sets_of, stage_for
from engine.model.sets import (
    LevelSet,
    Scene,
    SceneAnimation,
    SceneMusic,
    SceneStep,
    SelectStep,
    SkipSelectStep,
    StageStep,
)
from formats.openbor.export import export_module
from formats.opening import open_path
from tests.formats.openbor.modules import CRATE, YARD, write_module
from tests.small import small

ONE, TWO = "data/yard.txt", "data/two.txt"
FILES = {
    "models.txt": "ajspecial double\nnodropen\nmaxattacks 2\nmaxfollows 9\ndropv 2 1\n"
    "know Crate data/crate.txt\nload Hero data/hero.txt\n",
    "script.txt": "nocmdcompatible 1\nmaxentityvars 20\n",
    "levels.txt": """\
maxplayers 3
noshare
gravity -0.2 -5 90
set Easy # for all
credits 9
nosame 0 1
skipselect Hero
scene data/intro.txt
z 150 0 140
file data/yard.txt
next
branch Secret
select data/select.txt
file data/two.txt
end

set Hard
single
lives 1
z 170 200
file data/yard.txt
""",
    "intro.txt": "music data/m 1 40\nanimation data/a.gif 1 2 1 0\nsilence\n",
    "select.txt": "allowselect Hero\n",
    "two.txt": YARD,
    "crate.txt": CRATE,
}


@pytest.fixture
def source(tmp_path):
    return open_path(write_module(tmp_path, FILES))


def changed_files(source, **fields):
    source.save(replace(source.project, **fields), source.path)
    texts = {name: (source.path / "data" / name).read_text() for name in FILES}
    return {name: text for name, text in texts.items() if text != FILES[name]}


def test_the_options_have_openbors_values(source):
    assert source.project.options == GameOptions(
        models=("crate", "hero"),
        on_demand=("crate",),
        respawn_fells_enemies=False,
        special_key=1,
        max_follows=9,
        knockback_y=2,
        knockback_x=1,
        merges_calls=True,
        max_entity_vars=20,
        own_credits=True,
    )
    assert source.project.stages[ONE].gravity == -0.2


def test_sets_have_their_steps_in_order(source):
    easy, hard = sets_of(project := source.project)
    assert easy == LevelSet(
        "Easy",
        (
            SkipSelectStep(("hero",)),
            SceneStep("data/intro.txt"),
            StageStep(ONE, background_height=140, then="next"),
            SelectStep("data/select.txt", ("hero",), branch="Secret"),
            StageStep(TWO, background_height=140, branch="Secret", then="end"),
        ),
        credits=9,
        max_players=3,
        bars_same_remap=True,
    )
    assert (hard.lives, hard.max_players) == (1, 1)
    limits = (stage_for(project, step) for step in (easy.steps[2], hard.steps[0]))
    assert [(it.far, it.near) for it in limits] == [(150, 232), (170, 200)]
    assert project.scenes["data/intro.txt"].cues == (
        SceneMusic("data/m", True, 40),
        SceneAnimation("data/a.gif", 1, 2, skips_alone=True),
        SceneMusic(),
    )


def test_sets_follow_the_stages_that_are_added_and_removed(source):
    stages = source.project.stages
    edited = replace(source.project, stages=stages.without(TWO).put(replace(stages[TWO], id="new")))
    easy, _, added = sets_of(edited)
    assert (len(easy.steps), easy.steps[-1].then) == (4, "end")
    assert added.steps == (StageStep("new", then="next"),)


def test_a_renamed_model_keeps_its_place_and_its_loading(source):
    project = rename_object(source.project, source.conventions, "crate", "Box").project
    assert ([it.id for it in listed_objects(project)], on_demand_ids(project)) == (
        ["box", "hero"],
        {"box"},
    )


def test_a_project_that_never_was_a_module_has_one_set():
    project = small("street")
    (only,) = sets_of(project)
    assert [step.stage for step in only.steps] == [stage.id for stage in project.stages]


def test_edited_options_change_only_their_lines(source):
    options = replace(
        source.project.options, max_follows=12, on_demand=(), own_credits=False, always_update=True
    )
    assert changed_files(source, options=options) == {
        "models.txt": FILES["models.txt"].replace("s 9", "s 12").replace("know", "load"),
        "levels.txt": FILES["levels.txt"].replace("noshare\n", ""),
        "script.txt": FILES["script.txt"] + "alwaysupdate\t1\n",
    }


def test_edited_sets_and_scenes_change_only_their_lines(source):
    easy, hard = source.project.sets
    sets = (replace(easy, name="Gentle", credits=2, steps=easy.steps[1:]), hard)
    scene = source.project.scenes.first()
    scenes = Table([replace(scene, cues=scene.cues[:2])])
    levels = FILES["levels.txt"].replace("Easy", "Gentle").replace("credits 9", "credits 2")
    assert changed_files(source, sets=sets, scenes=scenes) == {
        "levels.txt": levels.replace("skipselect Hero\n", ""),
        "intro.txt": FILES["intro.txt"].replace("silence\n", ""),
    }


def test_a_project_stores_only_what_its_lists_do_not_say(source, cli, tmp_path):
    cli("convert", source.path, folder := tmp_path / "project")
    copy = open_path(folder)
    assert [it.id for it in listed_objects(copy.project)] == ["crate", "hero"]
    assert copy.project.sets == source.project.sets and not (folder / "game.json").exists()
    options = replace(copy.project.options, life_score=5)
    copy.save(replace(copy.project, options=options), folder)
    (folder / "assets/data/levels.txt").write_text(f"set Own\nfile {TWO}\n")
    reread = open_path(folder).project
    assert (reread.options, [it.name for it in reread.sets]) == (options, ["Own"])


def test_an_export_has_the_projects_options_sets_and_music(tmp_path):
    project = small("street")
    stage, scene = project.stages.first(), Scene("data/end.txt", (SceneMusic("data/m", True),))
    project = replace(
        project,
        stages=Table([replace(stage, music="tunes/Theme.ogg")]),
        assets=project.assets.put(Asset.from_bytes("tunes/Theme.ogg", b"OggS")),
        options=GameOptions(life_score=7, merges_calls=True),
        sets=(LevelSet("Duel", (StageStep(stage.id), SceneStep(scene.id)), stage.lives, 1, 4),),
        scenes=Table([scene]),
    )
    export_module(project, tmp_path / "game", as_pak=False)
    module = open_path(tmp_path / "game").project
    (only,), stage = module.sets, module.stages.first()
    assert (module.options.life_score, module.options.merges_calls) == (7, True)
    assert (only.name, only.credits, only.max_players) == ("Duel", 1, 4)
    assert only.steps == (StageStep(stage.id), SceneStep(scene.id))
    assert module.scenes.first() == scene
    assert module.assets[stage.music].read() == b"OggS"
