"""Snapshots, whose cost depends on what is awake or has changed, and not on the level's size.

A game's state is a graph of `Stateful` objects. A snapshot copies the fields of all that it can
reach from the World, and a restore writes them back into the same objects.

Parts that are mostly asleep, such as a level's items, are tracked by a `Journal`. A snapshot does
not follow references to them. It copies a tracked part only if that is awake, or has been touched.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import ClassVar, Final, final


class Stateful:
    """An object whose fields are saved in snapshots. `__init__` must set every field.

    A field holds an immutable value, another `Stateful`, a list, dict or set of either kind, or a
    bytearray.
    """

    unkeyed: ClassVar[tuple[str, ...]] = ()
    """The fields that the state's key leaves out: derived data, and what only explains."""
    mixed: ClassVar[tuple[str, ...]] = ()
    """The fields that hold values of any kind, alone or in a list or a dict, as a script's do."""

    def __init__(self) -> None:
        self.tracker: Tracker | None = None

    def touch(self) -> None:
        """Call this before changing a tracked part that may be asleep."""
        tracker = self.tracker
        if tracker is not None and not tracker.is_touched:
            tracker.journal.touch(tracker)

    def has_left(self) -> bool:
        """Return whether the object has left the game, so that nothing refers to it any more."""
        return False


@final
class Fields:
    """The fields of one `Stateful` class."""

    def __init__(self, example: Stateful) -> None:
        values = example.__getstate__()
        assert isinstance(values, dict)
        self.names: list[str] = [name for name in values if name != "tracker"]
        # The last name is there because a getter of one name would return no tuple.
        self.read: Callable[[Stateful], tuple[object, ...]] = attrgetter(*self.names, "tracker")
        classes = type(example).__mro__
        mixed = {name for cls in classes for name in vars(cls).get("mixed", ())}
        self.mixed: list[int] = [n for n, name in enumerate(self.names) if name in mixed]
        self.compound: list[int] = [
            place
            for place, name in enumerate(self.names)
            if name in mixed or not isinstance(values[name], (int, float, tuple, frozenset, str))
        ]
        """The places of the fields that can hold a container or another `Stateful`."""
        unkeyed = {name for cls in classes for name in vars(cls).get("unkeyed", ())}
        self.keyed: list[int] = [n for n, name in enumerate(self.names) if name not in unkeyed]


_FIELDS: Final[dict[type, Fields]] = {}


def fields_of(owner: Stateful) -> Fields:
    fields = _FIELDS.get(type(owner))
    if fields is None:
        fields = _FIELDS[type(owner)] = Fields(owner)
    return fields


@final
class Image:
    """A copy of the fields of some objects, and of every untracked object that they lead to."""

    def __init__(self, roots: list[Stateful]) -> None:
        self.roots = roots
        self.rows: dict[Stateful, list[object]] = {}
        self.key: tuple[object, ...] | None = None
        """Filled in by `engine.snapshots.key`."""
        waiting = roots.copy()
        while waiting:
            owner = waiting.pop()
            if owner not in self.rows:
                fields = fields_of(owner)
                values = self.rows[owner] = list(fields.read(owner))
                for place in fields.compound:
                    _list_untracked(values[place], waiting)
                    values[place] = _copy(values[place])
                for place in fields.mixed:
                    _list_mixed(values[place], waiting)

    def restore(self) -> None:
        for owner, values in self.rows.items():
            fields, fresh = fields_of(owner), values.copy()
            for place in fields.compound:
                fresh[place] = _copy(values[place])
            for place, name in enumerate(fields.names):
                setattr(owner, name, fresh[place])


def _copy(value: object) -> object:
    if isinstance(value, list):
        return value.copy()
    if isinstance(value, dict):
        return value.copy()
    if isinstance(value, set):
        return value.copy()
    return value.copy() if isinstance(value, bytearray) else value


def _list_untracked(value: object, found: list[Stateful]) -> None:
    """Add the untracked objects that a field holds to `found`."""
    if isinstance(value, Stateful):
        if value.tracker is None:
            found.append(value)
    elif isinstance(value, list):
        _list_members(value, found)
    elif isinstance(value, dict) and value:
        _list_members(value.values(), found)


def _list_members(members: Iterable[object], found: list[Stateful]) -> None:
    for member in members:
        # The members of one container are all of a kind, so the first tells.
        if not isinstance(member, Stateful) or member.tracker is not None:
            return
        found.append(member)


def _list_mixed(value: object, found: list[Stateful]) -> None:
    members = list(value.values()) if isinstance(value, dict) else value
    if isinstance(members, list):
        for member in members:
            if isinstance(member, Stateful) and member.tracker is None:
                found.append(member)


@final
class Tracker:
    """What a `Journal` knows about one tracked part."""

    def __init__(self, journal: Journal, part: Stateful, name: str, is_new: bool) -> None:
        self.journal = journal
        self.part = part
        self.name = name
        """Stands for the part in the state's key."""
        self.is_new = is_new
        """Whether the part was made during the run, so that it has no `first` state."""
        self.first: Image | None = None
        """The part as it was at the start, copied when it is first touched."""
        self.is_touched = False


@final
class Sleepers:
    """The sleeping parts that are not as they were at the start. Snapshots share one."""

    def __init__(self, images: dict[Tracker, Image]) -> None:
        self.images = images
        self.key: frozenset[object] | None = None
        """Filled in by `engine.snapshots.key`."""


@final
class Snapshot:
    """One moment of a run. It can be restored any number of times, into the World that made it."""

    def __init__(
        self, journal: Journal, image: Image, awake: list[Tracker], sleepers: Sleepers
    ) -> None:
        self.journal = journal
        self.image = image
        """The World, and the parts that were awake."""
        self.awake = awake
        self.sleepers = sleepers


@final
class Journal:
    """Takes and restores one World's snapshots, and knows which tracked parts may have changed."""

    def __init__(self) -> None:
        # A tracked part that is not in `_touched` is as `_sleepers` has it, or else as at first.
        self._touched: list[Tracker] = []
        self._sleepers = Sleepers({})

    def track(self, part: Stateful, name: str) -> None:
        """Track a part that is as it has been, or would have been, since the start."""
        part.tracker = Tracker(self, part, name, is_new=False)

    def track_new(self, part: Stateful, name: str) -> None:
        """Track a part that comes into the game now."""
        part.tracker = Tracker(self, part, name, is_new=True)
        part.touch()

    def mark_start(self) -> None:
        """Take the parts as they are now for their state at the start."""
        for tracker in self._touched:
            tracker.first, tracker.is_new, tracker.is_touched = None, False, False
        self._touched = []

    def touch(self, tracker: Tracker) -> None:
        if tracker.first is None and not tracker.is_new:
            tracker.first = Image([tracker.part])
        tracker.is_touched = True
        self._touched.append(tracker)

    def changes(self) -> tuple[Sleepers, list[Stateful]]:
        """Return a version of the sleeping parts, and the parts that may have changed within it."""
        return self._sleepers, [tracker.part for tracker in self._touched]

    def snapshot(self, world: Stateful, awake: list[Stateful]) -> Snapshot:
        """Save a World. The parts in `awake` count as touched until the next snapshot."""
        for part in awake:
            part.touch()
        touched = self._touched
        trackers = [part.tracker for part in awake if part.tracker is not None]
        self._replace_touched(trackers)
        images = self._sleepers.images
        for tracker in touched:
            image, saved = _sleeping_image(tracker), images.get(tracker)
            if not _are_alike(image, saved):
                images = images.copy() if images is self._sleepers.images else images
                if image is None:
                    del images[tracker]
                else:
                    images[tracker] = image
        if images is not self._sleepers.images:
            self._sleepers = Sleepers(images)
        return Snapshot(self, Image([world, *awake]), trackers, self._sleepers)

    def restore(self, snapshot: Snapshot) -> None:
        if snapshot.journal is not self:
            raise ValueError("the snapshot is of another run")
        stale, now, then = self._touched, self._sleepers.images, snapshot.sleepers.images
        self._replace_touched(snapshot.awake)
        if now is not then:
            stale += [tracker for tracker in now if tracker not in then]
            stale += [tracker for tracker, image in then.items() if now.get(tracker) is not image]
        for tracker in stale:
            saved = then.get(tracker, tracker.first)
            if saved is not None and not tracker.is_touched:
                saved.restore()
        snapshot.image.restore()
        self._sleepers = snapshot.sleepers

    def _replace_touched(self, trackers: list[Tracker]) -> None:
        for tracker in self._touched:
            tracker.is_touched = False
        self._touched = trackers.copy()
        for tracker in trackers:
            tracker.is_touched = True


def _sleeping_image(tracker: Tracker) -> Image | None:
    """Return what `Sleepers` must hold of a part: nothing if it is awake, gone or as at first."""
    if tracker.is_touched or (tracker.is_new and tracker.part.has_left()):
        return None
    image = Image([tracker.part])
    return None if _are_alike(image, tracker.first) else image


def _are_alike(one: Image | None, other: Image | None) -> bool:
    return one is other or (one is not None and other is not None and one.rows == other.rows)
