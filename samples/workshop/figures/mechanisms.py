"""The tomb's moving parts, and the things that lie about in it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.behaviours.mechanisms.blocks import PULLED, PUSHED, STILL
from engine.behaviours.mechanisms.doors import OPEN, SHUT
from engine.behaviours.mechanisms.floors import CRUMBLING_HEIGHT, FALLING, SHAKING, SHATTERED, WHOLE
from engine.behaviours.mechanisms.switches import DOWN, UP
from engine.model.animation import Animation, Platform, Pose
from engine.model.base import Point, Table
from engine.model.commands import Deactivate, PlaySound, Shift
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from engine.model.room import SECTOR
from samples.workshop.figures.feats import HEAVE_TICKS
from samples.workshop.figures.puppets import Anchor, Block, Posture, Puppet, bone

_GRIND = {0: PlaySound("grind")}
_ON_THE_WALL = SECTOR // 2 - 16


def one_piece(*blocks: Block, pivot: Point = (0, 0, 0)) -> Puppet:
    return Puppet((bone("body", -1, pivot, *blocks),))


def mechanism(
    name: str,
    behaviour: str,
    puppet: Puppet,
    animations: Iterable[Animation] = (),
    row: Mechanism | None = None,
) -> Object:
    """Each state is named after its first animation. Without any, it gets one that stands still."""
    moves = list(animations) or [puppet.animate("still", 0, {0: {}, 1: {}}, anchor="root")]
    return Object(
        name.lower().replace(" ", "-"),
        name,
        behaviour,
        mechanism=row,
        states=dict(sorted({each.state: each.name for each in reversed(moves)}.items())),
        bones=puppet.bones,
        animations=Table(moves),
    )


def _opening(
    puppet: Puppet, opened: Posture, ticks: tuple[int, int], anchor: Anchor = "root"
) -> list[Animation]:
    """It counts as what it was until it has finished moving."""
    make = puppet.animate
    return [
        make("shut", SHUT, {0: {}, 1: {}}, ways={OPEN: "opening"}, anchor=anchor),
        make("open", OPEN, {0: opened, 1: opened}, ways={SHUT: "closing"}, anchor=anchor),
        make("opening", SHUT, {0: {}, ticks[0]: opened}, "open", None, _GRIND, anchor=anchor),
        make("closing", OPEN, {0: opened, ticks[1]: {}}, "shut", None, _GRIND, anchor=anchor),
    ]


def _door() -> Object:
    """Two slabs, one on the other, that rise into the lintel behind the door's sector."""
    puppet = one_piece(*(Block("seal", (1024, 1024, 120), (0, up, -580)) for up in (0, 1024)))
    return mechanism("Door", "door", puppet, _opening(puppet, {"lift": 1900}, (30, 20), "lowest"))


def _lever(name: str, behaviour: str, height: int) -> Object:
    handle = (
        Block("steel", (30, 30, 110), (0, 0, -55)),
        Block("scarf", (150, 40, 40), (0, 0, -110)),
    )
    plate = bone("plate", -1, (0, height, _ON_THE_WALL), Block("seal", (200, 320, 32)))
    puppet = Puppet((plate, bone("handle", 0, (0, 0, 0), *handle)))
    up, down, done = {"handle": 50}, {"handle": -50}, (Deactivate(),)
    animations = [
        puppet.animate("up", UP, {0: up, 1: up}, ways={DOWN: "pulled"}, anchor="root"),
        puppet.animate("down", DOWN, {0: down, 1: down}, ways={UP: "pushed"}, anchor="root"),
    ] + [
        puppet.animate(move, state, {0: a, 14: a, 28: b}, to, anchor="root", end_commands=done)
        for move, state, a, b, to in (
            ("pulled", DOWN, up, down, "down"),
            ("pushed", UP, down, up, "up"),
        )
    ]
    return mechanism(name, behaviour, puppet, animations)


def _locks() -> Iterator[Object]:
    def plate(*inlay: Block) -> Puppet:
        return one_piece(Block("steel", (220, 220, 32)), *inlay, pivot=(0, 560, _ON_THE_WALL))

    key = Block("ember", (24, 24, 220), (0, 14, 0)), Block("ember", (90, 26, 70), (0, 14, -110))
    yield mechanism("Key", "pick-up", one_piece(*key, Block("ember", (50, 24, 30), (35, 14, 90))))
    row = Mechanism(partner="key", sound="click")
    yield mechanism("Keyhole", "keyhole", plate(Block("dark", (30, 90, 40))), row=row)
    yield mechanism("Puzzle piece", "pick-up", one_piece(Block("seal", (140, 50, 140), (0, 25, 0))))
    row = Mechanism(partner="puzzle-piece", becomes="filled-slot", sound="click")
    yield mechanism("Puzzle slot", "puzzle slot", plate(Block("dark", (140, 140, 40))), row=row)
    yield mechanism("Filled slot", "puzzle slot", plate(Block("seal", (140, 140, 70))))


def _medipack(name: str, size: int, heals: int) -> Object:
    bars = ((size * 2 // 3, 6, size // 5), (size // 5, 6, size * 2 // 3))
    band = (Block("coat", bar, (0, size // 2, 0)) for bar in bars)
    puppet = one_piece(Block("linen", (size, size // 2, size), (0, size // 4, 0)), *band)
    return mechanism(name, "pick-up", puppet, row=Mechanism(heals=heals))


def _push_block() -> Object:
    puppet = one_piece(Block("seal", (1020, 1024, 1020)))
    ways = {PUSHED: "pushed", PULLED: "pulled"}
    animations = [puppet.animate("still", STILL, {0: {}, 1: {}}, ways=ways)] + [
        puppet.animate(
            ways[state],
            state,
            {0: {}, HEAVE_TICKS: {"ahead": distance}},
            "still",
            commands=dict.fromkeys((0, HEAVE_TICKS // 2), PlaySound("grind")),
            end_commands=(Shift(forward=distance), Deactivate()),
        )
        for state, distance in ((PUSHED, SECTOR), (PULLED, -SECTOR))
    ]
    return mechanism("Push block", "push block", puppet, animations, Mechanism(sound="land"))


def _floors() -> Iterator[Object]:
    def planks(*ahead: int) -> Iterator[Block]:
        return (Block("flagstones", (1024, 80, 1024), (0, -40, each)) for each in ahead)

    yield mechanism("Bridge", "bridge", one_piece(*planks(0)))
    ramp = one_piece(Block("flagstones", (1056, 80, 1024), (0, -40, 0)), pivot=(0, -128, 0))
    tilted = {"body": (0, 0, 14)}
    still = [ramp.animate("still", 0, {0: tilted, 1: tilted}, anchor="root")]
    yield mechanism("Sloped bridge", "bridge", ramp, still, Mechanism(slope=1))
    flap = one_piece(*planks(512, 1536), pivot=(0, 0, -512))
    yield mechanism("Trapdoor", "trapdoor", flap, _opening(flap, {"body": 88}, (6, 20)))
    leaves = (Block("seal", (1024, 1024, 80), (0, up, 40)) for up in (512, 1536))
    span = one_piece(*leaves, pivot=(0, 0, -512))
    yield mechanism("Drawbridge", "drawbridge", span, _opening(span, {"body": -90}, (40, 40)))

    tile = one_piece(Block("rubble", (1000, 90, 1000), (0, -45, 0)))
    top = {"lift": CRUMBLING_HEIGHT}
    low: Posture = {"lift": 60, "body": (4, 20, 3)}
    shake = {tick: {**top, "body": (tick % 8 - 2) / 2} for tick in range(0, 37, 4)}
    make, done = tile.animate, (Deactivate(),)
    animations = [
        make("whole", WHOLE, {0: top, 1: top}, ways={SHAKING: "shaking"}, anchor="root"),
        make("shaking", SHAKING, shake, "falling", None, _GRIND, anchor="root"),
        make("falling", FALLING, {0: top, 2: top}, ways={SHATTERED: "shattered"}, anchor="root"),
        make("shattered", SHATTERED, {0: low, 2: low}, anchor="root", end_commands=done),
    ]
    yield mechanism("Crumbling floor", "crumbling floor", tile, animations)


def _lift() -> Object:
    """A pillar that rises out of the floor. Each frame's platform is as high as its pose."""
    puppet = one_piece(*(Block("seal", (1000, 1024, 1000), (0, up, 0)) for up in (-508, -1532)))

    def with_platforms(animation: Animation) -> Animation:
        assert animation.keyframes is not None
        tops, spacing = animation.keyframes.bounds[:, 3].tolist(), animation.keyframes.spacing
        frames = []
        for frame in animation.frames:
            assert isinstance(frame.picture, Pose)
            key, past = divmod(frame.picture.tick, spacing)
            height = tops[key] + (tops[key + 1] - tops[key]) * past // spacing
            platform = Platform(-512, 512, 0, 0, SECTOR, SECTOR, SECTOR, height)
            frames.append(replace(frame, platform=platform))
        return replace(animation, frames=tuple(frames))

    animations = _opening(puppet, {"lift": 2 * SECTOR - 4}, (90, 90))
    return mechanism("Lift", "lift", puppet, map(with_platforms, animations))


def mechanisms() -> list[Object]:
    return [
        _door(),
        _lever("Lever", "lever", 560),
        _lever("Underwater lever", "underwater lever", 0),
        *_locks(),
        _medipack("Small medipack", 150, 500),
        _medipack("Large medipack", 230, 1000),
        mechanism("Treasure", "pick-up", one_piece(Block("gold", (140, 240, 140), (0, 120, 0)))),
        _push_block(),
        *_floors(),
        _lift(),
        mechanism("Camera target", "camera target", one_piece(Block("ember", (90, 90, 90)))),
    ]
