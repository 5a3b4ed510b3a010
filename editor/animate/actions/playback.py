"""Actions that preview the animation and move the playhead."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.playback import SPEEDS
from editor.widgets.actions import ActionSpec


def playback_actions(context: AnimateContext) -> Iterator[ActionSpec]:
    document, playback = context.document, context.playback

    def go_to(frame: int) -> None:
        """Move the playhead, wrapping round at both ends."""
        playback.stop()
        if animation := document.animation:
            document.select(frame=frame % len(animation.frames))

    def step(by: int) -> None:
        go_to(document.selection.frame + by)

    def slow_down() -> None:
        playback.set_speed(SPEEDS[(SPEEDS.index(playback.speed) + 1) % len(SPEEDS)])

    spec = partial(
        ActionSpec, menu="Animate/Preview", disabled_reason=context.frame_disabled_reason
    )
    yield spec(
        "preview",
        "Preview",
        playback.toggle,
        keys=("Space",),
        hint="Play the selected frames, or else all, with their sounds.",
        is_checked=lambda: playback.is_on,
    )
    yield spec(
        "loop-preview",
        "Loop Preview",
        lambda: setattr(playback, "loops", not playback.loops),
        keys=("L",),
        hint="At the end, go back to the loop point or the start.",
        is_checked=lambda: playback.loops,
    )
    yield spec(
        "slow-motion",
        "Slow Motion",
        slow_down,
        keys=("Shift+Space",),
        hint="Preview at a half, a quarter or a tenth of the speed, and then at full speed again.",
    )
    for title, run, keys, where in (
        ("Previous", partial(step, -1), ("Left",), "back one frame"),
        ("Next", partial(step, 1), ("Right",), "forward one frame"),
        ("First", partial(go_to, 0), ("Up", "Home"), "to the start"),
        ("Last", partial(go_to, -1), ("Down", "End"), "to the end"),
    ):
        yield spec(
            f"{title.lower()}-frame",
            f"{title} Frame",
            run,
            keys=keys,
            hint=f"Move the playhead {where}.",
            starts_group=title == "Previous",
        )
