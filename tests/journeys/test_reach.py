"""The reach search in the window."""

import pytest
from msgspec.structs import replace

from editor.locations import Opened
from editor.render import legend
from editor.runs.verdicts import Outcome, run_as_test
from engine.model.base import Table
from tests.editor.cli.test_scripts import FAILS_ON_TICK_5, UPDATE
from tests.journeys.user import differs, labels_in, shows
from tests.reach_levels import corridor, with_pit, with_timed_door
from tests.small import SMALL_STREET


@pytest.fixture
def searching(launch, monkeypatch):
    """Starts the editor with the search on, on a path or a project, and waits for the verdict."""
    monkeypatch.delenv("SECTORSMITH_REACH")

    def start(what):
        is_path = not hasattr(what, "levels")
        user = launch(what) if is_path else launch()
        if not is_path:
            user.document.load(Opened(what, None))
        verdict(user)
        return user

    return start


def verdict(user):
    user.wait_until(lambda: not user.window.reach.is_searching, 500)
    user.settle()
    return user.window.verdict.text()


def soft_locks(user):
    return [it for it in user.problems() if it.startswith("Soft lock")]


def test_the_readme_raises_a_ledge_out_of_reach(searching):
    user = searching("sample:tomb")
    assert verdict(user).startswith("Can be finished in") and user.problems() == []
    user.press("Home")
    user.drag_on_map("gallery", (2, 11), (4, 11))
    user.press("Shift+Q")
    assert verdict(user) == "No way to the end was found"
    assert "8 clicks up; the hero reaches 7" in user.problems()[0]
    user.press("Ctrl+Z")
    assert verdict(user).startswith("Can be finished in")


def test_the_verdict_plays_a_route_that_is_kept_as_a_test(searching):
    user = searching(with_timed_door())
    assert "s to spare" in user.window.panels.reach.listed[1].message
    user.click(user.window.verdict)
    assert user.window.workspace is user.window.play and user.window.play.session.is_running
    worker, report = user.window.reach.client.worker, user.window.reach.report
    user.command("Keep in the Project")
    (kept,) = user.project.recordings
    assert (
        kept.expectations
        and run_as_test(user.project, kept, lambda tick: None).outcome is Outcome.PASSED
    )
    assert user.window.reach.report is report
    user.window.file_actions.confirm_close = lambda: True
    user.window.close()
    user.wait_until(lambda: worker._process.returncode is not None)


def test_a_soft_lock_is_played_into_and_marked_as_meant(searching):
    user = searching(with_pit())
    panels, reach = user.window.panels, user.window.reach
    assert verdict(user).endswith("with 1 soft lock")
    user.click_problem("Soft lock")
    assert user.document.selection.cells == {(3, 1), (4, 1)}
    user.click_problem("Soft lock", fix=True)
    assert not reach.is_searching and "soft lock" not in verdict(user) and not soft_locks(user)
    user.click_tab(panels, panels.reach)
    user.click_row(panels.reach, panels.reach.model().index(1, 1))
    assert user.document.level.meant_soft_locks == () and len(soft_locks(user)) == 1
    user.press("Ctrl+Z")
    assert not soft_locks(user)
    user.command("Clear Meant Soft Locks")
    user.click_tab(panels, panels.problems)
    user.click_row(panels.problems, panels.problems.model().index(0, 2))
    user.wait_until(lambda: user.game, 120)
    user.press("F6")
    user.step_until(lambda: not user.window.play.session.is_replaying)
    assert user.game.hero.y == -9 * 256


def test_the_layer_and_the_heros_route_follow_edits(searching):
    user = searching(corridor(". . -30 -30 -30 . . ."))
    level = user.window.level
    view = user.look_at(level.view)
    user.command("Show the Reach Layer")
    plan = user.look_at(level.map)
    assert shows(plan, legend.REACHED) and shows(plan, legend.KILLS)
    assert differs(view, user.look_at(level.view))
    user.click_button("Route")
    user.drag_on_map("room", (1, 1), (7, 1))
    user.wait_until(lambda: "running jump" in labels_in(user.window.inspector), 30)

    user.click_button("Select")
    user.drag_on_map("room", (6, 1))
    user.press(*["Shift+A"] * 7)
    assert verdict(user) == "No way to the end was found"
    assert "the best jump falls" in labels_in(user.window.inspector)
    assert shows(user.look_at(level.map), legend.UNREACHED)


def test_the_search_is_turned_off_and_run_once(searching):
    user = searching(with_pit())
    worker = user.window.reach.client.worker
    user.command("Search After Each Edit")
    user.wait_until(lambda: worker._process.returncode is not None)
    user.drag_on_map("room", (3, 1))
    user.press("Shift+Q")
    assert not user.window.verdict.isVisible() and not soft_locks(user)
    user.command("Search Now")
    assert verdict(user).startswith("Can be finished") and not soft_locks(user)


def test_the_search_starts_again_after_its_process_was_killed(searching):
    user = searching(with_pit())
    client = user.window.reach.client
    client.worker._process.kill()
    user.wait_until(lambda: client.has_ended)
    user.drag_on_map("room", (3, 1))
    user.press("Shift+Q")
    assert verdict(user).startswith("Can be finished") and not soft_locks(user)


def test_a_stage_has_a_verdict_and_a_problem(searching):
    user = searching(SMALL_STREET)
    assert verdict(user).startswith("Can be finished")
    user.click(user.window.verdict)
    user.command("Keep in the Project")
    kept = user.window.play.recordings.recording_actions.selected
    assert run_as_test(user.project, kept, lambda tick: None).outcome is Outcome.PASSED

    user.click_button("Level")
    stage = user.document.stage
    wall = replace(stage.walls.first(), x=stage.width // 2, z=400, depth=400, height=900)
    walled = replace(stage, walls=Table([wall]))
    user.document.apply("Wall", lambda it: replace(it, stages=it.stages.put(walled)))
    assert verdict(user).startswith("No way to the end")
    user.click_problem("No way to the end")
    assert user.document.selection.things == {wall.id}


def test_a_modules_script_is_read_by_the_search_and_followed_on_disk(searching, module):
    script = module / UPDATE
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(FAILS_ON_TICK_5)
    user = searching(module)
    assert UPDATE in user.window.reach.problems[0].message
    script.write_text("void main() {}")
    user.wait_until(lambda: user.window.verdict.text().startswith("Can be finished"), 300)
