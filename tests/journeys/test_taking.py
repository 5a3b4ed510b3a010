"""From the sample to a level that the real game plays."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from engine.model.references import ResourceKind
from formats.opening import open_path
from tests.journeys.test_export import exporting, pick

LEFT = Qt.MouseButton.LeftButton


def tick(dialog, row):
    dialog.tree.scrollToItem(row)
    box = dialog.tree.visualItemRect(row)
    QTest.mouseClick(dialog.tree.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))


def test_the_export_offers_the_swap_and_then_leaves_out_only_unused_things(
    launch, shared, tmp_path
):
    user, before, after = launch(), [], []

    def ask_for_the_swap(dialog):
        pick(dialog.format, "Tomb Raider 1")
        before.extend(dialog.losses.texts())
        (offer,) = [it for it in dialog.findChildren(QPushButton) if "Import Objects" in it.text()]
        with user.answering(shared / "tr1/levels/rando_TEST1.PHD", take):
            QTest.mouseClick(offer, LEFT)
        exporting("Tomb Raider 1", tmp_path / "mine", seen=after)(dialog)

    def take(dialog):
        assert dialog.note.text() == "Every object that is placed will be the game's own."
        tick(dialog, dialog.rows[ResourceKind.OBJECTS, "object-7"])
        assert dialog.note.text() == "Placed, and still not the game's own: Wolf."
        pick(dialog.replaced["object-8"], "Wolf")
        QTest.mouseClick(dialog.accept_button, LEFT)

    with user.answering(ask_for_the_swap):
        user.press("Ctrl+E")
    assert "to replace Door, Hero and Wolf" in before[0]
    assert all("that the level does not use" in it for it in after)
    saved = open_path(tmp_path / "mine.phd").project
    placed = {saved.objects[it.object].name for it in saved.levels.first().items}
    assert placed == {"Lara", "Bear", "Door A"}
    user.press("Ctrl+Z")
    assert not user.document.is_modified


def test_textures_are_taken_from_the_file_menu_and_a_bad_file_is_refused(launch, shared, tmp_path):
    user = launch()
    (tmp_path / "bad.phd").write_bytes(b"no level")
    with user.answering("Import Objects", tmp_path / "bad.phd", "Ok") as messages:
        user.press("Ctrl+P")
    assert "Nothing can be imported from it" in messages[0]

    def take(dialog):
        textures, _, objects, _ = map(dialog.tree.topLevelItem, range(4))
        tick(dialog, objects)  # From some to all,
        tick(dialog, objects)  # and to none.
        assert not dialog.accept_button.isEnabled()
        tick(dialog, textures)
        QTest.mouseClick(dialog.accept_button, LEFT)

    count = user.window.level.texture_palette.model().rowCount()
    with user.answering("Import Objects", shared / "tr1/levels/rando_TEST2.PHD", take):
        user.press("Ctrl+P")
    user.click_tab(user.window.level.palettes, user.window.level.texture_palette)
    assert user.window.level.texture_palette.model().rowCount() > count
    assert "hero" in user.project.objects and "object-0" not in user.project.objects


def test_an_objects_textures_stay_out_of_the_room_palette(launch, shared):
    user = launch()
    palette = user.window.level.texture_palette
    user.click_tab(user.window.level.palettes, palette)
    count = palette.model().rowCount()

    def take(dialog):
        QTest.mouseClick(dialog.accept_button, LEFT)

    with user.answering("Import Objects", shared / "tr1/levels/rando_TEST1.PHD", take):
        user.press("Ctrl+P")
    user.settle()
    assert "object-0" in user.project.objects and palette.model().rowCount() == count


def test_a_project_gets_the_starter_objects_that_it_lacks_in_one_undo_step(launch):
    user = launch()
    before = user.project
    user.command("Add Missing Starter Objects")
    user.take_from(user.window.level.object_palette, "Flame emitter")
    assert "flame" in user.project.objects and "flame" not in before.objects
    user.press("Ctrl+Z")
    assert user.project is before
