"""A later game's level in the window: what is not simulated, its trigger types and the OCB."""

from msgspec.structs import replace
from PySide6.QtCore import Qt

from formats.project.source import ProjectSource
from formats.tr.games import Game
from formats.tr.missing_objects import PLACEHOLDER_TILE, missing_objects
from tests.builders import item, project, room, trigger
from tests.journeys.user import labels_in, rows_of


def test_a_builder_sees_what_is_not_simulated_and_sets_an_ocb_and_an_antitrigger(launch, tmp_path):
    parts = item("object-14", (3, 1), name="boat"), item("object-106", (5, 1), name="door")
    level = project(
        room(". . . . . ."), item("hero", (1, 1)), *parts, trigger("pad", (2, 1), "door")
    )
    objects = level.objects.put(*missing_objects([14, 106], Game.TR2, ()))
    level = replace(level, rules="tr2", objects=objects, tiles=level.tiles.put(PLACEHOLDER_TILE))
    ProjectSource.create(level, tmp_path / "level")
    user = launch(tmp_path / "level")
    panels = user.window.panels
    user.problems()
    user.click_tab(panels, panels.unsimulated)
    caveat, boat = rows_of(panels.unsimulated)
    assert "not checked tick for tick" in caveat.data()
    assert boat.data() == "Boat: vehicles cannot be ridden."

    user.click_row(panels.unsimulated, boat)
    user.enter("OCB", 7)
    assert user.project.levels.first().items["boat"].ocb == 7
    user.problems()
    assert panels.tabText(panels.indexOf(panels.unsimulated)) == "Not simulated (3)"

    user.window.document.reveal(room="room", trigger="pad-2-1")
    user.choose("Type", "Antitrigger")
    assert "Antitrigger shuts door" in labels_in(user.window.inspector)
    types = user.field("Type")
    heavy = types.model().item(types.findText("Heavy switch"))
    assert not heavy.isEnabled()
    assert heavy.data(Qt.ItemDataRole.ToolTipRole) == "Tomb Raider 2 has no trigger of this type."
