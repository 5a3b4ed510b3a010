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
from editor.widgets.dialogs import choose, showing_errors
from editor.widgets.fields import Field, Heading, Number, ReadOnlyField, Text
from editor.widgets.file_dialogs import choose_file, choose_files
from engine.model.backdrop import Layer
from engine.model.base import natural_order
from engine.model.stage import Stage
from formats.images import image_size
from formats.sprites.frames import read_asset
from formats.sprites.reading import IMAGE_ENDINGS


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
            keyword="fglayer" if layer.in_front else "bglayer",
        )
