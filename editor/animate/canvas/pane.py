"""The canvas with its toolbar of view options."""

from PySide6.QtWidgets import QLabel

from editor.animate.bars import ToolBarPane, toolbar_combo_box
from editor.animate.canvas.view import Canvas
from editor.descriptions import remap_names
from editor.document.document import Document
from editor.widgets.actions import ActionRegistry


class CanvasPane(ToolBarPane):
    """The canvas that shows the current frame, under a toolbar of view options."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self.fill_with(canvas)
        self._document, self._canvas = document, canvas
        self._zoom = QLabel()
        self.palettes = toolbar_combo_box("Palette", "Show the sprite in one of its remaps.")
        self.palettes.setFixedWidth(104)
        self.palettes.activated.connect(self._set_remap)
        canvas.moved.connect(self._show_zoom)

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        self.bar.add(registry["side-view"], "fit-to-screen-outline")
        self.bar.add(registry["front-view"], "human-male")
        self.bar.add(registry["top-view"], "arrow-collapse-down")
        self.bar.add(registry["face-left"], "swap-horizontal")
        self.bar.add(registry["onion-skin"], "layers-outline", "Onion")
        self.bar.addSeparator()
        self.bar.add(registry["fit-body"], "account-box-outline", "Fit Box")
        self.bar.add(registry["carry"], "arrow-expand-horizontal", "Copy Box")
        self._palette_slot = self.bar.addWidget(self.palettes)
        self.bar.add_readout(self._zoom, "3200%")

    def refresh(self) -> None:
        self._canvas.refresh()
        obj, palettes = self._document.object, self.palettes
        names = ["No remap", *(remap_names(obj).values() if obj else ())]
        if names != [palettes.itemText(row) for row in range(palettes.count())]:
            palettes.clear()
            palettes.addItems(names)
        palettes.setCurrentIndex(self._canvas.remap if self._canvas.remap < len(names) else 0)
        self._palette_slot.setVisible(len(names) > 1)
        self._show_zoom()

    def _set_remap(self, remap: int) -> None:
        self._canvas.remap = remap
        self._canvas.refresh()

    def _show_zoom(self) -> None:
        camera = self._canvas.camera
        self._zoom.setText(f"{camera.zoom:.0%}" if camera.is_flat else "")
