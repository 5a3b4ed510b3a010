"""A side-scrolling stage, in pixels: X runs right, Z towards the viewer and Y up."""

from typing import Literal, TypeAlias

import msgspec

from engine.model.animation import Platform
from engine.model.base import Frozen, Id, OutOfBounds, Table

Direction: TypeAlias = Literal["right", "left", "both", "leftright", "up", "down", "in", "out"]

LARGEST_SCREEN = 4096


class Patch(Platform, frozen=True):
    """A wall or a hole on a stage: a trapezoid on the ground, in pixels."""

    id: Id


class Panel(Frozen, frozen=True):
    """One image of a stage's background. The images are given as paths under `assets/`."""

    image: Id
    neon: Id = ""
    """An image drawn over `image`."""
    glow: Id = ""
    """An image drawn over both others, which only brightens them."""


class Layer(Frozen, frozen=True):
    """An image that repeats behind a stage's panels, or in front of everything."""

    image: Id
    lag_x: float = 0.5
    """Horizontal parallax: 0 scrolls with the panels, and 1 stands still on the screen."""
    lag_z: float = 0.5
    """Vertical parallax: 0 scrolls with the panels, and 1 stands still on the screen."""
    x: int = 0
    """Its offset to the right, in pixels."""
    y: int = 0
    """Its offset downwards, in pixels."""
    gap_x: int = 0
    """The pixels between repeats, across."""
    gap_y: int = 0
    """The pixels between repeats, down."""
    columns: int = -1
    """How often it repeats across, or -1 for without end."""
    rows: int = -1
    """How often it repeats down, or -1 for without end."""
    cutout: bool = False
    """Whether the image's transparent colour shows what is behind it."""
    blend: int = 0
    """The blend mode, numbered as `Fighter.blend` is."""
    in_front: bool = False


class _Entry(Frozen, frozen=True, tag_field="is"):
    id: Id
    at: int = 0
    """The scroll position, in pixels, at which it is due. Entries fire strictly in their order."""


class Spawn(_Entry, frozen=True, tag="spawn"):
    """A stage entry that creates an object."""

    object: Id = ""
    x: float = 0
    """Its X in pixels, from the screen's left edge at that moment."""
    z: float = 0
    """Its depth in pixels. Greater is nearer to the viewer."""
    y: float = 0
    """Its height above the ground, in pixels."""
    faces_right: bool = False
    alias: str = ""
    """The name that is shown for it. Empty uses the object's."""
    health: int = 0
    """Its health. 0 uses the object's."""
    health_for_two: int = 0
    """Its health in a game of two players. 0 uses `health` (`2phealth`)."""
    remap: int = 0
    """Which of the object's remaps it is drawn in, or 0 for none (`map`)."""
    item: Id = ""
    """The id of the object that it drops when it dies."""
    weapon: Id = ""
    """The id of the weapon item that it starts with."""
    boss: bool = False
    """Whether it is a boss. Defeating the last boss wins the stage."""
    aggression: int = 0
    """What replaces the fighter's `aggression`, unless it is 0."""
    needs_partner: bool = False
    """Whether it appears only in a game of two players (`2pspawn`)."""
    item_needs_partner: bool = False
    """Whether it drops `item` only in a game of two players (`2pitem`)."""
    dying_remap: int = 0
    """The remap that it flashes in at low health, or 0 for none (`dying`)."""
    dying_slowly: int = 0
    """The health at which it starts to flash in `dying_remap`."""
    dying_fast: int = 0
    """The health at which it starts to flash quickly."""


class Wait(_Entry, frozen=True, tag="wait"):
    """A stage entry that stops the scrolling until no enemy is left."""


class Group(_Entry, frozen=True, tag="group"):
    """A stage entry: later ones wait for fewer than `least` enemies, then fill up to `most`."""

    least: int = 100
    most: int = 100


class Limit(_Entry, frozen=True, tag="limit"):
    """A stage entry that keeps the camera between `least` and `most` on one axis from then on."""

    axis: Literal["x", "z"] = "x"
    least: int = 0
    most: int = 0


Entry: TypeAlias = Spawn | Wait | Group | Limit


class Entrance(Frozen, frozen=True):
    """Where a player starts on a stage, in pixels (`spawn1`)."""

    x: int = 0
    """The distance from the screen's edge. 0 uses the default."""
    z: int = 0
    """The distance from the stage's `far` limit. 0 uses the default."""
    y: int = 0
    """The height that it drops in from."""


class Stage(Frozen, frozen=True):
    """A side-scrolling stage, in pixels. X runs right, Z towards the viewer and Y up."""

    id: Id
    name: str
    screen: tuple[int, int] = (320, 240)
    """The screen's width and height."""
    far: int = 160
    """The least Z at which fighters can walk."""
    near: int = 232
    """The greatest Z at which fighters can walk."""
    direction: Direction = "right"
    """The way that it scrolls. `both` starts to the right and `leftright` to the left."""
    scroll_speed: float = 1
    """The most that the camera moves in a tick (1/200 s)."""
    camera_x: int = 0
    """The camera's offset from the players along X."""
    camera_z: int = 0
    """The camera's offset from the players along Z."""
    camera_follows_jumps: bool = False
    """Whether the camera follows the players' height too (`cameratype`)."""
    gravity: float = -0.1
    """What is added to a vertical speed in 1/100 s. Below 0 pulls down."""
    fastest_fall: float = -6
    """The limit of a downward speed, in pixels in 1/100 s. It is below 0."""
    fastest_rise: float = 100
    """The limit of an upward speed, in pixels in 1/100 s."""
    time: int = 100
    """The time limit, in units of two seconds. 0 is no limit."""
    hides_clock: bool = False
    goal: int = 0
    """When it ends: 0 with the last enemy, 1 with the last item and obstacle too, 2 never."""
    lives: int = 3
    drops_enemies_in: bool = True
    """Whether an enemy that spawns on the screen without a spawn animation falls from above."""
    respawn_fells_enemies: bool = True
    """Whether a player's respawn knocks the enemies down."""
    lands_throws: bool = False
    """Whether a thrown fighter that has a `land` animation lands on its feet (`autoland`)."""
    entrances: tuple[Entrance, ...] = ()
    """Where each player starts."""
    panel_size: tuple[int, int] = (320, 240)
    """The width and height of each panel."""
    panels: tuple[Panel, ...] = ()
    order: tuple[int, ...] = ()
    """The panels from left to right, as positions in `panels`, counted from 0."""
    front_panels: tuple[Id, ...] = ()
    """The paths of the images that are drawn in front of the fighters."""
    layers: tuple[Layer, ...] = ()
    walls: Table[Patch] = msgspec.field(default_factory=Table)
    holes: Table[Patch] = msgspec.field(default_factory=Table)
    entries: tuple[Entry, ...] = ()
    """The spawns, waits, groups and camera limits, in the order in which they fire."""
    unsimulated: tuple[str, ...] = ()
    """The features in its OpenBOR file that are kept, but have no effect here."""
    source: tuple[str, ...] = ()
    """The lines of OpenBOR text that it was read from, with its scripts and comments."""

    def __post_init__(self) -> None:
        if min(*self.screen, *self.panel_size) < 1:
            raise ValueError("`screen` and `panel_size` must be 1 or more each way")
        if max(self.screen) > LARGEST_SCREEN:
            raise OutOfBounds(f"The screen can be at most {LARGEST_SCREEN} pixels each way.")

    @property
    def width(self) -> int:
        return max(len(self.order) * self.panel_size[0], self.screen[0])

    @property
    def height(self) -> int:
        return max(self.panel_size[1], self.screen[1])

    @property
    def runs_left(self) -> bool:
        return self.direction in ("left", "leftright")

    def camera_at(self, scrolled: float) -> float:
        """Return the X of the screen's left edge once the stage has scrolled this far."""
        if self.direction in ("up", "down", "in", "out"):
            return 0
        end = self.width - self.screen[0]
        along = min(max(scrolled, 0), end)
        return end - along if self.runs_left else along
