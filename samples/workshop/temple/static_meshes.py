"""The temple's static meshes."""

from msgspec.structs import replace

from engine.model.animation import Box
from engine.model.objects import Scenery
from samples.workshop.models.shapes import Solid, box, gem, loft, merged
from samples.workshop.models.static_meshes import static_mesh


def _frond(length: float, width: float) -> Solid:
    """Return a leaf that rises and arches forward."""
    sections = [(0, 20, 16), (0.34, width, 20, 0.3), (0.42, width, 60, 0.66), (0.2, 0, 0, 1)]
    return loft(
        3,
        leaf=[
            (up * length, wide, deep, *(it * length for it in out))
            for up, wide, deep, *out in sections
        ],
    )


def _palm() -> Solid:
    trunk = loft(
        6,
        umber=[(-200, 340), (260, 210)],
        leather=[(1300, 170, 170, 60)],
        bronze=[(2500, 130, 130, 260)],
    )
    lower = _frond(1300, 330).turned(22).repainted(leaf="teal")
    crown = merged(_frond(1200, 340).radial(6), lower.turned(y=30).radial(6))
    return merged(trunk, crown.at(0, 2440, 260))


def _fern() -> Solid:
    lower = _frond(620, 170).repainted(leaf="teal")
    return merged(
        lower.radial(6), _frond(640, 170).turned(-34, 30).radial(5), gem("coral", 70, 260).at(y=300)
    )


def _fire_bowl() -> Solid:
    flame = loft(5, glow=[(0, 90), (100, 190)], ember=[(420, 0, 0, 14)])
    stand = loft(
        4,
        pelt=[(0, 340), (90, 340)],
        fur=[(90, 220), (480, 220)],
        coral=[(520, 300), (600, 400)],
        dark=[(570, 300)],
    )
    return merged(stand, flame.at(y=560), flame.scaled(0.6, 0.6, 0.6).at(0, 560, 80).radial(3))


def _idol() -> Solid:
    """Return a seated figure with the walls' mask for a face, and a fan of feathers."""
    body = loft(
        4,
        fur=[(0, 620, 560), (200, 620, 560)],
        turquoise=[(200, 460, 340), (760, 540, 340)],
        gold=[(840, 420, 320)],
    )
    head = box("gold", 520, 520, 380)
    face = loft(4, mask=[(-260, 520, 10), (260, 520, 10)]).turned(z=180)
    arm = merged(
        box("teal", 130, 420, 150).at(320, 540, 40), box("gold", 150, 130, 380).at(320, 290, 150)
    )
    feather = merged(gem("leaf", 150, 760).at(y=480), gem("coral", 110, 220).at(y=800)).scaled(
        1, 1, 0.4
    )
    fan = merged(*(feather.turned(z=angle) for angle in range(-75, 76, 25)))
    return merged(body, arm.paired(), merged(head, face.at(z=192), fan.at(z=-120)).at(y=1090))


def static_meshes() -> list[Scenery]:
    trunk = Box(-150, 150, 0, 2400, -150, 150)
    return [
        replace(static_mesh("Palm", _palm()), solid=trunk),
        static_mesh("Fern", _fern(), is_solid=False),
        static_mesh("Fire bowl", _fire_bowl()),
        static_mesh("Idol", _idol()),
    ]
