"""Giving animations new pictures, and projects new sounds."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, zip_longest
from posixpath import dirname
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.existing_art import asset_holding, usable_picture
from editor.edits.objects.frames import Take, reframe
from editor.edits.objects.library import Made, add_animation, blank_animation, refusing, with_object
from editor.edits.paths import Refused
from engine.model.animation import Animation, Box, Frame, Pose, Sprite
from engine.model.art import Asset, Sound
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import named_by
from formats.conventions import Conventions
from formats.errors import FormatError
from formats.images import GREYS, colour_table, sprite_pixels
from formats.naming import free_id, placed, slug
from formats.sprites.cels import Cel, Reel, feet_of
from formats.sprites.palettes import as_png, palette_for


class Intake(NamedTuple):
    """How pictures become frames."""

    delay: int | None = None
    """For every frame. None takes a cel's own timing, and else leaves the frame's as it is."""
    keeps_offsets: bool = True
    """Of frames whose pictures stay the same size. Others are put on their feet."""
    fits_bodies: bool = True
    """Whether an animation's first art brings body boxes, without which nothing can touch it."""
    is_indexed: bool = False
    """To the object's palette, or if it has none to one of their own."""


def animation_called(obj: Object, name: str) -> Animation | None:
    return next((it for it in obj.animations if it.name.lower() == name.lower()), None)


def palette_of(project: Project, obj: Object) -> bytes | None:
    with suppress(FormatError):
        return colour_table(asset) if (asset := project.assets.get(obj.palette)) else None
    return None


def palette_to_use(
    project: Project, obj: Object, cels: Sequence[Cel], is_indexed: bool
) -> bytes | None:
    """None keeps true colour. An object's palette would recolour pictures indexed to another."""
    if palette := palette_of(project, obj):
        return palette if is_indexed else None
    return palette_for(cels, may_lose=is_indexed)


def import_reel(
    project: Project, conventions: Conventions, kind: Id, reel: Reel, how: Intake
) -> Made:
    """Into the animation of the reel's name, which keeps all but its art, or into a new one."""
    owner = project.objects[kind]
    if owner.bones:
        raise Refused(f"{owner.name} is a skeleton, and shows no sprites.")
    takes = planned_frames(project, owner, reel, how)
    project, images = with_cels(project, conventions, owner, reel, how.is_indexed)
    if animation := animation_called(owner, reel.name):
        target = animation.id
    else:
        blank = blank_animation(owner, reel.name)
        project, _, target, _ = add_animation(project, conventions, kind, blank, reel.name)
    shown = [
        Take(replace(frame, picture=replace(frame.picture, image=image)), was)
        for (frame, was), image in zip(takes, images, strict=True)
    ]
    owner = reframe(project.objects[kind], target, shown)
    kept = conventions.with_possible_commands(owner.animations[target])
    owner = replace(owner, animations=owner.animations.put(kept))
    return Made(with_object(project, owner), kind, target)


def planned_frames(project: Project, obj: Object, reel: Reel, how: Intake) -> list[Take]:
    """The frames that importing would give, still with the images that they had."""
    animation = animation_called(obj, reel.name)
    old = animation.frames if animation else ()
    frames = old or blank_animation(obj, "").frames
    shown = {frame.picture: cel_of(project, obj, frame.picture) for frame in frames}
    takes = list(_takes(frames, [shown[frame.picture] for frame in frames], reel.cels))
    is_first_art = not any(it.bodies or named_by(it.picture) for it in frames)
    likes = (shown[frame.picture] for frame, _ in takes)
    keeps = [bool(it and it.size == cel.size) for it, cel in zip(likes, reel.cels, strict=True)]
    if not all(keeps) and any(cel.origin for cel in reel.cels):
        keeps = [False] * len(keeps)  # A sheet's frames stay in register.
    planned, delays = [], _delays(reel.cels, obj.tick_rate)
    for (frame, was), cel, (x, y), delay, keeps_offset in zip(
        takes, reel.cels, feet_of(reel.cels), delays, keeps, strict=True
    ):
        sprite = frame.picture if isinstance(frame.picture, Sprite) else Sprite("")
        if not (how.keeps_offsets and keeps_offset):
            sprite = replace(sprite, x=x, y=y)
        frame = replace(frame, picture=sprite, delay=how.delay or delay or frame.delay)
        if how.fits_bodies and is_first_art and (box := cel.outline):
            left, top, right, bottom = box
            body = Box(left - sprite.x, right - sprite.x, sprite.y - bottom, sprite.y - top)
            frame = replace(frame, bodies=(body,))
        planned.append(Take(frame, was if old else None))
    return planned


def with_cels(
    project: Project, conventions: Conventions, obj: Object, reel: Reel, is_indexed: bool
) -> tuple[Project, list[Id]]:
    """Return the project with a file for each cel, and the files' ids.

    New files go beside most of the object's sprites, and equal pictures share one.
    """
    folder = next(iter(folders_of(obj)), "") or f"chars/{slug(obj.id)}"
    palette, files = palette_to_use(project, obj, reel.cels, is_indexed), dict[bytes, Asset]()
    images = []
    for number, cel in enumerate(reel.cels, 1):
        if (file := existing_sprite(project, conventions, obj, cel)) is None:
            path = conventions.asset_path(project, f"{folder}/{slug(reel.name)}-{number:02}.png")
            content = as_png(cel, palette)
            file = files.get(content) or files.setdefault(content, placed(project, path, content))
        images.append(file.id)
    return replace(project, assets=project.assets.put(*files.values())), images


def existing_sprite(
    project: Project, conventions: Conventions, obj: Object, cel: Cel
) -> Asset | None:
    """Return the document's own file that the cel was read from, if `obj` can show it as it is."""
    asset = usable_picture(project, conventions, cel.file) if cel.file else None
    if asset is None or asset.id in (images := images_of(obj)):
        return asset
    shown = sprite_pixels(asset, project.assets.get(obj.palette))
    is_drawn = cel.figure > 0
    if not np.array_equal(Cel(shown).figure, cel.figure):
        return None
    if np.array_equal(shown[is_drawn], cel.pixels[is_drawn]) or cel.palette == GREYS:
        return asset
    # The object's palette recolours it, which is right if it does the same to its other sprites.
    with suppress(FormatError):
        sibling = project.assets.get(images[0]) if images else None
        return asset if sibling and colour_table(sibling) == cel.palette else None
    return None


def sprites_of(obj: Object) -> Iterator[Sprite]:
    """Those that show something."""
    pictures = (frame.picture for each in obj.animations for frame in each.frames)
    return (it for it in pictures if isinstance(it, Sprite) and it.image)


def images_of(obj: Object) -> list[Id]:
    """Those of its sprites and its icon, once each."""
    images = [*(it.image for it in sprites_of(obj)), obj.fighter.icon if obj.fighter else ""]
    return [*dict.fromkeys(filter(None, images))]


def folders_of(obj: Object) -> list[str]:
    """The one that holds most of its images comes first."""
    return [folder for folder, _ in Counter(map(dirname, images_of(obj))).most_common()]


def cel_of(project: Project, obj: Object, picture: Sprite | Pose) -> Cel | None:
    """None for one that shows nothing, or whose file is missing or damaged."""
    with suppress(FormatError):
        if isinstance(picture, Sprite) and (asset := project.assets.get(picture.image)):
            return Cel(sprite_pixels(asset, project.assets.get(obj.palette)))
    return None


def without_replaced(project: Project, replaced: Object, on_disk: Container[Id]) -> Project:
    """Earlier imports that nothing shows any more need not become files."""
    loose = {it.id for it in named_by(replaced) if it.id in project.assets and it.id not in on_disk}
    if loose:
        loose -= {reference.id for reference in named_by(project)}
    return replace(project, assets=project.assets.without(*loose))


@refusing()
def add_sound(
    project: Project,
    conventions: Conventions,
    sound: Sound,
    takes: Sequence[Asset],
    original: Asset | None = None,
) -> tuple[Project, Id]:
    """Add a sound unless it is there already, and return its id.

    `original` is the file that it was read from, which is not copied if it is the document's own.
    """
    added, files = conventions.new_sound(project, sound, takes)
    if original and (own := asset_holding(project, original)) and own.read() == files[0].read():
        if there := next((it for it in project.sounds if it.files == (own.id,)), None):
            return project, there.id
        if conventions.asset_path(project, own.id) == own.id:
            name = free_id(own.id if added.id == files[0].id else sound.id, project.sounds)
            added, files = replace(added, id=name, files=(own.id,)), [own]
    for there in filter(None, map(project.sounds.get, (sound.id, added.id))):
        contents = [it.read() for it in filter(None, map(project.assets.get, there.files))]
        if contents in ([it.read() for it in takes], [it.read() for it in files]):
            return project, there.id
    sounds, assets = project.sounds.put(added), project.assets.put(*files)
    return replace(project, sounds=sounds, assets=assets), added.id


def _takes(
    old: Sequence[Frame], shown: Sequence[Cel | None], cels: Sequence[Cel]
) -> Iterator[Take]:
    """A frame for each cel. Outlines that have not changed tell where frames came or went."""

    def outlines(pictures: Sequence[Cel | None]) -> list[object]:
        return [each and (each.size, each.figure.tobytes()) for each in pictures]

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
        heir = min(kept, key=lambda number: abs(number - gone))
        is_last_blow = all(frames[number].attacks != old[gone].attacks for number in kept)
        frames[heir] = replace(
            frames[heir],
            commands=tuple(dict.fromkeys((*frames[heir].commands, *old[gone].commands))),
            attacks=frames[heir].attacks or (old[gone].attacks if is_last_blow else ()),
        )
    like = old[0]
    for was, now in pairs:
        like = frames[was] if was >= 0 else Frame(like.picture, like.delay, like.bodies)
        if now >= 0:
            yield Take(like, was if was >= 0 else None)


def _delays(cels: Sequence[Cel], tick_rate: int) -> list[int]:
    """0 for a cel without timing. Rounding does not add up over the frames."""
    ends = [round(end * tick_rate) for end in accumulate(it.seconds or 0 for it in cels)]
    spans = zip(cels, pairwise([0, *ends]), strict=True)
    return [max(end - start, 1) if cel.seconds else 0 for cel, (start, end) in spans]
