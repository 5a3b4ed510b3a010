"""Icons come from QtAwesome's font, and look as QtAwesome draws them."""

import pytest
import qtawesome
from PySide6.QtCore import QSize

from editor.widgets.icon_font import icon_pixmap


@pytest.mark.parametrize(("name", "side"), [("undo", 16), ("floor-plan", 24), ("play", 44)])
def test_an_icon_looks_as_qtawesome_draws_it(qapp, name, side):
    ours = icon_pixmap(name, "#3080f0", side, side).toImage()
    theirs = qtawesome.icon(f"mdi6.{name}", color="#3080f0").pixmap(QSize(side, side), 1.0)
    assert ours == theirs.toImage()
    assert any(ours.pixelColor(x, side // 2).alpha() for x in range(side))
