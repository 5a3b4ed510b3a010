"""The part of the migration to version 2 that renames the fields of a stage's file.

The fields that version 1 left in a stage's text are added by `parts.join`, which has the assets.
"""

from typing import Any

_PLAYER_COUNTS = {"needs_partner": "least_players", "item_needs_partner": "item_least_players"}


def stage_to_version_2(fields: dict[str, Any]) -> dict[str, Any]:
    """Return a stage's JSON with version 2's names."""
    changes = {}
    for name, upgrade in (("entries", _entry), ("layers", _layer)):
        if isinstance(rows := fields.get(name), list):
            changes[name] = [upgrade(dict(it)) if isinstance(it, dict) else it for it in rows]
    return fields | changes


def _entry(fields: dict[str, Any]) -> dict[str, Any]:
    for old, new in _PLAYER_COUNTS.items():
        if fields.pop(old, False):
            fields[new] = 2
    return fields


def _layer(fields: dict[str, Any]) -> dict[str, Any]:
    if fields.pop("in_front", False):
        fields["kind"] = "fglayer"
    return fields
