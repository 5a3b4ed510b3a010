"""The row of buttons over the game, and the row with the time bar under it."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QMenu, QToolButton, QWidget

from editor.play.session import SPEEDS, Session
from editor.play.time_bar import TimeBar, format_clock
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.dialogs import plain_tooltip
from editor.widgets.layouts import fit_buttons
from editor.widgets.theme import icon

_BARE_WIDTH = 34
"""The width of a button without its title."""


class ButtonRow(QWidget):
    """A row of buttons for menu actions. A narrow row shows only their icons."""

    def __init__(self) -> None:
        super().__init__()
        self._pending: list[tuple[QToolButton, str, str]] = []
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(6, 3, 6, 3)
        self.row.setSpacing(4)

    def add_button(self, action_id: str, title: str, icon_name: str) -> None:
        self._pending.append((self._add_button(title, icon_name), action_id, title))

    def add_menu(
        self, title: str, icon_name: str, specs: Callable[[], Iterable[ActionSpec]], hint: str
    ) -> QToolButton:
        button = self._add_button(title, icon_name)
        menu = QMenu(button, toolTipsVisible=True)
        menu.aboutToShow.connect(lambda: _fill_menu(menu, specs()))
        # A button is not told that the mouse has left by way of its menu, and would stay lit.
        menu.aboutToHide.connect(
            lambda: button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        )
        button.setToolTip(f"{title}\n{hint}")
        button.setStatusTip(hint)
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        for button, action_id, title in self._pending:
            action = registry[action_id]
            action.setIcon(button.icon())
            action.setIconText(title)
            button.setDefaultAction(action)

    def minimumSizeHint(self) -> QSize:
        titles = sum(it.sizeHint().width() - _BARE_WIDTH for it in self.findChildren(QToolButton))
        return super().minimumSizeHint() - QSize(titles, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit_buttons(self)

    def _add_button(self, title: str, icon_name: str) -> QToolButton:
        button = QToolButton()
        button.setText(title)
        button.setIcon(icon(icon_name))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.row.addWidget(button)
        return button


class TimeRow(ButtonRow):
    def __init__(self, session: Session, time_bar: TimeBar) -> None:
        super().__init__()
        self._session, self._time_bar = session, time_bar
        self.speed, self.time = QComboBox(), QLabel()
        self.speed.addItems([f"{speed:g}\N{MULTIPLICATION SIGN}" for speed in SPEEDS])
        self.speed.setToolTip("The game's speed ([ and ])")
        self.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.speed.activated.connect(lambda row: session.set_speed(SPEEDS[row]))
        self.time.setFixedSize(
            self.fontMetrics().horizontalAdvance("tick 0000000"), time_bar.height()
        )
        self.time.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.row.setContentsMargins(6, 0, 6, 0)
        self.row.addWidget(self.speed)
        self.row.addWidget(self.time)
        self.row.addWidget(time_bar, 1)

    def refresh(self) -> None:
        self.speed.setCurrentIndex(SPEEDS.index(self._session.speed))
        self.show_time()

    def show_time(self) -> None:
        game = self._session.game
        tick, rate = (game.tick, game.tick_rate) if game else (0, 1)
        self.time.setText(f"{format_clock(tick / rate)}\ntick {tick}")
        self._time_bar.update()


def _fill_menu(menu: QMenu, specs: Iterable[ActionSpec]) -> None:
    menu.clear()
    for spec in (each for each in specs if each.is_shown()):
        if spec.starts_group:
            menu.addSeparator()
        action = menu.addAction(spec.title.replace("&", "&&"))
        action.triggered.connect(lambda _=False, run=spec.run: run())
        action.setEnabled(not spec.disabled_reason())
        action.setToolTip(plain_tooltip(spec.disabled_reason() or spec.hint))
        action.setCheckable(spec.is_checked is not None)
        action.setChecked(bool(spec.is_checked and spec.is_checked()))
