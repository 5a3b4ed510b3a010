"""The tomb's traps."""

from itertools import product

from msgspec.structs import replace

from engine.behaviours.mechanisms.traps import AT_REST
from engine.model.commands import PlaySound
from engine.model.mechanism import Mechanism
from engine.model.objects import Bone, Object
from samples.workshop.figures.mechanisms import mechanism, one_piece
from samples.workshop.figures.puppets import Block, Posture, Puppet, bone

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
    """A pendulum that rests drawn up to one side, clear of anyone who passes."""
    puppet = Puppet(
        (
            bone("pivot", -1, (0, 2400, 0), Block("dark", (120, 120, 120))),
            bone("rod", 0, (0, 0, 0), Block("dark", (36, 900, 36), (0, -450, 0))),
            bone("shaft", 1, (0, -900, 0), Block("dark", (36, 900, 36), (0, -450, 0))),
            bone("blade", 2, (0, -900, 0), Block("steel", (520, 260, 16), (0, -110, 0), taper=0.5)),
        )
    )
    angles = (48, 34, 0, -34, -48, -34, 0, 34, 48)
    swing: dict[int, Posture] = {8 * n: {"rod": (0, 0, angle)} for n, angle in enumerate(angles)}
    return _cycling("Blade", "blade", puppet, swing, Mechanism(damage=100), "swish")


def _teeth() -> Object:
    """Two jaws that wait in a corridor's walls, and snap across the front edge of their sector.

    Only the teeth have balls to be touched by: one round a jaw or the sill would fill the way.
    """

    def untouchable(part: Bone) -> Bone:
        return replace(part, mesh=replace(part.mesh, ball=(0, 0, 0, 0)))

    sill = Block("steel", (1400, 12, 140), (0, 6, 0))
    bones = [untouchable(bone("sill", -1, (0, 0, 440), sill))]
    bar, tooth = Block("dark", (60, 1000, 100), (0, 500, 0)), Block("steel", (130, 50, 40))
    for name, side in (("left", -1), ("right", 1)):
        jaw = len(bones)
        bones.append(untouchable(bone(f"{name} jaw", 0, (side * 700, 0, 0), bar)))
        for up in range(330 + side * 30, 1000, 120):
            bones.append(bone(f"{name} tooth {up}", jaw, (side * -90, up, 0), tooth))
    apart = {"left jaw": (0, 0, 12), "right jaw": (0, 0, -12)}
    shut = {"left jaw": (0, 0, -48), "right jaw": (0, 0, 48)}
    bite: dict[int, Posture] = {0: apart, 8: apart, 12: shut, 18: shut, 28: apart, 48: apart}
    puppet = Puppet(tuple(bones))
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
