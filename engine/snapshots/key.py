"""A hashable key for a game's state, by which a search knows a state that it has met before."""

from __future__ import annotations

from collections.abc import Hashable
from typing import final

from engine.model.animation import Attack
from engine.model.base import HasCache
from engine.model.stage import Spawn
from engine.snapshots.journal import Image, Sleepers, Snapshot, Stateful, fields_of


def key_of(snapshot: Snapshot) -> Hashable:
    """Return all of a snapshot's fields but the `unkeyed` ones, as one hashable value."""
    return _image_key(snapshot.image), _sleepers_key(snapshot.sleepers)


def _sleepers_key(sleepers: Sleepers) -> frozenset[object]:
    key = sleepers.key
    if key is None:
        key = sleepers.key = frozenset(
            [
                (tracker.name, _image_key(image))
                for tracker, image in sleepers.images.items()
                if tracker.first is None or _image_key(tracker.first) != _image_key(image)
            ]
        )
    return key


def _image_key(image: Image) -> tuple[object, ...]:
    key = image.key
    if key is None:
        key = image.key = _KeyWriter(image).write()
    return key


@final
class _KeyWriter:
    """Lists an image's keyed fields as plain values, object after object."""

    def __init__(self, image: Image) -> None:
        self._rows = image.rows
        self._owners = image.roots.copy()
        self._numbers = {owner: number for number, owner in enumerate(image.roots)}

    def write(self) -> tuple[object, ...]:
        key: list[object] = []
        for owner in self._owners:  # The list grows as references are met.
            values = self._rows[owner]
            for place in fields_of(owner).keyed:
                key.append(self._plain(values[place]))
        return tuple(key)

    def _plain(self, value: object) -> object:
        if value is None or isinstance(value, (int, str, float)):
            return value
        if isinstance(value, Stateful):
            return self._reference(value)
        if isinstance(value, (list, tuple)):
            return tuple([self._plain(each) for each in value])
        if isinstance(value, dict):
            return tuple([(name, self._plain(each)) for name, each in value.items()])
        if isinstance(value, set):
            return frozenset(value)
        if isinstance(value, bytearray):
            return bytes(value)
        if isinstance(value, (Attack, Spawn)):
            return value  # A run makes some of these itself, so equal ones are not identical.
        return value.cache.token if isinstance(value, HasCache) else value

    def _reference(self, other: Stateful) -> object:
        """Return a tracked part's name, or else the object's place in the key."""
        if other.tracker is not None:
            return other.tracker.name
        if other not in self._numbers:
            self._numbers[other] = len(self._owners)
            self._owners.append(other)
        return self._numbers[other]
