"""Menu actions for a stage: add, duplicate and delete walls, holes, entries and backgrounds."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from editor.edits.level import stages
from editor.edits.paths import in_stage, new_id
from editor.level import icons
from editor.level.stage.backdrops import import_layer, import_panels
from editor.level.stage.view import StageView
from editor.widgets.actions import ActionSpec
from engine.model.base import Id, tag_of
from engine.model.stage import Blockade, Entry, Group, LightChange, Limit, MusicChange, Stage, Wait

_SETTINGS: tuple[tuple[Entry, str, str], ...] = (
    (Limit("", most=1000), "Scroll Limit", "keeps the screen between two positions"),
    (Blockade(""), "Blockade", "keeps the screen from scrolling back"),
    (MusicChange(""), "Music Change", "starts another track"),
    (LightChange("", x=128), "Light", "sets the direction of gfxshadows"),
)


def stage_actions(view: StageView) -> Iterator[ActionSpec]:
    document = view.toolbox.document

    def add(kind: str, make: Callable[[Stage, Id], Stage]) -> None:
        name = new_id(kind)
        document.apply(
            f"Add {kind}", in_stage(document.selection.level, lambda stage: make(stage, name))
        )
        document.select_only(things=frozenset([name]))

    def scroll_position(stage: Stage) -> int:
        return round(abs(min(max(view.middle(), 0), stage.width) - stage.camera_at(0)))

    def delete() -> None:
        remove = partial(stages.remove_parts, part_ids=document.selection.things)
        document.apply("Delete", in_stage(document.selection.level, remove))

    def duplicate() -> None:
        name, copy = min(document.selection.things), new_id("part")
        copying = partial(stages.copy_part, name=name, copy=copy)
        document.apply("Duplicate", in_stage(document.selection.level, copying))
        document.select_only(things=frozenset([copy]))

    def part_disabled_reason() -> str:
        return (
            ""
            if document.stage and document.selection.things
            else "Select a wall, hole or entry first."
        )

    def toggle_front() -> None:
        view.shows_front = not view.shows_front

    def wall(stage: Stage, name: Id) -> Stage:
        return stages.add_wall_or_hole(stage, name, view.middle(), True)

    def hole(stage: Stage, name: Id) -> Stage:
        return stages.add_wall_or_hole(stage, name, view.middle(), False)

    def wait(stage: Stage, name: Id) -> Stage:
        return stages.add_entry(stage, Wait(name, scroll_position(stage)))

    def group(stage: Stage, name: Id) -> Stage:
        return stages.add_entry(stage, Group(name, scroll_position(stage), 2, 3))

    def setting(blank: Entry, stage: Stage, name: Id) -> Stage:
        return stages.add_entry(stage, replace(blank, id=name, at=scroll_position(stage)))

    action = partial(ActionSpec, menu="Level/Stage", is_shown=lambda: document.stage is not None)
    for kind, make, icon, what in (
        ("wall", wall, icons.WALL, "blocks movement, and can be stood on"),
        ("hole", hole, icons.HOLE, "is a pit that entities fall into"),
        ("wait", wait, icons.BY_TYPE[Wait], "stops the scrolling until no enemy is left"),
        ("group", group, icons.BY_TYPE[Group], "limits how many enemies fight at once"),
    ):
        yield action(
            f"stage-{kind}",
            f"Add {kind.capitalize()}",
            partial(add, kind, make),
            icon=icon,
            hint=f"A {kind} {what}. It goes in the middle of the view.",
        )
    for blank, title, what in _SETTINGS:
        yield action(
            f"stage-{tag_of(blank)}",
            f"Add {title}",
            partial(add, tag_of(blank), partial(setting, blank)),
            hint=f"An entry that {what}, once the screen has scrolled to the middle of the view.",
        )
    yield action(
        "stage-panels",
        "Add Panels",
        partial(import_panels, document, view),
        icon="panorama-outline",
        hint="Add panel images, all of one size, to the end of the stage.",
        starts_group=True,
    )
    yield action(
        "stage-layer",
        "Add Layer",
        partial(import_layer, document, view),
        icon="image-filter-hdr",
        hint="Add a bglayer: an image that repeats behind the panels and scrolls more slowly.",
    )
    yield action(
        "stage-front",
        "Front Layers",
        toggle_front,
        icon="layers-outline",
        hint="Show the front panels and foreground layers.",
        is_checked=lambda: view.shows_front,
    )
    yield action(
        "stage-duplicate",
        "Duplicate Part",
        duplicate,
        keys=("Ctrl+D",),
        hint="Copy the selected wall, hole or entry.",
        disabled_reason=part_disabled_reason,
    )
    yield action(
        "stage-delete",
        "Delete Part",
        delete,
        keys=("Del",),
        hint="Delete the selected wall, hole or entry.",
        disabled_reason=part_disabled_reason,
    )
