"""Importing a sprite sheet with the JSON that Aseprite exports, as a hash or as an array."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import reduce
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from PIL import Image

from formats.errors import FormatError
from formats.images import Pixels
from formats.io.files import read_file, reporting_os_errors
from formats.io.text import parse_json
from formats.limits import LARGEST_TEXT
from formats.naming import free_id
from formats.sprites.aseprite_names import FrameName, parse_names
from formats.sprites.frames import (
    ALL_PIXELS,
    SpriteFrame,
    SpriteSequence,
    Transparency,
    origins_of,
    read_sprite_frames,
)
from formats.sprites.transparency import remove_background

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Length = Annotated[int, msgspec.Meta(ge=1)]
_Place = Annotated[float, msgspec.Meta(ge=-30000, le=30000)]
_FRAME_AREA = re.compile(r'"frame"\s*:\s*\{')


class _Point(msgspec.Struct):
    x: _Place = 0
    y: _Place = 0


class _Area(msgspec.Struct):
    w: _Length
    h: _Length
    x: _Count = 0
    y: _Count = 0


class _Frame(msgspec.Struct, rename="camel"):
    frame: _Area
    filename: str = ""
    rotated: bool = False
    sprite_source_size: _Area | None = None
    """Where a trimmed frame was on its canvas."""
    source_size: _Area | None = None
    """The size of the canvas before trimming."""
    duration: Annotated[float, msgspec.Meta(ge=0, le=1e7)] = 0
    pivot: _Point | None = None
    """TexturePacker's pivot, as a share of the canvas."""


class _Tag(msgspec.Struct):
    name: str
    first: _Count = msgspec.field(name="from")
    last: _Count = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"

    @property
    def span(self) -> range:
        return range(self.first, self.last + 1)


class _Layer(msgspec.Struct, rename="camel"):
    name: str
    blend_mode: str = "normal"


class _SliceKey(msgspec.Struct):
    """A slice's position from one frame until the next key."""

    frame: _Count = 0
    bounds: _Point = msgspec.field(default_factory=_Point)
    pivot: _Point | None = None
    """The pivot, measured from the corner of `bounds`."""


class _Slice(msgspec.Struct):
    keys: tuple[_SliceKey, ...] = ()


class _Meta(msgspec.Struct, rename="camel"):
    image: str = ""
    frame_tags: tuple[_Tag, ...] = ()
    layers: tuple[_Layer, ...] = ()
    slices: tuple[_Slice, ...] = ()


class _Sheet(msgspec.Struct):
    frames: list[_Frame] | dict[str, _Frame]
    meta: _Meta = msgspec.field(default_factory=_Meta)


class _NamedFrame(NamedTuple):
    name: FrameName
    sprite: SpriteFrame


def is_sheet(path: Path) -> bool:
    """Return whether a JSON file is meant to describe a sprite sheet, even if it is damaged."""
    with suppress(FormatError):
        content = read_file(path, LARGEST_TEXT)
        return bool(_FRAME_AREA.search(content.decode(json.detect_encoding(content), "replace")))
    return False


def picture_of(path: Path) -> Path:
    """Return the picture that a sheet describes: the one it names, or else the one named like it.

    A pair that was renamed or copied still holds the old picture's name.
    """
    # The name may be a whole path on the artist's machine.
    name = PureWindowsPath(_decode(path).meta.image).name.replace("\0", "")
    named = path.parent / (name or f"{path.stem}.png")
    namesakes = (path.with_suffix(ending) for ending in (named.suffix, ".png"))
    with reporting_os_errors(named, "read"):
        if named.is_file() and not is_sheet(named.with_suffix(path.suffix)):
            return named
        return next(filter(Path.is_file, namesakes), named)


def read_aseprite(path: Path, picture: Path) -> list[SpriteSequence]:
    """Return a sequence for each tag that was exported, or one of all the frames."""
    sheet = _decode(path)
    meta, listed = sheet.meta, sheet.frames
    frames = [*listed.values()] if isinstance(listed, dict) else listed
    if not frames:
        raise FormatError(path, "lists no frames")
    canvases = (frame.source_size or frame.frame for frame in frames)
    ALL_PIXELS.require(sum(canvas.w * canvas.h for canvas in canvases), path)
    names = parse_names(
        [*listed] if isinstance(listed, dict) else [frame.filename for frame in frames],
        [layer.name for layer in meta.layers],
        [tag.name for tag in meta.frame_tags],
    )
    whole, is_split = read_sprite_frames(picture)[0], len({name.layer for name in names}) > 1
    if whole.transparency is Transparency.UNUSED and any(map(_is_trimmed, frames)):
        whole = whole._replace(transparency=Transparency.USED)  # It was all trimmed away.
    if is_split:
        whole = remove_background(whole)[0]._replace(transparency=Transparency.USED)
    sprites = [
        _NamedFrame(name, _untrimmed_frame(whole, frame, path, number))
        for number, (name, frame) in enumerate(zip(names, frames, strict=True))
    ]
    if is_split:
        sprites = _flattened(sprites, meta.layers, path)
    if is_split or isinstance(listed, dict):
        sprites = _in_order(sprites)
    sprites = _with_origins(sprites)
    return [
        _tag_sequence(tag, tagged, meta.slices)
        for tag, tagged in _by_tag(sprites, meta, path)
        if tagged
    ]


def _decode(path: Path) -> _Sheet:
    content = read_file(path, LARGEST_TEXT)
    try:
        text = content.decode(json.detect_encoding(content))
        return msgspec.convert(parse_json(text, path), _Sheet, strict=False)
    except UnicodeDecodeError as error:
        raise FormatError(path, "is not Unicode text; save it as UTF-8") from error
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise FormatError(path, f"is not Aseprite's JSON ({error})") from error


def _is_trimmed(frame: _Frame) -> bool:
    canvas, area = frame.source_size or frame.frame, frame.frame
    return area.w < canvas.w or area.h < canvas.h


def _untrimmed_frame(whole: SpriteFrame, frame: _Frame, path: Path, number: int) -> SpriteFrame:
    """Return a frame on the canvas that it was drawn on."""
    area = frame.frame
    size = (area.h, area.w) if frame.rotated else (area.w, area.h)
    sprite = whole.cropped(area.x, area.y, *size)
    if sprite.size != size:
        raise FormatError(path, f"frame {number} lies outside the picture")
    place = frame.sprite_source_size or _Area(area.w, area.h)
    # Inner Padding makes `frame` larger than `spriteSourceSize`, by the same on every side.
    excess = area.w - place.w
    padding = excess // 2 if 0 < excess == area.h - place.h and excess % 2 == 0 else 0
    sprite = sprite.cropped(padding, padding, size[0] - 2 * padding, size[1] - 2 * padding)
    width, height = area.w - 2 * padding, area.h - 2 * padding
    canvas = frame.source_size or _Area(width, height)
    below, right = canvas.h - height - place.y, canvas.w - width - place.x
    if min(below, right) < 0:
        raise FormatError(path, f"frame {number} does not fit into its sourceSize")

    def untrimmed(grid: Pixels) -> Pixels:
        margins = [(place.y, below), (place.x, right), (0, 0)][: grid.ndim]
        return np.pad(np.rot90(grid) if frame.rotated else grid, margins)

    if pivot := frame.pivot:
        origin = round(pivot.x * canvas.w), round(pivot.y * canvas.h)
        sprite = sprite._replace(origin=origin, has_pivot=True)
    indexes = None if sprite.indexes is None else untrimmed(sprite.indexes)
    seconds = frame.duration / 1000 or None
    return sprite._replace(pixels=untrimmed(sprite.pixels), seconds=seconds, indexes=indexes)


def _flattened(
    sprites: list[_NamedFrame], layers: Sequence[_Layer], path: Path
) -> list[_NamedFrame]:
    """Return each frame of a Split Layers export with its layers drawn over one another."""
    exported, order = {name.layer for name, _ in sprites}, [layer.name for layer in layers]
    for layer in layers:
        if layer.name in exported and layer.blend_mode != "normal":
            cause = f"the layer {layer.name} has the blend mode {layer.blend_mode}"
            raise FormatError(path, f"{cause}. Export it without Split Layers")
    if order and len({*order}) == len(order):
        sprites = sorted(sprites, key=lambda it: order.index(it.name.layer))
    stacks = defaultdict[FrameName, list[SpriteFrame]](list)
    for name, sprite in sprites:
        stacks[name._replace(layer="")].append(sprite)
    if any(len({sprite.size for sprite in stack}) > 1 for stack in stacks.values()):
        raise FormatError(path, "has a frame whose layers differ in their sourceSize")
    return [_NamedFrame(name, reduce(_composite, stack)) for name, stack in stacks.items()]


def _composite(lower: SpriteFrame, upper: SpriteFrame) -> SpriteFrame:
    pixels = Image.alpha_composite(Image.fromarray(lower.pixels), Image.fromarray(upper.pixels))
    if lower.indexes is not None and upper.indexes is not None:
        lower = lower._replace(indexes=np.where(upper.mask, upper.indexes, lower.indexes))
    return lower._replace(pixels=np.asarray(pixels))


def _in_order(sprites: list[_NamedFrame]) -> list[_NamedFrame]:
    """Sort by number, since tools that tidy JSON sort its keys, and a layer may skip frames."""
    runs: dict[Hashable, int] = {}
    for name, _ in sprites:
        runs.setdefault((name.tag, name.rest), len(runs))
    if len({name.number for name, _ in sprites} - {None}) == len(sprites):
        runs = dict.fromkeys(runs, 0)  # The numbers go on through all the tags.
    return sorted(sprites, key=lambda it: (runs[it.name.tag, it.name.rest], it.name.number or 0))


def _with_origins(sprites: list[_NamedFrame]) -> list[_NamedFrame]:
    """Give all frames of one size the same origin, so that a jump stays above a walk."""
    by_size = defaultdict[tuple[int, int], list[SpriteFrame]](list)
    for sprite in remove_background(*(sprite for _, sprite in sprites)):
        by_size[sprite.size].append(sprite)
    origins = {size: origins_of(alike)[0] for size, alike in by_size.items()}
    return [
        _NamedFrame(name, it._replace(origin=it.origin or origins[it.size])) for name, it in sprites
    ]


def _by_tag(
    sprites: list[_NamedFrame], meta: _Meta, path: Path
) -> list[tuple[_Tag, dict[int, SpriteFrame]]]:
    """Return each tag's frames and then the untagged ones, by their numbers in the sprite."""
    names, tags = [name for name, _ in sprites], meta.frame_tags
    if _are_grouped_by_tag(names, tags):
        grouped = defaultdict[str, list[SpriteFrame]](list)
        for name, sprite in sprites:
            grouped[name.tag].append(sprite)
        tags = tags or tuple(_Tag(name, 0, 0) for name in grouped if name)
        tagged = [(tag, dict(enumerate(grouped.pop(tag.name, []), tag.first))) for tag in tags]
        return [*tagged, (_untagged(tags), dict(enumerate(grouped[""])))]
    numbered = dict(
        zip(_frame_numbers(names, tags, path), (sprite for _, sprite in sprites), strict=True)
    )
    if not tags:
        return [(_Tag(path.stem, 0, 0), numbered)]
    tagged = [(tag, {n: it for n, it in numbered.items() if n in tag.span}) for tag in tags]
    rest = {n: it for n, it in numbered.items() if not any(n in tag.span for tag in tags)}
    return [*tagged, (_untagged(tags), rest)]


def _untagged(tags: Sequence[_Tag]) -> _Tag:
    """Return a tag for the frames that are in none of these."""
    return _Tag(free_id("untagged", {tag.name for tag in tags}), 0, 0)


def _are_grouped_by_tag(names: Sequence[FrameName], tags: Sequence[_Tag]) -> bool:
    """Return whether only the names tell the tags, as with one tag or with Split Tags."""
    counts = Counter(name.tag for name in names if name.tag)
    if not counts or not tags:
        return bool(counts)
    spans = {tag.name: tag.span for tag in tags}
    is_whole_sprite = all(tag.last < len(names) for tag in tags) and all(
        number in spans[name.tag] for number, name in enumerate(names) if name.tag
    )
    # More frames than the tag has: its name is only a word of the title.
    return not is_whole_sprite and all(n <= len(spans[tag]) for tag, n in counts.items())


def _frame_numbers(names: Sequence[FrameName], tags: Sequence[_Tag], path: Path) -> Sequence[int]:
    """Return each frame's number in the sprite, which is what tags count."""
    count, last = len(names), max((tag.last for tag in tags), default=0)
    numbers = [name.number for name in names if name.number is not None]
    if len({*numbers}) < count or len({name.rest for name in names}) > 1:
        if tag := next((tag for tag in tags if tag.last >= count), None):
            span = f"frames {tag.first} to {tag.last}, and the last is {count - 1}"
            raise FormatError(path, f"the tag {tag.name} has {span}")
        return range(count)
    is_default, has_gaps = names[0].is_default, max(numbers) - min(numbers) >= count
    if not is_default and not has_gaps and last < count:
        return range(count)
    if min(numbers) == 0 and not has_gaps and last >= count:
        # One tag, counted from its own start. Otherwise the last frames were empty.
        fitting = [tag for tag in tags if len(tag.span) == count]
        if len(fitting) == 1:
            return fitting[0].span
        if fitting and not is_default:
            which = " or ".join(tag.name for tag in fitting)
            raise FormatError(path, f"may hold the tag {which}. Put {{tag}} in its Item Filename")
    counts_from_1 = not is_default and min(numbers) > 0 and max(numbers) == last + 1
    return [number - counts_from_1 for number in numbers]


def _tag_sequence(
    tag: _Tag, sprites: dict[int, SpriteFrame], slices: Sequence[_Slice]
) -> SpriteSequence:
    """Return a tag's frames in the order of play, on the pivot of the first slice that has one."""
    keys = next(filter(None, ([key for key in it.keys if key.pivot] for it in slices)), [])

    def on_pivot(number: int, sprite: SpriteFrame) -> SpriteFrame:
        key = next((key for key in reversed(keys) if key.frame <= number), keys[0])
        assert key.pivot
        origin = round(key.bounds.x + key.pivot.x), round(key.bounds.y + key.pivot.y)
        return sprite._replace(origin=origin, has_pivot=True)

    tagged = tuple(
        on_pivot(number, sprite) if keys else sprite for number, sprite in sprites.items()
    )
    if tag.direction.endswith("reverse"):
        tagged = tagged[::-1]
    way_back = tagged[-2:0:-1] if tag.direction.startswith("pingpong") else ()
    return SpriteSequence(tag.name, tagged + way_back)
