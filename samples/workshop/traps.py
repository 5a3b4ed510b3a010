"""The tomb's traps."""

from itertools import product

from engine.behaviours.mechanisms.traps import AT_REST
from engine.model.commands import PlaySound
from engine.model.mechanism import Mechanism
from engine.model.objects import Bone, Object
from samples.workshop.mechanisms import mechanism, one_piece
from samples.workshop.puppets import Block, Posture, Puppet, bone

WORKING = 1


def _cycling(
    name: str,
    behaviour: str,
    puppet: Puppet,
    postures: dict[int, Posture],
    row: Mechanism,
    sound: str = "",
    speed: int = 0,
) -> Object:
    """It rests in its first posture, and goes round all of them while it works."""
    rest = {0: postures[0], 1: postures[0]}
    commands = {max(postures) // 4: PlaySound(sound)} if sound else {}
    stop = {AT_REST: "at rest"}
    animations = [
        puppet.animate("at rest", AT_REST, rest, ways={WORKING: "working"}, anchor="root"),
        puppet.animate(
            "working", WORKING, postures, "", stop, commands, anchor="root", speed=speed
        ),
    ]
    return mechanism(name, behaviour, puppet, animations, row)


def _blade() -> Object:
    puppet = Puppet(
        (
            bone("pivot", -1, (0, 2400, 0), Block("dark", (120, 120, 120))),
            bone("rod", 0, (0, 0, 0), Block("dark", (36, 900, 36), (0, -450, 0))),
            bone("shaft", 1, (0, -900, 0), Block("dark", (36, 900, 36), (0, -450, 0))),
            bone("blade", 2, (0, -900, 0), Block("steel", (520, 260, 16), (0, -110, 0), taper=0.5)),
        )
    )
    angles = (0, 24, 34, 24, 0, -24, -34, -24, 0)
    swing: dict[int, Posture] = {8 * n: {"rod": (0, 0, angle)} for n, angle in enumerate(angles)}
    return _cycling("Blade", "blade", puppet, swing, Mechanism(damage=100), "swish")


def _teeth() -> Object:
    """Two jaws that lie flat and snap upright, like a gin trap."""

    def jaw(name: str, side: int) -> Bone:
        bar = Block("dark", (440, 20, 900), (side * 240, 10, 0))
        points = (Block("steel", (50, 90, 90), (side * 440, 60, z)) for z in range(-400, 401, 200))
        return bone(name, 0, (0, 0, 0), bar, *points)

    hinge = bone("hinge", -1, (0, 0, 0), Block("steel", (50, 30, 900), (0, 15, 0)))
    puppet = Puppet((hinge, jaw("left jaw", -1), jaw("right jaw", 1)))
    shut = {"left jaw": (0, 0, -80), "right jaw": (0, 0, 80)}
    bite: dict[int, Posture] = {0: {}, 6: {}, 10: shut, 16: shut, 30: {}, 40: {}}
    return _cycling("Teeth", "teeth", puppet, bite, Mechanism(damage=400), "click")


def _spikes() -> Object:
    spike = Block("steel", (8, 480, 8), (0, 240, 0), taper=7)
    places = product((-340, 0, 340), repeat=2)
    puppet = Puppet(
        tuple(bone(f"spike {n}", -1, (x, 0, z), spike) for n, (x, z) in enumerate(places))
    )
    return mechanism("Spikes", "spikes", puppet, row=Mechanism(damage=15))


def _boulder() -> Object:
    sizes = ((960, 560, 560), (560, 960, 560), (560, 560, 960), (780, 780, 780))
    puppet = one_piece(*(Block("rubble", size) for size in sizes), pivot=(0, 500, 0))
    turn: dict[int, Posture] = {0: {}, 40: {"body": 360}}
    return _cycling("Boulder", "boulder", puppet, turn, Mechanism(damage=100), "grind", speed=72)


def _darts() -> list[Object]:
    mouth = Block("steel", (160, 160, 40)), Block("dark", (60, 60, 50))
    emitter, dart = (
        one_piece(*mouth, pivot=(0, 512, -492)),
        one_piece(Block("steel", (16, 16, 200))),
    )
    flight = [dart.animate("flying", 0, {0: {}, 1: {}}, anchor="root", speed=130)]
    row = Mechanism(partner="dart", sound="swish")
    return [
        _cycling("Dart emitter", "dart emitter", emitter, {0: {}, 30: {}}, row),
        mechanism("Dart", "dart", dart, flight, Mechanism(damage=50)),
    ]


def traps() -> list[Object]:
    return [_blade(), _teeth(), _spikes(), _boulder(), *_darts()]
