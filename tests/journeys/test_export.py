"""File > Export, and File > Import from glTF."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.locations import open_location
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.formats.gltf.files import WAVER
from tests.small import FOLDER, SMALL_STREET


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
        QTest.mouseClick(dialog.accept_button, Qt.MouseButton.LeftButton)
        if dialog.isVisible():
            QTest.keyClick(dialog, Qt.Key.Key_Escape)

    return fill_in


def test_a_stage_project_is_exported_as_a_pak_and_stays_the_open_document(launch, tmp_path):
    user = launch(SMALL_STREET)
    with user.answering(exporting(".pak", tmp_path / "game")):
        user.press("Ctrl+E")
    exported, _ = open_location(tmp_path / "game.pak")
    assert {obj.id for obj in exported.objects} == {obj.id for obj in user.project.objects}
    assert user.document.source is None


def test_a_format_that_cannot_hold_the_project_says_why_and_writes_nothing(launch, tmp_path):
    user, seen = launch(), []
    with user.answering(exporting(".pak", tmp_path / "game", seen=seen)):
        user.press("Ctrl+E")
    assert seen == ["OpenBOR plays stages, and these are levels of rooms."]
    assert not list(tmp_path.iterdir())


def test_a_level_that_the_game_would_hang_on_needs_a_tick(launch, tmp_path):
    user, seen = launch(FOLDER / "rooms"), []
    with user.answering(exporting("Tomb Raider 1", tmp_path / "cave", seen=seen)):
        user.press("Ctrl+E")
    assert seen[0].startswith("The game would hang at lever") and not list(tmp_path.iterdir())

    def insist(dialog):
        QTest.keyClick(dialog.allow_hang, Qt.Key.Key_Space)
        QTest.mouseClick(dialog.accept_button, Qt.MouseButton.LeftButton)

    with user.answering(insist):
        user.press("Ctrl+E")
    assert open_path(tmp_path / "cave.phd").project.levels


def test_a_stage_is_moved_to_be_played_first(launch):
    user = launch(SMALL_STREET)
    user.command("Add Level")
    user.command("Play This Stage Earlier")
    assert [stage.name for stage in user.project.stages] == ["Stage 1", "Street"]


def importing(way=None, target=None, scale=None, seen=None):
    def fill_in(dialog):
        for combo, text in ((dialog.mode, way), (dialog.target, target)):
            if text:
                pick(combo, text)
        if scale:
            dialog.scale.selectAll()
            QTest.keyClicks(dialog.scale, scale)
        if seen is not None:
            seen.extend([dialog.mode.currentText(), *dialog.report.texts()])
        QTest.mouseClick(dialog.accept_button, Qt.MouseButton.LeftButton)

    return fill_in


def choose_import(user, *answers):
    with user.answering("Import from glTF", *answers) as messages:
        user.press("Ctrl+P")
        user.settle()
    return messages


def test_an_object_goes_out_and_comes_back_larger_with_its_events(launch, tmp_path):
    user, seen = launch(), []
    before = user.project
    with user.answering(exporting("glTF", tmp_path / "Wolf", "Object: Wolf")):
        user.press("Ctrl+E")
    choose_import(user, tmp_path / "Wolf.glb", importing(scale="2", seen=seen))
    assert seen[0].startswith("New art for an object")
    old, new = before.objects["wolf"], user.document.object
    assert new.bones[1].offset == tuple(2 * each for each in old.bones[1].offset)
    for each in old.animations:
        kept = new.animations[each.id]
        assert (kept.frames, kept.transitions) == (each.frames, each.transitions)
    user.press("Ctrl+Z")
    assert user.project is before


def test_a_file_from_blender_becomes_an_object_and_scenery(launch):
    user = launch()
    choose_import(user, WAVER, importing())
    assert (user.document.object.name, user.document.animation.name) == ("Waver", "wave")
    choose_import(user, WAVER, importing("A new static mesh"))
    assert "Waver" in [each.name for each in user.project.scenery]


def test_a_damaged_file_is_refused_and_changes_nothing(launch, tmp_path):
    (tmp_path / "cut.glb").write_bytes(WAVER.read_bytes()[:999])
    user = launch()
    [message] = choose_import(user, tmp_path / "cut.glb", "Ok")
    assert "cut.glb: is cut short" in message and not user.document.is_modified


def test_export_suggests_the_game_and_refuses_a_project_with_a_broken_file(launch, tomb, tmp_path):
    folder, seen = ProjectSource.create(tomb, tmp_path / "tomb").path, []
    user = launch(folder)
    (folder / "objects/bat.json").write_text("{")
    user.document.source.unread = open_path(folder).unread

    def look(dialog):
        seen.extend(
            [dialog.format.currentText(), dialog.accept_button.isEnabled(), *dialog.losses.texts()]
        )
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    with user.answering(look):
        user.press("Ctrl+E")
    assert seen[:2] == ["Tomb Raider 1 level", False] and "bat.json" in seen[2]
