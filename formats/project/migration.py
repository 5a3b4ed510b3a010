"""Upgrades the JSON of older format versions to the newest, as it is read.

Most files carry no version: git merges them one at a time, and a save rewrites only those that
were edited. So every step runs on every file, and must leave a file that is already newer as it
is. For that, a field whose meaning changes gets a new name.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from engine.model.base import frozen
from engine.model.heights import ceiling_planes, floor_planes
from formats.project.stage_migration import stage_to_version_2

Fields = dict[str, Any]


def _to_version_2(fields: Fields, kind: str) -> Fields:
    """Version 2 has corner heights, and new fields whose defaults mean what version 1 meant."""
    if kind == "Index" and fields.get("version") == 1:
        return fields | {"version": 2}
    if kind == "StageFile":
        return stage_to_version_2(fields)
    if kind == "Room" and "floor" in fields:
        return _room_to_version_2(fields)
    if kind == "ObjectFile":
        return _object_to_version_2(fields)
    return fields


def _room_to_version_2(fields: Fields) -> Fields:
    """Turn each floor's and ceiling's height and slope into its four corners."""
    upgraded = dict(fields)
    for side, planes in (("floor", floor_planes), ("ceiling", ceiling_planes)):
        heights, slopes = upgraded.pop(side, None), upgraded.pop(f"{side}_slope", None)
        try:
            upgraded[f"{side}_corners"] = planes(frozen(heights), frozen(slopes)).tolist()
        except (TypeError, ValueError, OverflowError) as error:
            raise msgspec.ValidationError(
                f"`{side}` must be rows of heights, with two numbers in `{side}_slope` for each"
            ) from error
    return upgraded


def _object_to_version_2(fields: Fields) -> Fields:
    """Give a fighter that has no text OpenBOR's word for a pshot in its lists of types.

    The fields that version 1 left in a text are added by `parts.join`, which has the assets.
    """
    if fields.get("source") or not isinstance(fighter := fields.get("fighter"), dict):
        return fields
    renamed = {
        name: ["shot" if it == "pshot" else it for it in types]
        for name in ("hurts", "hurts_when_thrown", "hunts")
        if isinstance(types := fighter.get(name), list)
    }
    return fields | {"fighter": fighter | renamed}


_STEPS: tuple[Callable[[Fields, str], Fields], ...] = (_to_version_2,)

VERSION = len(_STEPS) + 1


def migrate(plain: Any, kind: type) -> Any:
    """Return a file's parsed JSON in the newest version. `kind` is the struct that it holds."""
    if isinstance(plain, dict):
        for step in _STEPS:
            plain = step(plain, kind.__name__)
    return plain
