"""Matching asset paths that were typed on one system and are read on another."""

from engine.model.base import Id
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, rename_references
from formats.paths import caseless_path


def with_paths_as_on_disk(project: Project) -> Project:
    """Correct the case, slashes and Unicode form of asset paths to match the files."""
    assets = project.assets
    on_disk = {caseless_path(asset.id): asset.id for asset in assets}

    def respelt(reference: Reference) -> Id:
        is_lost = reference.kind is ResourceKind.ASSETS and reference.id not in assets
        return on_disk.get(caseless_path(reference.id), reference.id) if is_lost else reference.id

    return rename_references(project, respelt)
