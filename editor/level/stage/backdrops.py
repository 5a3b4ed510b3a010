"""Importing a stage's panels and background layers, and their inspector fields."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.edits.existing_art import with_new_files
from editor.edits.level import backdrops
from editor.edits.paths import in_stage
from editor.level.stage.forms import BLENDS, StageForm
from editor.render.water import SHEARED
from editor.widgets.dialogs import choose, showing_errors
from editor.widgets.fields import Field, Heading, Number, ReadOnlyField, Text
from editor.widgets.file_dialogs import choose_file, choose_files
from engine.model.backdrop import Layer
from engine.model.base import natural_order
from engine.model.stage import Stage
from formats.images import image_size
from formats.sprites.frames import read_asset
from formats.sprites.reading import IMAGE_ENDINGS

_KINDS = {"bglayer": "Behind everything", "fglayer": "With the front panels", "layer": "At a Z"}
_AT_ANY_DEPTH = ("fglayer", "layer")
_WATERS = {0: "None", 1: "Waves, top still", 2: "Waves", SHEARED: "Perspective"}
_LOWEST = -99999


def import_panels(document: Document, parent: QWidget) -> None:
    paths = choose_files(parent, "Add panels", "Pictures", IMAGE_ENDINGS)
    if not paths or (stage := document.stage) is None:
        return
    with showing_errors(parent, "added"):
        pictures = [
            read_asset(path) for path in sorted(paths, key=lambda it: natural_order(it.name))
        ]
        project = with_new_files(document.project, document.source, paths)
        added = backdrops.add_panels(project, document.conventions, stage, pictures)
        old, new = ("{} by {}".format(*it) for it in (stage.panel_size, image_size(pictures[0])))
        question = f"All panels must be one size. The stage's are {old}, and these are {new}."
        if old == new or choose(parent, question, "Replace Its Panels"):
            document.apply("Add panels", lambda _: added)
            document.select_only()


def import_layer(document: Document, parent: QWidget) -> None:
    path = choose_file(parent, "Add layer", "Pictures", IMAGE_ENDINGS)
    if path and (stage := document.stage):
        with showing_errors(parent, "added"):
            project = with_new_files(document.project, document.source, [path])
            added = backdrops.add_layer(project, document.conventions, stage, read_asset(path))
            document.apply("Add layer", lambda _: added)
            document.select_only()


def backdrop_fields(document: Document, stage: Stage) -> Iterator[Field]:
    def reorder(letters: str) -> None:
        edit = partial(backdrops.set_order, letters=letters)
        document.apply("Change panel order", in_stage(stage.id, edit))

    def set_layer(label: str, number: int, layer: Layer | None) -> None:
        edit = partial(backdrops.set_layer, number=number, layer=layer)
        document.apply(label, in_stage(stage.id, edit))

    def set_speed(number: int, percent: float) -> None:
        set_layer(
            "Change layer", number, replace(stage.layers[number], lag_x=(100 - percent) / 100)
        )

    yield Heading("Panels")
    yield Text(
        "Order",
        value="".join(map(backdrops.letter_of, stage.order)),
        set=reorder,
        hint="The panels' letters from left to right. A letter can be repeated or left out.",
        keyword="order",
    )
    yield ReadOnlyField("Length", f"{stage.width} px")
    for number, panel in enumerate(stage.panels):
        yield ReadOnlyField(backdrops.letter_of(number), PurePosixPath(panel.image).name)
    if stage.layers:
        yield Heading("Layer scroll speeds")
    for number, layer in enumerate(stage.layers):
        side = "In front of" if layer.in_front else "Behind"
        yield Number(
            PurePosixPath(layer.image).stem,
            value=round(100 - 100 * layer.lag_x),
            set=partial(set_speed, number),
            remove=partial(set_layer, "Remove layer", number, None),
            unit="%",
            hint=f"{side} the panels. At 100 it scrolls with them, and at 0 it stands still.",
            keyword=layer.kind,
            disabled_reason="OpenBOR fixes the speed of water." if layer.kind == "water" else "",
        )


def layer_fields(document: Document, stage: Stage) -> Iterator[Field]:
    """Yield the other numbers of each layer, under its name."""

    def change(number: int, field: str, value: object) -> None:
        layer = replace(stage.layers[number], **{field: value})
        layer = layer if layer.kind in _AT_ANY_DEPTH else replace(layer, z=0)
        edit = partial(backdrops.set_layer, number=number, layer=layer)
        document.apply("Change layer", in_stage(stage.id, edit))

    for number, layer in enumerate(stage.layers):
        yield Heading(f"Layer {PurePosixPath(layer.image).stem}")
        yield from _layer_numbers(layer, StageForm(layer, partial(change, number)))


def _layer_numbers(layer: Layer, form: StageForm) -> Iterator[Field]:
    kind = layer.kind
    if kind == "water":
        yield form.number("amplitude", "Wave height", kind, 1, unit="px")
        return
    if kind != "background":
        yield form.choice("kind", "Drawn", kind, _KINDS)
    if kind in _AT_ANY_DEPTH:
        hint = "Greater is nearer. An fglayer's counts from the front panels, at Maximum Z + 50."
        yield form.number("z", "Layer Z", kind, _LOWEST, hint=hint)
    yield form.number("x", "Offset X", kind, _LOWEST, unit="px")
    yield form.number("y", "Offset Y", kind, _LOWEST, unit="px")
    yield form.number("columns", "Repeat X", kind, -1, at_lowest="Endless")
    yield form.number("rows", "Repeat Y", kind, -1, at_lowest="Endless")
    yield form.toggle("cutout", "Transparent", kind, "Leaves out the image's first colour.")
    yield form.choice("blend", "Blend", kind, BLENDS)
    yield form.percentage("speed_ratio", "Drift", kind, "How much bgspeed moves it.")
    yield form.toggle("quakes", "Quakes", kind)
    yield form.choice("water", "Water", kind, _WATERS)
    if layer.water == SHEARED:
        yield form.percentage("amplitude", "Top scale", kind)
        yield form.percentage("wavelength", "End scale", kind)
    elif layer.water:
        yield form.number("amplitude", "Wave height", kind, unit="px")
        yield form.number("wavelength", "Wavelength", kind, unit="px")
        yield form.percentage("wave_speed", "Wave speed", kind)
