"""A sprite sheet with the JSON that Aseprite exports beside it, as a hash or as an array."""

import json
import re
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import msgspec
import numpy as np

from engine.model.base import natural_order
from formats.errors import FormatError
from formats.files import read_file
from formats.images import Pixels
from formats.json_text import parse_json
from formats.limits import LARGEST_TEXT
from formats.sprites.cels import ALL_PIXELS, Cel, Reel, read_cels

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Length = Annotated[int, msgspec.Meta(ge=1)]
_LAST_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,9}(?=[^0-9]*$)")


class _Area(msgspec.Struct):
    w: _Length
    h: _Length
    x: _Count = 0
    y: _Count = 0


class _Frame(msgspec.Struct, rename="camel"):
    frame: _Area
    rotated: bool = False
    sprite_source_size: _Area | None = None
    source_size: _Area | None = None
    """With `sprite_source_size`: the canvas that a trimmed cel came from, and its place there."""
    duration: Annotated[float, msgspec.Meta(ge=0, le=1e7)] = 0


class _Tag(msgspec.Struct):
    name: str
    first: _Count = msgspec.field(name="from")
    last: _Count = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"


class _Meta(msgspec.Struct, rename="camel"):
    image: str = ""
    frame_tags: tuple[_Tag, ...] = ()


class _Sheet(msgspec.Struct):
    frames: list[_Frame] | dict[str, _Frame]
    meta: _Meta = msgspec.field(default_factory=_Meta)


def read_aseprite(path: Path, picture: Path | None = None) -> list[Reel]:
    """A reel for each tag, or one of all the frames. `picture` overrides the one that it names."""
    sheet = _decode(path)
    frames = _in_order(sheet.frames) if isinstance(sheet.frames, dict) else sheet.frames
    if not frames:
        raise FormatError(path, "lists no frames")
    canvases = (frame.source_size or frame.frame for frame in frames)
    ALL_PIXELS.require(sum(canvas.w * canvas.h for canvas in canvases), path)
    # The name may be a whole path on the artist's machine.
    name = PureWindowsPath(sheet.meta.image).name or f"{path.stem}.png"
    whole = read_cels(picture or path.parent / name.replace("\0", ""))[0]
    cels = tuple(_cel(whole, frame, path, number) for number, frame in enumerate(frames))
    return [_reel(cels, tag, path) for tag in sheet.meta.frame_tags] or [Reel(path.stem, cels)]


def _decode(path: Path) -> _Sheet:
    content = read_file(path, LARGEST_TEXT)
    try:
        text = content.decode(json.detect_encoding(content))
        return msgspec.convert(parse_json(text, path), _Sheet, strict=False)
    except UnicodeDecodeError as error:
        raise FormatError(path, "is not Unicode text; save it as UTF-8") from error
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise FormatError(path, f"is not Aseprite's JSON ({error})") from error


def _in_order(frames: dict[str, _Frame]) -> list[_Frame]:
    """Tools that tidy JSON sort its keys. Names that differ in one number give the order back."""
    is_numbered = len({_LAST_NUMBER.sub("", name) for name in frames}) == 1
    return [frames[name] for name in (sorted(frames, key=natural_order) if is_numbered else frames)]


def _cel(whole: Cel, frame: _Frame, path: Path, number: int) -> Cel:
    area = frame.frame
    size = (area.h, area.w) if frame.rotated else (area.w, area.h)
    cel = whole.cropped(area.x, area.y, *size)
    if cel.size != size:
        raise FormatError(path, f"frame {number} lies outside the picture")
    canvas, place = frame.source_size or area, frame.sprite_source_size or _Area(1, 1)
    above, left = place.y, place.x
    below, right = canvas.h - area.h - above, canvas.w - area.w - left
    if min(below, right) < 0:
        raise FormatError(path, f"frame {number} does not fit into its sourceSize")

    def untrimmed(grid: Pixels) -> Pixels:
        margins = [(above, below), (left, right), (0, 0)][: grid.ndim]
        return np.pad(np.rot90(grid) if frame.rotated else grid, margins)

    indexes = None if cel.indexes is None else untrimmed(cel.indexes)
    return Cel(untrimmed(cel.pixels), frame.duration / 1000 or None, indexes)


def _reel(cels: tuple[Cel, ...], tag: _Tag, path: Path) -> Reel:
    if not tag.first <= tag.last < len(cels):
        span = f"frames {tag.first} to {tag.last}, and the last is {len(cels) - 1}"
        raise FormatError(path, f"the tag {tag.name} has {span}")
    tagged = cels[tag.first : tag.last + 1]
    if tag.direction.endswith("reverse"):
        tagged = tagged[::-1]
    way_back = tagged[-2:0:-1] if tag.direction.startswith("pingpong") else ()
    return Reel(tag.name, tagged + way_back)
