"""Detecting a sidecar that was written for another version of its level, and backing it up.

Notes and recordings name rooms, items and triggers by their numbers in the file. Once another tool
has replaced the file, those numbers may be other things'.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from construct import ConstructError
from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Defeats, Fires, Opens, Recording
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.io.files import in_sidecar, read_file
from formats.io.journal import digest_of
from formats.io.sidecar import sidecar_of
from formats.limits import LARGEST_LEVEL, LARGEST_TEXT
from formats.phrases import listed
from formats.project.decoding import require_version
from formats.project.text import decode
from formats.recordings.folder import read_sidecar_recordings
from formats.recordings.renumbering import renumbered
from formats.tr import container
from formats.tr.container import Sections
from formats.tr.reader import read_level
from formats.tr.sidecar import NO_NOTES, NOTES_FILE, VERSION, Notes

OLD_NOTES = "old-notes"
_STALE = "these notes were written for another version of the level"
_KINDS = frozenset(("room", "item", "viewpoint", "object"))


class FoundNotes(NamedTuple):
    """The result of reading a level's notes.json."""

    notes: Notes = NO_NOTES
    """The part of them that can be used."""
    fault: str = ""
    """Why the rest is not used."""
    line: int | None = None
    renumbered: frozenset[str] = frozenset()
    """The kinds of thing whose numbers may have changed since the sidecar was written."""
    are_older: bool = False
    """Whether they are an earlier copy, because notes.json describes another level."""

    def is_outdated(self, recording: Recording) -> bool:
        """Return whether a recording names numbers that may have changed."""
        # A trigger's id is its room's number and a sector.
        kinds = {_kind_of(it).replace("trigger", "room") for it in ids_in(recording)}
        is_listed = recording.id in self.notes.outdated_recordings
        return bool(kinds if is_listed else kinds & self.renumbered)


NOTES_OF_ANOTHER_LEVEL = FoundNotes(fault=f"{_STALE}, and are not used", renumbered=_KINDS)


def digests_of(sections: Sections) -> dict[str, str]:
    """Return a digest of the numbering of the rooms, items, viewpoints and objects."""
    items, animations = sections.items_, sections.animations
    lengths = animations["last_frame"].astype(int) - animations["first_frame"]
    parts = {
        "room": [(int(it.x), int(it.z), int(it.depth), int(it.width)) for it in sections.rooms],
        "item": [items[field].tolist() for field in ("object", "position", "yaw")],
        "viewpoint": sections.cameras["position"].tolist(),
        "object": [sections.models[["id", "animation"]].tolist(), lengths.tolist()],
    }
    return {kind: digest_of(repr(part).encode())[:16] for kind, part in parts.items()}


def read_notes(level: Path, sections: Sections | None, tracker: FileTracker) -> FoundNotes:
    """Return the part of a level's notes that fits its `sections`, and why the rest does not."""
    path, text = sidecar_of(level) / NOTES_FILE, b""
    if not path.is_file():
        return FoundNotes()
    digests = digests_of(sections) if sections else dict.fromkeys(_KINDS, "no level")
    try:
        text = tracker.read(in_sidecar(level, NOTES_FILE), LARGEST_TEXT)
        require_version(text, VERSION, "this file", path)
        notes = decode(text, Notes, path)
    except FormatError as error:
        tracker.watch(path)
        # The digests come first, and so mostly outlive the damage.
        left = (
            ()
            if b"outdated_recordings" in text
            else (k for k in _KINDS if digests[k].encode() in text)
        )
        fault = f"these notes cannot be read, and are not used ({error.cause.rstrip('.')})"
        return FoundNotes(NO_NOTES, fault, error.line, _KINDS.difference(left))
    stale = frozenset(kind for kind in _KINDS if notes.digests.get(kind) != digests[kind])
    if notes.version == 1 or not stale:
        return FoundNotes(notes)
    if older := _older_notes(path.parent, digests):
        older = replace(older, outdated_recordings=notes.outdated_recordings)
        return FoundNotes(older, renumbered=stale, are_older=True)
    usable, kinds = _without(notes, stale), listed(f"{kind}s" for kind in sorted(stale))
    fault = "" if usable == notes else f"{_STALE}, so what they say of its {kinds} is not used"
    return FoundNotes(usable, fault, renumbered=stale)


def _older_notes(sidecar: Path, digests: dict[str, str]) -> Notes | None:
    """Return the newest notes in old-notes or the backups that have these digests."""
    copies = [*sidecar.glob(f"{OLD_NOTES}/*.json"), *sidecar.glob(f"backups/**/{NOTES_FILE}")]
    for path in sorted(filter(Path.is_file, copies), key=os.path.getmtime, reverse=True):
        with suppress(FormatError):
            notes = decode(read_file(path, LARGEST_TEXT), Notes, path)
            if notes.version == VERSION and digests.items() <= notes.digests.items():
                return notes
    return None


def _without(notes: Notes, kinds: frozenset[str]) -> Notes:
    """Return the notes without what they say about these kinds of thing."""
    names = {key: name for key, name in notes.names.items() if _kind_of(key) not in kinds}
    meant = tuple(key for key in notes.meant_soft_locks if _kind_of(key) not in kinds)
    notes = replace(notes, names=names, meant_soft_locks=meant)
    if "room" in kinds:
        notes = replace(notes, drawn_boxes={}, links=())
    if "viewpoint" in kinds:
        notes = replace(notes, currents=())
    return replace(notes, objects={}, sounds={}) if "object" in kinds else notes


def _kind_of(identifier: Id) -> str:
    return identifier.partition("-")[0]


def is_for_another_level(notes: Notes, project: Project) -> bool:
    """Return whether version 1 notes, which have no digest, clearly belong to another level.

    They are if they name what is not there, or call several kinds of item after other objects.
    """
    if notes.version > 1:
        return False
    (level,) = project.levels
    there = {row.id for row in (*level.rooms, *level.items, *level.viewpoints)}
    objects = {obj.id: obj.name for obj in project.objects}
    named = ((it.name.rstrip(" 0123456789"), objects.get(it.object, "")) for it in level.items)
    misnamed = {name for name, own in named if name in objects.values() and name not in own}
    return not there >= {*notes.names, *notes.currents, *notes.drawn_boxes} or len(misnamed) > 1


def ids_in(recording: Recording) -> set[Id]:
    """Return the rooms, items and triggers that a recording names."""
    ids = {it.item for it in recording.marks if isinstance(it, Opens | Defeats)}
    ids |= {it.trigger for it in recording.marks if isinstance(it, Fires)}
    return ids | ({recording.setup.start.room} if recording.setup.start else set())


def without_targets(recording: Recording, level: Level) -> Recording:
    """Return the recording as it would be if all that it names had been deleted."""
    empty = replace(level, rooms=Table(), items=Table(), triggers=Table())
    (detached,) = renumbered([recording], level, empty)
    return detached


def old_notes_copy(level: Path) -> dict[Path, bytes]:
    """Return a copy of the notes that are on disk, under a name that no save uses again."""
    if not (path := in_sidecar(level, NOTES_FILE)).is_file():
        return {}
    text = read_file(path)
    return {in_sidecar(level, f"{OLD_NOTES}/{digest_of(text)[:12]}.json"): text}


def sections_on_disk(path: Path) -> Sections | None:
    """Return the level that a save is about to replace, if there is one that can be read."""
    try:
        return container.parse(read_file(path, LARGEST_LEVEL), path)
    except FormatError:
        return None


def outdated_by_save(path: Path, new: Level, ours: Iterable[Id], found: FoundNotes) -> list[Id]:
    """Return the other recordings beside `path` whose numbers will not hold in the `new` level."""
    others = [
        it for it in read_sidecar_recordings(path, FileTracker())[0].without(*ours) if ids_in(it)
    ]
    sections, old = sections_on_disk(path) if others else None, Level("", "")
    with suppress(ConstructError, IndexError, ValueError):
        old = read_level(sections, path.stem) if sections else old
    before, after = _identities(old), _identities(new)
    return [
        it.id
        for it in others
        if found.is_outdated(it) or any(before.get(name) != after.get(name) for name in ids_in(it))
    ]


def _identities(level: Level) -> dict[Id, object]:
    """Return what identifies each room, item and trigger, whatever its number."""
    rooms: dict[Id, object] = {it.id: (it.x, it.z, it.size) for it in level.rooms}
    items = {it.id: (it.object, it.position) for it in level.items}
    triggers = {it.id: (it.kind, rooms.get(it.room), it.cells) for it in level.triggers}
    return {**rooms, **items, **triggers}
