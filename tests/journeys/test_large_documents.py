"""A large document is shown at once. Its boxes, zones and problems follow a moment later."""

from engine.nav.build import navigation_of
from tests.formats.openbor.modules import write_module
from tests.small import SMALL_TOMB


def test_the_map_gets_its_zones_after_opening(launch, monkeypatch):
    user = launch()
    window, toolbox = user.window, user.window.level.toolbox
    window.file_actions.open(str(SMALL_TOMB))
    user.settle()
    finished = window.level.map.grab().toImage()

    monkeypatch.setattr("editor.document.analysis._MOST_SECTORS_TO_WAIT_FOR", 0)
    window.file_actions.open(str(SMALL_TOMB))
    assert not toolbox.sector_map().navigation.boxes
    assert window.level.map.grab().toImage() != finished

    user.settle()
    whole = navigation_of(user.document.level, user.project.objects)
    assert toolbox.sector_map().navigation is whole
    assert window.level.map.grab().toImage() == finished


def test_problems_are_not_counted_until_the_pictures_are_checked(launch, tmp_path):
    user = launch(write_module(tmp_path / "old", {"p.png": "text"}))
    panels = user.window.panels
    user.settle()
    assert panels.tabText(0) == "Problems (1)"

    user.window.file_actions.open(write_module(tmp_path / "new", {"s.png": "text"}))
    assert (panels.tabText(0), panels.problems.model().rowCount()) == ("Problems", 0)

    user.settle()
    [problem] = user.window.analyser.problems
    assert "the sprite data/s.png is not a PNG image" in problem.message
    assert (panels.tabText(0), panels.problems.model().rowCount()) == ("Problems (1)", 1)
