"""The canvas, under the buttons that say how it shows the figure."""

from editor.animate.act_bar import BarredPane, bar_choice
from editor.animate.canvas.view import Canvas
from editor.animate.properties.names import remap_names
from editor.shell.actions import Registry
from editor.shell.document import Document


class CanvasPane(BarredPane):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self.palettes = bar_choice("Palette")
        self.palettes.setFixedWidth(130)
        self.palettes.activated.connect(self._recolour)
        canvas.moved.connect(self._show_zoom)

    def place_acts(self, registry: Registry) -> None:
        views = {"side-view": "fit-to-screen-outline", "front-view": "human-male"}
        self.bar.add_acts(registry, views | {"top-view": "arrow-collapse-down"})
        self.bar.add_acts(
            registry, {"onion-skin": "layers-outline", "face-left": "swap-horizontal"}
        )
        self.bar.add_acts(registry, {"fit-body": "crop-free", "carry": "arrow-expand-horizontal"})
        self._palette_slot = self.bar.addWidget(self.palettes)
        self.bar.add_readout(self.readout, "3200%")

    def refresh(self) -> None:
        self._canvas.refresh()
        kind, palettes = self._document.object, self.palettes
        names = ["Own colours", *(remap_names(kind).values() if kind else ())]
        if names != [palettes.itemText(row) for row in range(palettes.count())]:
            palettes.clear()
            palettes.addItems(names)
        palettes.setCurrentIndex(self._canvas.remap if self._canvas.remap < len(names) else 0)
        self._palette_slot.setVisible(len(names) > 1)
        self._show_zoom()

    def _recolour(self, remap: int) -> None:
        self._canvas.remap = remap
        self._canvas.refresh()

    def _show_zoom(self) -> None:
        camera = self._canvas.camera
        self.readout.setText(f"{camera.zoom:.0%}" if camera.is_flat else "")
