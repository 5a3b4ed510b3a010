"""Undo as a pointer into immutable projects."""

from __future__ import annotations

from typing import NamedTuple

from engine.model.project import Project


class History(NamedTuple):
    """Immutable itself, so a drag can keep the history that it began with and go back to it."""

    project: Project
    label: str = ""
    """The edit that made `project`."""
    past: History | None = None
    future: History | None = None

    def then(self, label: str, project: Project) -> History:
        if project is self.project:
            return self
        return History(project, label, self._replace(future=None))

    def undone(self) -> History:
        return self.past._replace(future=self._replace(past=None)) if self.past else self

    def redone(self) -> History:
        return self.future._replace(past=self._replace(future=None)) if self.future else self

    def labels(self) -> tuple[list[str], list[str]]:
        """Of the steps that are done, oldest first, and of those that can be redone."""
        done, undone = [], []
        step: History | None = self
        while step is not None and step.past is not None:
            done.append(step.label)
            step = step.past
        step = self.future
        while step is not None:
            undone.append(step.label)
            step = step.future
        return done[::-1], undone
