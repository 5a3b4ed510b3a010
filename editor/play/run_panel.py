"""The Plots and Events tab."""

import numpy as np
from PySide6.QtCore import Qt

from editor.play.event_list import EventList
from editor.play.panel import Panel
from editor.play.plots import MAX_POINTS, Plots, series
from editor.play.time_bar import TimeBar
from editor.play.watch import Watch
from editor.widgets.drags import DragRunner
from editor.widgets.layouts import column
from editor.widgets.workspace import split
from engine.game.game import Game
from engine.replay.trails import HEALTH, HERO

_NO_ROWS = np.zeros((0, HEALTH + 1), np.float32)
_IDLE = "Press F5, and the hero's height, speed and health are plotted here."
_SAMPLES_A_SECOND = 30
"""A fighter does not move on every tick, so its speed means nothing over fewer."""


class RunPanel(Panel):
    title = "Plots and Events"

    def __init__(self, watch: Watch, time_bar: TimeBar) -> None:
        super().__init__()
        self._watch, self._time_bar = watch, time_bar
        self.plots, self.events = Plots(), EventList(watch)
        parts = (self.plots, 3), (self.events, 2)
        column(self, split("Plots-EventList", Qt.Orientation.Horizontal, *parts))
        self.plots.setToolTip(
            "Plots of the inspected entity. Speed is in units a second. Drag to rewind."
        )
        DragRunner(
            self.plots, lambda event: time_bar.seek_drag(self.plots.tick_at, event.position())
        )
        time_bar.zoomed.connect(self.refresh)

    def refresh(self) -> None:
        self.events.refresh()
        session, trail = self._watch.session, self._watch.trail
        history, ghost = session.history, session.ghost
        span = first, last = self._time_bar.span()
        if history is None:
            self.plots.empty_text = _IDLE
            nothing = series(_NO_ROWS, [], 1)
            self.plots.show_trails(nothing, nothing, span)
            self.plots.show_tick(0, nothing)
            return
        rate, tick = history.game.tick_rate, history.tick
        # An even number of ticks, since a fighter's speeds are for two.
        grain = 1 if rate <= _SAMPLES_A_SECOND else rate // _SAMPLES_A_SECOND // 2 * 2
        stride = grain * (int(last - first) // (grain * MAX_POINTS) + 1)
        start = int(first) // stride * stride
        rows = history.trails.rows(trail, start, int(last), stride)
        old = ghost.between(start, int(last))[::stride] if ghost and trail == HERO else _NO_ROWS
        self.plots.empty_text = (
            "" if len(rows) or len(old) else self._no_trail_message(history.game)
        )
        places, old_places = history.trails.places, ghost.places if ghost else []
        self.plots.show_trails(series(rows, places, rate), series(old, old_places, rate), span)
        latest = history.trails.rows(trail, tick - grain * 5, tick, grain)
        self.plots.show_tick(tick, series(latest, places, rate))

    def _no_trail_message(self, game: Game) -> str:
        if (entity := self._watch.entity) is None:
            return "Click an entity to plot its height, speed and health."
        if entity.id in game.awake:
            return f"{entity.name} has no plots in this stretch of the run."
        return f"{entity.name} is asleep. It is plotted once something wakes it."
