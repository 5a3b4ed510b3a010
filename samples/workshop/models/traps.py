"""The tomb's traps."""

from itertools import product

from msgspec.structs import replace

from engine.behaviours.mechanisms.traps import AT_REST
from engine.model.mechanism import Mechanism
from engine.model.objects import Bone, Object
from samples.workshop.models.foot_placement import Pace, wave
from samples.workshop.models.mechanisms import mechanism, one_piece, sun
from samples.workshop.models.postures import Track, both, pose
from samples.workshop.models.rig import SIDES, Rig, bone, held
from samples.workshop.models.shapes import box, gem, loft, merged, plate

WORKING = 1


def traps() -> list[Object]:
    return [_blade(), _teeth(), _spikes(), _boulder(), *_darts()]


def _trap(
    name: str, rig: Rig, move: Track, row: Mechanism, sound: str = "", speed: int = 0
) -> Object:
    """Return a trap that rests in its motion's first posture, and loops it while active."""
    sounds = {move.ticks // 4: sound} if sound else {}
    stop = {AT_REST: "at rest"}
    animations = [
        rig.animate("at rest", AT_REST, held(move.at(0)), ways={WORKING: "working"}),
        rig.animate("working", WORKING, move, pace=Pace(speed), sounds=sounds, ways=stop),
    ]
    return mechanism(name, name.lower(), rig, animations, row)


def _blade() -> Object:
    """Return a pendulum that rests drawn up to one side, clear of anyone who passes."""
    rod = loft(6, bronze=[(0, 36), (-820, 36)], gold=[(-840, 60), (-900, 60)])
    half = plate("steel", 16, (0, -40), (150, -30), (270, 20), (220, -130), (110, -215), (0, -240))
    boss = loft(6, gold=[(0, 150), (24, 130)], turquoise=[(40, 50)]).lying().radial(2).at(y=-50)
    axle = loft(8, gold=[(-70, 110), (-50, 150), (50, 150), (70, 110)]).lying()
    rig = Rig(
        (
            bone("pivot", -1, (0, 2400, 0), axle),
            bone("rod", 0, (0, 0, 0), rod),
            bone("shaft", 1, (0, -900, 0), rod),
            bone("blade", 2, (0, -900, 0), half.paired(), boss),
        )
    )
    swing = Track(64, lambda tick: pose(rod=(0, 0, 48 * wave(tick / 64))))
    return _trap("Blade", rig, swing, Mechanism(damage=100), "swish")


def _teeth() -> Object:
    """Return two jaws that wait in a corridor's walls and snap across their sector's front edge.

    Only the teeth have collision spheres: one around a jaw or the sill would block the corridor.
    """

    def untouchable(part: Bone) -> Bone:
        return replace(part, mesh=replace(part.mesh, ball=(0, 0, 0, 0)))

    bones = [untouchable(bone("sill", -1, (0, 0, 440), box("bronze", 1400, 12, 140).at(y=6)))]
    bar = loft(4, teal=[(0, 60, 100), (920, 60, 100)], gold=[(1000, 60, 100)])
    tooth = loft(4, gold=[(-62, 56, 40), (-40, 56, 40)], steel=[(70, 0)])
    for side, sign in SIDES.items():
        jaw, point = len(bones), tooth.turned(z=90 * sign)
        bones.append(untouchable(bone(f"{side} jaw", 0, (sign * 700, 0, 0), bar)))
        for up in range(330 + sign * 30, 1000, 120):
            bones.append(bone(f"{side} tooth {up}", jaw, (sign * -90, up, 0), point))
    apart, shut, rig = both(jaw=(0, 0, -12)), both(jaw=(0, 0, 48)), Rig(tuple(bones))
    bite = {0: apart, 8: apart, 12: shut, 18: shut, 28: apart, 48: apart}
    move = rig.interpolate(bite, evenly=True)
    return _trap("Teeth", rig, move, Mechanism(damage=400), "click")


def _spikes() -> Object:
    spike = loft(4, bronze=[(0, 90), (50, 56)], steel=[(380, 18)], coral=[(480, 0)])
    cluster = spike, spike.scaled(0.7, 0.5, 0.7).turned(16).at(0, 10, 42).radial(2).turned(y=45)
    places = enumerate(product((-300, 0, 300), repeat=2))
    rig = Rig(tuple(bone(f"spike {n}", -1, (x, 0, z), *cluster) for n, (x, z) in places))
    return mechanism("Spikes", "spikes", rig, row=Mechanism(damage=15))


def _boulder() -> Object:
    """Return a boulder, with bands around its axle and studs that show it turning."""
    half = loft(
        10, limestone=[(0, 1000), (150, 960)], teal=[(250, 870)], ochre=[(400, 620), (484, 300)]
    )
    studs = gem("gold", 130, 60).turned(90).at(z=478).radial(5)
    ball = merged(merged(half, sun(300).at(y=484)).turned(z=90).paired(), studs.turned(z=90))
    rig, turn = one_piece(ball, pivot=(0, 500, 0)), Track(40, lambda tick: pose(body=9 * tick))
    return _trap("Boulder", rig, turn, Mechanism(damage=100), "rumble", speed=72)


def _darts() -> list[Object]:
    mouth = loft(8, teal=[(-20, 190), (0, 170)], gold=[(20, 100), (20, 70)], dark=[(4, 60)])
    shaft = loft(3, coral=[(-100, 40), (-50, 10)], bronze=[(50, 10)], steel=[(54, 24), (100, 0)])
    emitter, dart = one_piece(mouth.lying(), pivot=(0, 512, -492)), one_piece(shaft.lying())
    flight = [dart.animate("flying", 0, held({}), pace=Pace(130))]
    return [
        _trap("Dart emitter", emitter, held({}, 30), Mechanism(partner="dart", sound="swish")),
        mechanism("Dart", "dart", dart, flight, Mechanism(damage=50)),
    ]
