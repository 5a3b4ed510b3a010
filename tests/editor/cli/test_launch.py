"""`sectorsmith launch`, with a mock program in place of TR1X and OpenBOR."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from editor.launching import prepare_launch
from editor.locations import Opened
from engine.model.project import stage_for
from engine.model.recording import Setup, Start
from formats.errors import FormatError
from formats.opening import open_path
from samples import load_sample
from tests.small import SMALL_STREET, SMALL_TOMB


def last_start(tmp_path):
    folder, argument = (tmp_path / "starts").read_text().splitlines()[-1].split("|")
    return Path(folder), argument


def contents(folder):
    return {it: it.is_file() and it.read_bytes() for it in folder.rglob("*")}


def first_level(folder):
    """The level that TR1X plays on starting, which is the title level."""
    flow = json.loads((folder / "cfg/TR1X_gameflow.json5").read_text())
    (title,) = [it for it in flow["levels"] if it["type"] == "title"]
    assert title["sequence"][0] == {"type": "start_game"}
    return open_path(folder / title["file"]).project.levels.first()


def test_tr1x_runs_as_a_copy_beside_the_level(cli, mock_game, tomb, tmp_path):
    before = contents(mock_game.parent)
    status, output, _ = cli("launch", SMALL_TOMB, "--game", mock_game)
    folder, _ = last_start(tmp_path)
    assert status == 0 and "Starting TR1X" in output
    assert len(first_level(folder).rooms) == len(tomb.levels.first().rooms)
    assert (folder / "cfg/TR1X.json5").read_text() == "the user's own"
    assert (folder / "shaders/3d.glsl").is_file() and (folder / "program").is_file()
    assert contents(mock_game.parent) == before


def test_the_heroine_is_exported_at_the_chosen_start(mock_game, tomb):
    level = tomb.levels.first()
    hero = next(it for it in level.items if it.object == "hero")
    x, y, z = hero.position
    setup = Setup(level.id, start=Start(hero.room, (x + 1024, y, z), 16384))
    items = first_level(prepare_launch(Opened(tomb, None), setup, mock_game).folder).items
    placed = next(it for it in items if it.object == "object-0")
    assert (placed.position, placed.yaw) == ((x + 1024, y, z), 16384)


def test_a_level_that_would_crash_the_game_is_not_started(mock_game, tomb, tmp_path):
    level = tomb.levels.first()
    heroes = (it.id for it in level.items if it.object == "hero")
    empty = replace(
        tomb, levels=tomb.levels.put(replace(level, items=level.items.without(*heroes)))
    )
    with pytest.raises(FormatError, match=r"was not started\..*heroine"):
        prepare_launch(Opened(empty, None), Setup(level.id), mock_game)
    assert not list((tmp_path / "scratch").iterdir())


def test_an_opened_level_is_launched_as_it_is(cli, mock_game, shared, tmp_path):
    level = shared / "tr1/levels/rando_TEST1.PHD"
    assert cli("launch", level, "--game", mock_game)[0] == 0
    assert (last_start(tmp_path)[0] / "data/level.phd").read_bytes() == level.read_bytes()


@pytest.mark.parametrize("as_module", [False, True])
def test_openbor_gets_a_pak_that_starts_on_the_stage(cli, mock_game, tmp_path, as_module):
    street = load_sample("street")
    pier = replace(next(it for it in street.stages if it.name == "Pier"), far=170, near=220)
    opened = Opened(replace(street, stages=street.stages.put(pier)), None)
    if as_module:
        first = prepare_launch(opened, Setup(street.stages.first().id), mock_game)
        source = open_path(Path(first.command[1]))
        opened = Opened(source.project, source)
    stage = next(it for it in opened.project.stages if "pier" in it.id)
    launch = prepare_launch(opened, Setup(stage.id), mock_game)
    assert launch.start().wait() == 0
    folder, pak = last_start(tmp_path)
    module = open_path(Path(pak)).project
    played = stage_for(module, module.sets[module.options.first_set].steps[0])
    assert module.options.first_set >= 0 and folder.samefile(launch.folder)
    assert (played.id, played.far, played.near) == ("data/levels/pier.txt", 170, 220)


def test_a_game_that_fails_is_reported_with_its_log(cli, mock_game, monkeypatch):
    monkeypatch.setenv("MOCK_STATUS", "3")
    assert "It wrote no log" in cli("launch", SMALL_STREET, "--game", mock_game)[2]
    monkeypatch.setenv("MOCK_LOG", "Logs/OpenBorLog.txt")
    status, _, errors = cli("launch", SMALL_STREET, "--game", mock_game)
    assert status == 1 and "OpenBOR ended with status 3" in errors and "OpenBorLog.txt" in errors


@pytest.mark.parametrize("name", ["nothing", "cfg", "cfg/TR1X.json5"])
def test_what_is_no_program_is_refused(cli, mock_game, tmp_path, name):
    status, _, errors = cli("launch", SMALL_TOMB, "--game", mock_game.parent / name)
    assert status == 2 and "is not a program" in errors
    assert not list((tmp_path / "scratch").iterdir())


def test_old_scratch_folders_are_removed_and_the_music_that_they_link_to_stays(
    mock_game, tomb, tmp_path
):
    (mock_game.parent / "music").mkdir()
    (mock_game.parent / "music/track02.flac").write_text("music")
    for _ in range(7):
        launch = prepare_launch(Opened(tomb, None), Setup(tomb.levels.first().id), mock_game)
    assert len(list((tmp_path / "scratch").iterdir())) == 5
    assert (launch.folder / "music/track02.flac").read_text() == "music"
