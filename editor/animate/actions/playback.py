"""Moving the playhead."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.playback import SPEEDS
from editor.widgets.actions import ActionSpec


def playback_acts(desk: AnimateContext) -> Iterator[ActionSpec]:
    document, playback = desk.document, desk.playback

    def go_to(frame: int) -> None:
        """Round from the end to the start, and the other way."""
        playback.stop()
        if animation := document.animation:
            document.select(frame=frame % len(animation.frames))

    def step(by: int) -> None:
        go_to(document.selection.frame + by)

    def slow_down() -> None:
        playback.set_speed(SPEEDS[(SPEEDS.index(playback.speed) + 1) % len(SPEEDS)])

    act = partial(ActionSpec, menu="Animate/Preview", disabled_reason=desk.why_no_frame)
    yield act(
        "preview",
        "Preview",
        playback.toggle,
        keys=("Space",),
        hint="Play the selected frames, or else all, with their sounds.",
        is_on=lambda: playback.is_on,
    )
    yield act(
        "loop-preview",
        "Loop Preview",
        lambda: setattr(playback, "loops", not playback.loops),
        keys=("L",),
        hint="At the end, go back to the loop point or the start.",
        is_on=lambda: playback.loops,
    )
    yield act(
        "slow-motion",
        "Slow Motion",
        slow_down,
        keys=("Shift+Space",),
        hint="Preview at a half, a quarter or a tenth of the speed, and then at full speed again.",
    )
    for title, run, keys, where in (
        ("Previous", partial(step, -1), ("Left",), "back one frame"),
        ("Next", partial(step, 1), ("Right",), "on one frame"),
        ("First", partial(go_to, 0), ("Up", "Home"), "to the start"),
        ("Last", partial(go_to, -1), ("Down", "End"), "to the end"),
    ):
        yield act(
            f"{title.lower()}-frame",
            f"{title} Frame",
            run,
            keys=keys,
            hint=f"Move the playhead {where}.",
            starts_group=title == "Previous",
        )
