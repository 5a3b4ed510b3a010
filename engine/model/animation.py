"""One Animation and one Frame, for sprites and skeletons alike.

Lengths and delays are in the object's own units. A frame number may be out of range: real files
hold such numbers, and they are kept as read.
"""

from itertools import accumulate

from engine.model.base import Frozen, FrozenArrays, Id, Ints
from engine.model.commands import Command, Launch
from engine.model.fighter import Cancel, FollowUp, Reach

FULL_SIZE = 256
EDGES = ("back", "front", "bottom", "top", "left", "right")


class Box(Frozen, frozen=True):
    """Edges measured from the entity's position: forwards, upwards and to its right.

    A sprite is drawn facing right, so its right is towards the viewer.
    """

    back: int
    front: int
    bottom: int
    top: int
    left: int = 0
    right: int = 0
    bone: str = ""
    """The name of a bone that it rides, and is then measured from: see `riding.as_posed`."""


EMPTY_BOX = Box(0, 0, 0, 0)


class Attack(Frozen, frozen=True):
    box: Box
    damage: int = 0
    kind: str = "normal"
    knockdown: int = 0
    unblockable: bool = False
    no_flash: bool = False
    pause: int = 0
    knockback: Launch = Launch(3, 1.2)
    """How a target that is knocked down flies. Forward is the way that it is pushed."""
    landing_damage: int = 0
    blasts: bool = False
    """Whether a target that is knocked down hurts others on its way."""
    recovery: int = 0
    """Ticks until the target can be hit again, if not the usual."""
    turns: int = 0
    """The target faces the attacker (0), with it (1), against it (-1), right (2) or left (-2)."""
    grounded: int = 0
    """It hits those who are up (0), those who lie too (1), or only those who lie (2)."""
    juggle_cost: int = 0
    painless: bool = False
    spares: bool = False
    """Whether it leaves the last point of health."""
    grab: int = 0
    grab_distance: float = 0
    """The target is pulled to this distance (`grab` 1), or both move to it (2)."""
    freeze_time: float = 0
    remap: int = 0
    remap_time: float = 0
    seal: int = 0
    seal_time: float = 0
    """In seconds, like the other times. Moves that cost more than `seal` are barred so long."""
    sound: Id = ""
    flash: Id = ""
    block_sound: Id = ""
    block_flash: Id = ""


class Platform(Frozen, frozen=True):
    """A trapezoid on the ground with a height. Its left and right edges count from `x`."""

    x: float
    z: float
    far_left: float
    near_left: float
    far_right: float
    near_right: float
    depth: float
    height: float


class Motion(Frozen, frozen=True):
    """Root motion, applied on entering a frame."""

    forward: int = 0
    right: int = 0
    up: int = 0
    hover: int | None = None
    """Holds the entity at this height."""


class Style(Frozen, frozen=True):
    """How a sprite is drawn, about the entity's position."""

    width: int = FULL_SIZE
    height: int = FULL_SIZE
    mirrored: bool = False
    upside_down: bool = False
    turn: int = 0
    """In degrees, clockwise."""
    blend: int = -1
    remap: int = -1
    """With `blend`, below 0 for the entity's own."""


class Sprite(Frozen, frozen=True, tag_field="is", tag="sprite"):
    image: Id
    """Empty for a frame that shows nothing."""
    x: int = 0
    y: int = 0
    """With `x`, the pixel that sits on the entity's position, from the image's top left."""
    style: Style | None = None


class Pose(Frozen, frozen=True, tag_field="is", tag="pose"):
    tick: int
    """A moment of the animation's keyframes, most often between two of them."""


class Frame(Frozen, frozen=True):
    picture: Sprite | Pose
    delay: int = 1
    bodies: tuple[Box, ...] = ()
    attacks: tuple[Attack, ...] = ()
    platform: Platform | None = None
    motion: Motion | None = None
    commands: tuple[Command, ...] = ()


class Keyframes(FrozenArrays, frozen=True):
    spacing: int
    """Ticks from one keyframe to the next."""
    roots: Ints
    """Where the first bone is."""
    angles: Ints
    """For each keyframe and bone: about X, Y and Z. The bone turns by Z first, then X, then Y."""
    bounds: Ints
    """Least and greatest X, Y and Z."""

    def __post_init__(self) -> None:
        if self.spacing < 1 or not self.roots.size:
            raise ValueError("there must be at least one keyframe, and a spacing of 1 or more")
        self._require_shape("roots", -1, 3)
        self._require_shape("angles", len(self.roots), -1, 3)
        self._require_shape("bounds", len(self.roots), 6)


class Marker(Frozen, frozen=True):
    frame: int
    effect: Id = ""
    """An object to create on the spot, such as dust."""


class Jump(Marker, frozen=True):
    launch: Launch = Launch()


class Loop(Frozen, frozen=True):
    start: int = 0
    end: int | None = None
    """The first frame that is no longer shown, or None to play to the end."""


class Link(Frozen, frozen=True):
    """Where to go on: an animation of the same object, and the frame to start on."""

    animation: Id
    frame: int = 0


class Transition(Frozen, frozen=True):
    """A way to reach the state `goal`, open from frame `first` to frame `last`."""

    goal: int
    first: int
    last: int
    to: Link


class Cue(Frozen, frozen=True):
    """The frames on which a behaviour does something, such as "take the item"."""

    name: str
    frames: tuple[int, ...]


class Animation(Frozen, frozen=True):
    id: Id
    name: str
    role: str = ""
    """What behaviours ask for it by, where that is not its name."""
    state: int = 0
    speed: float = 0
    acceleration: float = 0
    """Added to the speed for each frame after the first."""
    jumpframe: Jump | None = None
    dropframe: Marker | None = None
    """Skipped to when the entity starts to come down."""
    landframe: Marker | None = None
    """Skipped to when it lands."""
    loop: Loop | None = None
    bounce: float = 0
    """What a hard landing divides its speeds by. 0 does not bounce."""
    height: int = 0
    """Of the head, if not the object's own."""
    hits_one: bool = False
    cost: int = 0
    paid_in: int = 0
    """Energy or else health (0), only energy (1), or only health (2)."""
    reach: Reach = Reach()
    follow_up: FollowUp | None = None
    cancels: tuple[Cancel, ...] = ()
    next: Link | None = None
    """With neither this nor a loop, the last frame is held."""
    end_commands: tuple[Command, ...] = ()
    transitions: tuple[Transition, ...] = ()
    cues: tuple[Cue, ...] = ()
    """Only those that are not on the frames that Tomb Raider 1 has built in."""
    frames: tuple[Frame, ...] = ()
    keyframes: Keyframes | None = None
    source: tuple[str, ...] = ()
    """The lines of OpenBOR text that it was read from, with its scripts and comments."""

    @property
    def known_as(self) -> str:
        """What behaviours ask for it by."""
        return self.role or self.name

    def frame_starts(self) -> list[int]:
        """The tick on which each frame starts, and then the one after the last."""
        return [0, *accumulate(max(frame.delay, 1) for frame in self.frames)]
