"""Exporting to glTF, and importing from it."""

import tempfile
from pathlib import Path

import numpy as np

from editor.edits.objects.gltf_import import import_object, import_scenery
from formats.exporter import ExportJob
from formats.gltf.export import GLTF
from formats.gltf.reader import read_figure
from formats.progress import no_progress
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds
from tests.formats.gltf.files import Draft
from tests.small import small

TRIANGLES = 10_000


def figures(times):
    tomb, level, random = small("tomb"), retail_size(times), np.random.RandomState(1)
    with tempfile.TemporaryDirectory() as folder:
        out, corners = Path(folder, "out.glb"), 3 * TRIANGLES * times
        rock = Draft(random.rand(corners, 3)).textured(random.rand(corners, 2), (256, 256))
        path = rock.saved(Path(folder))
        for what, action in {
            "Export a level as glTF": lambda: GLTF.write(ExportJob(level), out, no_progress),
            "Export the hero": lambda: GLTF.write(ExportJob(tomb, object="hero"), out, no_progress),
            "Import the hero again": lambda: import_object(tomb, read_figure(out), "hero"),
            "Import a textured mesh": lambda: import_scenery(tomb, read_figure(path), "rock"),
        }.items():
            yield Figure(what, milliseconds(action, repeat=1), "ms")
