"""Checks that find a project's problems, each with its quick fix. No Qt."""

from editor.checks import enemies, names, placement, references, rooms, triggers
from editor.checks.problem import Check

CHECKS: tuple[Check, ...] = (
    placement.check_hero,
    references.check,
    names.check,
    placement.check_item_positions,
    triggers.check_triggers,
    triggers.check_doors,
    triggers.check_switches,
    enemies.check_enemies,
    enemies.check_imported_boxes,
    rooms.check_rooms,
)
