"""An object or an animation with all that it uses, as the bytes that go on the clipboard."""

import io
import zipfile
import zlib
from pathlib import Path

from engine.model.art import Asset, Sound, Tile
from engine.model.base import Frozen, Id, Table
from engine.model.objects import Object
from engine.model.project import Project
from formats.errors import FormatError
from formats.format import ClipboardData
from formats.limits import LARGEST_FILE
from formats.project.migration import VERSION
from formats.project.text import decode, encode

MIME_TYPE = f"application/x-sectorsmith-parcel-{VERSION}"

_CONTENTS, _ASSETS = "contents.json", "assets/"
_CLIPBOARD = Path("The clipboard")


class _Contents(Frozen, frozen=True):
    object: Id
    animation: Id
    objects: Table[Object]
    tiles: Table[Tile]
    sounds: Table[Sound]


def pack(copied: ClipboardData) -> bytes:
    """Return clipboard data as a zip file."""
    project, stream = copied.project, io.BytesIO()
    contents = _Contents(*copied[1:], project.objects, project.tiles, project.sounds)
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_CONTENTS, encode(contents), zipfile.ZIP_DEFLATED, 1)
        for asset in project.assets:
            archive.writestr(_ASSETS + asset.id, asset.read())
    return stream.getvalue()


def unpack(content: bytes) -> ClipboardData:
    """Read what `pack` wrote. Raise `FormatError` if it is damaged or too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_FILE:
                raise FormatError(_CLIPBOARD, "holds too much to paste")
            held = decode(archive.read(_CONTENTS), _Contents, _CLIPBOARD)
            names = (name for name in archive.namelist() if name.startswith(_ASSETS))
            assets = Table(
                Asset.from_bytes(it.removeprefix(_ASSETS), archive.read(it)) for it in names
            )
        obj = held.objects[held.object]
        animation = held.animation and obj.animations[held.animation].id
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, ValueError) as error:
        raise FormatError(_CLIPBOARD, "what it holds is damaged; copy it again") from error
    project = Project(
        "", "", objects=held.objects, tiles=held.tiles, sounds=held.sounds, assets=assets
    )
    return ClipboardData(project, obj.id, animation)
