"""Where an OpenBOR game shows its players' bars, names and scores, and its fonts."""

from typing import TypeAlias

from engine.model.base import Frozen, Id
from engine.model.fighter_display import LifeBar
from engine.model.screen_layout import ScreenLayout

Place: TypeAlias = tuple[int, int]
"""X and Y on the screen, in pixels."""

FONTS = 20
"""How many fonts a module may have. Other numbers wrap round."""
USUAL_SHADOW_COLOUR = 0x404040


class Font(Frozen, frozen=True):
    """A picture of 16 by 16 characters, one for each byte."""

    image: Id
    """Its path under `assets/`."""
    height: int
    """The distance from one line to the next."""
    widths: tuple[int, ...]
    """How far each of the 256 characters moves the next one along."""

    def width_of(self, text: str) -> int:
        """Return a text's width in pixels, as `strwidth` does. A line end is one more character."""
        return sum(self.widths[code] for code in character_codes(text) if code < len(self.widths))


def character_codes(text: str) -> bytes:
    """Return the bytes that a module's file has for a text."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # Half of a pair, which no file can hold.
        return text.encode(errors="replace")


class Label(Frozen, frozen=True):
    """Where a text is shown."""

    x: int = 0
    y: int = 0
    font: int = 0
    """The font's number, from 0."""


class HudImage(Frozen, frozen=True):
    """A picture that is always shown (`bgicon`, `olicon`, `timeicon`)."""

    image: Id
    """Its path under `assets/`."""
    x: int = 0
    y: int = 0
    z: int = 10000
    """Its place in the drawing order, where a fighter's is its Z."""


class PlayerHud(Frozen, frozen=True):
    """Where one player's part of the HUD is. The commands are those of the first player."""

    life_bar: Place
    """`p1life`"""
    energy_bar: Place
    """`p1mp`"""
    icon: Place
    """`p1icon`"""
    weapon_icon: Place
    """`p1iconw`"""
    energy_icon: Place
    """`mp1icon`"""
    times: Label
    """The x before the lives (`p1lifex`)."""
    lives: Label
    """`p1lifen`"""
    score: tuple[Label, ...]
    """The name, the dash and the score, or one label for them all (`p1score`)."""
    prompts: tuple[Label, Label, Label]
    """A joining player's name, Select Hero, and Press Start (`p1namej`)."""
    shots: Label
    """`p1shoot`"""
    rush: tuple[Label, Label, Label, Label]
    """The title and count of the rush, and those of the best one (`p1rush`)."""
    enemy_bar: Place
    """`e1life`"""
    enemy_icon: Place
    """`e1icon`"""
    enemy_name: Label
    """`e1name`"""


class Hud(Frozen, frozen=True):
    """What levels.txt, lifebar.txt and the fonts in data/sprites say about the HUD.

    Colours are red + 256 * green + 65536 * blue.
    """

    fonts: tuple[Font | None, ...]
    players: tuple[PlayerHud, ...]
    life_bar: LifeBar
    """`lbarsize`"""
    energy_bar: LifeBar
    """`mpbarsize`"""
    enemy_bar: LifeBar
    """`olbarsize`"""
    colours: dict[str, int]
    """Each colour of lifebar.txt, by its command."""
    has_graded_bars: bool
    """Whether a bar's colour changes as it empties, as it does if there is a lifebar.txt."""
    images: tuple[HudImage, ...]
    clock: Label
    """Where the time is shown (`timeloc`)."""
    clock_box: tuple[int, int, int, int] | None
    """The X, Y, width and height of the frame round the time."""
    menu_shift: Place
    """How far the video mode moves what was laid out for 320 by 240."""
    pads_score: bool = False
    """Whether scores have nine digits (`scoreformat`)."""
    rush_titles: tuple[str, str] = ("", "")
    """What the rush count and the best one are called (`rush`)."""
    screens: ScreenLayout = ScreenLayout()

    def font(self, number: int) -> Font | None:
        """Return a font by the number that scripts and levels.txt use, if the module has it."""
        return self.fonts[number % FONTS] if number % FONTS < len(self.fonts) else None
