"""The README's pictures. Moments are found by events, since the recordings may be made again."""

from editor.app.window import Window
from engine.model.events import EventKind


def play(window: Window) -> None:
    _replay_until(window, EventKind.MOOD, number=3, ticks_later=60)
    window.acts["overlay-minds"].trigger()


def street(window: Window) -> None:
    _replay_until(window, EventKind.HIT, number=4, ticks_later=6)
    for overlay in ("bodies", "attacks"):
        window.acts[f"overlay-{overlay}"].trigger()


def _replay_until(window: Window, kind: EventKind, number: int, ticks_later: int) -> None:
    session = window.play.session
    recording = max(window.document.project.recordings, key=lambda it: it.ticks)
    session.replay(recording, recording.ticks // 4)
    ticks = [event.tick for event in session.history.events if event.kind is kind]
    session.seek(ticks[number - 1] + ticks_later)
