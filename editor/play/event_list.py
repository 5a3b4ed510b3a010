"""The list of a run's events. Clicking one goes to its tick and position."""

from bisect import bisect_right
from operator import attrgetter

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from editor.play.breakpoints import breakpoint_for_event
from editor.play.colours import event_colour
from editor.play.session import Session
from editor.play.time_bar import format_clock
from editor.play.watch import Watch
from editor.widgets import theme
from editor.widgets.viewport import draw_centred_text
from engine.model.events import Event

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_EMPTY = "As you play, triggers, hits and other events are listed here."


class _EventModel(QAbstractListModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.events: list[Event] = []

    def catch_up(self) -> None:
        history, count = self._session.history, len(self.events)
        events = history.events if history else []
        if count and events[count - 1 : count] != self.events[-1:]:
            self.beginResetModel()
            self.events = list(events)
            self.endResetModel()
        elif len(events) > count:
            self.beginInsertRows(QModelIndex(), count, len(events) - 1)
            self.events += events[count:]
            self.endInsertRows()

    def sentence(self, event: Event) -> str:
        history, screen = self._session.history, self._session.screen
        return screen.describe(event, history.names) if history and screen else ""

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.events)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        event, game = self.events[index.row()], self._session.game
        if game and role == _Role.DisplayRole:
            return f"{format_clock(event.tick / game.tick_rate)}    {self.sentence(event)}"
        if game and role == _Role.ForegroundRole and event.tick > game.tick:
            return theme.disabled()
        return event_colour(event.kind)() if role == _Role.DecorationRole else None


class EventList(QTableView):
    """The event list. A QListView would lay out every row again for each new event."""

    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._session, self._model = watch.session, _EventModel(watch.session)
        self._latest = -1
        self.setModel(self._model)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 1)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setFrameShape(self.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setIconSize(QSize(4, 12))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setToolTip("Click to go there. Right-click to pause whenever it happens.")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_context_menu)
        self.clicked.connect(lambda index: watch.go_to(self._model.events[index.row()]))

    def refresh(self) -> None:
        """Add new events, and scroll to the latest one when it changes."""
        self._model.catch_up()
        game = self._session.game
        tick = game.tick if game else 0
        latest = bisect_right(self._model.events, tick, key=attrgetter("tick")) - 1
        if latest != self._latest:
            self._latest = latest
            self.updateGeometries()  # or the new rows would be beyond the scroll bar's reach
            self.scrollTo(self._model.index(latest))
            self.viewport().update()

    def sentences(self) -> list[str]:
        self._model.catch_up()
        return [self._model.sentence(event) for event in self._model.events]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.events:
            with QPainter(self.viewport()) as painter:
                draw_centred_text(painter, self.viewport(), _EMPTY, theme.faint)

    def _show_context_menu(self, at: QPoint) -> None:
        session, index = self._session, self.indexAt(at)
        if session.history and index.isValid():
            event = self._model.events[index.row()]
            breakpoint, title = (
                breakpoint_for_event(event, session.history.names),
                self._model.sentence(event),
            )
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            action = menu.addAction("Pause Whenever This Happens")
            action.setCheckable(True)
            action.setChecked(breakpoint in session.breakpoints.titles)
            action.triggered.connect(lambda: session.toggle_breakpoint(breakpoint, title))
            menu.popup(self.viewport().mapToGlobal(at))
