"""Edits of a project's recordings and their marks (notes and expectations)."""

import re
from operator import attrgetter

from msgspec.structs import replace

from editor.edits.paths import Edit, Refused, new_id
from engine.model.base import Id
from engine.model.project import Project
from engine.model.recording import MAX_TICKS, Hold, Mark, Recording

_LONGEST_STEM = 40


def new_recording_id(name: str) -> Id:
    """Return a new id made from a name. It is also the file's name, so it is safe on any system."""
    stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:_LONGEST_STEM].rstrip("-")
    return new_id(stem or "run")


def put_recording(recording: Recording) -> Edit:
    """Return an edit that adds a recording, or replaces the one with its id."""

    def edit(project: Project) -> Project:
        if recording.ticks > MAX_TICKS:
            raise Refused(f"A recording holds at most {MAX_TICKS:,} ticks.")
        table = project.recordings.put(recording)
        return project if table is project.recordings else replace(project, recordings=table)

    return edit


def delete_recording(identifier: Id) -> Edit:
    return lambda project: replace(project, recordings=project.recordings.without(identifier))


def with_mark(recording: Recording, mark: Mark) -> Recording:
    """Add a mark. If it is past the end, extend the recording with idle ticks."""
    if mark in recording.marks:
        return recording
    inputs, extra = recording.inputs, mark.tick - recording.ticks
    if extra > 0:
        idle = inputs[-1].ticks if inputs and not inputs[-1].buttons else 0
        inputs = (*inputs[: len(inputs) - bool(idle)], Hold(frozenset(), idle + extra))
    marks = tuple(sorted((*recording.marks, mark), key=attrgetter("tick")))
    return replace(recording, inputs=inputs, marks=marks)


def without_mark(recording: Recording, mark: Mark) -> Recording:
    return replace(recording, marks=tuple(each for each in recording.marks if each != mark))
