"""The animation model: animations, their frames, boxes and state changes, in both games.

Lengths and delays are in the object's own units. A frame number may be out of range: real files
hold such numbers, and they are kept as read.
"""

from itertools import accumulate

from engine.model.animation_settings import Counter, Projectile
from engine.model.base import Frozen, FrozenArrays, Id, Ints
from engine.model.commands import Command, Launch
from engine.model.damage import DamageOverTime
from engine.model.fighter import Cancel, FollowUp, Reach
from engine.model.scripts import InlineScript

FULL_SIZE = 256
EDGES = ("back", "front", "bottom", "top", "left", "right")


class Box(Frozen, frozen=True):
    """An upright box. Its edges are measured from the entity: forwards, upwards and to its right.

    A sprite is drawn facing right, so its right is towards the viewer.
    """

    back: int
    front: int
    bottom: int
    top: int
    left: int = 0
    """The left edge, usually below 0. On a stage it is the far edge in depth."""
    right: int = 0
    """The right edge. An attack with both at 0 gets the default depth."""
    bone: str = ""
    """The name of a bone that the box follows and is measured from. Empty for none."""


EMPTY_BOX = Box(0, 0, 0, 0)


class Attack(Frozen, frozen=True):
    """An attack box, and what a hit does. In rooms only `box`, `damage` and `sound` count."""

    box: Box
    damage: int = 0
    """The health that a hit takes."""
    kind: str = "normal"
    """The attack type, which picks the reaction: `normal`, `attack2`, `burn`, `shock` and so on."""
    knockdown: int = 0
    """Knockdown power. The target falls once the sum exceeds its `steadiness`."""
    unblockable: bool | int = 0
    """It cannot be blocked by those whose defense has a lower `block_power`, which is 0 in most."""
    no_flash: bool = False
    """Whether a hit shows no flash."""
    pause: int = 0
    """The ticks (1/200 s) for which a hit pauses the attacker and the target."""
    knockback: Launch = Launch(3, 1.2)
    """The speeds of a target that is knocked down. Forward is away from the hit (`dropv`)."""
    landing_damage: int = 0
    """The damage that a target takes on landing from the knockdown (`damageonlanding`)."""
    blasts: bool = False
    """Whether a target that is knocked down hurts others as it flies."""
    recovery: int = 0
    """Ticks (1/200 s) until the target can be hit again. 0 means 40."""
    turns: int = 0
    """The target faces: 0 the attacker, 1 its way, -1 opposite, 2 right, -2 left, 3 away, 4 the
    attacker even in back pain (`forcedirection`)."""
    grounded: int = 0
    """Whom it hits: 0 those who are up, 1 also those who lie, 2 only those who lie (`otg`)."""
    juggle_cost: int = 0
    """The juggle points that a hit on an airborne target uses up (`jugglecost`)."""
    painless: bool = False
    """Whether the target takes the damage without pain or knockdown (`noreflect`)."""
    spares: bool = False
    """Whether the target always keeps 1 health (`nokill`)."""
    grab: int = 0
    """Whether a hit grabs: 0 no, 1 pulling the target in, 2 moving both (`grabin`)."""
    grab_distance: float = 0
    """The distance in pixels at which a hit that grabs holds the target."""
    freeze_time: float = 0
    """The seconds for which the target is frozen."""
    remap: int = 0
    """The remap that the target is drawn in after a hit, or 0 for no change (`forcemap`).
    -1, -2 and -3 are the target's own for being frozen, burnt and shocked."""
    remap_time: float = 0
    """The seconds for which `remap` lasts."""
    seal: int = 0
    """After a hit, the target cannot use moves that cost more than this. 0 seals none."""
    seal_time: float = 0
    """The seconds for which `seal` lasts."""
    sound: Id = ""
    """The id of the sound of a hit. Empty for the default (`hitfx`)."""
    flash: Id = ""
    """The id of the object shown at a hit. Empty for the target's own (`hitflash`)."""
    block_sound: Id = ""
    """The id of the sound of a blocked hit. Empty for the default (`blockfx`)."""
    block_flash: Id = ""
    """The id of the object shown at a blocked hit. Empty for the target's own."""
    landing_kind: str = ""
    """The attack type of `landing_damage`. Empty for the default."""
    guard_cost: int = 0
    """The guard points that blocking it uses up (`guardcost`)."""
    counter: int = 0
    """A number that only scripts read (`counterattack`)."""
    stay_down: int = 0
    """The ticks (1/200 s) added to the time for which the target lies (`staydown`)."""
    stay_down_attack: int = 0
    """The ticks added to the target's wait before it can use `riseattack`."""
    steals: bool | None = None
    """Whether the attacker gains the health that a hit takes. Null is true for the type `steal`."""
    freezes: bool | None = None
    """Whether a hit freezes. Null is true for the type `freeze`, and with a `freeze_time`."""
    hits_again: bool = False
    """Whether it can hit a target that it has already hit (`ignoreattackid`)."""
    over_time: DamageOverTime | None = None

    @property
    def does_steal(self) -> bool:
        return self.kind == "steal" if self.steals is None else self.steals

    @property
    def does_freeze(self) -> bool:
        usual = self.kind == "freeze" or self.freeze_time != 0
        return usual if self.freezes is None else self.freezes


class Platform(Frozen, frozen=True):
    """A surface to stand on: a trapezoid on the ground, with a height."""

    x: float
    """The X that the four corners are measured from."""
    z: float
    """The Z of the near edge."""
    far_left: float
    """The X of the far left corner, from `x`. The other three corners are given likewise."""
    near_left: float
    far_right: float
    near_right: float
    depth: float
    """The distance from the near edge back to the far edge."""
    height: float
    """The height of the top."""


class Motion(Frozen, frozen=True):
    """Root motion: how far the entity moves as it enters a frame, in its own directions."""

    forward: int = 0
    right: int = 0
    up: int = 0
    hover: int | None = None
    """A height above the ground at which to hold the entity (`seta`)."""


class Style(Frozen, frozen=True):
    """How a sprite is drawn, about the entity's position (`drawmethod`)."""

    width: int = FULL_SIZE
    """The horizontal scale, where 256 is full size."""
    height: int = FULL_SIZE
    """The vertical scale, where 256 is full size."""
    mirrored: bool = False
    upside_down: bool = False
    turn: int = 0
    """The rotation in degrees, clockwise."""
    blend: int = -1
    """The blend mode, numbered as `Fighter.blend` is. -1 uses the entity's own."""
    remap: int = -1
    """The remap to draw in. -1 uses the entity's own."""
    shear: int = 0
    """How far each row is moved sideways from the last, where 256 is a pixel (`shiftx`)."""
    mirrors_turn: bool = False
    """Whether `turn` goes the other way while the entity faces left (`fliprotate`)."""
    fill: int = 0
    """A colour for all its pixels, as red + 256 x green + 65536 x blue. 0 is none."""
    tint: int = 0
    """A colour that is blended with it, given as `fill` is."""
    tint_mode: int = 0
    """The blend mode of `tint`. 0 is no tint."""
    red: int = 255
    """The opacity of red under blend mode 6, up to 255. `green` and `blue` are alike."""
    green: int = 255
    blue: int = 255
    columns: int = 1
    """How many times it is drawn across (`xrepeat`)."""
    rows: int = 1
    """How many times it is drawn downwards (`yrepeat`)."""
    column_span: int = 0
    """The distance in pixels from one column to the next (`xspan`)."""
    row_span: int = 0
    """The distance in pixels from one row to the next (`yspan`)."""
    clip: tuple[int, int, int, int] = (0, 0, 0, 0)
    """The X, Y, width and height of the part of the image to draw. No width draws all of it."""


class Sprite(Frozen, frozen=True, tag_field="is", tag="sprite"):
    """The image that one frame of a sprite animation shows."""

    image: Id
    """The image's path under `assets/`. Empty for a frame that shows nothing."""
    x: int = 0
    """The column of the pixel that sits on the entity's position, from the left."""
    y: int = 0
    """The row of the pixel that sits on the entity's position, from the top."""
    style: Style | None = None
    mask: Id = ""
    """The path under `assets/` of an image that gives each pixel's opacity (`alphamask`)."""


class Pose(Frozen, frozen=True, tag_field="is", tag="pose"):
    """The pose that one frame of a skeletal animation shows."""

    tick: int
    """The time in the animation's keyframes. Between two keyframes, they are blended."""


class Frame(Frozen, frozen=True):
    """One frame of an animation: what is shown, for how long, and what happens on it."""

    picture: Sprite | Pose
    delay: int = 1
    """How long it is shown, in units of the object's `tick_rate`. Below 0 holds it for good."""
    bodies: tuple[Box, ...] = ()
    """The boxes in which it can be hit (`bbox`). With none, a pose uses its bounds."""
    attacks: tuple[Attack, ...] = ()
    platform: Platform | None = None
    motion: Motion | None = None
    commands: tuple[Command, ...] = ()
    """What happens as the frame is entered."""
    is_idle: bool = False
    """Whether a fighter counts as idle on it, and so can act (`idle`)."""
    shadow: int | None = None
    """The size of the shadow. Null uses the fighter's (`fshadow`)."""
    shadow_place: tuple[int, int] = (0, 0)
    """How far the shadow is from the entity: forwards, and down the screen (`shadowcoords`)."""
    push_box: Box | None = None
    """The box by which it bumps into others that have one (`ebox`)."""


class Keyframes(FrozenArrays, frozen=True):
    """The poses of a skeletal animation, at even intervals."""

    spacing: int
    """Ticks from one keyframe to the next."""
    roots: Ints
    """For each keyframe, the X, Y and Z of the first bone."""
    angles: Ints
    """For each keyframe and bone, angles about X, Y and Z, applied in the order Z, X, Y."""
    bounds: Ints
    """For each keyframe, the bounding box: least and greatest X, then Y, then Z."""

    def __post_init__(self) -> None:
        if self.spacing < 1 or not self.roots.size:
            raise ValueError("there must be at least one keyframe, and a spacing of 1 or more")
        self._require_shape("roots", -1, 3)
        self._require_shape("angles", len(self.roots), -1, 3)
        self._require_shape("bounds", len(self.roots), 6)


class Marker(Frozen, frozen=True):
    """A dropframe or landframe: a frame that the animation skips ahead to."""

    frame: int
    effect: Id = ""
    """The id of an object to create there, such as dust."""


class Jump(Marker, frozen=True):
    """A jumpframe: the frame on which the entity leaves the ground, and its speeds."""

    launch: Launch = Launch()


class Loop(Frozen, frozen=True):
    """The frames that an animation repeats."""

    start: int = 0
    """The frame that the loop goes back to."""
    end: int | None = None
    """The frame at which it goes back, which is not shown. Null plays to the end."""


class Link(Frozen, frozen=True):
    """A frame of another animation of the same object, to continue on."""

    animation: Id
    """The animation's id."""
    frame: int = 0


class Transition(Frozen, frozen=True):
    """A state change: on frames `first` to `last`, asking for the state `goal` leads to `to`."""

    goal: int
    """The number of the state that is asked for."""
    first: int
    last: int
    to: Link


class Cue(Frozen, frozen=True):
    """The frames on which a behaviour does something, such as "take the item"."""

    name: str
    frames: tuple[int, ...]


class Animation(Frozen, frozen=True):
    """A sprite or skeletal animation of an object. Frames count from 0."""

    id: Id
    name: str
    role: str = ""
    """The name by which behaviours ask for it, such as `walk`. Empty uses `name`."""
    state: int = 0
    """The number of the state that it belongs to."""
    speed: float = 0
    """In rooms, the units moved forwards each tick."""
    acceleration: float = 0
    """In rooms, what is added to `speed` for each frame after the first."""
    jumpframe: Jump | None = None
    dropframe: Marker | None = None
    """The frame to skip to when the entity starts to come down."""
    landframe: Marker | None = None
    """The frame to skip to when the entity lands."""
    loop: Loop | None = None
    bounce: float = 0
    """What a hard landing divides the speeds by. 0 does not bounce (`bouncefactor`)."""
    height: int = 0
    """The entity's height during this animation. 0 uses the fighter's own."""
    hits_one: bool = False
    """Whether the attack hits only one target (`attackone`)."""
    cost: int = 0
    """The energy or health that starting it costs (`energycost`)."""
    paid_in: int = 0
    """What pays `cost`: 0 energy or else health, 1 only energy, 2 only health (`mponly`)."""
    barred_for: int = 0
    """Who cannot use it: -1 anybody, -2 enemies and npcs, -3 players and npcs, -4 players and
    enemies. A number above 4 is one of OpenBOR's entity types, and 1 to 4 bar nobody."""
    charge_time: int = 2
    """The seconds for which attack must be held to start it as a charge attack (`chargetime`)."""
    dives: bool = False
    """Whether gravity is off during it. Its `jumpframe` gives the speeds (`dive`)."""
    syncs_with: str = ""
    """Animations that name the same one here take over each other's frame. Empty is `walk` for
    the walks, and likewise for those of a grab (`sync`)."""
    counter: Counter | None = None
    projectile: Projectile = Projectile()
    scripts: tuple[InlineScript, ...] = ()
    reach: Reach = Reach()
    follow_up: FollowUp | None = None
    cancels: tuple[Cancel, ...] = ()
    """The moves that can interrupt it."""
    next: Link | None = None
    """What follows the last frame. With neither this nor a loop, that frame is held."""
    end_commands: tuple[Command, ...] = ()
    """What happens after the last frame."""
    transitions: tuple[Transition, ...] = ()
    cues: tuple[Cue, ...] = ()
    """The cues that are not on the frames that Tomb Raider 1 has built in."""
    frames: tuple[Frame, ...] = ()
    keyframes: Keyframes | None = None
    """A skeletal animation's poses. A project keeps them in its `rigs/` file, not here."""
    source: tuple[str, ...] = ()
    """The lines of OpenBOR text that it was read from, with its scripts and comments."""

    @property
    def known_as(self) -> str:
        """Return the name by which behaviours ask for the animation: its role, or else its name."""
        return self.role or self.name

    def frame_starts(self) -> list[int]:
        """Return the time at which each frame starts, followed by the end of the last."""
        return [0, *accumulate(max(frame.delay, 1) for frame in self.frames)]
