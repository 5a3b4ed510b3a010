"""The README's pictures."""

from editor.shell.window import Window


def play(window: Window) -> None:
    recording = max(window.document.project.recordings, key=lambda it: it.ticks)
    window.play.session.replay(recording, recording.ticks // 2)
