"""What the screen shows about a fighter: its icons, its own life bar and the players' arrows."""

from engine.model.base import Frozen, Id


class Arrow(Frozen, frozen=True):
    """The image that marks a player who has just come in (`parrow`)."""

    image: Id = ""
    """The image's path under `assets/`."""
    x: int = 0
    """Its distance from the player, in pixels."""
    y: int = 0


class LifeBar(Frozen, frozen=True):
    """The look of a fighter's own life bar (`lifebarstatus`)."""

    width: int = 0
    height: int = 0
    no_border: bool = False
    is_ratio: bool = False
    """Whether full health fills the bar, rather than each point taking one pixel."""
    is_vertical: bool = False
    border_layer: int = 0
    """The border's place in the drawing order. The three that follow are given likewise."""
    shadow_layer: int = 0
    bar_layer: int = 0
    back_layer: int = 0


class Display(Frozen, frozen=True):
    """A fighter's part of the HUD. Images are paths under `assets/`, and places are X and Y."""

    icon_uses_remap: bool = False
    """Whether the icons are drawn in the fighter's remap."""
    pain_icon: Id = ""
    """The icon while it is in pain. Empty uses the fighter's `icon` (`iconpain`)."""
    death_icon: Id = ""
    """The icon once it is dead. Empty uses the fighter's `icon` (`icondie`)."""
    get_icon: Id = ""
    """The icon while it picks something up. Empty uses the fighter's `icon` (`iconget`)."""
    weapon_icon: Id = ""
    """The icon beside a weapon's shots (`iconw`)."""
    full_energy_icon: Id = ""
    """The icon for full energy (`iconmpmax`)."""
    high_energy_icon: Id = ""
    """The icon for high energy (`iconmphigh`)."""
    half_energy_icon: Id = ""
    """The icon for half energy (`iconmphalf`)."""
    low_energy_icon: Id = ""
    """The icon for low energy (`iconmplow`)."""
    no_energy_icon: Id = ""
    """The icon for no energy (`iconmpnone`)."""
    arrow1: Arrow | None = None
    """The arrow when it is the first player. The three that follow are for the others."""
    arrow2: Arrow | None = None
    arrow3: Arrow | None = None
    arrow4: Arrow | None = None
    life_bar: LifeBar | None = None
    """A bar of its own, as a boss has."""
    bar_place: tuple[int, int] | None = None
    """Where its own bar is on the screen (`lifeposition`)."""
    name_place: tuple[int, int] | None = None
    """Where its name is shown with its own bar (`nameposition`)."""
    icon_place: tuple[int, int] | None = None
    """Where its icon is shown with its own bar (`iconposition`)."""
