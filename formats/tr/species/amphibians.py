"""The crocodile and the rat, each with a form for land and one for water."""

from msgspec.structs import replace

from engine.model.angles import DEGREE, QUARTER_TURN
from engine.model.creature_rules import Act, Check, Condition, Deed
from engine.model.species import Species, Temper
from formats.tr.ids import id_of
from formats.tr.species.notation import (
    AHEAD,
    ANY_HEIGHT,
    ANY_STATE,
    ATTACKING,
    BORED,
    LEVEL,
    STALKING,
    UNQUEUE,
    also,
    chance,
    early,
    farther,
    goal,
    nearer,
    no,
    queue,
    rule,
    strikes_once,
    takes_queued,
    touching,
    turn_rate,
    within,
)


def crocodile() -> Species:
    stand, run, walk, spin, bite = range(1, 6)
    is_far_behind = (no(within(QUARTER_TURN + 1)), farther(3072))
    rules = (
        *early(rule(spin, turn_rate(0)), rule(ANY_STATE, turn_rate(3))),
        rule(stand, LEVEL, nearer(435), goal(bite)),
        rule(stand, ATTACKING, *is_far_behind, goal(spin)),
        rule((walk, run), AHEAD, touching(0x3FC), goal(stand)),
        rule((stand, walk), no(BORED), no(STALKING), goal(run)),
        rule((stand, run), STALKING, goal(walk)),
        rule((walk, run), BORED, goal(stand)),
        rule(run, ATTACKING, *is_far_behind, goal(stand)),
        also(spin, Deed(Act.TURN, 6 * DEGREE)),
        rule(spin, AHEAD, goal(walk)),
        strikes_once(bite, 100, stand),
    )
    return Species(
        rules=rules,
        temper=Temper.AGGRESSIVE,
        snout=600,
        other_form=id_of("object", 11),
        turn=3 * DEGREE,
        neck=(8,),
    )


def swimming_crocodile() -> Species:
    swim, bite = 1, 2
    rules = (
        rule(swim, LEVEL, touching(), goal(bite)),
        also(bite, no(Condition(Check.FRAME, 0)), UNQUEUE),
        strikes_once(bite, 100, swim, LEVEL, touching()),
        rule(bite, LEVEL, touching()),
        rule(bite, goal(swim)),
    )
    return replace(
        crocodile(),
        rules=rules,
        smartness=1024,
        step=ANY_HEIGHT,
        drop=ANY_HEIGHT,
        fly=16,
        swims=True,
        other_form=id_of("object", 10),
        turns_at_walls=False,
        is_solid_when_dead=True,
    )


_RAT_TEETH = (AHEAD, touching(0x300018F))


def rat() -> Species:
    stand, leap, run, bite, _, sit_up = range(1, 7)
    rules = (
        takes_queued(stand),
        rule(stand, LEVEL, nearer(341), goal(bite)),
        rule(stand, goal(run)),
        rule(run, *_RAT_TEETH, goal(stand)),
        rule(run, LEVEL, nearer(1536), goal(leap)),
        rule(run, AHEAD, chance(256), goal(stand), queue(sit_up)),
        strikes_once(bite, 20, stand, *_RAT_TEETH),
        strikes_once(leap, 20, run, *_RAT_TEETH),
        rule(sit_up, no(BORED), goal(stand)),
        rule(sit_up, chance(256), goal(stand)),
    )
    return Species(
        rules=rules,
        radius=204,
        snout=200,
        other_form=id_of("object", 17),
        turn=6 * DEGREE,
        neck=(2,),
    )


def swimming_rat() -> Species:
    swim, bite = 1, 2
    rules = (
        rule(swim, *_RAT_TEETH, goal(bite)),
        strikes_once(bite, 20, swim, *_RAT_TEETH),
        rule(bite, goal(0)),
    )
    return replace(
        rat(),
        rules=rules,
        temper=Temper.AGGRESSIVE,
        swims=True,
        other_form=id_of("object", 16),
        turn=3 * DEGREE,
        is_solid_when_dead=True,
    )
