"""The sector map with its toolbar: fill, layers and legend."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QListView,
    QMenu,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from editor.level.legend_page import LegendPage
from editor.level.map_view import MapView
from editor.level.toolbox import Toolbox
from editor.render.sector_map import RoomScope
from editor.widgets.layouts import column, fit_buttons
from editor.widgets.theme import icon
from engine.model.navigation import ZoneKind
from engine.model.room import MAX_CLICKS
from engine.nav.zones import zone_kinds_under

_FILLS = {None: "Heights"} | {kind: f"{kind.capitalize()} zones" for kind in ZoneKind}
_FILL_HINTS = (
    "Floors are lighter where they are higher.",
    "Zones of enemies that climb one click, such as a wolf.",
    "Zones of enemies that climb two clicks. In Tomb Raider 1, of all other walkers.",
    "Zones of enemies that climb three clicks.",
    "Zones of enemies that climb four clicks.",
    "Zones of flying enemies.",
    "Where the hero can get to, what it needs first, and where it is stuck.",
)
_SWITCHES = {
    "boxes": "Boxes",
    "overlaps": "Overlaps",
    "triggers": "Triggers",
    "things": "Items, cameras and lights",
    "flipped": "Flipped",
}


class MapPane(QWidget):
    """A MapView under its toolbar. The Level and Play workspaces each have one."""

    def __init__(self, toolbox: Toolbox, view: MapView) -> None:
        super().__init__()
        self._toolbox, self.view = toolbox, view
        self.fill, self.scope = QComboBox(), QComboBox()
        self.fill.addItems([*_FILLS.values(), "Reach"])
        for row, hint in enumerate(_FILL_HINTS):
            self.fill.setItemData(row, hint, Qt.ItemDataRole.ToolTipRole)
        self.fill.setToolTip(
            "Colour the sectors by height, by enemies' zones or by the hero's reach."
        )
        self.fill.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fill.activated.connect(self._choose_fill)
        self.scope.addItems(list(RoomScope))
        self.scope.activated.connect(lambda row: toolbox.set_layers(scope=list(RoomScope)[row]))
        self.switches = {
            name: self._layer_checkbox(name, title) for name, title in _SWITCHES.items()
        }
        self.switches["flipped"].setToolTip("Show the rooms as they are after a flip map.")
        self.heights = [self._height_spin_box() for _ in range(2)]

        self._bar = QWidget()
        bar = QHBoxLayout(self._bar)
        bar.setContentsMargins(6, 3, 6, 3)
        bar.setSpacing(4)
        bar.addWidget(self.fill)
        bar.addWidget(
            _drop_down(
                "Show",
                "layers-outline",
                self._layer_form(),
                "Choose the layers, rooms and heights that are shown.",
            )
        )
        bar.addWidget(
            _drop_down("Legend", "map-legend", LegendPage(), "What the colours and marks mean.")
        )
        bar.addWidget(self.switches["flipped"])
        bar.addStretch()
        column(self, self._bar, view)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(200)

    def refresh(self) -> None:
        layers, level = self._toolbox.layers, self._toolbox.document.level
        self.fill.setCurrentIndex(len(_FILLS) if layers.reach else list(_FILLS).index(layers.zones))
        kinds = zone_kinds_under(self._toolbox.document.project.rules)
        for row, kind in enumerate(ZoneKind, 1):
            cast(QListView, self.fill.view()).setRowHidden(row, kind not in kinds)
        self.scope.setCurrentIndex(list(RoomScope).index(layers.scope))
        for name, switch in self.switches.items():
            switch.setChecked(getattr(layers, name))
        for spin, height in zip(self.heights, layers.heights, strict=True):
            with QSignalBlocker(spin):
                spin.setValue(height)
        if self.switches["flipped"].isHidden() == (can_flip := bool(level and level.alternates)):
            self.switches["flipped"].setVisible(can_flip)
            fit_buttons(self._bar)
        self.view.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit_buttons(self._bar)

    def _choose_fill(self, row: int) -> None:
        if row == len(_FILLS):
            self._toolbox.show_reach(True)
        else:
            self._toolbox.set_layers(zones=list(_FILLS)[row], reach=False)

    def _layer_checkbox(self, name: str, title: str) -> QCheckBox:
        switch = QCheckBox(title)
        switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        switch.clicked.connect(lambda is_on: self._toolbox.set_layers(**{name: is_on}))
        return switch

    def _height_spin_box(self) -> QSpinBox:
        spin = QSpinBox(minimum=-MAX_CLICKS, maximum=MAX_CLICKS, suffix=" clicks")
        spin.setKeyboardTracking(False)
        spin.valueChanged.connect(
            lambda: self._toolbox.set_layers(heights=tuple(s.value() for s in self.heights))
        )
        return spin

    def _layer_form(self) -> QWidget:
        page = QWidget()
        form = QFormLayout(page)
        for name, switch in self.switches.items():
            if name != "flipped":
                form.addRow(switch)
        form.addRow("Rooms", self.scope)
        form.addRow("From height", self.heights[0])
        form.addRow("Up to height", self.heights[1])
        return page


def _drop_down(title: str, icon_name: str, content: QWidget, hint: str) -> QToolButton:
    button = QToolButton()
    button.setText(title)
    button.setToolTip(f"{title}\n{hint}")
    button.setStatusTip(hint)
    button.setIcon(icon(icon_name))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    menu = QMenu(button)
    holder = QWidgetAction(menu)
    holder.setDefaultWidget(content)
    menu.addAction(holder)
    button.setMenu(menu)
    return button
