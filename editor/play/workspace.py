"""The running game beside its live map."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QTabWidget

from editor.level.map_pane import MapPane
from editor.level.properties import level_fields
from editor.level.toolbox import Toolbox
from editor.play.cast import cast_fields
from editor.play.game_view import GameView
from editor.play.keyboard import Keyboard
from editor.play.live_map import LiveMap
from editor.play.panel import Panel
from editor.play.session import Session
from editor.shell.actions import Act
from editor.shell.document import Document
from editor.shell.fields import Fact, Field, Heading, Note
from editor.shell.inspector import Inspector
from editor.shell.speaker import Speaker
from editor.shell.workspace import Workspace, split
from engine.sim.events import Event, EventKind

_MOST_EVENTS = 200
_READOUTS_A_SECOND = 6


class PlayWorkspace(Workspace):
    title, icon = "Play", "gamepad-variant-outline"
    outliner: Inspector

    def __init__(self, document: Document, toolbox: Toolbox, speaker: Speaker) -> None:
        super().__init__(document)
        self._toolbox, self._speaker = toolbox, speaker
        self.session = session = Session(document)
        self._keyboard = Keyboard(session, self)
        self.outliner = Inspector()
        self.game, self.map = GameView(session), LiveMap(toolbox, session)
        self._pane = MapPane(toolbox, self.map)
        self.events = QListWidget()
        self.events.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.events, "Events")
        self.tabs.currentChanged.connect(self.stale)
        self._panels: list[Panel] = []
        views = split(Qt.Orientation.Horizontal, (self.game, 3), (self._pane, 2))
        self.fill_with(split(Qt.Orientation.Vertical, (views, 5), (self.tabs, 2)))
        self.setFocusProxy(self.game)
        self.map.pointed.connect(self.pointed)
        session.changed.connect(self.stale)
        session.started.connect(self.wanted)
        session.started.connect(self.events.clear)
        session.started.connect(self.game.setFocus)
        document.opened.connect(self.events.clear)
        session.ticked.connect(self._tell)

    def add_panel(self, panel: Panel) -> None:
        """Before the window asks for the acts."""
        self._panels.append(panel)
        self.tabs.addTab(panel, panel.title)

    def transport(self) -> Iterator[Act]:
        """The acts that work from every workspace."""
        session = self.session

        def why_idle() -> str:
            return "" if session.world else "The game is not running."

        def toggle_pause() -> None:
            if not session.is_running:
                self.wanted.emit()
            session.set_paused(session.is_running)

        def step() -> None:
            session.set_paused(True)
            session.step()

        act = partial(Act, menu="Play", obstacle=why_idle)
        yield act(
            "play",
            "Play",
            session.start,
            keys=("F5",),
            icon="play",
            hint="Run the level from its start. Edits go on while it runs.",
            obstacle=lambda: (
                "" if self.document.selection.level else "This file has no level to play."
            ),
            starts_group=True,
        )
        yield act(
            "pause",
            "Pause",
            toggle_pause,
            keys=("F6",),
            icon="pause",
            is_on=lambda: bool(session.world) and not session.is_running,
        )
        yield act("step", "Step One Tick", step, keys=("F7",), icon="step-forward")
        yield act("stop", "Stop", session.stop, keys=("Shift+F5",), icon="stop")

    def acts(self) -> Iterable[Act]:
        yield from self._toolbox.acts()
        for panel in self._panels:
            yield from panel.acts()

    def fields(self) -> Iterable[Field]:
        if isinstance(top := self.tabs.currentWidget(), Panel) and (own := list(top.fields())):
            return own
        if self.document.stage:
            return cast_fields(self.document, self.session)
        return level_fields(self._toolbox)

    def hint(self) -> str:
        if self.document.stage:
            return "Edits in Level and Animate go into the running game. F5 starts again."
        return f"The map is live. {self._toolbox.hint()}"

    def refresh(self) -> None:
        self.outliner.show_fields(list(self._readout()))
        self._pane.setVisible(self.document.stage is None)
        self._pane.refresh()
        self.game.refresh()
        if isinstance(top := self.tabs.currentWidget(), Panel):
            top.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._keyboard.listen(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._keyboard.listen(False)
        self.session.set_paused(True)

    def _tell(self, events: list[Event]) -> None:
        screen = self.session.screen
        assert screen is not None
        world = screen.world
        for event in events:
            if event.kind is EventKind.SOUND:
                self._speaker.play(world.project, event.subject)
            elif sentence := screen.describe(event):
                self.events.addItem(f"{event.tick / world.rules.tick_rate:6.1f} s    {sentence}")
                if self.events.count() > _MOST_EVENTS:
                    self.events.takeItem(0)
                self.events.scrollToBottom()
        if world.state.tick % (world.rules.tick_rate // _READOUTS_A_SECOND) == 0:
            self.outliner.show_fields(list(self._readout()))

    def _readout(self) -> Iterator[Field]:
        yield Heading("Controls")
        if (screen := self.session.screen) is None:
            yield Note("They are shown here while the game runs.")
            return
        for binding in screen.bindings:
            yield Fact(binding.label, binding.does)
        yield Heading("Now")
        yield Fact("Tick", str(screen.world.state.tick))
        yield from screen.readout()
