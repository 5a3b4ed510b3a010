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
    start.check_hero,
    references.check,
    names.check,
    stuck.check_item_positions,
    triggers.check_triggers,
    doors.check_doors,
    levers.check_switches,
    enemies.check_enemies,
    imported_boxes.check_imported_boxes,
    portals.check_portals,
    slopes.check_slopes,
    faces.check_faces,
    limits.check,
)
