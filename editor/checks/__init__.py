"""Checks that find a project's problems, each with its quick fix. No Qt."""

from editor.checks import enemies, limits, names, portals, references, stuck, triggers
from editor.checks.problem import Check

CHECKS: tuple[Check, ...] = (
    stuck.check_hero,
    references.check,
    names.check,
    stuck.check_item_positions,
    triggers.check_triggers,
    triggers.check_doors,
    triggers.check_switches,
    enemies.check_enemies,
    enemies.check_imported_boxes,
    portals.check_portals,
    portals.check_slopes,
    portals.check_faces,
    limits.check,
)
