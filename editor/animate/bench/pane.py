"""The Bench pane: its toolbar, side view, and plots or state graph."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from editor.animate.bars import ToolBarPane
from editor.animate.bench.bench import Bench
from editor.animate.bench.view import BenchView
from editor.animate.context import AnimateContext
from editor.animate.graph.view import GraphView
from editor.input.controller import Controller
from editor.input.controls import ROOM_CONTROLS, STAGE_CONTROLS
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.audio import AudioPlayer
from editor.widgets.workspace import split

if TYPE_CHECKING:
    from editor.animate.bench.plots import BenchPlots

_HINT = (
    "The arc follows each marker, box and number that you drag. Drag the squares on the bench too."
)
_FIXTURE_HINT = "The obstacle in the move's path. Drag its squares to move it."
_FIXED_SETUP = "This move needs a fixed setup."
_SIDE_BY_SIDE = 1.9
"""The aspect ratio above which the plots go beside the view."""


class BenchPane(ToolBarPane):
    """The Bench tab, which plays the selected animation in the real rules and plots its motion."""

    def __init__(self, context: AnimateContext, audio: AudioPlayer) -> None:
        super().__init__()
        self._context, self._controller = context, Controller(self)
        self.bench = bench = Bench(context.document, audio, self._controller)
        self.view = BenchView(bench)
        self.graph = GraphView(context.document, follows_live=True)
        self._below, self._plots_page = QStackedWidget(), QWidget()
        self._below.addWidget(self._plots_page)
        self._below.addWidget(self.graph)
        self._below.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._below.setMinimumSize(120, 70)
        self._splitter = split(
            "BenchView-QStackedWidget", Qt.Orientation.Vertical, (self.view, 5), (self._below, 2)
        )
        self._splitter.setMinimumHeight(60)
        self.fill_with(self._splitter)
        self.fixture = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.fixture.setAccessibleName("Fixture")
        self.fixture.activated.connect(self._choose_fixture)
        self._mode: object = None
        """The state that the actions last showed."""
        bench.changed.connect(self._show_setup)
        bench.changed.connect(self._highlight_state)
        bench.moved.connect(self._highlight_state)

    @cached_property
    def plots(self) -> "BenchPlots":
        """Return the plots, which are made when first needed, as pyqtgraph is slow to import."""
        from editor.animate.bench.plots import BenchPlots

        plots = BenchPlots(self.bench)
        layout = QVBoxLayout(self._plots_page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(plots)
        return plots

    def action_specs(self, menu: str) -> Iterator[ActionSpec]:
        bench = self.bench
        action = partial(ActionSpec, menu=menu, disabled_reason=self._context.frame_disabled_reason)
        yield action(
            "bench-loop",
            "Loop on the Bench",
            lambda: bench.set_looping(bench.setup.is_driven or not bench.is_looping),
            keys=("Shift+J",),
            hint="Play the move over and over. When off, the bench follows the timeline.",
            is_checked=lambda: bench.is_looping and not bench.setup.is_driven,
        )
        yield action(
            "bench-drive",
            "Drive on the Bench",
            self._toggle_driving,
            keys=("Ctrl+B",),
            hint="Play the object with the game's keys. Esc stops.",
            is_checked=lambda: bench.setup.is_driven,
        )
        yield action(
            "bench-sound",
            "Sound on the Bench",
            lambda: setattr(bench, "plays_sound", not bench.plays_sound),
            hint="Hear the loop's sounds.",
            is_checked=lambda: bench.plays_sound,
        )
        yield action(
            "bench-states",
            "States on the Bench",
            self._toggle_states,
            hint="Show the states that it goes through, in place of the plots.",
            is_checked=lambda: self._below.currentWidget() is self.graph,
        )
        yield action(
            "bench-dummy",
            "Dummy on the Bench",
            lambda: bench.adjust(dummy=0 if bench.setup.dummy is None else None),
            hint="Add a target to hit. Drag the square under it to move it.",
            disabled_reason=lambda: (
                _FIXED_SETUP
                if "dummy" in bench.required_setup
                else self._context.frame_disabled_reason()
            ),
            is_checked=lambda: bench.setup.dummy is not None,
        )

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        self.bar.add(registry["bench-loop"], "repeat", "Loop")
        self.bar.add(registry["bench-drive"], "gamepad-variant-outline", "Drive")
        self.bar.add(registry["bench-states"], "graph-outline", "States")
        self.bar.add(registry["bench-sound"], "volume-high")
        self.bar.add_gap()
        self.bar.add(registry["bench-dummy"], "human-male", "Dummy")
        self.bar.addWidget(self.fixture)

    def refresh(self) -> None:
        self.bench.refresh()
        self.graph.refresh()

    def hint(self) -> str:
        """Return the status bar hint, which lists the keys while driving."""
        if not self.bench.setup.is_driven:
            return _HINT
        keys: dict[str, list[str]] = {}
        for control in self._controller.controls:
            keys.setdefault(control.group, []).extend(control.keys[:1])
        return "   ".join(f"{group}: {' '.join(keys[group])}." for group in keys)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """End driving on Esc, wherever in the window the focus is."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if not (is_escape and isinstance(watched, QWidget) and watched.window() is self.window()):
            return False
        if self._context.document.is_dragging:
            return False
        event.accept()  # which keeps the key from any shortcut too
        if event.type() == QEvent.Type.KeyPress:
            self.bench.adjust(is_driven=False)
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.plots.show()
        self.bench.set_visible(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.bench.set_visible(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > _SIDE_BY_SIDE * self.height()
        if is_wide != (self._splitter.orientation() == Qt.Orientation.Horizontal):
            across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
            self._splitter.setOrientation(across if is_wide else down)
            self.plots.arrange(is_stacked=is_wide)
            self._size_splitter()

    def _size_splitter(self) -> None:
        """Size the splitter. The state graph gets more room than the plots."""
        self._splitter.setSizes([5000, 4500 if self._below.currentWidget() is self.graph else 2000])

    def _choose_fixture(self, index: int) -> None:
        self.bench.adjust(fixture=self.bench.simulation_class.fixtures[index])
        self.view.setFocus()

    def _toggle_driving(self) -> None:
        scheme = ROOM_CONTROLS if self.bench.simulation_class.is_scaled else STAGE_CONTROLS
        self._controller.controls = scheme.controls(1)
        self.bench.adjust(is_driven=not self.bench.setup.is_driven)
        self.view.setFocus()

    def _toggle_states(self) -> None:
        self._below.setCurrentIndex(1 - self._below.currentIndex())
        self._size_splitter()

    def _show_setup(self) -> None:
        bench, setup = self.bench, self.bench.setup
        if self.fixture.count() != len(fixtures := bench.simulation_class.fixtures):
            self.fixture.clear()
            self.fixture.addItems([each.capitalize() for each in fixtures])
        self.fixture.setCurrentText(setup.fixture.capitalize())
        self.fixture.setEnabled("fixture" not in bench.required_setup)
        self.fixture.setToolTip(_FIXTURE_HINT if self.fixture.isEnabled() else _FIXED_SETUP)
        self.fixture.setStatusTip(self.fixture.toolTip())
        mode = (
            bench.is_looping,
            setup.is_driven,
            setup.dummy is None,
            "dummy" in bench.required_setup,
        )
        if mode != self._mode:
            self._mode = mode
            if application := QApplication.instance():
                application.removeEventFilter(self)
                if setup.is_driven:
                    application.installEventFilter(self)
            self._context.changed.emit()

    def _highlight_state(self) -> None:
        now = self.bench.now
        self.graph.highlight([now.subject.animation.id] if now else [])
