"""What the behaviours in rooms remember about each entity. It is part of every snapshot."""

from typing import ClassVar, Final, TypeAlias, final

from engine.model.angles import DEGREE
from engine.model.base import Id, Point
from engine.model.explorer import Gun, Hands, Medium
from engine.model.navigation import NO_BOX
from engine.model.room import Cell
from engine.model.species import Habit, Mood
from engine.nav.graph import SpeciesGraph
from engine.nav.pathfinding import Search
from engine.sim.phrases import Text
from engine.sim.rng import TombRng
from engine.sim.rooms.species_table import SpeciesTable
from engine.sim.world import NO_BUTTONS
from engine.snapshots.journal import Stateful

Ember: TypeAlias = tuple[Point, Id, tuple[int, int], int]
"""Its position, its room, its speed along X and Z, and its upward speed."""

FULL_AIR: Final = 1800
FULL_STAMINA: Final = 120
_BORED: Final = Mood.BORED


@final
class Arm(Stateful):
    """One of the hero's arms while it aims a gun, or both round a shotgun."""

    def __init__(self) -> None:
        super().__init__()
        self.is_locked = False
        self.yaw = 0
        """The direction that the arm points in, relative to the way that the hero faces."""
        self.pitch = 0
        self.raised = 0
        """How many ticks of raising the arm have passed."""
        self.recoil = 0
        """Ticks until it can fire again."""
        self.is_lowering = False
        """Whether a shotgun is on its way down, which nothing stops."""
        self.flash = 0
        """Ticks for which the muzzle flash is still shown."""


@final
class ExplorerMemory(Stateful):
    """The hero's movement, swimming, weapons, inventory and buttons."""

    unkeyed: ClassVar[tuple[str, ...]] = (
        "old_position",
        "held",
        "ignored_presses",
        "tested_in_state",
    )

    def __init__(self) -> None:
        super().__init__()
        self.turn_rate = 0
        self.old_position: Point = (0, 0, 0)
        """The position at the start of this tick."""
        self.is_unpushable = False
        """Whether other entities cannot push the hero on this tick."""
        self.jump_speed_override = 0
        """The upward speed that replaces the next jump's own, to reach a ledge."""
        self.downhill: int | None = None
        """The direction of its last slide."""
        self.stamina = FULL_STAMINA
        """For how many more ticks it can sprint."""
        self.is_starting_run = False
        """Whether it is in the first steps of a run from standing."""
        self.depth = 0
        """How deep it stands in water or quicksand, or 0 unless that makes it wade."""
        self.is_in_quicksand = False

        self.medium = Medium.AIR
        self.began_in = Medium.AIR
        """The medium at the start of this tick, whose rules apply for all of the tick."""
        self.swim_speed = 0
        """Swimming speed, in quarters of a unit."""
        self.air = FULL_AIR
        self.dive_wait = 0
        self.current_search: Search | None = None
        """The pathfinding search of the current that pulls the hero to a sink."""
        self.current_goal: Point = (0, 0, 0)
        """The sink that the search leads to. Another one in the same box does not replace it."""

        self.hands = Hands.FREE
        self.gun = Gun.PISTOLS
        """The gun that is out, or that Draw would take out."""
        self.wanted_gun: Gun | None = None
        """The gun to draw as soon as the hands are free."""
        self.gun_buttons = NO_BUTTONS
        """The buttons for choosing a gun that were held on the last tick."""
        self.ammo: dict[Gun, int] = {}
        self.drawn = 0
        """How many ticks of drawing the gun have passed. Holstering counts them back."""
        self.arms: list[Arm] = []
        """The left and the right arm, while guns are out. A shotgun has one for both."""
        self.target: Id = ""
        self.inventory: list[Id] = []
        """The objects that have been picked up and not yet used."""
        self.was_healing = False
        self.death_reported = False
        self.flames: tuple[tuple[int, Id], ...] = ()
        """For each flame that burns on the hero, its bone and the entity that caused it."""
        self.new_flames: tuple[tuple[int, Id], ...] = ()

        self.is_looking = False
        """Whether the hero is looking round on this tick."""
        self.head_yaw = 0
        """How far the head is turned. The chest turns as far again."""
        self.head_pitch = 0

        self.held = NO_BUTTONS
        self.ignored_presses: dict[str, int | None] = {}
        """The presses that have had no effect yet, each with the state that it asks for, if any."""
        self.tested_in_state = 0
        """The state in which the buttons in `held` were last tested for an effect."""


@final
class CreatureMemory(Stateful):
    """A creature's AI: its mood, its pathfinding and its current habit."""

    unkeyed: ClassVar[tuple[str, ...]] = ("cause", "nav", "table", "haunts", "last_rule")

    def __init__(self) -> None:
        super().__init__()
        self.mood = _BORED
        self.cause: Text = "it has not looked for the hero yet"
        """Why the creature is in its mood, for the Why panel."""
        self.nav: SpeciesGraph | None = None
        """The boxes as they were on its last turn."""
        self.box = NO_BOX
        self.search = Search()
        self.destination: Point = (0, 0, 0)
        self.aim: Point = (0, 0, 0)
        """The point on the way to `destination` that the creature turns towards."""
        self.old_position: Point = (0, 0, 0)
        self.max_turn = DEGREE
        """The maximum turn per tick, from the gait that it was last in."""
        self.turned = 0
        """The angle turned on this tick."""
        self.habit: Habit | None = None
        self.has_struck = False
        self.is_dead = False

        self.table: SpeciesTable | None = None
        self.haunts: tuple[int, ...] = ()
        """The boxes that it roams to: those of the zone that it woke in."""
        self.queued = 0
        """The state that its rules want next, until it is in it. 0 for none."""
        self.flags = 0
        self.timer = 0
        """Ticks since a rule reset it, up to the longest wait that a rule asks about."""
        self.last_rule = -1
        """The number of the rule that last set its goal, for the Why panel."""
        self.lean = 0
        """The part of this tick's turn that it leans into."""
        self.head = 0
        self.looks_with = -1
        """The bone that a rule has chosen to turn in place of the neck, or -1."""
        self.aim_pitch = 0
        self.strafe = 0
        """How far it faces away from the way that it flies."""
        self.is_falling = False
        """Whether it has dropped out of the air, and is not in a jump."""
        self.lands_in: int | None = None
        """The state to ask for on the floor, while it drops with no regard for boxes."""
        self.swim_height: int | None = None
        """The height of a surface swimmer before its move, which it makes along the bed."""
        self.fled_for = 0
        """Ticks since a creature that has given up was last seen, or 0 while it fights."""


@final
class MissileMemory(Stateful):
    """A creature's missile, or a piece of one that has burst."""

    def __init__(self, speed: int, damage: int) -> None:
        super().__init__()
        self.speed, self.damage = speed, damage
        self.blast = 0
        self.is_debris = False
        """Whether it flies in an arc."""
        self.vy = 0


@final
class MechanismMemory(Stateful):
    """The state of a mechanism or a trap."""

    def __init__(self) -> None:
        super().__init__()
        self.is_solid = False
        """Whether a door is a wall, or a block is part of the floor."""
        self.doorway: tuple[tuple[Id, Cell], ...] = ()
        """The sectors that a door fills when it is shut."""
        self.is_moving = False
        """Whether a block is being pushed or pulled, or is falling."""
        self.is_key_chosen = False
        """Whether a keyhole's key has been chosen, and goes in on the next tick."""
        self.was_refused = False
        self.is_on = False
        """Whether a flame, mist or a bolt shows, or the hand of Midas is in use."""
        self.count = 0
        """Ticks until an emitter acts again, or since a breakable was destroyed."""
        self.target: Point = (0, 0, 0)
        """Where a bolt of lightning ends."""
        self.has_hit = False
        self.spin = 0
        self.drift = (0, 0)
        """How far a falling sword moves along X and Z in a tick."""
        self.embers: tuple[Ember, ...] = ()
        self.rng: TombRng | None = None
        self.old_position: Point = (0, 0, 0)
