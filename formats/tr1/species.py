"""The game's built-in creature parameters, which a level file does not hold."""

from msgspec.structs import replace

from engine.model.angles import DEGREE
from engine.model.species import Blow, Gait, Habit, Mood, Species, Strike, Temper
from formats.tr1.ids import id_of

_ALWAYS, _ANY_HEIGHT = 32767, 20480


def _gaits(
    slow: tuple[int, int], fast: tuple[int, int], stalk: int | None = None
) -> tuple[Gait, ...]:
    """Return a gait for each mood. `slow` and `fast` are a state and its degrees of turn a tick."""
    stalking = fast if stalk is None else (stalk, slow[1])
    paces = {Mood.BORED: slow, Mood.STALK: stalking, Mood.ATTACK: fast, Mood.ESCAPE: fast}
    return tuple(Gait(mood, state, turn * DEGREE) for mood, (state, turn) in paces.items())


def _trampling(gaits: tuple[Gait, ...], damage: dict[int, int]) -> tuple[Gait, ...]:
    """Return the gaits with the damage that each state does on contact."""
    return tuple(replace(gait, damage=damage.get(gait.state, 0)) for gait in gaits)


WOLF = Species(
    _gaits((2, 2), (3, 5), stalk=5),
    (
        Strike(12, 345, 100, bones=0x774F, from_states=(5, 9)),
        Strike(6, 1536, 50, bones=0x774F, from_states=(3,)),
    ),
    (Habit(Mood.BORED, 8, 32, ending=32), Habit(Mood.STALK, 7, 384)),
    drop=1024,
    snout=375,
    first_frame=96,
)
BEAR = Species(
    _trampling(_gaits((0, 2), (3, 5)), {3: 3}),
    (
        Strike(7, 600, 400, bones=0x2406C, from_states=(2, 4)),
        Strike(6, 1024, 200, bones=0x2406C, from_states=(3,)),
    ),
    (Habit(Mood.BORED, 5, 80), Habit(Mood.ATTACK, 2, 768, ending=1536, reach=2048)),
    Temper.AGGRESSIVE,
    smartness=16384,
    snout=500,
    death=9,
)
BAT = Species(
    _gaits((2, 20), (2, 20)),
    (Strike(3, 0, 2, Blow.STEADY),),
    smartness=1024,
    step=_ANY_HEIGHT,
    drop=_ANY_HEIGHT,
    fly=16,
    radius=102,
    death=5,
)
CROCODILE = Species(
    _gaits((1, 3), (2, 3), stalk=3),
    (Strike(5, 435, 100),),
    temper=Temper.AGGRESSIVE,
    snout=600,
    other_form=id_of("object", 11),
)
SWIMMING_CROCODILE = replace(
    CROCODILE,
    gaits=_gaits((1, 3), (1, 3)),
    strikes=(Strike(2, 0, 100),),
    smartness=1024,
    step=_ANY_HEIGHT,
    drop=_ANY_HEIGHT,
    fly=16,
    swims=True,
    other_form=id_of("object", 10),
)
CAT = Species(
    _gaits((2, 2), (3, 5)),
    (Strike(7, 0, 250, bones=0x380066), Strike(4, 1024, 150, bones=0x380066)),
    (Habit(Mood.BORED, 6, 128), Habit(Mood.ATTACK, 6, 128)),
    Temper.AGGRESSIVE,
    drop=1024,
    snout=400,
)
LION = replace(CAT, smartness=_ALWAYS)
APE = Species(
    _gaits((3, 5), (3, 5)),
    (Strike(4, 430, 200, bones=0xFF00),),
    tuple(Habit(mood, state, 160) for mood in (Mood.BORED, Mood.STALK) for state in (6, 7, 10)),
    smartness=_ALWAYS,
    step=512,
    drop=1024,
    snout=250,
)
RAT = Species(
    _gaits((3, 6), (3, 6)),
    (Strike(4, 341, 20, bones=0x300018F), Strike(2, 1536, 20, bones=0x300018F, from_states=(3,))),
    (Habit(Mood.BORED, 6, 256, ending=256),),
    radius=204,
    snout=200,
    other_form=id_of("object", 17),
)
SWIMMING_RAT = replace(
    RAT,
    gaits=_gaits((1, 3), (1, 3)),
    strikes=(Strike(2, 0, 20, bones=0x300018F),),
    habits=(),
    temper=Temper.AGGRESSIVE,
    swims=True,
    other_form=id_of("object", 16),
)
T_REX = Species(
    _trampling(_gaits((2, 2), (3, 4)), {2: 1, 3: 10}),
    (Strike(7, 1500, 10000, bones=0x3000),),
    (Habit(Mood.BORED, 6, 512), Habit(Mood.ATTACK, 6, 512)),
    Temper.AGGRESSIVE,
    smartness=_ALWAYS,
    snout=2000,
    is_bulky=True,
    death=5,
)
RAPTOR = Species(
    _gaits((2, 1), (3, 4)),
    (
        Strike(8, 680, 100, bones=0xFF7C00),
        Strike(7, 1536, 100, bones=0xFF7C00, from_states=(3,)),
        Strike(4, 1536, 100, bones=0xFF7C00, from_states=(1,)),
    ),
    (Habit(Mood.BORED, 6, 256), Habit(Mood.ATTACK, 6, 256)),
    Temper.AGGRESSIVE,
    smartness=16384,
    snout=400,
)
GUNMAN = Species(
    _gaits((2, 3), (3, 6), stalk=2),
    (Strike(7, 7168, 50, Blow.SHOT),),
    (Habit(Mood.BORED, 6, 96, ending=96),),
    smartness=_ALWAYS,
    radius=102,
)
