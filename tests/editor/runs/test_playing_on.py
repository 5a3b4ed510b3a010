"""Runs that go on from one level of rooms to the next."""

import pytest
from msgspec.structs import replace

from editor.checks.recordings import check_project
from editor.edits.level.levels import add_level, move_level
from editor.play.plots import series
from editor.render.debug_overlays import ghost_shapes
from editor.runs.verdicts import Outcome, run_as_test
from engine.game.start import start_game
from engine.model.explorer import Hands
from engine.model.project import levels_in_order
from engine.model.recording import ALL_LEVELS, Ends, Fires, Hold, Recording, Setup, Survives
from engine.replay.history import RunHistory
from engine.replay.trails import Ghost
from formats.project.source import ProjectSource
from formats.tr.catalogue import entry_for
from tests.two_levels import two_levels

PLAY_ON = Setup("level", level_set=ALL_LEVELS)
INPUTS = tuple(
    Hold(frozenset(buttons.split()), ticks)
    for buttons, ticks in (("action", 1), ("", 80), ("uzis", 30), ("action", 5), ("forward", 200))
)


def played(setup, ticks=None):
    history = RunHistory(two_levels(), setup, INPUTS)
    history.seek(ticks or history.length)
    return history


def test_guns_ammunition_and_medipacks_carry_over_and_keys_do_not():
    history = played(PLAY_ON, 116)
    game = history.game
    before = game.explorer_of(game.hero)
    assert sorted(before.carried) == ["key", "puzzle-piece", "small-medipack", "uzis"]
    game.hero.health = 10
    game.run({"forward"}, 200, until=lambda: game.level.id == "second")
    after = game.explorer_of(game.hero)
    assert sorted(after.carried) == ["small-medipack", "uzis"]
    assert after.ammo == before.ammo == {"uzis": 98, "shotgun": 2}
    assert (after.gun, after.hands, game.hero.health) == ("uzis", Hands.ARMED, 1000)
    assert game.entities["uzis"].object.id == "uzi-clips"
    assert not game.has_ended


def test_a_run_ends_with_the_last_level_or_with_its_own():
    assert played(PLAY_ON).game.cleared == ("level", "second")
    assert played(PLAY_ON).game.has_ended
    alone = played(Setup("level")).game
    assert (alone.cleared, alone.has_ended, alone.level.id) == (("level",), True, "level")


def test_rewind_goes_back_and_forth_between_levels():
    game, keys = start_game(two_levels(), PLAY_ON), {}
    for buttons in Recording("", "", PLAY_ON, INPUTS).buttons():
        game.step(buttons)
        keys[game.tick] = game.level.id, game.key()
    history = played(PLAY_ON)
    for tick in (50, 300, 135, 170, 10, 151, 200, 149, 316):
        history.seek(tick)
        assert (history.game.level.id, history.game.key()) == keys[tick]
        assert history.place_at(tick) == keys[tick][0]


@pytest.mark.parametrize(
    ("mark", "outcome"),
    [
        (Ends(316, "second"), Outcome.PASSED),
        (Survives(316), Outcome.PASSED),
        (Fires(316, "trigger-3-1"), Outcome.PASSED),
        (Fires(316, "trigger-3-1", "second"), Outcome.PASSED),
        (Fires(160, "trigger-3-1", "second"), Outcome.FAILED),
    ],
)
def test_a_saved_recording_expects_things_of_each_level(tmp_path, mark, outcome):
    project, recording = two_levels(), Recording("run", "Run", PLAY_ON, INPUTS, (mark,))
    ProjectSource.create(
        replace(project, recordings=project.recordings.put(recording)), tmp_path / "p"
    )
    project = ProjectSource.open(tmp_path / "p").project
    assert project.recordings["run"].marks == (mark,)
    assert not list(check_project(project))
    assert run_as_test(project, project.recordings["run"]).outcome is outcome


def test_the_order_of_levels_is_saved(tmp_path):
    project = move_level(add_level(two_levels(), "added", "level"), "added", -1)
    ProjectSource.create(project, tmp_path / "p")
    for each in (project, ProjectSource.open(tmp_path / "p").project):
        assert [it.id for it in levels_in_order(each)] == ["level", "added", "second"]


@pytest.mark.parametrize("scion", ["scion", "scion-piece"])
def test_a_scion_carries_over(scion):
    game = start_game(two_levels(), PLAY_ON)
    game.hero.explorer.inventory += [scion, "lead-bar", scion]
    game.run({"forward"}, 200, until=lambda: game.level.id == "second")
    assert list(game.explorer_of(game.hero).carried) == [scion, scion]


def test_only_the_games_scions_carry_over_of_its_plain_pick_ups():
    rows = {number: entry_for(number).mechanism for number in range(191)}
    assert [number for number, row in rows.items() if row and row.carries_over] == [143, 144]


@pytest.mark.parametrize("tick", [120, 170])
def test_the_ghost_shows_only_its_path_through_this_level(tick):
    history = played(PLAY_ON)
    ghost, entered = Ghost(history.trails), history.trails.places[1][0]
    history.seek(tick)
    (path,) = ghost_shapes(ghost, history.game, None, 1000)
    assert abs(path.ends[:, 1] - path.ends[:, 0]).max() < 200
    assert len(path.ends) + 1 == (entered if tick < entered else history.length + 1 - entered)


def test_a_ghost_that_never_came_to_this_level_is_not_shown_in_it():
    ghost, game = Ghost(played(PLAY_ON, 130).trails), played(PLAY_ON).game
    (path,) = ghost_shapes(ghost, game, 120, 1000)
    assert not len(path.ends)


def test_the_move_to_the_next_level_is_not_plotted_as_speed():
    trails = played(PLAY_ON).trails
    _, speed, _ = series(trails.rows(), trails.places, 30).lanes
    assert 1000 < speed[100:].max() < 2000
