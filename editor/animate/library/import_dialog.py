"""How some art is to become animations, with the result in sight."""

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

from editor.animate.library.naming import name_box, names_for, objection
from editor.animate.library.preview import Player
from editor.edits.objects.art import (
    Intake,
    animation_called,
    existing_sprite,
    palette_to_use,
    planned_frames,
)
from editor.edits.objects.library import blank_animation
from editor.widgets.dialogs import button_box
from engine.model.animation import Sprite
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import named_by
from formats.conventions import Conventions
from formats.images import Pixels, sprite_pixels
from formats.phrases import counted
from formats.sprites.cels import Cel, Reel
from formats.sprites.grid import Grid, guess_grid
from formats.sprites.palettes import recoloured
from formats.sprites.reading import unnumbered
from formats.sprites.transparency import colour_keys, key_out

_GRID_RANGES = {"Columns": (1, 64), "Rows": (1, 64), "Margin": (0, 999), "Spacing": (0, 999)}


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        project: Project,
        conventions: Conventions,
        obj: Object,
        reels: Sequence[Reel],
        why_indexed: str,
    ) -> None:
        """`why_indexed` says why the pictures must be, if they must."""
        super().__init__(parent)
        self.setWindowTitle(f"Import art into {obj.name}")
        self._project, self._conventions, self._kind = project, conventions, obj
        self._read = [reel._replace(name=_meant_for(obj, reel.name)) for reel in reels]
        self._keys = [*colour_keys(reels), None]
        self._reels: list[Reel] = []
        self._is_sheet = len(reels) == len(reels[0].cels) == 1
        cels = [cel for reel in reels for cel in reel.cels]

        self.reels, self.player = QListWidget(), Player()
        self.name = name_box([*(it.name for it in obj.animations), *names_for(conventions, obj)])
        self.grid = {label: _spin(label, *limits) for label, limits in _GRID_RANGES.items()}
        self.by_rows = QCheckBox("Each row is an animation")
        self.key = QComboBox()
        self.key.addItems([str(key or "As in the file") for key in self._keys])
        self.key.setEnabled(len(self._keys) > 1)
        self.key.setToolTip("For pictures that have no transparency of their own.")
        self.delay = _spin("Delay", 0, 9999)
        self.delay.setSuffix(f" / {obj.tick_rate} s")
        self.delay.setSpecialValueText("As in the file" if cels[0].seconds else "Automatic")
        self.delay.setToolTip("Of each frame. Unless it is set, replaced frames keep theirs.")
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
            guess = guess_grid(self._keyed()[0].cels[0])
            for spin, number in zip(self.grid.values(), guess, strict=True):
                spin.setValue(number)

        self._lay_out()
        for spin in self.grid.values():
            spin.valueChanged.connect(self._cut)
        self.by_rows.toggled.connect(self._cut)
        self.key.currentIndexChanged.connect(self._cut)
        for signal in (self.delay.valueChanged, self.offsets.toggled, self.indexed.toggled):
            signal.connect(self._preview)
        self.reels.currentRowChanged.connect(self._turn_to)
        self.reels.itemChanged.connect(self._judge)
        self.name.editTextChanged.connect(self._rename)
        self._cut()
        self.name.setFocus()

    def chosen(self) -> list[Reel]:
        """Each under the name of the animation that it is for."""
        ticks = (self.reels.item(row).checkState() for row in range(len(self._reels)))
        return [
            it for it, tick in zip(self._reels, ticks, strict=True) if tick is Qt.CheckState.Checked
        ]

    def intake(self) -> Intake:
        switches = (it.isChecked() for it in (self.offsets, self.bodies, self.indexed))
        return Intake(self.delay.value() or None, *switches)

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

    def _keyed(self) -> list[Reel]:
        return key_out(self._read, self._keys[self.key.currentIndex()])

    def _cut(self) -> None:
        """Names that were typed stay as long as the number of animations does."""
        reels = self._keyed()
        if self._is_sheet:
            name, (sheet,) = reels[0]
            rows = Grid(*(spin.value() for spin in self.grid.values())).cut(sheet)
            if self.by_rows.isChecked():
                reels = [Reel(f"{name}{number}", row) for number, row in enumerate(rows, 1)]
            else:
                reels = [Reel(name, sum(rows, ()))] if rows else []
        if len(reels) == len(self._reels):
            self._reels = [
                Reel(old.name, new.cels) for old, new in zip(self._reels, reels, strict=True)
            ]
        else:
            self._reels = reels
            with QSignalBlocker(self.reels):
                self.reels.clear()
                for _ in reels:
                    QListWidgetItem(self.reels).setCheckState(Qt.CheckState.Checked)
                self.reels.setCurrentRow(0)
        self._turn_to()

    def _turn_to(self) -> None:
        with QSignalBlocker(self.name):
            self.name.setEditText(self._reels[self.reels.currentRow()].name if self._reels else "")
        self._preview()

    def _rename(self, name: str) -> None:
        if self._reels:
            row = self.reels.currentRow()
            self._reels[row] = self._reels[row]._replace(name=name.strip())
            self._preview()

    def _preview(self) -> None:
        project, obj, how = self._project, self._kind, self.intake()
        reel = self._reels[self.reels.currentRow()] if self._reels else Reel("", ())
        frames = (
            [take.frame for take in planned_frames(project, obj, reel, how)] if reel.cels else []
        )
        palette = (
            palette_to_use(project, obj, reel.cels, True) if frames and how.is_indexed else None
        )
        self.player.play(
            [self._pixels(cel, palette) for cel in reel.cels],
            [(it.picture.x, it.picture.y) for it in frames if isinstance(it.picture, Sprite)],
            [max(it.delay, 1) / obj.tick_rate for it in frames],
        )
        self._judge()

    def _pixels(self, cel: Cel, palette: bytes | None) -> Pixels:
        """Return the cel as it will look once it is imported."""
        if asset := existing_sprite(self._project, self._conventions, self._kind, cel):
            return sprite_pixels(asset, self._project.assets.get(self._kind.palette))
        return recoloured(cel, palette) if palette else cel.pixels

    def _judge(self) -> None:
        chosen = self.chosen()
        with QSignalBlocker(self.reels):
            for row, (name, cels) in enumerate(self._reels):
                fate = "replaces" if self._has_art(name) else "new"
                fate = "needs another name" if self._objection(name) else fate
                self.reels.item(row).setText(f"{name}: {counted(len(cels), 'frame')}, {fate}")
        names = [reel.name.lower() for reel in chosen]
        trouble = next(filter(None, (self._objection(reel.name) for reel in chosen)), "")
        if not chosen:
            trouble = "There is nothing to import."
        elif not trouble and len(set(names)) < len(names):
            trouble = "Two of them have the same name."
        replaced = [reel.name for reel in chosen if self._has_art(reel.name)]
        kept = (
            f"The art of {', '.join(replaced)} is replaced. Boxes, commands and transitions stay."
        )
        self.outcome.setText(trouble or kept * bool(replaced))
        self._ok.setEnabled(not trouble)

    def _has_art(self, name: str) -> bool:
        animation = animation_called(self._kind, name)
        return any(named_by(it.picture) for it in animation.frames) if animation else False

    def _objection(self, name: str) -> str:
        obj = self._kind
        add = partial(self._conventions.new_animation, obj, blank_animation(obj, name), name)
        return "" if animation_called(obj, name) else objection(add)


def _meant_for(obj: Object, name: str) -> str:
    """The animation of that name, or else the one whose own sprites' files are called so."""
    for animation in () if animation_called(obj, name) else obj.animations:
        files = [it.picture.image for it in animation.frames if isinstance(it.picture, Sprite)]
        if files and unnumbered(PurePosixPath(files[len(files) // 2])) == name:
            return animation.name
    return name


def _spin(label: str, low: int, high: int) -> QSpinBox:
    spin = QSpinBox(minimum=low, maximum=high)
    spin.setAccessibleName(label)
    return spin
