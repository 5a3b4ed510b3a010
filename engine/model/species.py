"""A creature's AI settings: gaits, attacks, habits, rules, weapons and the terrain it can cross."""

from enum import StrEnum

from engine.model.base import Frozen, Id, Point
from engine.model.creature_rules import Act, Rule
from engine.model.navigation import ZoneKind


class Mood(StrEnum):
    """A creature's AI mood, which decides where it heads."""

    BORED = "bored"
    ATTACK = "attack"
    ESCAPE = "escape"
    STALK = "stalk"


class Temper(StrEnum):
    """How a creature's mood changes. An aggressive one attacks whenever it can reach the hero."""

    AGGRESSIVE = "aggressive"
    CAUTIOUS = "cautious"


class Gait(Frozen, frozen=True):
    """The state in which a creature moves while it is in one mood."""

    mood: Mood
    state: int
    turn: int
    """The most that it turns in a tick, where 65536 is a full turn."""
    damage: int = 0
    """The damage on each tick on which it touches the hero in this state."""


class Blow(StrEnum):
    """When a creature's attack deals its damage."""

    ONCE = "once"
    """On the first touch of each strike."""
    STEADY = "steady"
    """On every tick of touch."""
    SHOT = "shot"
    """From afar, with the hero in sight. The nearer, the likelier it is to hit."""


class Strike(Frozen, frozen=True):
    """One attack of a creature: the state that it asks for when the hero is ahead and in reach."""

    state: int
    reach: int
    """The distance within which it starts. With 0, it starts on touch."""
    damage: int = 0
    """The damage of a hit. Leave it at 0 if the frames have attack boxes."""
    blow: Blow = Blow.ONCE
    """`once` hits on the first touch, `steady` on each tick of touch, and `shot` from afar."""
    bones: int = 0
    """A bit for each bone whose touch counts, or 0 for all."""
    turn: int = 0
    """The most that it turns towards the hero in a tick, where 65536 is a full turn."""
    from_states: tuple[int, ...] = ()
    """The states that it can start from. Empty for any."""


class Habit(Frozen, frozen=True):
    """A state that a creature enters by chance while in one mood, such as sleep or a roar."""

    mood: Mood
    state: int
    chance: int
    """The chance on each tick that it starts, out of 32768."""
    ending: int = 32768
    """The chance on each tick that it ends, out of 32768."""
    reach: int = 0
    """The distance within which the hero must be for it to start. 0 for any."""


class Weapon(Frozen, frozen=True):
    """A gun or a launcher, which a creature's rules fire by its number, counted from 0."""

    damage: int
    speed: int = 0
    """How far its missile flies in a tick. With 0 it is a gun, which hits at once or misses."""
    accuracy: int = 1
    """What a gun divides the squared distance by, before it works out the chance of a hit."""
    missile: Id = ""
    """The id of the object that is drawn in flight."""
    bone: int = 0
    """The number of the bone that the missile starts from."""
    muzzle: Point = (0, 0, 0)
    """The X, Y and Z of that start, from the bone's joint."""
    blast: int = 0
    """How far from the wall or floor that it strikes a missile still hurts."""
    scatter: int = 0
    """The most that a missile's direction is off to either side, where 65536 is a full turn."""
    sound: Id = ""
    """The id of the sound of firing."""


class Burst(Frozen, frozen=True):
    """How a creature flies apart: after its death animation, or at once if it has none."""

    damage: int = 0
    """The damage of each piece that comes within twice this distance of the hero."""
    speed: int = 128
    """The most that a piece flies in a tick, sideways and upwards."""
    debris: Id = ""
    """The id of the object that each piece is drawn as."""
    fires_trigger: bool = False
    """Whether it sets off the heavy trigger that it is on."""
    sound: Id = ""
    """The id of the sound of bursting."""


class Species(Frozen, frozen=True):
    """The AI settings of an object with the behaviour `creature`. Lengths are the level's units."""

    gaits: tuple[Gait, ...] = ()
    """How it moves in each mood. The first serves any mood that has none. Empty leaves it to
    `rules`, and `strikes` and `habits` are then not used."""
    strikes: tuple[Strike, ...] = ()
    """Its attacks. It uses the first that is possible."""
    habits: tuple[Habit, ...] = ()
    temper: Temper = Temper.CAUTIOUS
    smartness: int = 8192
    """The chance on each tick, out of 32768, that it updates the hero's position in an attack."""
    step: int = 256
    """The highest step that it can go up."""
    drop: int = 256
    """The deepest step that it can go down."""
    fly: int = 0
    """How far it can rise or sink in a tick, in air or under water. 0 keeps it on the floor."""
    radius: int = 341
    """The distance that it keeps from walls and other creatures."""
    snout: int = 0
    """How far ahead of its position the distance to the hero is measured from."""
    is_bulky: bool = False
    """Whether it keeps out of every blockable box, even an open one."""
    swims: bool = False
    """Whether it lives in water: under it if `fly` is above 0, and else on the surface."""
    other_form: Id = ""
    """The id of the object that it turns into when its room floods or drains."""
    death: int | None = None
    """The state to die in, for a creature that has no animation with the role `death`."""
    first_frame: int = 0
    """The frame of its first animation that it starts on."""
    rules: tuple[Rule, ...] = ()
    """Tried in order on each tick. If one chooses a state, gaits, attacks and habits do not."""
    weapons: tuple[Weapon, ...] = ()
    turn: int = 182
    """The most that it turns in a tick until a gait or a rule says otherwise."""
    neck: tuple[int, ...] = ()
    """The numbers of the bones that share the turn of its head towards the hero."""
    neck_rolls: bool = False
    """Whether those bones lean towards the hero at once, and do not turn."""
    aims: bool = False
    """Whether those bones also tip up or down with the missile that it last fired."""
    turns_at_walls: bool = True
    """Whether it turns twice as far on a tick on which a wall pushes it aside."""
    leans_at_walls: bool = False
    """Whether it leans twice as far then. If not, it straightens up."""
    first_state: int | None = None
    """The state that it starts in, if that is not its first animation's."""
    hangs: bool = False
    """Whether it starts no higher than where its first pose touches the ceiling."""
    is_fixed: bool = False
    """Whether it has no moods, finds no paths, and is in the hero's way as furniture is."""
    is_solid_when_dead: bool = False
    death_share: int = 0
    """The chance of each death animation but the last, out of 32768. 0 makes them equal."""
    burst: Burst | None = None
    flees_at: int = 0
    """The health at which it stops being hurt, flees, and vanishes once out of sight. 0 for never.
    A one-shot trigger makes it fight to the death."""
    body: Id = ""
    """The id of an object whose bones and animations it plays with, in place of its own."""
    hidden_bones: int = 0
    """A bit for each bone of that body that is not drawn."""
    is_general: bool = False
    """Whether the gaits, attacks and death that it lacks are worked out from its animations."""
    general_damage: int = 50
    """The damage of each attack that is worked out."""
    shoots: bool = False
    """Whether the attack that is worked out is a shot from afar."""
    zone: ZoneKind | None = None
    """The zones that a walker keeps to. Null is `ground 1` if it steps 256, else `ground 2`."""

    @property
    def attack_states(self) -> set[int]:
        """Return the states in which it deals damage by its attacks or its rules."""
        harmful = (Act.HURT, Act.SEIZE, Act.FIRE)
        rules = [rule for rule in self.rules if any(it.act in harmful for it in rule.actions)]
        return {it.state for it in self.strikes} | {it for rule in rules for it in rule.states}
