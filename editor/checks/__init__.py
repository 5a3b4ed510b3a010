"""Checks that find a project's problems, each with its quick fix. No Qt."""

from editor.checks import (
    doors,
    enemies,
    faces,
    imported_boxes,
    levers,
    limits,
    names,
    portals,
    references,
    slopes,
    start,
    stuck,
    triggers,
)
from editor.checks.problem import Check

CHECKS: tuple[Check, ...] = (
    start.check,
    references.check,
    names.check,
    stuck.check,
    triggers.check,
    doors.check,
    levers.check,
    enemies.check,
    imported_boxes.check,
    portals.check,
    slopes.check,
    faces.check,
    limits.check,
)
