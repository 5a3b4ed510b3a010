"""File > Export."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.locations import open_location


def pick(combo, text):
    QTest.keyClick(combo, Qt.Key.Key_Home)
    for _ in range(combo.findText(text, Qt.MatchFlag.MatchContains)):
        QTest.keyClick(combo, Qt.Key.Key_Down)
    assert text in combo.currentText()


def exporting(format, path, what=None, seen=None):
    def fill_in(dialog):
        pick(dialog.format, format)
        if what:
            pick(dialog.subject, what)
        dialog.path.selectAll()
        QTest.keyClicks(dialog.path, str(path))
        if seen is not None:
            seen.extend(dialog.losses.texts())
        QTest.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
        if dialog.isVisible():
            QTest.keyClick(dialog, Qt.Key.Key_Escape)

    return fill_in


def test_a_stage_project_is_exported_as_a_pak_and_stays_the_open_document(launch, tmp_path):
    user = launch("sample:street")
    with user.answering(exporting(".pak", tmp_path / "game")):
        user.press("Ctrl+E")
    exported, _ = open_location(tmp_path / "game.pak")
    assert {kind.id for kind in exported.objects} == {kind.id for kind in user.project.objects}
    assert user.document.source is None


def test_a_format_that_cannot_hold_the_project_says_why_and_writes_nothing(launch, tmp_path):
    user, seen = launch(), []
    with user.answering(exporting(".pak", tmp_path / "game", seen=seen)):
        user.press("Ctrl+E")
    assert seen == ["OpenBOR plays stages, and these are levels of rooms."]
    assert not list(tmp_path.iterdir())
