"""The animator's tutorial, on the shipped samples. When one of these changes, so must its page."""

from PySide6.QtCore import QPointF, Qt

from tests.journeys.test_canvas import pull
from tests.journeys.test_states_and_bench import join


def on_bench(animating, *labels, path):
    user = animating(*labels, path=path)
    pages = user.window.animate.pages
    user.click_tab(pages, pages.bench)
    user.wait_until(lambda: pages.bench.bench.trajectory)
    return user, pages.bench.bench


def fired(bench):
    return [mark.label for mark in bench.trajectory.marks]


def test_the_leaping_kick_is_tuned_and_played(animating):
    user, bench = on_bench(animating, "Hero", "leaping kick", path="sample:tomb")
    user.enter("Jump forward", 80)
    user.enter("Jump up", 80)
    user.wait_until(lambda: "Its dropframe never fires" in bench.notes)
    user.drag_on_timeline("Dropframe", 16, 22)
    user.wait_until(lambda: "dropframe" in fired(bench))
    user.press("Ctrl+Z", "Ctrl+Z")

    timeline = user.window.animate.timeline
    half = (timeline.pixel_of(17, "Attack") - timeline.pixel_of(16, "Attack")) / 2 - QPointF(1, 0)
    user.drag(timeline.viewport(), *(timeline.pixel_of(n, "Attack") - half for n in (16, 12)))
    user.wait_until(lambda: fired(bench)[:3] == ["jumpframe", "hit", "dropframe"])
    user.enter("Damage", 6)
    user.drag_on_timeline("", 2)
    user.click_button("Insert")
    kick = user.document.animation
    assert (kick.jumpframe.frame, kick.dropframe.frame, kick.landframe.frame) == (6, 17, 28)
    assert not kick.frames[12].attacks and kick.frames[13].attacks[0].damage == 6

    user.press("F5", "F6")
    with user.holding(Qt.Key.Key_F):
        user.step_until(lambda: user.game.hero.animation == kick)


def test_ada_gets_a_flying_kick_on_a_key(animating):
    user, bench = on_bench(animating, "Ada", "attack3", path="sample:street")
    with user.answering("freespecial3"):
        user.press("Ctrl+D")
    user.drag_on_timeline("Jumpframe", 1)
    user.enter("Jump forward", 1.5)
    user.enter("Delay", 200)
    user.drag_on_timeline("Landframe", 2)
    user.wait_until(lambda: "landframe" in fired(bench))
    user.drag_on_timeline("Attack", 1)
    pull(user, "boxes", ("bottom",), (0, user.document.frame.attacks[0].box.bottom))
    assert user.document.frame.attacks[0].box.bottom == 0

    pages = user.window.animate.pages
    user.click_tab(pages, pages.graph)
    join(user, "idle", "freespecial3")
    user.enter("Keys", "attack4")
    user.press("F5", "F6")
    ada = user.game.hero
    user.step_until(lambda: ada.animation.id == "idle")
    with user.holding(Qt.Key.Key_B):
        user.step_until(lambda: ada.animation.id == "freespecial3" and ada.y > 10)
