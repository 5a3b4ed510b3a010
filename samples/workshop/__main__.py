"""Regenerate the named sample projects, or all: `python -m samples.workshop [NAME ...]`."""

import importlib
import shutil
import sys

from formats.project.source import ProjectSource
from samples import FOLDER, sample_names

for name in sys.argv[1:] or sample_names():
    project = getattr(importlib.import_module(f"samples.workshop.{name}"), name)()
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    ProjectSource.create(project, FOLDER / name)
