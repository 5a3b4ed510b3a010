"""Upgrades the JSON of older format versions to the newest, as it is read.

Most files carry no version: git merges them one at a time, and a save rewrites only those that
were edited. So every step runs on every file, and must leave a file that is already newer as it
is. For that, a field whose meaning changes gets a new name.
"""

from collections.abc import Callable
from typing import Any

from formats.project.stage_migration import stage_to_version_2

Fields = dict[str, Any]


def _to_version_2(fields: Fields, kind: str) -> Fields:
    """Version 2 adds fields whose defaults mean what version 1 meant."""
    if kind == "Index" and fields.get("version") == 1:
        return fields | {"version": 2}
    if kind == "StageFile":
        return stage_to_version_2(fields)
    if kind == "ObjectFile":
        return _with_gun(_object_to_version_2(fields))
    return fields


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


def _with_gun(fields: Fields) -> Fields:
    """Make a gun of Tomb Raider's own pick-up, which version 1 could only carry."""
    if fields.get("behaviour") != "pick-up" or "mechanism" in fields:
        return fields
    settings = _GUN_PICKUPS.get(str(fields.get("id")))
    return fields | {"mechanism": settings} if settings else fields


def _gun(gun: str, damage: int, moves: int, sound: int, ammo: str) -> Fields:
    looks = {"partner": f"object-{moves}", "sound": f"sound-{sound}"}
    return {"gun": gun, "damage": damage, "becomes": ammo} | looks


_GUN_PICKUPS: dict[str, Fields] = {
    "object-84": _gun("pistols", 1, 1, 8, ""),
    "object-85": _gun("shotgun", 4, 2, 45, "object-89"),
    "object-86": _gun("magnums", 2, 3, 44, "object-90"),
    "object-87": _gun("uzis", 1, 4, 43, "object-91"),
    **{
        f"object-{number}": {"gun": gun, "is_ammo": True}
        for number, gun in enumerate(("pistols", "shotgun", "magnums", "uzis"), 88)
    },
}

_STEPS: tuple[Callable[[Fields, str], Fields], ...] = (_to_version_2,)

VERSION = len(_STEPS) + 1


def migrate(plain: Any, kind: type) -> Any:
    """Return a file's parsed JSON in the newest version. `kind` is the struct that it holds."""
    if isinstance(plain, dict):
        for step in _STEPS:
            plain = step(plain, kind.__name__)
    return plain
