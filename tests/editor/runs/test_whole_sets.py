"""Scenarios and recordings that play on through a set, and what is shown between its stages."""

import csv
import json

import pytest

from editor.render.live_stage import draw_running_stage
from editor.runs.run_statistics import statistics_of
from editor.runs.verdicts import Outcome, run_as_test
from engine.model.recording import Ends, Reaches
from formats.recordings.text import decode, encode
from tests.game_module import BLUE, RED, start, write_game

STEPS = "maxplayers 4, scene @film.txt, file @a.txt, file @b.txt"
RECORDING = """sectorsmith recording 2
name "Two stages"
level data/a.txt
players ann "" cid
set Easy

0 hold 4:start
5 hold 4:attack
10 hold right
{}
400 end
"""


def recording_with(tmp_path, *lines):
    return decode(RECORDING.format("\n".join(lines)).encode(), tmp_path / "x.recording")


def test_a_recording_with_a_set_is_written_as_it_was_read(tmp_path):
    lines = "300 expect on data/b.txt reaches 1 2 3 within 4", "390 expect on data/b.txt ends"
    recording = recording_with(tmp_path, *lines)
    assert recording.marks == (
        Reaches(300, (1, 2, 3), 4, stage="data/b.txt"),
        Ends(390, "data/b.txt"),
    )
    assert encode(recording).decode() == RECORDING.format("\n".join(lines))
    whole = RECORDING.format(lines[1]).replace("Easy", "Easy from start").encode()
    assert encode(decode(whole, tmp_path / "x.recording")) == whole


@pytest.mark.parametrize(
    ("line", "failure"),
    [
        ("200 expect ends", ""),
        ("390 expect on data/b.txt ends", ""),
        ("390 expect survives", ""),
        ("390 expect on data/b.txt reaches 100 0 165 within 5", ""),
        ("200 expect on data/b.txt ends", "Ends b by 1.0 s"),
        ("100 expect on data/b.txt reaches 50 0 165 within 5", "The run is on a"),
    ],
)
def test_expectations_are_about_their_own_stage(tmp_path, line, failure):
    verdict = run_as_test(start(tmp_path, STEPS).project, recording_with(tmp_path, line))
    assert verdict.outcome is (Outcome.FAILED if failure else Outcome.PASSED), verdict.message
    assert failure in verdict.message


def test_a_game_over_is_no_end_of_the_level(tmp_path):
    project = start(tmp_path, STEPS, {"scripts/level.c": "void main() { gameover(); }"}).project
    verdict = run_as_test(project, recording_with(tmp_path, "390 expect ends"))
    assert (verdict.outcome, "The game ended" in verdict.message) == (Outcome.FAILED, True)


def test_many_runs_count_only_the_first_stage(tmp_path):
    tally = statistics_of(start(tmp_path, STEPS).project, recording_with(tmp_path))
    assert (tally.finished, tally.broken) == (1, 0)
    assert 3 * 150 < max(heat.total() for heat in tally.heat.values()) < 3 * 180


def test_run_plays_a_set_from_its_start(cli, tmp_path):
    scenario, trace = tmp_path / "s.json", tmp_path / "t.csv"
    inputs = [[0, 2000, ["right"]], [160, 165, ["4:start"]], [170, 175, ["4:jump"]]]
    scenario.write_text(json.dumps({"set": "easy", "player": "Bob", "inputs": inputs}))
    status, out, _ = cli(
        "run", write_game(tmp_path, STEPS), "--scenario", scenario, "--trace", trace
    )
    assert (status, out.splitlines()[1:]) == (
        0,
        [
            "Cleared: a, b.",
            "Stopped at: finished.",
            "Player 1: Bob, lives 3, credits 3, score 0.",
            "Player 4: Ann, lives 3, credits 3, score 0.",
        ],
    )
    rows = list(csv.DictReader(trace.read_text().splitlines()))
    assert [(it["entity"], it["stage"]) for it in (rows[0], rows[-1])] == [
        ("Bob", "data/a.txt"),
        ("Door", "data/b.txt"),
    ]
    assert rows[0]["tick"] == "151"


def test_a_scenarios_third_player_stays_third_without_a_second(cli, tmp_path):
    folder = write_game(tmp_path / "game", "maxplayers 4, file @a.txt")
    (scenario := tmp_path / "s.json").write_text('{"player": "Ann", "player3": "Cid", "ticks": 5}')
    output = cli("run", folder, "--set", "Easy", "--level", "a", "--scenario", scenario)[1]
    assert "Player 3: Cid" in output and "Player 2" not in output


def test_run_refuses_a_set_that_is_missing_or_lacks_the_stage(cli, tmp_path):
    module = write_game(tmp_path, f"{STEPS}, set Hard, file @c.txt")
    assert "It has: Easy, Hard" in cli("run", module, "--set", "Nope")[2]
    status, _, error = cli("run", module, "--set", "2", "--level", "a")
    assert (status, "Hard does not play a" in error) == (2, True)


def test_a_scene_shows_its_frames_in_time_and_after_a_rewind(tmp_path):
    game = start(tmp_path, STEPS, from_start=True)
    first, colours = game.snapshot(), []
    for ticks in (99, 1):
        game.run(set(), ticks)
        colours.append(tuple(draw_running_stage(game)[100, 100, :3]))
    game.restore(first)
    assert [*colours, tuple(draw_running_stage(game)[100, 100, :3])] == [RED, BLUE, RED]


def test_videos_and_the_options_menu_are_listed(cli, tmp_path):
    script = 'void main() { options(); playwebm("data/x.webm"); }'
    files = {"film.txt": "video data/x.webm\n", "scripts/level.c": script}
    out = cli("check", write_game(tmp_path, STEPS, files))[1]
    for words in ("skips data/x.webm", "the built-in options", "the built-in playwebm"):
        assert words in out
