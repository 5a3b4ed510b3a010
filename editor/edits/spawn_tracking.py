"""Keeps each `Defeats` expectation pointed at the same spawn while its stage is edited.

A module's entries have no lasting ids, and its text may be edited elsewhere. So an expectation
holds the spawn's id, a digest of the spawn, and its number among the spawns of its name.
"""

import re
from itertools import chain, combinations, islice
from zlib import crc32

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.project import Project
from engine.model.recording import Defeats, Mark, Recording, SpawnKey, stage_of
from engine.model.stage import Spawn, Stage
from formats.recordings.build import build_of

_POSITIONAL_ID = re.compile(r"entry-[0-9]+")
_MAX_ADDED, _MAX_GUESSES = 3, 100


def spawns_named(project: Project, stage: Stage, name: str) -> list[Spawn]:
    """Return the stage's spawns that have this name, in order."""
    return [spawn for spawn in _spawns(stage) if _name_of(project, spawn) == name]


def defeat_expectation(project: Project, stage: Stage, spawn: Spawn, tick: int) -> Defeats:
    """Return the expectation that this spawn is defeated by `tick`."""
    name = _name_of(project, spawn)
    alike = spawns_named(project, stage, name)
    key = SpawnKey(spawn.id, len(alike), _digest(project, spawn))
    return Defeats(tick, name, alike.index(spawn) + 1, key)


def expected_spawn(
    project: Project, stage: Stage, expected: Defeats, recording: Recording | None = None
) -> Spawn | None:
    """Return the spawn that is meant, or None if it is gone or any of its name will do."""
    if expected.is_deleted or not expected.number:
        return None
    if (key := expected.key) is None:
        return _spawn_by_number(
            _spawns_when_recorded(project, stage, expected, recording), expected
        )
    if not _POSITIONAL_ID.fullmatch(key.id):
        found = next((spawn for spawn in _spawns(stage) if spawn.id == key.id), None)
        if found or not any(_POSITIONAL_ID.fullmatch(entry.id) for entry in stage.entries):
            return found
    return _find_by_digest(project, stage, expected, key)


def follow_spawns(before: Project, after: Project) -> Project:
    """Return `after`, with each expectation still meaning the spawn that it did in `before`.

    An expectation is only rewritten if it has to be, which keeps recordings out of most commits.
    """
    if before.stages is after.stages and before.objects is after.objects:
        return after
    changed = []
    for recording in after.recordings:
        if recording.setup.level in after.stages and recording is before.recordings.get(
            recording.id
        ):
            marks = tuple(_updated_mark(it, recording, before, after) for it in recording.marks)
            changed.append(replace(recording, marks=marks))
    recordings = after.recordings.put(*changed)
    return after if recordings is after.recordings else replace(after, recordings=recordings)


def _updated_mark(mark: Mark, recording: Recording, before: Project, after: Project) -> Mark:
    """Return a mark that means the same spawn in `after` as it did in `before`."""
    if not isinstance(mark, Defeats) or not mark.number:
        return mark
    old, new = (it.stages.get(stage_of(mark, recording.setup)) for it in (before, after))
    if not (old and new) or spawns_named(before, old, mark.item) == spawns_named(
        after, new, mark.item
    ):
        return mark
    was = expected_spawn(before, old, mark, recording)
    now = next((spawn for spawn in _spawns(new) if was and spawn.id == was.id), None)
    if now is None:
        return Defeats(mark.tick, mark.item, is_deleted=True, stage=mark.stage)
    is_still_found = (
        mark.key
        and _digest(after, now) == mark.key.digest
        and _find_by_digest(after, new, mark, mark.key) is now
        and expected_spawn(after, new, mark) is now
    )
    if is_still_found:
        return mark
    return replace(defeat_expectation(after, new, now, mark.tick), stage=mark.stage)


def _find_by_digest(
    project: Project, stage: Stage, expected: Defeats, key: SpawnKey
) -> Spawn | None:
    """Return the spawn with the key's digest, or else by its number if the count is unchanged."""
    alike = spawns_named(project, stage, expected.item)
    numbered = _spawn_by_number(alike, expected)
    if same := [spawn for spawn in alike if _digest(project, spawn) == key.digest]:
        return numbered if numbered in same else same[0]
    return numbered if len(alike) == key.namesakes else None


def _spawns_when_recorded(
    project: Project, stage: Stage, expected: Defeats, recording: Recording | None
) -> list[Spawn]:
    """Return the spawns that a bare number counts, leaving out any that were added since.

    Version 1 stored only the number. The recording's digest of the stage tells which are new.
    """
    alike = spawns_named(project, stage, expected.item)
    if recording is None or recording.build is None or len(alike) < 2:
        return alike
    guesses = chain.from_iterable(combinations(alike, n) for n in range(_MAX_ADDED + 1))
    for added in islice(guesses, _MAX_GUESSES):
        earlier = replace(stage, entries=tuple(it for it in stage.entries if it not in added))
        build = build_of(replace(project, stages=Table([earlier])), recording.setup)
        if build and build.level == recording.build.level:
            return [spawn for spawn in alike if spawn not in added]
    return alike


def _spawn_by_number(alike: list[Spawn], expected: Defeats) -> Spawn | None:
    return alike[expected.number - 1] if expected.number <= len(alike) else None


def _spawns(stage: Stage) -> list[Spawn]:
    return [entry for entry in stage.entries if isinstance(entry, Spawn)]


def _name_of(project: Project, spawn: Spawn) -> str:
    obj = project.objects.get(spawn.object)
    return spawn.alias or (obj.name if obj else spawn.object)


def _digest(project: Project, spawn: Spawn) -> str:
    """Return a digest of what tells a spawn from others. Every format keeps these values."""
    numbers = spawn.at, spawn.x, spawn.y, spawn.z, spawn.health, spawn.remap, spawn.needs_partner
    values = _name_of(project, spawn), *map(round, numbers)
    return f"{crc32(ascii(values).encode()):08x}"
