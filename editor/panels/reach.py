"""The Reach panel: the verdict, and what the search has found that is no problem."""

from editor.checks.problem import Problem, ProblemLocation
from editor.document.document import Document
from editor.document.reach_monitor import ReachMonitor
from editor.panels.problems import ProblemList

_OFF = "Level > Reach > Search Now looks for a way to the end, and for soft locks."


class ReachPanel(ProblemList):
    """Lists the timed doors' slack, the shortcuts, and the soft locks that are meant."""

    def __init__(self, document: Document, reach: ReachMonitor) -> None:
        super().__init__(document, reach, _OFF)
        reach.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        verdict, nowhere = self._reach.verdict(), ProblemLocation()
        lacks = self._reach.not_simulated if self._reach.report else []
        first = [verdict] if verdict else []
        self.show_problems(
            [
                *(Problem(it, nowhere, is_warning=True) for it in first),
                *self._reach.notes,
                *(Problem(f"Not simulated: {it}", nowhere, is_warning=True) for it in lacks),
            ]
        )
