"""The mutants, the centaur, the mummy, the giant mutant and Natla."""

from msgspec.structs import replace

from engine.model.angles import DEGREE, QUARTER_TURN
from engine.model.creature_rules import Act, Check, Condition, Deed, Rule
from engine.model.species import Burst, Species, Temper, Weapon
from formats.tr.ids import id_of
from formats.tr.species.notation import (
    AHEAD,
    ALOFT,
    ALWAYS,
    ANY_STATE,
    BORED,
    ESCAPING,
    FALL,
    HERO_IS_DEAD,
    HOLD_HEAD,
    IN_SIGHT,
    LAND,
    LEAN,
    LEVEL,
    QUEUED,
    REACHABLE,
    RESET_TIMER,
    STALKING,
    also,
    chance,
    clear_flag,
    dead,
    early,
    farther,
    fire,
    flag,
    goal,
    hurt,
    nearer,
    no,
    queue,
    rule,
    set_flag,
    strikes_once,
    takes_queued,
    timer_over,
    touching,
    turn_rate,
    within,
)

SHARD, FIREBALL = 172, 173
"""The object numbers of the missiles."""
_SHARD = Weapon(30, speed=250, missile=id_of("object", SHARD))
_FIREBALL = Weapon(100, speed=220, missile=id_of("object", FIREBALL), blast=1024)
_BURST = Burst(100, debris=_FIREBALL.missile, sound=id_of("sound", 171))
_RETHINK, _KEEP_MOOD, _TAKE_OFF = Deed(Act.RETHINK), Deed(Act.KEEP_MOOD), Deed(Act.FLY, 32)
_NATLA_SPEECH = 54

_MUTANT_FLY = 13
_AIRBORNE, _SHARD_LINED_UP, _FIREBALL_LINED_UP, _LINED_UP, _SHARD_READY, _FIREBALL_READY = range(6)


def winged_mutant() -> Species:
    on_foot = tuple(range(1, _MUTANT_FLY))
    is_cut_off = (no(REACHABLE), no(flag(_LINED_UP)))
    flight = early(
        also(_MUTANT_FLY, no(ESCAPING), REACHABLE, clear_flag(_AIRBORNE)),
        rule(_MUTANT_FLY, flag(_AIRBORNE), _TAKE_OFF, _RETHINK),
        rule(_MUTANT_FLY, _RETHINK, _TAKE_OFF),
        rule(on_foot, *is_cut_off, no(AHEAD), set_flag(_AIRBORNE)),
        rule(on_foot, *is_cut_off, BORED, set_flag(_AIRBORNE)),
        rule(on_foot, ESCAPING, set_flag(_AIRBORNE)),
    )
    return Species(
        rules=(*_lining_up(), *flight, *_mutant_states()),
        weapons=(
            replace(_SHARD, bone=9, muzzle=(-35, -269, 0)),
            replace(_FIREBALL, bone=14, muzzle=(51, -213, 0)),
        ),
        smartness=ALWAYS,
        snout=150,
        is_bulky=True,
        neck=(3,),
        burst=_BURST,
    )


def shooting_mutant() -> Species:
    return replace(_wingless(*_lining_up()), smartness=8192)


def walking_mutant() -> Species:
    return _wingless()


def _wingless(*first: Rule) -> Species:
    return replace(
        winged_mutant(),
        rules=(*first, *_mutant_states()),
        is_bulky=False,
        body=id_of("object", 20),
        hidden_bones=0x1F8000,
    )


def _lining_up() -> tuple[Rule, ...]:
    """Return the rules that note which arm has a shot at a hero who is far or out of reach."""
    flags = (_SHARD_LINED_UP, _FIREBALL_LINED_UP, _LINED_UP)
    is_lined_up = flag(_LINED_UP)
    is_to_one_side = (within(QUARTER_TURN // 2), no(within(1)))
    return early(
        also(ANY_STATE, *map(clear_flag, flags)),
        also(ANY_STATE, *is_to_one_side, no(REACHABLE), IN_SIGHT, set_flag(_LINED_UP)),
        also(ANY_STATE, *is_to_one_side, farther(3840), IN_SIGHT, set_flag(_LINED_UP)),
        also(ANY_STATE, is_lined_up, Condition(Check.RIGHT_OF, 0), set_flag(_SHARD_LINED_UP)),
        also(ANY_STATE, is_lined_up, Condition(Check.LEFT_OF, 0), set_flag(_FIREBALL_LINED_UP)),
    )


def _mutant_states() -> tuple[Rule, ...]:
    stand, walk, run, lunge, _, pose, charge, punch, aim, aim_left, shoot, wake = range(1, 13)
    claws, near, waist, neck = touching(0x678), nearer(4608), 1, 3
    unload = (clear_flag(_SHARD_READY), clear_flag(_FIREBALL_READY))
    return (
        rule(wake, goal(stand)),
        also(stand, *unload, Deed(Act.LOOK_WITH, neck)),
        rule(stand, flag(_AIRBORNE), goal(_MUTANT_FLY)),
        rule(stand, claws, goal(punch)),
        rule(stand, LEVEL, nearer(300), goal(punch)),
        rule(stand, LEVEL, nearer(600), goal(lunge)),
        rule(stand, flag(_SHARD_LINED_UP), goal(aim)),
        rule(stand, flag(_FIREBALL_LINED_UP), goal(aim_left)),
        rule(stand, BORED, goal(pose)),
        rule(stand, STALKING, near, goal(pose)),
        rule(stand, goal(run)),
        also(pose, HOLD_HEAD),
        also(walk, turn_rate(2)),
        also(run, turn_rate(6)),
        rule((pose, walk, run), flag(_AIRBORNE), goal(stand)),
        rule(run, claws, goal(stand)),
        rule(run, LEVEL, nearer(600), goal(stand)),
        rule(run, AHEAD, nearer(2560), goal(charge)),
        rule((pose, walk, run), flag(_LINED_UP), goal(stand)),
        rule(run, BORED, goal(stand)),
        rule(run, STALKING, near, goal(stand)),
        rule((pose, walk), no(BORED), no(STALKING), goal(stand)),
        rule(pose, STALKING, no(near), goal(stand)),
        rule(pose, STALKING, REACHABLE, goal(walk)),
        rule(pose, chance(256), goal(walk)),
        rule(walk, STALKING, REACHABLE, farther(4608), goal(stand)),
        rule(walk, STALKING, REACHABLE),
        rule(walk, chance(80), goal(pose)),
        strikes_once(lunge, 150, stand, claws),
        strikes_once(charge, 100, run, claws),
        strikes_once(punch, 200, stand, claws),
        also(aim, set_flag(_SHARD_READY), Deed(Act.LOOK_WITH, waist)),
        also(aim_left, set_flag(_FIREBALL_READY)),
        rule(aim, flag(_SHARD_LINED_UP), goal(shoot)),
        rule(aim_left, flag(_FIREBALL_LINED_UP), goal(shoot)),
        rule((aim, aim_left), goal(stand)),
        rule(shoot, flag(_SHARD_READY), clear_flag(_SHARD_READY), fire(0)),
        rule(shoot, flag(_FIREBALL_READY), clear_flag(_FIREBALL_READY), fire(1)),
        rule(_MUTANT_FLY, no(flag(_AIRBORNE)), no(ALOFT), goal(stand)),
    )


def centaur() -> Species:
    stand, shoot, run, aim, _, rear = range(1, 7)
    is_close = (LEVEL, nearer(1536))
    rules = (
        also(stand, Deed(Act.RELAX_AIM, 0)),
        takes_queued((stand, aim)),
        rule(stand, *is_close, goal(run)),
        rule(stand, IN_SIGHT, goal(aim)),
        rule(stand, goal(run)),
        rule(run, *is_close, goal(stand), queue(rear)),
        rule(run, IN_SIGHT, goal(stand), queue(aim)),
        rule(run, chance(96), goal(stand), queue(rear)),
        rule(aim, IN_SIGHT, goal(shoot)),
        rule(aim, goal(stand)),
        rule(shoot, no(QUEUED), fire(0), queue(aim)),
        strikes_once(rear, 200, stand, touching(0x30199)),
    )
    return Species(
        rules=rules,
        weapons=(replace(_FIREBALL, bone=13, muzzle=(11, -415, 41)),),
        temper=Temper.AGGRESSIVE,
        smartness=ALWAYS,
        snout=400,
        is_bulky=True,
        turn=4 * DEGREE,
        neck=(11,),
        aims=True,
        burst=_BURST,
    )


def mummy() -> Species:
    stand, death = 1, 2
    rules = (
        rule(stand, touching(), goal(death)),
        rule(death, HOLD_HEAD),
        *dead(rule(stand, goal(death))),
    )
    return Species(rules=rules, neck=(3,), is_fixed=True, is_solid_when_dead=True)


def giant_mutant() -> Species:
    stand, left, right, swipe, clap, grab, crawl, hatch, fall, _, throw = range(1, 12)
    right_arm, arms, has_begun = touching(0x3FF8000), touching(0x3FFFFF0), 0
    is_left = Condition(Check.ROUTE_LEFT_OF, -45 * DEGREE)
    is_right = Condition(Check.ROUTE_RIGHT_OF, 45 * DEGREE)
    is_strong, seize = Condition(Check.HERO_HEALTH, 500), (goal(throw), Deed(Act.SEIZE))

    def swings(state: int, role: str, first: int, degrees: int) -> Rule:
        frames = (Condition(Check.FRAME, first - 1), no(Condition(Check.FRAME, 22)))
        playing, turn = Condition(Check.ROLE, role=role), Deed(Act.TURN, degrees * DEGREE)
        return also(state, flag(has_begun), playing, *frames, turn)

    rules = (
        also(ANY_STATE, touching(), hurt(5)),
        rule(hatch, goal(fall), FALL),
        rule(fall, Deed(Act.DROP_IN, stand)),
        rule(stand, HERO_IS_DEAD),
        also(stand, clear_flag(has_begun)),
        rule(stand, is_right, goal(right)),
        rule(stand, is_left, goal(left)),
        rule(stand, no(nearer(2600)), goal(crawl)),
        rule(stand, is_strong, chance(16384), goal(swipe)),
        rule(stand, is_strong, goal(clap)),
        rule(stand, nearer(2250), goal(grab)),
        rule(stand, goal(crawl)),
        rule(crawl, no(is_left), no(is_right), no(nearer(2600)), goal(crawl)),
        rule(crawl, goal(stand)),
        swings(left, "turn left", 14, -9),
        swings(right, "turn right", 17, 14),
        also((left, right), set_flag(has_begun)),
        rule(left, Condition(Check.ROUTE_RIGHT_OF, -45 * DEGREE), goal(stand)),
        rule(right, Condition(Check.ROUTE_LEFT_OF, 45 * DEGREE), goal(stand)),
        rule(swipe, no(flag(has_begun)), right_arm, hurt(500), set_flag(has_begun)),
        rule(clap, no(flag(has_begun)), arms, hurt(500), set_flag(has_begun)),
        rule(grab, right_arm, *seize),
        rule(grab, HERO_IS_DEAD, *seize),
    )
    return Species(
        rules=rules,
        temper=Temper.AGGRESSIVE,
        smartness=ALWAYS,
        turn=0,
        neck=(2,),
        burst=replace(_BURST, damage=250, speed=256, fires_trigger=True),
    )


def natla() -> Species:
    """Return Natla. At half her health she falls, lies still for 16 seconds, and fights on foot."""
    stand, fly, run, aim, lie, shoot, fall, brace, death = range(1, 10)
    flies, has_shot, is_aloft = 0, 1, 2
    strong, in_air = Condition(Check.HEALTH, 200), flag(is_aloft)
    weak, speech = no(strong), Deed(Act.MUSIC, _NATLA_SPEECH)
    first = early(
        also(ANY_STATE, Deed(Act.RELAX_AIM, 7), clear_flag(has_shot), clear_flag(is_aloft)),
        also(ANY_STATE, within(30 * DEGREE), IN_SIGHT, set_flag(has_shot)),
        rule(ANY_STATE, weak, turn_rate(6), _RETHINK),
        also(fly, flag(flies), set_flag(is_aloft)),
        also(fly, in_air, flag(has_shot), chance(256), clear_flag(flies)),
        rule(fly, in_air, flag(flies), _TAKE_OFF),
        rule(fly, in_air, _RETHINK, _TAKE_OFF),
        also(ANY_STATE, no(flag(has_shot)), set_flag(flies)),
        rule(fly, no(flag(flies)), _KEEP_MOOD),
    )
    on_foot = (
        also(ANY_STATE, weak, Deed(Act.END_STRAFE, 100)),
        rule(fall, weak, ALOFT, FALL),
        rule(fall, weak, LAND, goal(lie), RESET_TIMER),
        also(run, weak, LEAN),
        also((brace, run), weak, timer_over(19), fire(0), RESET_TIMER),
        rule(brace, weak, no(flag(has_shot)), goal(run)),
        rule(run, weak, flag(has_shot), goal(brace)),
        also(lie, weak, HOLD_HEAD),
        rule(lie, weak, timer_over(479), goal(brace), RESET_TIMER, Deed(Act.HEAL, 200), speech),
        rule(lie, weak, Deed(Act.PLAY_DEAD)),
        rule(fly, weak, goal(fall), RESET_TIMER),
        rule((stand, aim, shoot), weak, goal(lie), RESET_TIMER),
        rule(ANY_STATE, weak),
    )
    winged = (
        also(fly, Deed(Act.STRAFE, 5 * DEGREE)),
        also((stand, aim, shoot), Deed(Act.END_STRAFE, 0)),
        also(stand, RESET_TIMER),
        rule(stand, flag(flies), goal(fly)),
        rule(stand, goal(aim)),
        also(fly, no(flag(flies)), no(ALOFT), goal(stand)),
        rule(fly, timer_over(29), fire(1), RESET_TIMER),
        takes_queued(aim),
        rule(aim, flag(has_shot), goal(shoot)),
        rule(aim, goal(stand)),
        rule(shoot, no(QUEUED), fire(1), fire(2), fire(2), queue(stand)),
    )
    shard, fireball = (replace(it, bone=4, muzzle=(5, -220, 7)) for it in (_SHARD, _FIREBALL))
    needle = id_of("sound", 123)
    return Species(
        rules=(*first, *on_foot, *winged, *dead(rule(ANY_STATE, goal(death)))),
        weapons=(
            replace(shard, sound=needle),
            replace(fireball, sound=needle),
            replace(fireball, scatter=4096),
        ),
        smartness=ALWAYS,
        radius=204,
        turn=0,
        neck=(3,),
        neck_rolls=True,
        aims=True,
    )
