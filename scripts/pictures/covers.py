"""Renders the samples' cover images for the welcome screen."""

from typing import NamedTuple

from PIL import Image, ImageOps
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editor.app.window import Window
from editor.help.paths import sample_cover_path
from editor.help.welcome import COVER
from editor.locations import SAMPLE_PREFIX, open_location
from editor.play.screen import Screen
from editor.play.session import Session
from editor.render import offscreen
from editor.widgets.viewport import to_qimage
from engine.model.recording import Recording


class Moment(NamedTuple):
    """A tick of a recording, found by what the hero does, so that it survives a new recording."""

    recording: str
    share: float
    """How far through the recording the search begins."""
    animation: str
    delay: int
    """The ticks from the start of that animation."""


MOMENTS = {
    "tomb": Moment("start-to-exit", 0.67, "fall", -17),
    "temple": Moment("start-to-exit", 0, "wade to run", 52),
    "street": Moment("start-to-finish", 0.23, "attack3", 30),
}
_BELOW_THE_SCORE = (0.5, 0.8)


def save_covers(window: Window) -> None:
    for name, moment in MOMENTS.items():
        window.document.load(open_location(SAMPLE_PREFIX + name))
        recording = window.document.project.recordings[moment.recording]
        window.play.session.replay(recording, _tick_of(window.play.session, recording, moment))
        picture = _capture(window.play.session.screen)
        size = (COVER * 2).toTuple()
        cover = ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=_BELOW_THE_SCORE)
        cover.save(sample_cover_path(name), optimize=True)


def _tick_of(session: Session, recording: Recording, moment: Moment) -> int:
    session.replay(recording, round(recording.ticks * moment.share))
    while (game := session.game) and game.hero and game.tick < recording.ticks:
        if game.hero.animation.name == moment.animation:
            return game.tick + moment.delay
        session.step()
    raise LookupError(f"{recording.name} does not come to {moment.animation}")


def _capture(screen: Screen) -> Image.Image:
    """Return the game's screen as an image, without the black bars beside a stage."""
    size = COVER * 4
    if shot := screen.scene_and_view(size.width() / size.height()):
        image = to_qimage(offscreen.render(*shot, size.toTuple()))
    else:
        image = QImage(size, QImage.Format.Format_RGBA8888)
        image.fill(0)
        with QPainter(image) as painter:
            screen.paint(painter, QRectF(image.rect()))
    picture = Image.frombytes("RGBA", size.toTuple(), bytes(image.constBits())).convert("RGB")
    return picture.crop(picture.getbbox())
