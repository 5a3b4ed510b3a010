"""The About box."""

import platform
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, qVersion
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QWidget

from editor.help.paths import LICENCE, NOTICE, PROVENANCE_PAGE
from editor.version import version_text
from editor.widgets import theme
from editor.widgets.dialogs import button_box

_ICON = QSize(80, 80)


class AboutBox(QDialog):
    def __init__(self, parent: QWidget, open_page: Callable[[str], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Sectorsmith")
        logo, self.words = QLabel(), QLabel(_about_html(), wordWrap=True)
        logo.setPixmap(self.windowIcon().pixmap(_ICON, self.devicePixelRatio()))
        self.words.setFixedWidth(56 * self.fontMetrics().averageCharWidth())
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.words.linkActivated.connect(self.accept)
        self.words.linkActivated.connect(open_page)
        buttons = button_box(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        layout.setContentsMargins(20, 20, 20, 14)
        layout.setSpacing(18)
        layout.addWidget(logo, 0, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.words, 0, 1)
        layout.addWidget(buttons, 1, 1)
        buttons.setFocus()


def _about_html() -> str:
    from importlib.metadata import metadata  # Too slow for the start.

    package = metadata("sectorsmith")
    return f"""
<h2>Sectorsmith {version_text()}</h2>
<p>{package["Summary"]}.</p>
<p>Free software, under the <a href="{LICENCE}">MIT licence</a>.</p>
<p>Its rules were <a href="{PROVENANCE_PAGE}">learned from</a> TR1X, OpenLara and OpenBOR.
Read <a href="{NOTICE}">OpenBOR's copyright notice</a>.</p>
<p>It is not affiliated with the owners of Tomb Raider or OpenBOR, and ships none of their data.</p>
<p style="color: {theme.faint}">It runs on Python {platform.python_version()} and on
Qt {qVersion()}, which is under the LGPL 3.</p>
"""
