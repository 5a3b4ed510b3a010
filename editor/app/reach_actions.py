"""The reach search's verdict in the status bar, its commands, and playing what it has found."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from editor.document.document import Document
from editor.document.reach_monitor import ReachMonitor
from editor.edits.level.soft_locks import clear_meant
from editor.level.toolbox import Toolbox
from editor.panels import BottomPanels
from editor.play.recordings.actions import RecordingActions
from editor.reach.wording import passes
from editor.widgets import preferences, theme
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import show_error
from engine.model.project import players_of
from engine.model.recording import Ends, Hold, Mark, Recording, Remark, Setup
from engine.reach.report import SoftLock
from formats.recordings.build import build_of

_WIDEST = 460


class VerdictButton(QToolButton):
    """Shows the verdict. A click plays the route, or else shows why there is none."""

    def __init__(
        self, toolbox: Toolbox, panels: BottomPanels, recordings: RecordingActions
    ) -> None:
        super().__init__(autoRaise=True)
        self._document: Document = toolbox.document
        self._reach: ReachMonitor = toolbox.reach
        self._toolbox, self._panels, self._recordings = toolbox, panels, recordings
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("padding: 0 4px")
        self.setMaximumWidth(_WIDEST)
        self.clicked.connect(self._on_clicked)
        self._reach.changed.connect(self.refresh)
        self._reach.progressed.connect(self.refresh)
        self._reach.lock_played.connect(self._play_into_lock)

    def refresh(self) -> None:
        report, verdict = self._reach.report, self._reach.verdict()
        if report is None:
            look = "timer-sand" if self._reach.is_searching else "help-circle-outline"
            self.setIcon(theme.icon(look, theme.faint))
        elif report.inputs:
            self.setIcon(
                theme.icon("flag-checkered", theme.good if passes(report) else theme.warning)
            )
        else:
            self.setIcon(theme.icon("alert-outline", theme.bad))
        self.setText(verdict.replace("&", "&&"))
        self.setToolTip("Play the route." if report and report.inputs else "Show the findings.")
        self.setVisible(bool(verdict))

    def action_specs(self) -> Iterator[ActionSpec]:
        reach, toolbox, action = self._reach, self._toolbox, partial(ActionSpec, menu="Level/Reach")
        yield action(
            "reach-automatic",
            "Search After Each Edit",
            self._toggle_automatic,
            hint="Look for a way to the end, and for soft locks, in the background.",
            is_checked=lambda: reach.is_automatic,
        )
        yield action(
            "reach-now",
            "Search Now",
            reach.search_now,
            hint="Look for a way to the end, and for soft locks, once.",
            disabled_reason=lambda: "" if self._document.selection.level else "There is no level.",
        )
        yield action(
            "reach-layer",
            "Show the Reach Layer",
            lambda: toolbox.show_reach(not toolbox.layers.reach),
            hint="Colour the floors by whether the hero can get there, and what it needs first.",
            is_checked=lambda: toolbox.layers.reach,
            disabled_reason=toolbox.room_disabled_reason,
        )
        yield action(
            "reach-route",
            "Play the Found Route",
            self._play_route,
            hint="Play the way to the end. Keep it as a recording, and it is a test.",
            disabled_reason=lambda: (
                "" if reach.report and reach.report.inputs else "None is known."
            ),
        )
        yield action(
            "reach-clear",
            "Clear Meant Soft Locks",
            partial(toolbox.apply, "Clear meant soft locks", clear_meant),
            hint="List all of this level's soft locks as problems again.",
            disabled_reason=self._clear_disabled_reason,
        )

    def _clear_disabled_reason(self) -> str:
        level = self._document.level
        return "" if level and level.meant_soft_locks else "No soft lock is marked as meant."

    def _toggle_automatic(self) -> None:
        preferences.set_searches_reach(not self._reach.is_automatic)
        self._reach.set_automatic(not self._reach.is_automatic)

    def _on_clicked(self) -> None:
        reach, panels = self._reach, self._panels
        if reach.report and reach.report.inputs:
            self._play_route()
        elif reach.failure and reach.failure.details:
            show_error(self.window(), reach.failure.message, reach.failure.details)
        else:
            panels.show_panel(panels.problems if reach.problems else panels.reach)

    def _play_route(self) -> None:
        if report := self._reach.report:
            self._play("Route through", report.inputs, Ends(report.ticks))

    def _play_into_lock(self, lock: SoftLock, inputs: tuple[Hold, ...]) -> None:
        if inputs:
            self._play("Soft lock in", inputs, Remark(sum(it.ticks for it in inputs), lock.reason))
        else:
            self._document.status_message.emit("The hero did not get there with the enemies awake.")

    def _play(self, title: str, inputs: tuple[Hold, ...], mark: Mark) -> None:
        if place := self._document.level or self._document.stage:
            players = players_of(self._document.project)[:1] if self._document.stage else []
            setup = Setup(place.id, players=tuple(it.id for it in players))
            build = build_of(self._document.project, setup)
            self._recordings.play(
                Recording("", f"{title} {place.name}", setup, inputs, (mark,), build)
            )
