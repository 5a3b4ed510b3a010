"""The icon and the colour of a recording or a mark, the same in the list and on the time bar."""

import functools

import qtawesome
from PySide6.QtGui import QIcon

from editor.runs.verdicts import Verdict
from engine.model.recording import Mark, Remark

# Middle tones, which can be told apart on a dark ground and on a light one.
_GREEN, _RED, _AMBER, _BLUE, _GREY = "#3fa860", "#e5534b", "#d69a1e", "#3d9ad1", "#8a8f9a"
LOOKS = {
    "passed": ("check-circle", _GREEN),
    "failed": ("close-circle", _RED),
    "crashed": ("bug", _RED),
    "unplayable": ("cancel", _RED),
    "kept": ("record-circle-outline", _BLUE),
    "loose": ("history", _GREY),
    "note": ("comment-text", _AMBER),
    "expected": ("flag-variant", _BLUE),
}


def look_of(mark: Mark, verdict: Verdict | None) -> str:
    if isinstance(mark, Remark):
        return "note"
    if verdict and mark in verdict.met:
        return "passed"
    return "failed" if verdict and mark == verdict.missed else "expected"


@functools.cache
def coloured_icon(name: str, colour: str) -> QIcon:
    return QIcon(qtawesome.icon(f"mdi6.{name}", color=colour, color_selected="white"))
