"""Regenerate the named sample projects, or all: `python -m samples.workshop [NAME ...]`."""

import importlib
import shutil
import sys
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from engine.model.art import Asset
from engine.model.base import Table
from engine.model.project import Project
from engine.model.references import ResourceKind
from formats.project.source import ProjectSource
from samples import BORROWS_FROM, FOLDER, load_sample, sample_names


def _picture(png: bytes) -> object:
    image = Image.open(BytesIO(png))
    return image.mode, image.size, image.tobytes(), image.getpalette(), image.info


def _as_shipped(asset: Asset, folder: Path) -> Asset:
    """Return the shipped file of an unchanged image, since compressors differ between systems."""
    file = folder / "assets" / asset.id
    if file.suffix == ".png" and file.is_file():
        shipped = file.read_bytes()
        if _picture(shipped) == _picture(asset.read()):
            return Asset.from_bytes(asset.id, shipped)
    return asset


def _without_rows_of(project: Project, lender: Project) -> Project:
    tables = {
        kind.value: kind.table_in(project).without(*(row.id for row in kind.table_in(lender)))
        for kind in ResourceKind
    }
    return replace(project, **tables)


for name in sys.argv[1:] or sorted(sample_names(), key=BORROWS_FROM.__contains__):
    project = getattr(importlib.import_module(f"samples.workshop.{name}"), name)()
    if name in BORROWS_FROM:
        project = _without_rows_of(project, load_sample(BORROWS_FROM[name]))
    assets = Table(_as_shipped(asset, FOLDER / name) for asset in project.assets)
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    ProjectSource.create(replace(project, assets=assets), FOLDER / name)
