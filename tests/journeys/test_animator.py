"""An animator's whole job, from the art to the saved file: for a fighter, and for a skeleton."""

import shutil
from difflib import SequenceMatcher

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from engine.model.animation import Box, Link, Transition
from engine.model.commands import Launch, PlaySound
from formats.opening import open_path
from tests.drawings import save_gif
from tests.formats.openbor.comparing import fields
from tests.journeys.test_canvas import pull
from tests.journeys.test_objects_and_art import from_menu, type_in
from tests.journeys.test_states_and_bench import join


def save(user):
    user.press("Ctrl+S")
    user.wait_until(lambda: not user.document.is_modified)


def line_changes(before, after):
    """The words of the lines that went, and of those that came."""
    old, new = before.splitlines(True), after.splitlines(True)
    codes = [it for it in SequenceMatcher(None, old, new, False).get_opcodes() if it[0] != "equal"]
    gone = [line for _, first, last, _, _ in codes for line in old[first:last]]
    come = [line for _, _, _, first, last in codes for line in new[first:last]]
    return ([" ".join(line.decode().split()) for line in lines] for lines in (gone, come))


def test_a_fighter_gets_a_jump_attack_and_his_file_changes_only_there(launch, shared, tmp_path):
    def name_it(dialog):
        type_in(dialog.name.lineEdit(), "freespecial15")
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    module = shutil.copytree(shared / "openbor/modules/double-dragon", tmp_path / "module")
    before = {file: file.read_bytes() for file in module.rglob("*") if file.is_file()}
    user = launch(module)

    # An old move gets one more frame, and nobody counts.
    user.pick("Billy", "freespecial6")
    user.drag_on_timeline("", 3)
    user.press("Ins")

    # The art, its timing and its feet.
    gif = save_gif(tmp_path / "kick.gif", [30, 20, 25, 28], [80, 900, 900, 120])
    with user.answering(gif, name_it):
        user.press("Ctrl+Shift+I")
    user.drag_on_timeline("Frames", 1, 2)
    user.enter("Delay", 200)
    user.press("N", "Ctrl+A", "5")
    user.drag_on_canvas((0, 10), (2, 10))

    # A body on every frame, and an attack on those in the air.
    user.drag_on_timeline("Body", 0)
    user.press("Del", "Esc", "2")
    user.drag_on_canvas((-4, 0), (8, 30))
    user.press("C", "Right", "3")
    user.drag_on_canvas((4, 6), (30, 24))
    pull(user, "boxes", ("left",), (0, -9))
    pull(user, "boxes", ("right",), (0, 9))
    for label, value in (("Damage", 18), ("Knockdown", 1), ("Pause", 6)):
        user.enter(label, value)
    user.drag_on_timeline("Attack", 1, 2)
    user.press("Down", "4")
    user.drag_on_canvas((-6, 0), (10, 28))

    # Markers are placed, and follow when a frame goes in before them.
    for track, frame in (("Jumpframe", 1), ("Dropframe", 2), ("Landframe", 3)):
        user.drag_on_timeline(track, frame)
    user.enter("Jump forward", 1)
    user.press("1", "Up", "Ins")
    join(user, "idle", "freespecial15")
    user.enter("Keys", "d u a")

    # An enemy is to strike from further away.
    user.pick("Williams_e", "attack1")
    canvas = user.window.animate.canvas
    _, furthest = canvas.overlays[0].handles(canvas.to_pixels())
    user.drag(canvas, furthest.at, canvas.to_pixels().map(QPointF(77, 0)))

    # The move is tried without leaving the editor: by itself, and then by its keys.
    user.pick("Billy", "freespecial15")
    user.press("J")
    bench = user.window.animate.pages.bench.bench
    user.wait_until(lambda: bench.trajectory)
    assert {"jumpframe", "hit", "dropframe", "landframe"} <= {
        it.label for it in bench.trajectory.marks
    }
    user.press("F5")
    user.choose("Stage", "level_1")  # The first is a menu, in which nobody moves.
    user.choose("Player 1", "Billy")
    user.press("F6")
    hero = user.game.hero
    user.step_until(lambda: hero.animation.id == "idle")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Z):
        with user.holding(key):
            user.press("F7", "F7")
        user.press("F7")
    assert (hero.object.id, hero.animation.id) == ("billy", "freespecial15")
    edited = user.document.object
    save(user)

    kick = edited.animations["freespecial15"]
    assert (kick.jumpframe.frame, kick.dropframe.frame, kick.landframe.frame) == (2, 3, 4)
    assert [len(it.bodies) + len(it.attacks) for it in kick.frames] == [1, 1, 2, 2, 1]
    assert kick.frames[3].attacks[0].box == Box(4, 30, 6, 24, -9, 9)
    assert fields(open_path(module).project.objects["billy"]) == fields(edited)
    billy, enemy = sorted(file for file, content in before.items() if file.read_bytes() != content)
    assert [*line_changes(before[enemy], enemy.read_bytes())] == [["range 5 75"], ["range 5 77"]]
    gone, come = line_changes(before[billy], billy.read_bytes())
    start = come.index("anim freespecial15")
    assert [line for line in gone if line] == ["landframe 9"]
    assert [line for line in come[:start] if line] == [
        "com d u a freespecial15",
        "landframe 10",
        "frame data/chars/billy/knee02.gif",
    ]
    assert "attack 18 14 26 18 18 1 0 0 6 9" in come[start:]


def test_the_heroine_gets_a_new_leap_and_the_saved_level_plays_it(launch, shared, tmp_path):
    level = shutil.copyfile(shared / "tr1/levels/rando_TEST1.PHD", tmp_path / "level.phd")
    user = launch(level)
    user.click_button("Animate")

    # A copy of a take-off, mirrored and resampled, with its own speed and commands.
    user.pick("Lara", "jump forward 1")
    with user.answering("leap"):
        user.press("Ctrl+D")
    user.drag_on_timeline("", 0)
    user.press("M")
    with user.answering(10):
        user.press("Ctrl+T")
    user.enter("Speed", 50)
    user.enter("Next frame", 1)
    user.enter("Speed up", 120)
    user.drag_on_timeline("", 4)
    from_menu(user, "Add command…", "Sound")
    user.choose("Sound", user.project.sounds["sound-4"].name)
    leap = user.document.animation

    # The way to it from the run, which also gets a frame more.
    user.pick("Lara", "run")
    user.drag_on_timeline("", 7)
    user.press("T")
    user.choose("Goal state", "jump forward")
    user.choose("Go to", "leap")
    user.enter("To frame", 10)
    user.drag_on_timeline("", 0)
    user.press("Ins")
    edited = user.document.object
    assert edited.animations["animation-0"].transitions[-1] == Transition(3, 8, 11, Link(leap.id))
    assert (len(leap.frames), leap.end_commands) == (10, (Launch(120, 75),))
    save(user)

    user = launch(level)
    assert user.project.objects["object-0"] == edited
    assert PlaySound("sound-4") in user.document.object.animations[leap.id].frames[4].commands
    heard = []
    user.window.audio.play = lambda project, sound, *rest: heard.append(sound)
    user.press("F5", "F6")
    hero = user.game.hero
    with user.holding(Qt.Key.Key_Up):
        user.step_until(lambda: (hero.animation.id, hero.frame) == ("animation-0", 6))
        with user.holding(Qt.Key.Key_Space):
            user.step_until(lambda: hero.animation.id != "animation-0")
        assert hero.animation.name == "leap"
        heard.clear()
        user.step_until(lambda: hero.airborne)
    assert (hero.animation.id, hero.frame) == ("animation-17", 1)
    assert "sound-4" in heard
