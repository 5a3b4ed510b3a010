"""The Play workspace: the running game, its live map, the time bar and the tabs."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QTabWidget, QWidget

from editor.document.document import Document
from editor.input.controls import ROOM_CONTROLS, STAGE_CONTROLS
from editor.input.controls_dialog import ControlsDialog
from editor.level.actions.sectors import height_actions
from editor.level.map_pane import MapPane
from editor.level.properties import level_fields
from editor.level.stage.properties import stage_fields
from editor.level.toolbox import Toolbox
from editor.level.tools import TOOLS
from editor.play import actions
from editor.play.bars import ButtonRow, TimeRow
from editor.play.entity_list import EntityList
from editor.play.game_view import FullScreen, GamePane
from editor.play.live_map import LiveMap
from editor.play.music_folder import tracks_in
from editor.play.panel import Panel, TimePin
from editor.play.recordings.actions import RecordingActions
from editor.play.recordings.panel import RecordingsPanel
from editor.play.recordings.tally_panel import AllRunsPanel
from editor.play.run_panel import RunPanel
from editor.play.session import Session
from editor.play.stage_map import StageMap
from editor.play.stage_setup import level_setup_fields, stage_setup_fields
from editor.play.time_bar import TimeBar
from editor.play.watch import Watch
from editor.play.why_panel import WhyPanel
from editor.widgets import preferences
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.audio import AudioPlayer
from editor.widgets.fields import Field
from editor.widgets.layouts import column
from editor.widgets.workspace import Workspace, split
from engine.model.events import Event, EventKind
from formats.phrases import counted

_MAP_PERIOD, _READOUT_PERIOD = 100, 200
"""Milliseconds. While the game runs, only the game view is drawn on every frame."""
_READOUT_DELAY = 50
_MAX_AUDIBLE_SPEED = 2
_TOOLS = ("select", "raise", "lower", "wall", "trigger")


class PlayWorkspace(Workspace):
    """The workspace in which the game runs, with its map, time bar and tabs."""

    title, icon = "Play", "gamepad-variant-outline"
    purpose = "Play, rewind and inspect the game, and edit it while it runs."
    manual_page = "docs/play.md"
    outliner: EntityList

    def __init__(self, document: Document, toolbox: Toolbox, audio: AudioPlayer) -> None:
        super().__init__(document)
        self._toolbox, self._audio, self._is_muted = toolbox, audio, False
        self.session = session = Session(document, self)
        self.watch = watch = Watch(document, session)
        self.outliner = EntityList(watch)
        self.game_pane = GamePane(watch)
        self.game = self.game_pane.view
        self.full_screen: FullScreen | None = None
        self.map, self.stage_map = LiveMap(toolbox, watch), StageMap(document, watch)
        self._map_pane, self._maps = MapPane(toolbox, self.map), QStackedWidget()
        self.time_bar = TimeBar(session, self._pins)
        self._buttons, self.time_row = ButtonRow(), TimeRow(session, self.time_bar)
        self.tabs = QTabWidget(documentMode=True)
        self._panels: list[Panel] = []
        self._map_timer = QTimer(self, singleShot=True)
        self._readout_timer = QTimer(self, singleShot=True)
        self.run_panel = RunPanel(watch, self.time_bar)
        self.add_panel(self.run_panel)
        self._add_run_panels(RecordingActions(document, session, self))
        self._lay_out()
        self._connect()

    def add_panel(self, panel: Panel) -> None:
        """Add a tab. Call this before the window collects the workspace's actions."""
        self._panels.append(panel)
        self.tabs.addTab(panel, panel.title)

    def transport_action_specs(self) -> Iterator[ActionSpec]:
        return actions.transport_actions(self.document, self.session, self.show_requested.emit)

    def action_specs(self) -> Iterator[ActionSpec]:
        yield from (self._toolbox.tool_action(tool) for tool in TOOLS if tool.id in _TOOLS)
        yield from height_actions(self._toolbox)
        yield from actions.time_actions(self.session)
        yield from self._view_actions()
        yield from actions.overlay_actions(self.document, self.watch)
        yield from actions.breakpoint_actions(self.document, self.session)
        for panel in self._panels:
            yield from panel.action_specs()

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        for row in self.findChildren(ButtonRow):
            row.add_action_buttons(registry)

    def fields(self) -> Iterator[Field]:
        document = self.document
        if own := list(self._top_panel().fields()):
            yield from own
        elif document.stage:
            yield from stage_fields(document) if document.selection.things else ()
            yield from stage_setup_fields(document, self.session.stage_setup, self.session.start)
        else:
            yield from level_setup_fields(document, self.session.stage_setup, self.session.start)
            yield from level_fields(self._toolbox)

    def hint(self) -> str:
        if self.document.stage:
            return "Click a character to inspect it. Every edit goes into the running game."
        return f"The map is live. {self._toolbox.hint()}"

    def refresh(self) -> None:
        self._maps.setCurrentWidget(self.stage_map if self.document.stage else self._map_pane)
        self._map_pane.refresh()
        self.time_row.refresh()
        self._shown_game().refresh()
        self._show_maps()
        # Several refreshes often come in a row, and the game's frame should not wait for them.
        if not (self.document.is_dragging and self._readout_timer.isActive()):
            self._readout_timer.start(_READOUT_DELAY if self.session.is_running else 0)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.controller.listen(True)
        if self._toolbox.tool.id not in _TOOLS:
            self._toolbox.set_tool("select")

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.controller.listen(False)
        self.session.set_paused(True)
        if self.full_screen:
            self.full_screen.hide()

    def _add_run_panels(self, context: RecordingActions) -> None:
        def show(panel: Panel) -> None:
            self.tabs.setCurrentWidget(panel)
            self.show_requested.emit()

        self.why = WhyPanel(self.document, self.watch)
        self.recordings, self.all_runs = RecordingsPanel(context), AllRunsPanel(context)
        for panel in (self.why, self.recordings, self.all_runs):
            self.add_panel(panel)
        self.map.overlay_painters.append(self.all_runs.paint_room_heat)
        self.stage_map.overlay_painters.append(self.all_runs.paint_stage_heat)
        context.changed.connect(self.refresh_requested)
        context.show_requested.connect(partial(show, self.recordings))
        self.all_runs.changed.connect(self.map.camera.frame_all)
        self.all_runs.changed.connect(partial(show, self.all_runs))

    def _lay_out(self) -> None:
        document, session = self.document, self.session
        overlays = partial(actions.overlay_actions, document, self.watch)
        self._buttons.add_menu(
            "Overlays", "eye-outline", overlays, "Draw what the engine knows over the game."
        )
        breakpoints = partial(actions.breakpoint_actions, document, session)
        self._buttons.add_menu(
            "Pause On",
            "pause-octagon-outline",
            breakpoints,
            "Pause the game whenever something happens.",
        )
        self._buttons.row.addStretch()
        self._buttons.add_button("controls", "Controls", "keyboard-outline")
        self._buttons.add_button("full-screen", "Full Screen", "fullscreen")
        self.time_row.add_button("run-again", "Run It Again", "replay")
        self._maps.addWidget(self._map_pane)
        self._maps.addWidget(self.stage_map)
        game = column(QWidget(), self._buttons, self.game_pane)
        views = split(
            "QWidget-QStackedWidget", Qt.Orientation.Horizontal, (game, 3), (self._maps, 2)
        )
        rest = column(QWidget(), self.time_row, self.tabs)
        self.set_content(split("QSplitter-QWidget", Qt.Orientation.Vertical, (views, 7), (rest, 3)))
        self.setFocusProxy(self.game)

    def _connect(self) -> None:
        session = self.session
        self.map.pointed.connect(self.hover_changed)
        for signal in (session.changed, self.watch.changed, self.tabs.currentChanged):
            signal.connect(self.refresh_requested)
        session.started.connect(self.show_requested)
        session.started.connect(self.game.setFocus)
        session.ticked.connect(self._on_ticked)
        session.changed.connect(self._update_music)
        session.frame_due.connect(lambda: self._shown_game().show_frame())
        self.outliner.inspector.done.connect(self.game.setFocus)
        self._map_timer.timeout.connect(self._show_maps)
        self._readout_timer.timeout.connect(self._show_readouts)

    def _view_actions(self) -> Iterator[ActionSpec]:
        def rebind() -> None:
            self.session.set_paused(True)
            dialog = ControlsDialog(self, STAGE_CONTROLS if self.document.stage else ROOM_CONTROLS)
            dialog.exec()
            dialog.deleteLater()
            self.session.rebind()
            self.refresh_requested.emit()

        yield ActionSpec(
            "full-screen",
            "Full Screen",
            self._toggle_full_screen,
            "Play",
            ("F11",),
            hint="Show only the game. Esc returns to the editor.",
            disabled_reason=partial(actions.game_disabled_reason, self.session),
            starts_group=True,
        )
        yield ActionSpec(
            "sound",
            "Sound",
            self._toggle_sound,
            "Play",
            hint=f"Play sounds and music, at up to {_MAX_AUDIBLE_SPEED} times normal speed.",
            is_checked=lambda: not self._is_muted,
        )
        yield ActionSpec(
            "music-folder",
            "Music Folder…",
            self._choose_music_folder,
            "Play",
            hint="Choose where music triggers and secrets find their tracks, such as track02.flac.",
            is_shown=lambda: self.document.level is not None,
        )
        yield ActionSpec(
            "frame-map",
            "Frame the Live Map",
            self.map.camera.frame_all,
            "View",
            ("Home",),
            hint="Show the whole level. Zoomed in, the map follows the inspected entity.",
            disabled_reason=self._toolbox.room_disabled_reason,
        )
        yield ActionSpec(
            "controls", "Game Controls…", rebind, "Play", hint="Rebind keys and gamepads."
        )

    def _toggle_full_screen(self) -> None:
        if self.full_screen is None:
            self.full_screen = FullScreen(self.watch, self)
            self.full_screen.closed.connect(self.activateWindow)
            self.full_screen.closed.connect(self.refresh_requested)
            self.session.controller.game_widgets.append(self.full_screen)
        if self.full_screen.isVisible():
            self.full_screen.close()
        else:
            self.full_screen.open_over(self.window())
            self.refresh_requested.emit()

    def _shown_game(self) -> GamePane:
        is_full = self.full_screen is not None and self.full_screen.isVisible()
        return self.full_screen if self.full_screen and is_full else self.game_pane

    def _top_panel(self) -> Panel:
        return self._panels[self.tabs.currentIndex()]

    def _pins(self) -> Iterator[TimePin]:
        for panel in self._panels:
            yield from panel.pins()

    def _toggle_sound(self) -> None:
        self._is_muted = not self._is_muted
        self._update_music()

    def _choose_music_folder(self) -> None:
        start = str(preferences.music_folder() or "")
        dialog = QFileDialog(self, "Music folder", start)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        if dialog.exec():
            folder = Path(dialog.selectedFiles()[0])
            preferences.set_music_folder(folder)
            found = counted(len(tracks_in(folder)), "numbered track")
            self.document.status_message.emit(f"{folder.name} has {found}.")
        dialog.deleteLater()

    def _is_audible(self) -> bool:
        return not self._is_muted and self.session.speed <= _MAX_AUDIBLE_SPEED

    def _update_music(self) -> None:
        screen, is_heard = self.session.screen, self.session.is_running and self._is_audible()
        project, is_paused = self.document.project, bool(screen and screen.is_music_paused())
        self._audio.set_music(
            project, screen.music() if screen else None, is_heard and not is_paused
        )
        voices = screen.voices() if screen and is_heard else {}
        tick, rate = (screen.game.tick, screen.game.tick_rate) if screen else (0, 1)
        self._audio.set_voices(project, voices, tick, rate)

    def _on_ticked(self, events: list[Event]) -> None:
        session, is_running = self.session, self.session.is_running
        self._update_music()
        screen = session.screen
        # No voice is heard in a paused game, so a single step plays its sounds by themselves.
        if screen and self._is_audible() and not (screen.has_voices_for_events and is_running):
            for event in (each for each in events if each.kind is EventKind.SOUND):
                self._audio.play(self.document.project, event.subject, screen.loudness(event))
        if not session.is_running:
            self._shown_game().show_frame()
        if self._shown_game() is self.game_pane:
            timers = ((self._map_timer, _MAP_PERIOD), (self._readout_timer, _READOUT_PERIOD))
            for timer, period in timers:
                if not timer.isActive():
                    timer.start(period)

    def _show_maps(self) -> None:
        self.map.follow_game()
        self.stage_map.update()
        self.time_row.show_time()

    def _show_readouts(self) -> None:
        self.outliner.refresh()
        self._top_panel().refresh()
