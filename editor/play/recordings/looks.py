"""How a recording or a mark is shown, the same in the list and on the time bar."""

from editor.runs.verdicts import Verdict
from editor.runs.wording import describe_expectation
from editor.widgets import theme
from engine.model.project import Project
from engine.model.recording import Mark, Recording, Remark

STATUS_ICONS = {
    "passed": ("check-circle", theme.good),
    "failed": ("close-circle", theme.bad),
    "crashed": ("bug", theme.bad),
    "unplayable": ("cancel", theme.bad),
    "kept": ("record-circle-outline", theme.link),
    "loose": ("history", theme.faint),
    "note": ("comment-text", theme.warning),
    "expected": ("flag-variant", theme.link),
}


def mark_status(mark: Mark, verdict: Verdict | None) -> str:
    if isinstance(mark, Remark):
        return "note"
    if verdict and mark in verdict.met:
        return "passed"
    return "failed" if verdict and mark == verdict.missed else "expected"


def mark_text(project: Project, recording: Recording, mark: Mark) -> str:
    if isinstance(mark, Remark):
        return mark.text
    return describe_expectation(project, recording.setup, mark)
