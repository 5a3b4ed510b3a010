"""Marking the soft locks that the designer wants."""

from msgspec.structs import replace

from engine.model.level import Level
from engine.model.soft_lock_keys import place_key
from engine.reach.report import SoftLock


def mark_as_meant(level: Level, key: str) -> Level:
    return replace(level, meant_soft_locks=tuple(sorted({*level.meant_soft_locks, key})))


def unmark_as_meant(level: Level, lock: SoftLock) -> Level:
    keys = _keys_of(lock)
    return replace(
        level, meant_soft_locks=tuple(it for it in level.meant_soft_locks if it not in keys)
    )


def clear_meant(level: Level) -> Level:
    return replace(level, meant_soft_locks=())


def is_meant(level: Level, lock: SoftLock) -> bool:
    return not _keys_of(lock).isdisjoint(level.meant_soft_locks)


def _keys_of(lock: SoftLock) -> set[str]:
    """Return every key that marks a soft lock. Any of its sectors does, so that it may change."""
    if lock.key == lock.item:
        return {lock.key}
    return {place_key(it.room, it.cell) for it in lock.places}
