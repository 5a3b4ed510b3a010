"""A very large level is shown at once, and gets its boxes and zones a moment later."""

from engine.nav.build import navigation_of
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
