"""The timeline, under the buttons that play and edit its frames."""

from editor.animate.act_bar import BarredPane, bar_choice
from editor.animate.desk import Desk
from editor.animate.playback import SPEEDS
from editor.animate.timeline.view import Timeline
from editor.edits.sequences import length_of
from editor.shell.actions import Registry

_TRANSPORT = {
    "first-frame": "skip-backward",
    "previous-frame": "skip-previous",
    "preview": "play-pause",
    "next-frame": "skip-next",
    "last-frame": "skip-forward",
    "loop-preview": "repeat",
}
_EDITS = {
    "insert-frame": "table-column-plus-after",
    "delete-frame": "table-column-remove",
    "reverse-frames": "swap-horizontal-bold",
    "retime-frames": "timer-outline",
    "mirror-poses": "flip-horizontal",
    "interpolate-poses": "vector-line",
}
_ZOOMS = {"timeline-out": "magnify-minus-outline", "timeline-in": "magnify-plus-outline"}


class TimelinePane(BarredPane):
    def __init__(self, desk: Desk, timeline: Timeline) -> None:
        super().__init__(timeline)
        self._desk, self._timeline = desk, timeline
        self.speeds = bar_choice("Preview speed")
        self.speeds.addItems([f"{speed:.0%} speed" for speed in SPEEDS])
        self.speeds.activated.connect(lambda row: desk.playback.set_speed(SPEEDS[row]))

    def place_acts(self, registry: Registry) -> None:
        self.bar.add_acts(registry, _TRANSPORT)
        self.bar.addWidget(self.speeds)
        self.bar.add_acts(registry, _EDITS)
        self.bar.add_acts(registry, _ZOOMS)
        self.bar.add_readout(self.readout, "000 frames selected, 00.00 s      00.00 of 00.00 s")
        in_menu = ("cut-frames", "copy-frames", "paste-frames", *_EDITS, "carry", "fit-body")
        self._timeline.frame_actions = [registry[each] for each in in_menu]

    def refresh(self) -> None:
        self._timeline.refresh()
        self.speeds.setCurrentIndex(SPEEDS.index(self._desk.playback.speed))
        self.readout.setText(self._timing())

    def _timing(self) -> str:
        document = self._desk.document
        kind, animation, selection = document.object, document.animation, document.selection
        if not (kind and animation and animation.frames):
            return ""
        spans = (range(selection.frame), range(len(animation.frames)), selection.frames)
        now, whole, picked = (length_of(animation, each) / kind.tick_rate for each in spans)
        count = len(selection.frames)
        several = f"{count} frames selected, {picked:.2f} s      " if count > 1 else ""
        return f"{several}{now:.2f} of {whole:.2f} s"
