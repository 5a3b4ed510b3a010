"""Recordings as tests, and many of them added up."""

import os
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from editor.edits.level.levels import blank_project, delete_level
from editor.edits.level.sectors import set_flag
from editor.edits.paths import in_level
from editor.runs.descriptions import Compatibility, compatibility_of
from editor.runs.pool import play_all
from editor.runs.run_statistics import Heat, Square, statistics_of, sum_statistics, unreached
from editor.runs.verdicts import Outcome, run_as_test
from engine.game.game import Game
from engine.model.animation import Box
from engine.model.base import frozen
from engine.model.buttons import PAD_BUTTONS, ROOM_BUTTONS, button_of
from engine.model.recording import Defeats, Ends, Fires, Opens, Reaches, Remark, Setup, Survives
from engine.model.room import Flag, Prop
from engine.play import begin
from formats.progress import Cancelled
from formats.project.source import ProjectSource
from formats.recordings.text import decode, encode
from tests.builders import item, project, room, trigger
from tests.engine.brawler.arena import Arena, spawn, street
from tests.engine.rigs import FLAT, action, awake, level_with, molten, moved
from tests.engine.states import state_of
from tests.recorded import holds, recorded, with_only

ROOT = Path(__file__).parents[3]
HERO, RUN_ON = item("hero", (1, 1), name="Hero"), holds((150, "forward"))


def corridor(*parts, floor=None):
    return project(floor or room(FLAT, "Hall"), HERO, item("door", (8, 1), name="Door"), *parts)


def test_a_run_that_does_all_that_it_should_passes():
    game = corridor(trigger("pad", (2, 1), "Door"), trigger("pad", (6, 1), action("end level")))
    marks = Fires(60, "pad-2-1"), Opens(90, "Door"), Reaches(99, (4608, 0, 1536), 99), Ends(150)
    verdict = run_as_test(game, recorded(game, RUN_ON, *marks, Survives(150)))
    assert (verdict.outcome, len(verdict.met)) == (Outcome.PASSED, 5)


@pytest.mark.parametrize(
    ("expected", "tick", "sentence"),
    [
        (Opens(60, "Door"), 60, "Door opens by 2.0 s. Door has 2 of 5 code bits."),
        (Fires(9, "pad-2-1"), 9, "fires by 0.3 s. It has not fired: nothing has been on it."),
        (Opens(9, "gone"), 9, "gone (missing) opens by 0.3 s. The level has no such item."),
        (Reaches(0, (4608, 0, 1536), 99), 0, "Hall (4, 1) by 0.0 s. It came no nearer than 3.0"),
        (Ends(30), 30, "Ends the level by 1.0 s. Hero is in Hall (2, 1), playing run."),
    ],
)
def test_a_failure_names_the_first_expectation_missed_and_the_cause(expected, tick, sentence):
    game = corridor(trigger("pad", (2, 1), "Door", bits=3))
    verdict = run_as_test(game, recorded(game, RUN_ON, expected, Ends(150)))
    assert (verdict.outcome, verdict.missed, verdict.tick) == (Outcome.FAILED, expected, tick)
    assert sentence in verdict.message


def test_a_death_fails_at_its_own_tick_before_an_earlier_deadline():
    game = corridor(floor=molten(room(FLAT, "Hall"), 3))
    verdict = run_as_test(game, recorded(game, RUN_ON, Ends(140), Survives(150)))
    assert verdict.missed == Survives(150) and verdict.tick < 60
    assert "Hero died at" in verdict.message and "in Hall (3, 1)" in verdict.message


def test_a_stage_is_judged_by_the_names_of_its_enemies():
    game = Arena("openbor-4", spawn("thug", health=1, alias="Bo"), goal=0).world.project
    marks = Defeats(200, "Bo"), Survives(900), Ends(900)
    punch = recorded(game, holds(10, (4, "attack"), 886), *marks, players=("ada",))
    assert run_as_test(game, punch).met[0] == Defeats(200, "Bo")
    assert run_as_test(game, punch).outcome is Outcome.PASSED
    idle = run_as_test(game, replace(punch, inputs=holds(900)))
    assert idle.message == "Missed at tick 200: Defeats Bo by 1.0 s. Bo has 1 health."


def test_one_of_two_enemies_of_a_name_does_not_stand_for_the_other():
    near = spawn("thug", health=1, alias="Bo")
    far = replace(near, id="far", x=near.x + 150, health=40)
    game = Arena("openbor-4", far, near, goal=0).world.project

    def missed(number):
        inputs = holds(10, (4, "attack"), 86)
        run = recorded(game, inputs, Defeats(100, "Bo", number), players=("ada",))
        return run_as_test(game, run).message.removeprefix("Missed at tick 100: ")

    assert [missed(number) for number in range(4)] == [
        "",
        "Defeats Bo (1 of 2) by 0.5 s. Bo has 40 health.",
        "",
        "Defeats Bo (3 of 2) by 0.5 s. The stage has no such enemy.",
    ]


def test_an_exception_fails_one_recording_at_its_tick(monkeypatch):
    game = corridor(trigger("pad", (2, 1), "Door"))
    run = Game.run

    def fail_once_the_door_wakes(self, *arguments, until=None, **options):
        def check():
            return 1 / ("Door" not in self.awake) and until is not None and until()

        return run(self, *arguments, until=check, **options)

    monkeypatch.setattr(Game, "run", fail_once_the_door_wakes)
    runs = recorded(game, RUN_ON), recorded(game, holds(50))
    crashed, fine = play_all(run_as_test, game, runs)
    assert (crashed.outcome, fine.outcome) == (Outcome.CRASHED, Outcome.PASSED)
    assert f"at tick {crashed.tick + 1}: ZeroDivisionError" in crashed.message


def test_only_what_bears_on_play_counts_as_a_change():
    game = corridor()
    run, hall = recorded(game, RUN_ON), game.levels.first().rooms["hall"]
    dressed = level_with(rooms=[replace(hall, name="Nave", ambient=9)])(with_only(game, run))
    unused = replace(game.objects["bat"], health=99)
    assert (
        compatibility_of(replace(dressed, objects=game.objects.put(unused)), run) == Compatibility()
    )
    assert compatibility_of(moved("Door", 256)(game), run).change.startswith(
        "The level has changed"
    )
    tough = game.objects.put(replace(game.objects["hero"], health=5))
    assert compatibility_of(replace(game, objects=tough), run).change.startswith(
        "Its objects have changed"
    )


@pytest.mark.parametrize("part", ["roots", "angles", "bounds"])
def test_an_edit_to_keyframes_alone_is_a_change(part):
    game = corridor()
    hero = game.objects["hero"]
    keys = (animation := hero.animations.first()).keyframes
    posed = replace(animation, keyframes=replace(keys, **{part: frozen(getattr(keys, part) + 200)}))
    objects = game.objects.put(replace(hero, animations=hero.animations.put(posed)))
    fit = compatibility_of(replace(game, objects=objects), recorded(game, RUN_ON))
    assert fit.change.startswith("Its objects have changed")


def test_what_stands_in_the_way_is_a_change():
    game = corridor()
    hall, pillar = game.levels.first().rooms["hall"], game.scenery.first()
    kept_off = level_with(rooms=[set_flag(hall, [(2, 1)], Flag.UNWALKABLE, True)])(game)
    assert compatibility_of(kept_off, recorded(game, RUN_ON)).change
    game = level_with(rooms=[replace(hall, props=(Prop(pillar.id, (2560, 0, 1536)),))])(game)
    wider = game.scenery.put(replace(pillar, solid=Box(-9, 9, 0, 9, -9, 9)))
    assert compatibility_of(replace(game, scenery=wider), recorded(game, RUN_ON)).change


def test_a_recording_for_another_level_is_told_apart():
    game = corridor()
    run = recorded(game, RUN_ON)
    assert compatibility_of(street(), run).disabled_reason == (
        "It was recorded on Level, and Street has no such level. It has: Street."
    )
    renamed = in_level("level", lambda it: replace(it, name="Caves"))(game)
    assert compatibility_of(renamed, run) == Compatibility()
    other = moved("Door", 256)(renamed)
    assert (
        compatibility_of(other, run).warning == "It was recorded on Level, and this level is Caves."
    )


def test_runs_add_up_to_heat_and_to_what_nobody_reached():
    parts = (
        trigger("pad", (2, 1), "Door"),
        trigger("heavy", (3, 1), "Door"),
        trigger("trigger", (6, 1), action("secret", number=2)),
        trigger("trigger", (7, 1), "Door"),
    )
    game = corridor(*parts, floor=molten(room(FLAT, "Hall"), 4))
    runs = [recorded(game, inputs) for inputs in (RUN_ON, RUN_ON, holds(500))]
    total = sum_statistics(play_all(statistics_of, game, runs))
    assert total.runs == 3
    assert total.heat[Heat.DIED] == {Square("hall", 4, 1): 2}
    assert total.heat[Heat.HURT] == {Square("hall", 4, 1): 2000}
    assert total.heat[Heat.WENT].most_common(1)[0][0] == Square("hall", 1, 1)
    assert [each.sentence for each in unreached(game, "level", total)] == [
        "Secret 2 in Hall: nobody found it",
        "Heavy trigger opens Door in Hall: reached, but never fired",
        "Trigger opens Door in Hall: nobody reached it",
    ]


def test_on_a_stage_the_spawns_that_never_came_are_listed():
    run = recorded(street(), holds((300, "right")), players=("ada",))
    left = [each.id for each in unreached(street(), "street", statistics_of(street(), run))]
    assert "boss" in left and "first-crate" not in left


def test_cancelling_stops_the_workers():
    def cancel(*_):
        raise Cancelled

    endless = [recorded(corridor(), holds(10**6), name=name) for name in "abc"]
    with pytest.raises(Cancelled):
        play_all(run_as_test, corridor(), endless, cancel, jobs=2)


def random_runs():
    """In rooms with three wolves awake, and on the street with two players."""
    wolves = [awake("wolf", (x, 4), 0, name=f"wolf {x}") for x in (2, 5, 7)]
    rooms = project(room("\n".join([FLAT] * 5)), HERO, *wolves)
    both = [button_of(n, button) for n in (0, 1) for button in PAD_BUTTONS]
    for seed in range(3):
        dice = random.Random(seed)
        for game, buttons, longest, setup in (
            (rooms, ROOM_BUTTONS, 12, {}),
            (street(), both, 50, {"players": ("ada", "ada"), "scrolled": 330}),
        ):
            presses = ((dice.randint(1, longest), *dice.sample(buttons, 3)) for _ in range(50))
            yield game, recorded(game, holds(*presses), **setup)


def final_states():
    """All of each state as text, and the recording's file."""
    for game, run in random_runs():
        read = decode(encode(run), Path("run.recording"))
        world = begin(game, read.setup)
        events = [event for held in read.buttons() for event in world.step(held)]
        assert any(event.kind == "hit" for event in events)
        yield ascii((encode(run), events, state_of(world)))


def test_a_recording_ends_alike_in_another_process_under_another_hash_seed():
    script = "from tests.editor.runs.test_runs import *; print(*final_states(), sep='\\n')"
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    there = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
        text=True,
        check=True,
    )
    assert there.stdout.splitlines() == list(final_states())


def test_the_command_reports_in_words_and_in_junit_from_spawned_processes(tmp_path):
    game, note = corridor(), Remark(5, "<b>Stuck</b> & \x1b[2J ]]>")
    runs = (
        recorded(game, RUN_ON, Survives(150), name="fine"),
        recorded(game, RUN_ON, note, Opens(60, "Door"), name="shut"),
    )
    ProjectSource.create(with_only(game, *runs), tmp_path / "game")
    report = tmp_path / "report.xml"
    command = [sys.executable, "-m", "editor", "test", tmp_path / "game", "--junit", report]
    done = subprocess.run([*command, "--jobs", "2"], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.splitlines() == [
        "passed  fine",
        "FAILED  shut (recordings/shut.recording)",
        "        Missed at tick 60: Door opens by 2.0 s. Door has 0 of 5 code bits.",
        "        Note at 0.2 s: <b>Stuck</b> & \\x1b[2J ]]>",
        "1 passed, 1 failed.",
    ]
    suite = ElementTree.parse(report).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["2", "1", "0"]
    assert suite[1].find("failure").get("message").startswith("Missed at tick 60")
    assert suite[1].findtext("system-out") == "Note at 0.2 s: <b>Stuck</b> & \ufffd[2J ]]>"


def test_the_command_runs_the_rest_and_exits_2_for_what_cannot_be_played(cli, tmp_path):
    game = corridor()
    foreign = replace(recorded(game, RUN_ON, name="foreign"), setup=Setup("caves"), build=None)
    ProjectSource.create(with_only(game, recorded(game, RUN_ON), foreign), tmp_path)
    (tmp_path / "recordings/new.recording").write_text("sectorsmith recording 7\n")
    status, output, errors = cli("test", tmp_path)
    assert (status, output) == (2, "passed  run (it expects nothing)\n1 passed, 2 unplayable.\n")
    assert "foreign.recording: It was recorded on caves, and Tomb has no such level" in errors
    assert "new.recording, line 1: this recording has format version 7" in errors


def test_recordings_go_with_their_level(tomb):
    assert not delete_level(tomb, "tomb").recordings and not blank_project(tomb).recordings
