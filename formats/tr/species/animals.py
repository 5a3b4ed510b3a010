"""The wolf, the bear, the bat, the cats, the ape and the dinosaurs."""

from engine.model.angles import DEGREE
from engine.model.creature_rules import Act, Check, Condition, Deed
from engine.model.species import Species, Temper
from formats.tr.species.notation import (
    AHEAD,
    ALOFT,
    ALWAYS,
    ANY_HEIGHT,
    ANY_STATE,
    ATTACKING,
    BORED,
    ESCAPING,
    FALL,
    HERO_IS_DEAD,
    HOLD_HEAD,
    HURT,
    LAND,
    LEAN,
    LEVEL,
    QUEUED,
    REACHABLE,
    STALKING,
    UNQUEUE,
    UNWATCHED,
    WATCHED,
    also,
    chance,
    clear_flag,
    dead,
    farther,
    flag,
    goal,
    hurt,
    nearer,
    no,
    queue,
    rule,
    same_draw,
    set_flag,
    strikes_once,
    takes_queued,
    touching,
    turn_rate,
    within,
)


def wolf() -> Species:
    stand, walk, run, stalk, pounce, howl, sleep, crouch, bite = 1, 2, 3, 5, 6, 7, 8, 9, 12
    jaws, close = touching(0x774F), nearer(1536)
    rules = (
        also(sleep, HOLD_HEAD),
        rule(sleep, ESCAPING, goal(stand), queue(crouch)),
        rule(sleep, REACHABLE, goal(stand), queue(crouch)),
        rule(sleep, chance(32), goal(stand), queue(walk)),
        takes_queued((stand, crouch)),
        rule(stand, goal(walk)),
        also((walk, stalk), turn_rate(2)),
        rule(walk, no(BORED), goal(stalk), UNQUEUE),
        rule(walk, chance(32), goal(stand), queue(sleep)),
        rule((crouch, stalk), ESCAPING, goal(run)),
        rule((crouch, stalk), LEVEL, nearer(345), goal(bite)),
        rule(crouch, STALKING, goal(stalk)),
        rule(crouch, BORED, goal(stand)),
        rule(crouch, goal(run)),
        rule(stalk, farther(3072), goal(run)),
        # It goes on creeping up on a hero who has not noticed it.
        rule(stalk, ATTACKING, AHEAD, no(farther(1536)), no(WATCHED)),
        rule(stalk, ATTACKING, goal(run)),
        rule(stalk, chance(384), goal(crouch), queue(howl)),
        also(run, turn_rate(5)),
        also((run, pounce), LEAN),
        rule(run, AHEAD, close, farther(1086.116), UNWATCHED, goal(crouch), queue(stalk)),
        rule(run, AHEAD, close, goal(pounce), UNQUEUE),
        rule(run, STALKING, nearer(3072), goal(crouch), queue(stalk)),
        rule((stalk, run), BORED, goal(crouch)),
        strikes_once(pounce, 50, run, jaws),
        rule(pounce, goal(run)),
        strikes_once(bite, 100, crouch, jaws, AHEAD),
    )
    return Species(
        rules=rules,
        drop=1024,
        snout=375,
        first_frame=96,
        neck=(3,),
        leans_at_walls=True,
        death_share=11000,
    )


def bear() -> Species:
    stroll, stand, upright, run, rear, roar, charge, swipe, eat, death = range(10)
    paws, wounded, topples = touching(0x2406C), 0, 0
    rules = (
        also(ANY_STATE, HURT, set_flag(wounded)),
        rule(stand, HERO_IS_DEAD, LEVEL, nearer(768), goal(eat)),
        rule(stand, HERO_IS_DEAD, goal(stroll)),
        rule(rear, flag(wounded), goal(stand), UNQUEUE),
        takes_queued((stand, rear)),
        rule(stand, BORED, goal(stroll)),
        rule(stand, goal(run)),
        also(stroll, turn_rate(2)),
        rule(stroll, HERO_IS_DEAD, paws, AHEAD, goal(stand)),
        rule(stroll, ESCAPING, goal(stand), UNQUEUE),
        rule(stroll, no(BORED), goal(stand)),
        rule(stroll, chance(80), goal(stand), queue(roar)),
        also(run, turn_rate(5)),
        also(run, paws, hurt(3)),
        rule((run, rear), BORED, goal(stand)),
        rule(run, QUEUED),
        rule(run, AHEAD, no(flag(wounded)), nearer(2048), chance(768), goal(stand), queue(rear)),
        rule(run, AHEAD, nearer(1024), goal(charge)),
        rule(rear, ESCAPING, goal(stand)),
        rule(rear, LEVEL, nearer(600), goal(swipe)),
        rule(rear, goal(upright)),
        rule(upright, flag(wounded), goal(rear), UNQUEUE),
        rule(upright, AHEAD, paws, goal(rear)),
        rule(upright, ESCAPING, goal(rear), UNQUEUE),
        rule(upright, BORED, goal(rear), queue(roar)),
        rule(upright, chance(80), goal(rear), queue(roar)),
        rule(upright, farther(2048), goal(rear), queue(stand)),
        rule(upright, chance(1536), goal(rear), queue(stand)),
        strikes_once(charge, 200, stand, paws),
        strikes_once(swipe, 400, rear, paws),
        *dead(
            also(ANY_STATE, Deed(Act.STEER, DEGREE)),
            rule(upright, goal(rear)),
            rule((run, stroll), goal(stand)),
            rule(rear, goal(death), set_flag(topples)),
            rule(stand, goal(death), clear_flag(topples)),
            rule(death, flag(topples), paws, hurt(200), clear_flag(topples)),
        ),
    )
    return Species(rules=rules, temper=Temper.AGGRESSIVE, smartness=16384, snout=500, neck=(14,))


def bat() -> Species:
    hang, fly, bite, fall, death = range(1, 6)
    rules = (
        rule(hang, goal(fly)),
        rule(fly, touching(), goal(bite)),
        rule(bite, touching(), hurt(2)),
        rule(bite, goal(fly), Deed(Act.LOSE_INTEREST)),
        *dead(rule(ANY_STATE, ALOFT, FALL, goal(fall)), rule(ANY_STATE, LAND, goal(death))),
    )
    return Species(
        rules=rules,
        smartness=1024,
        step=ANY_HEIGHT,
        drop=ANY_HEIGHT,
        fly=16,
        radius=102,
        turn=20 * DEGREE,
        hangs=True,
    )


def cat(smartness: int) -> Species:
    stand, walk, run, pounce, _, roar, bite = range(1, 8)
    claws = touching(0x380066)
    rules = (
        takes_queued(stand),
        rule(stand, BORED, goal(walk)),
        rule(stand, AHEAD, claws, goal(bite)),
        rule(stand, AHEAD, nearer(1024), goal(pounce)),
        rule(stand, goal(run)),
        also(walk, turn_rate(2)),
        rule(walk, no(BORED), goal(stand)),
        also(run, turn_rate(5), LEAN),
        rule(run, BORED, goal(stand)),
        rule(run, AHEAD, nearer(1024), goal(stand)),
        rule(run, AHEAD, claws, goal(stand)),
        rule((walk, run), no(ESCAPING), chance(128), goal(stand), queue(roar)),
        strikes_once(pounce, 150, stand, claws),
        strikes_once(bite, 250, stand, claws),
    )
    return Species(
        rules=rules,
        temper=Temper.AGGRESSIVE,
        smartness=smartness,
        drop=1024,
        snout=400,
        neck=(20,),
        leans_at_walls=True,
    )


def ape() -> Species:
    stand, _, run, maul, _, drum, roar, left, right, jump = range(1, 11)
    arms, roused = touching(0xFF00), 0
    shows_off = (no(flag(roused)), REACHABLE, AHEAD)
    rules = (
        also(ANY_STATE, HURT, set_flag(roused)),
        also(ANY_STATE, nearer(2048), set_flag(roused)),
        takes_queued(stand),
        rule(stand, LEVEL, nearer(430), goal(maul)),
        rule(stand, *shows_off, chance(5120), goal(jump)),
        rule(stand, *shows_off, same_draw(10240), goal(drum)),
        rule(stand, *shows_off, same_draw(15360), goal(roar)),
        rule(stand, *shows_off, same_draw(24064), goal(left), turn_rate(0)),
        rule(stand, *shows_off, goal(right), turn_rate(0)),
        rule(stand, goal(run)),
        also(run, turn_rate(5)),
        rule(run, no(flag(roused)), within(45 * DEGREE), goal(stand)),
        rule(run, AHEAD, arms, goal(stand), queue(maul)),
        rule(run, ESCAPING),
        rule(run, chance(160), goal(stand), queue(jump)),
        rule(run, same_draw(320), goal(stand), queue(drum)),
        rule(run, same_draw(480), goal(stand), queue(roar)),
        rule((left, right), goal(stand)),
        strikes_once(maul, 200, stand, arms),
    )
    return Species(rules=rules, smartness=ALWAYS, step=512, drop=1024, snout=250, neck=(14,))


def raptor() -> Species:
    stand, walk, run, lunge, _, roar, charge, bite = range(1, 9)
    claws, is_close = touching(0xFF7C00), (LEVEL, nearer(1536))
    rules = (
        takes_queued(stand),
        rule(stand, claws, goal(bite)),
        rule(stand, LEVEL, nearer(680), goal(bite)),
        rule(stand, *is_close, goal(lunge)),
        rule(stand, BORED, goal(walk)),
        rule(stand, goal(run)),
        also(walk, turn_rate(1)),
        rule(walk, no(BORED), goal(stand)),
        also((run, lunge, charge, bite), LEAN),
        also(run, turn_rate(4)),
        rule(run, claws, goal(stand)),
        rule(run, *is_close, no(Condition(Check.GOAL, run))),
        rule(run, *is_close, chance(8192), goal(stand)),
        rule(run, *is_close, goal(charge)),
        rule((walk, run), AHEAD, no(ESCAPING), chance(256), goal(stand), queue(roar)),
        rule(run, BORED, goal(stand)),
        strikes_once(lunge, 100, stand, AHEAD, claws),
        strikes_once(charge, 100, run, AHEAD, claws),
        strikes_once(bite, 100, stand, claws),
    )
    return Species(
        rules=rules,
        temper=Temper.AGGRESSIVE,
        smartness=16384,
        snout=400,
        neck=(22,),
        leans_at_walls=True,
        death_share=16200,
    )


def t_rex() -> Species:
    stand, walk, run, snap, death, roar, bite, devour = range(1, 9)
    wary = 0
    rules = (
        also(run, touching(), hurt(10)),
        also((stand, walk, snap, roar, bite, devour), touching(), hurt(1)),
        also(ANY_STATE, clear_flag(wary)),
        also(ANY_STATE, no(ESCAPING), no(AHEAD), WATCHED, set_flag(wary)),
        also(ANY_STATE, LEVEL, farther(1500), nearer(4096), set_flag(wary)),
        takes_queued(stand),
        rule(stand, LEVEL, nearer(1500), goal(bite)),
        rule(stand, no(BORED), no(flag(wary)), goal(run)),
        rule(stand, goal(walk)),
        also(walk, turn_rate(2)),
        rule(walk, no(BORED), goal(stand)),
        rule(walk, no(flag(wary)), goal(stand)),
        also(run, turn_rate(4)),
        rule(run, LEVEL, nearer(5120), goal(stand)),
        rule(run, flag(wary), goal(stand)),
        rule((walk, run), no(ESCAPING), AHEAD, chance(512), goal(stand), queue(roar)),
        rule(run, BORED, goal(stand)),
        also(bite, queue(walk)),
        rule(bite, touching(0x3000), goal(devour), Deed(Act.SEIZE, 1)),
        *dead(rule(stand, goal(death)), rule(ANY_STATE, goal(stand))),
    )
    return Species(
        rules=rules,
        temper=Temper.AGGRESSIVE,
        smartness=ALWAYS,
        snout=2000,
        is_bulky=True,
        neck=(11, 12),
        is_solid_when_dead=True,
    )
