"""Drawing Material Design icons from the font that QtAwesome ships.

Importing QtAwesome would load Qt's wrappers and eleven more fonts, in a seventh of the start.
"""

import functools
import json
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPixmap

_GLYPH_SHARE = 0.875
"""The font's size against the icon's, which leaves a margin."""


@functools.lru_cache(maxsize=1024)
def icon_pixmap(name: str, colour: str, width: int, height: int) -> QPixmap:
    """Return the icon of this name on a transparent ground."""
    family, code_points = _load_font()
    font, pixmap = QFont(family), QPixmap(width, height)
    if not pixmap.isNull():
        font.setPixelSize(round(height * _GLYPH_SHARE))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            glyph = chr(int(code_points[name], 16))
            painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, glyph)
    return pixmap


@functools.cache
def _load_font() -> tuple[str, dict[str, str]]:
    """Add the font to Qt. Return its family, and each icon's code point in hexadecimal."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, names = (max(folder.glob(f"materialdesignicons6-*.{it}")) for it in ("ttf", "json"))
    number = QFontDatabase.addApplicationFontFromData(font.read_bytes())
    return QFontDatabase.applicationFontFamilies(number)[0], json.loads(names.read_bytes())
