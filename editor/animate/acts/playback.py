"""Moving the playhead."""

from collections.abc import Iterator
from functools import partial

from editor.animate.desk import Desk
from editor.shell.actions import Act


def playback_acts(desk: Desk) -> Iterator[Act]:
    act = partial(Act, menu="Animate", obstacle=desk.why_no_frame)
    yield act(
        "preview",
        "Preview",
        desk.toggle_playing,
        keys=("Space",),
        icon="motion-play-outline",
        hint="Play this animation over and over.",
        is_on=lambda: desk.is_playing,
        starts_group=True,
    )
    yield act("previous-frame", "Previous Frame", partial(desk.step, -1), keys=("Left",))
    yield act("next-frame", "Next Frame", partial(desk.step, 1), keys=("Right",))
