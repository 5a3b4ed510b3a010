"""A banner that leads through a first edit, and moves on as each step is done."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.document.selection import first_selection
from editor.help.places import TUTORIALS
from editor.locations import Opened
from editor.play.session import Session
from editor.widgets.actions import ActionRegistry, keys_text
from editor.widgets.banner import Banner


class _Step(NamedTuple):
    words: str
    is_done: Callable[[], object]


class FirstEdit(Banner):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        session: Session,
        acts: ActionRegistry,
        open_page: Callable[[str], None],
    ) -> None:
        super().__init__("First edit", parent)
        self._document, self._session, self._acts = document, session, acts
        self._done, self._project = 0, document.project
        self.add_button("Tutorial", lambda: open_page(TUTORIALS["Level Designer"]))
        self.add_button("Close", self.hide)
        document.changed.connect(self._follow)
        document.opened.connect(self.hide)
        session.started.connect(self._follow)

    def begin(self) -> None:
        self._session.stop()
        self._document.select_only(room=first_selection(Opened(self._document.project, None)).room)
        self._go_to(0)
        self.show()

    def _steps(self) -> list[_Step]:
        def is_edited() -> bool:
            return self._document.project is not self._project

        up, play = self._name("height-Q"), self._name("play")
        return [
            _Step(
                "Drag over a few sectors ahead of the hero on the map, to select them.",
                lambda: self._document.selection.cells and not self._document.is_dragging,
            ),
            _Step(f"{up} to raise their floor. The 3D view follows.", is_edited),
            _Step(f"{play} to play. There is nothing to compile.", lambda: self._session.world),
            _Step(f"Run there with the arrow keys. {up} again while the game runs.", is_edited),
        ]

    def _name(self, act: str) -> str:
        action = self._acts[act]
        return f"Press {keys}" if (keys := keys_text(action)) else f"Choose {action.text()}"

    def _follow(self) -> None:
        steps = self._steps()[self._done :] if self.isVisible() else []
        if steps and steps[0].is_done():
            self._go_to(self._done + 1)

    def _go_to(self, done: int) -> None:
        self._done, self._project, steps = done, self._document.project, self._steps()
        self.message.setText(
            f"Step {done + 1} of {len(steps)}. {steps[done].words}"
            if done < len(steps)
            else "The running game has your edit, as it will have every other. "
            f"{self._name('undo')} to take it back."
        )
