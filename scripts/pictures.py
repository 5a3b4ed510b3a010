"""Makes the README's picture from the tomb sample: `python -m scripts.pictures`."""

import os
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.edits.paths import in_level, in_trigger
from editor.edits.triggers import aim_at, paint_trigger
from editor.locations import FIRST_SAMPLE, open_location
from editor.shell.theme import apply_theme
from editor.shell.window import Window
from engine.model.recording import Hold, Recording, Setup
from engine.model.trigger import TriggerKind

DOCS = Path(__file__).resolve().parents[1] / "docs"


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    apply_theme(QApplication([]))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, tempfile.mkdtemp())
    window = Window(open_location(FIRST_SAMPLE))
    window.show()
    document, session = window.document, window.play.session
    pad = partial(paint_trigger, identifier="pad", kind=TriggerKind.PAD, room="hall")
    document.apply("Paint", in_level("tomb", partial(pad, cells=[(4, 6), (5, 6), (6, 6)])))
    document.apply("Aim", in_trigger("tomb", "pad", partial(aim_at, item="door-1")))
    document.select(trigger="pad")
    moves = ((40, {"forward"}), (120, set()), (52, {"forward"}), (12, {"forward", "jump"}))
    inputs = tuple(Hold(frozenset(buttons), ticks) for ticks, buttons in moves)
    recording = Recording("", "", Setup("tomb"), inputs)
    session.replay(recording, recording.ticks)
    QTest.qWait(300)
    window.grab().save(str(DOCS / "play.png"))
    document.load(open_location(FIRST_SAMPLE))  # so that closing has nothing to ask about
    window.close()


if __name__ == "__main__":
    main()
