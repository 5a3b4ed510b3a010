"""Edits of a stage's panels and background layers. Panels have letters, as in OpenBOR."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from string import ascii_lowercase as LETTERS

from msgspec.structs import replace

from editor.edits.existing_art import find_usable_image
from editor.edits.paths import Refused
from engine.model.art import Asset
from engine.model.backdrop import Layer, Panel
from engine.model.base import Id
from engine.model.project import Project
from engine.model.stage import Stage
from formats.conventions import Conventions
from formats.images import image_size, sprite_pixels
from formats.naming import new_asset, slug
from formats.sprites.frames import SpriteFrame
from formats.sprites.palettes import as_png, palette_for


def letter_of(panel: int) -> str:
    return chr(ord(LETTERS[0]) + panel)


def set_order(stage: Stage, letters: str) -> Stage:
    """Set the panel order from letters, as in OpenBOR's `order` command."""
    known, wanted = LETTERS[: len(stage.panels)], "".join(letters.lower().split())
    if not wanted or not set(wanted) <= set(known):
        raise Refused(f"The order is one or more of the panels' letters: {', '.join(known)}.")
    return replace(stage, order=tuple(map(known.index, wanted)))


def add_panels(
    project: Project, conventions: Conventions, stage: Stage, pictures: Sequence[Asset]
) -> Project:
    """Add panels at the stage's right end. Images of another size replace all existing panels."""
    size, *others = {image_size(each) for each in pictures}
    if others:
        raise Refused("All panels must be one size, and these images are not.")
    if size != stage.panel_size:
        stage = replace(stage, panels=(), order=(), panel_size=size)
    for picture in pictures:
        project, image = _import_image(project, conventions, picture)
        panels = stage.panels if Panel(image) in stage.panels else (*stage.panels, Panel(image))
        if len(panels) > len(LETTERS):
            raise Refused(f"A stage has at most {len(LETTERS)} different panels.")
        stage = replace(stage, panels=panels, order=(*stage.order, panels.index(Panel(image))))
    return replace(project, stages=project.stages.put(stage))


def add_layer(project: Project, conventions: Conventions, stage: Stage, picture: Asset) -> Project:
    """Add a background layer, in front of the other background layers."""
    project, image = _import_image(project, conventions, picture)
    layer = Layer(image, rows=1, cutout=any(not each.in_front for each in stage.layers))
    stage = replace(stage, layers=(*stage.layers, layer))
    return replace(project, stages=project.stages.put(stage))


def set_layer(stage: Stage, number: int, layer: Layer | None) -> Stage:
    """Replace the layer at index `number`, or remove it if `layer` is None."""
    before, after = stage.layers[:number], stage.layers[number + 1 :]
    return replace(stage, layers=(*before, *filter(None, [layer]), *after))


def _import_image(project: Project, conventions: Conventions, picture: Asset) -> tuple[Project, Id]:
    """Return the project with the image as an asset, converted if need be, and its id."""
    if own := find_usable_image(project, conventions, picture):
        return project, own.id
    frame = SpriteFrame(sprite_pixels(picture))
    content = as_png(frame, palette_for([frame], may_lose=conventions.indexes_sprites))
    path = conventions.asset_path(project, f"bgs/{slug(PurePosixPath(picture.id).stem)}.png")
    asset = new_asset(project, path, content)
    return replace(project, assets=project.assets.put(asset)), asset.id
