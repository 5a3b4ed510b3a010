"""Dark and light."""

from itertools import product

import pytest
from PySide6.QtGui import QColor

from editor.widgets import preferences, theme
from editor.widgets.theme import Theme, apply_theme


@pytest.fixture(autouse=True)
def back_to_the_usual(qapp):
    yield
    apply_theme(qapp)


def contrast(one, other):
    """As the Web Content Accessibility Guidelines define it."""

    def luminance(name):
        channels = QColor(name).getRgbF()[:3]
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("side", ["dark", "light"])
def test_every_colour_of_words_can_be_read_on_every_surface(side):
    words = (theme.text, theme.faint, theme.link, theme.good, theme.warning, theme.bad)
    pairs = [*product(words, (theme.panel, theme.field, theme.canvas, theme.button))]
    pairs += [(theme.on_accent, theme.accent), (theme.text, theme.chosen)]
    pairs += [(theme.text, theme.found), (theme.faint_on_backdrop, theme.backdrop)]
    assert [it for it in pairs if contrast(*(getattr(each, side) for each in it)) < 4.5] == []


def test_choosing_the_light_theme_repaints_panels_icons_and_the_manual_and_is_remembered(launch):
    def colours():
        window, view = user.window, user.window.help.reader.view
        glyph = window.registry["show-play"].icon().pixmap(64).toImage()
        ink = max(map(glyph.pixelColor, range(64), [32] * 64), key=QColor.alpha)
        link = view.document().find("MIT licence").charFormat().foreground().color()
        panels = (user.look_at(it)[-2, 1] for it in (window.inspector, window.panels))
        return [*(QColor(*map(int, it)).name() for it in panels), ink.name(), link.name()]

    user = launch()
    user.window.registry["help-manual"].trigger()
    expected = (theme.panel, theme.field, theme.text, theme.link)
    assert colours() == [each.dark for each in expected]
    user.command("theme light")
    assert colours() == [each.light for each in expected]
    assert preferences.theme() is Theme.LIGHT and user.window.registry["theme-light"].isChecked()
