"""Adding, removing and rearranging frames."""

from collections.abc import Iterator
from functools import partial

from editor.animate.desk import Desk
from editor.shell.actions import Act
from formats.source import Feature


def frame_acts(desk: Desk) -> Iterator[Act]:
    def why_no_part() -> str:
        selection = desk.document.selection
        is_selected = selection.box or selection.transition is not None
        return "" if is_selected else "Select a box or a transition first."

    act = partial(Act, menu="Animate")
    yield act(
        "insert-frame",
        "Insert Frame",
        desk.duplicate_frame,
        keys=("Ins",),
        hint="Put a copy of this frame after it. Markers and ranges stay on their frames.",
        obstacle=partial(desk.why_no_frame, Feature.DELAYS),
    )
    yield act(
        "delete-frame",
        "Delete Frame",
        desk.delete_frame,
        keys=("Shift+Del",),
        obstacle=desk.why_no_deleting,
    )
    yield act(
        "delete-part",
        "Delete Box or Transition",
        desk.delete_selected,
        keys=("Del",),
        obstacle=why_no_part,
    )
