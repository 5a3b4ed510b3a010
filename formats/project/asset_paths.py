"""Paths that were typed on one system and are read on another."""

import unicodedata

from engine.model.base import Id
from engine.model.project import Project
from engine.model.references import Reference, Shelf, redirected


def with_paths_as_on_disk(project: Project) -> Project:
    """An asset is found whatever the case, the slashes and the accents' encoding of its path."""
    assets = project.assets
    on_disk = {_folded(asset.id): asset.id for asset in assets}

    def respelt(reference: Reference) -> Id:
        is_lost = reference.shelf is Shelf.ASSETS and reference.id not in assets
        return on_disk.get(_folded(reference.id), reference.id) if is_lost else reference.id

    return redirected(project, respelt)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\\", "/")).casefold()
