"""Exporting a whole module, as a folder or a pak."""

from copy import copy
from functools import partial
from pathlib import Path

from formats.exporter import Cargo, Exporter
from formats.openbor.pak import PAK_ENDING
from formats.openbor.source import OpenBorSource
from formats.progress import Progress


def _write(cargo: Cargo, path: Path, progress: Progress, as_pak: bool) -> None:
    if isinstance(cargo.source, OpenBorSource):
        copy(cargo.source).write(cargo.project, path, as_pak)
    else:
        OpenBorSource.export(cargo.project, path, as_pak)


def _obstacle(cargo: Cargo) -> str:
    return "OpenBOR plays stages, and these are levels of rooms." if cargo.project.levels else ""


MODULE_FOLDER = Exporter(
    "openbor",
    "OpenBOR module, as a folder",
    "A data folder to go on working in with other tools.",
    (),
    partial(_write, as_pak=False),
    _obstacle,
)
MODULE_PAK = Exporter(
    "pak",
    "OpenBOR module, as a .pak",
    "One file to put into OpenBOR's Paks folder and play.",
    (PAK_ENDING,),
    partial(_write, as_pak=True),
    _obstacle,
)
