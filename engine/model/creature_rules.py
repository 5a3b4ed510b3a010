"""A species' rules: rows of conditions and actions, by which a creature chooses its state."""

from enum import StrEnum

from engine.model.base import Frozen


class Phase(StrEnum):
    """When in a tick a rule is tried."""

    EARLY = "before its mood"
    ALIVE = "after turning"
    DEAD = "when dead"


class Check(StrEnum):
    """What a condition asks. Distances are from the snout to the hero, and a turn is 65536."""

    BORED = "is bored"
    STALKING = "is stalking"
    ATTACKING = "is attacking"
    ESCAPING = "is escaping"
    REACHABLE = "can reach the hero"
    IN_SIGHT = "can shoot at the hero"
    AHEAD = "hero is ahead"
    LEVEL = "hero is ahead and level"
    NEARER = "hero is nearer than"
    FARTHER = "hero is farther than"
    WITHIN_ANGLE = "hero is within angle"
    RIGHT_OF = "hero is right of"
    LEFT_OF = "hero is left of"
    FACED = "hero faces it within"
    HERO_HEALTH = "hero's health is over"
    ROUTE_RIGHT_OF = "route is right of"
    ROUTE_LEFT_OF = "route is left of"
    TOUCHING = "touches with bones"
    HURT = "was just hit"
    HEALTH = "health is over"
    CHANCE = "chance"
    SAME_CHANCE = "last draw was under"
    QUEUED = "has a queued state"
    GOAL = "goal is"
    ROLE = "plays the role"
    FRAME = "frame is over"
    FLAG = "has flag"
    TIMER = "timer is over"
    ALOFT = "is off the floor"
    OVER_WATER = "is in or over water"


class Act(StrEnum):
    """What an action does."""

    GOAL = "go to state"
    QUEUE = "queue state"
    UNQUEUE = "clear the queued state"
    TAKE_QUEUED = "go to the queued state"
    TURN_RATE = "set the turn rate"
    TURN = "turn by"
    STEER = "steer by up to"
    STRAFE = "fly sideways to face the hero"
    END_STRAFE = "stop flying sideways"
    LEAN = "lean into the turn"
    HOLD_HEAD = "keep the head straight"
    LOOK_WITH = "look with bone"
    RELAX_AIM = "relax its aim"
    HURT = "hurt the hero"
    SEIZE = "seize and kill the hero"
    FIRE = "fire weapon"
    FLASH = "fire and miss"
    SET_FLAG = "set flag"
    CLEAR_FLAG = "clear flag"
    RESET_TIMER = "reset the timer"
    LOSE_INTEREST = "become bored"
    RETHINK = "choose a mood aggressively"
    KEEP_MOOD = "keep its mood"
    FLY = "fly at"
    FALL = "fall"
    LAND = "land"
    DROP_IN = "drop straight down into state"
    PLAY_DEAD = "play dead"
    HEAL = "set health"
    MUSIC = "play track"
    VANISH = "vanish"


class Condition(Frozen, frozen=True):
    """One test of a rule."""

    check: Check
    value: int | float = 0
    """The distance, angle, health, chance out of 32768, mask of bones, state, frame or flag."""
    negated: bool = False
    role: str = ""
    """The role that `plays the role` asks for."""


class Deed(Frozen, frozen=True):
    """One action of a rule."""

    act: Act
    value: int = 0
    """The state, angle, percentage, bone, damage, weapon, flag, speed, health or track."""


class Rule(Frozen, frozen=True):
    """One row of a species' rules. The first whose conditions all hold ends its phase."""

    states: tuple[int, ...] = ()
    """The states in which it is tried. Empty for all."""
    conditions: tuple[Condition, ...] = ()
    """Tested in order until one fails, so a chance draws a number only if it is reached."""
    actions: tuple[Deed, ...] = ()
    goes_on: bool = False
    """Whether the rules after it are tried even if it holds."""
    phase: Phase = Phase.ALIVE
