"""The tomb's doors, blocks and moving floors, and the helpers that build any mechanism."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.behaviours.mechanisms.blocks import PULLED, PUSHED, STILL
from engine.behaviours.mechanisms.doors import OPEN, SHUT
from engine.behaviours.mechanisms.floors import CRUMBLING_HEIGHT, FALLING, SHAKING, SHATTERED, WHOLE
from engine.model.animation import Animation, Platform, Pose
from engine.model.base import Point, Table
from engine.model.commands import Deactivate, Shift
from engine.model.heights import SECTOR
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.foot_placement import wave
from samples.workshop.models.postures import Posture, Track, pose
from samples.workshop.models.rig import Rig, bone, held, id_of
from samples.workshop.models.shapes import Solid, box, gem, loft, merged, plate


def one_piece(*solids: Solid, pivot: Point = (0, 0, 0)) -> Rig:
    return Rig((bone("body", -1, pivot, *solids),))


def mechanism(
    name: str,
    behaviour: str,
    rig: Rig,
    animations: Iterable[Animation] = (),
    row: Mechanism | None = None,
) -> Object:
    """Return a mechanism (still by default), naming each state after its first animation."""
    moves = list(animations) or [rig.animate("still", 0, held({}))]
    return Object(
        id_of(name),
        name,
        behaviour,
        mechanism=row,
        states=dict(sorted({each.state: each.name for each in reversed(moves)}.items())),
        bones=rig.bones,
        animations=Table(moves),
    )


def turning(
    name: str, behaviour: str, rig: Rig, ticks: int, degrees: int, row: Mechanism | None = None
) -> Object:
    """Return a mechanism that turns on the spot. It must look the same after `degrees`."""
    turn = Track(ticks, lambda tick: pose(body=(0, degrees * tick / ticks, 0)))
    return mechanism(name, behaviour, rig, [rig.animate("turning", 0, turn)], row)


def sun(width: float) -> Solid:
    """Return the sun emblem that marks movable objects. It lies flat, and is 16 units thick."""
    disc = loft(8, gold=[(0, 56), (10, 50), (10, 40)], turquoise=[(16, 20)])
    ray = loft(3, gold=[(31, 17, 22), (50, 0, 0, 4)])
    return merged(disc, ray.lying().radial(8)).scaled(width / 100, 1, width / 100)


PUSH_TICKS, PUSH_LURCHES = 165, 8
"""The ticks and the lurches in which a push block moves one sector."""

_GRIND = {0: "grind"}


def mechanisms() -> list[Object]:
    target = mechanism("Camera target", "camera target", one_piece(gem("ember", 90, 130)))
    return [_door(), _push_block(), *_floors(), _crumbling_floor(), _lift(), target]


def push_progress(tick: int) -> float:
    """Return the fraction of a sector that a push block has moved by a tick."""
    share = min(tick / PUSH_TICKS, 1)
    return share - wave(share * PUSH_LURCHES - 0.25) / (9 * PUSH_LURCHES)


def open_and_shut(rig: Rig, opened: Posture, ticks: tuple[int, int]) -> list[Animation]:
    """Return a door's four animations. The state changes only when the movement ends."""
    make = rig.animate
    opening = rig.interpolate({0: {}, ticks[0]: opened}, evenly=True)
    closing = rig.interpolate({0: opened, ticks[1]: {}}, evenly=True)
    return [
        make("shut", SHUT, held({}), ways={OPEN: "opening"}),
        make("open", OPEN, held(opened), ways={SHUT: "closing"}),
        make("opening", SHUT, opening, "open", sounds=_GRIND),
        make("closing", OPEN, closing, "shut", sounds=_GRIND),
    ]


def _door() -> Object:
    """Return a door that rises into the lintel behind its sector."""
    slab = loft(
        4,
        ochre=[(0, 1024, 2048), (50, 1024, 2048), (60, 980, 2004)],
        limestone=[(60, 860, 1884)],
        gold=[(48, 820, 1844)],
        teal=[(44, 812, 1836)],
    )
    chevron = plate("gold", 16, (0, 40), (300, -90), (300, -10), (0, 120), (-300, -10), (-300, -90))
    face = merged(
        slab.lying(),
        sun(680).lying().at(0, 330, 44),
        *(chevron.at(0, up, 48) for up in (-340, -540, -740)),
        gem("turquoise", 90, 130).scaled(1, 1, 0.3).at(280, 790, 44).paired(),
    )
    rig = one_piece(face.radial(2).at(0, 1024, -580))
    return mechanism("Door", "door", rig, open_and_shut(rig, pose(lift=1900), (30, 20)))


def _push_block() -> Object:
    block = loft(
        4,
        umber=[(0, 1020), (110, 1020), (110, 988)],
        ochre=[(850, 988)],
        teal=[(914, 988)],
        limestone=[(914, 1020), (1000, 1020), (1024, 960)],
    )
    post = box("limestone", 110, 804, 110).at(455, 512, 455)
    side = merged(post, sun(600).lying().at(0, 490, 494))
    rig, ways = one_piece(block, side.radial(4)), {PUSHED: "pushed", PULLED: "pulled"}

    def heave(state: int, distance: int) -> Animation:
        return rig.animate(
            ways[state],
            state,
            Track(PUSH_TICKS, lambda tick: pose(ahead=distance * push_progress(tick))),
            "still",
            sounds=dict.fromkeys(range(1, PUSH_TICKS - 4, 2 * PUSH_TICKS // PUSH_LURCHES), "grind"),
            end_commands=(Shift(forward=distance), Deactivate()),
        )

    still = rig.animate("still", STILL, held({}), ways=ways)
    animations = [still, heave(PUSHED, SECTOR), heave(PULLED, -SECTOR)]
    return mechanism("Push block", "push block", rig, animations, Mechanism(sound="thump"))


def _planks(sectors: int, width: int = SECTOR) -> Solid:
    """Return planks that run forwards from the origin, with their top at height 0."""
    boards = (
        box(("umber", "leather")[number % 2], width, 44, 244).at(0, -26, 128 + 256 * number)
        for number in range(4 * sectors)
    )
    length = sectors * SECTOR
    return merged(*boards, box("bronze", 70, 80, length).at(380, -40, length / 2).paired())


def _floors() -> Iterator[Object]:
    yield mechanism("Bridge", "bridge", one_piece(_planks(1).at(z=-512)))
    ramp = one_piece(_planks(1, 1056).at(z=-512), pivot=(0, -128, 0))
    still = [ramp.animate("still", 0, held(pose(body=(0, 0, 14))))]
    yield mechanism("Sloped bridge", "bridge", ramp, still, Mechanism(slope=1))
    flap = one_piece(_planks(2), pivot=(0, 0, -512))
    yield mechanism("Trapdoor", "trapdoor", flap, open_and_shut(flap, pose(body=88), (6, 20)))
    span = one_piece(_planks(2).lying().at(z=80), pivot=(0, 0, -512))
    yield mechanism("Drawbridge", "drawbridge", span, open_and_shut(span, pose(body=-90), (40, 40)))


def _crumbling_floor() -> Object:
    shards = (
        plate("ochre", 90, (70, 50), (500, -110), (500, 500), (-150, 500)),
        plate("limestone", 90, (40, 40), (-180, 500), (-500, 500), (-500, -60)),
        plate("ochre", 90, (36, 10), (-500, -90), (-500, -500), (150, -500)),
        plate("limestone", 90, (66, 20), (180, -500), (500, -500), (500, -140)),
    )
    tile = one_piece(merged(*shards).lying().at(y=-45))
    top, low = pose(lift=CRUMBLING_HEIGHT), pose(lift=60, body=(4, 20, 3))
    shake = {tick: top | pose(body=(tick % 8 - 2) / 2) for tick in range(0, 37, 4)}
    animations = [
        tile.animate("whole", WHOLE, held(top), ways={SHAKING: "shaking"}),
        tile.animate("shaking", SHAKING, shake, "falling", sounds=_GRIND),
        tile.animate("falling", FALLING, held(top, 2), ways={SHATTERED: "shattered"}),
        tile.animate("shattered", SHATTERED, held(low, 2), end_commands=(Deactivate(),)),
    ]
    return mechanism("Crumbling floor", "crumbling floor", tile, animations)


def _lift() -> Object:
    """Return a pillar that rises from the floor. Each frame's platform is as high as its pose."""
    shaft = loft(4, ochre=[(-2044, 940), (-220, 940)], teal=[(-120, 1000)], gold=[(-80, 1000)])
    deck = loft(4, limestone=[(-80, 1000), (4, 1000), (4, 860)], teal=[(1, 850)])
    cogs = (gem("gold", 60, 150).at(y=up) for up in range(-750, 800, 300))
    rack = merged(box("teal", 200, 1800, 30), *cogs).at(0, -1140, 470)
    rig = one_piece(shaft, deck, sun(700).scaled(1, 0.18, 1).at(y=1), rack.radial(4))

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

    animations = open_and_shut(rig, pose(lift=2 * SECTOR - 4), (90, 90))
    return mechanism("Lift", "lift", rig, map(with_platforms, animations))
