"""The explorer's moves at ledges, in water and with its hands."""

from collections.abc import Iterator
from functools import partial

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, PlaySound, Shift
from engine.model.room import SECTOR
from samples.workshop.figures.figure import ARMS_UP, CROUCH, HERO, REST, both, cycle, window
from samples.workshop.figures.puppets import Posture, mirrored

HEAVE_TICKS = 165
"""How long a push block takes to move a sector."""

_HANDS = 735
"""How far above its position a hanging hero's hands are."""
_ONTO, _VAULTED_ONTO = 200, 128
"""How far past the wall's foot a climb and a vault end."""
_KNEE_UP: Posture = {"chest": 45, "left thigh": -100, "left shin": 110, **both(arm=-35)}


def _mount(
    name: str, stance: Stance, height: int, onto: int, ticks: int, postures: dict[int, Posture]
) -> Animation:
    """It ends standing on the ledge, and only then does the hero's position follow."""
    on_top = {"lift": height, "ahead": onto}
    crouched = (max(postures) + ticks) // 2
    postures = {**postures, crouched: {**CROUCH, **on_top}, ticks: {**REST, **on_top}}
    at_end = (Shift(up=height, forward=onto), FreeHands())
    return HERO.animate(name, stance, postures, "stand", end_commands=at_end)


def at_ledges() -> Iterator[Animation]:
    hung = partial(HERO.animate, anchor="highest")
    still = {**ARMS_UP, "lift": _HANDS}
    ways = (
        window(Stance.CLIMB_UP, 12, 22, "climb up"),
        window(Stance.HANDSTAND, 21, 22, "handstand"),
        window(Stance.SHIMMY_LEFT, 21, 22, "shimmy left"),
        window(Stance.SHIMMY_RIGHT, 21, 22, "shimmy right"),
    )
    swing = {0: {**still, **both(thigh=-20, shin=30)}, 14: still, 22: still}
    yield hung("hang", Stance.HANG, swing, transitions=ways, next=Link("hang", 21))
    together = (window(Stance.HANG, 19, 20, "hang", 21),)
    apart = {**still, "left arm": (-168, 0, 18), "right thigh": (0, 0, 12)}
    for side, stance, posture in (
        ("left", Stance.SHIMMY_LEFT, apart),
        ("right", Stance.SHIMMY_RIGHT, mirrored(apart)),
    ):
        hand_over_hand = {0: still, 10: posture, 20: still}
        yield hung(f"shimmy {side}", stance, hand_over_hand, transitions=together, speed=8)

    hanging: Posture = {**ARMS_UP, "lift": -105}
    braced: Posture = {"chest": 30, "lift": 330, **both(arm=-25)}
    pull = {0: hanging, 30: braced, 48: {**_KNEE_UP, "lift": 520, "ahead": 70}}
    yield _mount("climb up", Stance.CLIMB_UP, _HANDS, _ONTO, 75, pull)
    upturned = {**ARMS_UP, "hips": 180, "lift": _HANDS, "ahead": 140}
    over = {0: hanging, 36: braced, 100: upturned, 140: upturned}
    yield _mount("handstand", Stance.HANDSTAND, _HANDS, _ONTO, 194, over)
    for name, height, ticks in (("low vault", 512, 31), ("high vault", 768, 66)):
        spring = {0: CROUCH, ticks // 2: {**_KNEE_UP, "lift": height - 220, "ahead": 60}}
        yield _mount(name, Stance.CLIMB_UP, height, _VAULTED_ONTO, ticks, spring)


def in_water() -> Iterator[Animation]:
    under, splash = partial(HERO.animate, anchor="root"), {0: PlaySound("splash")}
    prone: Posture = {"hips": 90, "head": -40}
    long = {**prone, **both(arm=-170)}
    wide = {**prone, "left arm": (0, 0, -75), "right arm": (0, 0, 75), **both(thigh=-30, shin=60)}
    drown = {Stance.DROWN: "drown"}
    ways = {Stance.SWIM: "swim", Stance.PICK_UP: "pick up swimming", **drown}
    idle = {0: wide, 24: {**wide, **both(thigh=-10, shin=20)}, 48: wide}
    yield under("float", Stance.FLOAT, idle, ways={Stance.SWITCH_ON: "lever swimming", **ways})
    stroke = {0: long, 10: wide, 18: prone, 28: long}
    yield under("swim", Stance.SWIM, stroke, ways={Stance.GLIDE: "glide", **drown})
    ways = {Stance.FLOAT: "float", Stance.SWIM: "swim", **drown}
    yield under("glide", Stance.GLIDE, {0: prone, 2: prone}, ways=ways)
    for name in ("splash down", "dive in", "duck under"):
        yield under(name, Stance.DIVE, {0: wide, 14: long}, "swim", None, splash)
    limp = {**prone, "head": 30, **both(arm=-70, thigh=-25, shin=30)}
    yield under("drown", Stance.DROWN, {0: wide, 30: limp}, next=Link("drown", 29))
    for name, stance, ticks, sound in (
        ("pick up swimming", Stance.PICK_UP, 18, "chime"),
        ("lever swimming", Stance.SWITCH_ON, 20, "click"),
    ):
        reach = {0: wide, ticks: {**wide, "right arm": -140}, 2 * ticks: wide}
        commands = {ticks: PlaySound(sound)}
        yield under(name, stance, reach, "float", None, commands, end_commands=(FreeHands(),))

    afloat = partial(HERO.animate, anchor="highest")
    scull: Posture = {
        "lift": 170,
        "left arm": (-30, 0, -65),
        "right arm": (-30, 0, 65),
        "left thigh": -35,
    }
    treading: dict[int, Posture] = {0: scull, 12: {**mirrored(scull), "lift": 150}, 24: scull}
    strokes = {
        Stance.SURFACE_SWIM: "surface swim",
        Stance.SURFACE_BACK: "surface back",
        Stance.SURFACE_LEFT: "surface left",
        Stance.SURFACE_RIGHT: "surface right",
    }
    yield afloat("surface", Stance.TREAD_WATER, {0: {**scull, "lift": 0}, 8: scull}, "tread water")
    yield afloat("tread water", Stance.TREAD_WATER, treading, ways=strokes | drown)
    for (stance, name), lean in zip(strokes.items(), (50, -35, 0, 0), strict=True):
        leaning = {tick: {**posture, "hips": lean} for tick, posture in treading.items()}
        yield afloat(name, stance, leaning, ways={Stance.TREAD_WATER: "tread water", **drown})
    haul = {
        0: {**ARMS_UP, "lift": -760, "ahead": -_ONTO},
        22: {**_KNEE_UP, "lift": -220, "ahead": -130},
        35: CROUCH,
        46: REST,
    }
    stance, freed = Stance.CLIMB_OUT_OF_WATER, (FreeHands(),)
    yield HERO.animate("climb out", stance, haul, "stand", None, splash, end_commands=freed)


def at_work() -> Iterator[Animation]:
    def task(
        name: str, stance: Stance, tick: int, length: int, sound: str, *postures: Posture
    ) -> Animation:
        """It takes the last of the postures on `tick`."""
        timed = {tick * (n + 1) // len(postures): each for n, each in enumerate(postures)}
        timed = {0: REST, **timed, length: REST}
        commands = {tick: PlaySound(sound)}
        return HERO.animate(
            name, stance, timed, "stand", None, commands, end_commands=(FreeHands(),)
        )

    high = {**REST, "ahead": -190, "right arm": -115}
    low = {**high, "chest": 12, "right arm": -65}
    twist: Posture = {**low, "right arm": (-100, 0, 20)}
    yield task("pull lever", Stance.SWITCH_ON, 28, 45, "click", high, low)
    yield task("push lever", Stance.SWITCH_OFF, 28, 45, "click", low, high)
    yield task("use key", Stance.USE_KEY, 104, 135, "click", REST, low, low, twist)
    yield task("use piece", Stance.USE_PUZZLE, 80, 109, "chime", REST, both(arm=-85))
    stoop = {**CROUCH, "chest": 75, "right arm": -70}
    yield task("pick up", Stance.PICK_UP, 42, 66, "chime", CROUCH, stoop, stoop)

    grip = {"chest": 18, "ahead": -150, "left thigh": -25, "left shin": 25, **both(arm=-95)}
    ways = {Stance.STAND: "release", Stance.PUSH: "push", Stance.PULL: "pull"}
    held = Link("grip-block", 9)
    yield HERO.animate(
        "grip block", Stance.GRIP_BLOCK, {0: REST, 8: grip, 10: grip}, "", ways, next=held
    )
    yield HERO.animate("release", Stance.STAND, {0: grip, 8: REST}, "stand", None, {0: FreeHands()})
    steps = list(cycle(4, 26, 0).values())[:4]
    for name, stance, way, length in (
        ("push", Stance.PUSH, 1, 190),
        ("pull", Stance.PULL, -1, 219),
    ):
        ticks = range(0, HEAVE_TICKS + 1, 5)
        heave = {
            tick: {
                **steps[number * way % 4],
                **both(arm=-95, forearm=0),
                "chest": 18,
                "ahead": way * SECTOR * tick / HEAVE_TICKS - 150,
            }
            for number, tick in enumerate(ticks)
        }
        # Whatever time the block leaves over goes on getting its breath back.
        winded = {**CROUCH, "chest": 55, "ahead": way * SECTOR - 150}
        heave[(HEAVE_TICKS + length) // 2] = winded
        heave[length] = {**REST, "ahead": way * SECTOR}
        at_end = (Shift(forward=way * SECTOR), FreeHands())
        yield HERO.animate(name, stance, heave, "stand", end_commands=at_end)
