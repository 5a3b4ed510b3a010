"""A .wad2, edited in Animate and given to a project."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.model.references import ResourceKind
from formats.opening import open_path
from tests.formats.wad2.libraries import UNKNOWN, old_and_new_library
from tests.journeys.test_taking import tick


@pytest.fixture
def file(tmp_path):
    (tmp_path / "things.wad2").write_bytes(old_and_new_library())
    return tmp_path / "things.wad2"


def test_a_library_opens_in_animate_and_its_edits_are_saved(launch, file):
    user = launch(file)
    assert user.window.workspace is user.window.animate
    user.pick("Door A", "SWING")
    user.drag_on_timeline("", 3)
    user.click_button("Insert")
    user.enter("Speed", 20)
    assert not user.field("Delay").isEnabled()
    user.press("Ctrl+S")
    assert not user.document.is_modified
    swing = open_path(file).project.objects["object-57"].animations.first()
    assert (swing.speed, len(swing.frames)) == (20, 6)
    assert UNKNOWN.raw in file.read_bytes()


def test_a_project_takes_a_door_and_a_static_mesh_from_a_library(launch, file):
    user = launch()
    before = user.problems()

    def take(dialog):
        assert dialog.swaps()["door"] == "object-57"
        dialog.tree.expandAll()
        tick(dialog, dialog.rows[ResourceKind.SCENERY, "scenery-3"])
        QTest.mouseClick(dialog.accept_button, Qt.MouseButton.LeftButton)

    with user.answering("Import Objects", file, take):
        user.press("Ctrl+P")
    assert "object-57" in {item.object for item in user.project.levels.first().items}
    assert "scenery-3" in user.project.scenery
    assert user.problems() == before
