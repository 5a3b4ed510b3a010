"""Taking an object or an animation out of one document, and fitting it into another."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from posixpath import basename, splitext
from typing import TypeVar

from msgspec.structs import replace

from editor.edits.copy_resources import borrow
from editor.edits.objects.art import (
    add_sound,
    cel_of,
    images_of,
    palette_of,
    palette_to_use,
    with_cels,
)
from editor.edits.objects.library import (
    Made,
    add_animation,
    add_object,
    refusing,
    with_object,
    with_renamed,
)
from editor.edits.objects.transitions import keep_default_input
from editor.edits.paths import Refused
from engine.model.animation import Animation, Frame, Link, Pose, Sprite
from engine.model.art import Asset, Sound
from engine.model.base import Id, Table
from engine.model.commands import Script
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, Shelf, named_by, redirected
from formats.conventions import Conventions
from formats.format import ClipboardData
from formats.images import is_indexed
from formats.registry import text_format
from formats.sprites.cels import Reel
from formats.sprites.palettes import as_png
from formats.sprites.sounds import SOUND_ENDINGS

Value = TypeVar("Value", Object, Animation)

_LOSSES = {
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


def parcel_of(project: Project, kind: Id, animation: Id = "") -> ClipboardData:
    """With all that it uses. One animation takes the others' names along, to find its links by."""
    owner = project.objects[kind]
    if animation:
        others = (
            Animation(it.id, it.name, it.role) for it in owner.animations if it.id != animation
        )
        animations = Table([owner.animations[animation], *others])
        header = text_format().script_line(project, owner)
        owner = replace(
            owner, animations=animations, species=None, mechanism=None, fighter=None, source=header
        )
    lender = replace(project, objects=project.objects.put(owner))
    wanted = text_format().links(lender).with_all_they_use([Reference(Shelf.OBJECTS, kind)])
    packed = borrow(Project("", project.rules), lender, wanted).project
    return ClipboardData(packed, kind, animation)


@refusing()
def paste_object(
    project: Project, conventions: Conventions, parcel: ClipboardData, name: str, slot: Id = ""
) -> Made:
    obj = parcel.project.objects[parcel.object]
    fitted = _fitted(conventions, obj)
    home = conventions.new_object(project, fitted, name, slot).id
    project, fitted = _brought(project, conventions, parcel, fitted, home)
    losses = _losses(zip(obj.animations, fitted.animations, strict=True))
    left_behind = () if fitted.unsimulated else obj.unsimulated
    made = add_object(project, conventions, fitted, name, slot)
    return made._replace(losses=(*losses, *left_behind))


@refusing()
def paste_animation(
    project: Project, conventions: Conventions, parcel: ClipboardData, into: Id, name: str
) -> Made:
    original = parcel.project.objects[parcel.object].animations[parcel.animation]
    project, animation = adopt_animation(project, conventions, parcel, into, name)
    owner = text_format().with_unsimulated(project.objects[into], animation.source)
    for cancel in animation.cancels:
        owner = keep_default_input(owner, cancel.animation)
    made = add_animation(with_object(project, owner), conventions, into, animation, name)
    return made._replace(losses=_losses([(original, animation)]))


@refusing()
def adopt_animation(
    project: Project, conventions: Conventions, parcel: ClipboardData, into: Id, name: str
) -> tuple[Project, Animation]:
    """The parcel's animation as that object would have it, and the project with what it uses."""
    lender, owner = parcel.project.objects[parcel.object], project.objects[into]
    original = lender.animations[parcel.animation]
    if obstacle := why_not_into(lender, original, owner):
        raise Refused(obstacle)
    by_name = {each.name: each.id for each in owner.animations}
    ids = {it.id: by_name[it.name] for it in lender.animations if it.name in by_name}
    animation = _retimed(_linked(original, ids | {original.id: ""}), lender, owner)
    animation = replace(
        animation,
        id="",
        cancels=tuple(it for it in animation.cancels if it.animation in owner.roles),
        follow_up=lead if (lead := animation.follow_up) and lead.animation in owner.roles else None,
    )
    animation = text_format().standalone(parcel.project, conventions.fitted_animation(animation))
    project = _with_animation_script(project, conventions, parcel, into, animation)
    owner = project.objects[into]
    if palette_of(parcel.project, lender) == palette_of(project, owner):
        return _brought(project, conventions, parcel, animation, into)
    bare = redirected(animation, lambda it: "" if it.shelf is Shelf.ASSETS else it.id)
    project, bare = _brought(project, conventions, parcel, bare, into)
    return _repainted(project, conventions, parcel, owner, replace(bare, name=name))


def why_not_into(lender: Object, animation: Animation, owner: Object) -> str:
    is_posed = any(isinstance(frame.picture, Pose) for frame in animation.frames)
    if not is_posed and owner.bones:
        return f"{animation.name} is made of sprites, and {owner.name} of bones."
    if is_posed and len(lender.bones) != len(owner.bones):
        has = len(owner.bones) or "none"
        return f"{animation.name} turns {len(lender.bones)} bones, and {owner.name} has {has}."
    return ""


def _with_animation_script(
    project: Project,
    conventions: Conventions,
    parcel: ClipboardData,
    into: Id,
    animation: Animation,
) -> Project:
    """Give the object the parcel's `animationscript`, if it has none and the animation calls it."""
    lender, owner = parcel.project.objects[parcel.object], project.objects[into]
    calls = (it.text for each in animation.frames for it in each.commands if isinstance(it, Script))
    words = re.findall(r"\w+", " ".join([*calls, *text_format().not_in_fields(animation.source)]))
    if text_format().script_functions(parcel.project, lender).isdisjoint(
        words
    ) or text_format().script_line(project, owner):
        return project
    header = Object("", "", source=lender.source)
    project, header = _brought(project, conventions, parcel, header, into)
    owner = text_format().with_unsimulated(
        text_format().with_header_lines(owner, header.source), header.source
    )
    return with_object(project, owner)


def _fitted(conventions: Conventions, obj: Object) -> Object:
    fitted = replace(conventions.fitted_object(obj), file="")
    own = {each.id: each.id for each in obj.animations}
    whole = Table(_retimed(_linked(it, own), obj, fitted) for it in obj.animations)
    fitted = replace(fitted, animations=whole)
    fitted = with_renamed(fitted, conventions.renamed_to_fit(fitted))
    return replace(fitted, animations=Table(map(conventions.fitted_animation, fitted.animations)))


def _linked(animation: Animation, ids: dict[Id, Id]) -> Animation:
    """Without the links that have nowhere to lead."""

    def link(to: Link) -> Link:
        return replace(to, animation=ids[to.animation])

    following, ways = animation.next, animation.transitions
    return replace(
        animation,
        next=link(following) if following and following.animation in ids else None,
        transitions=tuple(replace(it, to=link(it.to)) for it in ways if it.to.animation in ids),
    )


def _retimed(animation: Animation, was: Object, now: Object) -> Animation:
    def retimed(frame: Frame) -> Frame:
        delay = max(round(frame.delay * now.tick_rate / was.tick_rate), 1)
        return replace(frame, delay=delay) if frame.delay > 0 else frame

    is_same = was.tick_rate == now.tick_rate
    return (
        animation if is_same else replace(animation, frames=tuple(map(retimed, animation.frames)))
    )


def _brought(
    project: Project, conventions: Conventions, parcel: ClipboardData, value: Value, home: Id
) -> tuple[Project, Value]:
    """Add all that the value uses. What named the parcel's own object goes on to name `home`."""
    lender, own = parcel.project, parcel.project.objects[parcel.object]
    lender = replace(lender, objects=lender.objects.without(own.id))
    links = text_format().links(lender, known=project.objects)
    in_text: list[Reference] = links.named_by(value)
    needed = links.with_all_they_use([*named_by(value), *in_text])
    used = (lender.objects[it.id] for it in needed if it.shelf is Shelf.OBJECTS)
    others: list[Object] = [_fitted(conventions, kind) for kind in used]
    in_text += [it for other in others for it in links.named_by(other)]
    files = links.placed((it.id for it in in_text if it.shelf is Shelf.ASSETS), project)
    project = _with_files(project, files.values())
    repath = partial(links.with_paths, paths={key: it.id for key, it in files.items()})
    value, others = (
        text_format().with_text(value, repath),
        [text_format().with_text(it, repath) for it in others],
    )
    ids = {Reference(Shelf.OBJECTS, own.id): home}
    for sound in (lender.sounds[it.id] for it in needed if it.shelf is Shelf.SOUNDS):
        if takes := [lender.assets[file] for file in sound.files if file in lender.assets]:
            project, added = add_sound(project, conventions, sound, takes)
            ids[Reference(Shelf.SOUNDS, sound.id)] = added
    converted = dict(_indexed(lender, [own, *others])) if conventions.indexes_sprites else {}
    assets = []
    for asset in lender.assets:
        file = converted.get(asset.id, asset)
        path = conventions.asset_path(project, file.id)
        assets.append(files.get(asset.id) or Asset(path, file.read))
        ids[Reference(Shelf.ASSETS, asset.id)] = assets[-1].id

    fitted = Project("", "", objects=Table(others), tiles=lender.tiles, assets=Table(assets))
    fitted = redirected(fitted, lambda it: ids.get(it, it.id))
    value = redirected(value, lambda it: ids.get(it, it.id))
    models: list[Reference] = [it for it in in_text if it.shelf is Shelf.OBJECTS]
    grown, new_ids = borrow(project, fitted, [*named_by(value), *models])
    # A name that had to change becomes the id, which every format can hold.
    newcomers = (it for it in grown.objects if it.id not in project.objects)
    named = [replace(it, name=it.id) for it in newcomers if " " in it.name]
    grown = replace(grown, objects=grown.objects.put(*named))
    return grown, redirected(value, lambda it: new_ids.get(it, it.id))


def _with_files(project: Project, files: Iterable[Asset]) -> Project:
    """Return the project with the files that it lacks, and a Sound for each that is one."""
    if not (new := [file for file in files if file.id not in project.assets]):
        return project
    takes = (file.id for file in new if file.id.endswith(SOUND_ENDINGS))
    sounds = (Sound(key, splitext(basename(key))[0], (key,)) for key in takes)
    return replace(project, assets=project.assets.put(*new), sounds=project.sounds.put(*sounds))


def _indexed(lender: Project, kinds: list[Object]) -> Iterator[tuple[Id, Asset]]:
    """For each true-colour picture, an indexed one."""
    for obj in kinds:
        for image in images_of(obj):
            cel = cel_of(lender, obj, Sprite(image))
            if cel and not is_indexed(lender.assets[image]):
                content = as_png(cel, palette_to_use(lender, obj, [cel], is_indexed=True))
                yield image, Asset.holding(f"{splitext(image)[0]}.png", content)


def _repainted(
    project: Project,
    conventions: Conventions,
    parcel: ClipboardData,
    owner: Object,
    bare: Animation,
) -> tuple[Project, Animation]:
    """Give the frames copies of the parcel's sprites, in the nearest of the owner's colours."""
    lender, frames = parcel.project.objects[parcel.object], list(bare.frames)
    shown = enumerate(lender.animations[parcel.animation].frames)
    cels = {n: cel for n, frame in shown if (cel := cel_of(parcel.project, lender, frame.picture))}
    if cels:
        reel = Reel(bare.name, tuple(cels.values()))
        must_index = bool(owner.palette) or conventions.indexes_sprites
        project, images = with_cels(project, conventions, owner, reel, must_index)
        for n, image in zip(cels, images, strict=True):
            frames[n] = replace(frames[n], picture=replace(frames[n].picture, image=image))
    return project, replace(bare, frames=tuple(frames))


def _losses(pairs: Iterable[tuple[Animation, Animation]]) -> tuple[str, ...]:
    def amount(part: object, field: str) -> int:
        value = getattr(part, field, None)
        return len(value) if isinstance(value, tuple) else int(value is not None)

    parts = [
        part
        for old, new in pairs
        for part in ((old, new), *zip(old.frames, new.frames, strict=True))
    ]
    lost = (
        what
        for field, what in _LOSSES.items()
        if any(amount(old, field) > amount(new, field) for old, new in parts)
    )
    return tuple(dict.fromkeys(lost))
