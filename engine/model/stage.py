"""A side-scrolling stage, in pixels: X runs right, Z towards the viewer and Y up."""

from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from engine.model.animation import Platform
from engine.model.backdrop import Layer, Panel
from engine.model.base import Frozen, Id, OutOfBounds, Table
from engine.model.scripts import Hook

Direction: TypeAlias = Literal[
    "right", "left", "both", "leftright", "up", "down", "in", "out", "inout", "outin"
]

LARGEST_SCREEN = 4096

_OLD_HOLE = {
    "z": 240,
    "far_left": 12,
    "near_left": 1,
    "far_right": 200,
    "near_right": 287,
    "depth": 45,
}


class Patch(Platform, frozen=True):
    """A wall or a hole on a stage: a trapezoid on the ground, in pixels.

    A hole's `height` is that of the ground that it is in.
    """

    id: Id
    kind: int = 0
    """A number for scripts, and for the `hitwalltype` of a model (its `type`)."""

    @property
    def has_size(self) -> bool:
        """Return whether it has any width or depth, which a line such as `hole 300` does not."""
        return any((self.far_left, self.near_left, self.far_right, self.near_right, self.depth))

    @property
    def as_shown(self) -> "Patch":
        """Return what the editor outlines for a hole: its own shape, or the old one for none."""
        return self if self.has_size else self.with_old_defaults()

    def with_old_defaults(self) -> "Patch":
        """Return the hole with the numbers that the engine of 2011 takes for those that are 0."""
        return replace(self, **{name: getattr(self, name) or it for name, it in _OLD_HOLE.items()})


class BaseMap(Frozen, frozen=True):
    """A rectangle of ground that slopes along X, in pixels (`basemap`)."""

    x: float = 0
    """The X of its left edge."""
    z: float = 0
    """The Z of its near edge."""
    width: float = 0
    depth: float = 0
    left_height: float = 0
    right_height: float = 0
    level_from: int = 0
    """The X from which it is level with its high end, or 0 for none."""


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
    health_for_three: int = 0
    """Its health in a game of three players. 0 uses `health_for_two` (`3phealth`)."""
    health_for_four: int = 0
    """Its health in a game of four players. 0 uses `health_for_three` (`4phealth`)."""
    energy: int = 0
    """Its MP. 0 uses the object's (`mp`)."""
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
    least_players: int = 1
    """How many players must be on the stage for it to appear (`2pspawn` to `4pspawn`)."""
    item_least_players: int = 1
    """How many players must be on the stage for it to drop `item` (`2pitem` to `4pitem`)."""
    item_health: int = 0
    """The health of `item`. 0 uses the object's (`itemhealth`)."""
    item_remap: int = 0
    """The remap of `item`, or 0 for none (`itemmap`)."""
    item_alias: str = ""
    """The name that is shown for `item` (`itemalias`)."""
    item_blend: int = 0
    """The blend mode of `item`. 0 uses the object's (`itemtrans`, `itemalpha`)."""
    blend: int = 0
    """Its blend mode. 0 uses the object's (`alpha`)."""
    score: int = 0
    """The points for defeating it or picking it up. 0 uses the object's."""
    score_multiple: int = 0
    """The points for each point of damage done to it. 0 uses the object's."""
    credit: int = 0
    """Its `credit`, which OpenBOR 4 reads and does not apply."""
    hides_health: bool = False
    """Whether its health bar is hidden, whatever the object says (`nolife`)."""
    dying_remap: int = 0
    """The remap that it flashes in at low health, or 0 for none (`dying`)."""
    dying_slowly: int = 0
    """The health at which it starts to flash in `dying_remap`."""
    dying_fast: int = 0
    """The health at which it starts to flash quickly."""
    dying_fast_remap: int = 0
    """The remap that it flashes in quickly. 0 uses `dying_remap`."""
    script: Hook | None = None
    """What runs once it has spawned (`spawnscript`, `@script`). A file comes before any code."""
    is_stray: bool = False
    """Whether no `spawn` line comes before its `at`. OpenBOR then spawns the first listed model."""

    @property
    def needs_partner(self) -> bool:
        return self.least_players > 1

    @property
    def item_needs_partner(self) -> bool:
        return self.item_least_players > 1

    def health_for(self, players: int) -> int:
        """Return its health with this many players on the stage, or 0 for the object's."""
        healths = self.health, self.health_for_two, self.health_for_three, self.health_for_four
        return next(filter(None, reversed(healths[: max(players, 1)])), 0)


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


class Blockade(_Entry, frozen=True, tag="blockade"):
    """A stage entry that keeps the camera from scrolling back past a position."""

    position: int = 0


class MusicChange(_Entry, frozen=True, tag="music"):
    """A stage entry that starts another track, or fades the music out."""

    music: Id = ""
    """The track's path under `assets/`. It is not played if the entry has a `fade`."""
    music_offset: int = 0
    """Where the track starts again once it has ended."""
    fade: float = 0
    """How much quieter the music gets with each picture (`musicfade`)."""


class LightChange(_Entry, frozen=True, tag="light"):
    """A stage entry that sets the direction of `gfxshadow` shadows."""

    x: int = 0
    """How far they lean, in 256ths of the sprite's height."""
    z: int = 64
    """How long they are, in 256ths of the sprite's height. Below 0 falls towards the viewer."""


class ShadowChange(_Entry, frozen=True, tag="shadow"):
    """A stage entry that sets the colour, blend mode or opacity of `gfxshadow` shadows."""

    setting: Literal["color", "alpha", "opacity"] = "color"
    value: int = 0
    """The number as it is written. A colour is red + 256 * green + 65536 * blue."""

    @property
    def applied(self) -> int:
        """Return what the setting becomes: -1 is written for 0, and -2 for -1."""
        is_shifted = self.value == -1 or (self.value == -2 and self.setting != "alpha")
        return self.value + is_shifted


class PaletteChange(_Entry, frozen=True, tag="setpalette"):
    """A stage entry that draws the stage in one of its `palettes`."""

    number: int = 0
    """Which palette, from 1. Below 0 goes back to each picture's own."""


class JoinChange(_Entry, frozen=True, tag="join"):
    """A stage entry that lets other players join in, or stops them (`canjoin`, `nojoin`)."""

    can_join: bool = True


Setting: TypeAlias = (
    Blockade | MusicChange | LightChange | ShadowChange | PaletteChange | JoinChange
)
Entry: TypeAlias = Spawn | Wait | Group | Limit | Setting


def spawns_first_model(entry: Entry) -> bool:
    """Return whether OpenBOR takes an entry for a spawn of the first model in models.txt.

    It does so with any entry that sets nothing, such as `setpalette 0`.
    """
    match entry:
        case Spawn():
            return entry.is_stray and not entry.object
        case MusicChange():
            return not (entry.music or entry.fade)
        case ShadowChange(value=0) | PaletteChange(number=0):
            return True
    return False


class Entrance(Frozen, frozen=True):
    """Where a player starts on a stage, in pixels (`spawn1`)."""

    x: int = 0
    """The distance from the screen's edge. 0 uses the default."""
    z: int = 0
    """The distance from the stage's `far` limit. 0 uses the default."""
    y: int = 0
    """The height that it drops in from. Below 0 is from above the screen."""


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
    """The way that it scrolls. `both`, `leftright`, `inout` and `outin` can go back too."""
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
    bars_specials: bool = False
    """Whether players cannot use special moves (the second number of `type`)."""
    bars_damage: bool = False
    """Whether hits take no health from players (the third number of `type`)."""
    bars_player_hits: bool = False
    """Whether players cannot hit each other (`nohit`)."""
    keeps_time: bool = False
    """Whether the clock is not reset after a wait or a respawn (`noreset`)."""
    keeps_speed: bool = False
    """Whether the game does not slow down when the last boss is defeated (`noslow`)."""
    facing: int = 0
    """Which way players must face: 0 any, 1 right, 2 left, 3 the way that it scrolls."""
    weapon: int = 0
    """The number of the weapon that players start with, or 0 for none (`setweap`)."""
    number: int | None = None
    """What the game's count of stages is set to as it starts (`stagenumber`)."""
    bars_pause: bool = False
    """Whether the game cannot be paused (`nopause`)."""
    bars_saving: bool = False
    """Whether the game is not saved here (`nosave`)."""
    skips_fade: bool = False
    """Whether it ends without fading out (`nofadeout`)."""
    ends_in_wall: bool = False
    """Whether a slanted wall closes its right end (`blocked`)."""
    ends_in_hole: bool = False
    """Whether a slanted hole lies at its right end (`endhole`)."""
    has_mirror: bool = False
    """Whether fighters are reflected behind the `far` limit (`mirror`)."""
    rock: int = 0
    """How the panels move up and down: 0 not at all, 1 as a boat, 2 as a train, 3 as a van."""
    background_speed: float = 0
    """How fast the layers drift left, in pixels in 7.5 ticks (`bgspeed`)."""
    background_rise: float = 0
    """How fast the layers drift up, in pixels in 7.5 ticks (`vbgspeed`)."""
    music: Id = ""
    """The path under `assets/` of the track that it starts. Empty lets the last one play on."""
    music_offset: int = 0
    """Where `music` starts again once it has ended."""
    boss_music: Id = ""
    """The path under `assets/` of the track that a boss starts (`bossmusic`)."""
    boss_music_offset: int = 0
    """Where `boss_music` starts again once it has ended."""
    loading_image: Id = ""
    """The path under `assets/` of the picture that OpenBOR shows as it loads (`loadingbg`)."""
    palettes: tuple[Id, ...] = ()
    """The paths under `assets/` of the palettes that `setpalette` chooses from."""
    loads: tuple[Id, ...] = ()
    """The objects that it loads for its scripts to spawn (`load`)."""
    allowed_players: tuple[Id, ...] = ()
    """The objects that a joining player may choose from. Empty changes nothing (`allowselect`)."""
    scripts: tuple[Hook, ...] = ()
    """Its `levelscript`, `endlevelscript`, `updatescript`, `updatedscript` and `keyscript`."""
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
    base_maps: tuple[BaseMap, ...] = ()
    entries: tuple[Entry, ...] = ()
    """The spawns, waits, groups and changes of setting, in the order in which they fire."""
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

    @property
    def runs_in_depth(self) -> bool:
        return self.direction in ("in", "out", "inout", "outin")

    def entrance(self, player: int) -> Entrance:
        """Return where a player starts, counted from 0, with the height worked out."""
        given = self.entrances[player] if player < len(self.entrances) else Entrance(y=-1)
        return given if given.y >= 0 else Entrance(given.x, given.z, self.screen[1] + 60)

    def all_walls(self, tallest: int = 1000) -> list[Patch]:
        """Return `walls` and the wall of `ends_in_wall`. `tallest` is the `maxwallheight`."""
        end = self._end_patch(self.width - 30, tallest + 1, "blocked")
        return [*self.walls, end] if self.ends_in_wall else [*self.walls]

    def all_holes(self) -> list[Patch]:
        """Return `holes` and the hole of `ends_in_hole`."""
        end = self._end_patch(self.width, 0, "endhole")
        return [*self.holes, end] if self.ends_in_hole else [*self.holes]

    def _end_patch(self, x: int, height: int, name: Id) -> Patch:
        depth = self.panel_size[1]
        return Patch(x, self.near, -depth, 0, 1000, 1000, depth, height, name)

    def camera_at(self, scrolled: float) -> float:
        """Return the X of the screen's left edge once the stage has scrolled this far."""
        if self.direction in ("up", "down") or self.runs_in_depth:
            return 0
        end = self.width - self.screen[0]
        along = min(max(scrolled, 0), end)
        return end - along if self.runs_left else along
