"""The picture of the tester's tutorial."""

from functools import partial

from editor.app.window import Window
from editor.edits.level.sectors import move_floor, reshape
from editor.edits.paths import in_level


def failure(window: Window) -> None:
    lower = partial(move_floor, cells=[(2, 7), (3, 7), (4, 7)], clicks=-8)
    window.document.apply("Lower", in_level("tomb", partial(reshape, room="gallery", change=lower)))
    window.acts["run-tests"].trigger()
    window.play.session.seek(window.play.session.game.tick - 38)
