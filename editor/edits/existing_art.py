"""Finds the existing asset that matches a file being imported, to avoid a duplicate."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.project import Project
from formats.conventions import Conventions
from formats.errors import FormatError
from formats.paths import fold_path
from formats.source import Source


def with_new_files(project: Project, source: Source | None, paths: Iterable[Path]) -> Project:
    """Add the `paths` that appeared in the document's folder after it was opened."""
    found = filter(None, map(source.asset_at, paths)) if source else ()
    new = [asset for asset in found if asset.id not in project.assets]
    return replace(project, assets=project.assets.put(*new)) if new else project


def find_matching_asset(project: Project, file: Asset) -> Asset | None:
    """Return the asset that has `file`'s content and whose id is the end of its path."""
    parts = PurePosixPath(file.id).parts
    for tail in ("/".join(parts[start:]) for start in range(len(parts))):
        asset = project.assets.get(tail) or project.assets.get(fold_path(tail))
        with suppress(FormatError):
            if asset and asset.read() == file.read():
                return asset
    return None


def find_usable_image(project: Project, conventions: Conventions, file: Asset) -> Asset | None:
    """Return the asset that `file` is, unless the document's game could not name it or load it."""
    asset = find_matching_asset(project, file)
    return asset if asset and conventions.can_use_picture(project, asset) else None
