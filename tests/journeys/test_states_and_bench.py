"""The state graph, the transition table, dragged numbers and the bench."""

import shutil

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from editor.animate.bench.simulation import Fixture
from editor.animate.canvas.painting import frame_bounds
from editor.animate.graph.actions import selected_connection
from editor.animate.graph.live import StatesPanel
from editor.edits.paths import in_animation, setting
from editor.widgets import theme
from engine.model.animation import FULL_SIZE, Link, Style, Transition
from engine.model.explorer import HeroState
from engine.model.fighter import Cancel
from tests.journeys.user import shows
from tests.small import SMALL_STREET, SMALL_TOMB


def animating(launch, path, *labels):
    user = launch(path)
    user.press("Ctrl+2")
    user.pick(*labels)
    return user, user.window.animate.pages


def join(user, source, target, **options):
    view = user.window.animate.pages.graph.view
    user.click_button("Fit")
    user.drag(view, view.pixel_of(source), view.pixel_of(target), **options)


def drag_number(user, label, *pixels, **options):
    """By its label."""
    user.field(label)
    grip = next(it for it in user.window.inspector.findChildren(QLabel) if it.text() == label)
    user.drag(grip, *(QPointF(5 + x, 5) for x in (0, *pixels)), **options)


def top_of(arc):
    return max(up for _, up in arc.path)


def test_a_transition_is_dragged_into_being_and_tuned_in_the_table(launch, shared):
    user, pages = animating(launch, shared / "tr1/levels/rando_TEST1.PHD", "Lara", "run")
    assert pages.graph.view.shows_neighbours
    user.click_button("Neighbours")
    join(user, "animation-0", "animation-73")
    assert user.document.animation.transitions[-1] == Transition(15, 0, 21, Link("animation-73"))

    user.press("Shift+T")
    table = pages.table.table
    for column, text in ((3, "4"), (6, "40")):
        cell = table.model().index(table.currentIndex().row(), column)
        user.double_click(table.viewport(), QPointF(table.visualRect(cell).center()))
        QApplication.focusWidget().selectAll()
        QTest.keyClicks(QApplication.focusWidget(), text)
        user.press("Return")
    user.choose("Go to", "stand")
    assert selected_connection(user.document).part == Transition(
        15, 4, 21, Link("animation-11", 40)
    )

    user.click_button("Remove")
    assert user.document.animation == user.document.source.project.objects[
        "object-0"
    ].animations.get("animation-0")


def test_a_way_into_pulling_up_is_a_transition_to_standing(launch):
    user, _ = animating(launch, SMALL_TOMB, "Hero", "run on")
    user.click_button("Neighbours")
    was = user.document.animation
    join(user, was.id, "pull-up")
    user.enter("Target frame", 3)
    user.choose("Goal state", "run")
    user.choose("Goal state", "stand")
    user.enter("To frame", 1)
    user.enter("From frame", 2)
    new = Transition(HeroState.STAND, 2, 2, Link("pull-up", 3))
    assert user.document.animation == replace(was, transitions=(*was.transitions, new))
    user.choose("Kind", "next animation")
    assert user.document.animation == replace(was, next=new.to)


def test_an_end_speed_sets_the_acceleration(launch):
    user, _ = animating(launch, SMALL_TOMB, "Hero", "run")
    user.enter("End speed", user.document.animation.speed + 42)
    assert user.document.animation.acceleration == 42 / 21


def test_the_graph_is_not_scrolled_past_its_last_row(launch):
    user, pages = animating(launch, SMALL_TOMB, "Hero", "stand")
    user.click_button("Neighbours")
    view, animations = pages.graph.view, user.document.object.animations
    lowest = max(animations, key=lambda each: view.pixel_of(each.id).y())
    user.pick("Hero", lowest.name)
    assert view.height() - 50 < view.pixel_of(lowest.id).y() < view.height()


def test_a_fighters_cancel_is_made_on_the_graph_and_keeps_the_default_input(
    launch, shared, tmp_path
):
    module = shutil.copytree(shared / "openbor/modules/beats-of-rage", tmp_path / "module")
    before = {file: file.read_bytes().splitlines() for file in module.rglob("*.txt")}
    user, pages = animating(launch, module, "Kula", "attack2")
    join(user, "attack2", "walk")
    assert not user.document.is_modified
    assert "freespecial" in user.window.statusBar().currentMessage()

    join(user, "attack2", "freespecial")
    user.enter("Keys", "d f a2")
    user.enter("From frame", 1)
    user.enter("Keys", "sideways")
    last = len(user.document.animation.frames) - 1
    keys = ("down", "forward", "attack2")
    assert user.document.animation.cancels == (Cancel(keys, "freespecial", 1, last),)
    user.press("Ctrl+S")
    user.wait_until(lambda: not user.document.is_modified)
    added = [
        line.split()
        for file, lines in before.items()
        for line in file.read_bytes().splitlines()
        if line not in lines
    ]
    default, cancel = "com f f a freespecial", f"cancel 1 {last} 0 d f a2 freespecial"
    assert added == [default.encode().split(), cancel.encode().split()]

    view, way = pages.graph.view, selected_connection(user.document)
    user.click(view, view.pixel_of("idle"))
    user.click(view, view.pixel_on(way))
    user.press("Del")
    assert (user.document.animation.id, user.document.animation.cancels) == ("attack2", ())


def test_escape_drops_an_arrow_that_is_being_pulled(launch):
    user, _ = animating(launch, SMALL_STREET, "Ada", "attack1")
    join(user, "attack1", "freespecial", before_release=lambda: user.press("Esc"))
    assert not user.document.is_modified


def test_an_enemys_range_is_dragged_on_the_canvas(launch):
    user = launch(SMALL_STREET)
    enemy = next(it for it in user.project.objects if it.behaviour == "enemy")
    user.press("Ctrl+2")
    user.pick(enemy.name, "attack1")
    canvas = user.window.animate.canvas
    plane = canvas.to_pixels()
    _, far = next(it for it in canvas.overlays if hasattr(it, "handles")).handles(plane)
    user.drag(canvas, far.at, plane.map(QPointF(31, 0)))
    assert user.document.animation.reach.forward[1] == user.field("Furthest").value() == 31


def test_the_arc_follows_a_dragged_number_and_leaves_a_ghost(launch):
    user, pages = animating(launch, SMALL_STREET, "Ada", "freespecial")
    user.press("J", "Shift+J")
    bench, plots, before, seen = pages.bench.bench, pages.bench.plots, user.project, []
    user.wait_until(lambda: bench.trajectory and plots.isVisible() and not bench.is_looping)
    old = bench.trajectory

    def look():
        user.wait_until(lambda: user.field("Jump up").value() == round(rise + 1, 2))
        seen.extend((top_of(bench.trajectory), plots.curves["height"].line.getData()[1].max()))
        assert bench.ghost is old

    rise = user.document.animation.jumpframe.launch.up
    drag_number(user, "Jump up", 12, 24, 40, before_release=look)
    assert user.document.animation.jumpframe.launch.up == round(rise + 1, 2)
    assert seen[0] == seen[1] > 1.4 * top_of(old)
    user.press("Ctrl+Z")
    assert user.project is before

    def escape():
        user.wait_until(lambda: user.project is not before)
        user.press("Esc")

    number = user.field("Jump up")
    user.drag(number, *(QPointF(x, 8) for x in (10, 30, 50)), before_release=escape)
    assert user.project is before


def test_a_dragged_number_may_bring_more_fields(launch):
    user, _ = animating(launch, SMALL_STREET, "Ada", "attack3")
    before = user.project
    drag_number(user, "Jump frame", 10, 4, 8, 12, 8)
    assert user.document.animation.jumpframe.frame == 1
    assert user.field("Jump up").isVisible()
    user.press("Ctrl+Z")
    assert user.project is before


def test_a_ledge_is_dragged_into_the_way_of_a_jump(launch):
    user, pages = animating(launch, SMALL_TOMB, "Hero", "running jump")
    user.press("J", "Shift+J")
    pane = pages.bench
    QTest.keyClick(pane.fixture, Qt.Key.Key_Down)
    assert pane.bench.setup.fixture is Fixture.LEDGE
    corner = dict(pane.view.handles())["edge"]
    user.drag(pane.view, corner, pane.view.to_pixels().map(QPointF(1200, 512)))
    assert pane.bench.trajectory.path[-1][1] == 512
    assert pane.bench.ghost.path[-1][1] == 256
    assert not user.document.is_modified


def test_a_move_borrows_the_fixture_and_gives_the_chosen_one_back(launch):
    user, pages = animating(launch, SMALL_TOMB, "Hero", "run")
    user.press("J", "Shift+J")
    pane = pages.bench
    QTest.keyClicks(pane.fixture, "p")
    user.pick("Hero", "tread water")
    assert (pane.fixture.currentText(), pane.fixture.isEnabled()) == ("Water", False)
    assert not dict(pane.view.handles())
    user.pick("Hero", "running jump")
    assert (pane.fixture.currentText(), pane.fixture.isEnabled()) == ("Pit", True)
    assert "dummy" in dict(pane.view.handles())


def test_the_bench_is_widened_until_a_tool_needs_the_canvas(launch):
    user, pages = animating(launch, SMALL_TOMB, "Hero", "run")
    user.press("J", "Shift+J")
    view, canvas = pages.bench.view, user.window.animate.canvas
    usual = view.size()
    user.click_button("Widen")
    assert view.width() > usual.width() and view.height() > usual.height()
    assert canvas.visibleRegion().isEmpty()
    user.press("6")
    assert view.size() == usual


def test_a_thrown_dummy_stays_in_sight(launch):
    user, pages = animating(launch, SMALL_STREET, "Ada", "throw")
    user.press("J", "Shift+J")
    view, (dummy,) = pages.bench.view, pages.bench.bench.trajectory.samples[-1].others
    assert dummy.forward < -70
    assert view.rect().contains(view.to_pixels().map(QPointF(dummy.forward, dummy.up)).toPoint())


def test_the_bench_draws_a_sprite_in_its_style(launch):
    user, pages = animating(launch, SMALL_STREET, "Ada", "idle")
    user.press("J", "Shift+J")
    pages.bench.bench.seek(0)
    plain = user.look_at(pages.bench.view)
    frames = user.document.animation.frames
    styled = (
        replace(it, picture=replace(it.picture, style=Style(upside_down=True))) for it in frames
    )
    user.document.apply("Flip", in_animation("ada", "idle", setting(frames=tuple(styled))))
    assert (user.look_at(pages.bench.view) != plain).any()


def test_the_keys_drive_a_fighter_while_its_state_is_lit(launch):
    user, pages = animating(launch, SMALL_STREET, "Ada", "attack1")
    pane, before = pages.bench, user.project
    user.press("Ctrl+B")
    user.click_button("States")
    user.click(pane.view)
    user.press("Z")
    user.wait_until(lambda: "hit" in [mark.label for mark in pane.bench.trajectory.marks])
    with user.holding(Qt.Key.Key_Left):
        user.wait_until(lambda: pane.graph.live == ("walk",))
        assert shows(user.look_at(pane.graph), theme.good().getRgb()[:3])
    assert (user.project, user.document.selection.frame) == (before, 0)
    user.press("Esc", "Right")
    assert user.document.selection.frame == 1


def test_the_graph_follows_the_hero_during_play(launch):
    user = launch()
    user.press("F5", "F6")
    panel = user.window.play.findChild(StatesPanel)
    user.click_tab(user.window.play.tabs, panel)
    with user.holding(Qt.Key.Key_Up):
        user.step_until(lambda: user.game.hero.animation.id == "run")
    assert panel.graph.live == ("run",)
    assert shows(user.look_at(panel), theme.good().getRgb()[:3])
    user.press("Ctrl+2")
    assert user.window.animate.pages.graph.view.live == ("run",)


def test_buttons_lose_their_titles_where_those_would_be_cut_short(launch):
    user, pages = animating(launch, SMALL_STREET, "Ada", "idle")
    user.press("J")
    drive = pages.bench.bar.widgetForAction(user.window.registry["bench-drive"])
    assert drive.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    user.window.resize(1100, 700)
    user.wait_until(lambda: drive.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonIconOnly)
    assert drive.isVisible()


def test_a_tall_fighter_is_whole_on_the_bench(launch):
    def tall(animation):
        frames = [
            replace(it, picture=replace(it.picture, style=Style(height=3 * FULL_SIZE)))
            for it in animation.frames
        ]
        return replace(animation, frames=tuple(frames))

    user, pages = animating(launch, SMALL_STREET, "Ada", "idle")
    user.document.apply("Stretch", in_animation("ada", "idle", tall))
    user.click_tab(pages, pages.bench)
    user.wait_until(lambda: pages.bench.bench.trajectory)
    document = user.document
    head = frame_bounds(user.project, document.object, document.animation, document.frame).top
    assert head > 150 and pages.bench.view.to_pixels().map(QPointF(0, head)).y() > 0


def test_the_benchs_plots_follow_a_change_of_theme(launch, qapp):
    before = theme.choice()
    try:
        theme.apply_theme(qapp, theme.Theme.LIGHT)
        user, pages = animating(launch, SMALL_STREET, "Ada", "attack1")
        user.press("Ctrl+B", "Esc")
        for each in (theme.Theme.DARK, theme.Theme.LIGHT):
            theme.apply_theme(qapp, each)
            qapp.processEvents()
            plots = pages.bench.plots
            assert plots.isVisible()
            corner = plots.mapTo(user.window, plots.rect().bottomLeft()) + QPoint(3, -3)
            assert user.window.grab().toImage().pixelColor(corner) == theme.panel()
    finally:
        theme.apply_theme(qapp, before)


def test_an_empty_table_follows_an_edit_without_a_warning_from_qt(animating, qtlog):
    user = animating("Ada", "pain")
    user.press("Shift+T")
    user.enter("Delay", 33)
    assert user.document.frame.delay == 33
    assert [it.message for it in qtlog.records if "dataChanged" in it.message] == []
