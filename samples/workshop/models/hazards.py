"""Fire, lava, lightning and the traps that fall."""

from collections.abc import Iterator

from engine.behaviours.mechanisms.crushers import (
    DEADLY_AFTER,
    DROPPING,
    LANDED,
    STRIKING,
    STRUCK,
    TREMBLING,
)
from engine.behaviours.mechanisms.traps import AT_REST
from engine.model.animation import Link, Transition
from engine.model.commands import Deactivate
from engine.model.heights import SECTOR
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.mechanisms import mechanism, one_piece, sun, turning
from samples.workshop.models.postures import pose
from samples.workshop.models.rig import held
from samples.workshop.models.shapes import Solid, box, gem, loft, merged, plate

_HANDLE = 3 * SECTOR


def hazards() -> Iterator[Object]:
    yield from _emitters()
    yield from (_lava_wedge(), _falling_ceiling(), _sword(), _lightning())
    yield from _hammer()


def _marker(name: str, colour: str, row: Mechanism) -> Object:
    """Return an emitter, which is a bowl in the editor and is not drawn in play."""
    bowl = loft(8, bronze=[(0, 200), (120, 420)], dark=[(100, 360)])
    return mechanism(name, name.lower(), one_piece(bowl, gem(colour, 220, 320).at(y=240)), row=row)


def _emitters() -> Iterator[Object]:
    row = Mechanism(3, partner="flame", reach=600, is_invisible=True)
    yield _marker("Flame emitter", "ember", row)
    tongue = loft(4, glow=[(0, 60), (110, 170)], ember=[(280, 120, 120, 30)], coral=[(470, 0)])
    fire = tongue.scaled(1.2, 1.5, 1.2), tongue.turned(12).at(z=110).radial(3)
    yield turning("Flame", "", one_piece(*fire), 8, 120)
    row = Mechanism(10, partner="ember", reach=200, is_invisible=True)
    yield _marker("Lava fountain", "coral", row)
    yield mechanism("Ember", "", one_piece(gem("ember", 80, 100)))
    yield _marker("Mist", "mane", Mechanism(partner="spray", is_invisible=True))
    drops = one_piece(gem("mane", 70, 110).at(z=110).radial(3), gem("turquoise", 60, 90).at(y=90))
    rising = drops.animate("rising", 0, {0: {}, 8: pose(lift=420, body=(0, 90, 0))})
    yield mechanism("Spray", "", drops, [rising])
    yield _marker("Earthquake", "umber", Mechanism(sound="rumble", is_invisible=True))


def _lava_wedge() -> Object:
    """Return a flow one sector wide, whose front is where it looks for a level floor."""
    flow = loft(
        4, coral=[(0, 1020, 2560, 700), (260, 1020, 2300, 570)], ember=[(700, 900, 1200, 50)]
    )
    crust = (gem("dark", 240, 120).at(x, 700, z) for x, z in ((-220, -200), (180, 60), (-90, 420)))
    return mechanism("Lava wedge", "lava wedge", one_piece(flow, *crust), row=Mechanism(speed=25))


def _falling_ceiling() -> Object:
    rock = loft(5, umber=[(0, 240), (140, 440)], ochre=[(360, 470), (400, 300)])
    rig = one_piece(rock.at(z=270).radial(3), rock.scaled(0.8, 0.8, 0.8).at(y=80))
    animations = [
        rig.animate("hanging", AT_REST, held({}), ways={DROPPING: "falling"}),
        rig.animate("falling", DROPPING, held({}, 2), ways={LANDED: "landed"}),
        rig.animate(
            "landed",
            LANDED,
            {0: {}, 4: pose(lift=-180, body=6)},
            "fallen",
            sounds={0: "thump"},
            end_commands=(Deactivate(),),
        ),
        rig.animate("fallen", LANDED, held(pose(lift=-180, body=6))),
    ]
    return mechanism("Falling ceiling", "falling ceiling", rig, animations, Mechanism(300))


def _sword() -> Object:
    blade = loft(4, steel=[(0, 0), (160, 110, 24), (900, 130, 30)])
    hilt = loft(6, leather=[(900, 50), (1130, 50)], gold=[(1160, 100), (1210, 0)])
    rig = one_piece(blade, hilt, box("gold", 380, 50, 60).at(y=920))
    row = Mechanism(100, reach=3 * SECTOR // 2, sound="thump")
    return mechanism("Falling sword", "falling sword", rig, row=row)


def _lightning() -> Object:
    """Return an orb that hangs high over its item, which must be on the floor to strike her."""
    orb = gem("turquoise", 380, 420, 8), gem("gold", 90, 300).turned(90).at(z=250).radial(6)
    row = Mechanism(400, reach=SECTOR, sound="shot")
    return mechanism("Lightning", "lightning", one_piece(*orb, pivot=(0, 2400, 0)), row=row)


def _hammer() -> Iterator[Object]:
    """Yield a handle and a head that swing as one, from nearly upright to flat on the floor."""

    def part(name: str, behaviour: str, row: Mechanism, *solids: Solid) -> Object:
        rig = one_piece(*solids, pivot=(0, SECTOR, 0))
        up, down, falls = pose(body=-60), pose(body=0), DEADLY_AFTER + 2
        tremble = {tick: pose(body=-60 - tick % 8 / 2) for tick in range(0, 41, 4)}
        strike = rig.interpolate({0: up, 18: pose(body=-68), 26: pose(body=-40), falls + 2: down})
        last_chance = (Transition(STRIKING, 39, 40, Link("striking")),)
        animations = [
            rig.animate("raised", AT_REST, held(up), ways={TREMBLING: "trembling"}),
            rig.animate(
                "trembling", TREMBLING, tremble, ways={AT_REST: "raised"}, transitions=last_chance
            ),
            rig.animate("striking", STRIKING, strike, "struck", sounds={falls: "thump"}),
            rig.animate("struck", STRUCK, held(down)),
        ]
        return mechanism(name, behaviour, rig, animations, row)

    shaft = loft(8, gold=[(-200, 300), (200, 300)], leather=[(220, 200), (_HANDLE - 500, 200)])
    stand = plate("bronze", 60, (0, 0), (-200, 0), (0, 200), (200, 0)).turned(y=90).at(170).paired()
    row = Mechanism(partner="hammer-head", reach=_HANDLE)
    yield part("Hammer", "hammer", row, shaft.lying(), stand)
    half = loft(4, steel=[(0, 940), (760, 940)], gold=[(800, 1020), (1024, 1020)])
    head = merged(half, half.scaled(1, -1, 1), sun(700).lying().at(z=470).radial(4))
    yield part("Hammer head", "machinery", Mechanism(pushes=True), head.at(z=_HANDLE))
