"""Menu actions for the selected sectors: heights, portals and box overrides."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.edits.level import overrides, portals
from editor.edits.level.sectors import move_ceiling, move_floor, reshape
from editor.edits.level.things import change_things, shifted
from editor.edits.paths import Refused, setting
from editor.level.tool import BIG_STEP
from editor.level.toolbox import Toolbox
from editor.widgets.actions import ActionSpec
from engine.model.heights import CLICK
from engine.model.level import Level
from engine.model.room import Room, Side
from engine.nav.build import navigation_of

_HEIGHT_KEYS = (
    ("Q", "Raise floor", move_floor, 1),
    ("A", "Lower floor", move_floor, -1),
    ("W", "Raise ceiling", move_ceiling, 1),
    ("S", "Lower ceiling", move_ceiling, -1),
)


def height_actions(toolbox: Toolbox) -> Iterator[ActionSpec]:
    document = toolbox.document

    def move(label: str, change: Callable[..., Room], clicks: int) -> None:
        if document.selection.cells:
            toolbox.reshape_selection(label, change, clicks=clicks)
        else:
            lift = partial(shifted, x=0, y=clicks * CLICK, z=0)
            toolbox.apply(
                "Move", partial(change_things, names=document.selection.things, change=lift)
            )

    def disabled_reason(change: Callable[..., Room]) -> str:
        moves_things = change is move_floor and document.level and document.selection.things
        return "" if moves_things else toolbox.sectors_disabled_reason()

    for modifier, clicks in (("", 1), ("Shift+", BIG_STEP)):
        for key, label, change, sign in _HEIGHT_KEYS:
            yield ActionSpec(
                f"height-{modifier}{key}",
                f"{label.title()} {clicks} Clicks" if modifier else label.title(),
                partial(move, label, change, sign * clicks),
                "Level/Heights",
                (modifier + key,),
                hint="Applies to the selected sectors."
                + (" Selected items move too." if change is move_floor else ""),
                disabled_reason=partial(disabled_reason, change),
                starts_group=key == "Q",
            )


def portal_actions(toolbox: Toolbox) -> Iterator[ActionSpec]:
    def open_through(*sides: Side) -> None:
        room, cells = toolbox.document.selection.room, toolbox.document.selection.cells

        def change(level: Level) -> Level:
            found = [portals.possible_openings(level, room, cells, side) for side in sides]
            if not any(found):
                raise Refused("No other room adjoins these sectors at the same height.")
            most = max(found, key=len)
            return portals.open_portals(level, room, most)

        toolbox.apply("Open portal", change)

    def close() -> None:
        selection = toolbox.document.selection
        toolbox.apply(
            "Close portal",
            partial(portals.close_portals, room_id=selection.room, cells=selection.cells),
        )

    action = partial(
        ActionSpec, menu="Level/Portals", disabled_reason=toolbox.sectors_disabled_reason
    )
    hint = "Open the selected sectors into the room beside, below or above them."
    yield action("portal", "Open Portal", partial(open_through, *Side), keys=("P",), hint=hint)
    for side in Side:
        yield action(
            f"portal-{side}",
            f"Open {side.capitalize()} Portal",
            partial(open_through, side),
            hint="Open a portal in this direction only.",
        )
    yield action(
        "portal-close",
        "Close Portal",
        close,
        keys=("Shift+P",),
        hint="Close the selected sectors' portals, on both sides.",
    )


def box_actions(toolbox: Toolbox) -> Iterator[ActionSpec]:
    document = toolbox.document

    def edit_boxes(label: str, change: Callable[..., Room], takes_part: bool) -> None:
        level, room, cells = document.level, document.room, set(document.selection.cells)
        assert level is not None and room is not None
        whole = overrides.cells_of_boxes(
            navigation_of(level, document.project.objects), room, cells
        )
        change = partial(change, whole=whole, **({"part": cells} if takes_part else {}))
        toolbox.apply(label, partial(reshape, room=room.id, change=change))

    def reset() -> None:
        room, cells = document.selection.room, document.selection.cells
        toolbox.apply(
            "Reset box overrides", partial(overrides.reset_overrides, room_id=room, cells=cells)
        )

    def rebuild_disabled_reason() -> str:
        is_imported = document.level and document.level.navigation
        return "" if is_imported else "Boxes and zones are already generated from the sectors."

    action = partial(
        ActionSpec, menu="Level/Boxes", disabled_reason=toolbox.sectors_disabled_reason
    )
    yield action(
        "box-merge",
        "Merge Boxes",
        partial(edit_boxes, "Merge boxes", overrides.merge_boxes, False),
        hint="Merge the boxes under the selected sectors into one.",
    )
    yield action(
        "box-split",
        "Split Box",
        partial(edit_boxes, "Split box", overrides.split_box, True),
        hint="Make the selected sectors a box of their own.",
    )
    yield action(
        "box-reset",
        "Reset Box Overrides",
        reset,
        hint="Remove the selected sectors' box and link overrides.",
    )
    yield action(
        "rebuild-boxes",
        "Rebuild Boxes and Zones",
        partial(toolbox.apply, "Rebuild boxes and zones", setting(navigation=None)),
        hint="Replace the imported boxes and zones with ones generated from the sectors.",
        disabled_reason=rebuild_disabled_reason,
    )
