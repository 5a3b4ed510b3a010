"""Choosing a frame's picture and style, an icon and remaps, and pasting scripted moves."""

import shutil

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.render.sprites import remapped_image, styled_sprite
from engine.model.animation import Style
from engine.model.commands import Script
from formats.opening import open_path
from tests.drawings import save_figures
from tests.journeys.user import LEFT

SCRIPTED = b"anim attack4\n\t@script\n\tf();\n\t@end_script\n\t@cmd shake 3\n\tframe none\n"


def searching(text):
    def answer(dialog):
        QTest.keyClicks(dialog.search, text)
        QTest.keyClick(dialog.search, Qt.Key.Key_Return)

    return answer


def test_a_frame_is_given_another_picture_and_a_style(launch, module):
    user = launch(module)
    user.pick("Ada", "idle")
    old, fall = user.document.frame, user.document.object.animations["fall"].frames[-1].picture
    with user.answering(searching(fall.image.rpartition("/")[2])):
        user.click(user.field(f"Sprite: {old.picture.image.rpartition('/')[2]}"))
    assert (user.document.frame.picture, user.document.frame.bodies) == (fall, old.bodies)

    user.enter("Width", 200)
    user.enter("Rotation", 90)
    user.tick("Flip X")
    before = styled_sprite(user.project, user.document.object, user.document.frame.picture)
    user.press("5")
    user.drag_on_canvas((0, 10), (6, 18))
    user.press("Ctrl+Up")
    after = styled_sprite(user.project, user.document.object, user.document.frame.picture)
    assert (before.x - after.x, after.y - before.y) == (6, 8 + 1)

    user.press("Ctrl+S")
    first, second = open_path(module).project.objects["ada"].animations["idle"].frames
    assert (first.picture.style, second.picture.style) == (Style(512, turn=90, mirrored=True), None)


def test_a_picture_whose_name_a_model_cannot_spell_is_copied(launch, module):
    image = open_path(module).project.objects["ada"].roles["idle"].frames[0].picture.image
    shutil.copy(module / image, (module / image).with_name("idle (spare).png"))
    user = launch(module)
    with user.answering(searching("spare")):
        user.click(user.field(f"Sprite: {image.rpartition('/')[2]}"))
    user.press("Ctrl+S")
    saved = open_path(module).project.objects["ada"].roles["idle"].frames[0]
    assert saved.picture.image.endswith("/idle-spare-01.png")


def test_a_new_fighter_gets_an_icon_and_a_remap_from_a_repainted_picture(launch, module, tmp_path):
    def from_a_file(dialog):
        with user.answering(face):
            QTest.mouseClick(dialog.from_file, LEFT)

    idle, face = save_figures(tmp_path / "art", "idle{}.png", [30, 12])
    pixels = np.array(Image.open(idle))
    pixels[..., :3] = (10, 20, 240)
    Image.fromarray(pixels).save(tmp_path / "Blue.png")
    user = launch(module)
    with user.answering("Imp"):
        user.click_button("New Object…")
    with user.answering(idle, lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return)):
        user.press("Ctrl+Shift+I")
    user.press("Alt+Return")
    with user.answering(face, "Ok") as said:
        user.click(user.field("Add remap…"))
    assert "not a repainted copy" in said[0]
    with user.answering(from_a_file):
        user.click(user.field("Icon: none"))
    with user.answering(tmp_path / "Blue.png"):
        user.click(user.field("Add remap…"))
    user.press("Ctrl+S")

    again = open_path(module)
    imp = again.project.objects["imp"]
    colours = [
        remapped_image(again.project, imp, imp.fighter.icon, it).getpixel((16, 30)) for it in (0, 1)
    ]
    assert (colours, again.load_warnings) == ([(200, 30, 30, 255), (10, 20, 240, 255)], [])
    user.click(user.field("Remove remap 1: blue"))
    assert not user.document.object.remaps


@pytest.mark.parametrize(
    ("answer", "commands"), [("Paste Without Them", ()), ("Keep Those Lines", (Script("shake 3"),))]
)
def test_pasting_says_what_becomes_of_scripts(launch, module, answer, commands):
    thug = module / "data/chars/thug.txt"
    thug.write_bytes(thug.read_bytes() + SCRIPTED)
    user = launch(module)
    user.pick("Thug", "attack4")
    user.press("Ctrl+Shift+C")
    user.pick("Ada", "idle")
    with user.answering("attack4", answer) as said:
        user.press("Ctrl+Shift+V")
    assert "cannot be pasted" not in said[0]
    assert "call shake." in said[0]
    assert (user.document.animation.id, user.document.frame.commands) == ("attack4", commands)


def test_pasted_frames_say_which_functions_they_call(launch, module):
    thug = module / "data/chars/thug.txt"
    thug.write_bytes(thug.read_bytes() + SCRIPTED)
    user = launch(module)
    for labels, key in ((("Thug", "attack4"), "Ctrl+C"), (("Ada", "idle"), "Ctrl+V")):
        user.pick(*labels)
        user.drag_on_timeline("", 0)
        user.press(key)
    assert "must have shake" in user.window.statusBar().currentMessage()


def test_a_module_opens_on_a_player_who_can_be_seen(launch, shared):
    document = launch(shared / "openbor/modules/double-dragon").document
    assert (document.object.name, document.animation.name) == ("Jimmy", "idle")


def test_the_inspector_keeps_its_place_when_a_field_brings_another(launch, module):
    user = launch(module)
    user.pick("Ada", "attack1")
    user.drag_on_timeline("Attack", 1)
    user.enter("Seal energy", 5)
    assert user.window.inspector.verticalScrollBar().value() > 0
    user.enter("Seal time", 2)
    assert (user.document.frame.attacks[0].seal, user.document.frame.attacks[0].seal_time) == (5, 2)


def test_a_name_can_be_typed_as_soon_as_it_is_asked_for(animating):
    def type_on(dialog):
        dialog.activateWindow()
        # Not QTest's own wait: to that, a dialog is active while its parent still has the focus.
        user.wait_until(dialog.isActiveWindow)
        QTest.keyClicks(dialog.focusWidget(), "attack4")
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        dialog.close()

    user = animating("Ada", "idle")
    with user.answering(type_on):
        user.window.registry["new-animation"].trigger()
    assert user.document.animation.name == "attack4"
