"""Comparing and merging large levels."""

import tempfile
from pathlib import Path

from editor.compare.differences import differences
from editor.compare.versions import ReloadMerge, baseline
from editor.locations import open_location
from formats.project.source import ProjectSource
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds
from tests.editor.compare import edits as do


def figures(times):
    with tempfile.TemporaryDirectory() as folder:
        path = ProjectSource.create(retail_size(times), Path(folder, "game")).path
        old, other = open_location(path), open_location(path)
        room = old.project.levels.first().rooms.first().id
        edited = do.floor(room, (1, 1))(old.project)
        other.source.save(do.floor(room, (2, 2))(other.project), path)
        new = open_location(path)
        for what, action in {
            "Compare two projects": lambda: differences(baseline(old, new), new.project),
            "List the unsaved changes": lambda: differences(old.project, edited),
            "Merge on reloading": lambda: ReloadMerge(old.project, edited, new.source).merged(),
            "Look for changes on disk": new.source.changed_on_disk,
        }.items():
            yield Figure(what, milliseconds(action), "ms")
