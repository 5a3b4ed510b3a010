"""A map with the switches for its layers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from editor.level.map_view import MapView
from editor.level.toolbox import Toolbox
from engine.model.navigation import ZoneKind

_FILLS = {None: "Heights"} | {kind: f"Zones: {kind}" for kind in ZoneKind}
_SWITCHES = {
    "boxes": "White outlines: the rectangles that creatures find their way by",
    "triggers": "Magenta frames, with a dotted line to each target",
    "flipped": "Show the alternate rooms, as they are while the map is flipped",
}


class MapPane(QWidget):
    def __init__(self, toolbox: Toolbox, view: MapView) -> None:
        super().__init__()
        self._toolbox, self.view = toolbox, view
        self._fill = QComboBox()
        self._fill.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fill.addItems(list(_FILLS.values()))
        self._fill.setToolTip("What colours the sectors. A creature stays within one zone.")
        self._fill.activated.connect(lambda row: toolbox.show(zones=list(_FILLS)[row]))
        self._switches = {name: self._switch(name, tip) for name, tip in _SWITCHES.items()}
        bar = QHBoxLayout()
        bar.setContentsMargins(6, 3, 6, 3)
        bar.setSpacing(8)
        for widget in (self._fill, *self._switches.values()):
            bar.addWidget(widget)
        bar.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(view, 1)

    def refresh(self) -> None:
        layers, level = self._toolbox.layers, self._toolbox.document.level
        self._fill.setCurrentIndex(list(_FILLS).index(layers.zones))
        for name, switch in self._switches.items():
            switch.setChecked(getattr(layers, name))
        self._switches["flipped"].setVisible(bool(level and level.alternates))
        self.view.refresh()

    def _switch(self, name: str, tip: str) -> QCheckBox:
        switch = QCheckBox(name.capitalize())
        switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        switch.setToolTip(tip)
        switch.clicked.connect(lambda is_on: self._toolbox.show(**{name: is_on}))
        return switch
