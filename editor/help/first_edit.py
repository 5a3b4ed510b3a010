"""The guided first edit: a banner that advances as the user completes each step."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.document.selection import initial_selection
from editor.help.paths import TUTORIALS
from editor.locations import Opened
from editor.play.session import Session
from editor.widgets.actions import ActionRegistry, shortcut_text
from editor.widgets.dialogs import Banner


class _Step(NamedTuple):
    text: str
    is_done: Callable[[], object]


class FirstEdit(Banner):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        session: Session,
        registry: ActionRegistry,
        open_page: Callable[[str], None],
    ) -> None:
        super().__init__("First edit", parent)
        self._document, self._session, self._registry = document, session, registry
        self._done, self._project = 0, document.project
        self.add_button("Tutorial", lambda: open_page(TUTORIALS["Level Designer"]))
        self.add_button("Close", self.hide)
        document.changed.connect(self._advance_if_done)
        document.opened.connect(self.hide)
        session.started.connect(self._advance_if_done)

    def begin(self) -> None:
        self._session.stop()
        self._document.select_only(
            room=initial_selection(Opened(self._document.project, None)).room
        )
        self._show_step(0)
        self.show()

    def _steps(self) -> list[_Step]:
        def is_edited() -> bool:
            return self._document.project is not self._project

        up, play = self._instruction("height-Q"), self._instruction("play")
        return [
            _Step(
                "Drag over a few sectors ahead of the hero on the map, to select them.",
                lambda: self._document.selection.cells and not self._document.is_dragging,
            ),
            _Step(f"{up} to raise their floor. The 3D view follows.", is_edited),
            _Step(f"{play} to play. There is nothing to compile.", lambda: self._session.game),
            _Step(f"Run there with the arrow keys. {up} again while the game runs.", is_edited),
        ]

    def _instruction(self, action_id: str) -> str:
        """Return how to run an action, such as "Press Q"."""
        action = self._registry[action_id]
        return f"Press {keys}" if (keys := shortcut_text(action)) else f"Choose {action.text()}"

    def _advance_if_done(self) -> None:
        steps = self._steps()[self._done :] if self.isVisible() else []
        if steps and steps[0].is_done():
            self._show_step(self._done + 1)

    def _show_step(self, done: int) -> None:
        self._done, self._project, steps = done, self._document.project, self._steps()
        self.message.setText(
            f"Step {done + 1} of {len(steps)}. {steps[done].text}"
            if done < len(steps)
            else "Your edit is in the running game. Every edit works this way. "
            f"{self._instruction('undo')} to undo it."
        )
