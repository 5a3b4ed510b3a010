"""Other people's level and module, opened, changed and saved."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import Qt

from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.render.legend import BOX, TRIGGER
from engine.model.explorer import HeroState
from tests.journeys.user import differs, rows_of


def colours_in(pixels):
    return {tuple(colour) for colour in np.unique(pixels.reshape(-1, 3), axis=0).tolist()}


@pytest.fixture
def level(shared, tmp_path):
    return shutil.copyfile(shared / "tr1/levels/rando_TEST1.PHD", tmp_path / "TEST1.PHD")


@pytest.fixture
def module(shared, tmp_path):
    copy = tmp_path / "beats-of-rage"
    shutil.copytree(shared / "openbor/modules/beats-of-rage", copy, copy_function=shutil.copyfile)
    for folder in (copy, *filter(lambda path: path.is_dir(), copy.rglob("*"))):
        folder.chmod(0o755)
    return copy


def test_a_level_is_shown_textured_with_its_own_boxes_and_triggers(launch, level):
    user = launch()
    with user.answering(level):
        user.press("Ctrl+O")
    assert len(colours_in(user.look_at(user.window.level.view))) > 500
    assert {BOX, TRIGGER} <= colours_in(user.look_at(user.window.level.map))
    user.drag_on_map("room-0", (3, 8))
    assert (user.field("Box").text(), user.field("Fly zone").text()) == ("6", "1")


def test_its_animations_play(launch, level):
    user = launch(level)
    user.click_button("Animate")
    canvas, tree = user.window.animate.canvas, user.window.animate.outliner.tree
    assert sum(row.parent().isValid() for row in rows_of(tree)) == 263
    user.pick("Lara", "run")
    first = user.look_at(canvas)
    user.click_button("Preview")
    user.wait_until(lambda: user.document.selection.frame >= 5)
    user.click_button("Preview")
    user.drag_on_timeline("", 8)
    assert differs(first, user.look_at(canvas))
    assert not user.window.registry["canvas-attack"].isEnabled()
    assert "no body or attack boxes" in user.window.registry["canvas-attack"].toolTip()

    for kind in user.project.objects:
        for animation in kind.animations:
            user.document.select(
                object=kind.id, animation=animation.id, frame=len(animation.frames)
            )
            assert canvas.scene_and_view()[0].figures[0].pose is not None


def test_its_heroine_runs_and_jumps(launch, level):
    user = launch(level)
    user.press("F5", "F6")
    hero = user.game.hero
    with user.holding(Qt.Key.Key_Up):
        user.step_until(lambda: hero.z < 20900)
        with user.holding(Qt.Key.Key_Space):
            user.step_until(lambda: hero.state == HeroState.JUMP_FORWARD and hero.y > 500)
        user.step_until(lambda: hero.state == HeroState.RUN)
    assert hero.z < 18432  # beyond the pool


def test_a_retargeted_trigger_is_saved_in_the_level(launch, level):
    before = np.frombuffer(level.read_bytes(), np.uint8)
    user = launch(level)
    user.drag_on_map("room-0", (4, 11))
    chosen = user.document.selection.trigger
    assert user.field("Target 1").currentText() == "Bear 1"
    user.choose("Target 1", "Wolf 1")
    user.press("Ctrl+S")

    assert not user.window.isWindowModified()
    assert launch(level).document.level.triggers[chosen].actions[0].target == "item-12"
    after = np.frombuffer(level.read_bytes(), np.uint8)
    assert set(zip(before[before != after], after[before != after], strict=True)) == {(1, 12)}


def test_dragging_a_fighters_attack_box_changes_one_line(launch, module):
    def contents():
        return {file: file.read_bytes() for file in module.rglob("*") if file.is_file()}

    before = contents()
    user = launch()
    with user.answering(module):
        user.press("Ctrl+Shift+O")
    user.pick("Kula", "attack1")
    user.drag_on_timeline("", 2)
    assert len(colours_in(user.look_at(user.window.animate.canvas))) > 20

    user.drag_on_canvas((36, 74), (40, 72), (43, 70))
    assert user.document.selection.box == BoxSlot(BoxKind.ATTACK, 0)
    user.press("Ctrl+S")

    after, kula = contents(), module / "data/chars/kula/kula.txt"
    assert after.keys() == before.keys()
    assert [file for file in before if before[file] != after[file]] == [kula]
    lines = zip(before[kula].splitlines(True), after[kula].splitlines(True), strict=True)
    assert [pair for pair in lines if pair[0] != pair[1]] == [
        (b"\tattack\t59 19 39 16 5\n", b"\tattack\t66 23 39 16 5\n")
    ]
