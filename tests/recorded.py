"""Recordings, stated as briefly as they are told."""

from msgspec.structs import replace

from editor.edits.recordings import put_recording
from engine.model.recording import Hold, Recording, Setup
from formats.recordings.build import build_of


def holds(*parts):
    """Each part is a number of ticks, or a tuple of that and the buttons."""
    parts = (part if isinstance(part, tuple) else (part,) for part in parts)
    return tuple(Hold(frozenset(buttons), ticks) for ticks, *buttons in parts)


def recorded(project, inputs, *marks, name="run", **setup):
    """Made on the project's first level or stage, as that is now."""
    begun = Setup((project.levels.first() or project.stages.first()).id, **setup)
    return Recording(name, name, begun, inputs, marks, build_of(project, begun))


def with_only(project, *recordings):
    project = replace(project, recordings=type(project.recordings)())
    for recording in recordings:
        project = put_recording(recording)(project)
    return project
