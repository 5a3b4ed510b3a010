"""Undo and redo: the history of immutable projects. `Document.apply` adds the steps."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.model.project import Project


class UndoHistory(NamedTuple):
    """The current project, linked to its undo and redo steps.

    It is immutable, so a drag can keep the history that it began with and go back to it.
    """

    project: Project
    label: str = ""
    """The name of the edit that made `project`."""
    past: UndoHistory | None = None
    future: UndoHistory | None = None

    def then(self, label: str, project: Project) -> UndoHistory:
        """Return the history with a new undo step, and no redo steps."""
        if project is self.project:
            return self
        return UndoHistory(project, label, self._replace(future=None))

    def undone(self) -> UndoHistory:
        return self.past._replace(future=self._replace(past=None)) if self.past else self

    def redone(self) -> UndoHistory:
        return self.future._replace(past=self._replace(future=None)) if self.future else self

    def converted(self, convert: Callable[[Project], Project]) -> UndoHistory:
        """Return the same steps, with each one's project passed through `convert`."""
        done, undone = self.labels()
        step = self
        for _ in done:
            step = step.undone()
        history = UndoHistory(convert(step.project))
        for label in (*done, *undone):
            step = step.redone()
            history = UndoHistory(convert(step.project), label, history)
        for _ in undone:
            history = history.undone()
        return history

    def labels(self) -> tuple[list[str], list[str]]:
        """Return the labels of the undo steps, oldest first, and those of the redo steps."""
        done, undone = [], []
        step: UndoHistory | None = self
        while step is not None and step.past is not None:
            done.append(step.label)
            step = step.past
        step = self.future
        while step is not None:
            undone.append(step.label)
            step = step.future
        return done[::-1], undone
