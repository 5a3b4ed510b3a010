"""`sectorsmith import`, and the API's call that does the same."""

import shutil

import numpy as np
import pytest
from PIL import Image

from editor import api
from formats.images import texture_pixels
from formats.opening import open_path
from formats.registry import room_format
from tests.formats.wad2.libraries import old_and_new_library
from tests.small import SMALL_STREET, SMALL_TOMB


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(SMALL_TOMB, tmp_path / "tomb")


@pytest.fixture
def level(shared):
    return shared / "tr1/levels/rando_TEST1.PHD"


def skin(project, name):
    """The pixels of each textured face of an object."""
    areas, pages = room_format().tile_areas(project), {}
    tiles = (project.tiles[it] for bone in project.objects[name].bones for it in bone.mesh.tiles)
    for tile in (it for it in tiles if it.image):
        if tile.image not in pages:
            pages[tile.image] = texture_pixels(project.assets[tile.image])
        left, top, width, height = areas[tile.id]
        yield pages[tile.image][top : top + height, left : left + width].tobytes()


def drawn_pixels(project):
    pages = (it for it in project.assets if "page-" in it.id)
    return sum(np.count_nonzero(texture_pixels(it)[..., 3]) for it in pages)


def test_without_names_it_replaces_what_the_level_has_a_match_for(cli, project, level):
    status, output, _ = cli("import", project, level)
    assert status == 0 and "Lara replaces Hero." in output
    placed = {it.object for it in api.load(project).level().items()}
    assert placed == {"Lara", "Wolf", "Door A"}
    assert cli("import", project, level)[1] == "The project has all of that already.\n"


def test_a_named_object_brings_its_own_pixels_and_no_others(cli, project, level):
    assert cli("import", project, level, "--object", "bear")[0] == 0
    taken, whole = open_path(project).project, open_path(level).project
    assert "hero" in taken.objects and "object-7" not in taken.objects
    assert list(skin(taken, "object-8")) == list(skin(whole, "object-8"))
    assert drawn_pixels(taken) < drawn_pixels(whole) / 10


def test_a_later_import_fills_in_the_same_pages(cli, project, level):
    for name in ("Bear", "Wolf", "Bear", "Lara"):
        assert cli("import", project, level, "--object", name)[0] == 0
    taken, whole = open_path(project).project, open_path(level).project
    for name in ("object-0", "object-7", "object-8"):
        assert list(skin(taken, name)) == list(skin(whole, name))
    assert sum("page-" in it.id for it in taken.assets) <= 9
    assert not [it.id for it in taken.objects if it.id.startswith("object-8-")]


def test_each_name_comes_from_the_first_level_that_has_it(level, shared):
    tomb = api.load(SMALL_TOMB)
    other = shared / "tr1/levels/opentomb_heavy1.PHD"
    assert "Bat replaces Bat." in tomb.import_files(level, other, objects=["Bear", "Bat"])
    assert "Bear" in tomb.objects()
    with pytest.raises(api.Error, match=r"no object called Dragon\. There is: Lara"):
        tomb.import_files(level, objects=["Dragon"])


def test_pictures_become_an_animation_of_a_new_object(cli, tmp_path):
    street = shutil.copytree(SMALL_STREET, tmp_path / "street")
    pictures = [tmp_path / f"walk{number}.png" for number in (1, 2, 3)]
    for number, path in enumerate(pictures):
        Image.new("RGBA", (8, 8), (200, 50 * number, 0, 255)).save(path)
    status, output, _ = cli("import", street, *pictures, "--object", "Ghost")
    assert (status, output) == (0, "Ghost is a new object.\nGhost, walk: 3 frames.\n")
    assert len(api.load(street).animation("Ghost", "walk").delays()) == 3


@pytest.mark.parametrize(
    ("target", "files", "cause"),
    [
        ("sample:tomb", ["a.phd"], "Copy it first"),
        (None, ["a.phd"], "a.phd"),
        (None, ["gone.phd"], "no such file"),
        (None, ["a.phd", "a.png"], "separately"),
        (None, ["a.png"], "Name the one object"),
        (SMALL_STREET, ["a.phd"], "no level of rooms"),
    ],
)
def test_what_cannot_be_imported_is_refused(cli, project, tmp_path, target, files, cause):
    (tmp_path / "a.phd").write_bytes(b"no level")
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    status, _, errors = cli("import", target or project, *(tmp_path / it for it in files))
    assert status == 2 and cause in errors


def test_an_imported_sound_does_not_take_the_name_of_another(project, tmp_path):
    document = api.load(project)
    before = document.problems()
    document.export(tmp_path / "own.phd")
    assert "sound" in document.import_files(tmp_path / "own.phd")[-1]
    assert document.problems() == before


def test_another_games_object_does_not_keep_a_number_that_means_something_else(
    cli, project, tmp_path
):
    (tmp_path / "tr2.wad2").write_bytes(old_and_new_library(game=2))
    theirs = open_path(tmp_path / "tr2.wad2").project.objects["object-57"]
    assert cli("import", project, tmp_path / "tr2.wad2", "--object", theirs.name)[0] == 0
    objects = open_path(project).project.objects
    (taken,) = [it for it in objects if it.name.startswith(theirs.name) and len(it.bones) == 2]
    assert (taken.id != "object-57", taken.behaviour) == (True, theirs.behaviour)
    assert "sound" not in cli("check", project)[1]


@pytest.mark.long
def test_a_level_gives_the_sounds_that_a_library_only_numbers(cli, project, shared, level):
    def has_files():
        return bool(open_path(project).project.sounds["sound-0"].files)

    report = cli("import", project, shared / "builders/files/generated/tr1.wad2")[1]
    assert ("Lara replaces Hero." in report, has_files()) == (True, False)
    cli("import", project, level, "--object", "Bear")
    cli("import", project, shared / "builders/files/generated/features_tr2.prj2", "--object", "Dog")
    assert has_files()
    assert cli("check", project) == cli("check", SMALL_TOMB)


def test_a_tomb_editor_project_without_its_library_gives_no_placeholders(cli, project, shared):
    status, _, error = cli("import", project, shared / "builders/files/tomb-editor/test5.prj2")
    assert (status, "which is missing" in error) == (2, True)
