"""The timeline with its toolbar of playback and frame actions."""

from PySide6.QtWidgets import QLabel

from editor.animate.bars import ToolBarPane, toolbar_combo_box
from editor.animate.context import AnimateContext
from editor.animate.playback import SPEEDS
from editor.animate.timeline.view import Timeline
from editor.edits.objects.sequences import length_of
from editor.widgets.actions import ActionRegistry

_TRANSPORT = {
    "first-frame": "skip-previous",
    "previous-frame": "chevron-left",
    "preview": "play",
    "next-frame": "chevron-right",
    "last-frame": "skip-next",
    "loop-preview": "repeat",
}
_EDITS = {
    "insert-frame": ("table-column-plus-after", "Insert"),
    "delete-frame": ("table-column-remove", "Delete"),
    "reverse-frames": ("swap-horizontal-bold", "Reverse"),
    "retime-frames": ("timer-outline", "Retime"),
    "mirror-poses": ("flip-horizontal", "Mirror"),
    "interpolate-poses": ("vector-line", "Interpolate"),
}


class TimelinePane(ToolBarPane):
    """The timeline of the selected animation, under a toolbar of playback and frame actions."""

    def __init__(self, context: AnimateContext, timeline: Timeline) -> None:
        super().__init__()
        self.fill_with(timeline)
        self._context, self._timeline = context, timeline
        self._readout = QLabel()
        self.speeds = toolbar_combo_box("Preview speed", "Slow the preview down.")
        self.speeds.addItems([f"{speed:.0%}" for speed in SPEEDS])
        self.speeds.activated.connect(lambda row: context.playback.set_speed(SPEEDS[row]))

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        for name, glyph in _TRANSPORT.items():
            self.bar.add(registry[name], glyph)
        self.bar.addWidget(self.speeds)
        self.bar.addSeparator()
        for name, look in _EDITS.items():
            self.bar.add(registry[name], *look)
        self.bar.addSeparator()
        self.bar.add(registry["timeline-out"], "magnify-minus-outline")
        self.bar.add(registry["timeline-in"], "magnify-plus-outline")
        self.bar.add_readout(self._readout, "000 frames, 0.00 s")
        in_menu = ("cut-frames", "copy-frames", "paste-frames", *_EDITS, "carry", "fit-body")
        self._timeline.frame_actions = [registry[each] for each in in_menu]

    def refresh(self) -> None:
        self._timeline.refresh()
        self.speeds.setCurrentIndex(SPEEDS.index(self._context.playback.speed))
        self._readout.setText(self._time_readout())

    def _time_readout(self) -> str:
        document = self._context.document
        obj, animation, selection = document.object, document.animation, document.selection
        if not (obj and animation and animation.frames):
            return ""
        spans = (range(selection.frame), range(len(animation.frames)), selection.frames)
        now, whole, picked = (length_of(animation, each) / obj.tick_rate for each in spans)
        count = len(selection.frames)
        return f"{count} frames, {picked:.2f} s" if count > 1 else f"{now:.2f} of {whole:.2f} s"
