"""The bench's view, over its plots or the live graph."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QComboBox, QSizePolicy, QTabWidget, QWidget

from editor.animate.bench.bench import Bench
from editor.animate.bench.plots import BenchPlots
from editor.animate.bench.view import BenchView
from editor.animate.graph.view import GraphView
from editor.animate.page_bar import tool_button, with_a_bar
from editor.play.controller import Controller
from editor.play.controls import IN_ROOMS, ON_STAGES
from editor.shell.document import Document
from editor.shell.speaker import Speaker
from editor.shell.workspace import split

LOOP_HINT = "Play the move over and over. At rest, the bench follows the timeline."
DRIVE_HINT = "Play the object with the game's keys. Esc gives them back."
_DUMMY_HINT = "Someone to hit. Drag the handle under it to move it."
_FIXTURE_HINT = "What is in its way. Drag the handles to move it."
_DECIDED = "This move decides that for itself."
_SIDE_BY_SIDE = 1.9
"""From this width to its height, the pane has its plots beside the view."""


class BenchPane(QWidget):
    switched = Signal()
    """Driving or looping has begun or ended."""

    def __init__(self, document: Document, speaker: Speaker) -> None:
        super().__init__()
        self._controller = Controller(self)
        self.bench = bench = Bench(document, speaker, self._controller)
        self.view, self.plots, self.graph = BenchView(bench), BenchPlots(bench), GraphView(document)
        self.graph.follows_live = self.graph.shows_neighbours = True
        self.tabs = QTabWidget(documentMode=True, tabPosition=QTabWidget.TabPosition.East)
        self.tabs.addTab(self.plots, "Plots")
        self.tabs.addTab(self.graph, "Live")
        self.tabs.setStyleSheet("QTabBar::tab { padding: 4px 3px; }")
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.setMinimumSize(120, 70)
        self.tabs.currentChanged.connect(self._share_out)
        self._loop = tool_button("Loop", LOOP_HINT, self.toggle_looping, "repeat")
        self._drive = tool_button(
            "Drive", DRIVE_HINT, self.toggle_driving, "gamepad-variant-outline"
        )
        self._dummy = tool_button(
            "Dummy",
            _DUMMY_HINT,
            lambda: bench.adjust(dummy=0 if bench.rig.dummy is None else None),
            "human-male",
        )
        self._sound = tool_button("", "Hear the loop's sounds.", self._toggle_sound, "volume-high")
        self._sound.setAccessibleName("Sound")
        for button in (self._loop, self._drive, self._dummy, self._sound):
            button.setCheckable(True)
        self.fixture = QComboBox()
        self.fixture.setAccessibleName("Fixture")
        self.fixture.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.fixture.activated.connect(self._choose_fixture)
        self._parts = content = split(Qt.Orientation.Vertical, (self.view, 5), (self.tabs, 2))
        controls = (self._loop, self._drive, self._sound, None, self._dummy, self.fixture)
        with_a_bar(self, content, *controls)
        content.setMinimumHeight(60)
        self._mode = (True, False)
        bench.changed.connect(self._show_rig)
        bench.changed.connect(self._light)
        bench.moved.connect(self._light)

    def refresh(self) -> None:
        self.bench.refresh()
        self.graph.refresh()

    def toggle_looping(self) -> None:
        self.bench.set_looping(self.bench.rig.is_driven or not self.bench.is_looping)

    def toggle_driving(self) -> None:
        self._controller.controls = (
            IN_ROOMS if self.bench.place.is_scaled else ON_STAGES
        ).controls(1)
        self.bench.adjust(is_driven=not self.bench.rig.is_driven)
        self.view.setFocus()

    def hint(self) -> str:
        """The keys, while they drive."""
        if not self.bench.rig.is_driven:
            return ""
        keys: dict[str, list[str]] = {}
        for control in self._controller.controls:
            keys.setdefault(control.group, []).extend(control.keys[:1])
        return "   ".join(f"{group}: {' '.join(keys[group])}." for group in keys)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the keys drive, Esc ends that, wherever in the window the focus is."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if not (is_escape and isinstance(watched, QWidget) and watched.window() is self.window()):
            return False
        if self.bench.document.is_dragging:
            return False
        event.accept()  # which keeps the key from any shortcut too
        if event.type() == QEvent.Type.KeyPress:
            self.bench.adjust(is_driven=False)
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.bench.show(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.bench.show(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > _SIDE_BY_SIDE * self.height()
        if is_wide != (self._parts.orientation() == Qt.Orientation.Horizontal):
            across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
            self._parts.setOrientation(across if is_wide else down)
            self.plots.arrange(is_stacked=is_wide)
            self._share_out()

    def _share_out(self) -> None:
        """The live graph needs more room than the plots."""
        self._parts.setSizes([5000, 2000 if self.tabs.currentWidget() is self.plots else 4500])

    def _choose_fixture(self, place: int) -> None:
        self.bench.adjust(fixture=self.bench.place.fixtures[place])
        self.view.setFocus()

    def _toggle_sound(self) -> None:
        self.bench.is_heard = not self.bench.is_heard

    def _show_rig(self) -> None:
        bench, rig = self.bench, self.bench.rig
        mode = (bench.is_looping and not rig.is_driven, rig.is_driven)
        self._loop.setChecked(mode[0])
        self._drive.setChecked(mode[1])
        self._dummy.setChecked(rig.dummy is not None)
        if self.fixture.count() != len(fixtures := bench.place.fixtures):
            self.fixture.clear()
            self.fixture.addItems([each.capitalize() for each in fixtures])
        self.fixture.setCurrentText(rig.fixture.capitalize())
        for control, field, hint in (
            (self._dummy, "dummy", _DUMMY_HINT),
            (self.fixture, "fixture", _FIXTURE_HINT),
        ):
            control.setEnabled(field not in bench.needs)
            control.setToolTip(_DECIDED if field in bench.needs else hint)
        if mode != self._mode:
            self._mode = mode
            if application := QApplication.instance():
                application.removeEventFilter(self)
                if rig.is_driven:
                    application.installEventFilter(self)
            self.switched.emit()

    def _light(self) -> None:
        now = self.bench.now
        self.graph.light([now.subject.animation.id] if now else [])
