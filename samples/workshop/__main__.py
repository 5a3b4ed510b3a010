"""Writes the samples' project folders."""

import shutil

from formats.project.source import ProjectSource
from samples import FOLDER
from samples.workshop.tomb import tomb

for name, project in {"tomb": tomb()}.items():
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    ProjectSource.create(project, FOLDER / name)
