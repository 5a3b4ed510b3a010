"""No output goes over, or into, what is being read."""

import shutil

import pytest
from msgspec.structs import replace

from editor import api
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.small import SMALL_STREET, SMALL_TOMB, small


def contents(folder):
    return {it: it.read_bytes() for it in folder.rglob("*") if it.is_file()}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder, street = tmp_path_factory.mktemp("documents"), small("street")
    second = replace(street.stages.first(), id="second", name="Second")
    ProjectSource.create(replace(street, stages=street.stages.put(second)), folder / "p")
    api.load(folder / "p").export(folder / "m", "openbor")
    api.load(folder / "p").export(folder / "m.pak")
    api.load(SMALL_TOMB).export(folder / "a.phd")
    (folder / "s.json").write_text("{}")
    return folder


@pytest.fixture
def folder(originals, tmp_path, monkeypatch):
    folder = shutil.copytree(originals, tmp_path / "work")
    monkeypatch.chdir(folder)
    try:
        (folder / "link").symlink_to("p")
    except OSError:
        pytest.skip("this account cannot make links")
    (folder / "hard.phd").hardlink_to("a.phd")
    (folder / "shared").mkdir()
    (folder / "m/data/linked").symlink_to(folder / "shared")
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "render a.phd p/../a.phd --view map",
        "render a.phd hard.phd --view map",
        "render p link/assets/new.png",
        "render m shared/new.png",
        "run m/data --ticks 1 --trace m/data/models.txt",
        "run p --scenario s.json --trace ./s.json",
        "test link --junit p/project.json",
        "test p --junit p/recordings/new.recording",
        "convert a.phd a.phd --to gltf",
        "convert m.pak m.pak --level Second",
        "convert p link --level Second",
        "convert m m --to openbor --level Second",
        "convert m m",
        "convert m m/data/game.pak",
        "convert p p/stages/copy",
        "merge s.json s.json p/project.json project.json",
    ],
)
def test_a_command_refuses_and_changes_nothing(folder, cli, command):
    before = contents(folder)
    status, _, errors = cli(*command.split())
    assert status == 2 and ("being read" in errors or "named twice" in errors)
    assert contents(folder) == before


@pytest.mark.parametrize(
    "command",
    [
        "convert p link",
        "convert a.phd a.phd --rebuild-nav",
        "convert m.pak m.pak",
        "convert m m --to openbor",
        "convert m m/Paks/game.pak",
        "run p --ticks 1 --trace p/trace.csv",
    ],
)
def test_what_loses_nothing_is_allowed(folder, cli, command):
    path = folder / command.split()[1]
    before = open_path(path).project
    assert cli(*command.split())[0] == 0
    after = open_path(path).project
    assert (after.stages, len(after.objects)) == (before.stages, len(before.objects))


def test_scripts_have_the_same_guard(folder):
    game, before = api.load("p"), contents(folder)
    for mistake in (
        lambda: game.save("link/assets/copy"),
        lambda: game.export("link", level="Second"),
        lambda: game.export("p/assets/street.glb"),
    ):
        with pytest.raises(api.Error, match="being read"):
            mistake()
    assert contents(folder) == before
    game.animation("Ada", "attack1").set_delay(0, 77)
    game.save("link")
    assert api.load("p").animation("Ada", "attack1").delays()[0] == 77


def test_a_gltf_replaces_nothing_beside_it(tmp_path):
    (tmp_path / "ada.bin").write_bytes(b"mine")
    api.load(SMALL_STREET).export(tmp_path / "ada.gltf", object="Ada")
    assert contents(tmp_path).keys() == {tmp_path / "ada.bin", tmp_path / "ada.gltf"}
    assert (tmp_path / "ada.bin").read_bytes() == b"mine"


@pytest.mark.parametrize(
    "command",
    [
        "run p --ticks 1 --trace a.phd",
        "run p --ticks 1 --item-trace m/data/models.txt",
        "render p m.pak",
        "test p --junit s.json",
        "convert p a.phd --to pak",
    ],
)
def test_an_output_does_not_replace_a_file_of_another_kind(folder, cli, command):
    before = contents(folder)
    status, _, errors = cli(*command.split())
    assert status == 2 and "would be replaced" in errors
    assert contents(folder) == before


@pytest.mark.parametrize(
    "command",
    [
        "run p --ticks 1 --trace out",
        "run a.phd --ticks 1 --trace out --item-trace items",
        "render p out",
        "test p --junit out",
        "convert p out --to pak",
    ],
)
def test_an_output_replaces_an_earlier_one_whatever_its_ending(folder, cli, command):
    assert cli(*command.split())[0] == cli(*command.split())[0] != 2
