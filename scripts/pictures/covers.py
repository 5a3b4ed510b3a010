"""Renders the samples' cover images for the welcome screen."""

from PIL import Image, ImageOps
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editor.app.window import Window
from editor.help.paths import sample_cover_path
from editor.help.welcome import COVER
from editor.locations import SAMPLE_PREFIX, open_location
from editor.play.screen import Screen
from editor.render import offscreen
from editor.widgets.viewport import to_qimage

MOMENTS = {"tomb": 0.6798, "street": 0.0218}
"""How far through the sample's longest recording each is taken."""
_BELOW_THE_SCORE = (0.5, 0.8)


def save_covers(window: Window) -> None:
    for name, moment in MOMENTS.items():
        window.document.load(open_location(SAMPLE_PREFIX + name))
        recording = max(window.document.project.recordings, key=lambda it: it.ticks)
        window.play.session.replay(recording, round(recording.ticks * moment))
        picture = _capture(window.play.session.screen)
        size = (COVER * 2).toTuple()
        cover = ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=_BELOW_THE_SCORE)
        cover.save(sample_cover_path(name), optimize=True)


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
