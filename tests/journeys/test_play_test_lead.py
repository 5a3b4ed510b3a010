"""A play-test lead's job: a tester's file opens at its moment, and becomes a regression check."""

import re
import shutil

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from editor.play.recordings.tally_panel import HEAT_COLOURS
from editor.runs.verdicts import run_as_test
from engine.model.recording import Defeats, Opens, Reaches, Remark
from formats.project.source import ProjectSource
from formats.recordings.folder import read_recording
from formats.recordings.text import encode
from tests.builders import item, project, room, trigger
from tests.engine.rigs import action
from tests.journeys.user import LEFT, NO_KEYS, differs, rows_of, text_of
from tests.recorded import holds, recorded, with_only
from tests.small import SMALL_STREET

UP, JUMP = Qt.Key.Key_Up, Qt.Key.Key_Space
PIT = "\n".join(["8 8 8 8 . . 8 8 8 8 8"] * 2)


def pit_level(folder):
    parts = (
        room(PIT, "Hall", height=20),
        item("hero", (1, 1), name="Hero"),
        item("door", (11, 1), name="Door 1"),
        trigger("pad", (9, 1), "Door 1"),
        trigger("trigger", (11, 2), action("secret", number=1)),
    )
    return ProjectSource.create(with_only(project(*parts)), folder).path


def start_paused(user):
    """At tick 0, however slow the machine is."""
    user.press("F5", "F6")
    user.window.play.session.seek(0)
    user.window.play.session.take_over()


def wait(user, ticks):
    end = user.game.tick + ticks
    user.step_until(lambda: user.game.tick == end)


def rows(user):
    user.settle()
    items = rows_of(user.window.play.recordings.listing)
    return [(text_of(each), text_of(each, 2)) for each in items]


def inspector_text(user):
    return " ".join(field.label for field in user.window.play.fields())


def drop(user, *files):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file) for file in files])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
    user.settle()


def test_a_recorded_jump_passes_and_fails_at_that_jump_once_the_pit_is_wider(launch, cli, tmp_path):
    build = pit_level(tmp_path / "build")
    tester = launch(shutil.copytree(build, tmp_path / "copy"))
    start_paused(tester)
    hero = tester.game.hero
    with tester.holding(UP):
        tester.step_until(lambda: hero.x > 4 * 1024)
        with tester.holding(JUMP):
            tester.step_until(lambda: hero.airborne)
        tester.step_until(lambda: not hero.airborne)
        landing = tester.game.tick, hero.x, hero.y
        assert hero.x > 7 * 1024 and not tester.document.is_modified
        with tester.answering("<b>Only just</b> made it"):
            tester.press("F9")
    with tester.holding(UP):
        wait(tester, 40)
    wait(tester, 40)
    with tester.answering(tmp_path / "report"):
        tester.click_button("Save File")
    report = tmp_path / "report.recording"
    assert report.stat().st_size < 400

    lead = launch(build)
    with lead.answering(report):
        lead.press("Ctrl+O")
    hero = lead.game.hero
    assert (lead.game.tick, hero.x, hero.y) == landing
    assert "<b>Only just</b> made it" in inspector_text(lead) and not lead.document.is_modified
    assert [pin.tick for pin in lead.window.play.recordings.pins()] == [landing[0]]

    lead.command("reaches here")
    lead.step_until(lambda: not lead.window.play.session.is_replaying)
    lead.click_item("Door 1")
    lead.command("selected door opens")
    (kept,) = lead.project.recordings
    assert [type(mark) for mark in kept.marks] == [Remark, Reaches, Opens]
    assert rows(lead)[0] == ("<b>Only just</b> made it", "Passed")
    assert "changed" not in inspector_text(lead) and not lead.window.play.session.history.edits
    lead.press("Ctrl+Z")
    assert lead.project.recordings[kept.id].marks == kept.marks[:2]
    lead.press("Ctrl+Y", "Ctrl+S")
    assert cli("test", build)[:2] == (0, "passed  <b>Only just</b> made it\n1 passed.\n")

    lead.press("Shift+F5", "Ctrl+1")
    lead.drag_on_level((7, 1), (7, 2))
    lead.press("Shift+A", "Shift+A", "Ctrl+S")
    status, output, _ = cli("test", build)
    assert status == 1 and f"Missed at tick {landing[0]}: Reaches Hall (7, 1)" in output
    assert "The level has changed since it was recorded." in output

    lead.press("F10")
    assert lead.window.workspace is lead.window.play
    assert lead.game.tick == landing[0] and lead.game.hero.airborne
    assert rows(lead)[0][1].startswith(f"Missed at tick {landing[0]}")
    assert [state for _, state in rows(lead)[1:]] == ["", "Missed", ""]


def test_dropped_files_add_up_to_heat_and_the_bad_ones_are_explained(launch, tmp_path):
    user = launch(pit_level(tmp_path / "build"))
    fall = recorded(user.project, holds((150, "forward")), name="fall")
    files = {
        "fall": encode(fall),
        "idle": encode(recorded(user.project, holds(30), name="idle")),
        "twin": re.sub(rb'"Level" \w+', b'"Cistern" 0', encode(fall)),
        "torn": encode(fall)[:-9],
        "newer": encode(fall).replace(b"recording 1", b"recording 9"),
        "foreign": encode(fall).replace(b"level level", b"level caves").replace(b"Level", b"Caves"),
    }
    for name, content in files.items():
        (tmp_path / f"{name}.recording").write_bytes(content)
    with user.answering("Cancel", "Ok") as messages:
        drop(user, *(tmp_path / f"{name}.recording" for name in files))
    assert "It was recorded on Cistern, and this level is Level." in messages.pop(0)
    assert "torn.recording, line 6: it stops short" in messages[0]
    assert "newer.recording, line 1: this recording has format version 9" in messages[0]
    assert "foreign.recording: It was recorded on Caves, and Tomb has no such level" in messages[0]
    assert [name for name, _ in rows(user)] == ["idle", "fall"]

    play = user.window.play
    user.click_tab(play.tabs, play.all_runs)
    cold = user.look_at(play.map)
    user.click_button("Add Up Runs")
    hot = user.look_at(play.map)
    assert differs(cold, hot) and (abs(hot - HEAT_COLOURS[-1]).max(axis=2) < 40).any()
    gaps = play.all_runs.unreached_list
    assert [row.data() for row in rows_of(gaps)] == [
        "Secret 1 in Hall: nobody found it",
        "Pad opens Door 1 in Hall: nobody reached it",
    ]
    user.click_row(gaps, gaps.model().index(1, 0))
    assert user.document.selection.trigger == "pad-9-1" and not user.document.is_modified

    user.click_tab(play.tabs, play.why)
    assert play.why.answers[0] == ("Pad opens Door 1", "It has not fired: nothing has been on it")


def test_a_run_that_was_edited_on_the_way_is_played_again_before_it_is_kept(launch, tmp_path):
    user = launch(pit_level(tmp_path / "build"))
    start_paused(user)
    with user.holding(UP):
        wait(user, 45)
    user.drag_on_level((2, 1), (2, 2))
    user.press("Shift+Q")
    with user.answering("Cancel"):
        user.window.registry["expect-here"].trigger()
    assert user.game.hero.x > 3 * 1024 and not user.project.recordings
    with user.answering("Go On") as messages:
        user.window.registry["expect-here"].trigger()
    assert "played again on the game as it is now" in messages[0]
    (kept,) = user.project.recordings
    assert kept.marks[0].position[0] == user.game.hero.x < 2 * 1024
    assert run_as_test(user.project, kept).outcome == "passed" and len(rows(user)) == 2


def test_on_a_stage_a_past_run_is_opened_again_and_made_a_test(launch, tmp_path):
    user = launch(SMALL_STREET)
    play, listing = user.window.play, user.window.play.recordings.listing
    start_paused(user)
    with user.holding(Qt.Key.Key_Right):
        wait(user, 300)
    with user.holding(Qt.Key.Key_K):
        wait(user, 2)
    user.click_tab(play.tabs, play.why)
    assert any("The stage goes on" in sentence for _, sentence in play.why.answers)
    user.press("Shift+F5", "Ctrl+3")
    user.click_tab(play.tabs, play.recordings)
    assert rows(user)[-1] == ("Run 1", "Not in the project. ") and not user.document.is_modified

    last = listing.model().index(listing.model().rowCount() - 1, 0)
    user.double_click(listing.viewport(), QPointF(listing.visualRect(last).center()))
    assert user.game.tick == 302
    menu = play.recordings.expect_button.menu()
    menu.popup(user.window.pos())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[-1]).center())
    user.enter("By", 2)
    with user.answering(tmp_path / "fight.recording"):
        user.click_button("Save File")
    saved = read_recording(tmp_path / "fight.recording")
    (mark,) = saved.marks
    assert (mark, saved.ticks) == (Defeats(400, "Lookout", 1, mark.key), 400)
    assert mark.key.id == "lookout"
    user.press("F10")
    assert ("Run 1", "Passed") in rows(user)
