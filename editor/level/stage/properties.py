"""The inspector's fields for a stage and its parts."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict, replace

from editor.descriptions import describe_entry
from editor.document.document import Document
from editor.edits.level.stages import change_part, part_of
from editor.edits.paths import in_stage, setting
from editor.level.properties.rooms import game_title_fields
from editor.level.stage.backdrops import backdrop_fields, layer_fields
from editor.level.stage.entry_fields import entry_fields, music_fields
from editor.level.stage.forms import StageForm
from editor.widgets.fields import Button, Field, Heading, Note, Text
from engine.model.stage import BaseMap, Patch, Stage
from formats.source import Feature

_PATCH = {
    "x": "X",
    "z": "Z",
    "far_left": "Upper left",
    "near_left": "Lower left",
    "far_right": "Upper right",
    "near_right": "Lower right",
    "depth": "Depth",
    "height": "Height",
}
_BASE_MAP = {
    "x": "X",
    "z": "Z",
    "width": "Width",
    "depth": "Depth",
    "left_height": "Left height",
    "right_height": "Right height",
}
_DIRECTIONS = {
    "right": "Right",
    "left": "Left",
    "both": "Right, can go back",
    "leftright": "Left, can go back",
    **{way: way.capitalize() for way in ("up", "down", "in", "out")},
    "inout": "In, can go back",
    "outin": "Out, can go back",
}
_GOALS = {0: "No enemies left", 1: "No enemies or items", 2: "Never"}
_FACINGS = {0: "Either way", 1: "Right", 2: "Left", 3: "The way it scrolls"}
_ROCKS = {0: "None", 1: "Boat", 2: "Train", 3: "Van"}
_RULES = (
    ("hides_clock", "Hide timer", "notime", "The timer still runs."),
    ("keeps_time", "Keep timer", "noreset", "A wait or a new life does not reset the timer."),
    ("bars_specials", "No specials", "type", "Players cannot use special moves."),
    ("bars_damage", "No damage", "type", "Hits take no health from players."),
    ("bars_player_hits", "No PvP hits", "nohit", "Players cannot hit each other."),
    ("keeps_speed", "No slowdown", "noslow", "The last boss's defeat is not in slow motion."),
    ("ends_in_wall", "End wall", "blocked", "A slanted wall closes the right end."),
    ("ends_in_hole", "End hole", "endhole", "A slanted hole lies at the right end."),
)
_LOWEST = -99999


def stage_fields(document: Document) -> Iterator[Field]:
    stage, project = document.stage, document.project
    assert stage is not None
    part = part_of(stage, min(document.selection.things, default=""))
    if part is None:
        yield from _stage_settings(document, stage)
        return

    def apply(label: str, fields: dict[str, object]) -> None:
        document.apply(label, in_stage(stage.id, partial(change_part, name=part.id, fields=fields)))

    form = StageForm(part, lambda field, value: apply(_label(field), {field: value}))
    if isinstance(part, Patch):
        yield from _patch_fields(part, "wall" if part.id in stage.walls else "hole", form, apply)
    else:
        yield Heading(describe_entry(project, part))
        yield from entry_fields(project, stage, part, form)


def _label(field: str) -> str:
    return f"Change {field.replace('_', ' ')}"


def _patch_fields(
    patch: Patch, keyword: str, form: StageForm, apply: Callable[[str, dict[str, object]], None]
) -> Iterator[Field]:
    yield Heading(keyword.capitalize())
    for field, label in _PATCH.items():
        yield form.number(field, label, keyword, _LOWEST, unit="px")
    yield form.number("kind", "Type", keyword, _LOWEST, hint="A number for scripts to read.")
    if keyword == "hole" and not patch.has_size:
        yield Note(
            "This hole has no size, so nothing falls into it in OpenBOR 4. "
            "The dashed outline is the size that older versions gave it."
        )
        yield Button("Use That Size", run=partial(apply, "Size hole", asdict(patch.as_shown)))


def _stage_settings(document: Document, stage: Stage) -> Iterator[Field]:
    def change(field: str, value: object) -> None:
        document.apply(_label(field), in_stage(stage.id, setting(**{field: value})))

    def rename(name: str) -> None:
        document.apply("Rename stage", in_stage(stage.id, setting(name=name.strip() or stage.name)))

    form, project = StageForm(stage, change), document.project
    yield Heading("Stage")
    yield Text(
        "Name", value=stage.name, set=rename, disabled_reason=document.cannot_store(Feature.LEVELS)
    )
    yield from game_title_fields(document)
    yield form.choice("direction", "Direction", "direction", _DIRECTIONS)
    hint = "Entities walk between the two dashed lines. A module sets this in levels.txt."
    yield form.number("far", "Minimum Z", "z", 1, stage.near, unit="px", hint=hint)
    yield form.number("near", "Maximum Z", "z", stage.far, unit="px", hint=hint)
    hint = "The timer counts down by one every two seconds."
    yield form.number("time", "Time limit", "settime", 0, 100, at_lowest="No limit", hint=hint)
    yield form.choice("goal", "Ends when", "type", _GOALS)
    yield from backdrop_fields(document, stage)
    yield Heading("Look and sound")
    hint = "At 100% the background drifts by 27 pixels a second."
    yield form.percentage("background_speed", "Drift left", "bgspeed", hint)
    yield form.percentage("background_rise", "Drift up", "vbgspeed", hint)
    yield form.choice("rock", "Rocking", "rock", _ROCKS)
    yield form.toggle("has_mirror", "Mirror", "mirror", "Reflects fighters behind the panels.")
    yield from music_fields(project, form, "music", stage.music, "Music", "music")
    yield from music_fields(
        project, form, "boss_music", stage.boss_music, "Boss music", "bossmusic"
    )
    yield Heading("Rules")
    yield form.choice("facing", "Players face", "facing", _FACINGS)
    yield form.number("weapon", "Weapon", "setweap", at_lowest="None")
    yield from (form.toggle(*rule) for rule in _RULES)
    yield from layer_fields(document, stage)
    yield from _base_map_fields(stage, change)
    for hook in stage.scripts:
        yield Note(f"{hook.event}: {hook.file or 'written in the level'}")
    if stage.unsimulated:
        yield Note(f"Kept, but not simulated: {', '.join(stage.unsimulated)}.")
    yield Note("Select a part to edit it. To add a spawn, choose an object and click the stage.")


def _base_map_fields(stage: Stage, change: Callable[[str, object], None]) -> Iterator[Field]:
    maps = stage.base_maps

    def put(number: int, *new: BaseMap) -> None:
        change("base_maps", (*maps[:number], *new, *maps[number + 1 :]))

    def change_map(number: int, field: str, value: object) -> None:
        put(number, replace(maps[number], **{field: value}))

    for number, base_map in enumerate(maps):
        yield Heading(f"Base map {number + 1}")
        form = StageForm(base_map, partial(change_map, number))
        for field, label in _BASE_MAP.items():
            least = 0 if field in ("width", "depth") else _LOWEST
            yield form.number(field, label, "basemap", least, unit="px")
        yield Button("Remove Base Map", run=partial(put, number))
    slope = BaseMap(stage.screen[0] // 2, stage.near, 100, stage.near - stage.far, 0, 30)
    yield Button("Add Base Map", run=partial(put, len(maps), slope), hint="Adds a slope.")
