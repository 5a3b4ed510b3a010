"""Merging two people's edits to a project or a part of it, with a rule for each type."""

from collections import Counter
from typing import Any, Generic, NamedTuple, TypeVar

from editor.compare.frame_merging import merge_keyframes, merge_objects
from editor.compare.places import Difference, Place
from editor.compare.room_merging import merge_levels, merge_rooms, merge_things, merge_triggers
from editor.compare.three_way import Rule, SideNames, ThreeWayMerger, Versions
from editor.compare.values import referenced_ids
from engine.model.animation import Box, Keyframes, Link
from engine.model.art import Mesh
from engine.model.level import Item, Level, Viewpoint
from engine.model.navigation import LinkOverride
from engine.model.objects import Bone, Object
from engine.model.project import Project
from engine.model.recording import Recording
from engine.model.room import Paint, Room
from engine.model.stage import Stage
from engine.model.trigger import Action, Trigger
from formats.format import DerivedFile

Value = TypeVar("Value")


class Merged(NamedTuple, Generic[Value]):
    """The result of a three-way merge: the value, and the conflicts that were found."""

    value: Value
    """The merged value, with the preferred side's version in each conflict."""
    conflicts: list[Difference]


def merge(
    values: Versions[Value], place: Place, sides: SideNames, prefers_theirs: bool = False
) -> Merged[Value]:
    """Merge three versions. A row that one side deleted and the other now uses is a conflict."""
    in_use: set[str] = set()
    while True:
        merger = ThreeWayMerger(_RULES, sides, prefers_theirs, in_use)
        is_project = isinstance(values.base, Project)
        value = (merger.fields if is_project else merger.value)(values, place)
        # A row that is kept for being in use may use others in its turn.
        still_used = _deleted_but_used(value, values, merger.deleted)
        if not still_used:
            return Merged(value, merger.conflicts)
        in_use |= still_used


def _deleted_but_used(
    merged: object, values: Versions[Any], deleted: Versions[set[str]]
) -> set[str]:
    """Return the ids that one side deleted but the merged value still refers to anew."""
    if not deleted.ours and not deleted.theirs:
        return set()
    named, still_used = Counter(referenced_ids(merged)), set[str]()
    for side, gone in zip(values, deleted, strict=True):
        if not gone.isdisjoint(named):
            still_used |= gone.intersection(named - Counter(referenced_ids(side)))
    return still_used


def _merge_stages(merger: ThreeWayMerger, stages: Versions[Stage], place: Place) -> Stage:
    panels = merger.together(stages, place.at("the row of panels"), "panels", "order")
    return merger.fields(stages, place, **panels)


def _merge_recordings(
    merger: ThreeWayMerger, recordings: Versions[Recording], place: Place
) -> Recording:
    run = merger.together(recordings, place, "setup", "inputs", "marks", "build")
    return merger.fields(recordings, place, **run)


def _merge_derived_files(
    merger: ThreeWayMerger, files: Versions[DerivedFile], place: Place
) -> DerivedFile:
    parts = files.map(lambda it: it.edited_part())
    merged = merger.whole(parts, place.at("the imported mesh"))
    return files.ours if merged == parts.ours else files.theirs


_RULES: dict[type, Rule] = {
    Level: merge_levels,
    Room: merge_rooms,
    Item: merge_things,
    Viewpoint: merge_things,
    Trigger: merge_triggers,
    Object: merge_objects,
    Keyframes: merge_keyframes,
    Stage: _merge_stages,
    Recording: _merge_recordings,
    DerivedFile: _merge_derived_files,
    **dict.fromkeys((Action, Bone, Box, Link, LinkOverride, Mesh, Paint), ThreeWayMerger.whole),
}
