"""The tomb's static meshes."""

from engine.model.animation import Box
from engine.model.objects import Scenery
from samples.workshop.models.rig import id_of
from samples.workshop.models.shapes import Solid, box, gem, loft, merged, mesh_of, plate


def cat() -> Solid:
    """Return a statue of a seated cat, 1,200 units high."""
    body = loft(8, teal=[(0, 340, 480, -110), (280, 360, 470, -70), (620, 340, 350, 90)])
    neck = loft(
        8,
        gold=[(620, 356, 366, 90), (700, 310, 320, 115)],
        turquoise=[(780, 230, 240, 135)],
        teal=[(880, 190, 200, 140)],
    )
    head = loft(6, teal=[(-130, 130), (-50, 280, 250), (80, 250, 220), (190, 80, 70, -45)])
    haunch = loft(6, teal=[(0, 150, 420, -110), (170, 190, 400, -150), (330, 80, 200, -160)])
    foreleg = loft(6, gold=[(0, 110, 170, 250), (60, 90, 100, 225)], teal=[(620, 120, 150, 170)])
    ear, eye = loft(4, gold=[(0, 100, 50), (190, 0)]).turned(z=-12), gem("glow", 50, 36)
    side = merged(haunch.at(x=170), foreleg.at(x=85), ear.at(80, 1010, 130), eye.at(66, 975, 272))
    return merged(body, neck, head.lying().at(0, 950, 160), side.paired())


def _column_base() -> Solid:
    plinth = loft(4, umber=[(0, 520), (90, 520)], ochre=[(130, 460)])
    return merged(plinth, loft(8, teal=[(130, 420), (260, 400)], gold=[(290, 396)]))


def _column(height: int) -> Solid:
    """Return a column with a lotus flower for its capital."""
    neck = height - 480
    shaft = loft(8, limestone=[(290, 380), (neck / 2, 376), (neck, 310)])
    collar = loft(8, gold=[(0, 340), (40, 340)], teal=[(90, 320)], bronze=[(130, 340)])
    flower = loft(8, turquoise=[(130, 310), (260, 370), (370, 510)])
    petal = plate("limestone", 16, (0, 230), (60, 0), (-60, 0)).turned(24).at(0, 130, 158)
    capital = merged(collar, flower, petal.radial(8), box("ochre", 520, 110, 520).at(y=425))
    return merged(_column_base(), shaft, capital.at(y=neck))


def _broken_column() -> Solid:
    stump = loft(8, limestone=[(290, 380), (640, 378)], ochre=[(760, 220, 150, -90)])
    return merged(_column_base(), stump, gem("limestone", 120, 130, 5).turned(30).at(190, 140, 190))


def _brazier() -> Solid:
    def flame(width: float, height: float) -> Solid:
        return loft(5, glow=[(0, width / 2), (height / 4, width)], ember=[(height, 0, 0, 14)])

    return merged(
        loft(
            6, umber=[(0, 300), (50, 280)], bronze=[(110, 110), (330, 70)], turquoise=[(380, 130)]
        ),
        loft(8, bronze=[(380, 100), (490, 340)], gold=[(540, 390)], coral=[(520, 310)]),
        flame(170, 400).at(y=510),
        flame(100, 230).turned(14).at(0, 510, 80).radial(3),
    )


def _urn() -> Solid:
    return loft(
        8,
        umber=[(0, 150), (30, 130), (170, 280)],
        bronze=[(190, 290)],
        turquoise=[(270, 300)],
        ochre=[(290, 286), (360, 130), (410, 130)],
        gold=[(440, 200)],
        dark=[(420, 120)],
    )


def _statue() -> Solid:
    plinth = loft(4, umber=[(0, 620, 860), (70, 620, 860)], teal=[(70, 570, 810), (220, 570, 810)])
    return merged(plinth, box("limestone", 620, 80, 860).at(y=260), cat().at(y=300))


def _obelisk() -> Solid:
    marks = (gem("turquoise", 70, 150).at(0, up, 180 - up / 26) for up in (600, 900, 1200))
    return merged(
        loft(4, umber=[(0, 480), (140, 480)], teal=[(140, 400), (260, 400)]),
        loft(4, limestone=[(260, 320), (1660, 210)], gold=[(1900, 0)]),
        merged(*marks).radial(4),
    )


def _plant() -> Solid:
    frond = loft(3, leaf=[(0, 16, 10), (310, 130, 14, 62), (520, 0, 0, 260)])
    low = frond.scaled(1, 0.73, 0.73).repainted(leaf="teal")
    return merged(low.turned(36).radial(6), frond.turned(8, 30).radial(5))


def _altar() -> Solid:
    table = loft(
        4,
        umber=[(0, 760, 470), (60, 760, 470)],
        ochre=[(60, 640, 360), (260, 640, 360)],
        teal=[(320, 760, 460)],
        gold=[(340, 800, 500)],
        limestone=[(400, 800, 500)],
    )
    studs = (gem("turquoise", 70, 130).at(x, 160, 180) for x in (-200, 0, 200))
    return merged(table, merged(*studs).radial(2))


def static_mesh(name: str, solid: Solid, is_solid: bool = True) -> Scenery:
    mesh = mesh_of(solid)
    right, top, front = map(int, mesh.vertices.max(axis=0))
    collision = Box(-front, front, 0, top, -right, right) if is_solid else None
    return Scenery(id_of(name), name, mesh, collision)


def static_meshes() -> list[Scenery]:
    return [
        static_mesh("Column", _column(2048)),
        static_mesh("Tall column", _column(3072)),
        static_mesh("Broken column", _broken_column()),
        static_mesh("Obelisk", _obelisk()),
        static_mesh("Statue", _statue()),
        static_mesh("Altar", _altar()),
        static_mesh("Brazier", _brazier()),
        static_mesh("Urn", _urn()),
        static_mesh("Plant", _plant(), is_solid=False),
    ]
