"""A builder opens a Tomb Editor project whose library is somewhere else."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.render import legend
from formats.opening import open_path
from tests.formats.prj2 import projects
from tests.formats.wad2.libraries import old_and_new_library
from tests.journeys.user import shows


def test_playing_editing_and_locating_a_missing_library(launch, tmp_path):
    content = projects.everything(projects.TR1, libraries=["C:\\Wads\\base.wad2"])
    path = projects.written(tmp_path / "levels", content)
    (tmp_path / "downloads/old").mkdir(parents=True)
    (tmp_path / "downloads/old/Base.wad2").write_bytes(old_and_new_library())
    user = launch(path)
    bar = user.window.missing_files
    assert bar.isVisible() and "base.wad2" in bar.message.text()

    user.pick("Room 0", "Not simulated", "Flyby 1, camera 2")
    assert user.window.document.selection.cells == {(3, 2)}
    assert user.field("Not simulated").text() == "Flyby 1, camera 2"
    assert user.field("Floor north-west").text() == "0 clicks"
    assert shows(user.look_at(user.window.level.map), legend.MARKER)
    user.press("Q")

    user.press("F5")
    assert user.game.hero is not None
    user.press("Shift+F5")

    def search(dialog):
        with user.answering(tmp_path / "downloads"):
            QTest.mouseClick(dialog.search, Qt.MouseButton.LeftButton)
        QTest.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)

    with user.answering(search):
        user.click(bar.locate)
    assert not bar.isVisible()

    user.press("Ctrl+S")
    again = open_path(path)
    assert not again.missing and not list(path.parent.glob("*.wad2"))
    assert again.project.levels.first().rooms["room-0"].floor[3, 2] == 1
