"""Giving a stage of format version 1 the fields that only its text held then."""

from typing import TypeVar

from msgspec.structs import replace

from engine.model.backdrop import Layer
from engine.model.base import Frozen, Table
from engine.model.project import Project
from engine.model.stage import Entrance, Entry, Patch, Setting, Spawn, Stage
from formats.openbor.project_files import ProjectFiles
from formats.openbor.source_text import encode_source
from formats.openbor.write_stage import as_written

Part = TypeVar("Part", bound=Frozen)

_IN_VERSION_1: dict[type, str] = {
    Stage: """id name screen far near direction scroll_speed camera_x camera_z camera_follows_jumps
        gravity fastest_fall fastest_rise time hides_clock goal lives drops_enemies_in
        respawn_fells_enemies lands_throws entrances panel_size panels order front_panels source""",
    Spawn: """id at object x z y faces_right alias health health_for_two remap item weapon boss
        aggression least_players item_least_players dying_remap dying_slowly dying_fast""",
    Layer: "image lag_x lag_z x y gap_x gap_y columns rows cutout blend",
    Patch: "id x z far_left near_left far_right near_right depth height",
}
"""The fields that may have been edited, and so count more than the text."""


def with_newer_fields(project: Project, stage: Stage) -> Stage:
    """Return the stage with its own values, and the text's for all that version 1 lacked."""
    files = ProjectFiles(project)
    read = as_written(stage, files.lines_of(encode_source(stage.source), (stage.id,)), files)
    is_two_way = read.direction == {"in": "inout", "out": "outin"}.get(stage.direction)
    unlisted = [n for n, it in enumerate(read.entrances) if it == Entrance(y=-1)]
    return replace(
        _merged(stage, read),
        direction=read.direction if is_two_way else stage.direction,
        entrances=tuple(
            read.entrances[n] if n in unlisted and it == Entrance() else it
            for n, it in enumerate(stage.entrances)
        ),
        walls=Table(_merged(it, read.walls.get(it.id)) for it in stage.walls),
        holes=Table(_merged(it, read.holes.get(it.id)) for it in stage.holes),
        layers=_layers(stage, read),
        entries=_entries(stage, read),
    )


def _merged(old: Part, read: Part | None) -> Part:
    if read is None or type(read) is not type(old) or type(old) not in _IN_VERSION_1:
        return old
    return replace(read, **{name: getattr(old, name) for name in _IN_VERSION_1[type(old)].split()})


def _layers(stage: Stage, read: Stage) -> tuple[Layer, ...]:
    """Return the stage's layers, each with the rest of its line, and the text's `water`."""
    unused, layers = [it for it in read.layers if it.kind != "water"], []
    for layer in stage.layers:
        if same := next((it for it in unused if it.image == layer.image), None):
            unused.remove(same)
        layers.append(_merged(layer, same))
    for place, layer in enumerate(read.layers):
        if layer.kind == "water":
            layers.insert(place, layer)
    return tuple(layers)


def _entries(stage: Stage, read: Stage) -> tuple[Entry, ...]:
    """Return the stage's entries, with each new kind behind the entry that it follows."""
    written = {it.id: it for it in read.entries}
    entries, place = [_with_details(it, written.get(it.id)) for it in stage.entries], 0
    for entry in read.entries:
        ids = [it.id for it in entries]
        if entry.id in ids:
            place = ids.index(entry.id) + 1
        elif isinstance(entry, Setting) or (isinstance(entry, Spawn) and entry.is_stray):
            entries.insert(place, entry)
            place += 1
    return tuple(entries)


def _with_details(old: Entry, read: Entry | None) -> Entry:
    if not (isinstance(old, Spawn) and isinstance(read, Spawn)):
        return old
    spawn = _merged(old, read)
    # Version 1 did not know the commands for three and four players.
    if read.least_players > 2:
        spawn = replace(spawn, least_players=read.least_players)
    if read.item_least_players > 2:
        spawn = replace(spawn, item=read.item, item_least_players=read.item_least_players)
    return spawn
