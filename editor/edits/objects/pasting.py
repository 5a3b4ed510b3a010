"""Copies an object or an animation out of one document, and converts it to paste into another."""

from collections.abc import Iterable, Iterator
from functools import partial
from posixpath import basename, splitext
from typing import TypeVar

from msgspec.structs import replace

from editor.edits.copy_resources import copy_resources
from editor.edits.objects.art import (
    add_sound,
    add_sprite_files,
    images_of,
    palette_of,
    palette_to_use,
    read_sprite_frame,
)
from editor.edits.objects.library import (
    LibraryResult,
    add_animation,
    add_object,
    unstorable_as_refused,
    with_object,
    with_renamed_animations,
)
from editor.edits.objects.script_code import animation_calls
from editor.edits.objects.transitions import keep_default_input
from editor.edits.paths import Refused
from engine.model.animation import Animation, Frame, Link, Pose, Sprite
from engine.model.art import Asset, Sound
from engine.model.base import Id, Table
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, rename_references
from formats.conventions import Conventions
from formats.format import ClipboardData
from formats.images import is_indexed
from formats.naming import new_asset, slug
from formats.registry import text_format
from formats.sprites.frames import SpriteSequence
from formats.sprites.palettes import as_png
from formats.sprites.sounds import SOUND_ENDINGS

Value = TypeVar("Value", Object, Animation)

_FEATURE_NAMES = {
    "bodies": "body boxes",
    "attacks": "attack boxes",
    "platform": "platforms",
    "motion": "motion",
    "commands": "some commands",
    "end_commands": "some commands",
    "jumpframe": "markers",
    "dropframe": "markers",
    "landframe": "markers",
    "transitions": "some transitions",
    "cancels": "some cancels",
    "follow_up": "a follow-up",
}


def clipboard_data_of(project: Project, object_id: Id, animation: Id = "") -> ClipboardData:
    """Return clipboard data for an object or one animation, with everything that it uses.

    A single animation carries the other animations' names, so that its links can be matched.
    """
    owner = project.objects[object_id]
    if animation:
        others = (
            Animation(it.id, it.name, it.role) for it in owner.animations if it.id != animation
        )
        animations = Table([owner.animations[animation], *others])
        header = text_format().script_line(project, owner)
        hooks = owner.fighter.scripts if owner.fighter else ()
        own = tuple(it for it in hooks if it.event == "animationscript")[-1:]
        fighter = Fighter(flash="", block_flash="", scripts=own) if own else None
        owner = replace(
            owner,
            animations=animations,
            species=None,
            mechanism=None,
            fighter=fighter,
            source=header,
        )
    origin = replace(project, objects=project.objects.put(owner))
    wanted = (
        text_format().links(origin).with_all_they_use([Reference(ResourceKind.OBJECTS, object_id)])
    )
    packed = copy_resources(Project("", project.rules), origin, wanted).project
    return ClipboardData(packed, object_id, animation)


@unstorable_as_refused()
def paste_object(
    project: Project, conventions: Conventions, data: ClipboardData, name: str, slot: Id = ""
) -> LibraryResult:
    """Add the clipboard's object, converted to the format, with everything that it uses."""
    obj = data.project.objects[data.object]
    converted = _convert_object(conventions, obj)
    owner_id = conventions.new_object(project, converted, name, slot).id
    project, converted = _add_dependencies(project, conventions, data, converted, owner_id)
    losses = _dropped_features(zip(obj.animations, converted.animations, strict=True))
    left_behind = () if converted.unsimulated else obj.unsimulated
    made = add_object(project, conventions, converted, name, slot)
    return made._replace(losses=(*losses, *left_behind))


@unstorable_as_refused()
def paste_animation(
    project: Project, conventions: Conventions, data: ClipboardData, into: Id, name: str
) -> LibraryResult:
    """Add the clipboard's animation to the object `into`, with everything that it uses."""
    original = data.project.objects[data.object].animations[data.animation]
    project, animation = convert_for_paste(project, conventions, data, into, name)
    owner = text_format().with_unsimulated(project.objects[into], animation.source)
    for cancel in animation.cancels:
        owner = keep_default_input(owner, cancel.animation)
    made = add_animation(with_object(project, owner), conventions, into, animation, name)
    return made._replace(losses=_dropped_features([(original, animation)]))


@unstorable_as_refused()
def convert_for_paste(
    project: Project, conventions: Conventions, data: ClipboardData, into: Id, name: str
) -> tuple[Project, Animation]:
    """Return the project with the animation's dependencies, and it converted for `into`."""
    origin, owner = data.project.objects[data.object], project.objects[into]
    original = origin.animations[data.animation]
    if reason := paste_disabled_reason(origin, original, owner):
        raise Refused(reason)
    by_name = {each.name: each.id for each in owner.animations}
    ids = {it.id: by_name[it.name] for it in origin.animations if it.name in by_name}
    animation = _convert_delays(_remap_links(original, ids | {original.id: ""}), origin, owner)
    animation = replace(
        animation,
        id="",
        cancels=tuple(it for it in animation.cancels if it.animation in owner.roles),
        follow_up=follow
        if (follow := animation.follow_up) and follow.animation in owner.roles
        else None,
    )
    animation = text_format().standalone(data.project, conventions.convert_animation(animation))
    project = _with_animation_script(project, conventions, data, into, animation)
    owner = project.objects[into]
    if palette_of(data.project, origin) == palette_of(project, owner):
        return _add_dependencies(project, conventions, data, animation, into)
    bare = rename_references(animation, lambda it: "" if it.kind is ResourceKind.ASSETS else it.id)
    project, bare = _add_dependencies(project, conventions, data, bare, into)
    return _copy_sprites(project, conventions, data, owner, replace(bare, name=name))


def paste_disabled_reason(origin: Object, animation: Animation, owner: Object) -> str:
    """Return why an animation cannot be pasted into `owner`, or "" if it can."""
    is_posed = any(isinstance(frame.picture, Pose) for frame in animation.frames)
    if not is_posed and owner.bones:
        return f"{animation.name} is made of sprites, and {owner.name} of bones."
    if is_posed and len(origin.bones) != len(owner.bones):
        has = len(owner.bones) or "none"
        return f"{animation.name} turns {len(origin.bones)} bones, and {owner.name} has {has}."
    return ""


def _with_animation_script(
    project: Project,
    conventions: Conventions,
    data: ClipboardData,
    into: Id,
    animation: Animation,
) -> Project:
    """Bring the copied `animationscript` if the animation calls functions that only it has."""
    origin, owner = data.project.objects[data.object], project.objects[into]
    texts = text_format()
    called = {it.function for it in animation_calls(animation)}
    called &= texts.script_functions(data.project, origin)
    if not called or called <= texts.script_functions(project, owner):
        return project
    header = Object("", "", source=origin.source)
    project, header = _add_dependencies(project, conventions, data, header, into)
    lines = header.source
    if own := texts.script_line(project, owner):
        theirs, ours = (it[0].split()[1] for it in (lines, own))
        # OpenBOR looks for `main` in the file itself. Problems lists the calls instead.
        if "@" in theirs + ours or "main" in texts.script_functions(project, owner):
            return project
        # A model has one animationscript. In this order, its own functions take precedence.
        code = f'#import "{theirs}"\n#include "{ours}"\n'.replace("\\", "/")
        path = conventions.asset_path(project, f"scripts/{slug(owner.name)}.c")
        file = new_asset(project, path, code.encode(errors="surrogateescape"))
        project = replace(project, assets=project.assets.put(file))
        owner = texts.with_text(owner, lambda text: text.replace(own[0], ""))
        lines = (f"animationscript {file.id}",)
    owner = texts.with_unsimulated(texts.with_header_lines(owner, lines), lines)
    return with_object(project, owner)


def _convert_object(conventions: Conventions, obj: Object) -> Object:
    converted = replace(conventions.convert_object(obj), file="")
    own = {each.id: each.id for each in obj.animations}
    whole = Table(_convert_delays(_remap_links(it, own), obj, converted) for it in obj.animations)
    converted = replace(converted, animations=whole)
    converted = with_renamed_animations(converted, conventions.renamed_animations(converted))
    return replace(
        converted, animations=Table(map(conventions.convert_animation, converted.animations))
    )


def _remap_links(animation: Animation, ids: dict[Id, Id]) -> Animation:
    """Return the animation with its links mapped by `ids`. Unmapped links are dropped."""

    def link(to: Link) -> Link:
        return replace(to, animation=ids[to.animation])

    following, changes = animation.next, animation.transitions
    return replace(
        animation,
        next=link(following) if following and following.animation in ids else None,
        transitions=tuple(replace(it, to=link(it.to)) for it in changes if it.to.animation in ids),
    )


def _convert_delays(animation: Animation, old: Object, new: Object) -> Animation:
    def retimed(frame: Frame) -> Frame:
        delay = max(round(frame.delay * new.tick_rate / old.tick_rate), 1)
        return replace(frame, delay=delay) if frame.delay > 0 else frame

    is_same = old.tick_rate == new.tick_rate
    return (
        animation if is_same else replace(animation, frames=tuple(map(retimed, animation.frames)))
    )


def _add_dependencies(
    project: Project, conventions: Conventions, data: ClipboardData, value: Value, owner_id: Id
) -> tuple[Project, Value]:
    """Add everything that `value` uses, and return the project and the updated value.

    References to the copied object become references to `owner_id`.
    """
    origin, own = data.project, data.project.objects[data.object]
    origin = replace(origin, objects=origin.objects.without(own.id))
    links = text_format().links(origin, known=project.objects)
    in_text: list[Reference] = links.named_by(value)
    needed = links.with_all_they_use([*references_in(value), *in_text])
    used = (origin.objects[it.id] for it in needed if it.kind is ResourceKind.OBJECTS)
    others: list[Object] = [_convert_object(conventions, it) for it in used]
    in_text += [it for other in others for it in links.named_by(other)]
    files = links.placed((it.id for it in in_text if it.kind is ResourceKind.ASSETS), project)
    project = _with_files(project, files.values())
    repath = partial(links.with_paths, paths={key: it.id for key, it in files.items()})
    value, others = (
        text_format().with_text(value, repath),
        [text_format().with_text(it, repath) for it in others],
    )
    ids = {Reference(ResourceKind.OBJECTS, own.id): owner_id}
    for sound in (origin.sounds[it.id] for it in needed if it.kind is ResourceKind.SOUNDS):
        if sound_files := [origin.assets[file] for file in sound.files if file in origin.assets]:
            project, added = add_sound(project, conventions, sound, sound_files)
            ids[Reference(ResourceKind.SOUNDS, sound.id)] = added
    indexed_files = (
        dict(_indexed_images(origin, [own, *others])) if conventions.indexes_sprites else {}
    )
    assets = []
    for asset in origin.assets:
        file = indexed_files.get(asset.id, asset)
        path = conventions.asset_path(project, file.id)
        assets.append(files.get(asset.id) or Asset(path, file.read))
        ids[Reference(ResourceKind.ASSETS, asset.id)] = assets[-1].id

    converted = Project("", "", objects=Table(others), tiles=origin.tiles, assets=Table(assets))
    converted = rename_references(converted, lambda it: ids.get(it, it.id))
    value = rename_references(value, lambda it: ids.get(it, it.id))
    models: list[Reference] = [it for it in in_text if it.kind is ResourceKind.OBJECTS]
    grown, new_ids = copy_resources(project, converted, [*references_in(value), *models])
    # A name that had to change becomes the id, which every format can hold.
    newcomers = (it for it in grown.objects if it.id not in project.objects)
    named = [replace(it, name=it.id) for it in newcomers if " " in it.name]
    grown = replace(grown, objects=grown.objects.put(*named))
    return grown, rename_references(value, lambda it: new_ids.get(it, it.id))


def _with_files(project: Project, files: Iterable[Asset]) -> Project:
    """Return the project with the files that it lacks, and a Sound for each that is one."""
    if not (new := [file for file in files if file.id not in project.assets]):
        return project
    sound_files = (file.id for file in new if file.id.endswith(SOUND_ENDINGS))
    sounds = (Sound(key, splitext(basename(key))[0], (key,)) for key in sound_files)
    return replace(project, assets=project.assets.put(*new), sounds=project.sounds.put(*sounds))


def _indexed_images(origin: Project, objects: list[Object]) -> Iterator[tuple[Id, Asset]]:
    """Yield each true-colour image's id with an indexed copy of it."""
    for obj in objects:
        for image in images_of(obj):
            cel = read_sprite_frame(origin, obj, Sprite(image))
            if cel and not is_indexed(origin.assets[image]):
                content = as_png(cel, palette_to_use(origin, obj, [cel], is_indexed=True))
                yield image, Asset.from_bytes(f"{splitext(image)[0]}.png", content)


def _copy_sprites(
    project: Project,
    conventions: Conventions,
    data: ClipboardData,
    owner: Object,
    bare: Animation,
) -> tuple[Project, Animation]:
    """Give the frames copies of the clipboard's sprites, matched to the owner's palette."""
    origin, frames = data.project.objects[data.object], list(bare.frames)
    shown = enumerate(origin.animations[data.animation].frames)
    sprite_frames = {
        n: cel
        for n, frame in shown
        if (cel := read_sprite_frame(data.project, origin, frame.picture))
    }
    if sprite_frames:
        reel = SpriteSequence(bare.name, tuple(sprite_frames.values()))
        must_index = bool(owner.palette) or conventions.indexes_sprites
        project, images = add_sprite_files(project, conventions, owner, reel, must_index)
        for n, image in zip(sprite_frames, images, strict=True):
            frames[n] = replace(frames[n], picture=replace(frames[n].picture, image=image))
    return project, replace(bare, frames=tuple(frames))


def _dropped_features(pairs: Iterable[tuple[Animation, Animation]]) -> tuple[str, ...]:
    """Return the names of the features that conversion removed from the animations."""

    def amount(part: object, field: str) -> int:
        value = getattr(part, field, None)
        return len(value) if isinstance(value, tuple) else int(value is not None)

    parts = [
        part
        for old, new in pairs
        for part in ((old, new), *zip(old.frames, new.frames, strict=True))
    ]
    lost = (
        label
        for field, label in _FEATURE_NAMES.items()
        if any(amount(old, field) > amount(new, field) for old, new in parts)
    )
    return tuple(dict.fromkeys(lost))
