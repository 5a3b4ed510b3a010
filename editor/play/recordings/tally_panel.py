"""The All Runs tab: heat maps of many runs, and the list of what none of them reached."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy

from editor.play.bars import ButtonRow
from editor.play.panel import Panel
from editor.play.recordings.actions import RecordingActions
from editor.render.sector_map import SectorMap
from editor.runs.descriptions import compatibility_of, tick_rate
from editor.runs.run_statistics import (
    STAGE_SQUARE,
    Heat,
    RunStatistics,
    Unreached,
    statistics_of,
    sum_statistics,
    unreached,
)
from editor.widgets.actions import ActionSpec
from editor.widgets.item_model import Node
from editor.widgets.layouts import column
from editor.widgets.tree_list import TreeList
from editor.widgets.viewport import to_qimage
from engine.model.base import Id
from engine.model.project import Project
from formats.phrases import counted

HEAT_COLOURS = ((70, 30, 140), (200, 50, 110), (250, 140, 40), (255, 250, 170))
"""The colours from least to most. Each is lighter, so the scale reads without hue."""
_OPACITY = 225


class HeatImage(NamedTuple):
    image: QImage
    area: QRectF
    """In squares."""


def heat_image(amounts: Mapping[tuple[int, int], int], bounds: QRectF) -> HeatImage | None:
    """Return a heat map, or None if empty. A log scale keeps one idle tester from dominating it."""
    shown = Counter(
        {at: n for at, n in amounts.items() if bounds.contains(at[0] + 0.5, at[1] + 0.5)}
    )
    if not shown:
        return None
    squares = np.array(list(shown))
    (west, south), (east, north) = squares.min(axis=0), squares.max(axis=0)
    shares = np.log1p(list(shown.values())) / math.log1p(max(amounts.values()))
    stops = np.linspace(0, 1, len(HEAT_COLOURS))
    colours = [np.interp(shares, stops, channel) for channel in zip(*HEAT_COLOURS, strict=True)]
    pixels = np.zeros((north - south + 1, east - west + 1, 4), np.uint8)
    rows, columns = squares[:, 1] - south, squares[:, 0] - west
    pixels[rows, columns] = np.column_stack([*colours, np.full(len(shown), _OPACITY)])
    area = QRectF(int(west), int(south), pixels.shape[1], pixels.shape[0])
    return HeatImage(to_qimage(pixels).copy(), area)


_DIMMING = QColor(0, 0, 0, 150)
_KINDS = (*Heat, None)


class _Totals(NamedTuple):
    project: Project
    level: Id
    tally: RunStatistics
    rate: int
    outdated: int
    """How many of the runs were recorded on another build."""
    unreached: list[Unreached]


class AllRunsPanel(Panel):
    """The All Runs tab: heat maps of many runs, and what none of them reached."""

    title = "All Runs"
    changed = Signal()

    def __init__(self, context: RecordingActions) -> None:
        super().__init__()
        self._context, self._document = context, context.document
        self._totals: _Totals | None = None
        self._listed: _Totals | None = None
        self._painted: tuple[object, HeatImage | None] = (None, None)
        self.kind, self.unreached_list, self._buttons = QComboBox(), TreeList(1), ButtonRow()
        self.summary, self._legend = QLabel(textFormat=Qt.TextFormat.PlainText), QLabel()
        self.kind.addItems([kind or "No heat map" for kind in _KINDS])
        self.kind.setAccessibleName("Heat map")
        self.kind.setToolTip("What the heat on the map shows")
        self.kind.activated.connect(self.changed)
        self.unreached_list.clicked.connect(lambda index: self._reveal(index.row()))
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setIndent(12)
        self.kind.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buttons.add_button("add-up-runs", "Add Up Runs", "sigma")
        self._buttons.row.addWidget(self.kind)
        self._buttons.row.addWidget(self._legend)
        self._buttons.row.addWidget(self.summary, 1)
        column(self, self._buttons, self.unreached_list)
        self._document.opened.connect(lambda: setattr(self, "_totals", None))

    def action_specs(self) -> Iterator[ActionSpec]:
        def disabled_reason() -> str:
            has_any = self._context.store.count_for_level(self._document.selection.level)
            return "" if has_any else "No run of this level has been recorded or opened yet."

        yield ActionSpec(
            "add-up-runs",
            "Add Up Runs",
            self._add_up,
            "Play/Recordings",
            hint="Play this level's listed recordings, for heat maps and what nobody reached.",
            disabled_reason=disabled_reason,
            starts_group=True,
        )

    def refresh(self) -> None:
        total, kind = self._current_totals(), _KINDS[self.kind.currentIndex()]
        self.kind.setEnabled(total is not None)
        self.summary.setText(self._summary(total) if total else "")
        self._legend.setText(_legend(total, kind) if total and kind else "")
        self.unreached_list.set_empty_text(
            "The runs have reached everything."
            if total
            else "Add up the runs to see heat on the map, and here what nobody has reached."
        )
        if total is not self._listed:
            self._listed = total
            gaps = total.unreached if total else ()
            self.unreached_list.show_nodes(
                Node((each.id, each.sentence), each.sentence) for each in gaps
            )

    def paint_room_heat(
        self, painter: QPainter, sector_map: SectorMap, origin: QPointF, scale: float
    ) -> None:
        bounds = QRectF(sector_map.x, sector_map.z, *sector_map.size)
        painter.save()
        painter.translate(origin)
        painter.scale(scale, -scale)
        self._paint_heat(painter, bounds, frozenset(sector_map.shown))
        painter.restore()

    def paint_stage_heat(self, painter: QPainter) -> None:
        if stage := self._document.stage:
            bounds = QRectF(0, 0, stage.width / STAGE_SQUARE, stage.height / STAGE_SQUARE + 1)
            painter.save()
            painter.scale(STAGE_SQUARE, STAGE_SQUARE)
            self._paint_heat(painter, bounds, None)
            painter.restore()

    def _paint_heat(self, painter: QPainter, bounds: QRectF, rooms: Container[Id] | None) -> None:
        """Paint the heat map while this tab is on top. Stacked rooms are added together."""
        total, kind = self._current_totals(), _KINDS[self.kind.currentIndex()]
        if total is None or kind is None or not self.isVisible():
            return
        if self._painted[0] != (key := (kind, bounds, rooms)):
            amounts = Counter[tuple[int, int]]()
            for square, amount in total.tally.heat[kind].items():
                if rooms is None or square.room in rooms:
                    amounts[square.x, square.z] += amount
            self._painted = key, heat_image(amounts, bounds)
        painter.fillRect(
            painter.transform().inverted()[0].mapRect(QRectF(painter.window())), _DIMMING
        )
        if heat := self._painted[1]:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.drawImage(heat.area, heat.image)

    def _current_totals(self) -> _Totals | None:
        totals = self._totals
        return totals if totals and totals.level == self._document.selection.level else None

    def _add_up(self) -> None:
        project, level = self._document.project, self._document.selection.level
        self._context.session.set_paused(True)
        runs = [each for each in self._context.store.all_recordings() if each.setup.level == level]
        if tallies := self._context.play_all(statistics_of, runs):
            total, rate = sum_statistics(tallies), tick_rate(project, runs[0].setup)
            outdated = sum(bool(compatibility_of(project, each).change) for each in runs)
            self._totals = _Totals(
                project, level, total, rate, outdated, unreached(project, level, total)
            )
            self._painted = (None, None)
            self.changed.emit()

    def _summary(self, total: _Totals) -> str:
        tally, deaths = total.tally, total.tally.heat[Heat.DIED].total()
        facts = [
            counted(tally.runs, "run"),
            f"{tally.finished} finished",
            counted(deaths, "death"),
            f"{tally.broken} broke off" if tally.broken else "",
            f"{total.outdated} from another build" if total.outdated else "",
        ]
        is_old = not total.project.is_same_game(self._document.project)
        return ", ".join(filter(None, facts)) + (". Edited since" if is_old else "")

    def _reveal(self, row: int) -> None:
        if self._listed is None:
            return
        named, level = self._listed.unreached[row].id, self._document.level
        if level and (trigger := level.triggers.get(named)):
            self._document.reveal(room=trigger.room, trigger=named)
        else:
            self._document.reveal(things=frozenset([named]))


def _legend(total: _Totals, kind: Heat) -> str:
    """Return the heat map's legend as rich text. It holds no user text."""
    most = max(total.tally.heat[kind].values(), default=0)
    if not most:
        return "nowhere"
    amount = {Heat.WENT: f"{most / total.rate:.1f} s", Heat.HURT: f"{most} health"}.get(kind, most)
    swatches = "".join(f'<span style="color: rgb{colour}">█</span>' for colour in HEAT_COLOURS)
    return f"&nbsp;{swatches} up to {amount}"
