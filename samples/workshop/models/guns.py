"""The hero's guns: as it holds them, and as pick-ups with their ammunition."""

from collections.abc import Iterator

from engine.model.explorer import Gun
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.mechanisms import mechanism, one_piece
from samples.workshop.models.rig import SIDES, bone, id_of
from samples.workshop.models.shapes import Solid, box, loft, merged

_GRIP = -138
"""How far down the forearm the hand closes. A gun is modelled there, pointing down the arm."""


def guns() -> Iterator[Object]:
    yield _in_hands("Pistols", _pistol())
    spare = Mechanism(damage=1, partner="pistols", sound="shot", gun=Gun.PISTOLS)
    yield mechanism("Spare pistols", "pick-up", one_piece(_pair_lying(_pistol())), row=spare)
    shell = loft(6, gold=[(0, 58), (30, 54)], coral=[(32, 50), (130, 50)])
    shells = merged(shell.at(x=40).paired(), box("leather", 160, 36, 64).at(y=62))
    yield from _gun(Gun.SHOTGUN, 4, _shotgun(), "Shotgun shells", shells)
    yield from _gun(Gun.MAGNUMS, 2, _magnum(), "Magnum clips", _clips("steel", 130))
    yield from _gun(Gun.UZIS, 1, _uzi(), "Uzi clips", _clips("dark", 210))


def _gun(gun: Gun, damage: int, solid: Solid, ammo_name: str, ammo: Solid) -> Iterator[Object]:
    """Yield a gun in the hands, its pick-up, and the pick-up of its ammunition."""
    name, is_pair = gun.capitalize(), gun is not Gun.SHOTGUN
    yield (held := _in_hands(f"{name} in hand", solid, is_pair))
    row = Mechanism(damage, partner=held.id, becomes=id_of(ammo_name), sound=gun.value, gun=gun)
    lying = _pair_lying(solid) if is_pair else _lying(solid).at(z=-70).turned(y=60)
    yield mechanism(name, "pick-up", one_piece(lying), row=row)
    yield mechanism(ammo_name, "pick-up", one_piece(ammo), row=Mechanism(gun=gun, is_ammo=True))


def _in_hands(name: str, solid: Solid, is_pair: bool = True) -> Object:
    """Return guns to hold. Each is drawn on the hero's bone of the same name."""
    sides = SIDES if is_pair else ["right"]
    bones = tuple(bone(f"{side} forearm", -1, (0, 0, 0), solid) for side in sides)
    return Object(id_of(name), name, bones=bones)


def _lying(solid: Solid) -> Solid:
    return solid.at(y=-_GRIP).turned(y=90).turned(x=-90).scaled(1.4, 1.4, 1.4).at(y=32)


def _pair_lying(solid: Solid) -> Solid:
    return _lying(solid).at(x=70, z=-60).paired()


def _pistol() -> Solid:
    barrel = loft(
        6, bronze=[(-120, 26), (-180, 34)], steel=[(-182, 20), (-250, 18)], gold=[(-268, 32)]
    )
    return merged(barrel.at(z=34), box("leather", 20, 28, 66).at(y=_GRIP))


def _magnum() -> Solid:
    drum = loft(6, gold=[(-150, 46), (-196, 46)])
    barrel = loft(4, steel=[(-118, 24, 34), (-310, 22, 30)], dark=[(-316, 14, 18)])
    return merged(drum.at(z=32), barrel.at(z=38), box("linen", 22, 32, 74).at(y=_GRIP))


def _uzi() -> Solid:
    body = loft(4, dark=[(-84, 32, 46), (-236, 32, 46)], steel=[(-238, 16), (-286, 16)])
    clip = box("steel", 16, 24, 130).at(y=_GRIP, z=-34)
    return merged(body.at(z=42), clip, box("turquoise", 36, 60, 12).at(y=-190, z=44))


def _shotgun() -> Solid:
    stock = loft(4, leather=[(10, 30, 78, -10), (-110, 26, 40), (-150, 34, 46)])
    lock = loft(4, gold=[(-150, 46, 48), (-200, 46, 46)], leather=[(-202, 44), (-320, 40, 36, -4)])
    barrels = loft(6, steel=[(-200, 24), (-480, 22)]).at(x=12, z=14).paired()
    return merged(stock, lock, barrels).at(z=34)


def _clips(tile: str, length: int) -> Solid:
    clip = loft(4, **{tile: [(0, 60, 34), (length, 60, 34)]}, gold=[(length + 26, 44, 20)])
    return clip.at(y=-length / 2).lying().at(x=50, y=18).paired()
