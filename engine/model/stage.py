"""A side-scrolling stage, in pixels: X runs right, Z towards the viewer and Y up."""

from typing import Literal, TypeAlias

import msgspec

from engine.model.animation import Platform
from engine.model.base import Frozen, Id, OutOfBounds, Table

Direction: TypeAlias = Literal["right", "left", "both", "leftright", "up", "down", "in", "out"]

LARGEST_SCREEN = 4096


class Patch(Platform, frozen=True):
    """A wall or a hole. Its near edge is at `z`, and its far edge `depth` behind that."""

    id: Id


class Panel(Frozen, frozen=True):
    image: Id
    neon: Id = ""
    """Drawn over the image."""
    glow: Id = ""
    """Drawn over both, and only ever brightens them."""


class Layer(Frozen, frozen=True):
    """A picture that repeats behind the panels, or in front of everything."""

    image: Id
    lag_x: float = 0.5
    lag_z: float = 0.5
    """With `lag_x`: 0 scrolls with the panels, and 1 stands still on the screen."""
    x: int = 0
    y: int = 0
    gap_x: int = 0
    gap_y: int = 0
    columns: int = -1
    rows: int = -1
    """With `columns`: how often it repeats, or -1 for without end."""
    cutout: bool = False
    blend: int = 0
    in_front: bool = False


class _Entry(Frozen, frozen=True, tag_field="is"):
    id: Id
    at: int = 0
    """How far the stage has scrolled when it is due. Entries fire strictly in their order."""


class Spawn(_Entry, frozen=True, tag="spawn"):
    object: Id = ""
    x: float = 0
    """From the screen's left edge at that moment."""
    z: float = 0
    y: float = 0
    faces_right: bool = False
    alias: str = ""
    health: int = 0
    """0 for the object's own."""
    health_for_two: int = 0
    remap: int = 0
    item: Id = ""
    """What it drops."""
    weapon: Id = ""
    boss: bool = False
    aggression: int = 0
    needs_partner: bool = False
    """It only appears for two players."""
    item_needs_partner: bool = False
    dying_remap: int = 0
    dying_slowly: int = 0
    dying_fast: int = 0
    """It flashes in `dying_remap` from `dying_slowly` health down, and faster from here."""


class Wait(_Entry, frozen=True, tag="wait"):
    """Stops the scrolling until no enemy is left."""


class Group(_Entry, frozen=True, tag="group"):
    """Holds back later entries until fewer than `least` enemies are left, then fills to `most`."""

    least: int = 100
    most: int = 100


class Limit(_Entry, frozen=True, tag="limit"):
    """Keeps the camera within bounds from here on."""

    axis: Literal["x", "z"] = "x"
    least: int = 0
    most: int = 0


Entry: TypeAlias = Spawn | Wait | Group | Limit


class Entrance(Frozen, frozen=True):
    """Where a player comes in: from the screen's edge and the far limit. 0 is the usual place."""

    x: int = 0
    z: int = 0
    y: int = 0


class Stage(Frozen, frozen=True):
    id: Id
    name: str
    screen: tuple[int, int] = (320, 240)
    far: int = 160
    near: int = 232
    """With `far`, the Z between which fighters can walk."""
    direction: Direction = "right"
    scroll_speed: float = 1
    camera_x: int = 0
    camera_z: int = 0
    """With `camera_x`, where the camera looks, from the players."""
    camera_follows_jumps: bool = False
    gravity: float = -0.1
    fastest_fall: float = -6
    fastest_rise: float = 100
    time: int = 100
    """On a clock that counts down every two seconds. 0 is no limit."""
    hides_clock: bool = False
    goal: int = 0
    """It ends with its last enemy (0), with its last item and obstacle too (1), or never (2)."""
    lives: int = 3
    drops_enemies_in: bool = True
    """Whether an enemy that spawns on the screen without a spawn animation falls from above."""
    respawn_fells_enemies: bool = True
    lands_throws: bool = False
    """Whether whoever is thrown, and has a land animation, comes down on their feet."""
    entrances: tuple[Entrance, ...] = ()
    panel_size: tuple[int, int] = (320, 240)
    panels: tuple[Panel, ...] = ()
    order: tuple[int, ...] = ()
    """The panels from left to right, by their places in `panels`."""
    front_panels: tuple[Id, ...] = ()
    layers: tuple[Layer, ...] = ()
    walls: Table[Patch] = msgspec.field(default_factory=Table)
    holes: Table[Patch] = msgspec.field(default_factory=Table)
    entries: tuple[Entry, ...] = ()
    unsimulated: tuple[str, ...] = ()
    """What its file asks for that is kept, but does nothing here."""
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
        """The X of the screen's left edge, once the stage has scrolled this far."""
        if self.direction in ("up", "down", "in", "out"):
            return 0
        end = self.width - self.screen[0]
        along = min(max(scrolled, 0), end)
        return end - along if self.runs_left else along
