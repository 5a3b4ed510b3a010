"""Reading an asset's bytes from a document's file, also after a save has replaced that file."""

from collections.abc import Callable
from functools import partial

from engine.model.art import Asset


class AssetFile:
    """The `Asset.read` of an opened document. Its bytes may move, but they stay the same."""

    __slots__ = ("location",)

    def __init__(self, location: Callable[[], bytes]) -> None:
        self.location = location

    def __call__(self) -> bytes:
        return self.location()


def preserve(asset: object) -> None:
    """Move an asset's bytes into memory before its file is replaced or deleted."""
    if isinstance(asset, Asset) and isinstance(asset.read, AssetFile):
        asset.read.location = partial(bytes, asset.read())
