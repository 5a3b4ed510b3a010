"""Adds and removes an object's remaps (alternative palettes)."""

from posixpath import splitext

from msgspec.structs import replace

from editor.edits.objects.art import folders_of, images_of, palette_of, read_sprite_frame
from editor.edits.objects.frames import change_frames
from editor.edits.objects.library import with_object
from editor.edits.objects.script_notes import with_removed_remap_marked
from editor.edits.paths import Refused, without
from engine.model.animation import Animation, Frame, Sprite, Style
from engine.model.base import Id, Table
from engine.model.objects import Object, Remap
from engine.model.project import Project
from engine.model.references import ResourceKind, rename_references
from engine.model.remap_numbers import with_remaps_renumbered
from engine.model.stage import Spawn, Stage
from formats.conventions import Conventions
from formats.naming import new_asset, slug
from formats.sprites.frames import SpriteFrame
from formats.sprites.palettes import as_png, palette_for
from formats.sprites.remap_file import RemapFile


def add_remap(
    project: Project, conventions: Conventions, object_id: Id, recolouring: RemapFile
) -> Project:
    """Add a remap. Sprites without a shared palette are first converted to one."""
    owner = project.objects[object_id]
    if not (cels := _cels_of(project, owner)):
        raise Refused(f"{owner.name} has no sprites to recolour.")
    if (palette := palette_of(project, owner)) is None:
        project, palette = _with_one_palette(project, conventions, owner, cels)
        owner = project.objects[object_id]
        cels = _cels_of(project, owner)
    if (colours := recolouring.remap_palette(palette, cels.values())) is None:
        raise Refused(
            f"It has no palette, and is not a repainted copy of one of {owner.name}'s sprites."
        )
    path = f"{folders_of(owner)[0]}/{slug(recolouring.name)}.act"
    file = new_asset(project, conventions.asset_path(project, path), colours)
    owner = replace(owner, remaps=(*owner.remaps, Remap(file.id)))
    return with_object(replace(project, assets=project.assets.put(file)), owner)


def remove_remap(project: Project, object_id: Id, number: int) -> Project:
    """Remove a remap, and renumber the later ones in its settings, frames and spawns."""

    def renumbered(remap: int, fallback: int = 0) -> int:
        return fallback if remap == number else remap - (remap > number)

    def in_frame(frame: Frame) -> Frame:
        if not (isinstance(sprite := frame.picture, Sprite) and sprite.style):
            return frame
        style = replace(sprite.style, remap=renumbered(sprite.style.remap, Style().remap))
        return replace(frame, picture=replace(sprite, style=None if style == Style() else style))

    def in_frames(animation: Animation) -> Animation:
        return change_frames(animation, range(len(animation.frames)), in_frame)

    def in_spawns(stage: Stage) -> Stage:
        entries = tuple(
            replace(it, remap=renumbered(it.remap), dying_remap=renumbered(it.dying_remap))
            if isinstance(it, Spawn) and it.object == object_id
            else it
            for it in stage.entries
        )
        return stage if entries == stage.entries else replace(stage, entries=entries)

    owner = project.objects[object_id]
    owner = with_removed_remap_marked(project, owner, number)
    animations = Table(map(in_frames, owner.animations))
    count = len(owner.remaps)
    numbers = {old: renumbered(old) for old in range(1, count + 1) if old != number}
    fighter = owner.fighter and with_remaps_renumbered(owner.fighter, numbers, count)
    remaps = without(owner.remaps, number - 1)
    owner = replace(owner, remaps=remaps, animations=animations, fighter=fighter)
    stages = project.stages.put(*map(in_spawns, project.stages))
    return with_object(replace(project, stages=stages), owner)


def _cels_of(project: Project, obj: Object) -> dict[Id, SpriteFrame]:
    return {
        it: cel for it in images_of(obj) if (cel := read_sprite_frame(project, obj, Sprite(it)))
    }


def _with_one_palette(
    project: Project, conventions: Conventions, obj: Object, cels: dict[Id, SpriteFrame]
) -> tuple[Project, bytes]:
    palette, new_ids = palette_for([*cels.values()], may_lose=True), {}
    assert palette
    for image, cel in cels.items():
        path = conventions.asset_path(project, f"{splitext(image)[0]}.png")
        file = new_asset(project, path, as_png(cel, palette))
        project, new_ids[image] = replace(project, assets=project.assets.put(file)), file.id
    obj = rename_references(
        obj, lambda it: (it.kind is ResourceKind.ASSETS and new_ids.get(it.id)) or it.id
    )
    return with_object(project, replace(obj, palette=next(iter(new_ids.values())))), palette
