"""Imports sprites into animations and sounds into projects, and lists an object's images."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, zip_longest
from posixpath import dirname
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.existing_art import find_matching_asset, find_usable_image
from editor.edits.objects.call_frames import with_stale_calls_marked
from editor.edits.objects.frames import NewFrame, replace_frames
from editor.edits.objects.library import (
    LibraryResult,
    add_animation,
    blank_animation,
    unstorable_as_refused,
    with_object,
)
from editor.edits.paths import Refused
from engine.model.animation import Animation, Box, Frame, Pose, Sprite
from engine.model.art import Asset, Sound
from engine.model.base import Id, natural_order
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import references_in
from formats.conventions import Conventions
from formats.errors import FormatError
from formats.images import GREYS, colour_table, sprite_pixels
from formats.naming import free_id, new_asset, slug
from formats.sprites.frames import SpriteFrame, SpriteSequence, origins_of
from formats.sprites.palettes import as_png, palette_for
from formats.sprites.reading import IMAGE_ENDINGS


class ImportOptions(NamedTuple):
    """The options for importing images as frames."""

    delay: int | None = None
    """The delay of every frame. None uses the file's timing, or else keeps the frame's."""
    keeps_offsets: bool = True
    """Whether frames whose image size is unchanged keep their offsets."""
    fits_bodies: bool = True
    """Whether an animation's first art gets body boxes, without which it cannot be hit."""
    is_indexed: bool = False
    """Whether images are indexed: to the object's palette, or to their own if it has none."""


def find_animation(obj: Object, name: str) -> Animation | None:
    return next((it for it in obj.animations if it.name.lower() == name.lower()), None)


def palette_of(project: Project, obj: Object) -> bytes | None:
    with suppress(FormatError):
        return colour_table(asset) if (asset := project.assets.get(obj.palette)) else None
    return None


def palette_to_use(
    project: Project, obj: Object, cels: Sequence[SpriteFrame], is_indexed: bool
) -> bytes | None:
    """Return the palette to index new images to, or None to keep true colour."""
    if palette := palette_of(project, obj):
        return palette if is_indexed else None
    return palette_for(cels, may_lose=is_indexed)


def import_sprite_sequence(
    project: Project,
    conventions: Conventions,
    object_id: Id,
    sequence: SpriteSequence,
    options: ImportOptions,
) -> LibraryResult:
    """Replace the art of the animation that has the sequence's name, or create it."""
    owner = project.objects[object_id]
    if owner.bones:
        raise Refused(f"{owner.name} is a skeleton, and shows no sprites.")
    matched = planned_frames(project, owner, sequence, options)
    project, images = add_sprite_files(project, conventions, owner, sequence, options.is_indexed)
    if animation := find_animation(owner, sequence.name):
        target = animation.id
    else:
        blank = blank_animation(owner, sequence.name)
        project, _, target, _ = add_animation(project, conventions, object_id, blank, sequence.name)
    shown = [
        NewFrame(replace(frame, picture=replace(frame.picture, image=image)), was)
        for (frame, was), image in zip(matched, images, strict=True)
    ]
    owner = replace_frames(project.objects[object_id], target, shown)
    owner = with_stale_calls_marked(project, owner, project.objects[object_id].animations[target])
    kept = conventions.with_allowed_commands(owner.animations[target])
    owner = replace(owner, animations=owner.animations.put(kept))
    return LibraryResult(with_object(project, owner), object_id, target)


def planned_frames(
    project: Project, obj: Object, sequence: SpriteSequence, options: ImportOptions
) -> list[NewFrame]:
    """Return the frames that an import would give, before their images are replaced."""
    animation = find_animation(obj, sequence.name)
    old = animation.frames if animation else ()
    frames = old or blank_animation(obj, "").frames
    shown = {frame.picture: read_sprite_frame(project, obj, frame.picture) for frame in frames}
    matched = list(
        _match_frames(frames, [shown[frame.picture] for frame in frames], sequence.frames)
    )
    is_first_art = not any(it.bodies or references_in(it.picture) for it in frames)
    old_images = (shown[frame.picture] for frame, _ in matched)
    keeps = [
        bool(it and it.size == imported.size)
        for it, imported in zip(old_images, sequence.frames, strict=True)
    ]
    if not all(keeps) and any(imported.origin for imported in sequence.frames):
        keeps = [False] * len(keeps)  # A sheet's frames stay in register.
    planned, delays = [], _delays(sequence.frames, obj.tick_rate)
    for (frame, was), imported, (x, y), delay, keeps_offset in zip(
        matched, sequence.frames, origins_of(sequence.frames), delays, keeps, strict=True
    ):
        sprite = frame.picture if isinstance(frame.picture, Sprite) else Sprite("")
        if not (options.keeps_offsets and keeps_offset):
            sprite = replace(sprite, x=x, y=y)
        frame = replace(frame, picture=sprite, delay=options.delay or delay or frame.delay)
        if options.fits_bodies and is_first_art and (box := imported.bounds):
            left, top, right, bottom = box
            body = Box(left - sprite.x, right - sprite.x, sprite.y - bottom, sprite.y - top)
            frame = replace(frame, bodies=(body,))
        planned.append(NewFrame(frame, was if old else None))
    return planned


def add_sprite_files(
    project: Project,
    conventions: Conventions,
    obj: Object,
    sequence: SpriteSequence,
    is_indexed: bool,
) -> tuple[Project, list[Id]]:
    """Return the project with a file for each image, and the files' ids.

    New files go beside most of the object's sprites, and equal images share one.
    """
    folder = next(iter(folders_of(obj)), "") or f"chars/{slug(obj.id)}"
    palette, files = palette_to_use(project, obj, sequence.frames, is_indexed), dict[bytes, Asset]()
    images = []
    for number, imported in enumerate(sequence.frames, 1):
        if (file := existing_sprite(project, conventions, obj, imported)) is None:
            path = conventions.asset_path(
                project, f"{folder}/{slug(sequence.name)}-{number:02}.png"
            )
            content = as_png(imported, palette)
            file = files.get(content) or files.setdefault(
                content, new_asset(project, path, content)
            )
        images.append(file.id)
    return replace(project, assets=project.assets.put(*files.values())), images


def existing_sprite(
    project: Project, conventions: Conventions, obj: Object, imported: SpriteFrame
) -> Asset | None:
    """Return the document's file that `imported` was read from, if `obj` can use it as it is."""
    asset = find_usable_image(project, conventions, imported.file) if imported.file else None
    if asset is None or asset.id in (images := images_of(obj)):
        return asset
    shown = sprite_pixels(asset, project.assets.get(obj.palette))
    is_drawn = imported.mask > 0
    if not np.array_equal(SpriteFrame(shown).mask, imported.mask):
        return None
    if np.array_equal(shown[is_drawn], imported.pixels[is_drawn]) or imported.palette == GREYS:
        return asset
    # The object's palette recolours it, which is right if it does the same to its other sprites.
    with suppress(FormatError):
        sibling = project.assets.get(images[0]) if images else None
        return asset if sibling and colour_table(sibling) == imported.palette else None
    return None


def sprites_of(obj: Object) -> Iterator[Sprite]:
    """Yield the object's sprites that have an image."""
    pictures = (frame.picture for each in obj.animations for frame in each.frames)
    return (it for it in pictures if isinstance(it, Sprite) and it.image)


def images_of(obj: Object) -> list[Id]:
    """Return the ids of the object's sprite images and icon, without duplicates."""
    images = [*(it.image for it in sprites_of(obj)), obj.fighter.icon if obj.fighter else ""]
    return [*dict.fromkeys(filter(None, images))]


def folders_of(obj: Object) -> list[str]:
    """Return the folders of the object's images, the most used first."""
    return [folder for folder, _ in Counter(map(dirname, images_of(obj))).most_common()]


def read_sprite_frame(project: Project, obj: Object, picture: Sprite | Pose) -> SpriteFrame | None:
    """Return a sprite's pixels, or None if it has no image or the file is missing or damaged."""
    with suppress(FormatError):
        if isinstance(picture, Sprite) and (asset := project.assets.get(picture.image)):
            return SpriteFrame(sprite_pixels(asset, project.assets.get(obj.palette)))
    return None


def without_unused_images(project: Project, replaced: Object, on_disk: Container[Id]) -> Project:
    """Remove the unsaved images that `replaced` used and nothing uses any more."""
    unused = {
        it.id for it in references_in(replaced) if it.id in project.assets and it.id not in on_disk
    }
    if unused:
        unused -= {reference.id for reference in references_in(project)}
    return replace(project, assets=project.assets.without(*unused))


@unstorable_as_refused()
def add_sound(
    project: Project,
    conventions: Conventions,
    sound: Sound,
    variants: Sequence[Asset],
    original: Asset | None = None,
) -> tuple[Project, Id]:
    """Add a sound unless it is there already, and return its id.

    `original` is the file that it was read from, which is not copied if it is the document's own.
    """
    added, files = conventions.new_sound(project, sound, variants)
    if (
        original
        and (own := find_matching_asset(project, original))
        and own.read() == files[0].read()
    ):
        if existing := next((it for it in project.sounds if it.files == (own.id,)), None):
            return project, existing.id
        if conventions.asset_path(project, own.id) == own.id:
            name = free_id(own.id if added.id == files[0].id else sound.id, project.sounds)
            added, files = replace(added, id=name, files=(own.id,)), [own]
    for existing in filter(None, map(project.sounds.get, (sound.id, added.id))):
        contents = [it.read() for it in filter(None, map(project.assets.get, existing.files))]
        if contents in ([it.read() for it in variants], [it.read() for it in files]):
            return project, existing.id
    sounds, assets = project.sounds.put(added), project.assets.put(*files)
    return replace(project, sounds=sounds, assets=assets), added.id


def _match_frames(
    old: Sequence[Frame], shown: Sequence[SpriteFrame | None], cels: Sequence[SpriteFrame]
) -> Iterator[NewFrame]:
    """Yield a frame for each new image, matching old frames to them by their outlines."""

    def outlines(pictures: Sequence[SpriteFrame | None]) -> list[object]:
        return [each and (each.size, each.mask.tobytes()) for each in pictures]

    pairs = [(n, n) for n in range(len(cels))]
    if len(old) != len(cels):
        matcher = SequenceMatcher(None, outlines(shown), outlines(cels), autojunk=False)
        pairs = [
            pair
            for _, first, last, start, stop in matcher.get_opcodes()
            for pair in zip_longest(range(first, last), range(start, stop), fillvalue=-1)
        ]
    frames = list(old)
    kept = [was for was, now in pairs if min(was, now) >= 0]
    for gone in (was for was, now in pairs if now < 0):
        nearest = min(kept, key=lambda number: abs(number - gone))
        is_unique_attack = all(frames[number].attacks != old[gone].attacks for number in kept)
        frames[nearest] = replace(
            frames[nearest],
            commands=tuple(dict.fromkeys((*frames[nearest].commands, *old[gone].commands))),
            attacks=frames[nearest].attacks or (old[gone].attacks if is_unique_attack else ()),
        )
    template = old[0]
    for was, now in pairs:
        template = (
            frames[was] if was >= 0 else Frame(template.picture, template.delay, template.bodies)
        )
        if now >= 0:
            yield NewFrame(template, was if was >= 0 else None)


def _delays(cels: Sequence[SpriteFrame], tick_rate: int) -> list[int]:
    """Return each image's delay in ticks, or 0 if untimed. Rounding errors do not accumulate."""
    ends = [round(end * tick_rate) for end in accumulate(it.seconds or 0 for it in cels)]
    spans = zip(cels, pairwise([0, *ends]), strict=True)
    return [max(end - start, 1) if cel.seconds else 0 for cel, (start, end) in spans]


def images_in_sprite_folders(project: Project, obj: Object) -> list[Id]:
    """Return all images in the folders that the object's sprites are in, used or not."""
    ranks = {folder: rank for rank, folder in enumerate(folders_of(obj))}
    files = (it.id for it in project.assets if it.id.lower().endswith(IMAGE_ENDINGS))
    near = (file for file in files if dirname(file) in ranks)
    return sorted(near, key=lambda file: (ranks[dirname(file)], natural_order(file)))


def with_sprite_image(frame: Frame, project: Project, obj: Object, image: Id) -> Frame:
    """Return the frame with another image.

    The offset comes from another frame with that image, or stays if the size is the same, or else
    is put at the feet.
    """
    old = frame.picture
    assert isinstance(old, Sprite)
    new = replace(old, image=image)
    if image in ("", old.image):
        return replace(frame, picture=new)
    was, cel = read_sprite_frame(project, obj, old), read_sprite_frame(project, obj, new)
    if known := next((it for it in sprites_of(obj) if it.image == image), None):
        new = replace(new, x=known.x, y=known.y)
    elif cel and not (was and was.size == cel.size):
        [(x, y)] = origins_of((cel,))
        new = replace(new, x=x, y=y)
    return replace(frame, picture=new)
