"""The tomb's levers, keyholes, puzzle slots and pick-ups."""

from collections.abc import Iterator
from math import cos, radians, sin

from engine.behaviours.mechanisms.switches import DOWN, UP
from engine.model.commands import Deactivate
from engine.model.heights import SECTOR
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.mechanisms import mechanism, one_piece, sun
from samples.workshop.models.postures import Pin, Track, pose, smoothstep
from samples.workshop.models.rig import Rig, bone, held
from samples.workshop.models.shapes import Solid, box, gem, loft, merged, plate
from samples.workshop.models.static_meshes import cat

CHEST_HIGH = 560
PULL = range(14, 29, 2)
"""The keyframes between which a lever's handle moves."""

_INSET, _HANDLE, _MAX_ANGLE = 16, 120, 50
_ON_THE_WALL = SECTOR // 2 - _INSET


def switches_and_pickups() -> Iterator[Object]:
    yield _lever("Lever", "lever", CHEST_HIGH)
    yield _lever("Underwater lever", "underwater lever", 0)
    yield from _keys()
    yield _medipack("Small medipack", 150, 500)
    yield _medipack("Large medipack", 230, 1000)
    idol = cat().repainted(teal="gold", gold="turquoise").scaled(0.24, 0.24, 0.24).at(y=30)
    yield mechanism("Treasure", "pick-up", one_piece(loft(8, teal=[(0, 210), (30, 190)]), idol))


def lever_hand_pin(tick: int, height: int, wall: int, is_down: bool = True) -> Pin:
    """Return the right hand's pin on the handle of a lever at `height`, `wall` units ahead."""
    angle = radians(_handle_angle(tick, is_down))
    return Pin(45, height + _HANDLE * sin(angle), wall - _INSET - _HANDLE * cos(angle), splay=-20)


def _handle_angle(tick: int, is_down: bool) -> float:
    start = _MAX_ANGLE if is_down else -_MAX_ANGLE
    return start * (1 - 2 * smoothstep((tick - PULL[0]) / (PULL[-1] - PULL[0])))


def _plaque(width: int, height: int) -> Solid:
    rim = [(_INSET, width, height), (-8, width, height), (-_INSET, width - 50, height - 50)]
    return loft(8, gold=rim, teal=[(-10, width - 70, height - 70)]).lying()


def _lever(name: str, behaviour: str, height: int) -> Object:
    slot = box("dark", 44, 220, 30)
    mount = bone("plate", -1, (0, height, _ON_THE_WALL), _plaque(240, 380), slot)
    stem = loft(6, bronze=[(0, 44), (-_HANDLE, 26)]).lying()
    grip = loft(6, coral=[(0, 38), (78, 38)], gold=[(80, 50), (104, 30)]).turned(z=-90).paired()
    rig = Rig((mount, bone("handle", 0, (0, 0, 0), stem, grip.at(z=-_HANDLE))))
    make, done = rig.animate, (Deactivate(),)

    def thrown(is_down: bool) -> Track:
        return Track(PULL[-1], lambda tick: pose(handle=_handle_angle(tick, is_down)))

    animations = [
        make("up", UP, held(pose(handle=_MAX_ANGLE)), ways={DOWN: "pulled"}),
        make("down", DOWN, held(pose(handle=-_MAX_ANGLE)), ways={UP: "pushed"}),
        make("pulled", DOWN, thrown(is_down=True), "down", end_commands=done),
        make("pushed", UP, thrown(is_down=False), "up", end_commands=done),
    ]
    return mechanism(name, behaviour, rig, animations)


def _keys() -> Iterator[Object]:
    def on_the_wall(*inlay: Solid) -> Rig:
        return one_piece(_plaque(280, 280), *inlay, pivot=(0, CHEST_HIGH, _ON_THE_WALL))

    bow = loft(6, gold=[(0, 110), (30, 110), (30, 70)], turquoise=[(44, 36)]).at(z=-100)
    shank = merged(loft(6, gold=[(-50, 28), (140, 24)]).lying(), box("gold", 80, 22, 20).at(z=-30))
    wards = (box("gold", 56, 18, 22).at(34, 15, ahead) for ahead in (84, 124))
    yield mechanism("Key", "pick-up", one_piece(bow, shank.at(y=15), *wards))
    eye = loft(8, dark=[(-18, 56), (0, 56)]).lying().at(y=22)
    slit = plate("dark", 36, (0, 30), (26, -64), (-26, -64))
    row = Mechanism(partner="key", sound="click")
    yield mechanism("Keyhole", "keyhole", on_the_wall(eye, slit), row=row)

    piece = merged(loft(8, bronze=[(0, 180), (24, 180)]), sun(170).at(y=24))
    yield mechanism("Puzzle piece", "pick-up", one_piece(piece))
    row = Mechanism(partner="puzzle-piece", becomes="filled-slot", sound="click")
    socket = loft(8, dark=[(-14, 180), (0, 180)]).lying()
    yield mechanism("Puzzle slot", "puzzle slot", on_the_wall(socket), row=row)
    yield mechanism("Filled slot", "puzzle slot", on_the_wall(piece.turned(-90).at(z=-8)))


def _medipack(name: str, size: int, heals: int) -> Object:
    bag = loft(4, leather=[(0, 88, 64), (12, 100, 76)], linen=[(42, 100, 76), (54, 86, 62)])
    cross = box("turquoise", 46, 6, 15), box("turquoise", 15, 6, 46)
    buckles = gem("gold", 12, 20).at(30, 28, 38).paired().radial(2)
    solid = merged(bag, merged(*cross).at(y=55), buckles).scaled(*[size / 100] * 3)
    return mechanism(name, "pick-up", one_piece(solid), row=Mechanism(heals=heals))
