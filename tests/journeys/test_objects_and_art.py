"""Making objects and animations, bringing art in, and setting attacks and commands."""

import random
import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.animate.actions.commands import command_actions
from editor.animate.context import AnimateContext
from editor.animate.properties import animation_fields
from editor.animate.properties.images import ImageFields
from editor.document.document import Document
from editor.edits.objects.art import read_sprite_frame
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.locations import open_location
from editor.widgets.audio import AudioPlayer
from editor.widgets.fields import Choice, Number, Toggle
from engine.model.commands import Create, Deactivate, PlaySound, Script
from engine.play import play
from formats.opening import open_path
from tests.builders import item, project, room
from tests.drawings import heights, save_figures, save_gif, save_sheet, save_tone
from tests.journeys.user import LEFT, NO_KEYS


def drop(user, *paths):
    held, at = QMimeData(), user.window.animate.canvas.mapTo(user.window, QPoint(40, 40))
    held.setUrls([QUrl.fromLocalFile(path) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(at), Qt.DropAction.CopyAction, held, LEFT, NO_KEYS)
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()
    user.settle()


def type_in(widget, text):
    QTest.keySequence(widget, "Ctrl+A")
    QTest.keyClicks(widget, text)


def from_menu(user, button, title):
    user.click(user.field(button))
    menu = QApplication.activePopupWidget()
    [action] = [it for it in menu.actions() if it.text() == title]
    QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
    user.settle()


def shown(user):
    frames = user.document.animation.frames
    return heights(
        read_sprite_frame(user.project, user.document.object, it.picture) for it in frames
    )


def test_a_new_enemy_gets_its_art_an_attack_and_commands_in_a_module(launch, module, tmp_path):
    user = launch(module)
    with user.answering("Imp"):
        user.click_button("New Object…")
    user.enter("Health", 77)
    user.enter("Antigravity", 25)
    user.choose("Land dust", "Flash")
    with user.answering(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return)):
        drop(user, *save_figures(tmp_path / "art", "idle{}.png", [30, 31]))
    assert (user.document.animation.name, shown(user)) == ("idle", [30, 31])

    def rename(dialog):
        assert "no animation called swipe" in dialog.outcome.text()
        assert [dialog.player.strip.item(n).text() for n in range(3)] == [
            "50 ms",
            "120 ms",
            "80 ms",
        ]
        type_in(dialog.name.lineEdit(), "attack1")
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    with user.answering(save_gif(tmp_path / "swipe.gif", [30, 20, 25], [50, 120, 80]), rename):
        user.press("Ctrl+Shift+I")
    user.press("Ctrl+J")
    user.click_problem("never has an attack box", fix=True)
    user.document.select(box=BoxSlot(BoxKind.ATTACK, 0))
    user.choose("Type", "Shock")
    user.enter("Knockdown", 1)
    user.tick("Unblockable")
    data = [user.field(label).text() for label in ("Start-up", "Active", "Recovery")]
    assert data == ["10 ticks", "24 ticks", "16 ticks"]

    from_menu(user, "Add command…", "Spawn")
    user.choose("Object", "Flash")
    from_menu(user, "Add command…", "@cmd")
    user.enter("@cmd", "shake  3")
    drop(user, save_tone(tmp_path / "Yelp.wav"))
    assert not user.field("Add end command…").isEnabled()
    user.press("Ctrl+S")

    again = open_path(module)
    imp = again.project.objects["imp"]
    assert (imp.health, imp.fighter.antigravity, imp.fighter.land_dust) == (77, 0.25, "flash")
    hit = imp.animations["attack1"].frames[1]
    assert (hit.attacks[0].kind, hit.attacks[0].knockdown, hit.attacks[0].unblockable) == (
        "shock",
        1,
        True,
    )
    assert set(hit.commands) == {
        Create("flash"),
        Script("shake 3"),
        PlaySound("data/sounds/yelp.wav"),
    }
    assert not again.load_warnings


def test_a_sheet_makes_a_creature_that_hunts_the_hero(launch, tmp_path):
    def by_rows(dialog):
        assert (dialog.grid["Columns"].value(), dialog.grid["Rows"].value()) == (3, 2)
        QTest.keyClick(dialog.by_rows, Qt.Key.Key_Space)
        type_in(dialog.name.lineEdit(), "idle")
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    user = launch()
    user.click_button("Animate")
    with user.answering("Slime", by_rows):
        drop(user, save_sheet(tmp_path / "slime.png", [[10, 11, 12], [20, 21]]))
    assert [len(it.frames) for it in user.document.object.animations] == [3, 2]
    user.pick("Slime")
    user.choose("Behaviour", "Creature")
    user.enter("State 0", "creep")
    user.click(user.field("Add attack"))
    user.enter("Attack damage", 123)
    user.pick("Slime", "idle")
    user.enter("Speed", 30)

    den = project(room(". . . .\n. . . ."), item("hero", (1, 1)), item("slime", (4, 1), bits=31))
    world = play(replace(user.project, levels=den.levels), "level")
    while world.state.hero.health == 1000 and world.state.tick < 300:
        world.step(set())
    assert world.state.hero.health == 1000 - 123


def test_copying_goes_between_two_editors(launch, module):
    street, tomb = launch(module), launch()
    street.pick("Thug")
    street.press("Ctrl+Shift+C")
    tomb.click_button("Animate")
    with tomb.answering("Ruffian"):
        tomb.press("Ctrl+Shift+V")
    street.pick("Ada", "attack2")
    street.press("Ctrl+Shift+C")
    with tomb.answering("upper", "Paste the Rest"):
        tomb.press("Ctrl+Shift+V")
    assert (tomb.document.object.name, shown(tomb)) == ("Ruffian", shown(street))

    with tomb.answering("attack3"):
        tomb.press("Ctrl+D")
    with tomb.answering("attack4"):
        tomb.press("F2")
    assert tomb.document.object.roles["attack4"] is tomb.document.animation
    tomb.press("Ctrl+Shift+Del")
    assert "attack4" not in tomb.document.object.roles
    tomb.pick("Wolf")
    with tomb.answering("Delete") as asked:
        tomb.press("Ctrl+Shift+Del")
    assert "placed" in asked[0]
    assert all(it.object != "wolf" for it in tomb.document.level.items)


def test_a_level_keeps_a_renamed_state_and_an_end_command(launch, shared, tmp_path):
    path = shutil.copy(shared / "tr1/levels/rando_TEST1.PHD", tmp_path / "A.PHD")
    user = launch(path)
    user.click_button("Animate")
    user.pick("Wolf")
    assert not user.field("Health").isEnabled()
    assert not user.window.registry["import-art"].isEnabled()
    user.enter("State 2", "prowl")
    user.pick("Wolf", "howl 1")
    with user.answering("lament"):
        user.press("Ctrl+D")
    from_menu(user, "Add end command…", "Deactivate")
    user.press("Ctrl+S")
    wolf = open_path(path).project.objects["object-7"]
    assert (wolf.states[2], wolf.roles["lament"].end_commands) == ("prowl", (Deactivate(),))


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_inspector_offers_a_module_can_hold(qapp, module, seed):
    document, dice = Document(open_location(module)), random.Random(seed)
    desk = AnimateContext(document, AudioPlayer(opens_device=False))
    document.select(object="ada", animation="attack1", frame=1, box=BoxSlot(BoxKind.ATTACK, 0))
    assert document.selection.box
    for turn in range(400):
        if turn % 20 == 0:
            dice.choice(list(command_actions(desk))).run()
            document.select(box=BoxSlot(BoxKind.ATTACK, 0))
        fields = animation_fields(desk, ImageFields(desk, None), of_object=turn % 2 == 0)
        field = dice.choice([it for it in fields if isinstance(it, Choice | Number | Toggle)])
        if field.disabled_reason or field.label in (
            "Back",
            "Front",
            "Bottom",
            "Top",
            "Far side",
            "Near side",
        ):
            continue
        if isinstance(field, Number):
            low = max(field.low, -5)
            value = dice.choice([max(low, 0), low, dice.uniform(low, min(field.high, low + 20))])
            field.set(round(value, field.decimals) if field.decimals else round(value))
        else:
            values = field.options if isinstance(field, Choice) else (True, False)
            field.set(dice.choice([it for it in values if it != field.value] or [field.value]))
    document.write(module)
    ada = open_path(module).project.objects["ada"]
    assert (ada.fighter, ada.health) == (document.object.fighter, document.object.health)
    saved = ada.animations["attack1"].frames[1]
    assert (saved.attacks, saved.picture) == (document.frame.attacks, document.frame.picture)
