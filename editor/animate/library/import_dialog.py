"""The Import Art dialog: options for turning images into animations, with a preview."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from editor.animate.library.naming import name_box, suggested_names, validation_error
from editor.animate.library.preview import FramePreview
from editor.edits.objects.art import (
    ImportOptions,
    existing_sprite,
    find_animation,
    palette_to_use,
    planned_frames,
)
from editor.edits.objects.library import blank_animation
from editor.widgets.dialogs import button_box
from engine.model.animation import Sprite
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import references_in
from formats.conventions import Conventions
from formats.images import Pixels, sprite_pixels
from formats.phrases import counted
from formats.sprites.frames import SpriteFrame, SpriteSequence
from formats.sprites.grid import Grid, guess_grid
from formats.sprites.palettes import recoloured
from formats.sprites.reading import unnumbered
from formats.sprites.transparency import apply_colour_key, colour_keys

_GRID_RANGES = {"Columns": (1, 64), "Rows": (1, 64), "Margin": (0, 999), "Spacing": (0, 999)}


class ImportDialog(QDialog):
    """Asks how to import sprite sequences into an object."""

    def __init__(
        self,
        parent: QWidget,
        project: Project,
        conventions: Conventions,
        obj: Object,
        reels: Sequence[SpriteSequence],
        why_indexed: str,
    ) -> None:
        """`why_indexed`: the reason that images must use a palette, or "" if they need not."""
        super().__init__(parent)
        self.setWindowTitle(f"Import art into {obj.name}")
        self._project, self._conventions, self._object = project, conventions, obj
        self._originals = [
            sequence._replace(name=_target_animation(obj, sequence.name)) for sequence in reels
        ]
        self._colour_keys = [*colour_keys(reels), None]
        self._sequences: list[SpriteSequence] = []
        self._is_sheet = len(reels) == len(reels[0].frames) == 1
        cels = [cel for sequence in reels for cel in sequence.frames]

        self.reels, self.player = QListWidget(), FramePreview()
        self.name = name_box(
            [*(it.name for it in obj.animations), *suggested_names(conventions, obj)]
        )
        self.grid = {label: _spin(label, *limits) for label, limits in _GRID_RANGES.items()}
        self.by_rows = QCheckBox("Each row is an animation")
        self.key = QComboBox()
        self.key.addItems([str(key or "As in the file") for key in self._colour_keys])
        self.key.setEnabled(len(self._colour_keys) > 1)
        self.key.setToolTip(
            "The transparent colour, for images that have no transparency of their own."
        )
        self.delay = _spin("Delay", 0, 9999)
        self.delay.setSuffix(f" / {obj.tick_rate} s")
        self.delay.setSpecialValueText("As in the file" if cels[0].seconds else "Automatic")
        self.delay.setToolTip("Each frame's delay. If unset, replaced frames keep theirs.")
        self.offsets = QCheckBox("Frames of the same size keep their offsets")
        self.offsets.setChecked(not any(cel.has_pivot for cel in cels))
        self.bodies = QCheckBox("New animations get body boxes")
        self.bodies.setChecked(True)
        self.indexed = QCheckBox(f"Use {obj.name}'s palette" if obj.palette else "Use 255 colours")
        self.indexed.setChecked(bool(why_indexed or obj.palette))
        self.indexed.setDisabled(bool(why_indexed))
        self.indexed.setToolTip(why_indexed or "Remaps recolour only sprites that are indexed.")
        self.outcome = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        if self._is_sheet:
            guess = guess_grid(self._apply_colour_key()[0].frames[0])
            for spin, number in zip(self.grid.values(), guess, strict=True):
                spin.setValue(number)

        self._lay_out()
        for spin in self.grid.values():
            spin.valueChanged.connect(self._split_sequences)
        self.by_rows.toggled.connect(self._split_sequences)
        self.key.currentIndexChanged.connect(self._split_sequences)
        for signal in (self.delay.valueChanged, self.offsets.toggled, self.indexed.toggled):
            signal.connect(self._preview)
        self.reels.currentRowChanged.connect(self._show_current)
        self.reels.itemChanged.connect(self._validate)
        self.name.editTextChanged.connect(self._rename)
        self._split_sequences()
        self.name.setFocus()

    def chosen(self) -> list[SpriteSequence]:
        """Return the ticked sequences, each named after the animation that it is for."""
        ticks = (self.reels.item(row).checkState() for row in range(len(self._sequences)))
        return [
            it
            for it, tick in zip(self._sequences, ticks, strict=True)
            if tick is Qt.CheckState.Checked
        ]

    def options(self) -> ImportOptions:
        switches = (it.isChecked() for it in (self.offsets, self.bodies, self.indexed))
        return ImportOptions(self.delay.value() or None, *switches)

    def _lay_out(self) -> None:
        answers = QDialogButtonBox.StandardButton
        buttons = button_box(answers.Ok | answers.Cancel)
        self._ok = buttons.button(answers.Ok)
        self._ok.setText("Import")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout()
        form.addRow(self.reels)
        form.addRow("Animation", self.name)
        if self._is_sheet:
            for label, spin in self.grid.items():
                form.addRow(label, spin)
            form.addRow(self.by_rows)
        form.addRow("Delay", self.delay)
        form.addRow("Transparent", self.key)
        for switch in (self.offsets, self.bodies, self.indexed):
            form.addRow(switch)
        pictures, both, whole = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        pictures.addWidget(self.player, 1)
        pictures.addWidget(self.player.strip)
        both.addLayout(form)
        both.addLayout(pictures, 1)
        whole.addLayout(both, 1)
        whole.addWidget(self.outcome)
        whole.addWidget(buttons)
        self.resize(860, 520)

    def _apply_colour_key(self) -> list[SpriteSequence]:
        return apply_colour_key(self._originals, self._colour_keys[self.key.currentIndex()])

    def _split_sequences(self) -> None:
        """Cut a sheet by the grid. Typed names are kept if the number of sequences is."""
        reels = self._apply_colour_key()
        if self._is_sheet:
            name, (sheet,) = reels[0]
            rows = Grid(*(spin.value() for spin in self.grid.values())).cut(sheet)
            if self.by_rows.isChecked():
                reels = [
                    SpriteSequence(f"{name}{number}", row) for number, row in enumerate(rows, 1)
                ]
            else:
                reels = [SpriteSequence(name, sum(rows, ()))] if rows else []
        if len(reels) == len(self._sequences):
            self._sequences = [
                SpriteSequence(old.name, new.frames)
                for old, new in zip(self._sequences, reels, strict=True)
            ]
        else:
            self._sequences = reels
            with QSignalBlocker(self.reels):
                self.reels.clear()
                for _ in reels:
                    QListWidgetItem(self.reels).setCheckState(Qt.CheckState.Checked)
                self.reels.setCurrentRow(0)
        self._show_current()

    def _show_current(self) -> None:
        with QSignalBlocker(self.name):
            self.name.setEditText(
                self._sequences[self.reels.currentRow()].name if self._sequences else ""
            )
        self._preview()

    def _rename(self, name: str) -> None:
        if self._sequences:
            row = self.reels.currentRow()
            self._sequences[row] = self._sequences[row]._replace(name=name.strip())
            self._preview()

    def _preview(self) -> None:
        project, obj, options = self._project, self._object, self.options()
        sequence = (
            self._sequences[self.reels.currentRow()] if self._sequences else SpriteSequence("", ())
        )
        frames = (
            [each.frame for each in planned_frames(project, obj, sequence, options)]
            if sequence.frames
            else []
        )
        palette = (
            palette_to_use(project, obj, sequence.frames, True)
            if frames and options.is_indexed
            else None
        )
        self.player.play(
            [self._pixels(cel, palette) for cel in sequence.frames],
            [(it.picture.x, it.picture.y) for it in frames if isinstance(it.picture, Sprite)],
            [max(it.delay, 1) / obj.tick_rate for it in frames],
        )
        self._validate()

    def _pixels(self, cel: SpriteFrame, palette: bytes | None) -> Pixels:
        """Return a sprite frame's pixels as they will look once imported."""
        if asset := existing_sprite(self._project, self._conventions, self._object, cel):
            return sprite_pixels(asset, self._project.assets.get(self._object.palette))
        return recoloured(cel, palette) if palette else cel.pixels

    def _validate(self) -> None:
        chosen = self.chosen()
        with QSignalBlocker(self.reels):
            for row, (name, cels) in enumerate(self._sequences):
                status = "replaces" if self._has_art(name) else "new"
                status = "needs another name" if self._name_error(name) else status
                self.reels.item(row).setText(f"{name}: {counted(len(cels), 'frame')}, {status}")
        names = [sequence.name.lower() for sequence in chosen]
        error = next(filter(None, (self._name_error(sequence.name) for sequence in chosen)), "")
        if not chosen:
            error = "There is nothing to import."
        elif not error and len(set(names)) < len(names):
            error = "Two of them have the same name."
        replaced = [sequence.name for sequence in chosen if self._has_art(sequence.name)]
        kept = (
            f"The art of {', '.join(replaced)} is replaced. Boxes, commands and transitions stay."
        )
        self.outcome.setText(error or kept * bool(replaced))
        self._ok.setEnabled(not error)

    def _has_art(self, name: str) -> bool:
        animation = find_animation(self._object, name)
        return any(references_in(it.picture) for it in animation.frames) if animation else False

    def _name_error(self, name: str) -> str:
        obj = self._object
        add = partial(self._conventions.new_animation, obj, blank_animation(obj, name), name)
        return "" if find_animation(obj, name) else validation_error(add)


def _target_animation(obj: Object, name: str) -> str:
    """Return the animation whose name, or whose sprites' file name, is `name`."""
    for animation in () if find_animation(obj, name) else obj.animations:
        files = [it.picture.image for it in animation.frames if isinstance(it.picture, Sprite)]
        if files and unnumbered(PurePosixPath(files[len(files) // 2])) == name:
            return animation.name
    return name


def _spin(label: str, low: int, high: int) -> QSpinBox:
    spin = QSpinBox(minimum=low, maximum=high)
    spin.setAccessibleName(label)
    return spin
