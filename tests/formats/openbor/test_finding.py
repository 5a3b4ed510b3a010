"""Models and files are found as OpenBOR finds them."""

import pytest
from msgspec.structs import replace

from editor import api
from editor.edits.objects.library import rename_object
from engine.model.base import Table
from engine.model.recording import Recording, Setup
from formats.opening import open_path
from tests.formats.openbor.modules import CRATE, HERO, YARD, picture, write_module

SPAWN = "spawn {}\ncoords 150 200\nat 0\n"


def with_crate(tmp_path, listed="know Box", crate=CRATE, spawned="Crate"):
    models = f"load Hero data/hero.txt\n{listed} data/crate.txt\n"
    files = {"models.txt": models, "crate.txt": crate, "yard.txt": YARD + SPAWN.format(spawned)}
    return write_module(tmp_path, files)


def images(project):
    return [frame.picture.image for frame in project.objects["hero"].animations["idle"].frames]


@pytest.mark.parametrize(
    ("listed", "crate"),
    [
        ("load Box", CRATE),
        ("know Box", CRATE),
        ("know Box", CRATE + "name Later\n"),
        ("know Box data/crate.txt\nknow Case", CRATE),
        ("know Crate", CRATE.replace("name Crate\n", "")),
    ],
)
def test_a_model_is_spawned_by_its_first_name_line_or_else_its_label(tmp_path, listed, crate):
    game = api.load(with_crate(tmp_path, listed, crate))
    run = game.run()
    run.hold(10)
    assert sorted(it.name.lower() for it in run.entities()) == ["crate", "hero"]
    assert (game.problems(), len(game.objects())) == ([], 2)


def test_a_spawn_by_label_is_told_the_name(tmp_path):
    [problem] = api.load(with_crate(tmp_path, spawned="Box")).problems()
    assert "no model called Box" in problem
    assert problem.endswith("the `name` in its file, crate")


def test_of_two_models_with_one_name_the_first_counts(tmp_path):
    source = open_path(with_crate(tmp_path, crate=CRATE.replace("Crate", "Hero"), spawned="Hero"))
    assert [obj.health for obj in source.project.objects] == [50]
    assert "never loads data/crate.txt" in source.load_warnings[0].cause


def test_a_labelled_model_is_edited_renamed_and_deleted(tmp_path):
    root = with_crate(tmp_path, crate=CRATE + "name Later\n")
    source = open_path(root)
    project, models = source.project, root / "data/models.txt"
    crate = replace(project.objects["crate"], health=9)
    source.save(replace(project, objects=project.objects.put(crate)), root)
    assert models.read_text().endswith("know Box data/crate.txt\n")
    source.save(rename_object(project, source.conventions, "crate", "Tub").project, root)
    again = open_path(root)
    assert ([it.id for it in again.project.objects], again.load_warnings) == (["hero", "tub"], [])
    source.save(replace(project, objects=Table([project.objects["hero"]])), root)
    assert models.read_text() == "load Hero data/hero.txt\n"


def test_a_recording_that_names_its_player_by_label_still_has_one(tmp_path):
    source = open_path(write_module(tmp_path, {"models.txt": "load P1 data/hero.txt\n"}))
    run = Recording("run", "run", Setup("data/yard.txt", players=("p1",)))
    source.save(replace(source.project, recordings=Table([run])), source.path)
    assert open_path(source.path).project.recordings["run"].setup.players == ("hero",)


def test_a_line_behind_a_byte_order_mark_is_skipped_and_kept(tmp_path):
    root = write_module(tmp_path, {"hero.txt": "\ufeffmp 777\n" + HERO})
    source = open_path(root)
    hero = source.project.objects["hero"]
    assert hero.fighter.energy != 777
    hero = replace(hero, fighter=replace(hero.fighter, energy=5))
    source.save(replace(source.project, objects=Table([hero])), root)
    assert (root / "data/hero.txt").read_bytes().startswith(b"\xef\xbb\xbfmp 777\n")
    assert open_path(root).project.objects["hero"].fighter.energy == 5


@pytest.mark.parametrize(
    "path", ["data//s.png", "data\\\\S.png", "./data/s.png", "data/x/../s.png", "data//s"]
)
def test_a_path_with_extra_slashes_and_dots_is_found(tmp_path, path):
    source = open_path(write_module(tmp_path, {"hero.txt": HERO.replace("data/s.png", path)}))
    assert (images(source.project), source.load_warnings) == (["data/s.png"], [])


def test_a_windows_1252_text_finds_and_names_files_with_accents(tmp_path):
    hero = HERO.replace("s.png", "P\xc9.png").encode("cp1252")
    root = write_module(tmp_path, {"hero.txt": hero, "p\xe9.png": picture(), "\xf1.png": picture()})
    source = open_path(root)
    assert (images(source.project), source.load_warnings) == (["data/p\xe9.png"], [])
    obj = source.project.objects["hero"]
    idle = obj.animations["idle"]
    added = replace(idle.frames[0], picture=replace(idle.frames[0].picture, image="data/\xf1.png"))
    obj = replace(obj, animations=Table([replace(idle, frames=(*idle.frames, added))]))
    source.save(replace(source.project, objects=Table([obj])), root)
    assert b"data/\xf1.png" in (root / "data/hero.txt").read_bytes()


@pytest.mark.parametrize("through", ["game", "copy", "copy.pak"])
def test_files_that_differ_only_in_case_are_told_apart_and_both_kept(tmp_path, through):
    hero = HERO + "frame data/S.png\nframe data/S.PNG\n"
    root = write_module(tmp_path, {"hero.txt": hero, "S.png": picture((7, 7))})
    if (root / "data/s.png").samefile(root / "data/S.png"):
        pytest.skip("this file system ignores case")
    source = open_path(root)
    obj = replace(source.project.objects["hero"], health=9)
    source.save(replace(source.project, objects=Table([obj])), tmp_path / through)
    project = open_path(tmp_path / through).project
    drawn = [project.assets[key].read() for key in images(project)]
    assert drawn == [picture(), picture((7, 7)), picture()]
