"""The sliding pillar, and what only plays its animations: a cog, a bar, a boat and a cabin."""

from collections.abc import Iterator

from engine.behaviours.mechanisms.doors import OPEN, SHUT
from engine.model.commands import Deactivate, Shift
from engine.model.heights import SECTOR
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.mechanisms import mechanism, one_piece, open_and_shut, sun
from samples.workshop.models.postures import Track, pose
from samples.workshop.models.rig import held
from samples.workshop.models.shapes import box, loft, merged

_SLIDING = 2
_DROP = 256


def machinery() -> Iterator[Object]:
    yield from (_sliding_pillar(), _cog(), _moving_bar(), _boat(), _cabin())


def _sliding_pillar() -> Object:
    """Return a pillar that slides one sector forwards, and back."""
    shaft = loft(
        4,
        umber=[(0, 1020), (160, 1020), (160, 960)],
        limestone=[(1860, 960)],
        teal=[(1860, 1020), (2048, 1020)],
    )
    rig = one_piece(shaft, sun(600).lying().at(0, 1300, 480).radial(4))
    animations = [
        rig.animate("back", SHUT, held({}), ways={OPEN: "sliding out"}),
        rig.animate("out", OPEN, held({}), ways={SHUT: "sliding back"}),
    ]
    for end, far in (("out", SECTOR), ("back", -SECTOR)):
        move, done = {0: {}, 60: pose(ahead=far)}, (Shift(forward=far), Deactivate())
        animations.append(
            rig.animate(
                f"sliding {end}", _SLIDING, move, end, sounds={0: "grind"}, end_commands=done
            )
        )
    return mechanism("Sliding pillar", "sliding pillar", rig, animations)


def _cog() -> Object:
    teeth = box("bronze", 130, 120, 180).at(0, 60, 420).radial(10)
    wheel = merged(loft(10, bronze=[(0, 740), (120, 740)]), teeth, sun(480).at(y=120))
    rig = one_piece(wheel.turned(-90), pivot=(0, 512, 500))
    turn = Track(12, lambda tick: pose(body=(0, 0, 6 * tick)))
    animations = [
        rig.animate("still", SHUT, held({}), ways={OPEN: "turning"}),
        rig.animate("turning", OPEN, turn, ways={SHUT: "still"}),
    ]
    return mechanism("Cog", "machinery", rig, animations)


def _moving_bar() -> Object:
    bar = loft(8, gold=[(-512, 260), (-420, 260)], steel=[(-420, 180), (512, 180)]).lying()
    rig = one_piece(bar, pivot=(0, 420, 0))
    animations = open_and_shut(rig, pose(ahead=SECTOR), (40, 40))
    return mechanism("Moving bar", "machinery", rig, animations, Mechanism(pushes=True))


def _boat() -> Object:
    """Return a boat that sails three sectors when triggered, and is gone."""
    hull = loft(6, umber=[(0, 420, 1300)], leather=[(300, 760, 2000)], ochre=[(200, 640, 1800)])
    sail = loft(4, linen=[(520, 24, 1000, -300), (1500, 24, 40, 180)])
    rig = one_piece(hull, loft(6, bronze=[(200, 60, 60, 220), (1560, 40, 40, 220)]), sail)
    away = pose(ahead=3 * SECTOR)
    animations = [
        rig.animate("moored", 1, held({}), ways={2: "sailing"}),
        rig.animate("sailing", 2, {0: {}, 90: away}, "gone", sounds={0: "splash"}),
        rig.animate("gone", 3, held(away)),
    ]
    return mechanism("Boat", "sequence", rig, animations, Mechanism(last_state=3))


def _cabin() -> Object:
    """Return a hanging hut that drops a little on each of three triggers, and lands on the last."""
    hut = loft(4, ochre=[(0, 900), (760, 900)], teal=[(760, 1020), (1100, 120)])
    rig = one_piece(hut, box("dark", 320, 560, 20).at(0, 300, 450))
    levels = [pose(lift=_DROP * (4 - state)) for state in (0, 1, 2, 4)]
    animations = [rig.animate("hanging 0", 0, held(levels[0]), ways={1: "dropping 1"})]
    for state in (1, 2, 3):
        rest, is_last = levels[state], state == 3
        then, move = "landed" if is_last else f"hanging {state}", {0: levels[state - 1], 10: rest}
        ways = {} if is_last else {state + 1: f"dropping {state + 1}"}
        animations += [
            rig.animate(f"dropping {state}", state, move, then, sounds={9: "thump"}),
            rig.animate(then, state + is_last, held(rest), ways=ways),
        ]
    row = Mechanism(pushes=True, last_state=4, waits=True, flip_slot=3)
    return mechanism("Cabin", "sequence", rig, animations, row)
